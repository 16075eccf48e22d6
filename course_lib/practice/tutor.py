"""`check`, `hint` and `solution`: what a learner calls while working on an exercise."""

import hashlib
import inspect
import re
import sys
from collections import Counter
from dataclasses import replace
from typing import Any

from course_lib.practice import catalogue, cell_work, exam, record, shuffled_lines
from course_lib.practice.called_exercises import with_wrong_helper
from course_lib.practice.display import (
    BLUE,
    GREY,
    Feedback,
    Note,
    box,
    folded,
    html,
    preformatted,
    shows_itself,
)
from course_lib.practice.exam_tasks import task_of
from course_lib.practice.exercises import Choose, Function
from course_lib.practice.functions import judge_function
from course_lib.practice.record_format import Try

_hints_shown: Counter[str] = Counter()  # forgotten at each restart of the kernel


@shows_itself
def check(id: str, answer: Any = ...) -> Feedback:
    """Check your function or answer for an exercise, and say what is wrong if anything is.

    The result has a `.status` ("correct", "incorrect" or "not_attempted") and a `.message`.

    >>> check("mse", lambda y_true, y_pred: ((y_true - y_pred) ** 2).sum()).status
    'incorrect'
    """
    try:
        exercise = exam.as_set(catalogue.find("exercises", id))
    except ValueError as error:
        return Feedback("not_attempted", str(error))
    if isinstance(exercise, Function):
        feedback = with_wrong_helper(exercise, answer, judge_function(exercise, answer))
    else:
        feedback = exercise.judge(answer)
    cell = cell_work.statements_so_far(sys._getframe(2))  # the caller of `shows_itself`'s wrapper
    feedback = cell_work.with_cell_work(exercise, answer, feedback, cell)
    if exam.is_sealed(exercise):
        return exam.hand_in(exercise, feedback)
    nudge = f'For a nudge, run `hint("{id}")`.'
    if feedback.status == "not_attempted":
        if task_of(exercise):  # a blank exam is delivered with this output
            return feedback
        return replace(feedback, diagnosis=f"{feedback.diagnosis} {nudge}")
    onward = f'To compare, run `solution("{id}")`.' if feedback else nudge
    remark = record.save("exercises", id, _as_try(exercise, answer, feedback))
    return replace(feedback, footer=f"{onward} {remark}".strip())


def _as_try(exercise: Any, answer: Any, feedback: Feedback) -> Try:
    """The try to record. Its digest is the same whenever the same work gets the same verdict."""
    options = exercise.options if isinstance(exercise, Choose) else []
    option = next((one.text for one in options if one.why == feedback.diagnosis), None)
    try:
        work = inspect.getsource(answer) if inspect.isfunction(answer) else repr(answer)
    except Exception:  # no source, or a repr that fails
        work = feedback.evidence
    verdict = feedback.diagnosis.partition("\n")[0]
    work = re.sub(r" at 0x\w+", "", f"{verdict} {work}")  # addresses differ between runs
    digest = hashlib.sha256(work.encode(errors="replace")).hexdigest()[:12]
    return Try(bool(feedback), feedback.cause, option=option, digest=digest)


def _open_exercise(id: str) -> Any:
    """An exercise whose hints and solution may be shown. Any other id raises ValueError."""
    exercise = exam.as_set(catalogue.find("exercises", id))
    if exam.is_sealed(exercise):
        raise ValueError(exam.why_no_help(exercise))
    return exercise


def _refusal(error: ValueError) -> Note:
    return Note(str(error), box(html(str(error)), GREY))


@shows_itself
def hint(id: str) -> Note:
    """Show the next hint for an exercise. Each call goes one step nearer to the answer.

    After the last hint come the solution's lines, out of order, if it has several.

    >>> hint("fit_line")
    Hint 1 of 3. ...
    """
    try:
        exercise = _open_exercise(id)
    except ValueError as error:
        return _refusal(error)
    hints, lines = exercise.hints, shuffled_lines.shuffled_lines(exercise)
    last = len(hints) + 1 if lines else len(hints)
    number = _hints_shown[id] = min(_hints_shown[id] + 1, last)
    if number <= len(hints):
        heading, words, shown_code = f"Hint {number} of {len(hints)}.", hints[number - 1], ""
    else:
        heading, words, shown_code = f"{shuffled_lines.HEADING}.", shuffled_lines.ADVICE, lines
    if number == last:
        onward = f'That is the last hint. `solution("{id}")` shows the answer.'
    elif number == len(hints):
        onward = "Run this again to see the solution's lines, out of order."
    else:
        onward = "Run this again for the next hint."
    onward = f"{onward} {record.save_help(id, 'hint')}".strip()
    page = html(f"**{heading}** {words}") + (preformatted(shown_code) if shown_code else "")
    page += html(onward)
    if earlier := "".join(map(html, hints[: number - 1])):
        page += folded("Earlier hints", earlier)
    text = "\n".join(filter(None, [f"{heading} {words}", shown_code, onward]))
    return Note(text, box(page, BLUE))


@shows_itself
def solution(id: str) -> Note:
    """Show a solution to an exercise, with its reasoning.

    >>> solution("residual_by_hand")
    answer = -3.0
    ...
    """
    try:
        exercise = _open_exercise(id)
    except ValueError as error:
        return _refusal(error)
    page = html("**Solution.**") + preformatted(exercise.solution) + html(exercise.reasoning)
    page += html(record.save_help(id, "solution"))
    return Note(f"{exercise.solution}\n\n{exercise.reasoning}", box(page, BLUE))
