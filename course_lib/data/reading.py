"""`read_table`: read a CSV, text or xlsx file into a DataFrame."""

import os
import re
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import Literal

import pandas as pd

from course_lib.common.wording import counted
from course_lib.data.choices import Choices
from course_lib.data.columns import build_table
from course_lib.data.grid import check_size
from course_lib.data.layout import find_table
from course_lib.data.several_tables import column_span
from course_lib.data.text_files import read_text
from course_lib.data.wording import as_list, suggestion
from course_lib.data.workbooks import read_workbook


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header: int | bool | None = None,
    skip_rows: Iterable[int] = (),
    columns: str | None = None,
    decimal: Literal[".", ","] | None = None,
    missing: Iterable[str | float] = (),
    text: Iterable[str] = (),
    numbers: Iterable[str] = (),
    dates: Iterable[str] = (),
    totals: Literal["drop", "keep"] | None = None,
    pad: bool = False,
    separator: str | None = None,
    encoding: str | None = None,
    row_numbers: bool = False,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, space-separated or xlsx file into a DataFrame.

    It prints what it assumed, and keeps those sentences in `table.attrs["notes"]`. Where the
    table can be read in two ways it raises a ValueError that names the argument to pass. Where
    one column can, that column stays text, and `prepare` raises the error if it is used.
    Rows are numbered as a spreadsheet shows them, from 1.

    - `sheet`: the name of the sheet to read from a workbook.
    - `header`: the row that names the columns, or False if none does.
    - `skip_rows`: rows to leave out.
    - `columns`: the first and last column to read, in a spreadsheet's letters, such as "A:C".
    - `decimal`: the decimal mark, "." or ",", where 1.250 could be read with either.
    - `missing`: more ways in which the file writes "missing", such as ["unknown", -999].
    - `text`: columns that hold labels even though they look like numbers.
    - `numbers`: columns in which every cell that is not a number in the usual unit is missing.
    - `dates`: columns in which every cell that is not a date is missing.
    - `totals`: "drop" or "keep" a last row that may be a total.
    - `pad`: read rows that end early as missing their last cells.
    - `separator`: the character between cells; " " means any run of spaces and tabs.
    - `encoding`: for text that is not UTF-8, UTF-16 or Windows-1252.
    - `row_numbers`: index the table by the file's row numbers, and not from 0.
    - `quiet`: do not print the notes.

    >>> from course_lib import datasets
    >>> table = read_table(datasets.path("cars"))
    Read 392 rows and 9 columns from 'cars.csv'.
    """
    skip = as_list(skip_rows)
    _check_arguments(header, skip, decimal, totals, separator)
    span = None if columns is None else column_span(columns)
    notes: list[str] = []
    try:
        file = _locate(path)
        with file.open("rb") as stream:
            is_workbook = stream.read(4) == b"PK\x03\x04"
        if is_workbook:
            grid = read_workbook(file, sheet, decimal or ".", skip, notes)
        else:
            grid = read_text(file, separator, encoding, header, skip, span is not None, notes)
    except OSError as error:
        raise ValueError(
            f"{str(path)!r} cannot be opened ({error.strerror}). If another program has it "
            "open, close it there and try again."
        ) from error
    if span is not None:
        grid = grid.only_columns(span)
    header_row = int(grid.rows[0]) if header is True else header
    names, units, body = find_table(grid, header_row, pad, span is not None, notes)
    markers = [str(marker).strip() for marker in as_list(missing)]
    choices = Choices(decimal, markers, as_list(text), as_list(numbers), as_list(dates), totals)
    table = build_table(names, units, body, choices, notes)
    if not row_numbers:
        table.index = pd.RangeIndex(len(table))
    size = f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}"
    table.attrs["notes"] = [f"Read {size} from {file.name!r}.", *notes]
    if not quiet:
        print("\n".join(table.attrs["notes"]))
    return table


def _check_arguments(
    header: object, skip: list[object], decimal: object, totals: object, separator: object
) -> None:
    def is_row(value: object) -> bool:
        return isinstance(value, Integral) and int(value) >= 1

    if not (header is None or header is False or is_row(header)):
        raise ValueError("header must be a row number, counting from 1, or False for no header.")
    if not all(map(is_row, skip)):
        raise ValueError("skip_rows must list row numbers, counting from 1, as in [2, 15].")
    if decimal not in (None, ".", ","):
        raise ValueError('decimal must be "." or ",".')
    if totals not in (None, "drop", "keep"):
        raise ValueError('totals must be "drop" or "keep".')
    if separator is not None and not re.fullmatch(r'[^"\r\n]', str(separator)):
        raise ValueError('separator must be one character, such as ";" or "\\t".')


def _locate(path: object) -> Path:
    """The path of the file. Raises if it is missing, a folder, a web address or too large."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(
            f'read_table needs the name of a file, such as "sales.csv", not a '
            f"{type(path).__name__}. A DataFrame can go straight to prepare."
        )
    if re.match(r"[a-zA-Z]{2,}://", str(path)):
        raise ValueError(
            "read_table does not use the network. Download the file, and pass its name."
        )
    file = Path(os.path.expanduser(path))
    if file.is_dir():
        raise ValueError(f"{str(file)!r} is a folder. Add the name of a file in it.")
    if not file.is_file():
        folder = file.absolute().parent
        near = suggestion(file.name, os.listdir(folder)) if folder.is_dir() else ""
        where = "in" if folder.is_dir() else "and no folder"
        raise ValueError(f"There is no file {file.name!r} {where} {str(folder)!r}.{near}")
    check_size(file.stat().st_size, "The file is")
    return file
