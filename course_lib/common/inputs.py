"""Input checks: convert data to arrays of finite floats and check settings, or raise a clear error.

Lists, arrays, Series, DataFrames and dicts of columns are accepted. Rows are paired by position.
A float array comes back as it is, not as a copy, so callers must not write to the result.
"""

import datetime
import math
from collections.abc import Iterator, KeysView, Mapping, Sequence, Set, ValuesView
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.row_order import require_same_order
from course_lib.common.wording import counted, listed

NUMERIC = "fiub"  # NumPy's letters for floats, integers, unsigned integers and booleans

ADVICE = {
    "missing values (NaN)": "Drop those rows or fill them in.",
    "infinite values": "Look for a division by zero or the log of zero, or drop those rows.",
    "text": "Correct the entries, or pass the table through `prepare`, which reads numbers held as "
    "text and turns categories into 0/1 columns. For plain digits, `pd.to_numeric` will do.",
    "dates or times": "Turn them into numbers first, such as days since the start: "
    "`(dates - dates.min()).dt.days`.",
    "complex numbers": "Use real numbers. Look for the root of a negative number.",
    "values that are not numbers": "Each entry must be one number.",
}


def as_vector(values: Any, name: str = "y") -> Vector:
    """One column of finite floats, shape (n,). A table with a single column counts as one.

    >>> as_vector([[1], [2]])
    array([1., 2.])
    """
    array = _as_array(values, name)
    if array.ndim == 0 or array.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must be one column of numbers, such as [1, 2, 3], but has shape {array.shape}."
        )
    return _as_floats(array.reshape(-1, 1), values, name)[:, 0]


def as_matrix(X: Any, name: str = "X") -> Matrix:
    """A table of finite floats, shape (n, p). A list, Series or 1-D array is one feature.

    >>> as_matrix([1, 2, 3]).shape
    (3, 1)
    """
    array = _as_array(X, name)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be a list of numbers, or a table with a column for each feature, "
            f"but has shape {array.shape}."
        )
    return _as_floats(array[:, None] if array.ndim == 1 else array, X, name)


def as_pair(a: Any, b: Any, names: Sequence[str] = ("y_true", "y_pred")) -> tuple[Vector, Vector]:
    """Two columns of the same length, each of shape (n,).

    >>> as_pair([1, 2], [[3], [4]])
    (array([1., 2.]), array([3., 4.]))
    """
    first, second = _as_array(a, names[0]).shape, _as_array(b, names[1]).shape
    if first[:1] != second[:1] or math.prod(first) != math.prod(second):
        raise ValueError(
            f"{names[0]} has shape {first} and {names[1]} has shape {second}. "
            "They must be two columns of the same length, with one value for each row."
        )
    require_same_order({names[0]: a, names[1]: b})
    return as_vector(a, names[0]), as_vector(b, names[1])


def as_data(X: Any, y: Any) -> tuple[Matrix, Vector]:
    """Features of shape (n, p) and a target of shape (n,).

    >>> X, y = as_data([1, 2, 3], [2, 4, 6])
    >>> X.shape, y.shape
    ((3, 1), (3,))
    """
    require_same_order({"X": X, "y": y})
    X, y = as_matrix(X), as_vector(y)
    require_same_rows(X, y)
    return X, y


def require_same_rows(X: Matrix, y: np.ndarray) -> None:
    """Raise unless there is one target for each row of X."""
    if len(X) != len(y):
        advice = " X looks sideways: try its transpose, X.T." if X.shape[1] == len(y) else ""
        raise ValueError(
            f"X has {counted(len(X), 'row')} and y has {len(y):,} (shapes {X.shape} and "
            f"{y.shape}). Each row needs exactly one target.{advice}"
        )


def column_names(X: Any) -> list[str] | None:
    """The names of a DataFrame's columns, or of a named Series. None if there are no names.

    >>> column_names({"area": [50, 70], "rooms": [2, 3]})
    ['area', 'rooms']
    """
    if isinstance(X, Mapping):
        return [str(label) for label in X]
    if hasattr(X, "columns"):
        labels = list(X.columns)
        return None if labels == list(range(len(labels))) else [str(label) for label in labels]
    name = getattr(X, "name", None)
    return [name] if isinstance(name, str) else None


def require_same_names(**tables: Any) -> None:
    """Raise if two tables both name their columns, and do not name them alike.

    >>> require_same_names(train={"area": [50], "age": [3]}, test={"age": [9], "area": [70]})
    Traceback (most recent call last):
    ValueError: train and test need the same columns, in the same order. ...
    """
    (first, a), (second, b) = tables.items()
    a_names, b_names = column_names(a), column_names(b)
    if hasattr(a, "columns") and hasattr(b, "columns"):  # Then 0, 1, 2 count as names too.
        a_names, b_names = list(map(str, a.columns)), list(map(str, b.columns))
    if a_names and b_names and a_names != b_names:
        raise ValueError(
            f"{first} and {second} need the same columns, in the same order. {first} has "
            f"{listed(map(repr, a_names))}; {second} has {listed(map(repr, b_names))}."
        )


def is_missing(value: Any) -> bool:
    """Whether one entry is None, NaN or one of pandas' and NumPy's marks for a gap."""
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        return True
    differs_from_itself = value != value  # True for NaN and NaT; an array gives an array
    return differs_from_itself is True or differs_from_itself is np.True_


