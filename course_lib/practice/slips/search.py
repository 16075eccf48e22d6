"""Runs edited copies of a function, and chooses among the edits that make it right.

Several edits may do so: a wrong sign can be undone on any later line. The one at fault is taken to
be that after which the fewest of the function's values are strangers to the model solution.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from course_lib.common.safe_calls import Outcome, run
from course_lib.practice.display import code
from course_lib.practice.exercises import Function
from course_lib.practice.slips.edits import edits
from course_lib.practice.slips.expressions import Edit
from course_lib.practice.slips.limits import Runaway
from course_lib.practice.slips.source_tree import Changes, Written
from course_lib.practice.trials import Attempt, Trial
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


def _call(written: Written, function: Any, trial: Trial, most_rounds: int) -> Outcome:
    written.rounds, written.most_rounds = 0, most_rounds
    function.__globals__["_rows"] = trial.rows
    try:
        return Outcome(function(*deepcopy(trial.arguments)))
    except (Exception, SystemExit, GeneratorExit, Runaway) as error:
        return Outcome(error=error)


def _rounds(written: Written, trial: Trial) -> int:
    """How many rounds the function's loops make on this input; 0 if they never end."""
    outcome = _call(written, written.edited({}), trial, MOST_ROUNDS)
    return 0 if isinstance(outcome.error, Runaway) else written.rounds


def _computed(written: Written, changes: Changes, trial: Trial) -> list[tuple[int, set[str]]]:
    """Each value that a copy computes, as its place and its numbers, rounded."""
    seen: list[tuple[int, set[str]]] = []

    def watch(place: int, value: Any) -> Any:
        if len(seen) < MOST_WATCHED:
            seen.append((place, _rounded(value)))
        return value

    _call(written, written.edited(changes, watch), trial, MOST_ROUNDS)
    return seen


def _rounded(value: Any) -> set[str]:
    return {f"{number:.7g}" for number in np.round(flat(value)[:200], 12) + 0.0}


@cache
def _solution(exercise: Function) -> Written:
    return Written(exercise.reference)


class Search:
    def __init__(self, attempt: Attempt) -> None:
        self.written, model = Written(attempt.function), _solution(attempt.exercise)
        costs = [(_rounds(self.written, t) + _rounds(model, t), t) for t in attempt.every_input]
        # Most edits fail at once, so begin with the cheapest input that fails now.
        self.inputs = sorted(costs, key=lambda pair: (pair[1].passed, pair[0]))
        self.sample = self.inputs[0][1]
        known = [numbers for _, numbers in _computed(model, {}, self.sample)]
        self.familiar = _rounded(self.sample.arguments).union(*known)

    def mends(self, edit: Edit) -> bool:
        try:
            copy = self.written.edited(edit.changes)
        except (SyntaxError, TypeError, ValueError):  # the edit is not valid Python
            return False
        return all(
            replace(trial, outcome=_call(self.written, copy, trial, 200 + 3 * rounds)).passed
            for rounds, trial in self.inputs
        )

    def strangers(self, edit: Edit) -> int:
        """In how many places the mended function computes a value that the solution never does."""
        values = _computed(self.written, edit.changes, self.sample)
        return len({place for place, numbers in values if not numbers <= self.familiar})

    def slips(self) -> Iterator[tuple[int, Slip]]:
        """Each edit that mends the function, with its number of strangers."""
        written, explained = self.written, False
        for group in edits(list(written.trees.values())):
            for edit in filter(self.mends, group):
                question = edit.question.format(code(written.text(edit.place)))
                slip = Slip(edit.cause, edit.place.lineno, question, written.underlined(edit.place))
                yield (strangers := self.strangers(edit)), slip
                explained |= not strangers
            if explained:
                return


def find_slip(attempt: Attempt) -> Slip | None:
    """The likeliest slip, if the function's source is at hand and one small edit mends it."""
    found: list[tuple[int, Slip]] = []

    def search() -> None:
        for one in Search(attempt).slips():
            found.append(one)  # kept even if time then runs out

    if attempt.failures:
        run(search, (), SECONDS)  # as for the learner's own call: stopped in time, prints unseen
    return min(found, key=lambda pair: pair[0])[1] if found else None
