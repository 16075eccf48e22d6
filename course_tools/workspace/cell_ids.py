"""Tell the lesson's cells from the learner's own, whatever an editor has done to their ids.

Some editors renumber every cell, and some give a new cell an id that looks like one of ours. So
each cell is recognised here, and given an id that the rest of `update` can trust.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import accumulate, combinations
from uuid import uuid4

from course_lib.lessons import known_cells, notebook_format
from course_lib.lessons.folder import Copy
from course_lib.lessons.notebook_format import Cell

MOST_LINES = 200  # a longer cell is not searched for added lines


def with_true_ids(copy: Copy, edition: str, quick: bool = False) -> list[Cell]:
    """The copy's cells. The lesson's get the ids that they came with, and the others long ids.

    `quick` leaves out the slow search for renumbered cells to which the learner added lines.
    """
    cells = deepcopy(copy.cells)
    unclaimed = set(copy.stamp.get("cells", "").split()) or known_cells.ids_of(copy.number, edition)
    unclaimed |= {cell["id"] for cell in cells if notebook_format.as_delivered(cell)}
    true_ids: dict[int, str] = {}
    # The surest evidence comes first. Each id is claimed once, so a pasted copy is the learner's.
    slow_evidence = [] if quick else [_ids_without_added_lines]
    for evidence in (_present_id, _ids_by_text, *slow_evidence):
        for place, cell in enumerate(cells):
            if place in true_ids:
                continue
            if found := next((one for one in evidence(cell) if one in unclaimed), None):
                true_ids[place] = found
                unclaimed.remove(found)
    for place, cell in enumerate(cells):
        cell["id"] = true_ids.get(place) or str(uuid4())
    return cells


def from_a_lesson(cell: Cell) -> bool:
    """Whether a cell that `with_true_ids` returned came with the lesson, edited since or not."""
    return bool(re.fullmatch("[0-9a-f]{8}", cell["id"]))


def without_each_passage(source: str) -> Iterator[tuple[str, int, int]]:
    """For each run of lines: the id of the text without them, and where they start and end."""
    lines = source.splitlines(keepends=True)
    if len(lines) > MOST_LINES:
        return
    line_starts = [0, *accumulate(len(line) for line in lines)]
    for start, end in combinations(line_starts, 2):
        rest = source[:start] + source[end:]
        yield notebook_format.cell_id(rest.strip()), start, end


def _present_id(cell: Cell) -> list[str]:
    return [cell["id"]]


def _ids_by_text(cell: Cell) -> list[str]:
    return notebook_format.ids_for_text(cell["source"])


def _ids_without_added_lines(cell: Cell) -> list[str]:
    """Only for prose. A learner's own code can contain a short cell of the lesson's by chance."""
    if cell["cell_type"] != "markdown":
        return []
    return [cell_id for cell_id, _, _ in without_each_passage(cell["source"])]
