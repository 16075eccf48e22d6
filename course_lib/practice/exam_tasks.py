"""What the exam asks: its tasks, their marks, and the questions whose numbers change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from course_lib import lessons
from course_lib.practice import catalogue
from course_lib.practice.display import Feedback
from course_lib.practice.exam_sittings import Sitting
from course_lib.practice.exercises import ByHand, Exercise

LESSON = "17"
PASS_MARK = 70  # out of reach for anyone who passes fewer than two of the three cases
CASE_MARKS = 16


@dataclass(frozen=True)
class Task:
    """`skill` finishes the sentence "You can ...". A section is written as "07: Its heading"."""

    skill: str
    sections: tuple[str, ...]
    marks: int
    id: str = ""
    title: str = ""


CASES = [
    Task("predict from a new table, unaided", (), CASE_MARKS, "exam_case_1", "Case 1"),
    Task("give probabilities from a new table, unaided", (), CASE_MARKS, "exam_case_2", "Case 2"),
    Task("estimate an effect from a new table, unaided", (), CASE_MARKS, "exam_case_3", "Case 3"),
]
TASKS: dict[Exercise, Task] = {}


def examines(exercise: Exercise, skill: str, *sections: str, marks: int = 1) -> None:
    """Make an exercise a task of the exam."""
    TASKS[exercise] = Task(skill, sections, marks)


def task_of(exercise: Exercise) -> Task | None:
    """The task that an exercise stands for, if it belongs to the exam."""
    for one, task in TASKS.items():
        if one.id == exercise.id:
            return replace(task, id=one.id, title=one.title)
    return None


def is_retired(id: str) -> bool:
    """Whether this is a task of the earlier exam, which today's has replaced."""
    return catalogue.is_retired(lessons.lesson(LESSON), id)


def is_of_earlier_exam(sitting: Sitting) -> bool:
    ids = sitting.answers if sitting.result is None else sitting.result
    return bool(ids) and all(map(is_retired, ids))


def tasks_in(sitting: Sitting) -> list[Task]:
    """Every task that was set in this sitting, in order."""
    earlier = is_of_earlier_exam(sitting)
    exercises = catalogue.load(lessons.lesson(LESSON), "retired" if earlier else "exercises")
    tasks = [task for one in exercises.values() if (task := task_of(one))]
    return tasks if earlier else [*CASES, *tasks]


@dataclass(frozen=True, repr=False)
class PartlyRight(Feedback):
    """The feedback on an answer that earns some of its task's marks."""

    marks: int = 0


@dataclass(eq=False)
class Varied(ByHand):
    """A question with other numbers in each sitting. As an exercise, it has those of the first."""

    in_sitting: Callable[[int], ByHand] = field(kw_only=True)

    @property
    def heading(self) -> str:
        return "Your answer"

    @property
    def prompt(self) -> str:
        return super().prompt.rpartition("\n\n")[2]  # how to round; `exam_question` shows the rest


def varied(**values: Sequence[Any]) -> Callable[[Callable[..., ByHand]], Varied]:
    """Make a question from a function of some numbers. Each sitting takes the next of each list."""

    def decorate(make: Callable[..., ByHand]) -> Varied:
        def in_sitting(number: int) -> ByHand:
            return make(**{name: one[(number - 1) % len(one)] for name, one in values.items()})

        first = in_sitting(1)
        settings = {name: value for name, value in vars(first).items() if name != "mistakes"}
        question = Varied(**settings, in_sitting=in_sitting)
        question.mistakes = first.mistakes
        return question

    return decorate
