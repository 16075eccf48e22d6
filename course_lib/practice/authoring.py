"""Everything that a file of exercises imports. See docs/author/writing-exercises.md."""

from typing import Any, TypeAlias

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.practice.exercises import ByHand, Choose, function, repair

__all__ = [
    "ByHand",
    "Choose",
    "Matrix",
    "Scalar",
    "Vector",
    "function",
    "noisy_line",
    "noisy_plane",
    "repair",
]

Scalar: TypeAlias = float | np.floating[Any]  # what np.mean returns, with no need for float()


def noisy_plane(n: int, p: int, seed: int = 0) -> tuple[Matrix, Vector]:
    """X of shape (n, p) and y of shape (n,), with no convenient mean, spread or weight.

    >>> X, y = noisy_plane(6, 2)
    >>> X.shape, y.shape
    ((6, 2), (6,))
    """
    rng = np.random.default_rng(seed)
    X = rng.normal(rng.uniform(1, 4, p), rng.uniform(1.5, 3, p), (n, p))
    weights = rng.uniform(0.5, 3, p) * rng.choice([-1, 1], p)
    return X.round(1), (rng.uniform(2, 9) + X @ weights + rng.normal(0, 2, n)).round(1)


def noisy_line(n: int, seed: int = 0) -> tuple[Vector, Vector]:
    """x and y of shape (n,), scattered around a line.

    >>> noisy_line(6)[0].shape
    (6,)
    """
    X, y = noisy_plane(n, 1, seed)
    return X[:, 0], y
