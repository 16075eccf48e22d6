"""Runs edited copies of a function, and chooses among the edits that make it right.

Several edits may do so: a wrong sign can be undone on any later line. So the values that each
mended copy computes are compared with those that the solution computes. The edit that leaves the
fewest unfamiliar values is taken to be at the fault. If no edit is enough, pairs of them are tried.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from course_lib.practice.display import code
from course_lib.practice.exercises import AnyFunction
from course_lib.practice.slips.computed import MOST_ROUNDS, call, computed, rounded
from course_lib.practice.slips.editable import INVALID, Changes, Editable, editable
from course_lib.practice.slips.edits import edits
from course_lib.practice.slips.expressions import WRONG_OPERATOR, Edit
from course_lib.practice.slips.limits import RoundCounter, Runaway
from course_lib.practice.slips.pairs import pairs
from course_lib.practice.trials import Attempt, Trial, run_limited

SECONDS = 2.0  # for the whole search
FEW_ROUNDS = 60  # an input on which loops make no more is quick enough to try every edit on

# What the search has shown about a line, in the words that the learner reads.
ONE_EDIT = "Look at line {line}. {question}"
TWO_EDITS = "Two small changes make it right, and one of them is on line {line}. {question}"


@dataclass(frozen=True)
class Slip:
    """A place where a small change makes the function right, alone or with one other."""

    cause: str
    line: int
    finding: str  # in Markdown
    underlined: str
    unfamiliar: int  # in how many places the edited function's values are not the solution's


class Input(NamedTuple):
    trial: Trial
    rounds: int  # that the learner's loops and the solution's make on it, together


def _rounds(function: Editable | None, trial: Trial) -> int:
    """How many rounds the function's loops make on this input; 0 if they never end."""
    if function is None:
        return 0
    counter = RoundCounter(MOST_ROUNDS)
    outcome = call(function.copy({}, counter), trial)
    return 0 if isinstance(outcome.error, Runaway) else counter.rounds


@cache
def _right_answer(function: AnyFunction) -> Editable | None:
    return editable(function)


class Search:
    """One search through the edits of a learner's function."""

    def __init__(self, attempt: Attempt, function: Editable) -> None:
        self.function = function
        solution = _right_answer(attempt.exercise.reference)
        alternatives = map(_right_answer, attempt.exercise.alternatives)
        self.right_answers = [one for one in (solution, *alternatives) if one]
        inputs = [
            Input(trial, _rounds(function, trial) + _rounds(solution, trial))
            for trial in attempt.every_input
        ]
        # Most edits fail at once, so begin with the cheapest input that fails now.
        self.inputs = sorted(inputs, key=lambda one: (one.trial.passed, one.rounds))
        self.sample = self.inputs[0].trial
        self.familiar = rounded(self.sample.arguments)
        if solution:
            self.familiar |= computed(solution, {}, self.sample).numbers

    def mends(self, changes: Changes) -> bool:
        """Whether the changes make the function right on every input."""
        counter = RoundCounter()
        try:
            copy = self.function.copy(changes, counter)
        except INVALID:
            return False
        for trial, rounds in self.inputs:
            counter.rounds, counter.most = 0, 200 + 3 * rounds
            if not replace(trial, outcome=call(copy, trial)).passed:
                return False
        return True

    def slip(self, edit: Edit, finding: str) -> Slip:
        steps = computed(self.function, edit.changes, self.sample).steps
        unfamiliar = {place for place, numbers in steps if not numbers <= self.familiar}
        question = edit.question.format(code(self.function.text(edit.place)))
        return Slip(
            edit.cause,
            edit.place.lineno,
            finding.format(line=edit.place.lineno, question=question),
            self.function.underlined(edit.place),
            len(unfamiliar),
        )

    def single_slips(self) -> Iterator[Slip]:
        """A slip for each edit that mends the function, until a group of edits explains it all."""
        explained = False
        for group in edits(self.function.trees):
            for edit in group:
                if edit.cause != WRONG_OPERATOR and self.mends(edit.changes):
                    slip = self.slip(edit, ONE_EDIT)
                    yield slip
                    explained = explained or slip.unfamiliar == 0
            if explained:
                return

    def one_of_two_slips(self) -> Slip | None:
        """A slip from the first pair of edits that mends the function."""
        # Values agree by chance least often on a large input.
        quick = [trial for trial, rounds in self.inputs if rounds <= FEW_ROUNDS]
        failing = [trial for trial in quick if not trial.passed]
        trial = max(failing, key=lambda one: len(rounded(one.arguments)), default=self.sample)
        for one, other in pairs(self.function, self.right_answers, trial):
            if self.mends({**one.changes, **other.changes}):
                return self.slip(one, TWO_EDITS)
        return None


def find_slip(attempt: Attempt, try_pairs: bool) -> Slip | None:
    """The likeliest slip, if the function may be edited and one or two small edits mend it."""
    found: list[Slip] = []  # filled one by one, so that nothing is lost if time runs out

    def run(function: Editable) -> None:
        search = Search(attempt, function)
        for slip in search.single_slips():
            found.append(slip)
        if try_pairs and not found and (one_of_two := search.one_of_two_slips()):
            found.append(one_of_two)

    if attempt.failures and (function := attempt.editable):
        run_limited(lambda: run(function), (), SECONDS)
    return min(found, key=lambda slip: slip.unfamiliar, default=None)
