"""Count a class's results for each exercise and question, and write them as a CSV file."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from course_lib import lessons
from course_lib.common.files import inert
from course_lib.practice import catalogue, exam, exam_marking, exam_tasks
from course_lib.practice.causes import describe_cause
from course_lib.practice.exam_sittings import Sitting
from course_lib.practice.record_format import KINDS, Damaged, Entry, History, Newer
from course_lib.practice.skill_standing import Standing, standings

Key: TypeAlias = tuple[str, str]  # a kind and an id

COLUMNS = ["learner", "lesson", "kind", "item", "status", "tries", "right_first", "right_last"]
COLUMNS += ["cause", "when", "wrong_options", "help_seen", "help_before_right", "solutions_edition"]
COLUMNS += ["marks"]


@dataclass
class Learner:
    """What was read from one submission."""

    name: str
    folder: str  # of their pages, inside the overview's
    entries: dict[Key, Entry] = field(default_factory=dict)
    unmarked: set[Key] = field(default_factory=set)  # exam tasks that await the marking
    sittings: dict[int, Sitting] = field(default_factory=dict)  # those that are marked
    exam_tasks: int = 0  # how many the unmarked sitting has
    problems: list[str] = field(default_factory=list)
    has_record: bool = False
    sent_own_data: bool = False
    lessons: set[str] = field(default_factory=set)  # those that their page has a section for
    solved_for_them: set[str] = field(default_factory=set)  # lessons held in the solutions edition
    skills: dict[str, Standing] = field(default_factory=dict)  # those that they tried in cases

    def after_solution(self, key: Key) -> bool:
        """Whether they were shown this item's solution before their first right answer."""
        return key in self.entries and "solution" in self.entries[key].help_before_right

    def read_record(self, data: bytes) -> None:
        try:
            history = History(data)
        except Damaged:
            self.problems.append("The record of progress is damaged, so nothing counts as started.")
        except Newer:
            self.problems.append("The record is from a newer course, so nothing counts as started.")
        else:
            self.has_record = True
            for kind in KINDS:
                self.entries |= {(kind, id): one for id, one in history.entries(kind).items()}
            self._read_exam(history)
            self.skills = {s: one for s, one in standings(history).items() if one != "untried"}

    def _read_exam(self, history: History) -> None:
        """Exam tasks count as they were marked. Later tries do not, as the solutions are open."""
        lesson = lessons.lesson(exam_tasks.LESSON)
        for id in [*catalogue.load(lesson, "exercises"), *catalogue.load(lesson, "retired")]:
            self.entries.pop(("exercises", id), None)
        self.sittings = {n: one for n, one in history.sittings().items() if one.result is not None}
        sitting = exam.latest_sitting(history)
        if sitting.result is None and sitting.answers:
            self.unmarked = {("exercises", id) for id in sitting.answers}
            self.exam_tasks = len(exam_tasks.tasks_in(sitting))
        elif self.sittings:
            sitting = self.sittings[max(self.sittings)]
        for id, verdict in (sitting.result or {}).items():
            right, when = verdict.right, sitting.marked_at or None
            self.entries["exercises", id] = Entry(right, 1, right, right, verdict.cause, when)


@dataclass
class Item:
    """An exercise or a question of the course."""

    kind: str
    content: Any

    @property
    def key(self) -> Key:
        return self.kind, self.content.id

    @property
    def title(self) -> str:
        return str(self.content.title if self.kind == "exercises" else self.content.text)

    def meaning(self, cause: str) -> str:
        """A cause in the words that the learner saw, if it is one of this item's own."""
        return describe_cause(self.content.id, cause, self.kind)

    @property
    def options(self) -> list[str]:
        return [option.text for option in getattr(self.content, "options", [])]


def items() -> list[Item]:
    """Every item, lesson by lesson."""
    found = [Item(kind, one) for kind in KINDS for one in getattr(catalogue, kind)().values()]
    return sorted(found, key=lambda item: item.content.lesson)


@dataclass
class Tally:
    """How a class fared on one item. To be stuck is to have tried it and never been right."""

    item: Item
    done: int = 0
    wrong_first: int = 0
    unmarked: int = 0
    after_solution: int = 0  # of those who are done
    with_solutions_edition: int = 0  # likewise
    stuck: list[Learner] = field(default_factory=list)
    causes: Counter[str] = field(default_factory=Counter)
    options: Counter[str] = field(default_factory=Counter)


def tally(item: Item, learners: list[Learner]) -> Tally:
    result = Tally(item)
    for learner in learners:
        result.unmarked += item.key in learner.unmarked
        if entry := learner.entries.get(item.key):
            result.done += entry.done
            result.after_solution += learner.after_solution(item.key)
            if entry.done and item.content.lesson in learner.solved_for_them:
                result.with_solutions_edition += 1
            result.wrong_first += not entry.done or entry.right_first is False
            if not entry.done:
                result.stuck.append(learner)
            result.options.update(set(entry.wrong_options))
            if entry.cause and entry.cause != "wrong_option":
                result.causes[entry.cause] += 1
    return result


def as_csv(learners: list[Learner], known: list[Item]) -> bytes:
    """A row for each learner and item tried, and for each marked sitting of today's exam."""
    lesson = {item.key: item.content.lesson for item in known}
    retired = catalogue.load(lessons.lesson(exam_tasks.LESSON), "retired")
    for id in [*retired, *(case.id for case in exam_tasks.CASES)]:
        lesson["exercises", id] = exam_tasks.LESSON
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)

    def write(row: list[Any], marks: int | None = None) -> None:
        blanks = [None] * (len(COLUMNS) - len(row) - 1)
        writer.writerow(map(inert, [*row, *blanks, marks]))

    writer.writerow(COLUMNS)
    for learner in learners:
        for (kind, id), entry in learner.entries.items():
            row = [learner.name, lesson.get((kind, id)), kind[:-1], id]
            row += ["done" if entry.done else "stuck", entry.tries, entry.right_first]
            row += [entry.right_last, entry.cause, entry.when, " | ".join(entry.wrong_options)]
            row += [" | ".join(entry.help_seen), " | ".join(entry.help_before_right)]
            row += [lesson.get((kind, id)) in learner.solved_for_them]
            write(row)
        for kind, id in sorted(learner.unmarked):
            write([learner.name, lesson.get((kind, id)), kind[:-1], id, "handed in"])
        for number, sitting in learner.sittings.items():
            if not exam_tasks.is_of_earlier_exam(sitting):
                status = "passed" if exam_marking.has_passed(sitting) else "not passed"
                row = [learner.name, exam_tasks.LESSON, "exam", f"sitting {number}", status]
                write(row, exam_marking.marks_in(sitting))
    return text.getvalue().encode("utf-8-sig", errors="replace")
