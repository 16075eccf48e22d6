"""Guards for costs, their gradients and the search of a grid."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import (
    as_data,
    as_matrix,
    as_pair,
    as_vector,
    column_names,
    positive_number,
    whole_number,
)
from course_lib.common.row_order import require_same_order
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.quadratic_cost import BLOCK, Bowl
from course_lib.numerics.records import SearchResult
from course_lib.numerics.scaling import unit_of, with_ones

MAX_SURFACE_POINTS = 25_000_000
MAX_POINTS = 100_000_000
MAX_POINTS_OWN_COST = 2_000_000  # Each one is a call of a Python function,
MAX_PREDICTIONS_OWN_COST = 10_000_000_000  # which reads every row.


def at_weights(formula: Formula[Any], weights: Any, design: Any, y: Any, *rate: Any) -> Any:
    """The guard for `half_mse`, `gradient` and `gradient_step`. Only the last takes a rate."""
    rates = [positive_number(each, "learning_rate", zero=True) for each in rate]
    require_same_order({"design": design, "y": y})
    weights, y = as_vector(in_column_order(weights, design), "weights"), as_vector(y)
    design = as_matrix(design, "design")
    if design.shape != (len(y), len(weights)):
        raise ValueError(
            f"With {len(y)} targets and {len(weights)} weights, design needs the shape "
            f"{(len(y), len(weights))}, but it has {design.shape}. It takes one row for each "
            "target and one column for each weight, starting with the column of ones."
        )
    return _require_finite(formula(weights, design, y, *rates))


def in_column_order(weights: Any, design: Any) -> Any:
    """Weights that are labelled with the names of the design's columns are matched by name."""
    if hasattr(weights, "iloc") and column_names(design) and hasattr(design, "columns"):
        names = list(design.columns)
        if len(names) == len(weights) == len(set(names) & set(weights.index)):
            return weights.loc[names]
    return weights


def numerical_gradient(formula: Formula[Vector], cost: Any, weights: Any) -> Vector:
    def one_number(point: Vector) -> float:
        value = np.ravel(cost(point)).astype(float)
        if len(value) != 1 or not np.isfinite(value[0]):
            raise ValueError("cost must return one finite number, at these weights and near them.")
        return float(value[0])

    return formula(one_number, as_vector(np.atleast_1d(weights), "weights"))


def huber(formula: Formula[Vector], errors: Any, delta: Any) -> Vector:
    delta = positive_number(delta, "delta")
    return _require_finite(
        formula(as_vector(np.ravel(errors), "errors").reshape(np.shape(errors)), delta)
    )


def cost_surface(formula: Formula[Matrix], x: Any, y: Any, intercepts: Any, slopes: Any) -> Matrix:
    x, y = as_pair(x, y, ("x", "y"))
    w0, w1 = as_vector(intercepts, "intercepts"), as_vector(slopes, "slopes")
    if w0.size * w1.size > MAX_SURFACE_POINTS:
        raise ValueError(
            f"This grid has {w0.size * w1.size:,} points, and the limit is "
            f"{MAX_SURFACE_POINTS:,}. Use fewer intercepts and slopes."
        )
    unit = unit_of(x)
    return _require_finite(formula(x / unit, y, w0, w1 * unit))


def brute_force(
    formula: Formula[SearchResult], X: Any, y: Any, ranges: Any, steps: Any, cost: Any
) -> SearchResult:
    X, y = as_data(X, y)
    ends = _checked_ranges(ranges, X.shape[1] + 1)
    steps = whole_number(steps, "steps", 2, MAX_POINTS)
    default_cost = (formula.__defaults__ or ())[-1]
    own_cost = getattr(cost, "__wrapped__", cost) is not default_cost
    points = _checked_size(steps, len(ends), len(y), own_cost)

    def finite_cost(weights: Vector, design: Matrix, y: Vector) -> float:
        value = float(cost(weights.copy(), design, y))
        return value if np.isfinite(value) else _refuse_cost(weights)

    if own_cost:
        return formula(X, y, ends, steps, finite_cost)
    # Search the grid in large blocks, for speed. The formula then evaluates only the best point.
    best = _lowest_grid_point(Bowl(with_ones(X), y), np.linspace(ends[:, 0], ends[:, 1], steps))
    found = formula(X, y, np.column_stack([best, best]), 1, finite_cost)
    return replace(found, evaluations=points, on_edge=bool((best[:, None] == ends).any()))


def _lowest_grid_point(bowl: Bowl, values: Matrix) -> Vector:
    """The lowest point of the grid whose values are given, with a column for each weight."""
    steps, count = values.shape
    best, lowest = values[0], np.inf
    for first in range(0, steps**count, BLOCK):
        picks = np.unravel_index(
            np.arange(first, min(first + BLOCK, steps**count)), [steps] * count
        )
        candidates = np.take_along_axis(values, np.column_stack(picks), axis=0)
        costs = np.sum((bowl.errors(candidates) / bowl.y_spread) ** 2, axis=1)
        if not np.isfinite(costs).all():
            _refuse_cost(candidates[np.isfinite(costs).argmin()])
        if costs.min() < lowest:
            best, lowest = candidates[costs.argmin()], costs.min()
    return best


def _refuse_cost(weights: Vector) -> NoReturn:
    raise ValueError(
        f"The cost is not a finite number at the weights {weights}. "
        "Check the cost, or narrow the ranges."
    )


def _checked_ranges(ranges: Any, count: int) -> Matrix:
    ends = as_matrix(ranges, "ranges")
    ends = ends.T if isinstance(ranges, Mapping) else ends  # A dict has a pair for each key.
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


def _require_finite(result: Vector) -> Vector:
    """The result, unless it has overflowed."""
    if not np.isfinite(result).all():
        raise ValueError(
            "The errors are too large to work with: the result passes 1e308, the largest float. "
            "Use smaller weights, or larger units for the data."
        )
    return result
