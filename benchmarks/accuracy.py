"""Correct digits in the worst coefficient, beside NumPy, statsmodels and scikit-learn.

    python -m benchmarks.accuracy [FOLDER]

FOLDER, or the NIST_DIR environment variable, holds the .dat files of NIST's linear regression
reference sets. The generated problems always run, and are judged by exact fractions.
"""

import os
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.exact import correct_digits, exact_design, exact_weights
from benchmarks.other_libraries import RIVALS, print_table, print_versions
from course_lib import LinearRegression, PolynomialRegression
from course_lib.common.arrays import Matrix, Vector


@dataclass
class Problem:
    name: str
    X: Matrix
    y: Vector
    degree: int = 1
    intercept: bool = True
    certified: Sequence[Fraction] = ()

    def truth(self) -> Any:
        degrees = [self.degree] * self.X.shape[1]
        return self.certified or exact_weights(
            exact_design(self.X, degrees, self.intercept), self.y
        )

    def columns(self) -> Matrix:
        """What a tool with no polynomial model is given: the powers, each rounded to a float."""
        return self.X ** np.arange(1, self.degree + 1)

    def model(self) -> LinearRegression | PolynomialRegression:
        if self.degree > 1:
            return PolynomialRegression(self.degree, self.intercept).fit(self.X, self.y)
        return LinearRegression(self.intercept).fit(self.X, self.y)

    def weights(self) -> list[float]:
        model = self.model()
        return [model.intercept_, *model.coef_] if self.intercept else list(model.coef_)


def nist_problems(folder: str | None) -> list[Problem]:
    """The reference sets in a folder, if one is named. Their data start on line 61, y first."""
    problems = []
    for path in sorted(Path(folder).glob("*.dat")) if folder else []:
        certified = dict(re.findall(r"^\s*B(\d+)\s+(\S+)\s+\S+\s*$", path.read_text(), re.M))
        data = np.loadtxt(path, skiprows=60)
        X, y = data[:, 1:], data[:, 0]
        degree = max(map(int, certified)) // X.shape[1]
        truth = [Fraction(value) for value in certified.values()]
        problems.append(Problem(path.stem, X, y, degree, "0" in certified, truth))
    return problems


def generated_problems(seed: int = 0) -> list[Problem]:
    """Kinds of data that learners bring, and that floating point finds hard."""
    rng = np.random.default_rng(seed)
    a, b, noise = rng.normal(size=(3, 40))
    years, unit = np.arange(1985.0, 2025), np.sort(rng.uniform(size=40))
    seconds = 1.7e9 + 60 * np.arange(40)
    north, east = 51.5 + 1e-4 * a, -0.12 + 1e-4 * b

    def problem(name: str, columns: list[np.ndarray], y: Vector, degree: int = 1) -> Problem:
        return Problem(name, np.column_stack(columns), y, degree)

    return [
        problem("Ordinary data", [a, b], 1 + 2 * a - 3 * b + noise),
        problem("Years, degree 2", [years], (years - 2005) ** 2 + noise, 2),
        problem("Years, degree 6", [years], np.sin(years / 6) + noise / 10, 6),
        problem("Degree 15 on 0 to 1", [unit], np.sin(6 * unit) + noise / 10, 15),
        problem("Timestamp beside a feature near 1", [seconds, a], seconds / 1e3 + a + noise),
        problem("Map coordinates", [north, east], 300 + 2e4 * north - 1e4 * east + noise),
        problem("Scales 1e18 apart", [1e9 * a, 1e-9 * b], 1 + a + b + noise),
        problem("Columns 1e-9 from collinear", [a, a + 1e-9 * b], 1 + a + noise),
        problem("An intercept that cancels", [1e6 + a], 3 * (1e6 + a) + 1e-9 * noise),
        problem("A weight 1e12 times smaller", [a, b], 1 + a + 1e-12 * b),
    ]


def digits(fit: Callable[..., Any], problem: Problem, truth: Any) -> str:
    with warnings.catch_warnings(action="ignore"):
        weights = fit(problem.columns(), problem.y, problem.intercept)
    return f"{correct_digits(weights, truth):.1f}"


def main() -> None:
    folder = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("NIST_DIR")
    problems = nist_problems(folder)
    if folder and not problems:
        sys.exit(f"There are no .dat files in {folder}.")
    rows = []
    for problem in problems + generated_problems():
        truth = problem.truth()
        ours = f"{correct_digits(problem.weights(), truth):.1f}"
        rows.append([problem.name, ours, *(digits(fit, problem, truth) for fit in RIVALS.values())])
    print("Correct digits in the worst coefficient, of 15, with default settings.\n")
    print_table(["Problem", "course_lib", *RIVALS], rows)
    print_versions()


if __name__ == "__main__":
    main()
