"""Ways to turn the columns you have into the columns a model needs."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.common.inputs import as_matrix, as_vector, whole_number
from course_lib.common.wording import listed

MAX_DEGREE = 30
MAX_LEVELS = 1_000


def add_ones(X: Any) -> Matrix:
    """The design matrix, shape (n, p + 1): X behind a column of ones for the intercept.

    >>> add_ones([5, 7])
    array([[1., 5.],
           [1., 7.]])
    """
    X = as_matrix(X)
    return np.column_stack([np.ones(len(X)), X])


def polynomial_features(x: Any, degree: int) -> Matrix:
    """The columns x, x^2, ..., x^degree, shape (n, degree).

    >>> polynomial_features([2, 3], degree=3)
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    """
    x, degree = as_vector(x, "x"), whole_number(degree, "degree", 1, MAX_DEGREE)
    if np.abs(x).max() > 1e308 ** (1 / degree):
        raise ValueError(f"x to the power {degree} is too large for a float. Standardise x first.")
    return x[:, None] ** np.arange(1, degree + 1)


def standardize(train: Any, test: Any) -> tuple[Matrix, Matrix]:
    """Both sets of rows, measured in the training rows' standard deviations from their mean.

    Each result has the shape of its input. A column that is constant in training is only shifted.

    >>> standardize([10, 20], [30])
    (array([-1.,  1.]), array([3.]))
    """
    known, new = as_matrix(train, "train"), as_matrix(test, "test")
    if known.shape[1] != new.shape[1]:
        raise ValueError(
            f"train has shape {known.shape} and test has shape {new.shape}. "
            "They need the same columns."
        )
    if hasattr(train, "columns") and list(train.columns) != list(getattr(test, "columns", train)):
        raise ValueError("train and test need the same columns, in the same order.")
    mean, std = _mean_and_std(known)
    known, new = (known - mean) / std, (new - mean) / std
    return known[:, 0] if np.ndim(train) == 1 else known, new[:, 0] if np.ndim(test) == 1 else new


def one_hot(labels: Any, baseline: Any = None) -> tuple[Matrix, list[str]]:
    """A 0/1 column for each level but the baseline, and the names of those levels.

    The baseline is the level whose rows are all zeros: by default, the first in sorted order.

    >>> one_hot(["flat", "house", "barn"], baseline="house")
    (array([[0., 1.],
           [0., 0.],
           [1., 0.]]), ['barn', 'flat'])
    """
    labels = np.asarray(labels, dtype=object)
    if labels.ndim == 0 or labels.size == 0 or labels.size != len(labels):
        raise ValueError(f"labels must be one column with some rows, but has shape {labels.shape}.")
    labels = labels.ravel()
    if rows := [row for row, label in enumerate(labels) if _is_missing(label)]:
        raise ValueError(
            f"labels has missing values in rows {listed(rows, most=5)} (counting from 0). "
            "Drop those rows, or give them a level of their own."
        )
    levels = sorted(set(labels), key=lambda level: (isinstance(level, str), level))
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"labels has {len(levels):,} levels, and the limit is {MAX_LEVELS:,}. "
            "Group the rare ones, or leave the column out if it only identifies rows."
        )
    if baseline is not None and baseline not in levels:
        raise ValueError(f"The baseline {baseline!r} is not among the levels: {listed(levels)}.")
    levels.remove(levels[0] if baseline is None else baseline)
    columns = labels[:, None] == np.array(levels, dtype=object)
    return columns.astype(float), [str(level) for level in levels]


def _mean_and_std(X: Matrix) -> tuple[Matrix, Matrix]:
    """Each column's mean and standard deviation, with no square that could overflow."""
    unit = np.ldexp(0.5, np.frexp(np.abs(X).max(axis=0))[1])
    constant = (X[0] == X).all(axis=0)
    mean, std = (X / unit).mean(axis=0) * unit, (X / unit).std(axis=0) * unit
    return np.where(constant, X[0], mean), np.where(constant, 1.0, std)


def _is_missing(label: Any) -> bool:
    return label is None or type(label).__name__ == "NAType" or label != label
