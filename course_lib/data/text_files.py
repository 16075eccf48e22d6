"""Decode a text file, such as a CSV file, and split it into a grid of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from charset_normalizer import from_bytes

from course_lib.data.fast_path import END, cut_out_middle
from course_lib.data.grid import Grid, check_span, collect
from course_lib.data.rows import EDGE
from course_lib.data.separators import SEPARATORS, find_separator

WINDOWS_TEXT = "Text is read as Windows-1252; if letters look wrong, pass encoding=."


def read_text(
    path: Path,
    separator: str | None,
    encoding: str | None,
    header: int | None,
    skip: list[int],
    whole: bool,
    notes: list[str],
) -> Grid:
    """The file's cells. Unless `whole`, the middle of a long file may be left to `fast_path`."""
    data = _decode(path, encoding, notes).encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    top = b"\n".join(data[:1_000_000].split(b"\n", 200)[:200]).decode(errors="ignore")
    if re.match(r'\s*(<!doctype|<html|<\?xml|\[?\s*\{\s*")', top, re.IGNORECASE):
        raise ValueError(
            f"{path.name!r} is a web page, XML or JSON, not a table. Download or export the data "
            "itself as CSV."
        )
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*\n', top, re.IGNORECASE):
        separator, skip = separator or declared[1], [1, *skip]
    if separator is None:
        separator = find_separator(top)
        if separator in SEPARATORS and separator != ",":
            notes.append(f"Cells are separated by {SEPARATORS[separator]}.")
    cuts = re.sub(r'"[^"]*"| +(?= )', "", top).count(separator)
    lines = data.count(b"\n")
    check_span(lines, 1 + cuts // (1 + top.count("\n")))
    long = not whole and lines >= 4 * END and max([header or 0, *skip]) < EDGE
    if long and (parts := cut_out_middle(data, separator)):
        with suppress(ValueError):  # Reading the whole file finds the right line to blame.
            grid = _cells(parts[0], separator, skip)
            if len(grid) > END + EDGE:
                grid.rows[grid.rows > END] += parts[1].count(b"\n")
                return replace(grid, middle=parts[1])
    return _cells(data, separator, skip)


def _cells(data: bytes, separator: str, skip: list[int]) -> Grid:
    lines: Iterable[str] = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return collect(reader, separator, skip)
    except csv.Error as error:
        raise ValueError(
            f"The cells cannot be told apart at line {reader.line_num} ({error}). Look there and "
            'above for a quotation mark (") that is not closed at the end of its cell.'
        ) from None


def _decode(path: Path, encoding: str | None, notes: list[str]) -> str:
    """The text, in the encoding named or else in one of the three that spreadsheets write."""
    refusal = ValueError(
        f"{path.name!r} is not an xlsx workbook, nor text in "
        f"{encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as xlsx or as CSV UTF-8, "
        'or name its encoding, as in encoding="cp1251".'
    )
    if encoding:
        try:
            text = path.read_text(encoding)
        except (UnicodeError, LookupError):
            raise refusal from None
    else:
        # A sample of one byte turns off the library's guess from how the text looks, which
        # misjudges short tables.
        match = from_bytes(
            path.read_bytes(),
            cp_isolation=["utf_8", "utf_16", "cp1252"],
            steps=1,
            chunk_size=1,
            threshold=10,
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise refusal
        if match.encoding == "cp1252":
            notes.append(WINDOWS_TEXT)
        text = str(match)
    if "\0" in text:
        raise ValueError(f"{refusal} It holds NUL characters, which text does not.")
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
