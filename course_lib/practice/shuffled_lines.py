"""The last help before a solution: its lines, in an order that does not work."""

import ast
import io
import random
import textwrap
import tokenize
from itertools import combinations
from typing import NamedTuple

from course_lib.practice import plain_source
from course_lib.practice.exercises import Exercise, Function

HEADING = "The solution's lines, out of order"
ADVICE = "Put them in order, and indent any that belong inside a function, a loop or an `if`."


class _Line(NamedTuple):
    """A line as Python counts them: it goes on until its brackets are closed."""

    text: str
    sets: set[str]
    reads: set[str]


def _spans(source: str) -> list[range]:
    """The rows of text that each line takes up. Blank rows and comments belong to none."""
    spans, start = [], None
    for token in tokenize.generate_tokens(io.StringIO(f"{source}\n").readline):
        if token.type == tokenize.NEWLINE and start:
            spans.append(range(start, token.end[0] + 1))
            start = None
        elif token.string.strip() and token.type != tokenize.COMMENT:
            start = start or token.start[0]
    return spans


def _lines(source: str) -> list[_Line]:
    rows, nodes = source.splitlines(), list(ast.walk(ast.parse(source)))
    lines = []
    for span in _spans(source):
        line = _Line(textwrap.dedent("\n".join(rows[row - 1] for row in span)), set(), set())
        for node in nodes:
            if getattr(node, "lineno", 0) not in span:
                continue
            if isinstance(node, ast.Name):
                (line.sets if isinstance(node.ctx, ast.Store) else line.reads).add(node.id)
            elif isinstance(node, ast.alias):
                line.sets.add(node.asname or node.name)
        lines.append(line)
    return lines


def _must_come_first(lines: list[_Line]) -> list[tuple[int, int]]:
    """The pairs of lines that cannot change places, as (earlier, later)."""
    pairs = []
    for earlier, later in combinations(range(len(lines)), 2):
        already_set = set().union(*(line.sets for line in lines[:earlier]))
        sets_what_is_read = (lines[earlier].sets - already_set) & lines[later].reads
        is_last_return = later == len(lines) - 1 and lines[later].text.startswith("return")
        if sets_what_is_read or is_last_return:
            pairs.append((earlier, later))
    return pairs


def shuffled_lines(exercise: Exercise) -> str:
    """The lines, in the same order every time. Empty if there is one line, or no order is wrong."""
    source = exercise.solution
    if isinstance(exercise, Function):
        source = textwrap.dedent(plain_source.split(plain_source.plain(exercise.reference))[1])
    lines = _lines(source)
    if not (pairs := _must_come_first(lines)):
        return ""
    order, shuffler = list(range(len(lines))), random.Random(exercise.id)
    while all(order.index(earlier) < order.index(later) for earlier, later in pairs):
        shuffler.shuffle(order)
    return "\n".join(lines[place].text for place in order)
