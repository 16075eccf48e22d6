"""Read a table that a spreadsheet saved, with every cell left as text."""

from pathlib import Path
from typing import TypeAlias
from zipfile import is_zipfile

from course_lib.common.wording import listed
from course_lib.data.errors import Doubt
from course_lib.data.grid import Grid
from course_lib.data.text_files import WINDOWS_TEXT, read_text
from course_lib.data.workbooks import read_workbook

Row: TypeAlias = dict[str, str]
MOST_BYTES = 20_000_000


def read_rows(path: Path, needed: str, notes: list[str] | None = None) -> dict[int, Row]:
    """The rows by number, below the first that has the heading `needed`, in capitals or not.

    If some letters may have been misread, a sentence that shows them is added to `notes`.
    """
    how_read: list[str] = []
    grid = _grid(path, how_read)
    if notes is not None and WINDOWS_TEXT in how_read:
        doubtful = dict.fromkeys(repr(cell[:40]) for cell in grid.cells.flat if not cell.isascii())
        notes.append(
            f"{path.name} is not in UTF-8, so it was read as Windows-1252, which gives "
            f"{listed(doubtful)}. If any letters are wrong, save it as CSV UTF-8 or xlsx, and run "
            "this again."
        )
    lines = dict(zip(grid.rows.tolist(), grid.cells.tolist(), strict=True))
    top = next((row for row, cells in lines.items() if needed in map(str.lower, cells)), None)
    if top is None:
        first = listed(repr(cell[:40]) for cell in next(iter(lines.values())) if cell)
        raise ValueError(f"{path.name} needs a column headed {needed}. Its first row has {first}.")
    names = [needed if name.lower() == needed else name for name in lines[top]]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise ValueError(f"{path.name} has two columns headed {twice[0]!r}. Rename one of them.")
    rows = {}
    for row, cells in lines.items():
        if row > top:
            rows[row] = dict(zip(names, cells, strict=True))
            rows[row].pop("", None)
            if any(cell and not name for name, cell in zip(names, cells, strict=True)):
                raise ValueError(f"Row {row} of {path.name} has a cell with no heading above it.")
    return rows


def _grid(path: Path, notes: list[str]) -> Grid:
    if not path.is_file():
        raise ValueError(f"There is no file {path.absolute()}.")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is larger than the limit of {MOST_BYTES // 10**6} MB.")
    try:
        if is_zipfile(path):
            return read_workbook(path, None, ".", [], [], leading_zeros=True)
        return read_text(path, None, None, None, [], True, notes)
    except Doubt:
        raise ValueError(f"{path.name} has several sheets. Save the right one alone.") from None
    except ValueError as error:  # the reader also offers an argument, which a command lacks
        advice, offers_argument, _ = str(error).partition(", or name its encoding")
        raise ValueError(f"{advice}." if offers_argument else advice) from None
