"""Lines that an outlier cannot drag far: those with the least absolute or Huber cost.

Think of each point as pulling on the line with the slope of its loss. Under squared loss the pull
grows with the residual; here it is capped. The best line is the one where the pulls balance, so
that they neither lift it nor turn it.
"""

import numpy as np

from course_lib.numerics.roots import find_root


def fit_absolute(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """The (intercept, slope) with the least mean absolute error; one of them, if several tie.

    >>> np.round(fit_absolute(np.array([1, 2, 3, 4, 5]), np.array([3, 5, 100, 9, 11])), 9)
    array([1., 2.])
    """
    half = len(y) // 2

    def turn(slope: float) -> float:
        """How hard the points turn the line. Half pull it up and half down, all equally hard."""
        order = np.argpartition(y - slope * x, half)
        return x[order[-half:]].sum() - x[order[:half]].sum()

    slope = find_root(turn, -1, 1)
    return float(np.median(y - slope * x)), slope


def fit_huber(x: np.ndarray, y: np.ndarray, delta: float = 1.0) -> tuple[float, float]:
    """The (intercept, slope) with the least Huber cost. `delta` is in the units of y.

    >>> np.round(fit_huber(np.array([1, 2, 3, 4, 5]), np.array([3, 5, 100, 9, 11]), delta=1), 9)
    array([1.25, 2.  ])
    """

    def balance(slope: float) -> tuple[float, np.ndarray]:
        """The intercept at which the pulls on a line of this slope cancel, and those pulls."""
        middle = float(np.median(y - slope * x))
        residuals = y - slope * x - middle
        lift = find_root(lambda lift: (residuals - lift).clip(-delta, delta).sum(), -delta, delta)
        return middle + lift, (residuals - lift).clip(-delta, delta)

    slope = find_root(lambda slope: balance(slope)[1] @ x, -1, 1)
    return balance(slope)[0], slope
