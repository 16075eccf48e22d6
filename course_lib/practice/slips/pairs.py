"""Chooses which pairs of edits to try on a function that has two faults.

There are too many pairs to try them all. But an edit that mends one fault usually makes the
function compute more of the values that a right answer computes on its way. These values are the
*checkpoints*. Each edit is weighted by the checkpoints that it gains and loses, and the pairs with
the greatest weight are tried first.
"""

import math
from collections.abc import Iterator

import numpy as np

from course_lib.practice.slips.computed import Computed, Numbers, computed, rounded
from course_lib.practice.slips.editable import INVALID, Editable
from course_lib.practice.slips.edits import edits
from course_lib.practice.slips.expressions import Edit
from course_lib.practice.trials import Trial

MOST_WEIGHED = 900  # edits
MOST_PAIRS = 5000
MOST_STEPS = 80  # that are compared from each call

# An edit starts with a weight of 1, which is multiplied by each of these that applies.
LESS_USUAL = 0.3  # it is not in the first group of edits
GAINS = 30  # times the number of checkpoints that it gains
LOSES = 0.05  # it loses more checkpoints than it gains
ENDS_A_CRASH = 5
STARTS_A_CRASH = 0.05

COMMON = frozenset([0, 0.5, 1, 2])  # numbers that any code may compute by chance


def _checkpoints(right_answers: list[Editable], trial: Trial) -> set[Numbers]:
    """The values that some right answers compute on one input, apart from the input's own."""
    given = rounded(trial.arguments) | COMMON
    values = {
        numbers - given
        for answer in right_answers
        for _, numbers in computed(answer, {}, trial, MOST_STEPS).steps
        if all(map(math.isfinite, numbers))
    }
    return values - {frozenset()}


def _reached(checkpoints: set[Numbers], run: Computed) -> int:
    numbers = run.numbers
    return sum(checkpoint <= numbers for checkpoint in checkpoints)


def _weighed(
    function: Editable, checkpoints: set[Numbers], trial: Trial
) -> list[tuple[Edit, float]]:
    """The edits of a function with their weights, heaviest first."""
    before = computed(function, {}, trial, MOST_STEPS)
    reached_before = _reached(checkpoints, before)

    def weigh(edit: Edit, weight: float) -> float:
        try:
            after = computed(function, edit.changes, trial, MOST_STEPS)
        except INVALID:
            return 0
        if gain := _reached(checkpoints, after) - reached_before:
            weight *= GAINS * gain if gain > 0 else LOSES
        if after.crashed != before.crashed:
            weight *= STARTS_A_CRASH if after.crashed else ENDS_A_CRASH
        return weight

    candidates = [
        (edit, LESS_USUAL if number else 1)
        for number, group in enumerate(edits(function.trees))
        for edit in group
    ]
    weighed = [(edit, weigh(edit, weight)) for edit, weight in candidates[:MOST_WEIGHED]]
    return sorted(weighed + candidates[MOST_WEIGHED:], key=lambda one: -one[1])[:MOST_WEIGHED]


def pairs(
    function: Editable, right_answers: list[Editable], trial: Trial
) -> Iterator[tuple[Edit, Edit]]:
    """Pairs of edits to different places, heaviest pair first, and the heavier edit first in it."""
    ranked = _weighed(function, _checkpoints(right_answers, trial), trial)
    weights = np.array([weight for _, weight in ranked])
    firsts, seconds = np.triu_indices(len(weights), k=1)
    order = np.argsort(-weights[firsts] * weights[seconds], kind="stable")[:MOST_PAIRS]
    for first, second in zip(firsts[order], seconds[order], strict=True):
        one, other = ranked[first][0], ranked[second][0]
        if one.changes.keys().isdisjoint(other.changes):
            yield one, other
