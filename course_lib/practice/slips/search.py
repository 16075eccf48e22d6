"""Runs edited copies of a function, and chooses among the edits that make it right.

Several edits may do so: a wrong sign can be undone on any later line. So the values that each
mended copy computes are compared with those that the solution computes. The edit that leaves the
fewest unfamiliar values is taken to be at the fault.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from course_lib.common.safe_calls import Outcome
from course_lib.practice.display import code
from course_lib.practice.exercises import Function
from course_lib.practice.slips.editable import Changes, Editable, editable
from course_lib.practice.slips.edits import ROWS, edits
from course_lib.practice.slips.expressions import Edit
from course_lib.practice.slips.limits import RoundCounter, Runaway
from course_lib.practice.trials import Attempt, Trial, run_limited
from course_lib.practice.values import flat

SECONDS = 1.0  # for the whole search
MOST_ROUNDS = 20_000  # of all the loops in one call of the unedited function
MOST_WATCHED = 300  # values from one call


@dataclass(frozen=True)
class Slip:
    """A place where one small change makes the function right."""

    cause: str
    line: int
    question: str  # in Markdown
    underlined: str
    unfamiliar: int  # in how many places the mended function's values are not the solution's


class Input(NamedTuple):
    trial: Trial
    rounds: int  # that the learner's loops and the solution's make on it, together


def _call(copy: Any, trial: Trial) -> Outcome:
    copy.__globals__[ROWS.id] = trial.rows
    try:
        return Outcome(copy(*deepcopy(trial.arguments)))
    except (Exception, Runaway) as error:
        return Outcome(error=error)


def _rounds(function: Editable | None, trial: Trial) -> int:
    """How many rounds the function's loops make on this input; 0 if they never end."""
    if function is None:
        return 0
    counter = RoundCounter(MOST_ROUNDS)
    outcome = _call(function.copy({}, counter), trial)
    return 0 if isinstance(outcome.error, Runaway) else counter.rounds


def _computed(function: Editable, changes: Changes, trial: Trial) -> list[tuple[int, set[str]]]:
    """Each value that a copy computes, as its place and its numbers, rounded."""
    seen: list[tuple[int, set[str]]] = []

    def watch(place: int, value: Any) -> Any:
        if len(seen) < MOST_WATCHED:
            seen.append((place, _rounded(value)))
        return value

    _call(function.copy(changes, RoundCounter(MOST_ROUNDS), watch), trial)
    return seen


def _rounded(value: Any) -> set[str]:
    numbers = np.round(flat(value)[:200], 12) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return {f"{number:.7g}" for number in numbers}


@cache
def _solution(exercise: Function) -> Editable | None:
    return editable(exercise.reference)


class Search:
    """One search through the edits of a learner's function."""

    def __init__(self, attempt: Attempt, function: Editable) -> None:
        self.function = function
        solution = _solution(attempt.exercise)
        inputs = [
            Input(trial, _rounds(function, trial) + _rounds(solution, trial))
            for trial in attempt.every_input
        ]
        # Most edits fail at once, so begin with the cheapest input that fails now.
        self.inputs = sorted(inputs, key=lambda one: (one.trial.passed, one.rounds))
        self.sample = self.inputs[0].trial
        self.familiar = _rounded(self.sample.arguments)
        if solution:
            for _, numbers in _computed(solution, {}, self.sample):
                self.familiar |= numbers

    def mends(self, edit: Edit) -> bool:
        """Whether the edit makes the function right on every input."""
        counter = RoundCounter()
        try:
            copy = self.function.copy(edit.changes, counter)
        except (SyntaxError, TypeError, ValueError):  # the edit is not valid Python
            return False
        for trial, rounds in self.inputs:
            counter.rounds, counter.most = 0, 200 + 3 * rounds
            if not replace(trial, outcome=_call(copy, trial)).passed:
                return False
        return True

    def slip(self, edit: Edit) -> Slip:
        values = _computed(self.function, edit.changes, self.sample)
        unfamiliar = {place for place, numbers in values if not numbers <= self.familiar}
        return Slip(
            edit.cause,
            edit.place.lineno,
            edit.question.format(code(self.function.text(edit.place))),
            self.function.underlined(edit.place),
            len(unfamiliar),
        )

    def slips(self) -> Iterator[Slip]:
        """A slip for each edit that mends the function, until a group of edits explains it all."""
        explained = False
        for group in edits(self.function.trees):
            for edit in filter(self.mends, group):
                slip = self.slip(edit)
                yield slip
                explained = explained or slip.unfamiliar == 0
            if explained:
                return


def find_slip(attempt: Attempt) -> Slip | None:
    """The likeliest slip, if the function may be edited and one small edit mends it."""
    found: list[Slip] = []

    def search(function: Editable) -> None:
        for slip in Search(attempt, function).slips():
            found.append(slip)  # kept even if time then runs out

    if attempt.failures and (function := attempt.editable):
        run_limited(lambda: search(function), (), SECONDS)
    return min(found, key=lambda slip: slip.unfamiliar, default=None)
