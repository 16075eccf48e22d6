"""The cells of an xlsx workbook, written out as the text that a CSV file would hold."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from course_lib.data.grid import Grid, check_size, check_span, collect
from course_lib.data.wording import find, quote, quoted

_FILLED_CELL = re.compile(rb"<(?:\w+:)?c (?=[^>]*?\br=.([A-Z]+)(\d+))(?:[^>]*?\bs=.(\d+))?[^>/]*>")
_DAMAGE = (BadZipFile, CalamineError, ElementTree.ParseError, KeyError, RuntimeError, zlib.error)


def read_workbook(
    path: Path, sheet: str | None, decimal: str, skip: list[int], notes: list[str]
) -> Grid:
    try:
        with ZipFile(path) as archive, path.open("rb") as file:
            check_size(sum(part.file_size for part in archive.infolist()), "This unpacks to")
            parts = _sheet_parts(archive)
            book = CalamineWorkbook.from_filelike(file)
            names = [find(sheet, parts, "sheet")] if sheet is not None else _visible_sheets(book)
            percentages = {name: _survey(archive, parts[name]) for name in names}
            name, rows = _choose(book, names)
    except _DAMAGE as error:
        raise ValueError(
            f"{path.name!r} cannot be opened as an xlsx workbook. If it is a zip archive, unpack "
            "it; otherwise open it in a spreadsheet and save it again as xlsx or CSV."
        ) from error
    if sheet is None and len(parts) > 1:
        notes.append(f"Read the sheet {quote(name)}; sheet= chooses another.")
    records = (
        [_text(value, (i, j) in percentages[name], decimal) for j, value in enumerate(row, 1)]
        for i, row in enumerate(rows, 1)
    )
    return collect(records, None, skip)


def _visible_sheets(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _choose(book: CalamineWorkbook, names: list[str]) -> tuple[str, list[list[Any]]]:
    """The only sheet with numbers in several rows, or failing that the longest."""
    tables, longest = [], ("", list[list[Any]]())
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(skip_empty_area=False)
        if sum(any(isinstance(value, int | float) for value in row) for row in rows[:1000]) > 1:
            tables.append(name)
            longest = name, rows
        elif not tables and len(rows) > len(longest[1]):
            longest = name, rows
    if len(tables) > 1:
        raise ValueError(
            f"Several sheets hold data: {quoted(tables, most=30)}. "
            f"Choose one, as in sheet={tables[0]!r}."
        )
    return longest


def _elements(archive: ZipFile, part: str, path: str) -> list[ElementTree.Element]:
    return ElementTree.fromstring(archive.read(part)).findall(path)


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Where in the archive each sheet is."""
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "*")
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    return {
        sheet.attrib["name"]: "xl/" + targets[link].removeprefix("/xl/")
        for sheet in _elements(archive, "xl/workbook.xml", "{*}sheets/*")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _percent_styles(archive: ZipFile) -> set[bytes]:
    """The cell styles that show 0.12 as 12%."""
    part = "xl/styles.xml"
    if part not in archive.namelist():
        return set()
    formats = {"9", "10"} | {  # Excel's two built-in percent formats, and the workbook's own.
        custom.attrib["numFmtId"]
        for custom in _elements(archive, part, "{*}numFmts/*")
        if "%" in re.sub(r'"[^"]*"|[\\_].', "", custom.attrib["formatCode"])
    }
    styles = _elements(archive, part, "{*}cellXfs/*")
    return {b"%d" % i for i, style in enumerate(styles) if style.get("numFmtId") in formats}


def _filled_cells(archive: ZipFile, part: str) -> Iterator[list[tuple[bytes, bytes, bytes]]]:
    """The column letters, row and style of each cell that holds something, in blocks."""
    with archive.open(part) as file:
        overlap = b""
        while block := file.read(1 << 20):
            yield _FILLED_CELL.findall(overlap + block)
            overlap = block[-200:]


def _survey(archive: ZipFile, part: str) -> set[tuple[int, int]]:
    """Refuse a sheet that spans too much; return the (row, column) of each percentage in it.

    calamine sets aside room for the whole span, however empty, and does not report formats.
    """
    styles = _percent_styles(archive)
    percentages: set[tuple[int, int]] = set()
    height = width = 0
    for cells in filter(None, _filled_cells(archive, part)):
        columns = {letters: _column_number(letters) for letters in {cell[0] for cell in cells}}
        height, width = (
            max(height, *(int(cell[1]) for cell in cells)),
            max(width, *columns.values()),
        )
        check_span(height, width)
        percentages.update((int(row), columns[at]) for at, row, style in cells if style in styles)
    return percentages


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(value: Any, percentage: bool, decimal: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return unicodedata.normalize("NFC", str(value))
    text = f"{100 * value:.15g}" if percentage else repr(value).removesuffix(".0")
    if text[-4:-3] == "." and "e" not in text:
        text += "0"  # A stored 1.125 is never in doubt, and nor is 1.1250.
    return text.replace(".", decimal) + "%" * percentage
