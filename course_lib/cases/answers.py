"""Reading a submission. This needs no key, so it can be done where the truth must stay unknown."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.cases.key import Answer, Kind
from course_lib.common.arrays import Vector
from course_lib.common.wording import counted, listed, number

FIELDS: dict[Kind, tuple[str, ...]] = {
    "predict": ("predictions", "expected_rmse"),
    "classify": ("probabilities",),
    "explain": ("effect", "low", "high"),
}
LARGEST = 1e100  # anything larger could overflow when it is squared


class Unreadable(ValueError):
    """The submission is not an answer. The message, in Markdown, says what to change."""


def submit_call(kind: Kind) -> str:
    """How an answer is submitted.

    >>> submit_call("explain")
    'job.submit(effect=..., low=..., high=...)'
    """
    return f"job.submit({', '.join(f'{name}=...' for name in FIELDS[kind])})"


def read_answer(kind: Kind, new_rows: int, given: dict[str, Any]) -> Answer:
    """The keywords of a submission as plain floats and lists. Raises `Unreadable`.

    >>> read_answer("predict", 2, {"predictions": np.array([[3], [4]]), "expected_rmse": 1})
    {'predictions': [3.0, 4.0], 'expected_rmse': 1.0}
    """
    if set(given) != set(FIELDS[kind]):
        names = listed(f"`{name}`" for name in FIELDS[kind])
        raise Unreadable(f"This case takes {names}, given by name: `{submit_call(kind)}`.")
    if kind == "classify":
        return {"probabilities": _probabilities(given["probabilities"], new_rows).tolist()}
    if kind == "explain":
        return _interval(*(one_number(name, given[name]) for name in FIELDS[kind]))
    predictions = _for_each_row("predictions", given["predictions"], new_rows)
    claim = one_number("expected_rmse", given["expected_rmse"])
    if claim <= 0:
        raise Unreadable(
            f"`expected_rmse` is {number(claim)}, but an RMSE is above 0. If it came from one of "
            "scikit-learn's `neg_` scores, change its sign."
        )
    return {"predictions": predictions.tolist(), "expected_rmse": claim}


def _numbers(name: str, value: Any) -> Any:
    if value is ... or value is None:
        raise Unreadable(f"`{name}` is still `{'...' if value is ... else None}`. Put yours there.")
    try:
        if np.iscomplexobj(value) or isinstance(value, str):
            raise TypeError
        values = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        kind = type(value).__name__
        raise Unreadable(f"`{name}` must hold only numbers, and this `{kind}` does not.") from None
    if bad := int(np.sum(~(np.abs(values) < LARGEST))):
        where = "is" if values.size == 1 else f"has {counted(bad, 'value')} that {_are(bad)}"
        raise Unreadable(f"`{name}` {where} missing (NaN) or infinite. Each must be a number.")
    return values


def _are(count: int) -> str:
    return "is" if count == 1 else "are"


def one_number(name: str, value: Any) -> float:
    """The value as a finite float. Raises `Unreadable`, with a message that uses `name`."""
    values = _numbers(name, value)
    if values.size != 1:
        raise Unreadable(f"`{name}` must be one number, and it holds {values.size:,}.")
    return float(values.item())


def _for_each_row(name: str, value: Any, rows: int) -> Vector:
    values = _numbers(name, value)
    if values.shape not in [(rows,), (rows, 1)]:
        found = f"the shape {values.shape}" if values.ndim > 1 else counted(values.size, "value")
        raise Unreadable(
            f"`{name}` has {found}. It needs one value for each of the {rows:,} rows in "
            "`job.new_path`."
        )
    if isinstance(value, pd.Series | pd.DataFrame) and not value.index.is_monotonic_increasing:
        raise Unreadable(
            f"The index of `{name}` is out of order, so its values may not match the rows of "
            "`job.new_path`. Put them in the file's order with `.sort_index()`; or, if they are "
            "in that order already, submit `.to_numpy()`."
        )
    return values.ravel()


def _probabilities(value: Any, rows: int) -> Vector:
    if _numbers("probabilities", value).shape == (rows, 2):
        raise Unreadable(
            "`probabilities` has two columns. Submit only the probability of a 1, which is "
            "`predict_proba(...)[:, 1]`."
        )
    values = _for_each_row("probabilities", value, rows)
    if values.min() < 0 or values.max() > 1:
        raise Unreadable(
            f"`probabilities` runs from {number(values.min())} to {number(values.max())}. "
            "A probability is between 0 and 1."
        )
    if np.isin(values, [0, 1]).all():
        raise Unreadable(
            "`probabilities` holds only 0 and 1, which are labels. The client wants the chance "
            "of a 1, such as `predict_proba(...)[:, 1]` gives."
        )
    return values


def _interval(effect: float, low: float, high: float) -> Answer:
    if low >= high:
        raise Unreadable(f"`low` ({number(low)}) must be below `high` ({number(high)}).")
    if not low <= effect <= high:
        raise Unreadable(
            f"`effect` ({number(effect)}) must lie inside its interval, "
            f"from {number(low)} to {number(high)}."
        )
    return {"effect": effect, "low": low, "high": high}
