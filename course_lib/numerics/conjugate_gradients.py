"""Conjugate gradients: batch descent that chooses its own learning rate and momentum.

Each rate is the one that lowers the cost most along the step, so the run cannot diverge. Each
momentum is the one that keeps the step from undoing the earlier ones. With correlated
features this needs a few updates, where a fixed rate may need millions.
"""

from collections.abc import Iterator

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.guards.descent import require_short_trace
from course_lib.numerics.quadratic_cost import Bowl
from course_lib.numerics.records import Trace
from course_lib.numerics.scaling import with_ones


def conjugate_descent(X: Matrix, y: Vector, epochs: int, tolerance: float) -> Trace:
    """Descend from zeros on standardised X and y, one update an epoch.

    Once within `tolerance` of the minimum, it goes on for as long as it keeps getting nearer.

    >>> conjugate_descent(np.array([[-1.0], [1.0]]), np.array([1.0, 5.0]), 10, tolerance=1e-8)
    Trace(converged at update 1: weights [3, 2], cost ...)
    """
    design = with_ones(X)
    bowl = Bowl(design, y)
    path = np.zeros((require_short_trace(epochs, 1, design.shape[1]) + 1, design.shape[1]))
    updates, best, nearest = 0, 0, bowl.distance(path[0])
    for updates, weights in zip(range(1, len(path)), _updates(design, y), strict=False):
        path[updates] = weights
        if (distance := bowl.distance(weights)) < nearest:
            best, nearest = updates, distance
        at_float_precision = nearest < 1e-14
        stopped_improving = updates > best + len(weights)
        if nearest < tolerance and (at_float_precision or stopped_improving):
            break
    converged = nearest < tolerance
    path = path[: (best if converged else updates) + 1].copy()
    return Trace(path, bowl.costs(path), "converged" if converged else "stopped")


def _updates(design: Matrix, y: Vector) -> Iterator[Vector]:
    """The weights after each update, in rounds of as many updates as there are weights.

    In exact arithmetic one round would reach the minimum, each gradient at right angles to all
    those before it. In floats we restore the right angles, and run more rounds if needed.
    """
    count = design.shape[1]
    weights = np.zeros(count)
    while True:
        errors = design @ weights - y
        direction, last_steepness, earlier = np.zeros(count), np.inf, np.zeros((count, count))
        for update in range(count):
            slope = design.T @ errors / len(y)
            for _ in range(2):  # The second pass removes the rounding of the first.
                slope = slope - earlier.T @ (earlier @ slope)
            steepness = float(slope @ slope)
            if steepness < 1e-100:
                yield weights
                break
            momentum = steepness / last_steepness
            direction = momentum * direction - slope
            change = design @ direction
            learning_rate = -(errors @ change) / (change @ change)
            weights = weights + learning_rate * direction
            errors = errors + learning_rate * change
            earlier[update], last_steepness = slope / np.sqrt(steepness), steepness
            yield weights
