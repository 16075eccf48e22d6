"""The library behind the regression course.

Each name is imported when it is first used, so `import course_lib` is quick and changes nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# ruff: noqa: F401
if TYPE_CHECKING:
    from course_lib import cases, datasets, explorers, metrics, plots, selection, solvers
    from course_lib.assignments.work import open_assignment
    from course_lib.audit import audit
    from course_lib.cases import case
    from course_lib.cases.exam_cases import exam_case
    from course_lib.data.preparation import prepare
    from course_lib.data.projects import read_project
    from course_lib.data.reading import read_table
    from course_lib.models import *  # noqa: F403
    from course_lib.practice import (
        check,
        exam_question,
        hint,
        mark_exam,
        progress,
        quiz,
        review,
        sit_exam_again,
        solution,
    )

_MODULES = {"audit", "cases", "datasets", "explorers", "metrics", "plots", "selection", "solvers"}
_HOMES = {
    "case": "cases",
    "open_assignment": "assignments.work",
    "read_table": "data.reading",
    "read_project": "data.projects",
    "prepare": "data.preparation",
    **dict.fromkeys(["check", "hint", "solution", "quiz", "review", "progress"], "practice"),
    **dict.fromkeys(["exam_question", "mark_exam", "sit_exam_again"], "practice"),
    "exam_case": "cases.exam_cases",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"course_lib.{name}")
    if name in _HOMES:
        return getattr(import_module(f"course_lib.{_HOMES[name]}"), name)
    if name == "__all__":
        return __dir__()
    if name[:1].isupper() and name in (models := import_module("course_lib.models")).__all__:
        return getattr(models, name)
    raise AttributeError(f"module 'course_lib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*import_module("course_lib.models").__all__, *_MODULES, *_HOMES])
