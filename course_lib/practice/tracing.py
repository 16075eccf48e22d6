"""Notes the values that a function's lines take, during a call that a check makes anyway.

Nothing is run a second time, and only plain data is looked into. So tracing has no effects of its
own, whatever the function does.
"""

import ast
import sys
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from course_lib.practice.function_source import body_nodes, definition
from course_lib.practice.slips.purity import is_plain_data

MOST_LINES_RUN = 300  # after which the call goes on without being traced
MOST_KEPT = 4  # values of one variable on one line
MOST_NUMBERS = 200  # in a value that is kept
IN_PLACE = ("append", "extend", "insert", "remove", "reverse", "sort", "fill")
CONDITION = "the condition"


@dataclass(frozen=True)
class Described:
    """Stands in for a value that is too large to keep, or is not plain data."""

    words: str


def snapshot(value: Any) -> Any:
    """A copy of a value as it is now, or a description of it."""
    if is_plain_data(value, MOST_NUMBERS):
        return deepcopy(value)
    if type(value) is np.ndarray:
        return Described(f"an array of shape {value.shape}")
    return Described(f"a value of type {type(value).__name__}")


def _changed_variables(statement: ast.stmt) -> list[str]:
    """The variables that a statement sets, or changes in place."""
    targets: list[Any] = []
    match statement:
        case ast.Assign():
            targets = statement.targets
        case ast.AugAssign() | ast.AnnAssign() | ast.For():
            targets = [statement.target]
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)) if method.attr in IN_PLACE:
            targets = [method.value]
    parts = [part for target in targets for part in getattr(target, "elts", [target])]
    owners = [part.value if isinstance(part, ast.Subscript) else part for part in parts]
    return [owner.id for owner in owners if isinstance(owner, ast.Name)]


def _statements_by_line(function: Any) -> dict[int, ast.stmt]:
    """The statement that each line is in. If several start on a line, the first stands for all."""
    statements = [node for node in body_nodes(definition(function)) if isinstance(node, ast.stmt)]
    within = {
        number: one
        for one in statements
        for number in range(one.lineno, (one.end_lineno or one.lineno) + 1)
    }
    return within | {one.lineno: one for one in reversed(statements)}


@dataclass
class Line:
    """A statement that ran, with the first values of each variable that it changed."""

    statement: ast.stmt
    values: dict[str, list[Any]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)  # of all the values, kept or not

    def note(self, label: str, value: Any) -> None:
        self.counts[label] += 1
        if self.counts[label] <= MOST_KEPT:
            self.values.setdefault(label, []).append(snapshot(value))


class Trace:
    """What one call of a function did, line by line. Its helpers are not traced."""

    def __init__(self, function: Any = None) -> None:
        self.function = function
        self.lines: dict[int, Line] = {}  # by number
        self.last_line: Line | None = None
        self.cut_short = False
        self._lines_run, self._raised, self._begun = 0, False, False
        self._statements = _statements_by_line(function)

    def call(self, *arguments: Any) -> Any:
        """Call the function. A debugger that is running is left alone, and nothing is noted."""
        if sys.gettrace() or not self._statements:
            return self.function(*arguments)
        sys.settrace(self._on_call)
        try:
            return self.function(*arguments)
        finally:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._begun or frame.f_code is not self.function.__code__:
            return None
        self._begun = True
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception":
            self._raised = True
        elif event == "return":
            self._finish_line(frame, None)
        elif statement := self._statements.get(frame.f_lineno):
            self._begin_line(frame, statement)
        self._lines_run += 1
        if self._lines_run > MOST_LINES_RUN:
            self.cut_short, self.last_line = True, None
            sys.settrace(None)
        return self._on_event

    def _begin_line(self, frame: FrameType, statement: ast.stmt) -> None:
        if self.last_line and self.last_line.statement is statement:
            return  # another line of one long statement, or another round of a comprehension
        self._finish_line(frame, statement)
        self.last_line = self.lines.setdefault(statement.lineno, Line(statement))
        self._raised = False

    def _finish_line(self, frame: FrameType, following: ast.stmt | None) -> None:
        """Note what the line that has just run did."""
        if self.last_line is None or self._raised:
            return
        statement = self.last_line.statement
        if isinstance(statement, ast.If | ast.While | ast.For):
            if statement.body[0].lineno == statement.lineno:
                return  # written on one line, so which way it went cannot be seen
            entered = following is not None and following in ast.walk(statement.body[0])
            if not isinstance(statement, ast.For):
                self.last_line.note(CONDITION, entered)
            if not entered:
                return
        for variable in _changed_variables(statement):
            if variable in frame.f_locals:
                self.last_line.note(variable, frame.f_locals[variable])
