"""What to review, and when. It needs only the record and NumPy, so it also runs in a web page."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from functools import cache
from pathlib import Path
from random import Random

from course_lib.lessons import cell_variables
from course_lib.lessons.parts import read_parts
from course_lib.practice import exam_tasks
from course_lib.practice.course_order import REVIEW, Item, reached
from course_lib.practice.exercises import Function
from course_lib.practice.question_format import read_question
from course_lib.practice.questions import Choice, Numeric
from course_lib.practice.record_format import Entry, History
from course_lib.practice.tries import SITTING, parse_time

HOW_MANY = 3
DAYS = (1, 3, 7, 16, 35, 80)  # the wait after one right first answer, after two in a row, ...
LONGEST_FUNCTION = 5  # lines, with the heading and the docstring
FUNCTION_CHANCE = 1 / 3
AGAIN = "_again"  # ends the id of a by-hand exercise that is asked with new numbers


class Need(IntEnum):
    """Why an item might be asked, the strongest reason first."""

    MISSED = 0
    DUE = 1
    UNANSWERED = 2
    EARLY = 3


@dataclass
class Candidate:
    """A question that a review may ask. `lateness` is the time waited over the time planned."""

    question: Choice | Numeric
    need: Need
    lateness: float


def planned_wait(entry: Entry) -> timedelta:
    """How long to leave an item. No time at all, if the latest first answer was wrong.

    Only the first answer of a sitting shows what was remembered. A right one makes the wait
    longer, unless it came before half of the last wait had passed.
    """
    from_old_record = not entry.log or entry.tries > max(one.number for one in entry.log)
    steps = 1 if from_old_record and entry.right_first is not False else 0
    since = None
    for one in (one for one in entry.log if not one.follow_up):
        time = parse_time(one.when)
        if not one.right:
            steps = 0
        elif not (time and since) or time - since >= _wait(steps) / 2:
            steps, since = steps + 1, time
    return _wait(0 if entry.right_last is False else steps)


def _wait(steps: int) -> timedelta:
    return timedelta(days=DAYS[min(steps, len(DAYS)) - 1] if steps else 0)


def need(entry: Entry, now: datetime) -> tuple[Need, float]:
    """Why to ask an item now, and its lateness."""
    if not entry.tries:
        return Need.UNANSWERED, 0
    waited = now - entry.time if entry.time else _wait(len(DAYS))
    planned = planned_wait(entry)
    if not planned:
        return Need.MISSED, waited / _wait(1)
    return Need.DUE if waited >= planned else Need.EARLY, waited / planned


@cache
def by_hand_again() -> dict[str, Numeric]:
    """For by-hand exercises, the same task as a question whose numbers vary, by its own id."""
    parts, _ = read_parts(Path(__file__).with_name("by_hand_again.md").read_text("utf-8"))
    found = {}
    for part in (part for part in parts if part.kind == "quiz"):
        question = read_question(part.written)
        assert isinstance(question, Numeric)
        question.id = part.text
        found[part.text] = question
    return found


def _as_question(item: Item, history: History) -> tuple[Choice | Numeric, Entry] | None:
    """The question that reviews an item, if there is one, and the results that schedule it."""
    if item.kind == "questions":
        return item.content, item.entry
    question = by_hand_again().get(item.content.id + AGAIN)
    if question is None or not item.entry.tries:
        return None
    own = history.entry("questions", question.id)
    return question, own if own.tries else item.entry


def _just_reviewed(entry: Entry, now: datetime) -> bool:
    reviewed = bool(entry.log) and REVIEW in entry.log[-1].details
    return reviewed and entry.time is not None and now - entry.time < SITTING


def _reached_before(history: History, before: str | None) -> list[Item]:
    return [item for item in reached(history) if before is None or item.lesson < before]


def candidates(history: History, before: str | None, now: datetime) -> list[Candidate]:
    """Each question that the learner has reached and has not just reviewed, most needed first."""
    asked = filter(None, (_as_question(item, history) for item in _reached_before(history, before)))
    found = [
        Candidate(question, *need(entry, now))
        for question, entry in asked
        if not _just_reviewed(entry, now)
    ]

    def rank(one: Candidate) -> tuple[Need, float, float]:
        return one.need, -one.lateness, Random(f"{now.date()} {one.question.id}").random()

    return sorted(found, key=rank)


def count_due(history: History, now: datetime) -> int:
    """How many questions were missed, or have waited as long as planned."""
    return sum(one.need <= Need.DUE for one in candidates(history, None, now))


def choose(
    history: History, before: str | None, now: datetime, kept: Sequence[Choice | Numeric] = ()
) -> list[Choice | Numeric]:
    """The most needed questions, to fill a review that already has those in `kept`.

    One question of a review is to be worked by hand, unless misses take every place.
    """
    kept_ids = {question.id for question in kept}
    ranked = [one for one in candidates(history, before, now) if one.question.id not in kept_ids]
    chosen = ranked[: max(HOW_MANY - len(kept), 0)]
    questions = [one.question for one in chosen]
    has_by_hand = any(isinstance(question, Numeric) for question in [*kept, *questions])
    by_hand = [one.question for one in ranked if isinstance(one.question, Numeric)]
    if by_hand and chosen and not has_by_hand and chosen[-1].need != Need.MISSED:
        questions[-1] = by_hand[0]
    return questions


def _is_short_function(item: Item) -> bool:
    """Whether it is a function of a few lines that needs nothing but NumPy."""
    exercise = item.content
    if type(exercise) is not Function or exercise.given or exercise.lesson == exam_tasks.LESSON:
        return False
    outside = cell_variables.needed(exercise.solution) - {"np", *vars(builtins)}
    return not outside and len(exercise.solution.splitlines()) <= LONGEST_FUNCTION


def function_to_recall(history: History, before: str | None, now: datetime) -> Function | None:
    """On about one day in three, a short function that was written earlier and is due again."""
    if Random(f"function {now.date()}").random() >= FUNCTION_CHANCE:
        return None
    due = [
        item
        for item in _reached_before(history, before)
        if item.entry.done
        and need(item.entry, now)[0] <= Need.DUE
        and not (item.entry.time and now - item.entry.time < _wait(1))
        and _is_short_function(item)
    ]
    due.sort(key=lambda item: item.entry.when or "")
    return due[0].content if due else None
