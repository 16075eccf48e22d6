"""Gradient descent: step against the gradient, again and again, and keep a record."""

import numpy as np

from course_lib.numerics.quadratic_cost import Bowl
from course_lib.numerics.records import Trace
from course_lib.solvers.costs import gradient
from course_lib.solvers.features import add_ones


def gradient_step(
    weights: np.ndarray, design: np.ndarray, y: np.ndarray, learning_rate: float
) -> np.ndarray:
    """New weights, one step downhill. `design` is X with its column of ones.

    >>> gradient_step(np.zeros(2), np.array([[1.0, 1.0]]), np.array([1.0]), 0.01)
    array([0.01, 0.01])
    """
    return weights - learning_rate * gradient(weights, design, y)


def gradient_descent(
    X: np.ndarray,
    y: np.ndarray,
    learning_rate: float = 0.01,
    epochs: int = 100,
    batch_size: int | None = None,
    shuffle: bool = True,
    momentum: float = 0.0,
    start: np.ndarray | None = None,
    seed: int = 0,
    tolerance: float = 1e-8,
) -> Trace:
    """Minimise half the mean squared error by gradient descent, recording every update.

    - `X`: shape (n, p) or (n,), without a column of ones. `y`: shape (n,).
    - `epochs`: the most passes to make through the rows.
    - `batch_size`: rows per update. None means all (batch descent); 1 is stochastic descent.
    - `shuffle`, `seed`: whether each epoch takes the rows in a new random order, and which.
    - `momentum`: the share of each step that carries over into the next, from 0 to below 1.
    - `start`: p + 1 weights, intercept first. Zeros by default.
    - `tolerance`: the run has converged, and ends, after the first epoch that leaves its weights
      and predictions this near the minimum's, relative to their size. 0 turns this off.

    A diverging run ends once its errors have grown 1e12 times, so the trace is always finite.

    >>> x, y = np.array([1, 2, 4, 3, 5]), np.array([1, 3, 3, 2, 5])
    >>> gradient_descent(x, y, learning_rate=0.01, epochs=4, batch_size=1, shuffle=False)
    Trace(stopped at update 20: weights [0.230897, 0.790439], cost ...)
    >>> gradient_descent(x, y, learning_rate=0.1, epochs=5000)
    Trace(converged at update ...: weights [0.4, 0.8], cost 0.24)
    >>> gradient_descent(x, y, learning_rate=0.17).status
    'diverged'
    """
    design, n, size = add_ones(X), len(y), batch_size or len(y)
    weights = np.zeros(design.shape[1]) if start is None else start
    bowl = Bowl(design, y, weights)  # measures the cost, and the distance to the minimum
    random, batches = np.random.default_rng(seed), range(0, n, size)
    path = np.empty((epochs * len(batches) + 1, len(weights)))
    path[0], updates, velocity, status = weights, 0, np.zeros(len(weights)), "stopped"

    for _ in range(epochs):
        order = random.permutation(n) if shuffle and size < n else slice(None)
        rows, targets = design[order], y[order]
        for first in batches:
            slope = gradient(weights, rows[first : first + size], targets[first : first + size])
            velocity = momentum * velocity - learning_rate * slope
            weights = weights + velocity
            updates += 1
            path[updates] = weights
        if bowl.runs_away(weights) or bowl.distance(weights) < tolerance:
            status = "diverged" if bowl.runs_away(weights) else "converged"
            break
    else:  # Just above the limit, a run grows too slowly to show it. It still diverges.
        if updates and size >= n and learning_rate > stability_limit(X, momentum):
            status = "diverged"
    path = path[: updates + 1].copy()
    return Trace(path, bowl.costs(path), status)


def stability_limit(X: np.ndarray, momentum: float = 0.0) -> float:
    """The learning rate above which batch descent diverges on X (with no column of ones).

    It is 2 / L, where L is the largest eigenvalue of X^T X / n once the ones are added: the
    curvature of the cost in its steepest direction. Momentum raises it to 2 (1 + momentum) / L.
    Updates from fewer rows have other limits, usually lower.

    >>> round(stability_limit(np.array([1, 2, 4, 3, 5])), 6)
    0.169048
    """
    root_of_L = float(np.linalg.norm(add_ones(X) / np.sqrt(len(X)), ord=2))
    return 2 * (1 + momentum) / root_of_L / root_of_L
