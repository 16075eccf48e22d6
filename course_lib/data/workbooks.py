"""Read a sheet of an xlsx workbook into a grid of text, like that of a CSV file."""

import re
import unicodedata
import warnings
import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from course_lib.data.errors import Doubt
from course_lib.data.grid import Grid, check_size, collect
from course_lib.data.numerals import CURRENCY, UNIT
from course_lib.data.wording import find, quote, quoted

_DAMAGE = (BadZipFile, LookupError, OSError, RuntimeError, SyntaxError, TypeError, zlib.error)


def read_workbook(
    path: Path,
    sheet: str | None,
    decimal: str,
    skip: list[int],
    notes: list[str],
    leading_zeros: bool = False,
) -> Grid:
    """The cells of the named sheet, or of the only sheet with data.

    With `leading_zeros`, a format such as 00000 pads a whole number as the spreadsheet shows it.
    """
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            check_size(sum(part.file_size for part in ZipFile(file).infolist()), "This unpacks to")
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = {each.title: each for each in book.worksheets}
            name = _choose(sheets) if sheet is None else find(sheet, sheets, "sheet")
            if sheet is None and len(sheets) > 1:
                notes.append(f"Read the sheet {quote(name)}; sheet= chooses another.")
            text = _padded if leading_zeros else _text
            records = ([text(cell, decimal) for cell in row] for row in _rows(sheets[name]))
            return collect(records, None, skip)
    except _DAMAGE as error:
        raise ValueError(
            f"{path.name!r} cannot be opened as an xlsx workbook. If it is a zip archive, unpack "
            "it; otherwise open it in a spreadsheet and save it again as xlsx or CSV."
        ) from error


def _rows(sheet: Any) -> Iterator[list[Any]]:
    """Each row's cells, up to the last that holds something."""
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    for row in map(list, sheet.iter_rows()):
        while row and row[-1].value is None:
            row.pop()
        yield row


def _choose(sheets: dict[str, Any]) -> str:
    """The only visible sheet with numbers in several rows, or failing that the longest."""
    tops = {
        name: [[cell.value for cell in row] for row in islice(_rows(sheet), 300) if row]
        for name, sheet in sheets.items()
        if sheet.sheet_state == "visible"
    }
    tables = [
        name
        for name, rows in tops.items()
        if sum(any(isinstance(value, int | float) for value in row) for row in rows) > 1
    ]
    if len(tables) > 1:
        raise Doubt(
            f"Several sheets hold data: {quoted(tables, most=30)}. "
            f"Choose one, as in sheet={tables[0]!r}.",
            sheet=tables[0],
        )
    return (tables or sorted(tops, key=lambda name: -len(tops[name])))[0]


def _padded(cell: Any, decimal: str) -> str:
    text = _text(cell, decimal)
    pads = isinstance(cell.value, int | float) and re.fullmatch("0+", cell.number_format)
    return text.zfill(len(cell.number_format)) if pads else text


def _text(cell: Any, decimal: str) -> str:
    """A cell as text. A number has all its digits, and the unit that its format shows."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return "" if value is None else unicodedata.normalize("NFC", str(value))
    unit = _unit(cell.number_format)
    # The format 0% shows a stored 0.12 as 12%.
    text = f"{100 * value:.15g}" if unit == "%" else repr(value).removesuffix(".0")
    if re.search(r"\.\d{3}$", text):
        text += "0"  # 1.125 could be taken for thousands, but 1.1250 cannot.
    text = text.replace(".", decimal)
    return f"{text}{unit}" if unit in ("", "%") else f"{text} {unit}"


@lru_cache(maxsize=1024)
def _unit(number_format: str) -> str:
    """The currency, unit or % that a number format shows. An unknown currency gives its sign, ¤.

    >>> _unit("#,##0.00 [$€-407]"), _unit('"$"#,##0'), _unit('0.0 "kg"'), _unit("[$-409]0.00")
    ('€', '$', 'kg', '')
    """
    positive = re.sub(r"[_*].", "", number_format).split(";")[0]  # _x and *x are only padding.
    if "%" in re.sub(r'"[^"]*"|\\.', "", positive):
        return "%"
    if named := re.search(r"\[\$([^-\]]+)", positive):
        return named[1] if re.fullmatch(CURRENCY, named[1]) else "¤"
    literal = re.sub(r'\[.*?\]|General|["\\]', "", positive)
    if currency := re.search(CURRENCY, literal):
        return currency[0]
    # After a comma, as in 0.0,,"m", the letters give a scale that the stored number does not have.
    measure = re.fullmatch(rf"[#0,.]*[#0] *({UNIT})", literal)
    return measure[1] if measure and measure[1] != "%" else ""
