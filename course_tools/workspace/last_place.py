"""Where a learner left off: each saved lesson notes a cell and a time in its stamp."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from course_lib.lessons import folder, notebook_format
from course_lib.lessons.folder import Copy


class Place(NamedTuple):
    when: str
    cell: str


def _at(seconds: float, cell: str) -> Place:
    return Place(datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds"), cell)


def place(copy: Copy) -> Place | None:
    """Where and when this lesson was last worked on, if it ever was."""
    match copy.stamp.get("place"):
        case {"when": str(when), "cell": str(cell)}:
            return Place(when, cell)
    # Saved by a server that notes no place, so go by the time of the file.
    worked = [cell["id"] for cell in copy.cells if notebook_format.is_work(cell)]
    run = any(cell.get("execution_count") for cell in copy.cells)
    if run and copy.stamp.get("format") == 1:  # which came with counts in it
        run = notebook_format.fingerprint(json.loads(copy.data)) != copy.stamp.get("fingerprint")
    return _at(copy.path.stat().st_mtime, worked[-1] if worked else "") if worked or run else None


def place_now(cells: list[notebook_format.Cell], saved: Copy | None) -> Place | None:
    """For a page that is being saved: a cell just typed in and not yet run, or the last one run."""
    before = {cell["id"]: cell["source"] for cell in saved.cells} if saved else {}
    changed = [
        c for c in cells if notebook_format.is_work(c) and c["source"] != before.get(c["id"])
    ]
    typed = [c for c in changed if c["cell_type"] == "code" and not c.get("execution_count")]
    run = sorted((c for c in cells if c.get("execution_count")), key=lambda c: c["execution_count"])
    if found := typed or run or changed:
        return _at(datetime.now().timestamp(), found[-1]["id"])
    return place(saved) if saved else None


def opening(course: Path) -> str:
    """The address, from the course folder, of the last place worked on, or else of lesson 00."""
    copies = folder.copies(course)
    if placed := [(found, copy) for copy in copies if (found := place(copy))]:
        found, copy = max(placed, key=lambda one: one[0])
        return copy.link(course, found.cell)
    return min(copies, key=lambda copy: copy.number).link(course) if copies else ""
