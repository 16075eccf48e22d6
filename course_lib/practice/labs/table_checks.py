"""Check a result that is a table, or a split of a table into training and test rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.wording import counted
from course_lib.practice.labs.faults import Expect, Fault, named, wrong_kind
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.table_changes import changes
from course_lib.practice.labs.value_checks import (
    GAPS,
    ROUNDED,
    TOLERANCE,
    Values,
    agree,
    as_floats,
    as_text,
    in_order,
)


def _as_table(value: Any) -> pd.DataFrame:
    if hasattr(value, "toarray"):
        value = value.toarray()
    if not isinstance(value, pd.DataFrame | pd.Series | np.ndarray):
        raise wrong_kind(value, "a table")
    return pd.DataFrame(value)


def _in_same_layout(got: pd.DataFrame, wanted: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Transpose or reset the index as needed, so that the two tables can be compared."""
    has_names = not isinstance(wanted.columns, pd.RangeIndex)
    if has_names and set(got.index) == set(wanted.columns) != set(got.columns):
        got = got.T.infer_objects()
    keys = {name for name in wanted.index.names if name} - set(wanted.columns)
    if keys and keys <= {*got.index.names, *got.columns}:
        wanted = wanted.reset_index()
    wanted_only_in_index = set(got.index.names) & (set(wanted) - set(got))
    if wanted_only_in_index:
        got = got.reset_index()
    return got, wanted


def _sorted(table: pd.DataFrame) -> pd.DataFrame:
    keys: list[Any] = [
        as_text(column) if (floats := as_floats(column)) is None else floats.round(6)
        for _, column in table.items()
    ]
    return table.iloc[np.lexsort(keys[::-1])]


@dataclass
class Table(Expect):
    """The solution's table, with its rows and columns in any order."""

    tolerance: float = TOLERANCE
    extra: bool = False  # whether further columns are welcome
    any_names: bool = False  # whether columns are known by their values, as an array's are
    ordered: bool = False  # whether the order of the rows matters
    target: str = ""  # a column that must not be there
    one_result = runs_solution = True

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        got, wanted = _in_same_layout(_as_table(answer), _as_table(expected))
        if self.target and self.target in got and self.target not in wanted:
            raise Fault("target_in_features")
        if not self.target and "index" not in wanted:  # left by `reset_index`, and no feature
            got = got.drop(columns="index", errors="ignore")
        if len(got) != len(wanted):
            side = "more" if len(got) > len(wanted) else "fewer"
            rows = counted(len(got), "row")
            raise Fault("wrong_rows", f"Your table has {rows}, {side} than it should have.")
        has_new_gaps = got.isna().values.any() and not wanted.isna().values.any()
        if got.shape == wanted.shape and has_new_gaps:
            raise Fault("gaps", f"Your table has missing values (NaN). {GAPS}")
        if self.any_names or isinstance(answer, np.ndarray) or isinstance(expected, np.ndarray):
            got = self._renamed(got, wanted)
        if missing := [name for name in wanted if name not in got]:
            raise Fault("missing_columns", f"Your table has no column called {named(missing)}.")
        if (extra := [name for name in got if name not in wanted]) and not self.extra:
            raise Fault("extra_columns", f"Your table should not have {named(extra)}.")
        got = got[wanted.columns]
        if not self._differing(got, wanted):
            return
        if not self._differing(_sorted(got), _sorted(wanted)):
            if self.ordered:
                raise Fault("wrong_order", "These are the right rows in another order.")
            return
        if any(not self._differing(got, wanted.round(places)) for places in range(4)):
            raise Fault("rounded", ROUNDED)
        if changed := self._differing(got.apply(in_order), wanted.apply(in_order)):
            raise Fault(None, f"The shape is right, but the values of {named(changed)} are not.")
        raise Fault("misaligned")

    def _differing(self, got: pd.DataFrame, wanted: pd.DataFrame) -> list[Any]:
        return [name for name in wanted if not agree(got[name], wanted[name], self.tolerance)]

    def _agree_sorted(self, got: pd.Series, wanted: pd.Series) -> bool:
        return agree(in_order(got), in_order(wanted), self.tolerance)

    def _renamed(self, got: pd.DataFrame, wanted: pd.DataFrame) -> pd.DataFrame:
        """Give each of the learner's columns the name of the wanted column with its values."""
        if got.shape[1] < wanted.shape[1] or (got.shape[1] > wanted.shape[1] and not self.extra):
            columns = counted(got.shape[1], "column")
            raise Fault("wrong_columns", f"Your table has {columns}, not {wanted.shape[1]}.")
        found, spare = {}, [column for _, column in got.items()]
        for name, column in wanted.items():
            same = [i for i, c in enumerate(spare) if agree(c, column, self.tolerance)]
            same = same or [i for i, c in enumerate(spare) if self._agree_sorted(c, column)]
            rounded = column if as_floats(column) is None else column.round()
            same = same or [i for i, c in enumerate(spare) if agree(c, rounded)]
            if not same:
                raise Fault(None, "The shape is right, but the values are not.")
            found[name] = spare.pop(same[0])
        return pd.DataFrame(found)


