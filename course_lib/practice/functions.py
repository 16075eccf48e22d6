"""Judging a function by its behaviour."""

from typing import Any

from course_lib.practice import source
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Function, Repair
from course_lib.practice.trials import Attempt


def judge_function(exercise: Function, function: Any) -> Feedback:
    attempt = Attempt(exercise, function)
    if not attempt.failures:
        if any(trial.outcome.changed is not None for trial in attempt.trials):
            return Feedback("incorrect", "Your function changes its argument.")
        return Feedback("correct", f"Right on all {len(attempt.trials)} inputs.")
    stub: dict[str, Any] = {}
    exec(exercise.stub, stub)
    if source.steps(function.__code__) == source.steps(stub[exercise.name].__code__):
        what = (
            "Mend the function" if isinstance(exercise, Repair) else "Replace `...` with your code"
        )
        return Feedback("not_attempted", f"{what}, then run the cell again.")
    evidence = attempt.evidence(attempt.failures[0])
    for message, mistake in exercise.mistakes:
        if attempt.behaves_like(mistake):
            return Feedback("incorrect", message, evidence)
    return Feedback("incorrect", "This is the smallest input that fails.", evidence)
