"""Convert one column of a table to floats: as numbers, as dates, or as dummy variables."""

import re
from collections import Counter
from typing import Any, TypedDict

import numpy as np
import pandas as pd
from pandas.api import types

from course_lib.data.cells import Column
from course_lib.data.dates import decimal_years, is_date, parts_of, read_dates
from course_lib.data.errors import Doubt, LooksLikeId
from course_lib.data.numerals import MISSING, is_gap, unit_key
from course_lib.data.wording import folded, named_rows, quote, quoted

MAX_CATEGORIES = 200


class Meaning(TypedDict):
    """How a column was read, so that new rows are read alike. It is plain data, fit for `attrs`."""

    kind: str  # "number", "date" or "category"
    unit: str
    day_first: bool | None
    year_first: bool
    last_year: int | None


class Feature(Meaning):
    """What `prepare` learned about a feature."""

    levels: list[str]  # A category's levels, with the baseline first.
    columns: list[Any]  # The columns of X that the feature became.


def read_column(
    column: pd.Series,
    day_first: bool | None = None,
    last_year: int | None = None,
    notes: list[str] | None = None,
    year_first: bool | None = None,
) -> tuple[pd.Series, Meaning]:
    """A column as floats (dates as decimal years) or as labels, with NaN for its gaps."""
    column = column.infer_objects()
    meaning = Meaning(
        kind="category",
        unit="",
        day_first=day_first,
        year_first=bool(year_first),
        last_year=last_year,
    )
    if types.is_timedelta64_dtype(column):
        raise ValueError(
            f"{quote(column.name)} holds durations. Choose a unit first, for example with "
            f"table[{column.name!r}].dt.total_seconds()."
        )
    if isinstance(column.dtype, pd.CategoricalDtype):
        return as_labels(column), meaning
    if not types.is_datetime64_any_dtype(column):
        _raise_any_doubt(column)
        already_numbers = types.is_numeric_dtype(column)
        labels = column if already_numbers else as_labels(column)
        if already_numbers or labels.isna().all() or _cells(labels).is_numeric:
            values, meaning["unit"] = _as_numbers(column)
            meaning["kind"] = "number"
            return values, meaning
        if not _are_mostly_dates(labels):
            return labels, meaning
    values, meaning["day_first"] = _as_years(column, meaning, [] if notes is None else notes)
    if not last_year and values.notna().any():  # New dates take the century nearest to these.
        meaning["last_year"] = int(values.min() + values.max()) // 2 + 50
    meaning["kind"] = "date"
    return values, meaning


def _are_mostly_dates(labels: pd.Series) -> bool:
    sample = [text for text in labels.dropna().unique()[:1000] if not is_gap(text)]
    dates = [text for text in sample if parts_of(text)]
    return len(dates) > len(sample) / 2


def read_like(column: pd.Series, meaning: Meaning, mark: str | None = None) -> pd.Series:
    """New values, read as `read_column` read the first ones, with NaN for their gaps.

    `mark` is the decimal mark, for a column in which only the first file could show it.
    """
    if meaning["kind"] == "date":
        return _as_years(column, meaning, [])[0]
    if meaning["kind"] == "category":  # In a short file, 2Story may have passed for a measure.
        unit = _stated_unit(column) if types.is_numeric_dtype(column) else ""
        return as_labels(column).map(lambda label: label + unit, na_action="ignore")
    _raise_any_doubt(column)
    values, unit = _as_numbers(column.infer_objects(), mark)
    known = [meaning["unit"]] if meaning["unit"] else re.split(r"[\s_()\[\]]", str(column.name))
    if unit and unit_key(unit) not in map(unit_key, known):
        learned = f"values in {meaning['unit']}" if meaning["unit"] else "numbers with no unit"
        raise Doubt(
            f"{quote(column.name)} is in {unit} in the new rows, but the model learned from "
            f"{learned}. Convert the new values if need be, and give them as plain numbers."
        )
    return values


def without_misfits(column: pd.Series, meaning: Meaning) -> pd.Series:
    """The column with NaN for the cells that `read_table`'s `numbers=` or `dates=` would drop."""
    labels = as_labels(column)
    if meaning["kind"] == "date":
        return column.where(labels.map(lambda label: is_date(str(label))))
    cells = _cells(labels, any_unit=True)
    values = cells.values(cells.own_mark or ".")
    return column.mask(cells.misfits(values, np.ones(len(values), dtype=bool))[0])


def _raise_any_doubt(column: pd.Series) -> None:
    """Raise the doubt that `read_table` recorded for this column, unless it has been corrected."""
    doubt = column.attrs.get("doubts", {}).get(column.name)
    if doubt and (column == doubt["cell"]).any():
        raise Doubt(doubt["message"], **doubt["options"])


