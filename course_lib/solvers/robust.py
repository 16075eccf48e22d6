"""Lines that an outlier cannot drag far: those with the least absolute or Huber cost.

Think of each point as pulling on the line with the slope of its loss. Under squared loss the pull
grows with the residual; here it is capped. The best line is the one where the pulls balance, so
that they neither lift it nor turn it.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Vector
from course_lib.common.inputs import as_pair, positive_number

# From residuals to the height at which their pulls cancel, and the pulls at that height.
Balance = Callable[[Vector], tuple[float, Vector]]


def fit_absolute(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """The (intercept, slope) with the least mean absolute error; one of them, if several tie.

    >>> np.round(fit_absolute([1, 2, 3, 4, 5], [3, 5, 100, 9, 11]), 9)
    array([1., 2.])
    """

    def balance(residuals: Vector) -> tuple[float, Vector]:
        half = len(residuals) // 2
        order = np.argpartition(residuals, half)
        pulls = np.zeros(len(residuals))
        pulls[order[:half]], pulls[order[-half:]] = -1, 1
        return float(np.median(residuals)), pulls

    return _balanced_line(x, y, balance)


def fit_huber(x: ArrayLike, y: ArrayLike, delta: float = 1.0) -> tuple[float, float]:
    """The (intercept, slope) with the least Huber cost. `delta` is in the units of y.

    >>> np.round(fit_huber([1, 2, 3, 4, 5], [3, 5, 100, 9, 11], delta=1), 9)
    array([1.25, 2.  ])
    """
    delta = positive_number(delta, "delta")

    def balance(residuals: Vector) -> tuple[float, Vector]:
        median = float(np.median(residuals))
        cap = min(delta, float(np.ptp(residuals))) or delta
        in_caps = np.clip(residuals - median, -2 * cap, 2 * cap) / cap
        lift = _zero_of(lambda lift: (in_caps - lift).clip(-1, 1).sum(), reach=1)
        return median + lift * cap, (in_caps - lift).clip(-1, 1) * (cap / delta)

    return _balanced_line(x, y, balance)


def _balanced_line(x: ArrayLike, y: ArrayLike, balance: Balance) -> tuple[float, float]:
    """Find the slope at which the pulls, once balanced in height, no longer turn the line."""
    x, y = as_pair(x, y, ("x", "y"))
    if x.min() == x.max():
        raise ValueError("Every x is the same, so no slope is best. A line needs two different x.")
    x_middle, y_middle = float(np.median(x)), float(np.median(y))
    dx, dy = x - x_middle, y - y_middle
    x_unit = float(np.abs(dx).max())
    z = dx / x_unit
    typical_y = float(np.median(np.abs(dy)) or np.abs(dy).max())
    if typical_y == 0:
        return y_middle, 0.0
    rise = _zero_of(lambda rise: float(balance(dy - rise * z)[1] @ z), reach=typical_y)
    slope = rise / x_unit
    intercept = y_middle + balance(dy - rise * z)[0] - slope * x_middle
    if not np.isfinite(intercept) or (rise != 0 and slope == 0):
        raise ValueError("The slope is beyond the range of a float. Rescale x or y.")
    return intercept, slope


def _zero_of(falling: Callable[[float], float], reach: float) -> float:
    """Where a falling function crosses zero. `reach` is a first guess at how far out to look."""
    from scipy.optimize import brentq  # slow to import, and only needed here

    precision = reach * 1e-16
    while falling(-reach) < 0 or falling(reach) > 0:
        reach *= 4
    return float(brentq(falling, -reach, reach, xtol=precision, maxiter=5000))
