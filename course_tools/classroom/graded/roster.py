"""The roster: each learner's id, and the other columns that go with it."""

import re
from pathlib import Path
from typing import TypeAlias

from course_tools.classroom.graded.spreadsheets import Row, read_rows

Roster: TypeAlias = dict[str, Row]  # the other columns, by id
MOST_LEARNERS, LONGEST_ID = 2000, 120  # an id is measured in bytes
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # to Windows
SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d+")  # what a spreadsheet makes of a long number


def file_name(text: str) -> str:
    """An id or a title as a name that every system allows, with _ for each unsafe character.

    >>> file_name("007"), file_name("2027/0457"), file_name("../x"), file_name("aux")
    ('007', '2027_0457', '_._x', '_aux')
    """
    safe = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[.-]|[. ]$', "_", text)
    return f"_{safe}" if DEVICE.match(safe) else safe


def _loosely(id: str) -> str:
    """What is left of an id once a file system or a spreadsheet has had it."""
    return id.lstrip("0") if id.isdecimal() else file_name(id).casefold()


def read_roster(path: Path, notes: list[str] | None = None) -> Roster:
    roster: Roster = {}
    seen: dict[str, tuple[int, str]] = {}
    for number, row in read_rows(path, "id", notes).items():
        id, where = row.pop("id"), f"Row {number} of {path.name}"
        if not id:
            raise ValueError(f"{where} has no id. Give it one, or delete the row.")
        if len(id.encode()) > LONGEST_ID:
            raise ValueError(f"{where} has an id that is longer than {LONGEST_ID} bytes.")
        if SHORTENED.fullmatch(id):
            raise ValueError(
                f"{where} has the id {id}, which is how a spreadsheet shortens a long number. "
                "Format the column as text, and put the full ids in again."
            )
        first, other = seen.setdefault(_loosely(id), (number, id))
        if id in roster:
            raise ValueError(
                f"Rows {first} and {number} of {path.name} both have the id {id!r}. "
                "Delete one of the rows, or correct its id."
            )
        if first != number:
            raise ValueError(
                f"{where} has the id {id!r}, and row {first} has {other!r}. "
                "Ids must differ in more than capitals, leading zeros or characters such as /."
            )
        roster[id] = row
    if not 0 < len(roster) <= MOST_LEARNERS:
        raise ValueError(
            f"{path.name} has {len(roster):,} learners. It needs from 1 to {MOST_LEARNERS:,}."
        )
    return roster


def joined(earlier: Roster, today: Roster) -> Roster:
    """Everyone on either roster, with today's details. Raises if an id has changed its form."""
    known = {_loosely(id): id for id in earlier}
    for id in today:
        if (other := known.get(_loosely(id), id)) != id:
            raise ValueError(
                f"The roster has the id {id!r}, but the assignment has {other!r}. If that is the "
                f"same learner, write {other!r}: a spreadsheet may have changed it. If not, give "
                "the new learner another id."
            )
    return earlier | {id: earlier.get(id, {}) | row for id, row in today.items()}
