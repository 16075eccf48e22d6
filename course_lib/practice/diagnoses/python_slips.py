"""Slips in the Python, not in the maths. Most are confirmed by mending a copy and running it."""

import ast
import re
from functools import partial
from itertools import combinations, islice
from typing import Any

import numpy as np

from course_lib.common.safe_calls import run
from course_lib.practice import compiled
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import as_arguments
from course_lib.practice.slips.source_tree import definition
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import close, flat

MOST_EDITS = 300  # copies tried by one rule

OPERATORS = {
    ("*", "@"): """`*` multiplies value by value. This line needs the matrix product, which also
        adds the products up. Which operator is that?""",
    ("@", "*"): "`@` adds the products up. This line needs them value by value.",
    ("//", "/"): "`//` divides and then drops the fraction. This line needs ordinary division.",
}


def caret(attempt: Attempt) -> Feedback | None:
    for step in compiled.instructions(attempt.function):
        if step.opname == "BINARY_OP" and step.argrepr in ("^", "^="):
            message = "In Python `^` is not a power: it compares bits. A power is written `**`."
            return attempt.verdict(
                "caret", message, where=compiled.quote_step(attempt.function, step)
            )
    return None


def return_in_loop(attempt: Attempt) -> Feedback | None:
    loop = compiled.one_round_loop(attempt.function)
    if loop is None:
        return None
    return attempt.verdict(
        "return_in_loop",
        """Your loop stops in its first round, because something in it leaves at once. How far
        should that line be indented?""",
        where=compiled.quote_step(attempt.function, compiled.first_return(attempt.function, loop)),
    )


def wrong_operator(attempt: Attempt) -> Feedback | None:
    for (written, meant), message in OPERATORS.items():
        places = compiled.operators(attempt.function, written)
        for chosen in islice([*combinations(places, 1), *combinations(places, 2)], MOST_EDITS):
            mended = compiled.with_operator(attempt.function, chosen, meant)
            if attempt.mended_by(lambda _: mended):  # noqa: B023 - called at once
                lines = dict(compiled.quote_step(attempt.function, at) for at in chosen)
                where = compiled.Quote(next(iter(lines)), "\n".join(lines.values()))
                return attempt.verdict("wrong_operator", message, where=where)
    return None


def every_pair(attempt: Attempt) -> Feedback | None:
    """The results are those of the solution with one argument stood up as a column."""

    def with_column(place: int, power: int, *arguments: Any) -> Any:
        column = arguments[place][:, None]
        result = attempt.exercise(*arguments[:place], column, *arguments[place + 1 :])
        return result * len(column) ** power  # a sum over the table, divided by n² or by n

    for place, argument in enumerate(attempt.exercise.cases[0]):
        vector = getattr(argument, "ndim", 0) == 1 and not attempt.first(_is_just_misshapen)
        if vector and any(attempt.behaves_like(partial(with_column, place, s)) for s in (0, 1)):
            cause, why = _why_every_pair(attempt.function)
            happens = "Your result pairs every row with every other, and not each with its own."
            return attempt.verdict(cause, f"{happens} {why}")
    return None


def _why_every_pair(function: Any) -> tuple[str, str]:
    steps = list(compiled.instructions(function))
    words = {step.argval for step in steps if isinstance(step.argval, str)}
    if words & {"reshape", "newaxis"} or re.search(r":, ?None", _source(function)):
        return (
            "column_against_row",
            "That happens when shape (n, 1) meets shape (n,). Can both arrays stay flat?",
        )
    if sum(step.opname == "FOR_ITER" for step in steps) > 1:
        return (
            "nested_loops",
            "Two loops, one inside the other, do that. How can one loop walk along both arrays?",
        )
    return "every_pair", "Print the shape of each step, to see where one row meets all the others."


def _source(function: Any) -> str:
    tree = definition(function)
    return ast.unparse(tree) if tree else ""


def _is_just_misshapen(trial: Trial) -> bool:
    return not trial.well_formed and trial.has(trial.wanted)


def swapped_arguments(attempt: Attempt) -> Feedback | None:
    def swapped(i: int, j: int, *arguments: Any) -> Any:
        order = list(arguments)
        order[i], order[j] = order[j], order[i]
        return attempt.exercise(*order)

    names = attempt.exercise.parameters
    for i, j in combinations(range(len(attempt.exercise.cases[0])), 2):
        if attempt.behaves_like(partial(swapped, i, j)):
            return attempt.verdict(
                "swapped_arguments",
                f"""Your result is what you get with `{names[i]}` and `{names[j]}` swapped. Check
                their order in the `def` line, and the part that each plays in the formula.""",
            )
    return None


def constant_result(attempt: Attempt) -> Feedback | None:
    exercise, first = attempt.exercise, attempt.trials[0]
    if not attempt.always(lambda trial: trial.gave(first.actual)):
        return None
    if not np.isfinite(first.got).all() or not first.got.size:
        return None
    if exercise.example is not None:
        shown = flat(run(exercise.reference, as_arguments(exercise.example)).value)
        if close(first.got, shown, tolerance=0.01):
            return attempt.verdict(
                "example_typed_in",
                """Your function returns the example's answer whatever it is given. It is tested on
                other inputs, so it must work the answer out from its arguments.""",
            )
    return attempt.verdict(
        "constant_result",
        """Your function returns the same result for every input. Either it does not use its
        arguments, or they cancel out along the way.""",
    )


def unrepeatable(attempt: Attempt) -> Feedback | None:
    if attempt.behaves_like(attempt.function):
        return None
    return attempt.verdict(
        "unrepeatable",
        """The same input gives a different result each time. Does the function add to a variable
        that lives outside it, or draw random numbers without a seed?""",
    )


def changed_argument(attempt: Attempt) -> Feedback | None:
    trial = attempt.first(lambda trial: trial.outcome.changed is not None)
    if trial is None:
        return None
    name = attempt.exercise.parameters[trial.outcome.changed or 0]
    start = "The result is wrong, and" if attempt.failures else "The result is right, but"
    return attempt.verdict(
        "changed_argument",
        f"""{start} your function changes its argument `{name}`, so the caller's own data is
        altered. Make a new array, and leave that one as it is. (In general, `a -= b` and `a[i] = b`
        change an array in place; `a = a - b` makes a new one.)""",
        trial,
    )


def changed_argument_only(attempt: Attempt) -> Feedback | None:
    return None if attempt.failures else changed_argument(attempt)
