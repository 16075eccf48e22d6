"""Guards for ridge and lasso, which switch method where a formula is inaccurate or slow."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import (
    as_data,
    as_vector,
    positive_number,
)
from course_lib.numerics import penalized
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.rank import is_ordinary

FEW_SLOPES = 20  # The lasso's formula visits them one by one, in Python.


def ridge_path(
    formula: Formula[Matrix], X: Any, y: Any, alphas: Any, fit_intercept: bool
) -> Matrix:
    (X, y), alphas = as_data(X, y), _penalties(alphas)
    if _is_moderate(y) and is_ordinary(X, 1e3, fit_intercept):
        return formula(X, y, alphas, fit_intercept)
    return penalized.fit_path(penalized.ridge_slopes, X, y, alphas, fit_intercept)


def lasso_path(
    formula: Formula[Matrix], X: Any, y: Any, alphas: Any, fit_intercept: bool
) -> Matrix:
    (X, y), alphas = as_data(X, y), _penalties(alphas)
    few = X.shape[1] * len(alphas) <= FEW_SLOPES and len(X) <= 10_000
    if few and _is_moderate(y) and is_ordinary(X, 4, fit_intercept):
        return formula(X, y, alphas, fit_intercept)
    return penalized.fit_path(penalized.lasso_slopes, X, y, alphas, fit_intercept)


def ridge(formula: Formula[Vector], X: Any, y: Any, alpha: Any, fit_intercept: bool) -> Vector:
    alpha = positive_number(alpha, "alpha", zero=True)
    return ridge_path(_as_path(formula), X, y, [alpha], fit_intercept)[0]


def lasso(formula: Formula[Vector], X: Any, y: Any, alpha: Any, fit_intercept: bool) -> Vector:
    alpha = positive_number(alpha, "alpha", zero=True)
    return lasso_path(_as_path(formula), X, y, [alpha], fit_intercept)[0]


def _as_path(formula: Formula[Vector]) -> Formula[Matrix]:
    """Give a formula for one penalty the signature of a formula for a list of penalties."""
    return lambda X, y, alphas, fit_intercept: formula(X, y, alphas[0], fit_intercept)[None]


def _is_moderate(y: Vector) -> bool:
    return bool(1e-50 < np.abs(y).max() < 1e50)


def _penalties(alphas: Any) -> Vector:
    values = as_vector(alphas, "alphas")
    return np.array([positive_number(alpha, "alpha", zero=True) for alpha in values.tolist()])


def soft_threshold(formula: Formula[Vector], value: Any, amount: Any) -> Vector:
    return formula(np.multiply(value, 1.0), np.asarray(amount, dtype=float))
