"""Diagnoses of results that differ from the right ones in the same way on every input."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.practice.display import Feedback
from course_lib.practice.trials import Attempt, Trial
from course_lib.practice.values import is_integer_array, parts, show


class Pattern(NamedTuple):
    """One way in which a result can differ from the right one."""

    cause: str
    apply: Callable[[Vector, float], Any]  # from the right numbers and the number of rows
    words: str  # the sentence that follows "Your result"


ROWS = "where n is the number of rows"
TRUNCATED = Pattern(
    "fractions_lost",
    lambda right, n: np.trunc(right),
    "has lost its fractions. Which step makes whole numbers? `int`, `//` and storing in an array "
    "of integers all do.",
)
WHOLE_NUMBERS = TRUNCATED._replace(
    cause="whole_numbers",
    words="holds only integers, but the right one has fractions. Which step makes integers?",
)
FIXED = [
    Pattern(
        "result_negated",
        lambda right, n: -right,
        "has the right size but the wrong sign. Which step should give the opposite sign?",
    ),
    Pattern(
        "result_never_negative",
        lambda right, n: abs(right),
        "has the right size, but is never negative. Here the sign matters.",
    ),
    Pattern(
        "result_cut_off_at_zero",
        lambda right, n: np.maximum(right, 0),
        "is cut off at 0, but the right result can be negative.",
    ),
    Pattern(
        "result_n_times_too_large",
        lambda right, n: right * n,
        f"is n times too large, {ROWS}. What turns a total into a mean?",
    ),
    Pattern(
        "result_n_times_too_small",
        lambda right, n: right / n,
        f"is n times too small, {ROWS}. How often does the formula divide by n?",
    ),
    Pattern(
        "result_n_squared_times_too_large",
        lambda right, n: right * n**2,
        f"is n² times too large, {ROWS}. Check each step that uses n.",
    ),
    Pattern(
        "divisor_one_too_small",
        lambda right, n: right * n / (n - 1),
        f"is too large by n / (n − 1), {ROWS}. Divide by which?",
    ),
    Pattern(
        "divisor_one_too_large",
        lambda right, n: right * (n - 1) / n,
        f"is too small by (n − 1) / n, {ROWS}. Divide by which?",
    ),
    Pattern(
        "result_doubled",
        lambda right, n: right * 2,
        "is twice the right one. Compare each constant with the formula's.",
    ),
    Pattern(
        "result_halved",
        lambda right, n: right / 2,
        "is half the right one. Compare each constant with the formula's.",
    ),
    Pattern(
        "result_100_times_too_large",
        lambda right, n: right * 100,
        "is 100 times too large. Does the task ask for a fraction or a percentage?",
    ),
    Pattern(
        "result_100_times_too_small",
        lambda right, n: right / 100,
        "is 100 times too small. Does the task ask for a fraction or a percentage?",
    ),
    Pattern(
        "result_squared",
        lambda right, n: right**2,
        "is the square of the right one. Is a root missing?",
    ),
    Pattern(
        "square_root_of_result",
        lambda right, n: np.sqrt(right),
        "is the square root of the right one. Is there a root too many, or a square too few?",
    ),
    Pattern(
        "one_over_result",
        lambda right, n: 1 / right,
        "is 1 divided by the right one. Is a fraction upside down?",
    ),
    Pattern(
        "one_minus_result",
        lambda right, n: 1 - right,
        "is 1 minus the right one. Which share does the formula ask for?",
    ),
    TRUNCATED,
]


def _candidates(trials: list[Trial]) -> Iterator[Pattern]:
    """The fixed patterns, then rounding, then a factor or an offset measured from the results."""
    yield from FIXED
    got = np.concatenate([trial.got for trial in trials])
    places = next((places for places in range(11) if (got == got.round(places)).all()), None)
    if places is not None:
        words = "is rounded. Return every digit; round only to print."
        yield Pattern("result_rounded", lambda right, n: right.round(places), words)
    if sum(not trial.passed for trial in trials) < 2:
        return  # some factor or offset explains any one failure
    largest = max(trials, key=_size)
    yield _factor(largest, 0, "is always {} times the right one. Check each constant.")
    for power, name, advice in [
        (1, "× n", "Check each constant, and whether you sum or average."),
        (-1, "/ n", "Check each constant, and how often you divide by n."),
        (2, "× n²", "Check each step that uses n, and its brackets."),
    ]:
        words = f"is always {{}} {name} times the right one, {ROWS}. {advice}"
        yield _factor(largest, power, words)
    yield _offset(min(trials, key=_size))


def _size(trial: Trial) -> float:
    return float(np.abs(trial.wanted).max(initial=0))


def _factor(trial: Trial, power: int, words: str) -> Pattern:
    """A constant times a power of n. The constant is measured on one trial, and fills the `{}`."""
    place = np.abs(trial.wanted).argmax()
    constant = trial.got[place] / trial.wanted[place] / np.float64(trial.rows) ** power
    words = words.format(show(constant))
    return Pattern("factor_or_offset", lambda right, n: constant * n**power * right, words)


def _offset(trial: Trial) -> Pattern:
    """A constant that is added, measured on one trial."""
    offset = trial.got[0] - trial.wanted[0]
    side = "high" if offset > 0 else "low"
    words = f"is always {show(abs(offset))} too {side}. What do you add?"
    return Pattern("factor_or_offset", lambda right, n: right + offset, words)


def _find_pattern(trials: list[Trial]) -> Pattern | None:
    """The first pattern that gives the learner's result in every trial."""
    if not all(trial.well_formed and trial.wanted.size for trial in trials):
        return None
    with np.errstate(all="ignore"):
        for found in _candidates(trials):
            if all(t.has(found.apply(t.wanted, np.float64(t.rows))) for t in trials):
                return found
    gave_integers = all(is_integer_array(trial.actual) for trial in trials)
    needs_fractions = any((trial.wanted % 1).any() for trial in trials)
    return WHOLE_NUMBERS if gave_integers and needs_fractions else None


def pattern(attempt: Attempt) -> Feedback | None:
    """The whole result follows one of the patterns."""
    found = _find_pattern(attempt.trials)
    return attempt.verdict(found.cause, f"Your result {found.words}") if found else None


def _part(trial: Trial, place: int) -> Trial:
    """The trial, reduced to one of the several values that the function returns."""
    outcome = replace(trial.outcome, value=(parts(trial.actual) or [])[place])
    return replace(trial, expected=trial.expected[place], outcome=outcome)


def one_part_wrong(attempt: Attempt) -> Feedback | None:
    """Of several results, all but one are right on every input."""
    if not attempt.always(lambda trial: trial.well_formed and isinstance(trial.expected, tuple)):
        return None
    count = min(len(trial.expected) for trial in attempt.trials)
    by_part = [[_part(trial, place) for trial in attempt.trials] for place in range(count)]
    wrong = [place for place in range(count) if not all(t.passed for t in by_part[place])]
    if len(wrong) != 1:
        return None
    start = f"Your result is right except for {attempt.exercise.part_name(wrong[0])}"
    if found := _find_pattern(by_part[wrong[0]]):
        return attempt.verdict(found.cause, f"{start}. That part {found.words}")
    return attempt.verdict(None, f"{start}.")
