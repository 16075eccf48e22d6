"""Make a notebook's links fit the lessons of its folder. Nothing else in it changes."""

import json
from copy import deepcopy

from course_lib.lessons import links
from course_lib.lessons.choice import Choice
from course_lib.lessons.folder import Copy
from course_lib.lessons.notebook_format import Cell, Notebook
from course_tools.workspace.cell_ids import from_a_lesson, with_true_ids


def _fitted(cell: Cell, choice: Choice) -> str:
    """The text that a cell should have. Links that the learner wrote in their own cells stay."""
    if cell["cell_type"] != "markdown":
        return str(cell["source"])
    if not from_a_lesson(cell):
        return links.restored(cell["source"])
    return links.only_to(choice, cell["source"])


def with_links_for(choice: Choice, notebook: Notebook) -> Notebook:
    """A notebook that is about to be written, whose cells have their true ids."""
    notebook = deepcopy(notebook)
    for cell in notebook["cells"]:
        cell["source"] = _fitted(cell, choice)
    return notebook


def relinked(copy: Copy, edition: str, choice: Choice) -> bytes | None:
    """The copy's file with its links mended, or None if they are right as they are."""
    texts = [cell["source"] for cell in copy.cells if cell["cell_type"] == "markdown"]
    if all(links.only_to(choice, text) == text for text in texts):  # as on most days, and quick
        return None
    saved, changed = json.loads(copy.data), False
    for stored, cell in zip(saved["cells"], with_true_ids(copy, edition), strict=True):
        if (text := _fitted(cell, choice)) != cell["source"]:
            stored["source"], changed = text.splitlines(keepends=True), True
    return f"{json.dumps(saved, indent=1)}\n".encode() if changed else None
