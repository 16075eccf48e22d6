"""The textbook formulas for least squares."""

import numpy as np

from course_lib.solvers.features import add_ones


def fit_line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """The (intercept, slope) of the line with the smallest sum of squared residuals.

    >>> fit_line(np.array([1, 2, 3, 4]), np.array([3, 5, 7, 9]))
    (1.0, 2.0)
    """
    dx, dy = x - np.mean(x), y - np.mean(y)
    slope = (dx @ dy) / (dx @ dx)
    intercept = np.mean(y) - slope * np.mean(x)
    return float(intercept), float(slope)


def normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The weights w that solve X^T X w = X^T y, shape (p + 1,), intercept first.

    >>> normal_equation(np.array([1, 2, 3, 4]), np.array([3, 5, 7, 9])).round(6)
    array([1., 2.])
    """
    design = add_ones(X)
    return np.linalg.solve(design.T @ design, design.T @ y)


def qr_least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The same weights from X = Q R, which loses about half as many digits to rounding.

    >>> qr_least_squares(np.array([1, 2, 3, 4]), np.array([3, 5, 7, 9])).round(6)
    array([1., 2.])
    """
    Q, R = np.linalg.qr(add_ones(X))
    return np.linalg.solve(R, Q.T @ y)
