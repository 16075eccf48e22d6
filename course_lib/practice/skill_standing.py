"""How a learner stands in each skill that cases test: untried, shaky or solid."""

from typing import Literal, TypeAlias, get_args

from course_lib.lessons.choice import Choice
from course_lib.lessons.skills import SKILLS
from course_lib.practice.display import Note, folded, html
from course_lib.practice.record_format import History, Try

Standing: TypeAlias = Literal["solid", "shaky", "untried"]
PASSES_FOR_SOLID = 2


def first_submissions(history: History, skill: str) -> list[Try]:
    """The first submission to each case of this skill, oldest first."""
    return [one for one in history.entry("cases", skill).log if not one.follow_up]


def standings(history: History) -> dict[str, Standing]:
    """Each skill's standing. Solid takes two first-submission passes, and a pass last time.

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


def skills_note(history: History, chosen: Choice) -> Note:
    """The chosen lessons' skills under each standing: counts, with the names folded."""
    standing = standings(history)
    taught = [name for name, skill in SKILLS.items() if skill.opens_at in chosen]
    if not taught:
        return Note("", "")
    under = {word: [s for s in taught if standing[s] == word] for word in get_args(Standing)}
    counts = ", ".join(f"{len(skills)} {word}" for word, skills in under.items())
    heading = f"Skills in cases: {counts}"
    lists = "\n".join(
        f"- {word.capitalize()}: {', '.join(skills)}" for word, skills in under.items() if skills
    )
    advice = '`case()` chooses for you. To choose yourself, name a skill: `case("curve")`.'
    return Note(f"{heading}\n{lists}", folded(heading, html(f"{lists}\n\n{advice}")))
