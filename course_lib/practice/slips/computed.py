"""Runs a copy of a function, and lists the numbers that each of its steps computes."""

from copy import deepcopy
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from course_lib.common.safe_calls import Outcome
from course_lib.practice.slips.editable import Changes, Editable
from course_lib.practice.slips.edits import ROWS
from course_lib.practice.slips.limits import RoundCounter, Runaway
from course_lib.practice.trials import Trial
from course_lib.practice.values import flat

MOST_ROUNDS = 20_000  # of all the loops in one call of the unedited function
MOST_STEPS = 300  # that are listed from one call

Numbers: TypeAlias = frozenset[float]


class Computed(NamedTuple):
    steps: list[tuple[int, Numbers]]  # each step's place in the code, and the numbers of its value
    crashed: bool

    @property
    def numbers(self) -> Numbers:
        return frozenset().union(*(numbers for _, numbers in self.steps))


def call(copy: Any, trial: Trial) -> Outcome:
    """Run a copy on a trial's input. The caller sets the limit on time."""
    copy.__globals__[ROWS.id] = trial.rows
    try:
        return Outcome(copy(*deepcopy(trial.arguments)))
    except (Exception, Runaway) as error:
        return Outcome(error=error)


def rounded(value: Any) -> Numbers:
    """The numbers in a value to about seven digits, so that rounding errors make no difference."""
    if isinstance(value, float):  # the usual case in a loop, and much quicker without an array
        return frozenset([float(np.float32(round(float(value), 12)))])
    return frozenset(flat(value)[:200].round(12).astype(np.float32).tolist())


def computed(
    function: Editable, changes: Changes, trial: Trial, most: int = MOST_STEPS
) -> Computed:
    """The first steps of a copy with these changes."""
    steps: list[tuple[int, Numbers]] = []

    def watch(place: int, value: Any) -> Any:
        if len(steps) == most:
            raise Runaway
        steps.append((place, rounded(value)))
        return value

    outcome = call(function.copy(changes, RoundCounter(MOST_ROUNDS), watch), trial)
    return Computed(steps, crashed=outcome.error is not None and len(steps) < most)
