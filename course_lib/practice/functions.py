"""Judges a learner's function by the results that it gives."""

import ast
import inspect
from typing import Any

import numpy as np

from course_lib.practice.answers import GAP_LEFT
from course_lib.practice.diagnoses import diagnose
from course_lib.practice.diagnoses.integers import wrong_on_integers
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import Function, Repair
from course_lib.practice.function_source import body_nodes, definition, has_same_body, quote_node
from course_lib.practice.no_interaction import no_interaction
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import describe, leaves

BLANK = Feedback("not_attempted", "Replace `...` with your code, then run the cell again.")


def judge_function(exercise: Function, function: Any) -> Feedback:
    if function is ...:
        return BLANK
    if complaint := _cannot_call(exercise, function):
        return Feedback("incorrect", complaint, cause="cannot_call")
    try:
        with no_interaction(function):
            attempt = Attempt(exercise, function)
            return _judge_right(attempt) if attempt.correct else _judge_wrong(attempt)
    except Exception as error:  # a result so odd that looking at it fails
        advice = "Your result could not be compared with the right one. Return plain numbers."
        return Feedback("incorrect", advice, repr(error)[:300])


def _cannot_call(exercise: Function, function: Any) -> str:
    """Why the answer cannot be called with the exercise's arguments; empty if it can."""
    if not callable(function):
        return (
            f"`check` needs the function itself, and got {describe(function)}. Write its name "
            f"with no brackets or quotes: `{exercise.check_call}`. If you did, another line has "
            f"reused the name `{exercise.name}`, so run its `def` again."
        )
    try:
        signature = inspect.signature(function)
        signature.bind(*exercise.cases[0])
    except ValueError:  # some built-in functions do not say what they take
        pass
    except TypeError:
        return (
            f"The function must take `({', '.join(exercise.parameters)})`, in that order. "
            f"Yours takes {code('(' + ', '.join(signature.parameters) + ')')}."
        )
    return ""


def _has_gap(trial: Trial) -> bool:
    """Whether a `...` reached the result, or broke the arithmetic on the way."""
    error = trial.outcome.error
    if isinstance(error, TypeError | AttributeError):
        return "'ellipsis'" in str(error)
    if isinstance(trial.actual, np.ndarray) and trial.actual.dtype == object:
        return any(item is ... for item in trial.actual.flat)
    return any(leaf is ... for leaf in leaves(trial.actual))


def _gap_left(attempt: Attempt) -> Feedback:
    """The verdict on a function that still has a `...`."""
    nodes = body_nodes(definition(attempt.function))
    if nodes and all(isinstance(node, ast.Return | ast.Expr | ast.Constant) for node in nodes):
        return BLANK  # it has nothing else
    values = [getattr(node, "value", None) for node in nodes if isinstance(node, ast.stmt)]
    gaps = [one for one in values if isinstance(one, ast.Constant) and one.value is ...]
    if not gaps:
        message = "A `...` is still to be replaced, in this function or in one that it calls."
        return Feedback("incorrect", message, cause=GAP_LEFT)
    return _gap_at(attempt, gaps[0])


def _starter_gap(attempt: Attempt, stub: ast.FunctionDef) -> ast.expr | None:
    """A call or an index that still has the starter's `...`. Some, as `.loc[...]`, run quietly."""
    given = {ast.dump(node) for node in ast.walk(stub)}
    for node in body_nodes(definition(attempt.function)):
        if isinstance(node, ast.Call | ast.Subscript) and ast.dump(node) in given:
            for part in ast.iter_child_nodes(node):
                if isinstance(part, ast.Constant) and part.value is ...:
                    return part
    return None


def _gap_at(attempt: Attempt, gap: ast.expr) -> Feedback:
    line, quoted = quote_node(attempt.function, gap)
    message = f"The `...` on line {line} is still to be replaced."
    return Feedback("incorrect", message, quoted, cause=GAP_LEFT, line=line)


def _judge_right(attempt: Attempt) -> Feedback:
    """The verdict on a function that passes every trial, which are made with floats."""
    if (feedback := wrong_on_integers(attempt)) is not None:
        return feedback
    return Feedback("correct", f"Right on all {len(attempt.trials)} test inputs.")


def _judge_wrong(attempt: Attempt) -> Feedback:
    exercise = attempt.exercise
    stub = ast.parse(exercise.stub).body[-1]  # what is given stands above it
    assert isinstance(stub, ast.FunctionDef)
    if has_same_body(attempt.function, stub):
        if isinstance(exercise, Repair):
            return Feedback("not_attempted", "Mend the function, then run the cell again.")
        return BLANK
    if gap := _starter_gap(attempt, stub):
        return _gap_at(attempt, gap)
    if attempt.first(_has_gap):
        return _gap_left(attempt)
    return diagnose(attempt)
