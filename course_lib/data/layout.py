"""Where the table is in a grid: below any title, under its header, above any notes."""

import re
from dataclasses import dataclass

import numpy as np

from course_lib.data.grid import Grid
from course_lib.data.numerals import CURRENCY, UNIT, kind
from course_lib.data.wording import counted, named_rows, quote, quoted

EDGE = 200  # Titles and notes are looked for in this many rows at each end.
_COMMENT = re.compile(r"#(\s|#|$|[^\W\d]+[\s:-])|//|```")
_NOTE = re.compile(r"(sources?|notes?|quelle|fuente|fonte)\b|[^\W\d][\w ]*:(\s|$)|[©*†]|http", re.I)
_UNIT = re.compile(rf"[(\[].*[)\]]|(in |1000 ?)?({UNIT}|{CURRENCY})(/\w+)?|units?:?|count|-?", re.I)
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass
class Row:
    """What one row holds, judged against the columns of the table."""

    number: int
    cells: list[str]
    width: int
    filled: int  # Cells that are not empty,
    inside: int  # those of them that are in the table's columns,
    numbers: int  # the numbers in its columns of numbers,
    words: int  # and the words in its columns of numbers.

    @property
    def first(self) -> str:
        return next(filter(None, self.cells), "")

    @property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.first)) and kind(self.first) == "word"


class Profile:
    """Which columns the table uses and which hold numbers, from a sample of its rows."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        cells = grid.cells[np.unique(np.linspace(0, len(grid) - 1, EDGE).astype(int))]
        kinds = np.array([[kind(cell) for cell in row] for row in cells.tolist()])
        numbers, words = kinds == "number", kinds == "word"
        data = numbers.any(axis=1) if numbers.any() else np.ones(len(cells), dtype=bool)
        self.used = (cells[data] != "").mean(axis=0) >= 0.25
        self.numeric = numbers.sum(axis=0) >= np.maximum(1, words[data].sum(axis=0))
        self.used |= self.numeric
        self.columns = int(self.used.sum())

    def row(self, index: int) -> Row:
        cells = self.grid.cells[index]
        kinds = [kind(cell) for cell in cells[self.numeric].tolist()]
        return Row(
            number=int(self.grid.rows[index]),
            cells=cells.tolist(),
            width=int(self.grid.widths[index]),
            filled=int((cells != "").sum()),
            inside=int((cells[self.used] != "").sum()),
            numbers=kinds.count("number"),
            words=kinds.count("word"),
        )

    def is_data(self, row: Row) -> bool:
        return row.numbers > 0 and not row.words and row.filled == row.inside


def find_table(
    grid: Grid, header: int | None, pad: bool, notes: list[str]
) -> tuple[list[str], Grid]:
    """The names in the header ("" where there is none) and the rows of data.

    `header` is the header's row in the file, 0 for no header, or None to find out.
    """
    profile = Profile(grid)
    top = [profile.row(i) for i in range(min(len(grid), EDGE))]
    if header and header not in grid.rows:
        raise ValueError(
            f"Row {header} cannot be the header: it is empty, skipped or past the end."
        )
    if header:
        at: int | None = int(np.searchsorted(grid.rows, header))
    else:
        at = _find_header(top, profile) if header is None else None
    start = at + 1 if at is not None else _first_row(top, profile)
    if above := grid.rows[: start if at is None else at].tolist():
        notes.append(f"Skipped {named_rows(above)}, above the table.")
    if at is not None and start < len(grid) and _is_units(units := profile.row(start)):
        notes.append(f"Row {units.number} gives units: {quoted(filter(None, units.cells))}.")
        start += 1
    stop = _end_of_data(profile, start)
    if below := grid.rows[stop:].tolist():
        notes.append(
            f"Skipped {named_rows(below)}, below the table: {quote(profile.row(stop).first)}."
        )
    body = _without_asides(profile, start, stop, at, notes)
    if not len(body):
        raise ValueError("The file has no rows of data, only a header or some text.")
    names = [] if at is None else _names(profile, at, body)
    if grid.separator is not None:
        _check_widths(body, names, pad)
    if at is None and header is None:
        notes.append("There is no header, so the columns are called column_1, column_2 and so on.")
    return names + [""] * (grid.cells.shape[1] - len(names)), body


def _first_row(top: list[Row], profile: Profile) -> int:
    """Where a table without a header starts."""
    for i, row in enumerate(top):
        title = row.words >= row.numbers and not row.inside == row.filled == profile.columns
        if not (title or row.is_comment or (row.words and not row.numbers)):
            return i
    return 0


def _is_units(row: Row) -> bool:
    units = [cell for cell in row.cells if cell and _UNIT.fullmatch(cell)]
    return row.words > 0 and not row.numbers and len(units) > row.filled / 2


def _unsure(row: Row, otherwise: str) -> ValueError:
    return ValueError(
        f"Does row {row.number} ({quoted(filter(None, row.cells))}) name the columns? "
        f"If so, pass header={row.number}. If not, pass {otherwise}."
    )


def _find_header(top: list[Row], profile: Profile) -> int | None:
    if not profile.numeric.any():
        return max(range(len(top)), key=lambda i: top[i].inside)
    start = _first_full_row(top, profile)
    candidates = [
        i
        for i, row in enumerate(top[:start])
        if row.words
        and (row.filled > 1 or profile.columns == 1 or (profile.columns == 2 and not row.cells[0]))
        and not (row.is_comment and _comment_width(row) != profile.columns)
    ]
    candidates = [i for i in candidates if not (i - 1 in candidates and _is_units(top[i]))]
    candidates = [i for i in candidates if not top[i].is_comment] or candidates[-1:]
    if not candidates:
        return _header_of_numbers(top, start, profile)

    def fit(i: int) -> tuple[int, int]:
        row = top[i]
        covered = min(row.inside + (not row.cells[0]), profile.columns)
        return covered, row.inside - row.filled

    best = [i for i in candidates if fit(i) == max(map(fit, candidates))]
    if len(best) > 1:
        upper, lower = top[best[-2]], top[best[-1]]
        groups = len(set(filter(None, upper.cells))) < max(upper.filled, lower.filled)
        if upper.number + 1 == lower.number and not groups and not _NOTE.match(upper.first):
            raise _unsure(upper, f"header={lower.number}")
    row = top[best[-1]]
    if row.numbers >= row.words and not _are_labels(row):
        raise _unsure(row, "header=False")
    return best[-1]


def _comment_width(row: Row) -> int:
    return row.filled - (row.first == "#" and row.filled > row.inside)


def _first_full_row(top: list[Row], profile: Profile) -> int:
    """The first row that is plainly data, rather than a detail of the export such as "Rows,30"."""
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
    """Are the row's numbers years, or 1, 2, 3, as the names of columns can be?"""
    cells = [cell for cell in row.cells if kind(cell) == "number"]
    counting = [[str(i + first) for i in range(len(cells))] for first in (0, 1)]
    return all(map(_YEAR.fullmatch, cells)) or (len(cells) > 1 and cells in counting)


