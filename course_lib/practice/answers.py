"""Judges an answer that is a number, several numbers or a letter."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.practice.answer_keys import NumberKey, OptionKey, computed
from course_lib.practice.display import Feedback
from course_lib.practice.values import as_numbers, describe, leaves, show

BLANK = Feedback("not_attempted", "Replace `...` with your answer, then run the cell again.")
GAP_LEFT = "gap_left"  # the cause when work is begun, and a `...` is still there
NOT_A_NUMBER = "not_a_number"  # the cause when what was typed into a box cannot be read


def judge_letter(key: OptionKey, answer: Any) -> Feedback:
    if answer is ...:
        return BLANK
    letter = answer.strip(" .()").upper() if isinstance(answer, str) else None
    for option in key.options:
        if option.letter == letter:
            if option.right:
                return Feedback("correct", option.why)
            return Feedback("incorrect", option.why, cause="wrong_option")
    letters = ", ".join(f'`"{option.letter}"`' for option in key.options)
    return Feedback(
        "incorrect", f"Answer with one letter, in quotes: {letters}.", cause="not_a_letter"
    )


def judge_numbers(key: NumberKey, answer: Any) -> Feedback:
    blanks = [leaf is ... for leaf in leaves(answer)]
    if any(blanks):
        unfinished = Feedback("incorrect", "A `...` is still to fill in.", cause=GAP_LEFT)
        return BLANK if all(blanks) else unfinished
    given, count = as_numbers(answer), key.numbers.size
    if given is None or given.size != count:
        wanted = "one number" if count == 1 else f"{count} numbers with commas between them"
        advice = ""
        if isinstance(answer, str):
            advice = " Leave out the quotes and any unit."
        elif isinstance(answer, tuple) and len(answer) > count:
            advice = " Python writes decimals with a point, and thousands with no comma."
        yours = describe(answer)
        if given is not None and given.ndim > 1:
            yours, advice = f"a table of {given.size} numbers", ""
        elif given is None and isinstance(answer, list | tuple):
            yours, advice = f"{yours}, and not all of them are numbers", ""
        return Feedback(
            "incorrect", f"The answer is {wanted}; yours is {yours}.{advice}", cause="wrong_form"
        )
    if key.agree(given.ravel(), key.numbers).all():
        with_unit = f"{key.written} {key.unit}".strip()
        return Feedback("correct", f"The answer is {with_unit}.")
    cause, diagnosis = _diagnose(key, given.ravel())
    return Feedback("incorrect", diagnosis, cause=cause)


def judge_typed(key: NumberKey, text: str) -> Feedback:
    """Judge a number typed into a box, with or without its unit."""
    advice = "Type one number, such as `-1250.5`, with no commas."
    if not text.strip():
        return Feedback("not_attempted", advice)
    try:
        number = float(text.strip().removesuffix(key.unit).rstrip(" %").replace("−", "-"))
    except ValueError:
        problem = "That could not be read as a number, so it does not count as a try."
        return Feedback("incorrect", f"{problem} {advice}", cause=NOT_A_NUMBER)
    return judge_numbers(key, number)


def _diagnose(key: NumberKey, given: Vector) -> tuple[str | None, str]:
    """The cause of a wrong answer, if one is found, and what to say."""

    def given_is(wanted: Vector) -> bool:
        return bool(key.agree(given, wanted).all())

    right = key.numbers
    for cause, value, message in key.mistakes:
        if given_is(computed(value)):
            return cause, message
    if not np.isfinite(given).all():
        return (
            "not_finite",
            "Your answer is NaN or infinite. Print each step.",
        )
    if given_is(-right):
        return "sign", "The size is right, but the sign is not. Check the sign of each step."
    if given_is(right[::-1]):
        return "swapped", "These are the right numbers in the opposite order."
    for factor, word in [(100, "large"), (0.01, "small")]:
        if key.agree(given / factor, right).all() and given.any():
            return (
                "percent",
                f"Your answer is 100 times too {word}. Check the unit that the task asks for.",
            )
    coarser = [np.round(right, places) for places in range(key.decimals)]
    rounded_too_far = given.any() and any(map(given_is, coarser))
    last_digit_off = key.decimals > 0 and (np.abs(given - right) < 1.5 * 10.0**-key.decimals).all()
    if rounded_too_far or last_digit_off:
        return "rounding", f"That is close. Round only at the last step, and answer {key.rounding}."
    if (good := key.agree(given, right)).any():
        names = getattr(key, "names", ())
        wrong = " and ".join(f"`{name}`" for name, ok in zip(names, good, strict=True) if not ok)
        return None, f"Part of this is right. Work out {wrong} again."
    shown = show(given[0] if given.size == 1 else tuple(given))
    return None, f"The answer is not {shown}. Write down each step, and check them one at a time."
