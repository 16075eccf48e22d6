"""Build the DataFrame: convert each column of text to numbers, dates or labels."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted
from course_lib.data.cells import Column
from course_lib.data.choices import Choices
from course_lib.data.dates import is_date
from course_lib.data.decimal_marks import decimal_mark
from course_lib.data.dotted_months import as_date
from course_lib.data.errors import Doubt
from course_lib.data.fast_path import whole_columns
from course_lib.data.grid import Grid
from course_lib.data.numerals import MISSING
from course_lib.data.totals import find_totals
from course_lib.data.wording import find, quote, quoted

_ROW_NUMBER = re.compile(
    r"#|no\.?|nr\.?|n[°º]|s\.? ?no\.?|id|idx|index|obs|rownames|row([ _]?(id|no\.?|num|number))?",
    re.IGNORECASE,
)
_UNNAMED = re.compile(r"|Unnamed: \d+")
_HAS_DECIMALS = re.compile(r"9[.,](9{0,2}|9{4,})(?!9)")  # Three digits may be thousands.
_ISO_DATE = re.compile(r"9999-99-99([ T]99:99(:99(\.9+)?)?)?")


def build_table(
    header: list[str], units_row: list[str], body: Grid, choices: Choices, notes: list[str]
) -> pd.DataFrame:
    """The table, indexed by the file's row numbers.

    A column that is in doubt stays text, with the reason in `attrs["doubts"]`.
    """
    places = _columns(header, body, choices, notes)
    names = [column.name for column in places.values()]
    as_text = {find(name, names) for name in choices.text}
    as_numbers = {find(name, names) for name in choices.numbers}
    as_dates = [find(name, names) for name in choices.dates]
    columns = [_months_as_dates(c) if c.name in as_dates else c for c in places.values()]
    numeric = [
        c for c in columns if c.name in as_numbers or (c.is_numeric and c.name not in as_text)
    ]
    doubts: dict[str, dict[str, Any]] = {}
    values, marks = _values(numeric, choices.decimal, body.separator, doubts, notes)
    for column in numeric:
        if column.may_be_months and column.name not in as_numbers:
            doubts[column.name] = _record(_months_doubt(column), column, column.is_number)
    keep = ~find_totals(columns, list(values.values()), choices.totals, notes)

    table: dict[str, Any] = {}
    units = {}
    for column in columns:
        name = column.name
        if name in values and name not in doubts:
            misfits, wrong = column.misfits(values[name], keep)
            if wrong and name not in as_numbers:
                doubts[name] = _record(_misfit_doubt(column, misfits, wrong), column, misfits)
            else:
                if wrong:
                    shown = column.examples(misfits, 2)
                    notes.append(f"In {quote(name)}, read as missing: {shown}.")
                table[name] = _numbers(column, np.where(misfits, np.nan, values[name])[keep])
                units[name] = column.unit(keep & ~misfits & (values[name] != 0))[0]
        if name not in table:
            table[name] = _labels(column, keep, name in as_text, name in doubts, notes)
    units = {name: unit for name, unit in units.items() if unit}
    notes += _remarks(numeric, [c for c in columns if c.name not in values], table, units)
    notes += [f"{doubt['message']} Until then it stays text." for doubt in doubts.values()]
    for name in as_dates:
        table[name] = _only_dates(table[name], name, notes)
    _drop_row_numbers(table, header, notes)

    stated = {places[j].name: unit for j, unit in enumerate(units_row) if unit and j in places}
    result = pd.DataFrame(table, copy=False)
    result.index = pd.Index(np.asarray(columns[0].rows)[keep])
    result.attrs["units"] = {name: stated[name] for name in stated if name in values} | units
    result.attrs["doubts"] = doubts
    result.attrs["decimal_marks"] = {c.name: marks[c.name] for c in numeric if c.is_doubtful.any()}
    return result


def _columns(
    header: list[str], body: Grid, choices: Choices, notes: list[str]
) -> dict[int, Column]:
    """The columns that are not empty, by their position in the file, with unique names."""
    columns: dict[int, Column] = {}
    empty, taken, seen = [], set(header), set()
    for j, column in enumerate(whole_columns(header, body, choices)):
        name = column.name
        if column.shapes == [""]:
            empty += [name] if name else []
            continue
        unique = stem = name or f"column_{len(columns) + 1}"
        copy = 1
        while unique in seen or (unique != name and unique in taken):
            copy += 1
            unique = f"{stem}_{copy}"
        if name in seen:
            notes.append(f"The name {quote(name)} is repeated; the repeat is now {quote(unique)}.")
        seen.add(unique)
        column.name, columns[j] = unique, column
    if empty:
        notes.append(f"Left out {counted(len(empty), 'empty column')}: {quoted(empty)}.")
    if not columns:
        raise ValueError("Every cell of the table is missing. Check the missing= argument.")
    return columns


def _values(
    numeric: list[Column],
    decimal: str | None,
    separator: str | None,
    doubts: dict[str, dict[str, Any]],
    notes: list[str],
) -> tuple[dict[str, Vector], dict[str, str]]:
    """Each column's numbers and decimal mark. One whose mark is unsettled is added to `doubts`."""
    values, marks = {}, {}
    for column in numeric:
        try:
            given = decimal if column.is_doubtful.any() else None
            mark = given or decimal_mark(column, numeric, separator, notes)
        except Doubt as doubt:
            mark, doubts[column.name] = ".", _record(doubt, column, column.is_doubtful)
        values[column.name], marks[column.name] = column.values(mark), mark
    with_commas = [column.name for column in numeric if column.own_mark == ","]
    if with_commas and not decimal:
        notes.append(f"Commas are decimal marks in {quoted(with_commas)}: 1,5 is one and a half.")
    return values, marks


