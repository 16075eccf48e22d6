"""From a table to X and y, with their gaps and labels left for the pipeline."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.positive_class import positive_class
from course_lib.common.wording import counted, rough
from course_lib.data.errors import Doubt, LooksLikeId
from course_lib.data.features import as_labels, check_not_an_id, merge_spellings, read_column
from course_lib.data.wording import as_list, find, quote
from course_lib.project.display import Finding, names, short, warning
from course_lib.project.reader import as_timestamps, reader

Fold = tuple[pd.Index, pd.Index]
FEWEST_ROWS, FEWEST_GROUPS, FEWEST_OF_A_CLASS, MOST_COLUMNS = 20, 3, 5, 1000
SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "%": "percentage points"}


class Data:
    """`X`, `y` and `groups` as the settings ask for them, and `notes` on how they were made."""

    def __init__(self, table: pd.DataFrame, settings: Mapping[str, Any]) -> None:
        self.notes, options = list[Finding](), settings["OPTIONS"] or {}
        self.ordered, group = settings["IN_TIME_ORDER"], settings["GROUP"]
        if self.ordered not in (True, False):
            raise ValueError("IN_TIME_ORDER must be True or False, without quotation marks.")
        self.target = find(settings["TARGET"], table.columns)
        self.group = None if group is None else find(group, table.columns)
        wanted = [find(name, table.columns) for name in as_list(settings["FEATURES"])]
        if self.target in (*wanted, self.group):
            raise ValueError(f"{quote(self.target)} is the TARGET, so it cannot be a feature too.")
        self._read(table, options, needed=[self.target, *wanted])
        self._order_rows()
        self._make_target(options.get("positive"))
        self._make_features(wanted, automatic=settings["FEATURES"] is None)
        self._make_groups(table)
        self.baselines = {find(n, table): v for n, v in options.get("baselines", {}).items()}
        self.reader = reader(self.X, self.meanings, as_list(options.get("missing")))

    def _read(self, table: pd.DataFrame, options: Mapping[str, Any], needed: list[Any]) -> None:
        """Every column that can be read. A doubt stops only a column that is needed."""
        labels = [find(name, table.columns) for name in as_list(options.get("categories"))]
        dates = {name: options.get(name) for name in ("day_first", "year_first", "last_year")}
        columns, self.meanings, self.doubts, self.remarks = {}, {}, {}, dict[Any, list[str]]()
        for name in table:
            column = table[name].astype("category") if name in labels else table[name]
            notes = self.remarks[name] = []
            try:
                values, self.meanings[name] = read_column(column, **dates, notes=notes)
            except Doubt as doubt:
                may_be_clock = self.ordered and doubt.options.keys() & dates.keys()
                if may_be_clock or (name in needed and name != self.group):
                    raise
                self.doubts[name] = doubt
                continue
            kind = self.meanings[name]["kind"]
            values = merge_spellings(values, notes).astype(object) if kind == "category" else values
            columns[name] = as_timestamps(values) if kind == "date" else values
        self.table = pd.DataFrame(columns)

    def _order_rows(self) -> None:
        years = self.table.select_dtypes("number").filter(regex="(?i)year|date")
        years = years.loc[:, (years.min() >= 1000) & (years.max() <= 2200)]
        times = pd.concat([self.table.select_dtypes("datetime"), years], axis=1)
        clocks = {name: times[name].dropna() for name in times if times[name].nunique() > 2}
        rising = [name for name in clocks if clocks[name].is_monotonic_increasing]
        falling = [name for name in clocks if clocks[name].is_monotonic_decreasing]
        self.clocks = rising or falling
        if self.clocks and not self.ordered:
            text = f"The rows are sorted by {quote(self.clocks[0])}. To predict later rows from "
            text += "earlier ones, set IN_TIME_ORDER = True: shuffling flatters a forecast."
            self.notes.append(warning(text))
        elif self.ordered and falling and not rising:
            self.table = self.table[::-1]
            self._say(f"The newest {quote(falling[0])} came first, so the rows were reversed.")
        elif self.ordered and clocks and not rising:
            text = f"IN_TIME_ORDER is True, but the rows are not sorted by {names(list(clocks))}. "
            self.notes.append(warning(f"{text}The split follows the file: put the oldest first."))

    def _make_target(self, positive: object) -> None:
        target, n = quote(self.target), len(self.table)
        self.table = self.table.dropna(subset=[self.target])
        y, kept = self.table[self.target], len(self.table)
        dropped = f"Dropped {n - kept:,} of {n:,} rows, where the target, {target}, is missing."
        self.notes.insert(0, Finding(dropped if kept < n else f"Kept all {counted(n, 'row')}."))
        if kept < FEWEST_ROWS:
            text = f"There are too few rows: {kept} have a value of {target}, and it takes "
            raise ValueError(f"{text}{FEWEST_ROWS} for a score to be more than luck.")
        if n - kept > 0.2 * n:
            text = f"{target} is missing in {1 - kept / n:.0%} of the rows."
            self.notes.append(warning(f"{text} The rest may not be typical of them."))
        counts = y.value_counts()
        self.yes_no, self.unit = len(counts) == 2, self.meanings[self.target]["unit"] or ""
        if len(counts) == 1:
            raise ValueError(f"{target} is the same in every row, so there is nothing to predict.")
        if self.yes_no:
            if counts.min() < FEWEST_OF_A_CLASS:
                raise ValueError(f"Each class of {target} needs {FEWEST_OF_A_CLASS} rows or more.")
            labels = dict(zip(counts.index, as_labels(counts.index.to_series()), strict=True))
            value = positive_class(counts.to_dict())
            if positive is not None:
                value = find(positive, counts.index, "label")
            self.yes, y = quote(labels[value]), (y == value).astype(int)
        elif self.meanings[self.target]["kind"] != "number":
            held = names(counts.index.map(short), most=4)
            raise ValueError(f"TARGET must hold numbers or two labels, but {target} holds {held}.")
        self.y = y

    def _make_features(self, wanted: list[Any], automatic: bool) -> None:
        kept: dict[Any, pd.Series] = {}
        for name in self.table.columns.drop(self.target) if automatic else dict.fromkeys(wanted):
            if reason := self._unfit(name, automatic):
                self._say(f"Left out {quote(name)}: {reason}.")
            else:
                kept[name] = self.table[name]
        for name in self.doubts if automatic else ():
            self.notes.append(warning(f"Left out {quote(name)}. {explained(self.doubts[name])}"))
        for name, source in _repeats(pd.DataFrame(kept)) if kept else ():
            self._say(f"Left out {quote(name)}: it follows from {quote(source)}, so adds nothing.")
            del kept[name]
        self.X = pd.DataFrame(kept)
        for name in (self.target, *kept):
            self.notes += map(Finding, self.remarks[name])
        if not kept:
            why = " ".join(note.text for note in self.notes[1:])
            raise ValueError(f"No feature is left to predict from. Choose other FEATURES. {why}")
        width = sum(c.nunique() if c.dtype == object else 1 for c in kept.values())
        if width > MOST_COLUMNS:
            text = f"The features and their categories make {width:,} columns, and the limit is "
            raise ValueError(f"{text}{MOST_COLUMNS:,}. List fewer in FEATURES.")

    def _unfit(self, name: Any, automatic: bool) -> str:
        if name == self.group:
            return "it is the GROUP, and a new group's label tells the model nothing"
        column = self.table[name]
        if column.nunique(dropna=False) == 1:
            return "it is the same in every row" if column.count() else "it is empty"
        if automatic and re.search(r"(^|[ _])(id|ID|Id)$", str(name)) and column.is_unique:
            return "it looks like a label for the row"
        try:
            if column.dtype == object:
                check_not_an_id(column)
        except LooksLikeId:
            return f"its {column.nunique():,} different labels are too many to learn from"
        return ""

    def _make_groups(self, table: pd.DataFrame) -> None:
        """Rows share a group if GROUP says so, or else if more are alike than chance explains."""
        rows = pd.concat([self.X, self.y], axis=1)
        mixed = self.X.assign(**{self.target: np.random.default_rng(0).permutation(self.y)})
        self.repeats = int(rows.duplicated().sum())
        by_chance = max(3 * mixed.duplicated().sum(), self.X.duplicated().sum() / 4)
        self.copies = self.repeats > by_chance
        if self.group is not None:
            keys = merge_spellings(as_labels(table.loc[rows.index, self.group]), [])
        else:
            keys = pd.util.hash_pandas_object(rows, index=not self.copies)
        self.groups = pd.Series(pd.factorize(keys)[0], rows.index)
        if self.groups.nunique() < FEWEST_GROUPS:
            what = "different rows" if self.group is None else f"values of {quote(self.group)}"
            raise ValueError(f"To hold some out, it takes at least {FEWEST_GROUPS} {what}.")

    def _say(self, text: str) -> None:
        self.notes.append(Finding(text))

    def usable(self, folds: Iterable[Fold]) -> list[Fold]:
        """The folds with something to learn. A GROUP that is on both sides is kept to one."""
        kept = []
        for learn, held in folds:
            if self.group is not None:
                shared = np.intersect1d(self.groups[learn], self.groups[held])
                learn = learn[~self.groups[learn].isin(shared[::2])]
                held = held[~self.groups[held].isin(shared[1::2])]
            if len(held) and self.y[learn].nunique() > 1:
                kept.append((learn, held))
        if not kept:
            raise ValueError(f"{quote(self.target)} hardly varies in the rows left to learn from.")
        return kept

    def amount(self, value: float) -> str:
        """A difference in the target, with the unit that its cells gave, if any."""
        return f"{rough(value)} {'' if self.yes_no else SIGNS.get(self.unit, self.unit)}".strip()


def _repeats(X: pd.DataFrame) -> Iterable[tuple[Any, Any]]:
    """Each column that another one fixes, and that other. Kept, they would split one effect."""
    gone: set[Any] = set()
    codes = X.apply(lambda column: pd.factorize(column)[0])
    levels = codes.nunique().sort_values(ascending=False, kind="stable")
    for source in levels.index:
        if source in gone or X[source].dtype != object or 2 * levels[source] > len(X):
            continue
        fixed_by = (codes == codes.groupby(codes[source].to_numpy()).transform("first")).all()
        for name in X.select_dtypes(exclude="datetime").columns.drop([source, *gone]):
            if fixed_by[name]:
                gone.add(name)
                yield name, source
    numbers = X.drop(columns=list(gone)).select_dtypes("number").dropna(axis=1)
    same = np.tril(numbers.corr() ** 2 > 1 - 1e-10, -1)
    for row in np.flatnonzero(same.any(axis=1)):
        yield numbers.columns[row], numbers.columns[same[row].argmax()]


def explained(error: ValueError) -> str:
    """An error's message and, if an argument settles it, where in the notebook that goes."""
    options = error.options if isinstance(error, Doubt) else {}
    return f"{error} Such an argument goes in OPTIONS, as in {options}." if options else str(error)
