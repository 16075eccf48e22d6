"""Pair each cell of a learner's notebook with the cell of today's lesson that succeeds it."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from course_lib.lessons import notebook_format
from course_lib.lessons.notebook_format import Cell
from course_tools.workspace.cell_ids import from_a_lesson, without_each_passage

ALIKE = 0.4  # two versions of one cell have at least this share of their words in common


def pair(theirs: list[Cell], today: list[Cell]) -> dict[int, int]:
    """Map the position of each of their cells to that of its partner today, if it has one."""
    partners: dict[int, int] = {}
    all_cells = dict(enumerate(theirs))
    lesson_cells = {place: cell for place, cell in all_cells.items() if from_a_lesson(cell)}

    def unpaired_today() -> list[int]:
        return sorted(set(range(len(today))) - set(partners.values()))

    def pair_by(key: Callable[[Cell], str], cells: dict[int, Cell]) -> None:
        first_with_key = {key(today[place]): place for place in reversed(unpaired_today())}
        for place, cell in cells.items():
            if place not in partners and key(cell) and key(cell) in first_with_key:
                partners[place] = first_with_key.pop(key(cell))

    # The surest evidence comes first. A pasted copy has its original's role, but a new id.
    pair_by(lambda cell: cell["id"], lesson_cells)
    pair_by(notebook_format.given_role, lesson_cells)
    pair_by(lambda cell: cell["source"], all_cells)
    pair_by(notebook_format.role, lesson_cells)
    pair_by(notebook_format.role, all_cells)

    candidates = [
        (_share_of_words(cell, today[new]), old, new)
        for old, cell in lesson_cells.items()
        if old not in partners
        for new in unpaired_today()
        if _comparable(cell, today[new])
    ]
    for share, old, new in sorted(candidates, reverse=True):
        if share >= ALIKE and old not in partners and new not in partners.values():
            partners[old] = new
    return partners


def _share_of_words(old: Cell, new: Cell) -> float:
    old_words = set(re.findall(r"\w+", old["source"]))
    new_words = set(re.findall(r"\w+", new["source"]))
    return len(old_words & new_words) / max(len(old_words | new_words), 1)


def _comparable(old: Cell, new: Cell) -> bool:
    """Exercises, quizzes and settings are paired by role alone, because they all look alike."""
    roles = [notebook_format.role(old), notebook_format.role(new)]
    plain = all(not role or role.startswith("typed") for role in roles)
    return plain and old["cell_type"] == new["cell_type"]


class Addition(NamedTuple):
    """Lines that a learner added to one of the lesson's cells."""

    text: str
    at_the_top: bool


def addition(cell: Cell) -> Addition | None:
    """What the learner added, if that is all they did and it can go in a cell of its own.

    The id is a hash of the original text, so the added lines are those whose removal restores it.
    """
    if not from_a_lesson(cell):
        return None
    source = cell["source"]
    for id_without, start, end in without_each_passage(source):
        if id_without == cell["id"]:
            text = source[start:end].strip("\n")
            in_the_middle = start > 0 and end < len(source)
            if cell["cell_type"] == "code" and not _can_move(text, in_the_middle):
                return None
            return Addition(text, at_the_top=start == 0)
    return None


def _can_move(code: str, in_the_middle: bool) -> bool:
    """From the middle of a cell, only imports and comments can move without changing its result."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError):
        return False
    only_imports = all(isinstance(one, ast.Import | ast.ImportFrom) for one in statements)
    return only_imports or not in_the_middle
