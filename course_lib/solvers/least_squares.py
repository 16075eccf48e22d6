"""Least squares as the textbook has it. Each refuses data that its method would get wrong."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, as_pair
from course_lib.solvers.features import add_ones


def fit_line(x: Any, y: Any) -> tuple[float, float]:
    """The (intercept, slope) of the line with the smallest sum of squared residuals.

    >>> fit_line([1, 2, 3, 4], [3, 5, 7, 9])
    (1.0, 2.0)
    """
    x, y = as_pair(x, y, names=("x", "y"))
    require_a_slope(x, y)
    dx, dy = x - x.mean(), y - y.mean()
    slope = (dx @ dy) / (dx @ dx)
    intercept = y.mean() - slope * x.mean()
    return float(intercept), float(slope)


def normal_equation(X: Any, y: Any) -> Vector:
    """The weights w that solve X^T X w = X^T y, shape (p + 1,), intercept first.

    >>> normal_equation([1, 2, 3, 4], [3, 5, 7, 9]).round(6)
    array([1., 2.])
    """
    X, y = as_data(X, y)
    design = add_ones(X)
    require_well_conditioned(design, y, "the normal equation", limit=1e4)
    return np.linalg.solve(design.T @ design, design.T @ y)


def qr_least_squares(X: Any, y: Any) -> Vector:
    """The same weights from X = Q R, which loses about half as many digits to rounding.

    >>> qr_least_squares([1, 2, 3, 4], [3, 5, 7, 9]).round(6)
    array([1., 2.])
    """
    X, y = as_data(X, y)
    design = add_ones(X)
    require_well_conditioned(design, y, "plain QR", limit=1e8)
    Q, R = np.linalg.qr(design)
    return np.linalg.solve(R, Q.T @ y)


def require_a_slope(x: Vector, y: Vector) -> None:
    """Raise unless x varies by enough to measure a slope."""
    if x.min() == x.max():
        raise ValueError(f"Every x is {x[0]:g}. A slope needs at least two different values of x.")
    _require_moderate(np.column_stack([x, y]), "the textbook formula")
    if x.std() < 1e-11 * abs(x.mean()):
        raise ValueError(
            "x varies too little beside its size for the textbook formula. "
            "Subtract a typical value from it, or use LinearRegression."
        )


def require_well_conditioned(design: Matrix, y: Vector, method: str, limit: float) -> None:
    """Raise if the condition number, the factor by which errors can grow, is above the limit."""
    n, weights = design.shape
    if n < weights:
        raise ValueError(f"{weights} weights need at least {weights} rows, but X has {n}.")
    _require_moderate(np.column_stack([design, y]), method)
    lengths = np.linalg.norm(design, axis=0)
    solution, rss, _, stretches = np.linalg.lstsq(design / np.where(lengths > 0, lengths, 1), y)
    condition = stretches[0] / max(stretches[-1], 1e-20)
    # With large residuals, errors grow by the square of the condition number, even in QR.
    drift = 1e-16 * condition**2 * np.sqrt(rss.sum())
    if condition > limit or drift > 1e-6 * (np.linalg.norm(solution) + np.linalg.norm(y)):
        raise ValueError(
            f"The columns of X are too nearly constant, or too nearly copies of each other, for "
            f"{method}. Their condition number is {condition:.1g}, and its limit is "
            f"{limit:,.0f}, or less if the residuals are large. "
            "Use LinearRegression, which fits such data or names the columns at fault."
        )


def _require_moderate(columns: Matrix, method: str) -> None:
    sizes = np.abs(columns).max(axis=0)
    if ((sizes > 1e100) | ((sizes > 0) & (sizes < 1e-100))).any():
        raise ValueError(
            f"The numbers are too large or too small for {method}, whose limits are 1e-100 and "
            "1e100. Change their units, or use LinearRegression."
        )
