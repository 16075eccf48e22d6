"""Carry a project from the capstone, as lesson 11 was released, into the project template."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from pathlib import Path

from course_lib.lessons import notebook_format
from course_lib.lessons.folder import Copy
from course_lib.lessons.notebook_format import Cell, Notebook
from course_tools.workspace import stale_outputs
from course_tools.workspace.cell_ids import from_a_lesson, with_true_ids
from course_tools.workspace.merge import KEPT, note_cell, with_new_settings

CAPSTONE, TEMPLATE = "11", "19"
CONCLUSIONS = re.compile(r"^conclusions *=.*?(?=^with project\.step|\Z)", re.MULTILINE | re.DOTALL)
BLANK = re.compile(r"""conclusions *=[\s"']*""")


def holds_a_project(copy: Copy) -> bool:
    """Whether this is the released capstone, with settings or conclusions of the learner's own."""
    if copy.number != CAPSTONE:
        return False
    cells = with_true_ids(copy, copy.stamp["edition"])
    if not any(from_a_lesson(cell) and "with project.step(" in cell["source"] for cell in cells):
        return False
    settings = _settings(cells)
    return bool((settings and notebook_format.is_work(settings)) or _conclusions(cells))


def filled(template: Notebook, copy: Copy) -> tuple[Notebook, Counter[str]]:
    """The template with the capstone's settings and conclusions, and a count of each."""
    template, work = deepcopy(template), Counter[str]()
    cells = template["cells"]
    if (theirs := _settings(copy.cells)) and (ours := _settings(cells)):
        ours["source"] = with_new_settings(theirs["source"], ours["source"])
        work["settings"] = 1
    if conclusions := _conclusions(copy.cells):
        next(cell for cell in cells if CONCLUSIONS.match(cell["source"]))["source"] = conclusions
        work["conclusions"] = 1
    stale_outputs.clear_below_work(cells)
    return template, work


def places(copy: Copy, usual_name: str) -> Iterator[Path]:
    """Where its template may go. All are beside it, so that FILE still names the same file."""
    yield copy.path.with_name(usual_name)
    for number in count(2):
        yield copy.path.with_name(f"{Path(usual_name).stem}_{number}.ipynb")


def point_to(path: Path, lesson: Notebook) -> None:
    """Add a note to today's lesson 11, above its settings, that says where the project is now."""
    note = note_cell(
        f"{KEPT} Your project is now in [{path.name}]({path.name}), with your settings and any "
        "conclusions from the cell that made your report. This lesson has your settings too, but "
        "it does not use `GROUP`, `OPTIONS` or `NEW_ROW`."
    )
    cells = lesson["cells"]
    cells.insert(cells.index(_settings(cells) or cells[0]), note)


def _settings(cells: list[Cell]) -> Cell | None:
    """The cell of settings. Of several, the last is the one that Run All leaves in force."""
    found = [cell for cell in cells if notebook_format.role(cell) == "settings"]
    return found[-1] if found else None


def _conclusions(cells: list[Cell]) -> str:
    """The statement that sets `conclusions`, as it was typed, or "" if there are none."""
    found = [CONCLUSIONS.search(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    typed = [match[0].strip() for match in found if match and not BLANK.fullmatch(match[0])]
    return typed[-1] if typed else ""
