"""Make the notebook that a learner gets: today's lesson, with any of their work in it.

No file is written here. Slow imports are inside the functions that need them, so that a day with
no changes starts quickly.
"""

import json
from collections import Counter
from copy import deepcopy

from course_lib.explorers.save_hook import keep_pictures
from course_lib.lessons import Lesson, notebook_format
from course_lib.lessons.folder import Copy
from course_lib.lessons.notebook_format import add_tags
from course_tools.workspace import last_place
from course_tools.workspace.cell_ids import with_true_ids
from course_tools.workspace.merge import GO_ON, carry


def delivered(lesson: Lesson, edition: str) -> notebook_format.Notebook:
    """Today's lesson as a learner gets it: stamped, and with no cell that looks run."""
    from course_tools.authoring import cells, editions

    cells.require_current_text(lesson)
    notebook = json.loads(json.dumps(editions.edition(lesson, edition)))
    notebook_format.clear_counts(notebook["cells"])
    for cell in notebook["cells"]:
        if role := notebook_format.role(cell):
            cell["metadata"][notebook_format.KEY] = role
        if role.startswith("exercise"):
            add_tags(cell, [GO_ON])  # so that a half-typed answer does not stop Run All
    notebook["metadata"][notebook_format.KEY] = {
        "format": notebook_format.FORMAT,
        "edition": edition,
        "lesson": lesson.number,
        "cells": " ".join(cell["id"] for cell in notebook["cells"]),
        "outline": notebook_format.outline(notebook["cells"]),
        "fingerprint": notebook_format.fingerprint(json.loads(as_bytes(notebook))),
    }
    return dict(notebook)


def as_bytes(notebook: notebook_format.Notebook) -> bytes:
    import nbformat

    text = nbformat.v4.writes(nbformat.from_dict(notebook)) + "\n"
    return text.encode(errors="backslashreplace")  # half of an emoji is still valid JSON


def holds_work(copy: Copy, edition: str) -> bool:
    """Whether the learner did anything to it but run cells and save."""
    from course_tools.authoring.cells import UNSTORED

    cells = with_true_ids(copy, edition)
    tags = {tag for cell in cells for tag in cell["metadata"].get("tags") or []}
    tagged = bool(tags - {GO_ON, UNSTORED})
    rearranged = copy.stamp.get("outline") not in (None, notebook_format.outline(cells))
    return tagged or rearranged or any(notebook_format.is_work(cell) for cell in cells)


def is_newer(copy: Copy) -> bool:
    """Whether it has a format that this version of the course does not know."""
    return copy.stamp.get("format") not in range(1, notebook_format.FORMAT + 1)


def with_work(
    copy: Copy, today: notebook_format.Notebook
) -> tuple[notebook_format.Notebook, Counter[str]]:
    """Today's lesson with the copy's work in it, and a count of each kind of work."""
    cells = with_true_ids(copy, notebook_format.stamp(today)["edition"])
    carried = carry(cells, today["cells"])
    theirs = copy.notebook["metadata"]
    metadata = theirs | deepcopy(today["metadata"])
    if "kernelspec" in theirs:
        metadata["kernelspec"] = theirs["kernelspec"]
    metadata.pop("widgets", None)
    if place := last_place.place(copy):
        new_ids = {
            saved["id"]: carried.ids[cell["id"]]
            for saved, cell in zip(copy.cells, cells, strict=True)
        }
        moved = place._replace(cell=new_ids.get(place.cell, ""))
        metadata[notebook_format.KEY]["place"] = moved._asdict()
    notebook = today | {"cells": carried.cells, "metadata": metadata}
    notebook_format.clear_counts(carried.cells)
    keep_pictures({"type": "notebook", "content": notebook})
    return notebook, carried.counts
