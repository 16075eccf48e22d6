"""From columns of text to columns of numbers, dates and labels."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted
from course_lib.data.grid import Grid
from course_lib.data.numerals import MISSING, MISSING_NUMBER, Column
from course_lib.data.totals import find_totals
from course_lib.data.wording import find, quote, quoted

_ROW_NUMBER = re.compile(
    r"#|no\.?|nr\.?|n[°º]|s\.? ?no\.?|id|idx|index|obs|rownames|row([ _]?(id|no\.?|num|number))?",
    re.IGNORECASE,
)
_UNNAMED = re.compile(r"|Unnamed: \d+")
_ISO_DATE = re.compile(r"9999-99-99([ T]99:99(:99(\.9+)?)?)?")


def build_table(
    header: list[str],
    body: Grid,
    decimal: str | None,
    missing: list[str],
    text: list[str],
    totals: str | None,
    notes: list[str],
) -> pd.DataFrame:
    columns = _columns(header, body, missing, notes)
    as_text = {find(name, [column.name for column in columns]) for name in text}
    numeric = [column for column in columns if column.is_numeric and column.name not in as_text]
    marks = _decimal_marks(numeric, decimal, body.separator, notes)
    numbers = np.empty((len(body), len(numeric)), order="F")
    for j, column in enumerate(numeric):
        numbers[:, j] = column.values(marks[j])
    keep = ~find_totals(columns, numbers, totals, notes)
    markers = {shape for column in numeric for shape in _gaps(column)}
    table: dict[str, Any] = {}
    units = {}
    for column in columns:
        if column in numeric:
            values = numbers[:, numeric.index(column)]
            table[column.name] = _numbers(column, values, keep)
            units[column.name] = column.unit(keep & (values != 0))
        else:
            labels = _labels(column, markers, column.name in as_text, notes)
            table[column.name] = labels[keep].reset_index(drop=True)
    if markers := markers - {""}:
        notes.append(f"Read {quoted(sorted(m.replace('9', '0') for m in markers))} as missing.")
    units = {name: unit for name, unit in units.items() if unit}
    for unit in dict.fromkeys(units.values()):
        names = quoted(name for name in units if units[name] == unit)
        notes.append(f"Dropped the {unit} from {names}" + (": 12% is 12." if unit == "%" else "."))
    first = columns[0]
    unnamed = (
        any(header) and first.name in ("column_1", header[0]) and _UNNAMED.fullmatch(header[0])
    )
    if len(table) > 1 and first in numeric and _counts_rows(first.name, table[first.name], unnamed):
        notes.append(
            f"Left out {'the first column' if unnamed else quote(first.name)}: row numbers."
        )
        del table[first.name]
    result = pd.DataFrame(table)
    result.attrs["units"] = units
    return result


def _columns(header: list[str], body: Grid, missing: list[str], notes: list[str]) -> list[Column]:
    """The columns that hold something, each with a name of its own."""
    columns: list[Column] = []
    empty, taken, seen = [], set(header), set()
    for name, cells in zip(header, body.cells.T, strict=True):
        for marker in missing:
            cells[_is_marker(cells, marker)] = ""
        if (cells == "").all():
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
        columns.append(Column(unique, cells, body.rows))
    if empty:
        notes.append(f"Left out {counted(len(empty), 'empty column')}: {quoted(empty)}.")
    if not columns:
        raise ValueError("Every cell of the table is missing. Check the missing= argument.")
    return columns


def _is_marker(cells: np.ndarray, marker: str) -> np.ndarray:
    """Which cells are the marker, in any case; -999 covers -999.0 too."""
    if not re.fullmatch(r"-?\d+([.,]\d+)?", marker):
        return np.array([cell.casefold() == marker.casefold() for cell in cells.tolist()])
    found = np.strings.startswith(cells, marker[0])
    zeros = "0*" if re.search("[.,]", marker) else "([.,](?!000$)0*)?"
    same = re.compile(re.sub("[.,]", "[.,]", marker) + zeros)
    found[found] = [bool(same.fullmatch(cell)) for cell in cells[found].tolist()]
    return found


def _decimal_marks(
    columns: list[Column], decimal: str | None, separator: str | None, notes: list[str]
) -> list[str]:
    """Each column's decimal mark: from its own cells, or else from the rest of the file."""
    if decimal:
        return [decimal] * len(columns)
    own = [column.own_mark() for column in columns]
    proven = set(filter(None, own)) if separator else set()  # Stored numbers prove nothing.
    marks = []
    for column, mark in zip(columns, own, strict=True):
        if mark is None and (doubtful := column.doubtful()).any():
            example = column.cells[doubtful.argmax()]
            mark = next(iter(proven)) if len(proven) == 1 else None
            if mark is None and not proven and _customary_point(column, example, separator):
                mark = "."
            if mark is None:
                raise ValueError(
                    f"Column {quote(column.name)} has {column.examples(doubtful, 1)}, which may "
                    'or may not be above a thousand. Pass decimal="." if this file writes one '
                    'and a half as 1.5, or decimal="," if it writes 1,5.'
                )
            if mark not in example or not proven:
                meaning = "decimals" if mark in example else "thousands"
                notes.append(f"In {quote(column.name)}, the mark in {example} sets off {meaning}.")
        marks.append(mark or ".")
    if "," in own:
        notes.append("Commas are decimal marks: 1,5 is one and a half.")
    return marks


