"""Runs a learner's function on every input of an exercise, and compares the results."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import cleandoc
from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.common.safe_calls import TIME_LIMIT, Outcome, TooSlow, run
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import AnyFunction, Arguments, Function
from course_lib.practice.function_source import Quote
from course_lib.practice.slips.editable import Editable, editable
from course_lib.practice.tracing import Trace
from course_lib.practice.values import close, flat, same_form, show

MEGABYTES = 200  # of memory that one call may take


def run_limited(function: AnyFunction, arguments: Arguments, seconds: float = 0) -> Outcome:
    """Call a function on copies of the arguments, with limits on its time and its memory."""
    return run(function, arguments, seconds, MEGABYTES)


def count_rows(arguments: Arguments) -> int:
    """The length of the first table among the arguments, or else of the first array, or 0."""
    arrays = [one for one in arguments if getattr(one, "ndim", 0)]
    return len(max(arrays, key=np.ndim, default=()))


@dataclass
class Trial:
    """One input, the right result and what the learner's function did."""

    arguments: Arguments
    expected: Any
    outcome: Outcome
    tolerance: float
    trace: Trace = field(default_factory=Trace)  # the values that the learner's lines took

    @property
    def actual(self) -> Any:
        return self.outcome.value

    @cached_property
    def got(self) -> Vector:
        """Every number in the learner's result."""
        return flat(self.actual)

    @cached_property
    def wanted(self) -> Vector:
        """Every number in the right result."""
        return flat(self.expected)

    @property
    def rows(self) -> int:
        return count_rows(self.arguments)

    @cached_property
    def passed(self) -> bool:
        return self.gave(self.expected)

    @cached_property
    def well_formed(self) -> bool:
        """Whether the result has the right shape, whatever its numbers."""
        return not self.outcome.error and same_form(self.actual, self.expected)

    def has(self, numbers: Vector) -> bool:
        """Whether the result holds these numbers, in whatever shape."""
        if self.got.shape != np.shape(numbers):
            return False
        size = np.abs(np.nan_to_num(flat(self.arguments), posinf=0, neginf=0)).max(initial=0)
        noise = 1e-12 * size  # what arithmetic on the arguments can leave in place of 0
        is_zero = np.abs(numbers).max(initial=0) < 1e-3 * noise
        return close(self.got, numbers, self.tolerance, noise if is_zero else 1e-3 * noise)

    def gave(self, value: Any) -> bool:
        """Whether the result is this value, in shape and in numbers."""
        return not self.outcome.error and same_form(self.actual, value) and self.has(flat(value))

    def is_passed_by(self, function: AnyFunction) -> bool:
        """Whether another function gives the right result on this input."""
        return replace(self, outcome=run_limited(function, self.arguments)).passed

    def matches(self, other: Outcome) -> bool:
        """Whether another call gave the same result, or the same kind of error."""
        if other.error:
            return type(other.error) is type(self.outcome.error)
        return self.gave(other.value)


class Attempt:
    """All the trials of one function, smallest input first."""

    def __init__(self, exercise: Function, function: AnyFunction) -> None:
        self.exercise, self.function = exercise, function
        self.trials: list[Trial] = []
        self.every_input: list[Trial] = []  # with those that an endless loop left untried
        for arguments in exercise.cases:
            expected = run(exercise.reference, arguments)
            if expected.error:
                raise expected.error
            stopped, trace = self.endless, Trace(function)
            outcome = self.trials[-1].outcome if stopped else run_limited(trace.call, arguments)
            trial = Trial(arguments, expected.value, outcome, exercise.tolerance, trace)
            self.every_input.append(trial)
            if not stopped:
                self.trials.append(trial)
        self.failures = [trial for trial in self.trials if not trial.passed]
        self.shown_trial = (self.failures or self.trials)[0]  # the one in the latest verdict
        self._deadline = time.monotonic() + TIME_LIMIT  # for trying edited copies

    @cached_property
    def editable(self) -> Editable | None:
        """What makes edited copies of the function; None if they would not be safe to run."""
        return editable(self.function)

    @property
    def endless(self) -> bool:
        return any(isinstance(trial.outcome.error, TooSlow) for trial in self.trials)

    @property
    def correct(self) -> bool:
        return self.always(lambda trial: trial.passed and trial.outcome.changed is None)

    def first(self, fits: Callable[[Trial], Any]) -> Trial | None:
        """The smallest trial that a description fits."""
        return next(filter(fits, self.trials), None)

    def always(self, fits: Callable[[Trial], Any]) -> bool:
        """Whether a description fits every trial."""
        return all(map(fits, self.trials))

    def behaves_like(self, other: AnyFunction) -> bool:
        """Whether another function does the same on every input.

        If this one always raises an error, the words of the errors must match too.
        """
        if self.always(lambda trial: trial.outcome.error):
            return self.always(
                lambda trial: repr(run(other, trial.arguments).error) == repr(trial.outcome.error)
            )
        return self.always(lambda trial: trial.matches(run(other, trial.arguments)))

    def is_mended_by(self, copy: AnyFunction, trials: list[Trial] | None = None) -> bool:
        """Whether a copy from `editable` passes the trials (by default all), in time."""
        in_time = time.monotonic() < self._deadline
        return in_time and all(trial.is_passed_by(copy) for trial in trials or self.trials)

    def verdict(
        self,
        cause: str | None,
        diagnosis: str,
        trial: Trial | None = None,
        where: Quote | None = None,
    ) -> Feedback:
        """A diagnosis, with the learner's line and the trial (by default the smallest failure)."""
        self.shown_trial = trial or (self.failures or self.trials)[0]
        table = self._table(self.shown_trial)
        line, quoted = where or (None, "")
        evidence = f"{quoted}\n\n{table}".strip("\n")
        return Feedback("incorrect", cleandoc(diagnosis).strip(), evidence, cause=cause, line=line)

    def _table(self, trial: Trial) -> str:
        digits = 6 if show(trial.actual) != show(trial.expected) else 12
        names = self.exercise.parameters
        rows = [(name, show(value)) for name, value in zip(names, trial.arguments, strict=False)]
        if not trial.passed:
            rows.append(("expected", show(trial.expected, digits)))
            if not trial.outcome.error:
                rows.append(("you returned", show(trial.actual, digits)))
        if trial.outcome.printed:
            rows.append(("you printed", trial.outcome.printed))
        width = max(len(name) for name, _ in rows) + 2
        indent = "\n" + " " * width
        return "\n".join(
            f"{name + ':':{width}}" + indent.join(text.splitlines()[:8]) for name, text in rows
        )
