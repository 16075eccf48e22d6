"""A wrong function may be right in itself, and call another exercise's function that is wrong."""

import inspect
from dataclasses import replace
from typing import Any

from course_lib.lessons import lesson
from course_lib.practice import catalogue
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Function
from course_lib.practice.function_source import body_nodes, definition
from course_lib.practice.functions import judge_function


def with_wrong_helper(exercise: Function, function: Any, feedback: Feedback) -> Feedback:
    """The feedback, led by a note if the function calls one that fails its own exercise."""
    if feedback.status != "incorrect" or not inspect.isfunction(function):
        return feedback
    if not exercise.lesson or lesson(exercise.lesson).is_exam:
        return feedback
    names = {getattr(node, "id", "") for node in body_nodes(definition(function))}
    from_notebook = names - {*function.__code__.co_varnames, exercise.name}
    for other in catalogue.of_lesson(lesson(exercise.lesson), "exercises").values():
        if not isinstance(other, Function) or other.name not in from_notebook:
            continue
        verdict = judge_function(other, function.__globals__.get(other.name))
        if not verdict and verdict.cause != "cannot_call":
            note = (
                f"Your function uses `{other.name}`, which does not pass its own exercise yet. "
                f"Get `{other.check_call}` to pass, and then run this cell again."
            )
            return replace(feedback, diagnosis=f"{note}\n\n{feedback.diagnosis}")
    return feedback
