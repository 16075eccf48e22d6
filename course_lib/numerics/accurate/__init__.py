"""The machinery behind the default fit: least squares that is right to at least 12 digits.

`fast` solves the normal equation in floats, corrects the answer and bounds what error is left.
Whenever that bound is too large, `exact` takes over. No lesson needs to read this package.
"""

from collections.abc import Sequence

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.accurate.exact import DependentColumns, exact_fit
from course_lib.numerics.accurate.fast import fast_fit
from course_lib.numerics.accurate.fit import Fit
from course_lib.numerics.accurate.table import Table

__all__ = ["DependentColumns", "Fit", "least_squares", "require_full_rank"]

MAX_COLUMNS = 2_000


def least_squares(
    X: Matrix, y: Vector, intercept: bool = True, degrees: Sequence[int] | None = None
) -> Fit:
    """Fit y to the powers 1 to `degrees[j]` of each column j; by default, to the columns alone.

    X, shape (n, p), and y, shape (n,), must be finite floats. Raises `DependentColumns` if no
    single fit is best.

    >>> least_squares(np.array([[1.0], [2.0], [4.0]]), np.array([3.0, 5.0, 9.0])).weights
    array([1., 2.])
    """
    degrees = tuple(degrees or [1] * X.shape[1])
    _require_few_columns(sum(degrees))
    with np.errstate(all="ignore"):  # each path checks its own results
        np.setbufsize(256)  # within this block only; NumPy copies rows shorter than its buffer
        fit = fast_fit(X, y, intercept) if max(degrees) == 1 else None
        return fit or exact_fit(X, y, intercept, degrees)


def require_full_rank(X: Matrix, intercept: bool = True) -> None:
    """Raise `DependentColumns` exactly when `least_squares` would, without the cost of a fit."""
    _require_few_columns(X.shape[1])
    y = np.zeros(len(X))
    with np.errstate(all="ignore"):
        if Table(X, y, intercept).inverse() is None:
            exact_fit(X, y, intercept, (1,) * X.shape[1])


def _require_few_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"This fit needs {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Use fewer features."
        )
