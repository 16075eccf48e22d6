"""Least squares in NumPy, statsmodels and scikit-learn, and helpers to print the comparison."""

import platform
from collections.abc import Callable, Sequence
from importlib.metadata import version

import numpy as np
from sklearn.linear_model import LinearRegression
from statsmodels.regression.linear_model import OLS

from course_lib.common.arrays import Matrix, Vector


def _design(X: Matrix, intercept: bool) -> Matrix:
    return np.column_stack([np.ones(len(X)), X]) if intercept else X


def with_numpy(X: Matrix, y: Vector, intercept: bool = True) -> Vector:
    return np.asarray(np.linalg.lstsq(_design(X, intercept), y)[0], dtype=float)


def with_statsmodels(X: Matrix, y: Vector, intercept: bool = True) -> Vector:
    return OLS(y, _design(X, intercept)).fit().params


def with_scikit_learn(X: Matrix, y: Vector, intercept: bool = True) -> Vector:
    model = LinearRegression(fit_intercept=intercept).fit(X, y)
    return np.append(model.intercept_, model.coef_) if intercept else model.coef_


RIVALS: dict[str, Callable[..., Vector]] = {
    "NumPy lstsq": with_numpy,
    "statsmodels": with_statsmodels,
    "scikit-learn": with_scikit_learn,
}


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a Markdown table whose first column is text and whose others are numbers."""
    for row in [header, ["---", *["---:"] * (len(header) - 1)], *rows]:
        print(f"| {' | '.join(row)} |")
    print()


def print_versions() -> None:
    packages = [f"{name} {version(name)}" for name in ["numpy", "statsmodels", "scikit-learn"]]
    print(f"Python {platform.python_version()} on {platform.machine()}, {', '.join(packages)}.")
