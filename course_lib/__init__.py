"""The library behind the regression course.

Each name is imported when it is first used, so `import course_lib` is quick and changes nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_lib import datasets, explorers, metrics, plots, selection, solvers
    from course_lib.data.preparation import prepare
    from course_lib.data.reading import read_table
    from course_lib.models import (
        GradientDescentRegressor,
        Lasso,
        LinearRegression,
        LinearSVM,
        LogisticRegression,
        Perceptron,
        PolynomialRegression,
        Ridge,
    )
    from course_lib.practice import check, hint, progress, quiz, review, solution

__all__ = [
    "GradientDescentRegressor",
    "Lasso",
    "LinearRegression",
    "LinearSVM",
    "LogisticRegression",
    "Perceptron",
    "PolynomialRegression",
    "Ridge",
    "check",
    "datasets",
    "explorers",
    "hint",
    "metrics",
    "plots",
    "prepare",
    "progress",
    "quiz",
    "read_table",
    "review",
    "selection",
    "solution",
    "solvers",
]

_MODULES = {"datasets", "explorers", "metrics", "plots", "selection", "solvers"}
_HOMES = {
    "read_table": "data.reading",
    "prepare": "data.preparation",
    **dict.fromkeys(["check", "hint", "solution", "quiz", "review", "progress"], "practice"),
    **{name: "models" for name in __all__ if name[0].isupper()},
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"course_lib.{name}")
    if name in _HOMES:
        return getattr(import_module(f"course_lib.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'course_lib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
