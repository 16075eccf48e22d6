"""Which of today's cells each of a learner's cells corresponds to, and what they did to it."""

import ast
import re
from collections.abc import Callable
from itertools import accumulate, combinations

from course_lib.lessons import notebook_format
from course_lib.lessons.notebook_format import Cell

ALIKE = 0.4  # the share of their words that two versions of one cell have in common
MOST_LINES = 200  # of a cell that is searched for added lines


def from_a_lesson(cell: Cell) -> bool:
    """Whether its id is of the course's kind. JupyterLab gives a new cell a much longer one."""
    return bool(re.fullmatch("[0-9a-f]{8}", cell["id"]))


def pair(theirs: list[Cell], today: list[Cell]) -> dict[int, int]:
    """For each of their cells that has a counterpart in today's lesson, the places of both."""
    partners: dict[int, int] = {}

    def free() -> list[int]:
        return sorted(set(range(len(today))) - set(partners.values()))

    def match(key: Callable[[Cell], str], among: Callable[[Cell], bool]) -> None:
        places = {key(today[place]): place for place in reversed(free())}
        for place, cell in enumerate(theirs):
            if place not in partners and among(cell) and key(cell) and key(cell) in places:
                partners[place] = places.pop(key(cell))

    # The surest evidence comes first. A pasted copy has its original's mark, but a new id.
    match(lambda cell: cell["id"], from_a_lesson)
    match(notebook_format.given_role, from_a_lesson)
    match(lambda cell: cell["source"], lambda cell: True)
    match(notebook_format.role, from_a_lesson)
    match(notebook_format.role, lambda cell: True)

    words = {place: _words(today[place]) for place in free()}
    scores = [
        (len(mine & words[new]) / len(mine | words[new]), old, new)
        for old, cell in enumerate(theirs)
        if old not in partners and from_a_lesson(cell) and (mine := _words(cell))
        for new in words
        if _comparable(cell, today[new])
    ]
    for score, old, new in sorted(scores, reverse=True):
        if score >= ALIKE and old not in partners and new not in partners.values():
            partners[old] = new
    return partners


def _words(cell: Cell) -> set[str]:
    return set(re.findall(r"\w+", cell["source"]))


def _comparable(old: Cell, new: Cell) -> bool:
    """Exercises, quizzes and settings go by their roles alone: they all look alike."""
    plain = all(
        notebook_format.role(cell).partition(" ")[0] in ("", "typed") for cell in (old, new)
    )
    return plain and old["cell_type"] == new["cell_type"]


def addition(cell: Cell) -> tuple[str, bool] | None:
    """If all they did was add a passage that can stand alone: its text, and whether it came first.

    The id is a hash of the original, so the passage is whatever must go for the two to match.
    """
    source, is_code = cell["source"], cell["cell_type"] == "code"
    lines = source.splitlines(keepends=True)
    if not from_a_lesson(cell) or len(lines) > MOST_LINES:
        return None
    for start, end in combinations([0, *accumulate(map(len, lines))], 2):
        if notebook_format.cell_id((source[:start] + source[end:]).strip()) == cell["id"]:
            passage, inside = source[start:end].strip("\n"), start > 0 and end < len(source)
            return None if is_code and not _stands_alone(passage, inside) else (passage, start == 0)
    return None


def _stands_alone(code: str, inside: bool) -> bool:
    """From the middle of a cell, only imports and comments can move without changing its result."""
    try:
        body = ast.parse(code).body
    except (SyntaxError, ValueError):
        return False
    return not inside or all(isinstance(line, ast.Import | ast.ImportFrom) for line in body)
