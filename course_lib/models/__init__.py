"""Estimators in scikit-learn's style: check the input, call a solver, keep the result."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_lib.models.classifiers import LinearSVM, LogisticRegression, Perceptron
    from course_lib.models.descent import GradientDescentRegressor
    from course_lib.models.linear import LinearRegression
    from course_lib.models.penalized import Lasso, Ridge
    from course_lib.models.polynomial import PolynomialRegression

__all__ = [
    "GradientDescentRegressor",
    "Lasso",
    "LinearRegression",
    "LinearSVM",
    "LogisticRegression",
    "Perceptron",
    "PolynomialRegression",
    "Ridge",
]

_HOMES = {
    "LinearRegression": "linear",
    "PolynomialRegression": "polynomial",
    "GradientDescentRegressor": "descent",
    **dict.fromkeys(["Ridge", "Lasso"], "penalized"),
    **dict.fromkeys(["Perceptron", "LogisticRegression", "LinearSVM"], "classifiers"),
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
