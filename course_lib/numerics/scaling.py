"""Centres and sizes of columns, found without overflow or needless rounding."""

import numpy as np

from course_lib.common.arrays import Matrix, Vector


def centre(values: Matrix) -> tuple[Matrix, Vector]:
    """Each column less its mean, and the means. A constant column becomes exactly zero."""
    shifted = values - values[0]
    mean = shifted.mean(axis=0)
    return shifted - mean, values[0] + mean


def typical_row(X: Matrix) -> Vector:
    """The row nearest to the column medians. Outliers have little effect on it."""
    distances = np.abs(X - np.median(X, axis=0))
    spread = distances.mean(axis=0)
    return X[np.argmin(distances @ (1 / np.where(spread > 0, spread, 1)))]


def unit_of(values: Matrix) -> Vector:
    """For each column, a power of two near its largest value. Dividing by it rounds nothing."""
    return np.ldexp(0.5, np.frexp(np.abs(values).max(axis=0))[1])


def root_mean_square(values: Matrix) -> Vector:
    """The typical size of each column, even where the squares themselves would overflow."""
    unit = unit_of(values)
    return unit * np.sqrt(np.mean((values / unit) ** 2, axis=0))


def lengths(values: Matrix) -> Vector:
    """The length of each column."""
    return root_mean_square(values) * np.sqrt(len(values))


def with_ones(X: Matrix) -> Matrix:
    """X with a column of ones added at the front."""
    return np.column_stack([np.ones(len(X)), X])
