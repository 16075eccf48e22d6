"""Test whether a learning rate makes mini-batch or stochastic descent diverge."""

from math import ceil

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.numerics.quadratic_cost import RUNAWAY

FEW_WEIGHTS = 50


def safe_rate(design: Matrix) -> float:
    """The largest rate at which no plain update, on any of the rows, can magnify an error."""
    return 2 / float(np.einsum("ij,ij->i", design, design).max())


def magnifies(
    design: Matrix, size: int, shuffle: bool, learning_rate: float, momentum: float
) -> bool:
    """Whether updates on batches of this size drive two nearby starts ever further apart.

    That is what tells divergence from the wobble of stochastic descent, which stays bounded. The
    gap between two runs follows the update rule with y = 0, so we follow every possible gap at
    once, as the columns of a matrix, and ask whether any of them has grown. With many weights
    that is too slow, and one random gap stands for them all.
    """
    if momentum == 0 and learning_rate <= safe_rate(design):
        return False
    n, count = design.shape
    random = np.random.default_rng(0)
    few = count <= FEW_WEIGHTS
    start = np.eye(2 * count) if few else random.uniform(-1, 1, (2 * count, 1))
    gaps, velocity = np.split(start, 2)
    # In a fixed order, every epoch is the same. Shuffled epochs differ, so simulate many.
    epochs = 1 if few and not shuffle else ceil(1000 / ceil(n / size))
    orders = (random.permutation(n) if shuffle else np.arange(n) for _ in range(epochs))
    for rows in (order[first : first + size] for order in orders for first in range(0, n, size)):
        batch = design[rows]
        velocity = momentum * velocity - learning_rate * batch.T @ (batch @ gaps) / len(batch)
        gaps = gaps + velocity
        if shuffle and not gaps.any():  # One lucky order closed every gap. Others may open them.
            gaps, velocity = np.split(start, 2)
        if not np.abs(gaps).max() < RUNAWAY:
            return True
    if not few:  # Momentum alone stretches a gap by up to 1 / (1 - momentum).
        return bool(np.abs(gaps).max() > 1000 / (1 - momentum))
    return bool(np.abs(np.linalg.eigvals(np.vstack([gaps, velocity]))).max() > 1 + 1e-9)