def _customary_point(column: Column, example: str, separator: str | None) -> bool:
    """Is this a kind of file or of money that is written with a decimal point?"""
    if re.match(r"[-(]?[$£]", example):
        return True
    if "," in example:
        return separator == ","
    beside_hundreds = any(re.fullmatch(r"\D*999\D*", shape) for shape in column.shapes)
    return separator in (",", " ") and not beside_hundreds


def _gaps(column: Column) -> list[str]:
    """The shapes of the cells that mean "missing" in a column of numbers."""
    return [s for s in column.shapes if MISSING.fullmatch(s) or MISSING_NUMBER.fullmatch(s)]


def _numbers(column: Column, values: Vector, keep: np.ndarray) -> np.ndarray:
    if (strays := column.strays(values) & keep).any():
        first = strays.argmax()
        raise ValueError(
            f"Column {quote(column.name)} holds numbers, but also {column.examples(strays)}. "
            f"Correct the file, or pass missing=[{quote(column.cells[first])}] to read that as "
            f"missing, skip_rows=[{column.rows[first]}] to leave the row out, or "
            f"text=[{column.name!r}] if the column holds labels."
        )
    values = values[keep]
    whole = (values % 1 == 0).all() and (np.abs(values) < 2**53).all()
    written_whole = not any(re.search(r"[.,](9{0,2}|9{4,})(?!9)", s) for s in column.shapes)
    return values.astype(np.int64) if whole and written_whole else values


def _labels(column: Column, markers: set[str], forced: bool, notes: list[str]) -> pd.Series:
    """A column of text or dates. "NA" is missing only where the file's numbers use it so."""
    shapes = column.shapes
    two_letter_codes = all(re.fullmatch("[A-Z]{0,2}", shape) for shape in shapes) and any(
        len(shape) == 2 and shape != "NA" for shape in shapes
    )
    dates = [bool(_ISO_DATE.fullmatch(shape)) for shape in shapes]
    only_dates = any(dates) and not (column.is_word & ~column.where(dates)).any()
    gaps = set(_gaps(column))
    if not (only_dates or column.is_code):
        kept = gaps if two_letter_codes else gaps - markers
        gaps -= {shape for shape in kept if not MISSING.fullmatch(shape)}
    labels = pd.Series(column.cells.tolist()).mask(column.where([s in gaps for s in shapes]))
    if forced:
        return labels.astype("category")
    if only_dates:
        times = pd.to_datetime(labels, format="ISO8601", errors="coerce")
        if times.count() == labels.count():
            return times
    if column.is_code:
        notes.append(f"Kept {quote(column.name)} as text: it holds codes such as zip codes or ids.")
    elif column.is_number.any():
        example = column.examples(column.is_number, 1)
        notes.append(f"Kept {quote(column.name)} as text: it is mostly words, despite {example}.")
    if "NA" in shapes and "NA" not in gaps:
        notes.append(f'"NA" is a label in {quote(column.name)}; missing=["NA"] makes it missing.')
    return labels


def _counts_rows(name: str, values: np.ndarray, unnamed: object) -> bool:
    """Is this first column only a row number? A "day" that runs from 1 to n is not."""
    if values.dtype.kind != "i":
        return False
    if unnamed:  # pandas and R keep the old row numbers after sorting or filtering.
        return 0 <= values.min() < 1000 and pd.Series(values).is_unique
    counting = values[0] in (0, 1) and (np.diff(values) == 1).all()
    return bool(counting and _ROW_NUMBER.fullmatch(name))
