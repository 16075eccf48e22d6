"""The cells that each known version of a lesson has, so that a copy can be recognised by them.

The known versions are those of every release, listed in released_cells.json, and today's built
notebooks. docs/maintainer/stored-formats.md describes that file.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from course_lib.lessons import FOLDER

FILE = Path(__file__).with_name("released_cells.json")


@dataclass(frozen=True)
class Version:
    """One edition of one lesson, at one time. Each id is a hash of a cell's text."""

    lesson: str
    edition: str
    ids: frozenset[str]


@cache
def _released() -> dict[str, Any]:
    return dict(json.loads(FILE.read_bytes()))


def released_role(cell_id: str) -> str:
    """The role that a release gave to the cell with this id, or ""."""
    return str(_released()["roles"].get(cell_id, ""))


@cache
def versions() -> list[Version]:
    """Today's learner edition of every lesson, and then every edition of every release."""
    found = []
    for built in sorted(FOLDER.glob("[0-9]*.ipynb")):
        ids = frozenset(cell["id"] for cell in json.loads(built.read_bytes())["cells"])
        found.append(Version(built.name.partition("_")[0], "learner", ids))
    for name, listed in _released()["cells"].items():
        _release, lesson, edition = name.split()
        found.append(Version(lesson, edition, frozenset(listed.split())))
    return found


def ids_of(lesson: str, edition: str) -> set[str]:
    """The ids of the cells in any known version of this lesson and edition."""
    matching = [one for one in versions() if (one.lesson, one.edition) == (lesson, edition)]
    return {cell_id for one in matching for cell_id in one.ids}


def closest(ids: set[str]) -> Version | None:
    """The version that is most like a notebook with these ids, if they share any."""

    def cells_found_less_cells_missing(version: Version) -> int:
        # Cells with a role do not count: a right answer may equal the solutions edition's cell.
        plain = {cell_id for cell_id in version.ids if not released_role(cell_id)}
        return len(plain & ids) - len(plain - ids)

    def cells_found(version: Version) -> int:
        return len(version.ids & ids)

    best = max(versions(), key=cells_found)
    if not cells_found(best):
        return None
    same_lesson = [version for version in versions() if version.lesson == best.lesson]
    return max(same_lesson, key=cells_found_less_cells_missing)
