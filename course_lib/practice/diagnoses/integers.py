"""Tries a function that is right on floats with integers too, such as its own example has."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from course_lib.practice import function_source
from course_lib.practice.diagnoses import crashes
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Arguments, Function, as_arguments
from course_lib.practice.function_source import Quote
from course_lib.practice.slips.expressions import name
from course_lib.practice.slips.limits import called_name
from course_lib.practice.trials import Attempt, Trial, run_limited
from course_lib.practice.values import is_integer_array, leaves

KEEP_INTEGERS = ("zeros_like", "ones_like", "empty_like", "full_like", "copy", "array", "asarray")
CAUSE = "fails_on_integers"
HAPPENS = "Your function is right when these numbers are floats, but not when they are integers."
NO_FRACTIONS = """An array of integers cannot hold fractions. `np.zeros_like(a)` and `a.copy()` give
    one whenever `a` holds integers. `np.zeros(a.shape)` and `a.astype(float)` give floats."""


def _as_integers(value: Any) -> Any:
    """A float or an array of floats as integers, if all its numbers are whole."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    is_floats = isinstance(value, np.ndarray) and value.dtype.kind == "f"
    if is_floats and np.isfinite(value).all() and (value == value.round()).all():
        return value.astype(np.int64)
    return value


def integer_cases(exercise: Function) -> Iterator[tuple[Arguments, Arguments]]:
    """The example, and each input with whole numbers: as floats, and then as integers."""
    if exercise.example is not None:
        example = as_arguments(exercise.example)
        yield example, tuple(map(_as_integers, example))
    for floats in exercise.cases:
        integers = tuple(map(_as_integers, floats))
        if any(new is not old for new, old in zip(integers, floats, strict=True)):
            yield floats, integers


def wrong_on_integers(attempt: Attempt) -> Feedback | None:
    """Feedback if the function fails on its example, or on integers where the solution does not."""
    exercise = attempt.exercise
    for floats, integers in integer_cases(exercise):
        expected = run_limited(exercise.reference, floats).value
        trial = Trial(
            integers, expected, run_limited(attempt.function, integers), exercise.tolerance
        )
        if trial.passed or not trial.is_passed_by(exercise.reference):
            continue
        if not replace(trial, arguments=floats).is_passed_by(attempt.function):
            message = "Your function does not give the result that the task's example shows."
            return attempt.verdict("fails_the_example", message, trial, _error(attempt, trial))
        return _explain(attempt, trial)
    return None


def _error(attempt: Attempt, trial: Trial) -> Quote | None:
    return crashes.evidence(attempt, trial) if trial.outcome.error else None


def _explain(attempt: Attempt, trial: Trial) -> Feedback:
    if made_at := _integer_array_at_fault(attempt, trial):
        advice = f"Line {made_at.line} makes an array of integers. {NO_FRACTIONS}"
    elif any(map(is_integer_array, leaves(trial.actual))) or "Cannot cast" in str(
        trial.outcome.error
    ):
        advice = NO_FRACTIONS
    else:
        advice = "Print the `.dtype` of each step, to see which one needs floats."
    return attempt.verdict(CAUSE, f"{HAPPENS} {advice}", trial, made_at or _error(attempt, trial))


def _integer_array_at_fault(attempt: Attempt, trial: Trial) -> Quote | None:
    """The line that makes an array, if turning that array into floats mends the function."""
    if attempt.editable is None:
        return None
    for node in function_source.body_nodes(function_source.definition(attempt.function)):
        if isinstance(node, ast.Call) and called_name(node) in KEEP_INTEGERS:
            as_array = ast.Attribute(name("_np"), "asarray", ast.Load())
            as_floats = ast.Call(as_array, [node, ast.Constant("float64")], [])
            if attempt.is_mended_by(attempt.editable.copy({node: as_floats}), [trial]):
                return function_source.quote_node(attempt.function, node)
    return None
