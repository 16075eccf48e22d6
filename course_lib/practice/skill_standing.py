"""How a learner stands in each skill that cases test: untried, shaky or solid."""

from typing import Literal, TypeAlias

from course_lib.lessons.skills import SKILLS
from course_lib.practice.display import Note, html
from course_lib.practice.record_format import History, Try

Standing: TypeAlias = Literal["untried", "shaky", "solid"]
PASSES_FOR_SOLID = 2


def first_submissions(history: History, skill: str) -> list[Try]:
    """The first submission to each case of this skill, oldest first."""
    return [one for one in history.entry("cases", skill).log if not one.follow_up]


def standings(history: History) -> dict[str, Standing]:
    """Each skill's standing. Solid takes two cases passed at the first submission, and no miss since.

    >>> history = History()
    >>> history.add("cases", "leak", Try(right=True, seed=1))
    >>> standings(history)["leak"], standings(history)["curve"]
    ('shaky', 'untried')
    """
    return {skill: _standing(first_submissions(history, skill)) for skill in SKILLS}


def _standing(firsts: list[Try]) -> Standing:
    if not firsts:
        return "untried"
    passed = {one.seed for one in firsts if one.right}
    return "solid" if len(passed) >= PASSES_FOR_SOLID and firsts[-1].right else "shaky"


def skills_note(history: History) -> Note:
    """The skills under each standing, as `progress()` shows them."""
    standing = standings(history)
    lines = ["Skills in cases, by the names that `case()` takes:"]
    for word in ("solid", "shaky", "untried"):
        if names := [skill for skill in SKILLS if standing[skill] == word]:
            lines.append(f"- {word.capitalize()}: {', '.join(names)}")
    text = "\n".join(lines)
    return Note(text, html(text))
