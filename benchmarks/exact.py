"""Least squares in exact fractions: a slow reference for testing the accuracy of other fits."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

fractions = np.frompyfunc(Fraction, 1, 1)


def exact_design(
    X: Any, degrees: Sequence[int] | None = None, intercept: bool = True
) -> np.ndarray:
    """The design matrix as fractions: ones, then the powers of each column."""
    X = fractions(np.asarray(X, dtype=float).reshape(len(X), -1))
    degrees = degrees or [1] * X.shape[1]
    powers = [x**k for x, top in zip(X.T, degrees, strict=True) for k in range(1, top + 1)]
    ones = X[:, 0] ** 0
    return np.column_stack([ones, *powers] if intercept else powers)


def exact_solve(matrix: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Gauss-Jordan elimination of a positive definite matrix, for each column of `right`."""
    table = fractions(np.column_stack([matrix, right]))
    for j in range(len(table)):
        table[j] /= table[j, j]
        for i in range(len(table)):
            if i != j:
                table[i] -= table[i, j] * table[j]
    return table[:, len(table) :]


def exact_weights(design: np.ndarray, y: Any) -> np.ndarray:
    """The least-squares weights, as fractions."""
    return exact_solve(design.T @ design, design.T @ fractions(np.asarray(y, dtype=float)))[:, 0]


def correct_digits(found: Iterable[float], truth: Iterable[Any]) -> float:
    """Correct digits in the worst number, from 0 to 15. Where the truth is 0, decimal places."""
    errors = [
        abs(Fraction(a) - b) / (abs(b) or 1) if math.isfinite(a) else 1
        for a, b in zip(found, truth, strict=True)
    ]
    return abs(math.log10(min(max([*errors, 1e-15]), 1)))
