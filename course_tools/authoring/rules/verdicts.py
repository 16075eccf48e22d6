"""The rules for how answers are judged: right ones pass, and each mistake gets its own message."""

from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

import numpy as np

from course_lib.common.safe_calls import run
from course_lib.practice import check
from course_lib.practice.answer_keys import NumberKey, computed
from course_lib.practice.answers import judge_numbers
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Function, as_arguments
from course_lib.practice.labs import Challenge, Step
from course_lib.practice.mistakes import Mistake
from course_lib.practice.questions import Numeric
from course_lib.practice.values import flat, show
from course_tools.authoring.attempts import attempt_exercise, attempt_step
from course_tools.authoring.rules.essentials import Contents
from course_tools.authoring.rules.problems import Problem


def problems(contents: Contents) -> Iterator[Problem]:
    for id, exercise in contents.exercises.items():
        try:
            for message in _step(exercise) if isinstance(exercise, Step) else _exercise(exercise):
                yield contents.about_exercise(id, message)
        except Exception as error:  # the author's code failed; go on to the other exercises
            yield contents.about_exercise(id, f"Trying its answers raises {error!r}.")
    for part, question in contents.questions:
        if isinstance(question, Numeric):
            for message in (*_number(question), *_other_numbers(question)):
                yield Problem(contents.lesson.source, part.line, f"{part.text}: {message}")


def _expect(status: str, what: str, feedback: Feedback) -> Iterator[str]:
    if feedback.status != status:
        yield f"{what} should be judged {status}, but gets: {feedback.message}"


def _expect_named(mistake: Mistake, feedback: Feedback) -> Iterator[str]:
    named = feedback.status == "incorrect" and feedback.cause == mistake.cause
    if not named or mistake.message not in ("", feedback.diagnosis):
        found = f"{feedback.message} (cause: {feedback.cause})"
        yield f"The mistake {mistake.cause} should get its own message, but gets: {found}"


def _exercise(exercise: Any) -> Iterator[str]:
    yield from _expect("correct", "The solution", attempt_exercise(exercise, exercise.solution))
    commented = exercise.stub.replace(":\n", ":  # hmm\n\n") + "  # later"
    for what, code in [("The stub", exercise.stub), ("The stub with comments", commented)]:
        yield from _expect("not_attempted", what, attempt_exercise(exercise, code))
    if isinstance(exercise, Function):
        yield from _inputs(exercise)
        for number, alternative in enumerate(exercise.alternatives, start=1):
            yield from _expect("correct", f"Alternative {number}", check(exercise.id, alternative))
        for mistake in exercise.mistakes:
            yield from _expect_named(mistake, check(exercise.id, mistake.wrong))
    if isinstance(exercise, NumberKey):
        yield from _number(exercise)


def _inputs(exercise: Function) -> Iterator[str]:
    results = [run(exercise.reference, case).value for case in exercise.cases]
    if len(results) < 3 or len(set(map(show, results))) < 2:
        yield "Give three inputs or more, which do not all have the same result."
    if not np.isfinite(flat(results)).all():
        yield "The solution must give finite numbers on every input."
    if isinstance(results[0], tuple) and len(exercise.returns) != len(results[0]):
        yield 'Name each part of the result, as in `returns=("the intercept", "the slope")`.'
    if show(as_arguments(exercise.example)) in map(show, exercise.cases):
        yield "The example must not be one of the inputs."


def _number(key: NumberKey) -> Iterator[str]:
    if key.numbers.size != max(1, len(getattr(key, "names", ()))):
        yield "The answer must be one number, or one for each of its `names`."
        return
    yield from _expect(
        "correct", "The rounded answer", judge_numbers(key, key.rounded(key.numbers))
    )
    for mistake in key.mistakes:
        exact = computed(mistake.wrong)
        for value in (exact, key.rounded(exact)):
            yield from _expect_named(mistake, judge_numbers(key, value))


def _other_numbers(question: Numeric) -> Iterator[str]:
    variants = [question.with_givens(values) for values in question.combinations()]
    if len({variant.written for variant in variants}) < 2:
        yield "List other values, as in `- slope = 0.6, 0.4`, so that review can change the answer."
    for variant in variants:
        for mistake in variant.mistakes:
            if judge_numbers(variant, mistake.wrong):
                yield f"The mistake {mistake.cause} gives the right answer to: {variant.prompt}"


def _step(step: Step) -> Iterator[str]:
    yield from _expect("not_attempted", "The stub", attempt_step(step, step.stub))
    yield from _expect("correct", "The solution", attempt_step(step, step.solution))
    for number, code in enumerate(step.alternatives, start=1):
        yield from _expect("correct", f"Alternative {number}", attempt_step(step, code))
    diagnoses = set()
    for mistake in step.mistakes:
        for code in step.variants[mistake.cause]:
            yield from _expect_named(mistake, attempt_step(step, code))
        feedback = attempt_step(step, mistake.wrong)
        yield from _expect_named(mistake, feedback)
        if feedback.diagnosis in diagnoses:
            yield f"The mistake {mistake.cause} gets the same message as an earlier one."
        diagnoses.add(feedback.diagnosis)
    if isinstance(step, Challenge):
        results = [attempt_step(step, cleandoc(code)) for code in step.marks.values()]
        if [result.diagnosis.count(", reached") for result in results] != [1, 2, 3]:
            yield "Give three marks, each harder to reach than the one before."
