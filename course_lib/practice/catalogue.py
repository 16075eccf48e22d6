"""Find the exercises and questions in the lessons' folders.

An exercise's id is its Python name. A question's id is the word after its `::quiz`.
An exercise that a lesson no longer sets may be kept in `retired.py`, where only `find` looks.
"""

import re
import sys
import traceback
import warnings
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from itertools import product
from pathlib import Path
from typing import Any

from course_lib.lessons import Lesson, Part, lessons
from course_lib.practice.display import code
from course_lib.practice.exercises import Exercise
from course_lib.practice.question_format import read_question
from course_lib.practice.questions import Question


class LoadError(ValueError):
    """A file of exercises raised an error at this line."""

    def __init__(self, file: Path, line: int, reason: str) -> None:
        super().__init__(f"{file}, line {line}: {reason}")
        self.file, self.line, self.reason = file, line, reason


def _files(lesson: Lesson, kind: str) -> list[Path]:
    if kind == "retired":
        return list(lesson.source.parent.glob("retired.py"))
    return lesson.exercise_files if kind == "exercises" else [lesson.source]


@cache
def _likely_ids(lesson: Lesson, kind: str) -> set[str]:
    """The words that stand where an id would. Finding them is far quicker than loading the file."""
    text = "\n".join(file.read_text("utf-8") for file in _files(lesson, kind) if file.exists())
    return set(re.findall(r"^(?:def |::quiz )?(\w+)", text, re.MULTILINE))


def _run(lesson: Lesson, file: Path) -> dict[str, Any]:
    """The names that a lesson's file of exercises defines."""
    spec = spec_from_file_location(f"{file.stem}_{lesson.number}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == spec.origin]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        reason = f"{type(error).__name__}: {error}"
        raise LoadError(file, line or 1, reason) from error
    return vars(module)


@cache
def load(lesson: Lesson, kind: str) -> dict[str, Any]:
    """One lesson's "exercises", "questions" or "retired" exercises, by id, in the order written."""
    items: dict[str, Any] = {}
    if kind == "questions":
        quizzes = [part for part in lesson.parts() if part.kind == "quiz"]
        items = {quiz.text: read_question(quiz.written) for quiz in quizzes}
    else:
        for file in (files := _files(lesson, kind)):
            names = _run(lesson, file)
            items |= {name: item for name, item in names.items() if isinstance(item, Exercise)}
        if len(files) > 1:  # then only the lesson's text shows their order
            shown = [part.text for part in lesson.read()[0] if part.kind == "exercise"]
            items = {id: items[id] for id in shown if id in items} | items
    for id, item in items.items():
        item.id, item.lesson = id, lesson.number
    return items


def _gather(chosen: list[Lesson], kind: str) -> dict[str, Any]:
    items: dict[str, Any] = {}
    for lesson in chosen:
        try:
            items |= {id: item for id, item in load(lesson, kind).items() if id not in items}
        except Exception as error:  # one lesson's fault must not take the others with it
            message = f"The {kind} of {lesson.name} do not load and are left out: {error!r}"
            warnings.warn(message, stacklevel=2)
    return items


def exercises() -> dict[str, Exercise]:
    """Every exercise by id, in course order.

    >>> exercises()["mse"].check_call
    'check("mse", mse)'
    """
    return _gather(lessons(), "exercises")


def questions() -> dict[str, Question]:
    """Every quiz question by id, in course order."""
    return _gather(lessons(), "questions")


def of_lesson(lesson: Lesson, kind: str) -> dict[str, Any]:
    """One lesson's items, as from `load`. If they do not load, there is a warning and no item."""
    return _gather([lesson], kind)


def holds_any(lesson: Lesson, kind: str, ids: set[str]) -> bool:
    """Whether the lesson has one of these items. It is loaded only if that is likely."""
    return bool(ids & _likely_ids(lesson, kind) and ids & _gather([lesson], kind).keys())


def is_retired(lesson: Lesson, id: str) -> bool:
    """Whether the lesson once set this exercise, and no longer does."""
    return holds_any(lesson, "retired", {id})


def find(kind: str, id: Any) -> Any:
    """One item, loading only the lesson that has it. An unknown id raises ValueError."""
    if not isinstance(id, str):
        raise ValueError('The id comes first, in quotes, as in `check("mse", mse)`.')
    known = _gather([one for one in lessons() if id in _likely_ids(one, kind)], kind)
    if id not in known and kind == "exercises":
        known = _gather([one for one in lessons() if is_retired(one, id)], "retired")
    if id not in known:
        known = _gather(lessons(), kind)
    if id in known:
        return known[id]
    nearest = get_close_matches(id.lower()[:100], known, n=1, cutoff=0)
    raise ValueError(
        f"There is no {kind[:-1]} {code(repr(id[:100]))}. Did you mean `{nearest[0]}`?"
    )


def lessons_defining(id: str) -> list[Lesson]:
    """Every lesson that loads and has an exercise or a question with this id."""
    found = []
    for lesson, kind in product(lessons(), ("exercises", "questions")):
        with suppress(ValueError):
            if id in _likely_ids(lesson, kind) and id in load(lesson, kind):
                found.append(lesson)
    return found


def solved_code(part: Part) -> str:
    """A code cell's code, or an exercise's solution. Other parts of a lesson have none."""
    if part.kind == "exercise":
        return str(find("exercises", part.text).solution.strip())
    return part.text if part.kind == "code" else ""
