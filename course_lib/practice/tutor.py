"""`check`, `hint` and `solution`."""

from collections import Counter
from dataclasses import replace
from typing import Any

from course_lib.practice import catalogue, record
from course_lib.practice.display import BLUE, GREY, Feedback, Note, box, folded, html, preformatted
from course_lib.practice.exercises import Function
from course_lib.practice.functions import judge_function

_hints_shown: Counter[str] = Counter()  # forgotten at each restart of the kernel


def check(id: str, answer: Any = ...) -> Feedback:
    """Check your function or answer for an exercise, and say what is wrong if anything is.

    The result has a `.status` ("correct", "incorrect" or "not_attempted") and a `.message`.

    >>> check("mse", lambda y_true, y_pred: ((y_true - y_pred) ** 2).sum()).status
    'incorrect'
    """
    try:
        exercise = catalogue.find("exercises", id)
    except ValueError as error:
        return Feedback("not_attempted", str(error))
    if isinstance(exercise, Function):
        feedback = judge_function(exercise, answer)
    else:
        feedback = exercise.judge(answer)
    nudge = f'For a nudge, run `hint("{id}")`.'
    if feedback.status == "not_attempted":
        return replace(feedback, diagnosis=f"{feedback.diagnosis} {nudge}")
    onward = f'To compare, run `solution("{id}")`.' if feedback else nudge
    remark = record.save("exercises", id, done=bool(feedback))
    return replace(feedback, footer=f"{onward} {remark}".strip())


def _unknown(error: ValueError) -> Note:
    return Note(str(error), box(html(str(error)), GREY))


def hint(id: str) -> Note:
    """Show the next hint for an exercise. Each call goes one step nearer to the answer.

    >>> hint("fit_line")
    Hint 1 of 3. ...
    """
    try:
        hints = catalogue.find("exercises", id).hints
    except ValueError as error:
        return _unknown(error)
    number = _hints_shown[id] = min(_hints_shown[id] + 1, len(hints))
    heading = f"Hint {number} of {len(hints)}."
    onward = "Run this again for the next hint."
    if number == len(hints):
        onward = f'That is the last hint. `solution("{id}")` shows the answer.'
    page = html(f"**{heading}** {hints[number - 1]}\n\n{onward}")
    if earlier := "".join(map(html, hints[: number - 1])):
        page += folded("Earlier hints", earlier)
    return Note(f"{heading} {hints[number - 1]}\n{onward}", box(page, BLUE))


def solution(id: str) -> Note:
    """Show a solution to an exercise, with its reasoning.

    >>> solution("residual_by_hand")
    answer = -3.0
    ...
    """
    try:
        exercise = catalogue.find("exercises", id)
    except ValueError as error:
        return _unknown(error)
    page = html("**Solution.**") + preformatted(exercise.solution) + html(exercise.reasoning)
    return Note(f"{exercise.solution}\n\n{exercise.reasoning}", box(page, BLUE))