@dataclass
class LikeTheSolution(Expect):
    """The default check: `Table` or `Values`, to suit each of the solution's results."""

    names: Sequence[str] = ()
    one_result = runs_solution = True

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        if len(self.names) < 2:
            is_table = getattr(expected, "ndim", 0) == 2
            return (Table() if is_table else Values()).compare(answer, expected, lab)
        for name, got, wanted in zip(self.names, answer, expected, strict=True):
            try:
                LikeTheSolution().compare(got, wanted, lab)
            except Fault as fault:
                if len(self.names) == 2 and self._are_swapped(answer, expected, lab):
                    message = f"{named(self.names)} each have the other's value."
                    raise Fault("swapped", message) from None
                raise Fault(fault.cause, f"Look at `{name}`. {fault}") from None

    def _are_swapped(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        pairs = zip(answer[::-1], expected, strict=True)
        return all(LikeTheSolution().matches(got, wanted, lab) for got, wanted in pairs)


@dataclass
class Split(Expect):
    """Any sound division of the table `rows` into (training rows, test rows)."""

    rows: str
    share: tuple[float, float] = (0.15, 0.35)  # the least and the most for the test rows
    group: str = ""  # a column whose values must not straddle the split
    time: str = ""  # a column in which the test rows must come last
    columns: str = ""  # the only columns that later steps need, if not all

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        whole, (train, test) = lab(self.rows), answer
        whole = whole[lab(self.columns)] if self.columns else whole
        for part in answer:
            if not isinstance(part, pd.DataFrame):
                raise wrong_kind(part, "two DataFrames")
            if missing := [name for name in whole if name not in part]:
                message = f"Both parts need to keep {named(missing)}."
                raise Fault("missing_columns", message)
        every, kept, held = (_row_hashes(table[whole.columns]) for table in (whole, train, test))
        if set(kept + held) - set(every):
            raise self._changed_rows(answer, lab)
        if twice := (Counter(kept + held) - Counter(every)).total():
            message = f"{counted(twice, 'row')} came out twice. A row belongs to one part only."
            raise Fault("overlap", message)
        if lost := len(every) - len(kept + held):
            raise Fault("lost_rows", f"Neither part has {lost:,} of the rows of `{self.rows}`.")
        low, high = self.share
        if not low <= (share := round(len(test) / len(whole), 2)) <= high:
            if low <= 1 - share <= high:
                raise Fault("parts_swapped", "The sizes are swapped: most rows are for training.")
            wanted = f"between {low:.0%} and {high:.0%}"
            yours = f"{len(test):,} of the {len(whole):,} rows, or {share:.0%}"
            raise Fault("test_size", f"You hold out {yours}. Make it {wanted}.")
        if self.group and (both := set(train[self.group]) & set(test[self.group])):
            message = f"Both parts have rows with the same `{self.group}`, for {len(both):,} of its"
            raise Fault("group_straddles", f"{message} values. Keep each group on one side.")
        if self.time and train[self.time].max() > test[self.time].min():
            message = "Some training rows come after test rows, so the model would see the future."
            raise Fault("future_in_training", message)
        if not (self.time or self.group) and held in (every[: len(held)], every[-len(held) :]):
            message = (
                "The rows that you hold out are one end of the file, which may be unlike the rest."
            )
            raise Fault("not_shuffled", f"{message} Choose them at random.")

    def restored(self, results: list[Any], lab: Workspace) -> list[Any]:
        whole = lab(self.rows)
        labelled = (
            isinstance(part, pd.DataFrame) and part.index.isin(whole.index).all()
            for part in results
        )
        return [whole.loc[part.index] for part in results] if all(labelled) else []

    def _changed_rows(self, answer: Any, lab: Workspace) -> Fault:
        message = f"Some of these rows are not in `{self.rows}` as it should be."
        originals = self.restored(list(answer), lab)
        now = pd.concat(answer)
        if originals and now.index.is_unique:
            before = pd.concat(originals).filter(now.columns)
            if change := changes(before, now, added=False):
                message += f" Row for row, {change}."
        return Fault("changed_rows", message)


def _row_hashes(table: pd.DataFrame) -> list[int]:
    """A fingerprint of each row's values, whatever its label."""
    return pd.util.hash_pandas_object(table, index=False).tolist()
