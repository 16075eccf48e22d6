"""Mark one learner's answers against their key. The answers may hold anything that JSON can."""

from dataclasses import dataclass
from typing import Any

from course_lib.assignments.hand_in_file import read_number, read_written
from course_lib.assignments.work import renamed
from course_lib.cases import Unreadable, Verdict, judge
from course_tools.classroom.graded.plan import Plan, Slot
from course_tools.classroom.graded.store import LearnerKey


@dataclass(frozen=True)
class Mark:
    points: float | None  # None for a written answer, which the instructor marks
    answer: Any = None  # as it was read; None if there is none, or it cannot be read
    verdict: Verdict | None = None  # of a case
    problem: str = ""  # why there is no answer, in Markdown


def mark(plan: Plan, key: LearnerKey, answers: dict[str, Any]) -> dict[str, Mark]:
    """The mark for each task, by name."""
    return {slot.name: _mark(slot, key, answers.get(slot.name)) for slot in plan.slots}


def _mark(slot: Slot, key: LearnerKey, given: Any) -> Mark:
    if given is None:
        return Mark(0, problem="No answer was handed in.")
    try:
        if slot.kind == "written":
            return Mark(None, read_written(given))
        if slot.kind == "question":
            value = read_number(given)
            return Mark(slot.points if key.questions[slot.name].accepts(value) else 0, value)
        verdict = judge(key.cases[slot.name], given if isinstance(given, dict) else {})
        return Mark(round(slot.points * verdict.credit, 2), verdict.answer, verdict)
    except Unreadable as problem:
        return Mark(0, problem=f"The answer cannot be read. {renamed(str(problem), slot.name)}")
