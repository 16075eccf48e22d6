"""Chooses which pairs of edits to try on a function that has two faults.

There are too many pairs to try them all. But an edit that mends one fault usually makes the
function compute more of the values that a right answer computes on its way. These values are the
*checkpoints*. Each edit is weighted by the checkpoints that it gains and loses, and the pairs with
the greatest weight are tried first.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from course_lib.practice.slips.computed import Computed, Numbers, computed, rounded
from course_lib.practice.slips.editable import INVALID, Editable
from course_lib.practice.slips.edits import edits
from course_lib.practice.slips.expressions import Edit
from course_lib.practice.trials import Trial

MOST_WEIGHED = 900  # edits
MOST_PAIRS = 2500
MOST_STEPS = 80  # that are compared from each call

# An edit starts with a weight of 1, which is multiplied by each of these that applies.
LESS_USUAL = 0.3  # it is not in the first group of edits
GAINS = 30  # times the number of checkpoints that it gains
LOSES = 0.05  # it loses more checkpoints than it gains
ENDS_A_CRASH = 5
STARTS_A_CRASH = 0.05

COMMON = frozenset([0, 0.5, 1, 2])  # numbers that any code may compute by chance


class Weighed(NamedTuple):
    edit: Edit
    weight: float
    progress: int  # checkpoints gained whatever their signs; 0 if any is lost


def _sizes(numbers: Numbers) -> Numbers:
    return frozenset(map(abs, numbers))


class Checkpoints:
    """The values that some right answers compute on one input, apart from the input's own."""

    def __init__(self, right_answers: list[Editable], trial: Trial) -> None:
        given = rounded(trial.arguments) | COMMON
        values = {
            numbers - given
            for answer in right_answers
            for _, numbers in computed(answer, {}, trial, MOST_STEPS).steps
            if all(map(math.isfinite, numbers))
        }
        self.signed = values - {frozenset()}
        self.unsigned = set(map(_sizes, self.signed))

    def reached(self, run: Computed) -> tuple[set[Numbers], set[Numbers]]:
        """The checkpoints that a run reaches: exactly, and apart from their signs."""
        numbers = run.numbers
        sizes = _sizes(numbers)
        exactly = {one for one in self.signed if one <= numbers}
        return exactly, {one for one in self.unsigned if one <= sizes}


def weighed(function: Editable, right_answers: list[Editable], trial: Trial) -> list[Weighed]:
    """The edits of a function, with the most promising first."""
    checkpoints = Checkpoints(right_answers, trial)
    before = computed(function, {}, trial, MOST_STEPS)
    reached_before, sizes_before = checkpoints.reached(before)

    def weigh(edit: Edit, weight: float) -> Weighed:
        try:
            after = computed(function, edit.changes, trial, MOST_STEPS)
        except INVALID:
            return Weighed(edit, 0, 0)
        reached, sizes = checkpoints.reached(after)
        if gain := len(reached) - len(reached_before):
            weight *= GAINS * gain if gain > 0 else LOSES
        if after.crashed != before.crashed:
            weight *= STARTS_A_CRASH if after.crashed else ENDS_A_CRASH
        progress = len(sizes - sizes_before) if sizes > sizes_before else 0
        return Weighed(edit, weight, progress)

    candidates = [
        (edit, LESS_USUAL if number else 1)
        for number, group in enumerate(edits(function.trees))
        for edit in group
    ]
    results = [weigh(*candidate) for candidate in candidates[:MOST_WEIGHED]]
    results += [Weighed(edit, weight, 0) for edit, weight in candidates[MOST_WEIGHED:]]
    return sorted(results, key=lambda one: -one.weight)


def pairs(ranked: list[Weighed]) -> Iterator[tuple[Edit, Edit]]:
    """Pairs of edits to different places, heaviest pair first, and the heavier edit first in it."""
    weights = np.array([one.weight for one in ranked[:MOST_WEIGHED]])
    firsts, seconds = np.triu_indices(len(weights), k=1)
    order = np.argsort(-weights[firsts] * weights[seconds], kind="stable")[:MOST_PAIRS]
    for first, second in zip(firsts[order], seconds[order], strict=True):
        one, other = ranked[first].edit, ranked[second].edit
        if one.changes.keys().isdisjoint(other.changes):
            yield one, other


def most_progress(ranked: list[Weighed]) -> Edit | None:
    """The edit that makes the most progress. A later line can undo a fault, so the earliest."""
    best = max(ranked, key=lambda one: (one.progress, -one.edit.place.lineno), default=None)
    return best.edit if best and best.progress else None
