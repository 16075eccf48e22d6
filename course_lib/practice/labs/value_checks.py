"""Check a result that is a number or a name, or a Series, array, list or dict of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted, listed, number
from course_lib.practice.labs.faults import Expect, Fault, named, wrong_items, wrong_kind
from course_lib.practice.labs.reference_run import Workspace

TOLERANCE = 1e-4
ROUNDING = 0.02  # the share of a result that may be lost by rounding it


def as_floats(values: Any) -> Vector | None:
    """A column's values as floats, or None unless they are numbers."""
    column = pd.Series(values).infer_objects()
    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy(dtype=float, na_value=np.nan)
    return None


def as_text(values: Any) -> list[str]:
    if pd.api.types.is_datetime64_any_dtype(values):  # as a file has them, without a midnight
        values = pd.Series(values).astype(str).where(pd.notna(values))
    return ["" if pd.isna(value) else str(value).strip().casefold() for value in values]


def agree(got: Any, wanted: Any, tolerance: float = TOLERANCE) -> bool:
    """Whether two columns hold the same values in the same order, allowing for fair rounding.

    >>> agree([0.49], [0.4852]), agree([0.5], [0.4852]), agree([17378], [17379])
    (True, False, False)
    """
    ours, theirs = as_floats(wanted), as_floats(got)
    if len(got) != len(wanted) or ours is None or theirs is None:
        return as_text(got) == as_text(wanted)
    size = np.abs(ours[np.isfinite(ours)]).max(initial=0)
    counts = pd.api.types.is_integer_dtype(pd.Series(wanted)) and tolerance <= TOLERANCE
    share = 1e-9 if counts else tolerance
    slack = share * np.maximum(np.abs(ours), np.nanmedian(np.abs(ours)) if len(ours) else 0)
    slack = np.nan_to_num(slack, posinf=0) + 1e-12 * size
    exact = (n for n in range(7) if np.array_equal(theirs, theirs.round(n), equal_nan=True))
    if (places := next(exact, None)) is not None and not counts:
        slack = np.maximum(slack, min(0.5001 * 10.0**-places, ROUNDING * size))
    return bool(np.isclose(theirs, ours, rtol=0, atol=slack, equal_nan=True).all())


def in_order(column: Any) -> pd.Series:
    floats = as_floats(column)
    return pd.Series(np.sort(floats) if floats is not None else sorted(as_text(column)))


def as_series(value: Any, wanted: str) -> pd.Series:
    """Any one row or column of values as a Series. Labels are kept where there are some."""
    if isinstance(value, pd.DataFrame):
        if value.shape[1] == 2 and as_floats(value.iloc[:, 0]) is None:
            value = value.set_index(value.columns[0])
        if 1 not in value.shape:
            raise Fault("wrong_kind", f"This step asks for {wanted}, and yours is a whole table.")
        return value.iloc[:, 0] if value.shape[1] == 1 else value.iloc[0]
    if isinstance(value, pd.Series | dict):
        return pd.Series(value)
    if isinstance(value, list | tuple):
        return pd.Series([item.item() if _is_array_of_one(item) else item for item in value])
    if isinstance(value, np.ndarray | pd.Index | pd.api.extensions.ExtensionArray):
        if np.squeeze(array := np.asarray(value)).ndim > 1:
            yours = f"an array of shape {array.shape}"
            raise Fault("wrong_kind", f"This step asks for {wanted}, and yours is {yours}.")
        return pd.Series(array.ravel())
    if np.isscalar(value):
        return pd.Series([value])
    raise wrong_kind(value, wanted)


def _is_array_of_one(item: Any) -> bool:
    return isinstance(item, np.ndarray | pd.Series) and item.size == 1


def _has_labels(column: pd.Series) -> bool:
    return not column.index.equals(pd.RangeIndex(len(column)))


def lined_up(got: pd.Series, wanted: pd.Index) -> pd.Series:
    """Reorder a Series to the wanted labels, if it has exactly those. Otherwise leave it."""
    same = got.index.is_unique and len(got) == len(wanted) and set(got.index) == set(wanted)
    return got.loc[wanted] if same else got


