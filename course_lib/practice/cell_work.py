"""Reads the cell that calls `check`, for work that the value of the answer does not show.

None of the cell's code is run again.
"""

import ast
import linecache
import operator
from collections.abc import Callable
from dataclasses import replace
from types import FrameType
from typing import Any

import numpy as np

from course_lib.practice.answers import GAP_LEFT
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import ByHand, Choose, Exercise, Function
from course_lib.practice.slips.editable import Changes
from course_lib.practice.slips.expressions import brackets

HELP_CALLS = {"check", "hint", "solution"}
MOST_NODES = 300  # in the arithmetic of one answer
OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def statements_so_far(frame: FrameType) -> list[ast.stmt]:
    """The statements of a cell, down to the line that is running. None inside a function."""
    if frame.f_locals is not frame.f_globals:
        return []
    try:
        cell = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except (SyntaxError, ValueError):
        return []
    return [statement for statement in cell.body if statement.lineno <= frame.f_lineno]


def with_cell_work(
    exercise: Exercise, answer: Any, feedback: Feedback, cell: list[ast.stmt]
) -> Feedback:
    """The feedback, corrected by what the cell shows."""
    if not isinstance(exercise, Function | ByHand | Choose):
        return feedback
    if feedback.status == "not_attempted":
        return _work_beside_the_stub(exercise, feedback, cell)
    if isinstance(exercise, Function):
        return _with_other_name(exercise, answer, feedback, cell)
    if _answer_is_left_over(exercise, cell):
        remark = "This cell does not set `answer`, so the check used the one that was set earlier."
        return replace(feedback, diagnosis=f"{feedback.diagnosis}\n\n{remark}")
    if isinstance(exercise, ByHand) and not feedback and feedback.cause is None:
        return _misplaced_brackets(exercise, answer, feedback, cell)
    return feedback


def _is_work(statement: ast.stmt) -> bool:
    names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return not isinstance(statement, ast.Import | ast.ImportFrom) and not names & HELP_CALLS


def _work_beside_the_stub(exercise: Exercise, feedback: Feedback, cell: list[ast.stmt]) -> Feedback:
    """The stub is as it was given, but the learner has added code of their own to the cell."""
    stub = set(map(ast.dump, ast.parse(exercise.stub).body))
    if not stub < {ast.dump(one) for one in cell if _is_work(one) or ast.dump(one) in stub}:
        return feedback
    name = code(exercise.name)
    message = f"This cell has code of yours, but the check looks only at {name}, which is "
    if isinstance(exercise, Function):
        message += f"still as it was given. Put your code inside {name}."
    else:
        message += "still `...`. Put your result in place of the `...`."
    return Feedback("incorrect", message, cause=GAP_LEFT)


def _with_other_name(
    exercise: Function, answer: Any, feedback: Feedback, cell: list[ast.stmt]
) -> Feedback:
    """The cell defines functions, but the one that is checked is left over from an earlier run."""
    defined = [one.name for one in cell if isinstance(one, ast.FunctionDef)]
    assigned = [ast.unparse(t) for one in cell if isinstance(one, ast.Assign) for t in one.targets]
    is_expected = getattr(answer, "__name__", "") == exercise.name
    if not (defined and is_expected) or exercise.name in defined + assigned:
        return feedback
    remark = (
        f"This cell defines {code(defined[-1])} and no {code(exercise.name)}, so the check used "
        f"the {code(exercise.name)} that was defined earlier."
    )
    return replace(feedback, diagnosis=f"{feedback.diagnosis}\n\n{remark}")


def _answer_is_left_over(exercise: Exercise, cell: list[ast.stmt]) -> bool:
    """Whether the cell checks `answer`, and has work of its own that never sets that name."""
    if not cell or ast.unparse(ast.parse(exercise.check_call)) not in ast.unparse(cell[-1]):
        return False
    names = [node for one in cell[:-1] for node in ast.walk(one) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return bool(assigned) and "answer" not in assigned


def _value(node: Any, changes: Changes, known: dict[str, Any]) -> Any:
    """The value of some arithmetic with the changes made. Anything else counts as NaN."""
    if node in changes:
        return _value(changes[node], {}, known)
    match node:
        case ast.Constant(value=int() | float() as number) if abs(number) < 1e300:
            return np.float64(number)
        case ast.Name():
            return known.get(node.id, np.nan)
        case ast.Tuple() | ast.List():
            items = [_value(item, changes, known) for item in node.elts]
            return np.array(items) if all(map(np.isscalar, items)) else np.nan
        case ast.UnaryOp() | ast.BinOp() if type(node.op) in OPERATIONS:
            sides = [node.operand] if isinstance(node, ast.UnaryOp) else [node.left, node.right]
            values = [_value(side, changes, known) for side in sides]
            if all(map(np.isscalar, values)):
                return OPERATIONS[type(node.op)](*values)
    return np.nan


def _answer_from(assignments: list[ast.Assign], changes: Changes) -> Any:
    known: dict[str, Any] = {}
    with np.errstate(all="ignore"):
        for one in assignments:
            known[ast.unparse(one.targets[0])] = _value(one.value, changes, known)
    return np.ravel(known.get("answer", np.nan))


def _misplaced_brackets(
    exercise: ByHand, answer: Any, feedback: Feedback, cell: list[ast.stmt]
) -> Feedback:
    """The cell's arithmetic gives the right answer if its steps are taken in another order."""
    assignments = [one for one in cell if isinstance(one, ast.Assign)]
    nodes = [node for one in assignments for node in ast.walk(one.value)]
    if len(nodes) > MOST_NODES:
        return feedback
    as_written = _answer_from(assignments, {})
    if not np.array_equal(as_written, np.ravel(answer)):
        return feedback
    for edit in (edit for node in nodes for edit in brackets(node)):
        if exercise.agree(_answer_from(assignments, edit.changes), exercise.numbers).all():
            question = edit.question.format(code(ast.unparse(edit.place)))
            message = f"With other brackets, your numbers give the right answer. {question}"
            return Feedback("incorrect", message, cause=edit.cause, line=edit.place.lineno)
    return feedback
