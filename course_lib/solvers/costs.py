"""Costs, which say how bad a set of weights is, and gradients, which say which way is worse.

`design` is X with its column of ones in front, so `weights[0]` is the intercept.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_matrix, as_pair, as_vector, positive_number
from course_lib.solvers.basis import centre

MAX_SURFACE_POINTS = 25_000_000


def half_mse(weights: Vector, design: Matrix, y: Vector) -> float:
    """The cost J that descent minimises: half the mean squared error.

    Shapes: `weights` (p + 1,), `design` (n, p + 1), `y` (n,).

    >>> half_mse(np.zeros(2), np.array([[1.0, 1.0], [1.0, 2.0]]), np.array([3.0, 5.0]))
    8.5
    """
    weights, design, y = _matched(weights, design, y)
    with np.errstate(all="ignore"):
        errors = design @ weights - y
        return float(require_finite(np.mean(errors**2) / 2))


def gradient(weights: Vector, design: Matrix, y: Vector) -> Vector:
    """The direction in which half the mean squared error rises fastest: one slope a weight.

    >>> gradient(np.zeros(2), np.array([[1.0, 1.0], [1.0, 2.0]]), np.array([3.0, 5.0]))
    array([-4. , -6.5])
    """
    weights, design, y = _matched(weights, design, y)
    with np.errstate(all="ignore"):
        errors = design @ weights - y
        return require_finite(design.T @ errors / len(y))


def numerical_gradient(cost: Callable[[Vector], float], weights: ArrayLike) -> Vector:
    """Measure the gradient of any `cost(weights)` by nudging one weight at a time, up and down.

    It is slow and approximate, but needs no calculus, so it can check a gradient formula.

    >>> numerical_gradient(lambda w: w[0] ** 2 + 3 * w[1], [2, 1]).round(6)
    array([4., 3.])
    """
    point = as_vector(np.atleast_1d(weights), "weights")
    nudges = np.diag(1e-5 * np.maximum(1, np.abs(point)))
    above = np.ravel([cost(point + nudge) for nudge in nudges]).astype(float)
    below = np.ravel([cost(point - nudge) for nudge in nudges]).astype(float)
    if len(above) != len(point) or not np.isfinite([above, below]).all():
        raise ValueError("cost must return one finite number, at these weights and near them.")
    return (above - below) / (2 * np.diag(nudges))


def huber(errors: ArrayLike, delta: float = 1.0) -> Vector:
    """The Huber loss of each error: half its square up to `delta`, then a straight line.

    The result has the shape of `errors`. Its mean is the Huber cost.

    >>> huber([0.5, -3], delta=1)
    array([0.125, 2.5  ])
    """
    delta = positive_number(delta, "delta")
    size = np.abs(as_vector(np.ravel(errors), "errors")).reshape(np.shape(errors))
    with np.errstate(over="ignore"):
        return require_finite(np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)))


def cost_surface(x: ArrayLike, y: ArrayLike, intercepts: ArrayLike, slopes: ArrayLike) -> Matrix:
    """Half the MSE of every line on a grid: a row for each slope, a column for each intercept.

    A line's MSE is that of the best line, plus a price for its wrong tilt, plus a price for its
    wrong height. So the data is read once, however fine the grid, and nothing cancels.

    >>> cost_surface([1, 2, 3], [3, 5, 7], intercepts=[0, 1, 2], slopes=[2])
    array([[0.5, 0. , 0.5]])
    """
    x, y = as_pair(x, y, ("x", "y"))
    w0, w1 = as_vector(intercepts, "intercepts"), as_vector(slopes, "slopes")[:, np.newaxis]
    if w0.size * w1.size > MAX_SURFACE_POINTS:
        raise ValueError(
            f"This grid has {w0.size * w1.size:,} points, and the limit is "
            f"{MAX_SURFACE_POINTS:,}. Use fewer intercepts and slopes."
        )
    with np.errstate(all="ignore"):
        (dx, x_mean), (dy, y_mean) = centre(x), centre(y)
        z = dx / (np.abs(dx).max() or 1)  # dx at a size whose square cannot overflow
        best_slope = (z @ dy) / (z @ dx) if z.any() else 0
        best_mse = np.mean((dy - best_slope * dx) ** 2)
        wrong_tilt = (w1 - best_slope) * root_mean_square(dx)
        wrong_height = w0 + (w1 * x_mean - y_mean)
        return require_finite((best_mse + wrong_tilt**2 + wrong_height**2) / 2)


def root_mean_square(values: Vector) -> Vector:
    """The typical size of each column, even where the squares themselves would overflow."""
    largest = np.abs(values).max(axis=0)
    return largest * np.sqrt(np.mean((values / np.where(largest, largest, 1)) ** 2, axis=0))


def _matched(weights: ArrayLike, design: ArrayLike, y: ArrayLike) -> tuple[Vector, Matrix, Vector]:
    weights, y = as_vector(weights, "weights"), as_vector(y)
    design = as_matrix(design, "design")
    if design.shape != (len(y), len(weights)):
        raise ValueError(
            f"With {len(y)} targets and {len(weights)} weights, design needs the shape "
            f"{(len(y), len(weights))}, but it has {design.shape}. It takes one row for each "
            "target and one column for each weight, starting with the column of ones."
        )
    return weights, design, y


def require_finite(result: Vector) -> Vector:
    """The result, unless it has overflowed."""
    if not np.isfinite(result).all():
        raise ValueError(
            "The errors are too large to work with: the result passes 1e308, the largest float. "
            "Use smaller weights, or larger units for the data."
        )
    return result
