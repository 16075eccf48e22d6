"""Choosing a learner's next skills from their record."""

import random

from course_lib import lessons
from course_lib.cases.complications import partners
from course_lib.lessons.choice import ALL, Choice
from course_lib.lessons.skills import FIRST_LESSON, SKILLS, taught_through
from course_lib.practice import catalogue
from course_lib.practice.record_format import History
from course_lib.practice.skill_standing import first_submissions, standings

RESTING = 2  # a skill does not come back until this many others have been tried
MISS_CHANCE = 0.6  # that the next case is one of the missed skills, if there are any
HARDER_CHANCE = 0.5  # that a skill which was last passed is joined by a second
WEIGHTS = {"untried": 4, "shaky": 3, "solid": 1}


def reached(history: History, chosen: Choice = ALL) -> str:
    """The furthest of the chosen lessons in which an exercise, or a step of its lab, was tried."""
    tried = set(history.ids("exercises"))
    last = max(skill.lesson for skill in SKILLS.values())
    for lesson in reversed(lessons.lessons()):
        number = lesson.number.removesuffix("b")
        counts = FIRST_LESSON < number <= last and number in chosen
        if counts and catalogue.holds_any(lesson, "exercises", tried):
            return number
    return FIRST_LESSON


def next_skills(
    history: History, through: str, level: int | None, rng: random.Random, chosen: Choice = ALL
) -> list[str]:
    """One skill or two from the lessons up to `through`: mixed, and with misses coming back."""
    known = taught_through(through, chosen)
    last = {skill: tries[-1] for skill in known if (tries := first_submissions(history, skill))}
    recent = sorted(last, key=lambda skill: last[skill].when)[-RESTING:]
    possible = [skill for skill in known if level != 2 or partners(skill, known)]
    rested = [skill for skill in possible if skill not in recent] or possible
    passed = [skill for skill in last if last[skill].right]
    missed = [skill for skill in rested if skill in last and skill not in passed]
    if missed and rng.random() < MISS_CHANCE:
        first = min(missed, key=lambda skill: last[skill].when)
    else:
        standing = standings(history)
        (first,) = rng.choices(rested, [WEIGHTS[standing[skill]] for skill in rested])
    seconds = partners(first, [skill for skill in passed if skill in rested])
    if level is None and first in passed and seconds and rng.random() < HARDER_CHANCE:
        return [first, rng.choice(seconds)]
    return [first]
