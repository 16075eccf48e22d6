"""Brute-force search: try every set of weights on a grid and keep the best."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, as_matrix, whole_number
from course_lib.solvers.bowl import BLOCK, Bowl
from course_lib.solvers.costs import half_mse
from course_lib.solvers.features import add_ones

MAX_POINTS = 100_000_000
MAX_POINTS_OWN_COST = 2_000_000  # Each one is a call of a Python function,
MAX_PREDICTIONS_OWN_COST = 10_000_000_000  # which reads every row.


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The best `weights` found (intercept first), their `cost`, and the `evaluations` it took.

    `on_edge` is true if a weight is at an end of its range: better ones may lie beyond it.
    """

    weights: Vector
    cost: float
    evaluations: int
    on_edge: bool


def brute_force(
    X: ArrayLike,
    y: ArrayLike,
    ranges: ArrayLike,
    steps: int = 101,
    cost: Callable[[Vector, Matrix, Vector], float] = half_mse,
) -> SearchResult:
    """Try `steps` evenly spaced values of each weight, in every combination.

    `ranges` holds a (low, high) pair for each weight, intercept first; both ends are tried.
    `cost(weights, design, y)` is given X with its column of ones.

    >>> best = brute_force([1, 2, 4, 3, 5], [1, 3, 3, 2, 5], ranges=[(0, 1), (0, 1)], steps=11)
    >>> best.weights, round(best.cost, 6), best.evaluations
    (array([0.4, 0.8]), 0.24, 121)
    """
    X, y = as_data(X, y)
    design = add_ones(X)
    ends = _checked_ranges(ranges, design.shape[1])
    steps = whole_number(steps, "steps", 2, MAX_POINTS)
    points = _checked_size(steps, len(ends), len(y), own_cost=cost is not half_mse)
    values = np.linspace(ends[:, 0], ends[:, 1], steps)  # a column for each weight
    costs_of = _many_at_once(cost, design, y)

    best, lowest = values[0], np.inf
    for first in range(0, points, BLOCK):
        picks = np.unravel_index(np.arange(first, min(first + BLOCK, points)), [steps] * len(ends))
        candidates = np.take_along_axis(values, np.column_stack(picks), axis=0)
        costs = costs_of(candidates)
        if costs.min() < lowest:
            best, lowest = candidates[costs.argmin()], costs.min()
    on_edge = bool((best[:, np.newaxis] == ends).any())
    return SearchResult(best, float(cost(best.copy(), design, y)), points, on_edge)


def _many_at_once(
    cost: Callable[[Vector, Matrix, Vector], float], design: Matrix, y: Vector
) -> Callable[[Matrix], Vector]:
    """A function that scores each row of a table of weights, in the same order as `cost` does."""
    bowl = Bowl(design, y) if cost is half_mse else None

    def costs_of(candidates: Matrix) -> Vector:
        if bowl is None:
            costs = np.array([float(cost(weights, design, y)) for weights in candidates.copy()])
        else:
            with np.errstate(all="ignore"):
                costs = np.sum((bowl.errors(candidates) / bowl.y_spread) ** 2, axis=1)
        if not np.isfinite(costs).all():
            raise ValueError(
                f"The cost is not a finite number at the weights "
                f"{candidates[np.isfinite(costs).argmin()]}. Check the cost, or narrow the ranges."
            )
        return costs

    return costs_of


def _checked_ranges(ranges: ArrayLike, count: int) -> Matrix:
    ends = as_matrix(ranges, "ranges")
    if ends.shape != (count, 2) or (ends[:, 0] > ends[:, 1]).any():
        raise ValueError(
            f"ranges needs {count} pairs of (low, high), each with its low end first: one for the "
            "intercept and then one for each feature."
        )
    if np.abs(ends).max() > 1e300:
        raise ValueError("ranges has an end beyond the limit of 1e300. Search nearer to zero.")
    return ends


def _checked_size(steps: int, n_weights: int, n_rows: int, own_cost: bool) -> int:
    limit = min(MAX_POINTS_OWN_COST, MAX_PREDICTIONS_OWN_COST // n_rows) if own_cost else MAX_POINTS
    points = steps**n_weights
    if points > limit:
        case = f" for your own cost on {n_rows:,} rows" if own_cost else ""
        raise ValueError(
            f"This grid has {steps:,}^{n_weights} points, and the limit{case} is {limit:,}. "
            "Use fewer steps, or gradient descent."
        )
    return points