def _stated_unit(column: pd.Series) -> str:
    return column.attrs.get("units", {}).get(column.name, "")


def as_labels(column: pd.Series) -> pd.Series:
    """Text without spare spaces, NaN where it is missing; 4.0 is the same label as 4."""

    def label(value: object) -> str | None:
        text = " ".join(str(value).replace("\0", "").split())
        text = text.removesuffix(".0") if isinstance(value, float) else text
        return None if MISSING.fullmatch(text) else text

    codes, distinct = pd.factorize(column)
    labels = np.array([*map(label, distinct), None], dtype=object)
    return pd.Series(labels[codes], index=column.index, name=column.name, dtype=object)


def _cells(labels: pd.Series, any_unit: bool = False) -> Column:
    cells = labels.where(labels.notna(), "").to_numpy()
    return Column(str(labels.name), cells, labels.index, any_unit=any_unit)


def _as_numbers(column: pd.Series, mark: str | None = None) -> tuple[pd.Series, str]:
    """Floats, with NaN where a value is missing, and their unit. Anything else is refused."""
    if types.is_numeric_dtype(column) and not types.is_complex_dtype(column):
        numbers = column.astype(float)
        if np.isinf(numbers).any():
            rows = named_rows(column.index[np.isinf(numbers)])
            raise ValueError(
                f"{quote(column.name)} is infinite in {rows}. Correct the value or remove the row."
            )
        return numbers, _stated_unit(column)
    cells = _cells(as_labels(column), any_unit=True)
    mark = cells.own_mark or mark
    if mark is None and cells.is_doubtful.any():
        raise Doubt(
            f"{quote(column.name)} holds text such as {cells.examples(cells.is_doubtful, 1)}, "
            "which may or may not be above a thousand. Give numbers, or read the file with "
            "read_table."
        )
    values = cells.values(mark or ".")
    if wrong := cells.misfits(values, np.ones(len(values), dtype=bool))[1]:
        raise Doubt(
            f"{quote(column.name)} {wrong}. Correct that, or list the column in categories= if it "
            "holds labels."
        )
    return pd.Series(values, index=column.index, name=column.name), cells.unit(values != 0)[0]


def _as_years(
    column: pd.Series, meaning: Meaning, notes: list[str]
) -> tuple[pd.Series, bool | None]:
    """Dates as decimal years, and whether the day came before the month."""
    if types.is_datetime64_any_dtype(column):
        return decimal_years(column), meaning["day_first"]
    labels = as_labels(column)
    year_first = meaning.get("year_first", False)  # An X that was saved earlier does not have it.
    dates, day_first = read_dates(
        labels, meaning["day_first"], year_first, meaning["last_year"], notes
    )
    cells = _cells(labels)
    if (strays := dates.isna().to_numpy() & ~cells.where(cells.gaps)).any():
        raise Doubt(
            f"{quote(column.name)} should hold dates, but has {cells.examples(strays)}. "
            f"Write dates like 2024-03-31, or pass dates=[{column.name!r}] to read_table to read "
            "the others as missing.",
            dates=[column.name],
        )
    return decimal_years(dates), day_first


def check_not_an_id(labels: pd.Series) -> None:
    """Raise if the column has too many different labels to be a feature."""
    rows, levels = labels.count(), labels.nunique()
    if levels == rows > 3 or levels > max(10, rows / 2):
        raise LooksLikeId(
            f"{quote(labels.name)} looks like a name or an id: it has {levels:,} different values "
            f"in {rows:,} rows, so a model could only memorise it. List the features you want, "
            "without this one, in features=[...]."
        )
    if levels > MAX_CATEGORIES:
        raise LooksLikeId(
            f"{quote(labels.name)} has {levels:,} categories, and the limit is {MAX_CATEGORIES}. "
            "If it is an id, leave it out of features=[...]; if not, group the rare ones."
        )


def _key(label: str) -> str:
    """What the spellings of one label have in common: no case, spacing or final full stop."""
    return re.sub(r"(?<=\d) (?=[^\W\d])", "", folded(label)).removesuffix(".")


def merge_spellings(labels: pd.Series, notes: list[str]) -> pd.Series:
    """Labels that differ only in case or a final full stop become the commonest spelling."""
    usual: dict[str, str] = {}
    spelling = {}
    for label, _ in Counter(labels.dropna().tolist()).most_common():
        spelling[label] = usual.setdefault(_key(label), label)  # The commonest comes first.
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
