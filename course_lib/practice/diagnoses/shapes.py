"""Diagnoses of results of the wrong sort: nothing, the wrong shape or order, NaN."""

import ast

import numpy as np

from course_lib.practice.display import Feedback
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import as_numbers, describe, parts, same_form


def _is_none(trial: Trial) -> bool:
    return trial.actual is None and not trial.outcome.error


def nothing_returned(attempt: Attempt) -> Feedback | None:
    trial = attempt.first(_is_none)
    if trial is None:
        return None
    last_line = trial.trace.last_line
    if last_line and isinstance(last_line.statement, ast.Return) and not trial.outcome.printed:
        message = "For this input your function reaches `return`, but with the value `None`."
        return attempt.verdict(None, message, trial)
    if not attempt.always(_is_none):
        message = "For this input your function returns nothing. Does every branch have a `return`?"
    elif trial.outcome.printed:
        message = """Your function prints, but returns nothing. `print` shows a value to you;
            `return` hands it to the code that called the function."""
    elif trial.outcome.changed is not None:
        message = """Your function changes its argument and returns nothing. Leave the argument as
            it is, and `return` a new value."""
    else:
        message = "Your function returns nothing. Its result needs `return` in front of it."
    return attempt.verdict("no_return", message, trial)


def swapped_results(attempt: Attempt) -> Feedback | None:
    if not attempt.always(lambda trial: trial.gave((parts(trial.expected) or [])[::-1])):
        return None
    return attempt.verdict(
        "swapped_results",
        "These are the right values in the opposite order. See which the task asks for first.",
    )


def wrong_shape(attempt: Attempt) -> Feedback | None:
    trial = attempt.first(lambda trial: not trial.well_formed)
    if trial is None or (isinstance(trial.expected, str) and isinstance(trial.actual, str)):
        return None
    actual, expected, subject = trial.actual, trial.expected, "The result"
    if isinstance(expected, tuple) and len(items := parts(actual) or []) == len(expected):
        place = next(at for at, item in enumerate(items) if not same_form(item, expected[at]))
        actual, expected, name = items[place], expected[place], attempt.exercise.part_name(place)
        subject = name[0].upper() + name[1:]
    elif not isinstance(expected, tuple) and (numbers := as_numbers(actual)) is not None:
        actual = actual if isinstance(actual, tuple) else numbers
    if describe(actual) == describe(expected):
        return None  # they differ deeper inside, which the evidence shows
    got = getattr(as_numbers(actual), "shape", None)
    wanted = getattr(as_numbers(expected), "shape", None)
    cause = "wrong_shape"
    if isinstance(actual, str):
        advice = "Return the value itself, not a sentence or a formatted string."
    elif callable(actual):
        advice = "A function or method needs brackets to run, as in `x.mean()`."
    elif got is None or wanted is None or isinstance(expected, tuple):
        advice = "Look at what follows `return`."
    elif attempt.always(lambda trial: trial.has(trial.wanted)):
        cause, advice = (
            "right_values_wrong_shape",
            "The values are right. Print the `.shape` of each step, to see where it changes.",
        )
    elif got == wanted[::-1]:
        advice = "Which way should the rows and the columns run?"
    elif len(wanted) == 1 and got == (wanted[0], wanted[0]):
        advice = "Print the `.shape` of each step, to see where a table first appears."
    elif len(got) > len(wanted):
        advice = "Print it. Should its values be combined, or do you need only some of them?"
    elif len(got) < len(wanted):
        advice = "Print the `.shape` of each step, to see where a dimension is lost."
    else:
        advice = "Print the `.shape` of each step, to see where the sizes go astray."
    return attempt.verdict(
        cause,
        f"{subject} should be {describe(expected)}, but yours is {describe(actual)}. {advice}",
        trial,
    )


def not_finite(attempt: Attempt) -> Feedback | None:
    if trial := attempt.first(lambda trial: np.isnan(trial.got).any()):
        message = """For this input your result holds NaN, "not a number". Steps that give
            NaN include 0 / 0, the mean of no values, and the root of a negative number."""
    elif trial := attempt.first(lambda trial: np.isinf(trial.got).any()):
        message = """For this input your result is infinite. Steps that give infinity include a
            division by zero, the logarithm of zero, and a value too large to store."""
    else:
        return None
    return attempt.verdict("not_finite", message, trial)
