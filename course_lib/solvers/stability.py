"""Which learning rates make descent run away from the minimum."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.common.arrays import Matrix
from course_lib.solvers.features import add_ones

Rows = slice | NDArray[np.intp]

RUNAWAY = 1e12  # Errors that grow this many times have diverged.
FEW_WEIGHTS = 50


def stability_limit(X: ArrayLike, momentum: float = 0.0) -> float:
    """The learning rate above which batch descent diverges on X, given without its ones.

    It is 2 / L, where L is the largest eigenvalue of X^T X / n once the ones are added: the
    curvature of the cost in its steepest direction. Momentum raises it to 2 (1 + momentum) / L.
    Updates from fewer rows have other limits, usually lower.

    >>> round(stability_limit([1, 2, 4, 3, 5]), 6)
    0.169048
    """
    design = add_ones(X)
    root_of_L = float(np.linalg.norm(design / np.sqrt(len(design)), ord=2))
    return 2 * (1 + momentum) / root_of_L / root_of_L


def safe_rate(design: Matrix) -> float:
    """The largest rate at which no plain update, on any of the rows, can magnify an error."""
    return 2 / float(np.einsum("ij,ij->i", design, design).max())


def magnifies(
    design: Matrix, batches: Iterable[Rows], learning_rate: float, momentum: float
) -> bool:
    """Whether updates on these batches, repeated, drive two nearby starts ever further apart.

    That is what tells divergence from the wobble of stochastic descent, which stays bounded. The
    gap between two runs follows the update rule with y = 0, so we follow every possible gap at
    once, as the columns of a matrix, and ask whether any of them has grown. With many weights
    that is too slow, and one random gap stands for them all.
    """
    if momentum == 0 and learning_rate <= safe_rate(design):
        return False
    count = design.shape[1]
    few = count <= FEW_WEIGHTS
    start = np.eye(2 * count) if few else np.random.default_rng(0).uniform(-1, 1, (2 * count, 1))
    gaps, velocity = np.split(start, 2)
    for rows in batches:
        batch = design[rows]
        velocity = momentum * velocity - learning_rate * batch.T @ (batch @ gaps) / len(batch)
        gaps = gaps + velocity
        if not np.abs(gaps).max() < RUNAWAY:
            return True
    if not few:  # Momentum alone stretches a gap by up to 1 / (1 - momentum).
        return bool(np.abs(gaps).max() > 1000 / (1 - momentum))
    return bool(np.abs(np.linalg.eigvals(np.vstack([gaps, velocity]))).max() > 1 + 1e-9)
