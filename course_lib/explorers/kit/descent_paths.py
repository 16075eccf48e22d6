"""Gradient descent for one feature, fast enough to rerun at every move of the mouse."""

from collections.abc import Iterable, Sequence

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.plots.style import Axes

RUNAWAY = 1e120  # a path ends when a weight passes this, well before its cost would overflow


def batch_means(x: Vector, y: Vector, size: int) -> list[list[float]]:
    """For each batch of rows, the means of x, x², y and xy: all that its gradient depends on."""
    starts = np.arange(0, len(x), size)
    sums = np.add.reduceat(np.column_stack([x, x * x, y, x * y]), starts)
    return (sums / np.diff(starts, append=len(x))[:, np.newaxis]).tolist()


def descend(start: Sequence[float], rate: float, batches: Iterable[list[float]]) -> Matrix:
    """The start, then the weights after each batch's update, until they run away.

    >>> descend((0, 0), 0.01, batch_means(np.array([1.0, 2.0]), np.array([1.0, 3.0]), size=1))[-1]
    array([0.0397, 0.0694])
    """
    w0, w1 = map(float, start)
    path = [(w0, w1)]
    for x, xx, y, xy in batches:
        w0, w1 = w0 - rate * (w0 + w1 * x - y), w1 - rate * (w0 * x + w1 * xx - xy)
        if not abs(w0) + abs(w1) < RUNAWAY:
            break
        path.append((w0, w1))
    return np.array(path)


def near(ax: Axes, path: Matrix) -> Matrix:
    """Cut a path where it goes over 1,000 axis widths away, which browsers cannot draw."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    far = (np.abs(path - low) > 1000 * (high - low)).any(axis=1)
    if not far.any():
        return path
    last = int(far.argmax())
    if last == 0:
        return path[:0]
    leap = path[last] - path[last - 1]
    return np.vstack([path[:last], path[last - 1] + leap / np.abs(leap / (high - low) / 10).max()])
