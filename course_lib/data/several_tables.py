"""Notice a sheet that holds more than one table, stacked or side by side, and ask which to read."""

import re
from itertools import groupby, pairwise

import numpy as np

from course_lib.data.errors import Doubt
from course_lib.data.grid import Grid
from course_lib.data.header import are_years
from course_lib.data.numerals import kind
from course_lib.data.rows import Profile, Row
from course_lib.data.wording import quoted

_LOOK_AHEAD = 5  # The most rows that a table's title, header and units are expected to take.
_MOST_BREAKS = 1000  # A sparse table can have very many rows that hold a single cell.


def column_span(columns: str) -> slice:
    """The positions of the columns that a spreadsheet's letters name.

    >>> column_span("B:D")
    slice(1, 4, None)
    """
    from openpyxl.utils import column_index_from_string  # Not at the top: it is slow to import.

    if match := re.fullmatch(r"([A-Z]{1,3}):([A-Z]{1,3})", str(columns).upper()):
        first, last = map(column_index_from_string, match.groups())
        if first <= last:
            return slice(first - 1, last)
    raise ValueError('columns must give the first and last column in letters, as in "A:C".')


def check_not_side_by_side(grid: Grid) -> None:
    """Raise if an empty column stands between two groups of columns that each have a heading."""
    filled = (grid.cells != "").any(axis=0).tolist()
    runs = [list(run) for used, run in groupby(range(len(filled)), filled.__getitem__) if used]
    top = grid.cells[: 2 * _LOOK_AHEAD]
    tables = [
        run
        for run in runs
        if len(run) > 1 and any(kind(cell) == "word" for cell in top[:, run].ravel().tolist())
    ]
    if len(tables) > 1:
        raise _which_columns(tables)


def check_names_do_not_repeat(names: list[str]) -> None:
    """Raise if the header is one group of names over and over, as in x, y, x, y."""
    width = len(set(names))
    if 1 < width < len(names) and all(names) and names == names[:width] * (len(names) // width):
        starts = range(0, len(names), width)
        raise _which_columns([list(range(start, start + width)) for start in starts])


def _which_columns(tables: list[list[int]]) -> Doubt:
    from openpyxl.utils import get_column_letter

    def letters(first: int, last: int) -> str:
        return f"{get_column_letter(first + 1)}:{get_column_letter(last + 1)}"

    spans = [letters(table[0], table[-1]) for table in tables]
    return Doubt(
        f"Are there several tables side by side, in columns {quoted(spans)}? To read one, pass "
        f'columns="{spans[0]}" or the like. If it is all one table, pass '
        f'columns="{letters(tables[0][0], tables[-1][-1])}".',
        columns=spans[0],
    )


def check_not_stacked(profile: Profile, header: int | None, named: bool) -> None:
    """Raise if a second table starts below the first, after an empty row or a title.

    `header` is the position in the grid of the header that was found, and `named` says whether
    the caller chose it. The same header again, with no title of its own, continues the table.
    """
    grid = profile.grid
    first = header or 0
    if header and not named and _is_wide_table(profile, stop=header):
        raise _which_rows(profile, _start_of_heading(profile, header), header)
    for start in _breaks(grid):
        if start <= first + 1 or (second := _header_at(profile, start)) is None:
            continue
        after_gap = grid.rows[start] > grid.rows[start - 1] + 1
        if not after_gap and profile.columns == 2 and profile.row(second).words == 1:
            continue  # "York," and then "Hull,ask" are a missing value and a stray word.
        titled = any(not profile.row(i).is_comment for i in range(start, second))
        repeated = (grid.cells[second] == grid.cells[first]).all()
        has_data_above = any(_has_numbers(profile.row(i)) for i in range(first + 1, start))
        if has_data_above and (titled or not repeated):
            raise _which_rows(profile, start, second)


def _breaks(grid: Grid) -> list[int]:
    """The positions of the rows where a table may start: after empty rows, or at a title."""
    if min(grid.cells.shape) < 2:
        return []
    steps = np.diff(grid.rows)
    after_gap = steps > np.median(steps)  # In a double-spaced file, one empty row is no gap.
    one_cell = (grid.cells[1:] != "").sum(axis=1) == 1
    places = [np.flatnonzero(which)[:_MOST_BREAKS] + 1 for which in (after_gap, one_cell)]
    return np.union1d(*places).tolist()


def _header_at(profile: Profile, start: int) -> int | None:
    """The position of a header at `start`, or under a title there, with numbers below it."""
    stop = min(start + _LOOK_AHEAD, len(profile.grid))
    for i in range(start, stop):
        row = profile.row(i)
        if row.filled == 1 and kind(row.first) == "word":
            continue
        below = (profile.row(j) for j in range(i + 1, min(i + 3, len(profile.grid))))
        return i if any(_heads(row, other) for other in below) else None
    return None


def _heads(row: Row, below: Row) -> bool:
    """Whether `row` holds different names, of which one stands over a number of `below`."""
    if row.is_comment or not 1 < row.distinct == row.filled:
        return False
    if _has_numbers(row):
        return are_years(row) and _has_numbers(below) and not are_years(below)
    pairs = zip(row.cells, below.cells, strict=True)
    return any(kind(name) == "word" and kind(cell) == "number" for name, cell in pairs)


def _has_numbers(row: Row) -> bool:
    return any(kind(cell) == "number" for cell in row.cells)


def _is_wide_table(profile: Profile, stop: int) -> bool:
    """Whether the rows before `stop` hold a table. Two columns may be only details of an export."""
    rows = [profile.row(i) for i in range(stop)]
    return any(
        row.filled > 2 and _heads(row, below) and _heads(row, further)
        for (row, below), (_, further) in pairwise(pairwise(rows))
    )


def _start_of_heading(profile: Profile, header: int) -> int:
    """The position of the first title above a header, or of the header if it has no title."""
    start = header
    while start and profile.row(start - 1).filled == 1:
        start -= 1
    return start


def _which_rows(profile: Profile, start: int, header: int) -> Doubt:
    rows = profile.grid.rows
    first, names, last = int(rows[start]), profile.row(header), int(rows[-1])
    return Doubt(
        f"Does a second table start at row {first}? Row {names.number} looks like a header: "
        f"{quoted(filter(None, names.cells))}. To read the upper table, pass "
        f"skip_rows=range({first}, {last + 1}), and for the lower one skip_rows=range(1, {first}). "
        f"If it is all one table, pass skip_rows={rows[start : header + 1].tolist()}.",
        skip_rows=range(first, last + 1),
    )