def _header_of_numbers(top: list[Row], start: int, profile: Profile) -> int | None:
    """With no row of words above the data, the first row may still be a header."""
    if start + 1 >= len(top):
        return None
    row, rest = top[start], top[start + 1 :]
    if start and top[start - 1].width == 1 and profile.grid.separator in (",", " "):
        above = top[start - 1]
        pairs = profile.columns == 2 and all("".join(r.cells).lstrip("-").isdigit() for r in rest)
        if pairs and above.number + 1 == row.number and not above.is_comment:
            raise ValueError(
                f"Row {above.number} has one cell and row {row.number} has two. If "
                f'{quote(above.first)} is the only column, pass separator=";". If it is a '
                "title, pass header=False."
            )
    if not _are_labels(row) or any(_are_labels(other) for other in rest[:3]):
        return None
    labels = [int(cell) for cell in row.cells if cell.isdecimal()]
    steps = set(np.diff(labels).tolist())
    if labels[0] > 1 and len(steps) == 1 and steps <= {-1, 1, 5, 10}:
        return start
    if labels[0] > 1 or kind(row.cells[0]) != "number" or labels[:3] == [0, 1, 2]:
        raise _unsure(row, "header=False")
    return None


def _end_of_data(profile: Profile, start: int) -> int:
    """Where the notes below the table begin."""
    grid = profile.grid
    stop = len(grid)
    for i in range(len(grid) - 1, max(start, len(grid) - EDGE), -1):
        row = profile.row(i)
        apart = row.number > grid.rows[i - 1] + 1
        marked = row.is_comment or (_NOTE.match(row.first) and kind(row.first) == "word")
        full = row.inside == row.filled == profile.columns > 1
        if profile.is_data(row) and (full or not marked):
            break
        prose = row.filled == 1 and len(row.first.split()) > 3
        misfit = profile.columns > 1 and not full and (row.width < profile.columns or row.words > 0)
        if marked or prose or (row.words > row.numbers and grid.separator == " " and not full):
            stop = i
        elif row.numbers:
            break
        elif (apart and (row.words or not full)) or (misfit and row.filled == 1):
            stop = i
        elif full:
            break
    return stop


def _without_asides(
    profile: Profile, start: int, stop: int, header: int | None, notes: list[str]
) -> Grid:
    """The rows of data, without comments between them and without repeats of the header."""
    body = profile.grid[start:stop]
    first = body.cells[:, 0]
    asides = np.zeros(len(body), dtype=bool)
    for i in np.flatnonzero(np.strings.startswith(first, "#")).tolist():
        if body.widths[i] != profile.columns and _COMMENT.match(first[i]):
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
    row = profile.row(at)
    names = [" ".join(cell.split()) for cell in row.cells[: row.width]]
    if names[0] == "#" and body.separator == " " and row.width > body.widths[0]:
        return names[1:]
    names[0] = names[0].removeprefix("# ")
    if (body.widths == row.width + 1).all() and (body.cells[:, row.width] != "").any():
        labels = body.cells[:, 0].tolist()  # R writes no name above its row labels.
        if labels == [str(i + 1) for i in range(len(labels))] or not profile.numeric[0]:
            return ["", *names] if len(set(labels)) == len(labels) else names
    return names


def _check_widths(body: Grid, names: list[str], pad: bool) -> None:
    """Stop at a row whose cells may have slipped into the wrong columns."""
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
    raise ValueError(
        f"The table has {counted(width, 'column')}, but row {rows[0]} has "
        f"{counted(int(body.widths[which][0]), 'cell')}"
        + (f" (see also {named_rows(rows[1:])})" if rows[1:] else "")
        + f". {advice}, or leave the row out with skip_rows=[{rows[0]}]. If the table was "
        "misjudged, pass separator= or header=."
    )
