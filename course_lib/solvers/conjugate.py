"""Batch descent that chooses its own learning rate and momentum at every update.

Each rate is the one that lowers the cost most along the step, so the run cannot diverge. Each
momentum is the one that keeps the step from undoing the earlier ones. The method is known as
conjugate gradients. It crosses in a few updates the long valleys that correlated features make,
where a fixed rate needs millions.
"""

import numpy as np

from course_lib.arrays import Matrix, Vector
from course_lib.solvers.bowl import Bowl
from course_lib.solvers.descent import Trace, empty_path


def conjugate_descent(X: Matrix, y: Vector, epochs: int, tolerance: float) -> Trace:
    """Descend from zeros on standardised X and y, one update an epoch.

    Once within `tolerance` of the minimum, it goes on for as long as it keeps getting nearer.

    >>> conjugate_descent(np.array([[-1.0], [1.0]]), np.array([1.0, 5.0]), 10, tolerance=1e-8)
    Trace(converged at update 1: weights [3, 2], cost ...)
    """
    design = np.insert(X, 0, 1, axis=1)
    bowl = Bowl(design, y)
    path = empty_path(epochs, 1, design.shape[1])
    path[0] = weights = np.zeros(design.shape[1])
    errors, direction, last_steepness = -y, np.zeros_like(weights), np.inf
    updates, best, nearest = 0, 0, bowl.distance(weights)

    while updates < epochs and nearest > 1e-14:
        slope = design.T @ errors / len(y)
        steepness = slope @ slope
        if steepness < 1e-100 or (nearest < tolerance and updates > best + len(weights)):
            break
        momentum = steepness / last_steepness
        direction = momentum * direction - slope
        change = design @ direction
        learning_rate = steepness / np.mean(change**2)
        weights = weights + learning_rate * direction
        errors = errors + learning_rate * change

        updates, last_steepness = updates + 1, steepness
        path[updates] = weights
        if (distance := bowl.distance(weights)) < nearest:
            best, nearest = updates, distance

    converged = nearest < tolerance
    path = path[: (best if converged else updates) + 1].copy()
    return Trace(path, bowl.costs(path), "converged" if converged else "stopped")
