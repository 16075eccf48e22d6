"""Results of the right shape that differ from the right ones in the same way on every input."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.practice.answer_keys import cause_of
from course_lib.practice.display import Feedback
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import parts, show

Guess = tuple[Callable[[Vector, float], Any], str]  # (right numbers, rows) -> the learner's numbers

ROWS = "where n is the number of rows"
TRUNCATED = (
    "has lost its fractions. Which step makes whole numbers? An array that starts as whole numbers "
    "cuts off whatever you store in it."
)

FIXED: list[Guess] = [
    (
        lambda v, n: -v,
        "has the right size but the wrong sign. Which step should give the opposite sign?",
    ),
    (lambda v, n: abs(v), "has the right size, but is never negative. Here the sign matters."),
    (lambda v, n: np.maximum(v, 0), "is cut off at 0, but the right result can be negative."),
    (lambda v, n: v * n, f"is n times too large, {ROWS}. What turns a total into a mean?"),
    (lambda v, n: v / n, f"is n times too small, {ROWS}. Do you divide by n once too often?"),
    (lambda v, n: v * n**2, f"is n² times too large, {ROWS}. Do you multiply by n?"),
    (lambda v, n: v * n / (n - 1), f"is too large by n / (n − 1), {ROWS}. Divide by which?"),
    (lambda v, n: v * (n - 1) / n, f"is too small by (n − 1) / n, {ROWS}. Divide by which?"),
    (lambda v, n: v * 2, "is twice the right one. Look for a 2 too many, or a missing half."),
    (lambda v, n: v / 2, "is half the right one. Look for a half too many, or a missing 2."),
    (
        lambda v, n: v * 100,
        "is 100 times too large. The task asks for a fraction, not a percentage.",
    ),
    (lambda v, n: v / 100, "is 100 times too small. Does the task ask for a percentage?"),
    (lambda v, n: v**2, "is the square of the right one. Is a root missing?"),
    (
        lambda v, n: np.sqrt(v),
        "is the square root of the right one. Is there a root too many, or a square too few?",
    ),
    (lambda v, n: 1 / v, "is 1 divided by the right one. Is a fraction upside down?"),
    (lambda v, n: 1 - v, "is 1 minus the right one. Which share does the formula ask for?"),
    (lambda v, n: np.trunc(v), TRUNCATED),
]


def _guesses(trials: list[Trial]) -> Iterator[Guess]:
    """The fixed guesses, then rounding, then a factor or an offset measured from the results."""
    yield from FIXED
    got = np.concatenate([trial.got for trial in trials])
    places = next((places for places in range(11) if (got == got.round(places)).all()), None)
    if places is not None:
        yield lambda v, n: v.round(places), "is rounded. Return every digit; round only to print."
    if sum(not trial.passed for trial in trials) < 2:
        return  # some factor or offset explains any one failure
    largest = max(trials, key=lambda trial: np.abs(trial.wanted).max(initial=0))
    place = np.abs(largest.wanted).argmax()
    factor, rows = largest.got[place] / largest.wanted[place], largest.rows
    yield (
        lambda v, n: factor * v,
        f"is always {show(factor)} times the right one. Check each constant.",
    )
    for power, name, advice in [
        (1, "× n", "Check each constant, and whether you sum or average."),
        (-1, "/ n", "Check each constant, and how often you divide by n."),
        (2, "× n²", "Do you multiply by n where you mean to divide by it?"),
    ]:
        constant = factor / np.float64(rows) ** power
        yield (
            partial(lambda constant, power, v, n: constant * n**power * v, constant, power),
            f"is always {show(constant)} {name} times the right one, {ROWS}. {advice}",
        )
    smallest = min(trials, key=lambda trial: np.abs(trial.wanted).max(initial=0))
    offset = smallest.got[0] - smallest.wanted[0]
    side = "high" if offset > 0 else "low"
    yield lambda v, n: v + offset, f"is always {show(abs(offset))} too {side}. What do you add?"


def _pattern(trials: list[Trial]) -> str:
    if not all(trial.well_formed and trial.wanted.size for trial in trials):
        return ""
    with np.errstate(all="ignore"):
        for guess, words in _guesses(trials):
            if all(t.has(guess(t.wanted, np.float64(t.rows))) for t in trials):
                return words
    whole = all(getattr(trial.actual, "dtype", np.dtype(float)).kind == "i" for trial in trials)
    return TRUNCATED if whole and any((trial.wanted % 1).any() for trial in trials) else ""


def pattern(attempt: Attempt) -> Feedback | None:
    words = _pattern(attempt.trials)
    return attempt.verdict(_cause(words), f"Your result {words}") if words else None


def _cause(words: str) -> str | None:
    if words.startswith("is always"):
        return "factor_or_offset"
    return cause_of(f"Result {words}") if words else None


def _part(trial: Trial, place: int) -> Trial:
    outcome = replace(trial.outcome, value=(parts(trial.actual) or [])[place])
    return replace(trial, expected=trial.expected[place], outcome=outcome)


def one_part_wrong(attempt: Attempt) -> Feedback | None:
    """Of several results, all but one are right on every input."""
    if not attempt.always(lambda trial: trial.well_formed and isinstance(trial.expected, tuple)):
        return None
    count = min(len(trial.expected) for trial in attempt.trials)
    columns = [[_part(trial, place) for trial in attempt.trials] for place in range(count)]
    wrong = [place for place in range(count) if not all(t.passed for t in columns[place])]
    if len(wrong) != 1:
        return None
    words = _pattern(columns[wrong[0]])
    said = words or "is not. Work that part through by hand for this input."
    return attempt.verdict(
        _cause(words), f"The rest of your result is right, but part {wrong[0] + 1} {said}"
    )
