"""Lays out a learner's own lines with the values that they took, as plain text."""

import ast
from collections import defaultdict
from typing import Any

import numpy as np

from course_lib.practice.exercises import Arguments
from course_lib.practice.function_source import body_nodes, quote_node
from course_lib.practice.slips.editable import Editable
from course_lib.practice.slips.limits import RoundCounter
from course_lib.practice.tracing import MOST_LINES_RUN, Described, Line, Trace, snapshot
from course_lib.practice.trials import run_limited
from course_lib.practice.values import show

MOST_LINES = 20
MOST_STEPS = 6  # that are shown from inside one line
WIDEST_VALUE = 70  # characters
SECONDS = 0.5  # for finding the steps inside the lines


def _shown(value: Any) -> str:
    if isinstance(value, Described):
        return value.words
    text = show(value, digits=4)
    if len(text) > WIDEST_VALUE:
        text = f"{text[:WIDEST_VALUE].rpartition(' ')[0]} ..."
    is_array = isinstance(value, np.ndarray)
    needs_shape = is_array and (value.ndim > 1 or "..." in text)
    return f"{text}, shape {value.shape}" if needs_shape else text


def _inner_steps(function: Editable, arguments: Arguments) -> dict[ast.AST, Any]:
    """The value of each part of the function that is worked out once, in the order of working."""
    nodes = {id(node): node for node in body_nodes(function.trees[0])}
    values: dict[ast.AST, list[Any]] = defaultdict(list)

    def watch(place: int, value: Any) -> Any:
        if place in nodes and len(values[nodes[place]]) < 2:
            values[nodes[place]].append(snapshot(value))
        return value

    run_limited(function.copy({}, RoundCounter(MOST_LINES_RUN), watch), arguments, SECONDS)
    return {node: taken[0] for node, taken in values.items() if len(taken) == 1}


def _steps_of(statement: ast.stmt, steps: dict[ast.AST, Any], function: Editable) -> list[str]:
    """The steps on the way to a simple statement's value."""
    whole = getattr(statement, "value", None)
    inside = set(ast.walk(whole)) if whole else set()
    if not isinstance(statement, ast.Return):
        inside.discard(whole)  # the variable shows this one
    rows = [
        f"{function.text(node)} is {_shown(value)}"
        for node, value in steps.items()
        if node in inside
        and node.lineno == node.end_lineno  # type: ignore[attr-defined]
        and function.text(node) != _shown(value)
        and not isinstance(value, Described)
    ]
    return list(dict.fromkeys(rows))[:MOST_STEPS]


def _variables_of(line: Line) -> list[str]:
    rows = []
    for label, values in line.values.items():
        more = ", and so on" if line.counts[label] > len(values) else ""
        rows.append(f"{label} is {', then '.join(map(_shown, values))}{more}")
    return rows


def table(trace: Trace, arguments: Arguments, function: Editable | None) -> str:
    """Each line that ran, above its values. Empty if there are no values to show.

    If the `function` may be copied, a copy supplies the steps inside each line too.
    """
    steps = _inner_steps(function, arguments) if function and trace.lines else {}
    rows, has_values = [], False
    for _, line in sorted(trace.lines.items())[:MOST_LINES]:
        values = _steps_of(line.statement, steps, function) if function else []
        values += _variables_of(line)
        rows += [quote_node(trace.function, line.statement).text, *(f"    {v}" for v in values)]
        has_values = has_values or bool(values)
    if trace.cut_short or len(trace.lines) > MOST_LINES:
        rows.append("(The rest of the call is left out.)")
    return "\n".join(rows) if has_values else ""
