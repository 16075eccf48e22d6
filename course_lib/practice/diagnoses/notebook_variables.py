"""Diagnoses about names: a notebook variable that is read, or an argument that is not."""

import ast
import builtins
from collections.abc import Iterator
from itertools import combinations, islice, product
from types import ModuleType
from typing import Any

import numpy as np

from course_lib.common.wording import listed
from course_lib.practice.diagnoses.python_slips import MOST_EDITS
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import AnyFunction
from course_lib.practice.function_source import (
    body_nodes,
    definition,
    outside_values,
    own_variables,
    parameters,
    quote_name,
    reads,
    unread_parameters,
)
from course_lib.practice.slips.editable import Editable
from course_lib.practice.slips.edits import ROWS
from course_lib.practice.slips.expressions import name as name_node
from course_lib.practice.trials import Attempt, count_rows
from course_lib.practice.values import as_numbers

# For each notebook variable, what to read in its place: one of the function's own, or `ROWS`.
Swaps = dict[str, str]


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


def _possible_swaps(variables: list[str], own: list[str]) -> Iterator[Swaps]:
    """Every way to replace some of the notebook's variables, with the fewest first."""
    for size in range(1, len(variables) + 1):
        for chosen in combinations(variables, size):
            for replacements in product([*own, ROWS.id], repeat=size):
                yield dict(zip(chosen, replacements, strict=True))


def _with_swaps(function: Editable, swaps: Swaps) -> AnyFunction:
    """A copy of the function that reads its own variables in place of some of the notebook's."""
    places = [node for node in reads(function.trees[0]) if node.id in swaps]

    def call(*arguments: Any) -> Any:
        copy = function.copy({node: name_node(swaps[node.id]) for node in places})
        copy.__globals__[ROWS.id] = count_rows(arguments)
        return copy(*arguments)

    return call


def _swaps_that_mend(attempt: Attempt, variables: list[str]) -> Swaps | None:
    if attempt.editable is None:
        return None
    own = own_variables(attempt.editable.trees[0])
    for swaps in islice(_possible_swaps(variables, own), MOST_EDITS):
        if attempt.is_mended_by(_with_swaps(attempt.editable, swaps)):
            return swaps
    return None


def _describe_swap(attempt: Attempt, variable: str, own: str) -> str:
    needed = "the argument" if own in _given_parameters(attempt) else "its own variable"
    needed = "the length of its argument" if own == ROWS.id else f"{needed} {code(own)}"
    return f"{code(variable)} where it needs {needed}"


def _returned_names(attempt: Attempt) -> list[str]:
    """The variables that stand alone after `return`, or between its commas."""
    nodes = body_nodes(definition(attempt.function))
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    parts = [part for result in results for part in getattr(result, "elts", [result])]
    return [part.id for part in parts if isinstance(part, ast.Name)]


def notebook_variable(attempt: Attempt) -> Feedback | None:
    """The function reads the notebook's data where it should read its own."""
    outside = outside_values(attempt.function)
    variables = [name for name, value in outside.items() if as_numbers(value) is not None]
    if swaps := _swaps_that_mend(attempt, variables):
        uses = ", and ".join(_describe_swap(attempt, *swap) for swap in swaps.items())
        return attempt.verdict(
            "notebook_variable",
            f"Your function reads the notebook variable {uses}.",
            where=quote_name(attempt.function, next(iter(swaps))),
        )
    returned = _returned_names(attempt)
    fixed = [name for name in variables if name in returned or np.ndim(outside[name])]
    if not (attempt.failures and fixed):
        return None
    unread = unread_parameters(definition(attempt.function))
    unused = [name for name in _given_parameters(attempt) if name in unread]
    also = f", and never uses its argument {code(unused[0])}" if unused else ""
    return attempt.verdict(
        "reads_the_notebook",
        f"""Your function reads {listed(map(code, fixed))} from the notebook{also}. The test inputs
        are not the notebook's data, so work from the arguments alone.""",
        where=quote_name(attempt.function, fixed[0]),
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