def _months_as_dates(column: Column) -> Column:
    """The column with months such as 1.2023 rewritten as 2023-01-01."""
    if not (column.is_months or column.may_be_months):
        return column
    cells = np.where(column.where(column.gaps), "", column.cells.astype(object))
    dates = np.array([as_date(cell) for cell in cells.tolist()], dtype=object)
    return Column(column.name, dates, column.rows)


def _months_doubt(column: Column) -> Doubt:
    return Doubt(
        f"Column {quote(column.name)} has {column.examples(column.is_number, 1)}, which may be a "
        f"month or a number. Pass read_table either dates=[{column.name!r}] or "
        f"numbers=[{column.name!r}].",
        dates=[column.name],
    )


def _misfit_doubt(column: Column, misfits: np.ndarray, wrong: str) -> Doubt:
    return Doubt(
        f"Column {quote(column.name)} {wrong}. Correct the file, or pass read_table either "
        f"numbers=[{column.name!r}] to read {counted(int(misfits.sum()), 'cell')} as missing, or "
        f"text=[{column.name!r}] if the column holds labels.",
        numbers=[column.name],
    )


def _record(doubt: Doubt, column: Column, cause: np.ndarray) -> dict[str, Any]:
    """A doubt as plain data, with the cell that caused it. Correcting that cell settles it."""
    return {"message": str(doubt), "options": doubt.options, "cell": column.cells[cause.argmax()]}


def _numbers(column: Column, values: Vector) -> np.ndarray:
    """Integers if the values are whole and were written without decimals. Otherwise floats."""
    if any(_HAS_DECIMALS.search(shape) for shape in column.shapes):
        return values
    whole = (values == np.floor(values)).all() and np.abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values


def _labels(
    column: Column, keep: np.ndarray, forced: bool, in_doubt: bool, notes: list[str]
) -> pd.Series:
    """A column of text or dates. Among words, "NA", "None" and "-" are labels like any other."""
    dates = [bool(_ISO_DATE.fullmatch(shape)) for shape in column.shapes]
    only_dates = any(dates) and not (column.is_word & ~column.where(dates)).any()
    gaps = [bool(MISSING.fullmatch(shape)) for shape in column.shapes]
    gaps = column.gaps if only_dates or column.is_code or in_doubt else gaps
    labels = pd.Series(np.where(column.where(gaps), np.nan, column.cells.astype(object))[keep])
    if forced:
        return labels.astype("category")
    if only_dates:
        times = pd.to_datetime(labels, format="ISO8601", errors="coerce")
        if times.count() == labels.count():
            return times
    if column.is_code:
        notes.append(
            f"Kept {quote(column.name)} as text: it holds codes such as zip codes or ids. "
            f"If they are amounts, pass numbers=[{column.name!r}]."
        )
    elif column.is_number.any() and not (in_doubt or column.is_months):
        example = column.examples(column.is_number, 1)
        notes.append(f"Kept {quote(column.name)} as text: it is mostly words, despite {example}.")
    return labels


def _only_dates(cells: pd.Series | np.ndarray, name: str, notes: list[str]) -> pd.Series:
    """The column with every cell that is not a date made missing."""
    if isinstance(cells, np.ndarray):
        raise ValueError(f"{quote(name)} holds plain numbers. Write its dates like 2024-03-31.")
    others = [cell for cell in cells.dropna().unique() if not is_date(str(cell))]
    if others:
        notes.append(f"In {quote(name)}, read as missing: {quoted(others)}.")
    return cells.mask(cells.isin(others))


def _remarks(
    numeric: list[Column], others: list[Column], table: dict[str, Any], units: dict[str, str]
) -> list[str]:
    """Notes on the cells that were read as "missing", and on the units that were removed."""
    notes = []
    marks = {s for c in numeric for s, gap in zip(c.shapes, c.gaps, strict=True) if gap and s}
    if marks:
        shown = quoted(sorted(mark.replace("9", "0") for mark in marks))
        notes.append(f"Among numbers, read {shown} as missing.")
    if named := [c.name for c in others if "NA" in c.shapes and (table[c.name] == "NA").any()]:
        notes.append(f'"NA" is a label in {quoted(named)}; missing=["NA"] makes it missing.')
    for unit in dict.fromkeys(units.values()):
        names = quoted(name for name in units if units[name] == unit)
        notes.append(f"Dropped the {unit} from {names}" + (": 12% is 12." if unit == "%" else "."))
    return notes


def _drop_row_numbers(table: dict[str, Any], header: list[str], notes: list[str]) -> None:
    first = next(iter(table))
    is_first_in_file = first in ("column_1", header[0])
    unnamed = any(header) and is_first_in_file and bool(_UNNAMED.fullmatch(header[0]))
    if len(table) > 1 and _counts_rows(first, table[first], unnamed):
        notes.append(f"Left out {'the first column' if unnamed else quote(first)}: row numbers.")
        del table[first]


def _counts_rows(name: str, values: np.ndarray, unnamed: bool) -> bool:
    """Whether this first column is only a row number. A "day" that runs from 1 to n is not."""
    if values.dtype.kind != "i":
        return False
    if unnamed:  # pandas and R keep the old row numbers after sorting or filtering.
        return 0 <= values.min() < 1000 and pd.Series(values).is_unique
    counting = values[0] in (0, 1) and (np.diff(values) == 1).all()
    return bool(counting and _ROW_NUMBER.fullmatch(name))
