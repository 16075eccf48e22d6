"""Guards for fitting a line or plane. Each refuses data that its method would get wrong."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import (
    as_data,
    as_pair,
    positive_number,
)
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.scaling import lengths, with_ones


def fit_line(formula: Formula[tuple[float, float]], x: Any, y: Any) -> tuple[float, float]:
    x, y = as_pair(x, y, names=("x", "y"))
    if x.min() == x.max():
        raise ValueError(f"Every x is {x[0]:g}. A slope needs at least two different values of x.")
    _require_moderate(np.column_stack([x, y]), "the textbook formula")
    if x.std() < 1e-11 * abs(x.mean()):
        raise ValueError(
            "x varies too little beside its size for the textbook formula. "
            "Subtract a typical value from it, or use LinearRegression."
        )
    return formula(x, y)


def normal_equation(formula: Formula[Vector], X: Any, y: Any) -> Vector:
    return formula(*_well_conditioned(X, y, "the normal equation", limit=1e4))


def qr_least_squares(formula: Formula[Vector], X: Any, y: Any) -> Vector:
    return formula(*_well_conditioned(X, y, "plain QR", limit=1e8))


def robust_line(
    formula: Formula[tuple[float, float]], x: Any, y: Any, *delta: Any
) -> tuple[float, float]:
    """Fit about the medians, in units where the slope is near 1 whatever the outliers are."""
    deltas = [positive_number(each, "delta") for each in delta]
    x, y = as_pair(x, y, ("x", "y"))
    if x.min() == x.max():
        raise ValueError("Every x is the same, so no slope is best. A line needs two different x.")
    x_middle, y_middle = float(np.median(x)), float(np.median(y))
    dx, dy = x - x_middle, y - y_middle
    x_unit, y_unit = float(np.abs(dx).max()), float(np.median(np.abs(dy)) or np.abs(dy).max())
    if y_unit == 0:
        return y_middle, 0.0
    # No residual is longer than dy, so a larger delta would change nothing.
    deltas = [min(each, float(lengths(dy))) / y_unit for each in deltas]
    height, rise = formula(dx / x_unit, dy / y_unit, *deltas)
    slope = rise * y_unit / x_unit
    intercept = y_middle + height * y_unit - slope * x_middle
    if not np.isfinite(intercept) or (rise != 0 and slope == 0):
        raise ValueError("The slope is beyond the range of a float. Rescale x or y.")
    return intercept, slope


def _well_conditioned(X: Any, y: Any, method: str, limit: float) -> tuple[Matrix, Vector]:
    """Raise if the condition number, the factor by which errors can grow, is above the limit."""
    X, y = as_data(X, y)
    design = with_ones(X)
    n, weights = design.shape
    if n < weights:
        raise ValueError(f"{weights} weights need at least {weights} rows, but X has {n}.")
    _require_moderate(np.column_stack([design, y]), method)
    sizes = np.linalg.norm(design, axis=0)
    solution, rss, _, stretches = np.linalg.lstsq(design / np.where(sizes > 0, sizes, 1), y)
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
    return X, y


def _require_moderate(columns: Matrix, method: str) -> None:
    sizes = np.abs(columns).max(axis=0)
    if ((sizes > 1e100) | ((sizes > 0) & (sizes < 1e-100))).any():
        raise ValueError(
            f"The numbers are too large or too small for {method}, whose limits are 1e-100 and "
            "1e100. Change their units, or use LinearRegression."
        )
