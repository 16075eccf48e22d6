"""Find the table in a grid: its header and rows of data, without titles, notes or comments."""

import re

import numpy as np

from course_lib.common.wording import counted
from course_lib.data.errors import Doubt
from course_lib.data.grid import Grid
from course_lib.data.header import find_header, is_units
from course_lib.data.numerals import kind
from course_lib.data.rows import COMMENT, EDGE, NOTE, SOURCE, Profile, Row
from course_lib.data.several_tables import (
    check_names_do_not_repeat,
    check_not_side_by_side,
    check_not_stacked,
)
from course_lib.data.wording import named_rows, quote, quoted


def find_table(
    grid: Grid, header: int | None, pad: bool, one_table_wide: bool, notes: list[str]
) -> tuple[list[str], list[str], Grid]:
    """The names in the header, the units under them ("" where there is none) and the data.

    `header` is the header's row in the file, 0 for no header, or None to find out.
    `one_table_wide` says that the caller chose the columns, so there is no table beside this one.
    """
    if not one_table_wide:
        check_not_side_by_side(grid)
    profile = Profile(grid)
    top = [profile.row(i) for i in range(min(len(grid), EDGE))]
    if header and header not in grid.rows:
        raise ValueError(
            f"Row {header} cannot be the header: it is empty, skipped or past the end."
        )
    if header:
        at: int | None = int(np.searchsorted(grid.rows, header))
    else:
        at = find_header(top, profile) if header is None else None
    check_not_stacked(profile, at, named=bool(header))
    start = at + 1 if at is not None else _first_row(top, profile)
    if above := grid.rows[: start if at is None else at].tolist():
        notes.append(f"Skipped {named_rows(above)}, above the table.")
    units: list[str] = []
    under = profile.row(min(start, len(grid) - 1))
    if (
        at is not None
        and start < len(grid)
        and is_units(under, profile.row(at), profile, certain=bool(header))
    ):
        notes.append(f"Row {under.number} gives units: {quoted(filter(None, under.cells))}.")
        units = [re.sub(r"^[(\[]|[)\]]$|^(-|count|units?:?)$", "", cell) for cell in under.cells]
        start += 1
    elif start < len(grid) and re.fullmatch(r"(:?-{3,}:?)+", "".join(grid.cells[start].tolist())):
        start += 1  # A line under the header.
    stop = _end_of_data(profile, start)
    if below := grid.rows[stop:].tolist():
        notes.append(
            f"Skipped {named_rows(below)}, below the table: {quote(profile.row(stop).first)}."
        )
    body = _without_asides(profile, start, stop, at, notes)
    if not len(body):
        raise ValueError("The file has no rows of data, only a header or some text.")
    names = [] if at is None else _names(profile, at, body)
    if not one_table_wide:
        check_names_do_not_repeat(names)
    if grid.separator is not None:
        _check_widths(body, names, pad)
    if at is None and header is None:
        notes.append("There is no header, so the columns are called column_1, column_2 and so on.")
    return names + [""] * (grid.cells.shape[1] - len(names)), units, body


def _first_row(top: list[Row], profile: Profile) -> int:
    """Where a table without a header starts."""
    for i, row in enumerate(top):
        title = row.words >= row.numbers and not row.inside == row.filled == profile.columns
        if not (title or row.is_comment or (row.words and not row.numbers)):
            return i
    return 0


def _end_of_data(profile: Profile, start: int) -> int:
    """Where the notes below the table begin."""
    grid = profile.grid
    stop = len(grid)
    for i in range(len(grid) - 1, max(start, len(grid) - EDGE), -1):
        row = profile.row(i)
        apart = row.number > grid.rows[i - 1] + 1
        marked = row.is_comment or (NOTE.match(row.first) and kind(row.first) == "word")
        full = row.inside == row.filled == profile.columns > 1
        # A label such as "Alien: Covenant" looks like a note, but its row is like the others.
        in_line = not (apart or row.is_comment or row.width < profile.columns)
        if profile.is_data(row) and not SOURCE.match(row.first) and (full or in_line or not marked):
            break
        prose = row.filled == 1 and len(row.first.split()) > 3
        misfit = profile.columns > 1 and not full and (row.width < profile.columns or row.words > 0)
        if marked or prose or (row.words > row.numbers and grid.separator == " " and not full):
            stop = i
        elif row.numbers:
            break
        elif (apart and (row.words or not full)) or (misfit and row.filled == 1):
            stop = i
        elif full and grid.separator != " ":
            break
    return stop


def _without_asides(
    profile: Profile, start: int, stop: int, header: int | None, notes: list[str]
) -> Grid:
    """The rows of data, without comments and without repeats of the header."""
    body = profile.grid[start:stop]
    first = body.cells[:, 0]
    asides = np.zeros(len(body), dtype=bool)
    for i in np.flatnonzero(np.strings.startswith(first, "#")).tolist():
        if body.widths[i] != profile.columns and COMMENT.match(first[i]):
            asides[i] = not profile.is_data(profile.row(start + i))
    if header is not None and profile.row(header).words:
        names = profile.grid.cells[header]
        same = np.flatnonzero(first == names[0])
        asides[same] |= (body.cells[same] == names).all(axis=1)
    if not asides.any():
        return body
    notes.append(f"Skipped {named_rows(body.rows[asides])}: a comment, or the header again.")
    return body[~asides]


def _names(profile: Profile, at: int, body: Grid) -> list[str]:
    """The names in the header, with "" first if the rows start with an unnamed label."""
    row = profile.row(at)
    names = [" ".join(cell.split()) for cell in row.cells[: row.width]]
    if names[0] == "#" and body.separator == " " and row.width > body.widths[0]:
        return names[1:]
    names[0] = re.sub("^# (?!of )", "", names[0])
    return ["", *names] if _has_row_labels(profile, body, row.width) else names


def _has_row_labels(profile: Profile, body: Grid, named: int) -> bool:
    """Whether each row starts with a label that has no name in the header, as R writes them."""
    if not (body.widths == named + 1).all() or (body.cells[:, named] == "").all():
        return False
    labels = body.cells[:, 0].tolist()
    if not profile.numeric[0]:
        return len(set(labels)) == len(labels)
    # Of a long file, `body` holds only the two ends.
    positions = body.rows - body.rows[0] if body.middle else np.arange(len(body))
    return labels == [str(position + 1) for position in positions.tolist()]


def _check_widths(body: Grid, names: list[str], pad: bool) -> None:
    """Raise if a row has too few or too many cells: they may be in the wrong columns."""
    usual = int(np.bincount(body.widths).argmax())
    named = max((j + 1 for j, name in enumerate(names) if name), default=usual)
    width = max(named, min(len(names), usual))
    beyond = (body.cells[:, width:] != "").any(axis=1) | (body.widths > max(usual, len(names)))
    beyond &= (body.cells[:, named:] != "").any(axis=1)
    short = body.widths < named
    if beyond.any():
        which, advice = beyond, "Put quotes around any cell that holds the separator"
    elif short.any() and not pad:
        which, advice = short, "If the cells that are missing are the last ones, pass pad=True"
    else:
        return
    rows = body.rows[which].tolist()
    raise Doubt(
        f"The table has {counted(width, 'column')}, but row {rows[0]} has "
        f"{counted(int(body.widths[which][0]), 'cell')}"
        + (f" (see also {named_rows(rows[1:])})" if rows[1:] else "")
        + f". {advice}, or leave the row out with skip_rows=[{rows[0]}]. If the table was "
        "misjudged, pass separator= or header=.",
        skip_rows=rows,
    )
