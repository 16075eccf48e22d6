"""Gradient descent: step against the gradient, again and again, and keep a record."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import (
    as_data,
    as_vector,
    positive_number,
    true_or_false,
    whole_number,
)
from course_lib.solvers.bowl import Bowl
from course_lib.solvers.costs import gradient, require_finite
from course_lib.solvers.features import add_ones
from course_lib.solvers.stability import FEW_WEIGHTS, RUNAWAY, Rows, magnifies, stability_limit

MAX_UPDATES = 10_000_000
MAX_TRACE_NUMBERS = 100_000_000

Status = Literal["converged", "stopped", "diverged"]


@dataclass(frozen=True, eq=False)
class Trace:
    """The record of a descent.

    - `weights`: the start in row 0, then a row for each update; intercept first.
    - `costs`: half the MSE of each of those rows, on the whole data.
    - `status`: "converged" if it reached the minimum, "diverged" if the learning rate drives it
      away, and "stopped" if the epochs ran out first.
    """

    weights: Matrix
    costs: Vector
    status: Status

    def __repr__(self) -> str:
        weights = ", ".join(f"{weight:.6g}" for weight in self.weights[-1])
        return (
            f"Trace({self.status} at update {len(self.costs) - 1:,}: "
            f"weights [{weights}], cost {self.costs[-1]:.6g})"
        )


def gradient_step(weights: Vector, design: Matrix, y: Vector, learning_rate: float) -> Vector:
    """New weights, one step downhill. `design` is X with its column of ones.

    >>> gradient_step(np.zeros(2), np.array([[1.0, 1.0]]), np.array([1.0]), 0.01)
    array([0.01, 0.01])
    """
    learning_rate = positive_number(learning_rate, "learning_rate", zero=True)
    weights = as_vector(weights, "weights")
    with np.errstate(over="ignore"):
        return require_finite(weights - learning_rate * gradient(weights, design, y))


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.01,
    epochs: int = 100,
    batch_size: int | None = None,
    shuffle: bool = True,
    momentum: float = 0.0,
    start: ArrayLike | None = None,
    seed: int = 0,
    tolerance: float = 1e-8,
) -> Trace:
    """Minimise half the mean squared error by gradient descent, recording every update.

    - `X`: shape (n, p) or (n,), without a column of ones. `y`: shape (n,).
    - `epochs`: the most passes to make through the rows.
    - `batch_size`: rows an update. None is all (batch descent); 1 is stochastic descent.
    - `shuffle`, `seed`: whether each epoch takes the rows in a new random order, and which.
    - `momentum`: the share of each step that carries over into the next, from 0 to below 1.
    - `start`: p + 1 weights, intercept first. Zeros by default.
    - `tolerance`: the run has converged, and ends, after the first epoch that leaves its weights
      and predictions this near the minimum's, relative to their size. With 0 it runs on.

    A diverging run ends once its errors have grown 1e12 times, so the trace is always finite.

    >>> x, y = [1, 2, 4, 3, 5], [1, 3, 3, 2, 5]
    >>> gradient_descent(x, y, learning_rate=0.01, epochs=4, batch_size=1, shuffle=False)
    Trace(stopped at update 20: weights [0.230897, 0.790439], cost ...)
    >>> gradient_descent(x, y, learning_rate=0.1, epochs=5000)
    Trace(converged at update ...: weights [0.4, 0.8], cost 0.24)
    >>> gradient_descent(x, y, learning_rate=0.17).status
    'diverged'
    """
    X, y = as_data(X, y)
    design = add_ones(X)
    learning_rate = positive_number(learning_rate, "learning_rate")
    tolerance = positive_number(tolerance, "tolerance", zero=True)
    momentum = checked_momentum(momentum)
    schedule = Schedule(len(y), batch_size, shuffle, seed)
    weights = _starting_weights(start, design.shape[1])
    epochs = whole_number(epochs, "epochs", 0, MAX_UPDATES)
    path = empty_path(epochs, schedule.updates_per_epoch, len(weights))
    bowl = Bowl(design, y, start=weights)
    ceiling = RUNAWAY * bowl.size

    with np.errstate(all="ignore"):  # Overflow is divergence, and is reported as that.
        status: Status = "stopped"
        path[0], updates, velocity = weights, 0, np.zeros_like(weights)
        for _ in range(epochs):
            for rows in schedule.epoch():
                errors = design[rows] @ weights - y[rows]
                slope = design[rows].T @ errors / len(errors)
                velocity = momentum * velocity - learning_rate * slope
                weights = weights + velocity
                updates += 1
                path[updates] = weights
            if not np.abs(bowl.errors(weights)).max() <= ceiling:
                return _until_runaway(path[: updates + 1], bowl, ceiling)
            if bowl.distance(weights) < tolerance:
                status = "converged"
                break

        # Just above the limit, a run grows too slowly to reach the ceiling. It still diverges.
        if status == "stopped" and updates and _unstable(design, schedule, learning_rate, momentum):
            status = "diverged"
        path = path[: updates + 1].copy()
        return Trace(path, bowl.costs(path), status)


class Schedule:
    """Which rows each update uses."""

    def __init__(self, n: int, batch_size: int | None, shuffle: bool, seed: int) -> None:
        self.n = n
        self.size = n if batch_size is None else whole_number(batch_size, "batch_size", 1)
        self.updates_per_epoch = ceil(n / self.size)
        self.shuffled = true_or_false(shuffle, "shuffle") and self.updates_per_epoch > 1
        self.random = np.random.default_rng(whole_number(seed, "seed"))

    def epoch(self) -> Iterator[Rows]:
        """One pass through the rows, a batch at a time. The last batch may be short."""
        order = self.random.permutation(self.n) if self.shuffled else None
        for first in range(0, self.n, self.size):
            rows = slice(first, first + self.size)
            yield rows if order is None else order[rows]


def checked_momentum(momentum: float) -> float:
    """Refuse a momentum at which the steps would never die down."""
    momentum = positive_number(momentum, "momentum", zero=True)
    if momentum >= 1:
        raise ValueError(f"momentum must be below 1, but it is {momentum:g}. Try 0.9.")
    return momentum


def empty_path(epochs: int, updates_per_epoch: int, n_weights: int) -> Matrix:
    """Room for the start and every update, unless that is more than a trace may hold."""
    limit = min(MAX_UPDATES, MAX_TRACE_NUMBERS // n_weights)
    updates = whole_number(epochs, "epochs", 0, MAX_UPDATES) * updates_per_epoch
    if updates > limit:
        raise ValueError(
            f"This descent would record {updates:,} updates, and the limit for {n_weights} "
            f"weights is {limit:,}. Use fewer epochs or a larger batch_size."
        )
    return np.empty((updates + 1, n_weights))


def _starting_weights(start: ArrayLike | None, count: int) -> Vector:
    weights = np.zeros(count) if start is None else as_vector(start, "start")
    if len(weights) != count:
        raise ValueError(
            f"start needs {count} weights, the intercept and then one for each feature, "
            f"but it has {len(weights)}."
        )
    return weights


def _until_runaway(path: Matrix, bowl: Bowl, ceiling: float) -> Trace:
    """End the trace at the first update past the ceiling, or before it if that one overflowed."""
    below = np.abs(bowl.errors(path)).max(axis=1) <= ceiling
    below[-1] = False
    path = path[: below.argmin() + 1]
    costs = bowl.costs(path)
    finite = np.isfinite(costs)
    return Trace(path[finite], costs[finite], "diverged")


def _unstable(design: Matrix, schedule: Schedule, learning_rate: float, momentum: float) -> bool:
    if schedule.updates_per_epoch == 1:
        return learning_rate > stability_limit(design[:, 1:], momentum)
    # In a fixed order one epoch tells all. Shuffled ones differ, so take enough to outweigh luck.
    one_will_do = not schedule.shuffled and design.shape[1] <= FEW_WEIGHTS
    epochs = 1 if one_will_do else ceil(1000 / schedule.updates_per_epoch)
    batches = (rows for _ in range(epochs) for rows in schedule.epoch())
    return magnifies(design, batches, learning_rate, momentum)
