"""Split rows into training and test sets, once or in k folds."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.common.inputs import positive_number, true_or_false, whole_number
from course_lib.common.row_order import require_same_order
from course_lib.common.wording import listed

Rows = NDArray[np.intp]

MAX_FOLD_ROWS = 200_000_000  # k times n


def train_test_split(
    X: Any, y: Any, test_fraction: float = 0.25, seed: int = 0, ordered: bool = False
) -> tuple[Any, Any, Any, Any]:
    """Set some rows aside for testing. Returns X_train, X_test, y_train, y_test.

    The number of test rows is rounded up. DataFrames and Series stay what they are.

    >>> train_test_split([1, 2, 3, 4], [3, 5, 7, 9], ordered=True)
    (array([1, 2, 3]), array([4]), array([3, 5, 7]), array([9]))
    """
    X, y = paired(X, y)
    n = len(y)
    fraction = positive_number(test_fraction, "test_fraction")
    n_test = max(1, math.ceil(round(min(fraction, 1) * n, 6)))  # 0.07 * 100 is 7.000000000000001
    if n_test >= n:
        raise ValueError(
            f"A test_fraction of {fraction:g} leaves none of the {n} rows for training. "
            "Use a fraction between 0 and 1, such as 0.25, and at least two rows."
        )
    order = np.arange(n) if true_or_false(ordered, "ordered") else shuffled(n, seed)
    train, test = order[:-n_test], order[-n_test:]
    return take(X, train), take(X, test), take(y, train), take(y, test)


def folds(n: int, k: int = 5, seed: int = 0, ordered: bool = False) -> list[tuple[Rows, Rows]]:
    """k pairs of (training rows, test rows), as positions among n rows.

    Shuffled, every row is tested once. Ordered, the rows are cut into k + 1 blocks, and each block
    but the first is tested by training on all the blocks before it.

    >>> folds(6, k=2, ordered=True)
    [(array([0, 1]), array([2, 3])), (array([0, 1, 2, 3]), array([4, 5]))]
    """
    n, k = whole_number(n, "n", 1, MAX_FOLD_ROWS), whole_number(k, "k", 2, MAX_FOLD_ROWS)
    blocks = k + 1 if true_or_false(ordered, "ordered") else k
    if n < blocks:
        raise ValueError(f"{k} folds need at least {blocks} rows, but there are {n}. Lower k.")
    if k * n > MAX_FOLD_ROWS:
        raise ValueError(
            f"{k:,} folds of {n:,} rows pass the limit of {MAX_FOLD_ROWS:,} rows over all folds. "
            "Lower k: 5 or 10 is usual."
        )
    if ordered:
        size = n // blocks
        return [
            (np.arange(cut), np.arange(cut, cut + size)) for cut in range(n - k * size, n, size)
        ]
    tests = np.array_split(shuffled(n, seed), k)
    return [(np.delete(np.arange(n), test), np.sort(test)) for test in tests]


def shuffled(n: int, seed: int) -> Rows:
    """The positions 0 to n - 1 in a random order."""
    return np.random.default_rng(whole_number(seed, "seed")).permutation(n)


def paired(X: Any, y: Any) -> tuple[Any, Any]:
    """X and y as arrays or pandas objects, with the same number of rows."""
    require_same_order({"X": X, "y": y})
    X, y = _with_rows(X, "X"), _with_rows(y, "y")
    if len(X) != len(y) or len(y) == 0:
        raise ValueError(
            f"X has shape {X.shape} and y has shape {y.shape}. They need the same number of "
            "rows, and more than none."
        )
    return X, y


def take(data: Any, rows: Rows) -> Any:
    """A copy of the rows at these positions."""
    return data.take(rows, axis=0)


def _with_rows(data: Any, name: str) -> Any:
    if not isinstance(data, Mapping):
        return data if hasattr(data, "iloc") else np.atleast_1d(data)
    # As everywhere, a dict's columns pair up by position. pandas would pair Series by index.
    columns: dict[Any, Any] = {
        key: getattr(column, "array", column) for key, column in data.items()
    }
    if len(lengths := {len(np.atleast_1d(column)) for column in columns.values()}) > 1:
        raise ValueError(
            f"The rows or columns of {name} must all have the same length, "
            f"but their lengths are {listed(sorted(lengths))}."
        )
    try:
        import pandas as pd
    except ImportError:
        return np.column_stack(list(columns.values()))
    index = next((column.index for column in data.values() if hasattr(column, "iloc")), None)
    return pd.DataFrame({key: pd.Series(c).array for key, c in columns.items()}, index=index)
