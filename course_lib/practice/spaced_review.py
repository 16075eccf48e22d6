"""`review`: a few questions from earlier lessons, chosen from what this learner needs most."""

import random
from datetime import UTC, datetime

from course_lib import lessons
from course_lib.practice import catalogue, record
from course_lib.practice.display import shows_itself
from course_lib.practice.questions import Choice, Numeric
from course_lib.practice.quizzes import Quiz
from course_lib.practice.record_format import Entry, History

HOW_MANY = 3
DAYS_IF_UNKNOWN = 7  # for a question never answered, or answered before the record kept times
FIRST_TO_REVIEW = "03"  # a learner with no record is asked about the lessons before this one


def need(entry: Entry, now: datetime) -> tuple[bool, float]:
    """How much a question needs to be asked again, as a key to sort by.

    One that is still wrong comes first. Then the days since the last answer decide, multiplied
    by three if the question was ever missed.
    """
    days = (now - entry.time).total_seconds() / 86_400 if entry.time else DAYS_IF_UNKNOWN
    missed = entry.right_first is False or bool(entry.wrong_options or entry.cause)
    return entry.right_last is False, days * (3 if missed else 1)


def choose(history: History, before: str | None, now: datetime) -> list[Choice | Numeric]:
    """The most needed questions of the lessons before this one, or of all those begun."""
    questions = [q for q in catalogue.questions().values() if isinstance(q, Choice | Numeric)]
    if before is None:
        begun = {q.lesson for q in questions if history.entry("questions", q.id).tries}
        tried = history.entries("exercises")
        begun |= {e.lesson for id, e in catalogue.exercises().items() if id in tried}
        pool = [q for q in questions if q.lesson in begun]
        pool = pool or [q for q in questions if q.lesson < FIRST_TO_REVIEW]
    else:
        pool = [q for q in questions if q.lesson < before]
    dice = random.Random(f"{before} {now.date()} {history.text()}")
    dice.shuffle(pool)
    pool.sort(key=lambda q: need(history.entry("questions", q.id), now), reverse=True)
    return [q.afresh(dice) if isinstance(q, Numeric) else q for q in pool[:HOW_MANY]]


@shows_itself
def review(before: str | None = None) -> Quiz:
    """Ask three questions again: first those you missed, then those not seen for longest.

    They come from the lessons before the one named, as in `review(before="06")`, or else from all
    that you have begun. A question about numbers comes with new numbers.

    >>> len(review("06").questions)
    3
    """
    number = None if before is None else lessons.lesson(before).number
    chosen = choose(record.load()[0], number, datetime.now(UTC))
    if not chosen:
        raise ValueError(f"Nothing comes before lesson {number}. Try review() with no number.")
    return Quiz(chosen, remember=False)
