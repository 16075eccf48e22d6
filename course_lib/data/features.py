"""How one column of a table becomes numbers: as it is, as a date, or as indicator columns."""

import re
from collections import Counter
from typing import Any, TypedDict

import numpy as np
import pandas as pd
from pandas.api import types

from course_lib.data.grid import TEXT
from course_lib.data.numerals import MISSING, Column
from course_lib.data.wording import folded, named_rows, quote, quoted

MAX_CATEGORIES = 200
_YEAR_FIRST = r"\d{4}[-/]\d\d?([-/]\d\d?([ T].*)?)?"
_YEAR_LAST = r"(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|\d\d)(?: .*)?"
_MONTH_NAMED = (
    r"(\d\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -](\d\d?, )?\d{4}"
)


class Feature(TypedDict):
    """What `prepare` learned about a feature. It is plain data, so that it can live in `attrs`."""

    kind: str  # "number", "date" or "category"
    levels: list[str]  # A category's levels, with the baseline first.
    columns: list[Any]  # The columns of X that the feature became.
    day_first: bool | None


def interpret(column: pd.Series, day_first: bool | None) -> tuple[str, pd.Series, bool | None]:
    """A column's kind, its values as floats or labels, and the order of day and month in it."""
    column = column.infer_objects()
    if types.is_datetime64_any_dtype(column):
        return "date", decimal_years(column), day_first
    if types.is_timedelta64_dtype(column):
        raise ValueError(
            f"{quote(column.name)} holds durations. Choose a unit first, for example with "
            f"table[{column.name!r}].dt.total_seconds()."
        )
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "category", as_labels(column), None
    if types.is_numeric_dtype(column):
        return "number", as_numbers(column), None
    labels = as_labels(column)
    if labels.isna().all() or _cells(labels).is_numeric:
        return "number", as_numbers(labels), None
    distinct = pd.Series(labels.dropna().unique())
    if (
        distinct.str.fullmatch(f"{_YEAR_FIRST}|{_YEAR_LAST}|{_MONTH_NAMED}", case=False).mean()
        > 0.5
    ):
        return "date", *as_dates(labels, day_first)
    return "category", labels, None


def as_labels(column: pd.Series) -> pd.Series:
    """Text without spare spaces, NaN where it is missing; 4.0 is the same label as 4."""

    def label(value: object) -> str | None:
        text = " ".join(str(value).split())
        text = text.removesuffix(".0") if isinstance(value, float) else text
        return None if MISSING.fullmatch(text) else text

    codes, distinct = pd.factorize(column)
    labels = np.array([*map(label, distinct), None], dtype=object)
    return pd.Series(labels[codes], index=column.index, name=column.name, dtype=object)


def _cells(labels: pd.Series) -> Column:
    cells = labels.where(labels.notna(), "").to_numpy().astype(TEXT)
    return Column(str(labels.name), cells, labels.index)


def as_numbers(column: pd.Series) -> pd.Series:
    """Floats, with NaN where a value is missing. Anything else is refused by row."""
    if types.is_numeric_dtype(column) and not types.is_complex_dtype(column):
        numbers = column.astype(float)
        if np.isinf(numbers).any():
            rows = named_rows(column.index[np.isinf(numbers)])
            raise ValueError(
                f"{quote(column.name)} is infinite in {rows}. Correct the value or remove the row."
            )
        return numbers
    cells = _cells(as_labels(column))
    mark = cells.own_mark()
    if mark is None and cells.doubtful().any():
        raise ValueError(
            f"{quote(column.name)} holds text such as {cells.examples(cells.doubtful(), 1)}, which "
            "may or may not be above a thousand. Give numbers, or read the file with read_table."
        )
    values = cells.values(mark or ".")
    if (strays := cells.strays(values)).any():
        raise ValueError(
            f"{quote(column.name)} should hold numbers, but has {cells.examples(strays)}. "
            "Correct that, or list the column in categories= if it holds labels."
        )
    cells.unit(values != 0)
    return pd.Series(values, index=column.index, name=column.name)


