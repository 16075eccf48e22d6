"""Names that do not hold what the learner thinks: the notebook's, in place of the function's."""

import builtins
from functools import partial
from itertools import combinations, islice, product
from types import ModuleType
from typing import Any

import numpy as np

from course_lib.practice import compiled
from course_lib.practice.diagnoses.python_slips import MOST_EDITS
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import AnyFunction
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import as_numbers


def overwritten(attempt: Attempt) -> Feedback | None:
    """Another cell has reused `np`, or the name of one of Python's own functions."""
    if not attempt.first(lambda trial: trial.outcome.error):
        return None
    for name, value in compiled.outside_names(attempt.function).items():
        if name == "np" and not isinstance(value, ModuleType):
            cure = "is no longer NumPy. Rename that variable, and run the lesson's first cell again"
        elif callable(vars(builtins).get(name)) and not callable(value):
            cure = f"is no longer Python's function. Rename that variable, and run `del {name}`"
        else:
            continue
        message = f"A line in this notebook has given `{name}` a new value, so it {cure}."
        where = compiled.quote_name(attempt.function, name)
        return attempt.verdict("overwritten_name", message, where=where)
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
                "notebook_variable",
                f"""Your function reads the notebook variable {", and ".join(uses)}. So it works
                only on the notebook's own data.""",
                where=compiled.quote_name(attempt.function, next(iter(swaps))),
            )
    used = compiled.outline(attempt.function)
    unused = [name for name in own.co_varnames[:count] if name not in used]
    if attempt.failures and (arrays := [name for name in data if np.ndim(outside[name])]):
        why = f"and never uses its argument {code(unused[0])}" if unused else "which never changes"
        return attempt.verdict(
            "notebook_variable",
            f"""Your function reads the notebook variable {code(arrays[0])}, {why}. Work from the
            arguments alone.""",
            where=compiled.quote_name(attempt.function, arrays[0]),
        )
    return None


def unused_argument(attempt: Attempt) -> Feedback | None:
    """The function never reads an argument on which the right result depends."""

    def unread(function: Any) -> list[int]:
        own, used = function.__code__, compiled.outline(function)
        return [
            at for at, name in enumerate(own.co_varnames[: own.co_argcount]) if name not in used
        ]

    if not hasattr(attempt.function, "__code__"):
        return None
    needed = set(range(len(attempt.exercise.cases[0]))) - set(unread(attempt.exercise.reference))
    for place in sorted(needed.intersection(unread(attempt.function))):
        name = attempt.function.__code__.co_varnames[place]
        return attempt.verdict(
            "unused_argument",
            f"""Your function never uses its argument {code(name)}.
            The test inputs differ, so no fixed value can stand in for it.""",
        )
    return None