def whole_number(value: Any, name: str, low: int = 0, high: float = math.inf) -> int:
    """A setting that must be a whole number from `low` to `high`.

    >>> whole_number(3.0, "degree", 1, 30)
    3
    """
    whole = isinstance(value, Integral) or (isinstance(value, Real) and float(value).is_integer())
    if isinstance(value, bool) or not whole or not low <= int(value) <= high:
        allowed = (
            f"from {low:,} to the limit of {high:,}" if high < math.inf else f"from {low:,} up"
        )
        raise ValueError(f"{name} must be a whole number {allowed}, but it is {value!r}.")
    return int(value)


def positive_number(value: Any, name: str, zero: bool = False) -> float:
    """A setting that must be a finite number above zero, or at least zero if `zero` is true.

    >>> positive_number(0, "alpha", zero=True)
    0.0
    """
    if isinstance(value, bool) or _fault(value) or value < 0 or (value == 0 and not zero):
        allowed = "zero or a positive number" if zero else "a positive number"
        raise ValueError(f"{name} must be {allowed}, but it is {value!r}.")
    return float(value)


def true_or_false(value: Any, name: str) -> bool:
    """A setting that must be True or False. The text "False" would otherwise count as true."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, but it is {value!r}.")
    return bool(value)


def _as_array(values: Any, name: str) -> np.ndarray:
    """The values as an array of any shape, not yet known to hold numbers."""
    if type(values) is np.ndarray:
        return values
    if isinstance(values, KeysView | ValuesView):
        values = list(values)
    if values is None or isinstance(values, str | Set | Iterator) or callable(values):
        what = repr(values) if isinstance(values, str | None) else f"a {type(values).__name__}"
        raise ValueError(f"{name} must be a list, an array or a table's column, but it is {what}.")
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass `{name}.toarray()` instead.")
    if isinstance(values, Mapping):
        require_same_order({name: values})
        return _as_array(list(values.values()), name).T.reshape(-1, len(values) or 1)
    if isinstance(values, np.ma.MaskedArray) and values.dtype.kind in NUMERIC:
        return np.asarray(np.ma.filled(values.astype(float), np.nan))
    if hasattr(values, "iloc") and values.ndim == 2:
        if all(dtype.kind in NUMERIC for dtype in values.dtypes.to_numpy()):
            return values.to_numpy(dtype=float)  # mixed types would otherwise become objects
        return values.to_numpy(dtype=object)
    try:
        array = np.asarray(values)
    except ValueError:
        lengths = sorted({len(part) if hasattr(part, "__len__") else 1 for part in values})
        raise ValueError(
            f"The rows or columns of {name} must all have the same length, "
            f"but their lengths are {listed(lengths)}."
        ) from None
    # One word in a list makes NumPy turn every number into text. Keep each entry as it was.
    return np.asarray(values, dtype=object) if array.dtype.kind in "USc" else array


def _as_floats(table: np.ndarray, source: Any, name: str) -> Matrix:
    """A 2-D array as finite floats. `source` is what the caller passed, with its names."""
    if table.size == 0:
        raise ValueError(f"{name} has no {'columns' if len(table) else 'rows'}: it is empty.")
    with np.errstate(all="ignore"):
        if table.dtype.kind in NUMERIC:
            table = table.astype(float, copy=False)
            # A quick test without a copy: one NaN or infinity makes the sum of squares not finite.
            contiguous = table.flags.c_contiguous or table.flags.f_contiguous
            flat = table.ravel("K") if contiguous else table.sum(axis=0)
            if math.isfinite(flat.dot(flat)):
                return table
        names = column_names(source) or []
        for j, column in enumerate(table.T):
            if len(names) == table.shape[1]:
                _require_numbers(column, f"Column {names[j]!r} of {name}")
            else:
                _require_numbers(column, f"Column {j} of {name}" if table.shape[1] > 1 else name)
        return table.astype(float, copy=False)


def _require_numbers(column: np.ndarray, title: str) -> None:
    """Raise for the first kind of fault in the column, naming the rows that have it."""
    faults = _faults(column)
    if not (faulty := np.flatnonzero(faults)).size:
        return
    fault = faults[faulty[0]]
    rows = np.flatnonzero(faults == fault).tolist()
    example = ""
    if fault == "text":  # In a column of "1", "2", "?", the entry to show is the "?".
        rows = [row for row in rows if not _reads_as_number(column[row])] or rows
        example = f", such as {str(column[rows[0]])[:40]!r},"
    raise ValueError(
        f"{title} has {fault}{example} in {'row' if len(rows) == 1 else 'rows'} "
        f"{listed(rows, most=5)} (counting from 0). {ADVICE[fault]}"
    )


def _faults(column: np.ndarray) -> np.ndarray:
    """The fault of each entry, or None."""
    if column.dtype != float:
        return np.array([_fault(value) for value in column], dtype=object)
    faults = np.full(len(column), None)
    faults[np.isnan(column)] = _fault(math.nan)
    faults[np.isinf(column)] = _fault(math.inf)
    return faults


def _fault(value: Any) -> str | None:
    """Why an entry is not a finite number, as a key of ADVICE. None if it is one."""
    if type(value) is float and math.isfinite(value):  # the usual case, quickly
        return None
    if isinstance(value, str | bytes):
        return "text"
    if is_missing(value):
        return "missing values (NaN)"
    times = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)
    if isinstance(value, times) or type(value).__name__ == "Period":
        return "dates or times"
    if not isinstance(value, Real | Decimal | np.bool_):
        return "complex numbers" if np.iscomplexobj(value) else "values that are not numbers"
    try:
        return "infinite values" if math.isinf(value) else None
    except OverflowError:  # a Python integer can be too large for a float
        return "infinite values"


def _reads_as_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False
