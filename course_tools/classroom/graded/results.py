"""One learner's result: their marks, what the instructor typed, and what needs a look."""

from dataclasses import dataclass, field
from typing import Any

from course_lib.assignments.work import WRITTEN
from course_tools.classroom.graded.collecting import Sent
from course_tools.classroom.graded.grade_sheet import MISSING, Typed
from course_tools.classroom.graded.marking import Mark
from course_tools.classroom.graded.store import LearnerKey


@dataclass
class Result:
    id: str
    key: LearnerKey
    files: list[Sent]  # the first one counts
    senders: list[str]
    marks: dict[str, Mark]
    typed: Typed
    fits: dict[str, list[str]] = field(default_factory=dict)  # tasks, by whose data they fit
    rewritten: bool = False  # the written answer is not the one that the last run showed

    @property
    def answers(self) -> dict[str, Any]:
        """The answers as they were sent."""
        return self.files[0].hand_in.answers if self.files else {}

    @property
    def written(self) -> str:
        return (self.marks[WRITTEN].answer or "") if WRITTEN in self.marks else ""

    @property
    def late(self) -> bool:
        return bool(self.files) and self.files[0].late

    @property
    def to_mark(self) -> bool:
        return bool(self.written) and self.typed.written is None

    @property
    def status(self) -> str:
        if not self.files:
            return MISSING
        words = {"late": self.late, "to mark": self.to_mark}
        return ", ".join(word for word, applies in words.items() if applies) or "graded"

    def points_for(self, name: str) -> float | None:
        if name == WRITTEN and self.typed.written is not None:
            return self.typed.written
        return self.marks[name].points

    @property
    def points(self) -> float:
        earned = sum(self.points_for(name) or 0 for name in self.marks)
        return max(0, round(earned + (self.typed.adjustment or 0), 2))

    def columns(self, out_of: float) -> dict[str, Any]:
        """This learner's cells in the sheet. Those that the instructor fills in start empty."""
        flags = {
            "several files": len(self.files) > 1,
            "several senders": len(self.senders) > 1,
            "fits another learner's data": bool(self.fits),
            "written answer changed": self.rewritten,
        }
        cells: dict[str, Any] = {"points": self.points, "out_of": out_of, "status": self.status}
        cells |= {name: mark.points for name, mark in self.marks.items()}
        if WRITTEN in cells:
            cells[WRITTEN] = self.typed.written
        cells |= {"adjustment": self.typed.adjustment, "comment": self.typed.comment}
        return cells | {"look_at": " + ".join(flag for flag, raised in flags.items() if raised)}
