"""Find where a learner left off. Each saved lesson notes a cell and a time in its stamp."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from course_lib.lessons import folder, notebook_format
from course_lib.lessons.folder import Copy


class Place(NamedTuple):
    """A time, in ISO format, and the id of a cell."""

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
    if run and copy.stamp.get("format") == 1:  # format 1 was delivered with cells numbered
        run = notebook_format.fingerprint(json.loads(copy.data)) != copy.stamp.get("fingerprint")
    if not worked and not run:
        return None
    return _at(copy.path.stat().st_mtime, worked[-1] if worked else "")


def place_now(
    cells: list[notebook_format.Cell], saved: Copy | None, run_all_from: str | None = None
) -> Place | None:
    """The place in a page that is being saved: a cell typed in and not run, or the last one run.

    After Run All, `run_all_from` is the cell that was selected, which counts instead.
    """
    before = {cell["id"]: cell["source"] for cell in saved.cells} if saved else {}
    work = [cell for cell in cells if notebook_format.is_work(cell)]
    changed = [cell for cell in work if cell["source"] != before.get(cell["id"])]
    run = [cell for cell in cells if cell.get("execution_count")]
    run.sort(key=lambda cell: cell["execution_count"])
    typed = [cell for cell in changed if cell["cell_type"] == "code" and cell not in run]
    selected = [cell for cell in cells if cell["id"] == run_all_from]
    if found := typed or selected or run or changed:
        return _at(datetime.now().timestamp(), found[-1]["id"])
    return place(saved) if saved else None


def opening(course: Path) -> str:
    """The address, from the course folder, of the last place worked on, or else of lesson 00."""
    copies = folder.copies(course)
    if placed := [(found, copy) for copy in copies if (found := place(copy))]:
        found, copy = max(placed, key=lambda one: one[0])
        return copy.link(course, found.cell)
    return min(copies, key=lambda copy: copy.number).link(course) if copies else ""
