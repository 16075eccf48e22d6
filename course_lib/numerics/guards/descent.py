"""Guards for gradient descent."""

from math import ceil
from typing import Any

import numpy as np

from course_lib.common.inputs import (
    as_data,
    as_matrix,
    as_vector,
    positive_number,
    true_or_false,
    whole_number,
)
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.quadratic_cost import Bowl
from course_lib.numerics.records import Trace
from course_lib.numerics.scaling import with_ones
from course_lib.numerics.stability import magnifies

MAX_UPDATES = 10_000_000
MAX_TRACE_NUMBERS = 100_000_000


def stability_limit(formula: Formula[float], X: Any, momentum: Any) -> float:
    return formula(as_matrix(X), momentum)


def gradient_descent(formula: Formula[Trace], X: Any, y: Any, *settings: Any) -> Trace:
    rate, epochs, batch_size, shuffle, momentum, start, seed, tolerance = settings
    X, y = as_data(X, y)
    count = X.shape[1] + 1
    rate = positive_number(rate, "learning_rate")
    tolerance = positive_number(tolerance, "tolerance", zero=True)
    momentum = checked_momentum(momentum)
    size, shuffle, seed = checked_batches(len(y), batch_size, shuffle, seed)
    start = np.zeros(count) if start is None else as_vector(start, "start")
    if len(start) != count:
        raise ValueError(
            f"start needs {count} weights, the intercept and then one for each feature, "
            f"but it has {len(start)}."
        )
    epochs = require_short_trace(epochs, ceil(len(y) / size), count)
    trace = formula(X, y, rate, epochs, size, shuffle, momentum, start, seed, tolerance)

    if trace.status == "diverged":  # End at the first update to run away, unless it overflowed.
        ran_away = Bowl(with_ones(X), y, start).runs_away(trace.weights)
        earlier_runaways = np.cumsum(ran_away) - ran_away
        keep = (earlier_runaways == 0) & np.isfinite(trace.costs)
        return Trace(trace.weights[keep], trace.costs[keep], "diverged")
    # Small batches have no one limit, and a run may grow too slowly to show that it diverges.
    unsure = trace.status == "stopped" and epochs and size < len(y)
    if unsure and magnifies(with_ones(X), size, shuffle, rate, momentum):
        return Trace(trace.weights, trace.costs, "diverged")
    return trace


def checked_batches(n: int, batch_size: Any, shuffle: Any, seed: Any) -> tuple[int, bool, int]:
    """The rows in each update, whether to shuffle them, and the seed."""
    size = n if batch_size is None else whole_number(batch_size, "batch_size", 1)
    return size, true_or_false(shuffle, "shuffle"), whole_number(seed, "seed")


def checked_momentum(momentum: float) -> float:
    """Refuse a momentum at which the steps would never die down."""
    momentum = positive_number(momentum, "momentum", zero=True)
    if momentum >= 1:
        raise ValueError(f"momentum must be below 1, but it is {momentum:g}. Try 0.9.")
    return momentum


def require_short_trace(epochs: Any, updates_per_epoch: int, n_weights: int) -> int:
    """Return `epochs`, or raise if the trace would be too large."""
    limit = min(MAX_UPDATES, MAX_TRACE_NUMBERS // n_weights)
    epochs = whole_number(epochs, "epochs", 0, MAX_UPDATES)
    if (updates := epochs * updates_per_epoch) > limit:
        raise ValueError(
            f"This descent would record {updates:,} updates, and the limit for {n_weights} "
            f"weights is {limit:,}. Use fewer epochs or a larger batch_size."
        )
    return epochs
