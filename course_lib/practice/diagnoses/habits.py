"""Slips in the Python, not in the maths. Most are confirmed by mending a copy and running it."""

from functools import partial
from itertools import combinations, islice, product
from typing import Any

import numpy as np

from course_lib.common.running import run
from course_lib.practice import compiled
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import AnyFunction, as_arguments
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import as_numbers, close, flat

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
            return attempt.verdict(message, line=compiled.quote_step(attempt.function, step))
    return None


def return_in_loop(attempt: Attempt) -> Feedback | None:
    loop = compiled.one_round_loop(attempt.function)
    if loop is None:
        return None
    return attempt.verdict(
        """This loop stops in its first round. A `return` inside a loop leaves the function at
        once: how far should it be indented?""",
        line=compiled.quote_step(attempt.function, loop),
    )


def wrong_operator(attempt: Attempt) -> Feedback | None:
    for (written, meant), message in OPERATORS.items():
        places = compiled.operators(attempt.function, written)
        for chosen in islice([*combinations(places, 1), *combinations(places, 2)], MOST_EDITS):
            mended = compiled.with_operator(attempt.function, chosen, meant)
            if attempt.mended_by(lambda _: mended):  # noqa: B023 - called at once
                lines = dict.fromkeys(compiled.quote_step(attempt.function, at) for at in chosen)
                return attempt.verdict(message, line="\n".join(lines))
    return None


def notebook_variable(attempt: Attempt) -> Feedback | None:
    """The function reads the notebook's data where it should read an argument, or its length."""
    outside = compiled.outside_names(attempt.function)
    data = [name for name, value in outside.items() if as_numbers(value) is not None]
    own = getattr(attempt.function, "__code__", None)
    if own is None or not data:
        return None
    count = min(own.co_argcount, len(attempt.exercise.cases[0]))
    meanings = [f"the argument {code(name)}" for name in own.co_varnames[:count]]
    meanings.append("the length of its argument")

    def mended(swaps: dict[str, int], trial: Trial) -> AnyFunction:
        def call(*arguments: Any) -> Any:
            values = [*arguments[:count], trial.rows]
            names = {name: values[place] for name, place in swaps.items()}
            return compiled.with_names(attempt.function, names)(*arguments)

        return call

    edits = (
        dict(zip(names, places, strict=True))
        for size in range(1, len(data) + 1)
        for names in combinations(data, size)
        for places in product(range(count + 1), repeat=size)
    )
    for swaps in islice(edits, MOST_EDITS):
        if attempt.mended_by(partial(mended, swaps)):
            uses = [f"{code(name)} where it needs {meanings[at]}" for name, at in swaps.items()]
            return attempt.verdict(
                f"""Your function reads the notebook variable {", and ".join(uses)}. So it works
                only on the notebook's own data."""
            )
    used = compiled.outline(attempt.function)
    unused = [name for name in own.co_varnames[:count] if name not in used]
    if attempt.failures and (arrays := [name for name in data if np.ndim(outside[name])]):
        why = f"and never uses its argument {code(unused[0])}" if unused else "which never changes"
        return attempt.verdict(
            f"""Your function reads the notebook variable {code(arrays[0])}, {why}. Work from the
            arguments alone."""
        )
    return None


def column_against_row(attempt: Attempt) -> Feedback | None:
    """The results are those of the solution with one argument stood up as a column."""

    def with_column(place: int, power: int, *arguments: Any) -> Any:
        column = arguments[place][:, None]
        result = attempt.exercise(*arguments[:place], column, *arguments[place + 1 :])
        return result * len(column) ** power  # a sum over the table, divided by n² or by n

    for place, argument in enumerate(attempt.exercise.cases[0]):
        vector = getattr(argument, "ndim", 0) == 1 and not attempt.first(_is_just_misshapen)
        if vector and any(attempt.behaves_like(partial(with_column, place, s)) for s in (0, 1)):
            return attempt.verdict(
                """An array of shape (n, 1) meets one of shape (n,), so NumPy pairs every row with
                every other in an n by n table. Keep both flat: is there a `reshape` to remove?"""
            )
    return None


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
                f"""Your result is what you get with `{names[i]}` and `{names[j]}` swapped. Check
                their order in the `def` line, and the part that each plays in the formula."""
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
                """Your function returns the example's answer whatever it is given. It is tested on
                other inputs, so it must work the answer out from its arguments."""
            )
    return attempt.verdict(
        """Your function returns the same result for every input. Either it does not use its
        arguments, or they cancel out along the way."""
    )


def unrepeatable(attempt: Attempt) -> Feedback | None:
    if attempt.behaves_like(attempt.function):
        return None
    return attempt.verdict(
        """The same input gives a different result each time. Does the function add to a variable
        that lives outside it, or draw random numbers without a seed?"""
    )


def changed_argument(attempt: Attempt) -> Feedback | None:
    trial = attempt.first(lambda trial: trial.outcome.changed is not None)
    if trial is None:
        return None
    name = attempt.exercise.parameters[trial.outcome.changed or 0]
    start = "The result is wrong, and" if attempt.failures else "The result is right, but"
    return attempt.verdict(
        f"""{start} your function changes its argument `{name}`, so the caller's own data is
        altered. `a -= b` and `a[i] = b` change an array in place; `a = a - b` makes a new one.""",
        trial,
    )


def changed_argument_only(attempt: Attempt) -> Feedback | None:
    return None if attempt.failures else changed_argument(attempt)
