"""Costs, which measure how badly some weights fit, with their gradients and a grid search.

`design` is X with its column of ones in front, so `weights[0]` is the intercept.
"""

from collections.abc import Callable

import numpy as np

from course_lib.numerics.records import SearchResult
from course_lib.solvers.features import add_ones
from course_lib.solvers.least_squares import fit_line


def half_mse(weights: np.ndarray, design: np.ndarray, y: np.ndarray) -> float:
    """The cost J that descent minimises: half the mean squared error.

    Shapes: `weights` (p + 1,), `design` (n, p + 1), `y` (n,).

    >>> half_mse(np.zeros(2), np.array([[1.0, 1.0], [1.0, 2.0]]), np.array([3.0, 5.0]))
    8.5
    """
    errors = design @ weights - y
    return float(np.mean(errors**2) / 2)


def gradient(weights: np.ndarray, design: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The direction in which half the mean squared error rises fastest, one number per weight.

    >>> gradient(np.zeros(2), np.array([[1.0, 1.0], [1.0, 2.0]]), np.array([3.0, 5.0]))
    array([-4. , -6.5])
    """
    errors = design @ weights - y
    return design.T @ errors / len(y)


def numerical_gradient(cost: "Callable[[np.ndarray], float]", weights: np.ndarray) -> np.ndarray:
    """Measure the gradient of any `cost(weights)` by nudging one weight at a time, up and down.

    It is slow and approximate, but needs no calculus, so it can check a gradient formula.

    >>> numerical_gradient(lambda w: w[0] ** 2 + 3 * w[1], np.array([2, 1])).round(6)
    array([4., 3.])
    """
    sizes = 1e-5 * np.maximum(1, np.abs(weights))
    rises = [cost(weights + nudge) - cost(weights - nudge) for nudge in np.diag(sizes)]
    return np.array(rises) / (2 * sizes)


def huber(errors: np.ndarray, delta: float = 1.0) -> np.ndarray:
    """The Huber loss of each error: half its square up to `delta`, then a straight line.

    The result has the shape of `errors`. Its mean is the Huber cost.

    >>> huber(np.array([0.5, -3]), delta=1)
    array([0.125, 2.5  ])
    """
    size = np.abs(errors)
    return np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))


def cost_surface(
    x: np.ndarray, y: np.ndarray, intercepts: np.ndarray, slopes: np.ndarray
) -> np.ndarray:
    """Half the MSE of every line on a grid: a row for each slope, a column for each intercept.

    A line's MSE is that of the best line, plus a term for its error in slope, plus a term for
    its error in height. So the data is read only once, however fine the grid is.

    >>> cost_surface(np.array([1, 2, 3]), np.array([3, 5, 7]), intercepts=[0, 1, 2], slopes=[2])
    array([[0.5, 0. , 0.5]])
    """
    w0, w1 = np.meshgrid(intercepts, slopes, sparse=True)
    best_slope = fit_line(x, y)[1] if np.ptp(x) else 0
    best_mse = np.var(y - best_slope * (x - np.mean(x)))
    wrong_tilt = (w1 - best_slope) * np.std(x)
    wrong_height = w0 + (w1 * np.mean(x) - np.mean(y))
    return (best_mse + wrong_tilt**2 + wrong_height**2) / 2


def brute_force(
    X: np.ndarray,
    y: np.ndarray,
    ranges: list[tuple[float, float]],
    steps: int = 101,
    cost: "Callable[[np.ndarray, np.ndarray, np.ndarray], float]" = half_mse,
) -> SearchResult:
    """Try `steps` evenly spaced values of each weight, in every combination.

    `ranges` holds a (low, high) pair for each weight, intercept first; both ends are tried.
    `cost(weights, design, y)` is given X with its column of ones. With the usual cost, the
    library scores thousands of points at once, so that a large grid takes seconds.

    >>> x, y = np.array([1, 2, 4, 3, 5]), np.array([1, 3, 3, 2, 5])
    >>> best = brute_force(x, y, ranges=[(0, 1), (0, 1)], steps=11)
    >>> best.weights, round(best.cost, 6), best.evaluations
    (array([0.4, 0.8]), 0.24, 121)
    """
    from itertools import product

    design = add_ones(X)
    grid = product(*[np.linspace(low, high, steps) for low, high in ranges])
    best = min(map(np.array, grid), key=lambda weights: cost(weights, design, y))
    on_edge = any(weight in ends for weight, ends in zip(best, ranges, strict=True))
    return SearchResult(best, cost(best, design, y), steps ** len(ranges), on_edge)