@dataclass
class Values(Expect):
    """The solution's number, name or column. `tolerance` is a share of its size.

    With `any_order`, only which values there are matters, as in a list of chosen features.
    """

    tolerance: float = TOLERANCE
    any_order: bool = False
    one_result = runs_solution = True

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        wanted = as_series(list(expected) if isinstance(expected, set) else expected, "")
        noun = "name" if as_floats(wanted) is None else "number"
        asked = f"one {noun}" if len(wanted) == 1 else counted(len(wanted), noun)
        got = as_series(list(answer) if isinstance(answer, set) else answer, asked)
        if noun == "number" and len(got) and as_floats(got) is None:
            raise wrong_items(got, asked)
        if len(got) != len(wanted):
            raise Fault("wrong_length", _wrong_length_message(got, wanted, asked))
        by_name = as_floats(wanted.index) is None
        if self.any_order or (by_name and not _has_labels(got)):
            got, wanted = in_order(got), in_order(wanted)
        if not _has_labels(got) and agree(got, wanted, self.tolerance):
            return
        if not agree(got := lined_up(got, wanted.index), wanted, self.tolerance):
            raise self._difference(got, wanted)

    def matches(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        if getattr(expected, "ndim", 0) == 2 and 1 not in expected.shape:  # a mistake's whole table
            return agree(np.ravel(answer), np.ravel(expected), self.tolerance)
        return super().matches(answer, expected, lab)

    def matches_closely(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        return Values(min(self.tolerance, TOLERANCE), self.any_order).matches(answer, expected, lab)

    def _difference(self, got: pd.Series, wanted: pd.Series) -> Fault:
        theirs, ours = as_floats(got), as_floats(wanted)
        if len(got) > 1 and agree(in_order(got), in_order(wanted), self.tolerance):
            if len(got) < 10 and not _has_labels(wanted):
                return Fault("wrong_order", "These are the right values in another order.")
            if as_floats(wanted.index) is None:
                return Fault("wrong_labels", "The numbers are right, but under the wrong names.")
            return Fault("misaligned")
        if ours is None and theirs is not None:
            return Fault(None, "This step asks for a name where you have a number.")
        if theirs is None or ours is None:
            odd = got[~np.isin(as_text(got), as_text(wanted))]
            if 0 < len(odd) < len(got):
                return Fault(None, f"Yours should not have {named(odd)}.")
            return Fault(None, f"The answer is not {named(got)}.")
        if gaps := int((np.isnan(theirs) & ~np.isnan(ours)).sum()):
            return Fault("gaps", f"Your result has {counted(gaps, 'missing value')} (NaN). {GAPS}")
        patterns = [
            ("log_not_undone", np.log(ours), ""),
            (
                "scales_differ",
                np.exp(ours),
                "This is `np.exp` of the right result. Keep it in logs.",
            ),
            ("sign", -ours, "The size is right, but the sign is the opposite."),
            ("squared", ours**2, "This is the square of the right result. Is a root missing?"),
            ("percentage", ours * 100, "This is 100 times too large. Is it a percentage?"),
            ("fraction", ours / 100, "This is 100 times too small. Is a percentage asked for?"),
        ]
        for cause, slip, message in patterns:
            if agree(theirs, slip, min(self.tolerance, 0.01)):
                return Fault(cause, message)
        if theirs.any() and any(np.array_equal(theirs, ours.round(n)) for n in range(4)):
            return Fault("rounded", ROUNDED)
        if len(got) == 1 and agree(theirs, ours, 0.01):
            near = f"{number(theirs[0], 6)} is within 1% of the answer, but is not the answer."
            return Fault(None, f"{near} {LOOK}")
        if len(got) == 1:
            return Fault(None, f"The answer is not {number(theirs[0])}. {LOOK}")
        if len(got) <= 10 and not self.any_order and not _has_labels(wanted):
            pairs = enumerate(zip(theirs, ours, strict=True), start=1)
            wrong = [place for place, (a, b) in pairs if not agree([a], [b], self.tolerance)]
            if 0 < len(wrong) < len(got):
                which = f"all are right except number {listed(wrong)}"
                return Fault(None, f"Of your {len(got)} values, {which}. {LOOK}")
        return Fault(None, f"You have the right number of values, but not the right ones. {LOOK}")


GAPS = (
    "That can come from missing data, from the mean of no rows at all, or from combining "
    "tables whose row labels differ."
)
ROUNDED = "This is rounded too far. Keep every digit, and round to print."
LOOK = "Print what each line of your code makes, and compare it with what the step asks for."


def _wrong_length_message(got: pd.Series, wanted: pd.Series, asked: str) -> str:
    words = f"This step asks for {asked}, and yours has {len(got):,}."
    if as_floats(wanted.index) is None and as_floats(got.index) is None:
        extra, missing = got.index.difference(wanted.index), wanted.index.difference(got.index)
        if len(extra):
            words += f" It should not have {named(extra)}."
        if len(missing):
            words += f" It lacks {named(missing)}."
    return words
