"""Find the row that names the columns, and a row of units under it."""

import re
from itertools import compress

import numpy as np

from course_lib.data.errors import Doubt
from course_lib.data.numerals import CURRENCY, UNIT, kind
from course_lib.data.rows import NOTE, Profile, Row
from course_lib.data.wording import quote, quoted

_UNIT = re.compile(rf"[(\[].*[)\]]|(in |1000 ?)?({UNIT}|{CURRENCY})(/\w+)?|units?:?|count|-?", re.I)
_YEAR = re.compile(r"(19|20)\d\d")


def is_units(row: Row, above: Row, profile: Profile, certain: bool = False) -> bool:
    """Whether the row gives units for the row above. `certain`: that row is surely the header."""
    units = [cell for cell in row.cells if cell and _UNIT.fullmatch(cell)]
    named = any(kind(unit) == "word" for unit in units)
    if row.numbers or not (row.words or (named and len(units) > 1)):
        return False
    if named and len(units) > row.filled / 2:
        return True
    # Any words will do, if they stand only over numbers and under a name for every column.
    only_over_numbers = _labels_are_units(row, profile) and row.words >= profile.numeric.sum() / 2
    if certain:
        return only_over_numbers and (row.words > 1 or not row.cells[0])
    complete = above.distinct >= profile.columns > 2 and above.number + 1 == row.number
    return only_over_numbers and complete and (named or not row.cells[0])


def _labels_are_units(row: Row, profile: Profile) -> bool:
    """Whether the row has only units, or nothing, over the columns of text."""
    return all(map(_UNIT.fullmatch, compress(row.cells, ~profile.numeric)))


def _unsure(row: Row, otherwise: str) -> Doubt:
    return Doubt(
        f"Does row {row.number} ({quoted(filter(None, row.cells))}) name the columns? "
        f"If so, pass header={row.number}. If not, pass {otherwise}.",
        header=row.number,
    )


def find_header(top: list[Row], profile: Profile) -> int | None:
    """The row of words above the data that best covers its columns, as an index into `top`."""
    if not profile.numeric.any():
        return max(range(len(top)), key=lambda i: top[i].inside)
    start = _first_full_row(top, profile)
    candidates = [i for i, row in enumerate(top[:start]) if _may_be_header(row, profile)]
    candidates = [
        i for i in candidates if not (i - 1 in candidates and is_units(top[i], top[i - 1], profile))
    ]
    candidates = [i for i in candidates if not top[i].is_comment] or candidates[-1:]
    if not candidates:
        return _header_of_numbers(top, start, profile)

    def fit(i: int) -> tuple[int, int]:
        """How many of the table's columns the row names, and then how few cells it has to spare."""
        row = top[i]
        covered = min(row.inside + (not row.cells[0]), profile.columns)
        spare = row.filled - row.inside if profile.grid.separator == " " else 0
        return covered, -spare

    closest = max(map(fit, candidates))
    best = [i for i in candidates if fit(i) == closest]
    while len(best) > 1 and _has_a_stray_word(best[-1], top):
        best.pop()
    row = top[best[-1]]
    if len(best) > 1 and (upper := top[best[-2]]).number + 1 == row.number:
        names_groups = upper.distinct < max(upper.filled, row.filled)
        if not names_groups and not NOTE.match(upper.first):
            raise _unsure(upper, f"header={row.number}")
    if row.numbers >= row.words and not _are_labels(row):
        raise _unsure(row, "header=False")
    if row.distinct < profile.columns and start < len(top) and are_years(top[start]):
        return _header_of_numbers(top, start, profile) or best[-1]
    return best[-1]


def _may_be_header(row: Row, profile: Profile) -> bool:
    """Whether the row has words over the numbers, and is neither a title nor a plain comment."""
    if not row.words or (row.is_comment and _comment_width(row) != profile.columns):
        return False
    one_name_is_enough = profile.columns == 1 or (profile.columns == 2 and not row.cells[0])
    return row.filled > 1 or one_name_is_enough


def _has_a_stray_word(i: int, top: list[Row]) -> bool:
    """Whether row i is data with a word among its numbers, and so not a header."""
    below = top[i + 1 :]
    recurs = any(
        kind(cell) == "word" and any(other.cells[j] == cell and other.numbers for other in below)
        for j, cell in enumerate(top[i].cells)
    )
    return recurs or not _are_labels(top[i])


def _comment_width(row: Row) -> int:
    """How many names a comment holds, not counting a "#" that stands alone."""
    return row.filled - (row.first == "#" and row.filled > row.inside)


def _first_full_row(top: list[Row], profile: Profile) -> int:
    """The position of the first row of data, after any details of the export ("Rows,30")."""
    details = 0
    for i, row in enumerate(top[1:20], 1):
        if top[i - 1].filled > 2 or kind(top[i - 1].first) != "word":
            break
        if row.number > top[i - 1].number + 1 and row.words and row.inside == profile.columns:
            details = i
            break
    for i, row in enumerate(top[details:], details):
        if profile.is_data(row) and row.inside > profile.columns / 2:
            return i
    return len(top)


def _are_labels(row: Row) -> bool:
    """Whether the row's numbers could name columns: they are years, or count 1, 2, 3."""
    cells = [cell for cell in row.cells if kind(cell) == "number"]
    counting = [[str(i + first) for i in range(len(cells))] for first in (0, 1)]
    return all(map(_YEAR.fullmatch, cells)) or (len(cells) > 1 and cells in counting)


def are_years(row: Row) -> bool:
    """Whether the row's numbers are years in equal steps."""
    years = [int(cell) for cell in row.cells if _YEAR.fullmatch(cell)]
    return len(years) >= row.numbers and set(np.diff(years).tolist()) in ({-1}, {1}, {5}, {10})


def _header_of_numbers(top: list[Row], start: int, profile: Profile) -> int | None:
    """The position of a header made of numbers, such as years, or None if there is none."""
    if start + 1 >= len(top):
        return None
    row, rest = top[start], top[start + 1 :]
    separator = profile.grid.separator
    if start and top[start - 1].width == 1 and separator in (",", " "):
        above = top[start - 1]
        pairs = all(kind(separator.join(r.cells[: r.width])) == "number" for r in rest)
        if pairs and row.width > 1 and above.number + 1 == row.number and not above.is_comment:
            raise Doubt(
                f"Row {above.number} has one cell and row {row.number} has more. If "
                f'{quote(above.first)} is the only column, pass separator=";". If it is a '
                "title, pass header=False.",
                separator=";",
            )
    if not _are_labels(row) or any(_are_labels(other) for other in rest[:3]):
        return None
    if are_years(row):
        return start
    labels = [int(cell) for cell in row.cells if cell.isdecimal()]
    if labels[0] > 1 or kind(row.cells[0]) != "number" or labels[:3] == [0, 1, 2]:
        raise _unsure(row, "header=False")
    return None