def as_dates(column: pd.Series, day_first: bool | None) -> tuple[pd.Series, bool | None]:
    """Dates as decimal years, and whether the day came before the month."""
    if types.is_datetime64_any_dtype(column):
        return decimal_years(column), day_first
    labels = as_labels(column)
    distinct = labels.dropna().unique()
    pairs = [match for text in distinct if (match := re.fullmatch(_YEAR_LAST, text))]
    if pairs and day_first is None:
        first, second = (any(int(pair[i]) > 12 for pair in pairs) for i in (1, 2))
        if first == second:
            raise ValueError(
                f"In {quote(column.name)}, does {quote(pairs[0][0])} start with the day or the "
                "month? Pass day_first=True or day_first=False."
            )
        day_first = first

    def year_first(text: str) -> str:
        """The date in an order that pandas cannot take in two ways."""
        if pair := re.fullmatch(_YEAR_LAST, text):
            day, month = (pair[1], pair[2]) if day_first else (pair[2], pair[1])
            year, _, time = text[pair.end(2) + 1 :].partition(" ")
            century = "" if len(year) == 4 else "19" if year > "68" else "20"
            return f"{century}{year}-{month:0>2}-{day:0>2} {time}" if int(month) <= 12 else ""
        return text if re.fullmatch(f"{_YEAR_FIRST}|{_MONTH_NAMED}", text, re.I) else ""

    texts = labels.map({text: year_first(text) for text in distinct})
    dates = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
    if (strays := (dates.isna() & labels.notna()).to_numpy()).any():
        raise ValueError(
            f"{quote(column.name)} should hold dates, but has {_cells(labels).examples(strays)}. "
            "Write dates like 2024-03-31."
        )
    return decimal_years(dates), day_first


def decimal_years(dates: pd.Series) -> pd.Series:
    """Dates as years with a fraction: the middle of 2023 is 2023.5."""
    dates = dates if dates.dt.tz is None else dates.dt.tz_convert(None)
    days = dates.dt.day_of_year - 1 + (dates - dates.dt.normalize()) / pd.Timedelta(days=1)
    return (dates.dt.year + days / (365 + dates.dt.is_leap_year)).astype(float)


def check_not_an_id(labels: pd.Series) -> None:
    rows, levels = labels.count(), labels.nunique()
    if levels == rows > 3 or levels > max(10, rows / 2):
        raise ValueError(
            f"{quote(labels.name)} looks like a name or an id: it has {levels:,} different values "
            f"in {rows:,} rows, so a model could only memorise it. List the features you want, "
            "without this one, in features=[...]."
        )
    if levels > MAX_CATEGORIES:
        raise ValueError(
            f"{quote(labels.name)} has {levels:,} categories, and the limit is {MAX_CATEGORIES}. "
            "If it is an id, leave it out of features=[...]; if not, group the rare ones."
        )


def _key(label: str) -> str:
    return folded(label).removesuffix(".")


def merge_spellings(labels: pd.Series, notes: list[str]) -> pd.Series:
    """Labels that differ only in case or a final full stop become the commonest spelling."""
    usual: dict[str, str] = {}
    spelling = {
        label: usual.setdefault(_key(label), label)
        for label, _ in Counter(labels.dropna().tolist()).most_common()
    }
    if changed := [label for label in spelling if spelling[label] != label]:
        notes.append(
            f"In {quote(labels.name)}, read {quoted(changed)} as "
            f"{quoted(spelling[label] for label in changed)}."
        )
    return labels.map(spelling)


def encode(values: pd.Series, feature: Feature) -> dict[Any, np.ndarray]:
    """The feature's columns of X."""
    if feature["kind"] != "category":
        return {feature["columns"][0]: values.to_numpy(dtype=float)}
    places = {_key(level): i for i, level in enumerate(feature["levels"])}
    codes, labels = pd.factorize(values)
    if unseen := [label for label in labels if _key(label) not in places]:
        raise ValueError(
            f"{quote(values.name)} has a category that the model has not seen: {quoted(unseen)}. "
            f"It knows {quoted(feature['levels'], most=30)}."
        )
    level = np.array([places[_key(label)] for label in labels])[codes]
    return {name: (level == i).astype(float) for i, name in enumerate(feature["columns"], 1)}
