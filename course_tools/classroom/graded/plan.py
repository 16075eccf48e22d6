"""What is the same for everyone in an assignment: the instructor's options, and the tasks."""

import secrets
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any, Literal

from course_lib import lessons
from course_lib.assignments.work import WRITTEN
from course_lib.cases.complications import kinds_for
from course_lib.lessons import choice
from course_lib.lessons.skills import FIRST_LESSON, SKILLS, taught_through
from course_tools.classroom.graded.calculations import calculations

USUAL_CASES, USUAL_QUESTIONS, MOST_CASES, MOST_POINTS = 2, 4, 12, 1000
HIGHEST_LESSON = 999


@dataclass(frozen=True)
class Options:
    """The options of `assign`, under the same names."""

    title: str
    through: str
    skills: list[str] | None = None  # one for each case; two in one case are joined by +
    cases: int | None = None
    questions: int | None = None
    case_points: float = 10
    question_points: float = 2
    written: str = ""
    written_points: float = 5
    rubric: str = ""
    due: str = ""


@dataclass(frozen=True)
class Slot:
    """One task, which each learner gets with their own data."""

    name: str
    kind: Literal["case", "question", "written"]
    points: float
    topic: str = ""  # a case's skills, or the id of a calculation

    @property
    def heading(self) -> str:
        """Such as "Case 1"."""
        is_written = self.kind == "written"
        return "Written question" if is_written else self.name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Plan:
    id: str  # public, and in every hand-in file
    secret: str  # every learner's data is drawn from this
    options: Options
    slots: list[Slot]

    @property
    def out_of(self) -> float:
        return round(sum(slot.points for slot in self.slots), 2)


def points_text(points: float) -> str:
    """
    >>> points_text(1.0), points_text(2.5)
    ('1 point', '2.5 points')
    """
    return f"{points:g} {'point' if points == 1 else 'points'}"


def new_plan(options: Options) -> Plan:
    """Choose the tasks. Raises ValueError if the options cannot be met."""
    for points in (options.case_points, options.question_points, options.written_points):
        if not 0 < points <= MOST_POINTS:
            raise ValueError(f"A task's points must be above 0, and at most {MOST_POINTS:,}.")
    if options.rubric and not options.written:
        raise ValueError("--rubric is for a written question. Give the question with --written.")
    questions, cases = _questions(options), _cases(options)
    slots = [
        Slot(f"question_{number}", "question", options.question_points, id)
        for number, id in enumerate(questions, 1)
    ]
    slots += [
        Slot(f"case_{number}", "case", options.case_points, skills)
        for number, skills in enumerate(cases, 1)
    ]
    if options.written:
        slots.append(Slot(WRITTEN, "written", options.written_points))
    if not slots:
        raise ValueError(
            "That leaves no task. Numeric questions start at lesson 02, and cases at lesson "
            f"{FIRST_LESSON}."
        )
    chosen = replace(options, skills=cases, cases=len(cases), questions=len(questions))
    return Plan(secrets.token_hex(8), secrets.token_hex(32), chosen, slots)


def continued(plan: Plan, given: dict[str, Any]) -> Plan:
    """The plan for a second run. Only the rubric may change, because no learner has seen it."""
    for name, value in given.items():
        if name != "rubric" and value != (before := getattr(plan.options, name)):
            option = f"--{name.replace('_', '-')}"
            shown = " ".join(before) if isinstance(before, list) else before
            had = f"without {option}" if shown in (None, "") else f"with {option} {shown!r}"
            raise ValueError(
                f"This assignment was made {had}, and everyone must get the same. To add learners, "
                "give only --roster. To make a different assignment, name a new folder."
            )
    return replace(plan, options=replace(plan.options, **given))


def last_lesson(through: str | None) -> str:
    """The lesson that `--through` names, or else the last released. A lab stands for its lesson."""
    if through is None:
        released = choice.released("learner").ranges
        through = (
            str(max(last for _, last in released)) if released else lessons.lessons()[-1].number
        )
    return lessons.lesson(through).number.removesuffix("b")


def not_skipped() -> choice.Choice:
    """The lessons that are released, and those after them, which may be still to come."""
    released = choice.released("learner").ranges
    if not released:
        return choice.ALL
    return choice.Choice((*released, (int(last_lesson(None)), HIGHEST_LESSON)))


def _questions(options: Options) -> list[str]:
    chosen = not_skipped()
    taught = {
        id: one.lesson
        for id, one in calculations().items()
        if one.lesson <= options.through and one.lesson in chosen
    }
    count = min(USUAL_QUESTIONS, len(taught)) if options.questions is None else options.questions
    if not 0 <= count <= len(taught):
        raise ValueError(f"For those lessons, --questions can be from 0 to {len(taught)}.")
    return sorted(_choose(taught, count), key=list(taught).index)


def _cases(options: Options) -> list[str]:
    if options.skills is None:
        known = taught_through(options.through, not_skipped())
        taught = {skill: SKILLS[skill].opens_at for skill in known}
        most = min(MOST_CASES, len(taught))
        count = min(USUAL_CASES, most) if options.cases is None else options.cases
        if not 0 <= count <= most:
            raise ValueError(f"For those lessons, --cases can be from 0 to {most}.")
        return _choose(taught, count)
    if options.cases not in (None, len(options.skills)) or len(options.skills) > MOST_CASES:
        raise ValueError(
            f"--skills makes one case for each name, up to {MOST_CASES}, so it needs no --cases."
        )
    for topic in options.skills:
        _check_skills(topic.split("+"), taught_through(options.through))
    return options.skills


def _check_skills(skills: list[str], taught: list[str]) -> None:
    for skill in skills:
        if skill not in SKILLS:
            raise ValueError(f"There is no skill {skill!r}. The skills are {', '.join(SKILLS)}.")
        if skill not in taught:
            raise ValueError(
                f"The skill {skill} needs --through {SKILLS[skill].opens_at} or later."
            )
    if len(skills) > 2 or len(set(skills)) < len(skills) or not kinds_for(skills):
        raise ValueError(f"No case can have {' and '.join(skills)} together.")


def _choose(lesson_of: dict[str, str], count: int) -> list[str]:
    """A random choice, in which one is from the latest lesson."""
    dice = SystemRandom()
    shuffled = dice.sample(list(lesson_of), len(lesson_of))
    if shuffled:
        latest = max(shuffled, key=lambda name: lesson_of[name])
        shuffled.sort(key=lambda name: name != latest)
    return dice.sample(shuffled[:count], count)
