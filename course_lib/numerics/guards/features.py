"""Guards for the functions that make columns."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.common.inputs import (
    as_matrix,
    as_vector,
    is_missing,
    require_same_names,
    whole_number,
)
from course_lib.common.wording import listed
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.scaling import unit_of

MAX_DEGREE = 30
MAX_LEVELS = 1_000


def add_ones(formula: Formula[Matrix], X: Any) -> Matrix:
    return formula(as_matrix(X))


def polynomial_features(formula: Formula[Matrix], x: Any, degree: Any) -> Matrix:
    x, degree = as_vector(x, "x"), whole_number(degree, "degree", 1, MAX_DEGREE)
    if np.abs(x).max() > 1e308 ** (1 / degree):
        raise ValueError(f"x to the power {degree} is too large for a float. Standardise x first.")
    return formula(x, degree)


def standardize(
    formula: Formula[tuple[Matrix, Matrix]], train: Any, test: Any
) -> tuple[Matrix, Matrix]:
    known, new = as_matrix(train, "train"), as_matrix(test, "test")
    if known.shape[1] != new.shape[1]:
        raise ValueError(
            f"train has shape {known.shape} and test has shape {new.shape}. "
            "They need the same columns."
        )
    require_same_names(train=train, test=test)
    constant = (known[0] == known).all(axis=0)  # Rounding could give such a column a spread.
    shift, unit = known[0] * constant, np.where(constant, 1, unit_of(known))
    known, new = formula((known - shift) / unit, (new - shift) / unit)
    if np.ndim(train) == 1:
        known = known[:, 0]
    if np.ndim(test) == 1:
        new = new[:, 0]
    return known, new


def one_hot(
    formula: Formula[tuple[Matrix, list[str]]], labels: Any, baseline: Any
) -> tuple[Matrix, list[str]]:
    labels = np.asarray(labels, dtype=object)
    if labels.ndim == 0 or labels.size == 0 or labels.size != len(labels):
        raise ValueError(f"labels must be one column with some rows, but has shape {labels.shape}.")
    labels = labels.ravel()
    if rows := [row for row, label in enumerate(labels) if is_missing(label)]:
        raise ValueError(
            f"labels has missing values in rows {listed(rows, most=5)} (counting from 0). "
            "Drop those rows, or give them a category of their own."
        )
    levels = sorted(set(labels), key=lambda level: (isinstance(level, str), level))
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"labels has {len(levels):,} categories, and the limit is {MAX_LEVELS:,}. "
            "Group the rare ones, or leave the column out if it only identifies rows."
        )
    if baseline is not None and baseline not in levels:
        raise ValueError(f"The baseline {baseline!r} is not among the labels: {listed(levels)}.")
    return formula(labels, baseline)
