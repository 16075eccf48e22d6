"""Diagnoses about names: a notebook variable that is read, or an argument that is not."""

import builtins
from collections.abc import Iterator
from itertools import combinations, islice, product
from types import ModuleType
from typing import Any

import numpy as np

from course_lib.practice.diagnoses.python_slips import MOST_EDITS
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import AnyFunction
from course_lib.practice.function_source import (
    definition,
    outside_values,
    parameters,
    quote_name,
    unread_parameters,
)
from course_lib.practice.slips.editable import Editable
from course_lib.practice.trials import Attempt, count_rows
from course_lib.practice.values import as_numbers

# For each notebook variable, the argument to put in its place. None stands for the number of rows.
Swaps = dict[str, str | None]


def overwritten(attempt: Attempt) -> Feedback | None:
    """Another cell has reused `np`, or the name of one of Python's own functions."""
    if not attempt.first(lambda trial: trial.outcome.error):
        return None
    for name, value in outside_values(attempt.function).items():
        if name == "np" and not isinstance(value, ModuleType):
            cure = "is no longer NumPy. Rename that variable, and run the lesson's first cell again"
        elif callable(vars(builtins).get(name)) and not callable(value):
            cure = f"is no longer Python's function. Rename that variable, and run `del {name}`"
        else:
            continue
        message = f"A line in this notebook has given `{name}` a new value, so it {cure}."
        where = quote_name(attempt.function, name)
        return attempt.verdict("overwritten_name", message, where=where)
    return None


def _given_parameters(attempt: Attempt) -> list[str]:
    """The learner's names for the arguments that the exercise passes."""
    return parameters(definition(attempt.function))[: len(attempt.exercise.cases[0])]


def _possible_swaps(variables: list[str], arguments: list[str]) -> Iterator[Swaps]:
    """Every way to replace some of the notebook's variables, with the fewest first."""
    for size in range(1, len(variables) + 1):
        for chosen in combinations(variables, size):
            for replacements in product([*arguments, None], repeat=size):
                yield dict(zip(chosen, replacements, strict=True))


def _with_swaps(function: Editable, swaps: Swaps, names: list[str]) -> AnyFunction:
    """A copy of the function that reads its arguments in place of some notebook variables."""

    def call(*arguments: Any) -> Any:
        copy, given = function.copy({}), dict(zip(names, arguments, strict=False))
        for variable, argument in swaps.items():
            copy.__globals__[variable] = given[argument] if argument else count_rows(arguments)
        return copy(*arguments)

    return call


def _swaps_that_mend(attempt: Attempt, variables: list[str]) -> Swaps | None:
    if attempt.editable is None:
        return None
    names = _given_parameters(attempt)
    for swaps in islice(_possible_swaps(variables, names), MOST_EDITS):
        if attempt.is_mended_by(_with_swaps(attempt.editable, swaps, names)):
            return swaps
    return None


def _describe_swap(variable: str, argument: str | None) -> str:
    needed = f"the argument {code(argument)}" if argument else "the length of its argument"
    return f"{code(variable)} where it needs {needed}"


def notebook_variable(attempt: Attempt) -> Feedback | None:
    """The function reads the notebook's data where it should read an argument, or its length."""
    outside = outside_values(attempt.function)
    variables = [name for name, value in outside.items() if as_numbers(value) is not None]
    if swaps := _swaps_that_mend(attempt, variables):
        uses = ", and ".join(_describe_swap(*swap) for swap in swaps.items())
        return attempt.verdict(
            "notebook_variable",
            f"""Your function reads the notebook variable {uses}. So it works
            only on the notebook's own data.""",
            where=quote_name(attempt.function, next(iter(swaps))),
        )
    arrays = [name for name in variables if np.ndim(outside[name])]
    if not (attempt.failures and arrays):
        return None
    unread = unread_parameters(definition(attempt.function))
    unused = [name for name in _given_parameters(attempt) if name in unread]
    why = f"and never uses its argument {code(unused[0])}" if unused else "which never changes"
    return attempt.verdict(
        "notebook_variable",
        f"""Your function reads the notebook variable {code(arrays[0])}, {why}. Work from the
        arguments alone.""",
        where=quote_name(attempt.function, arrays[0]),
    )


def unused_argument(attempt: Attempt) -> Feedback | None:
    """The function never reads an argument that the solution does read."""
    exercise = attempt.exercise
    unread = unread_parameters(definition(attempt.function))
    not_needed = unread_parameters(definition(exercise.reference))
    for name, name_in_solution in zip(
        _given_parameters(attempt), exercise.parameters, strict=False
    ):
        if name in unread and name_in_solution not in not_needed:
            return attempt.verdict(
                "unused_argument",
                f"""Your function never uses its argument {code(name)}.
                The test inputs differ, so no fixed value can stand in for it.""",
            )
    return None
