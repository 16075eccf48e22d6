"""Marks that many explorers draw, each as one artist, which is quick to render."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib.plots.style import ERROR, FIT


def padded(values: ArrayLike, margin: float = 0.1) -> tuple[float, float]:
    """Axis limits that hold the values, with room to spare even if they are all equal.

    >>> padded([0, 10])
    (-1.0, 11.0)
    """
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low or abs(high) or 1)
    return low - room, high + room


def straight_line(ax: Axes, intercept: float, slope: float, **style: Any) -> None:
    """A line from one side of the axes to the other."""
    ends = np.array(ax.get_xlim())
    style = {"color": FIT} | style
    ax.plot(ends, intercept + slope * ends, **style)


def sticks(ax: Axes, x: ArrayLike, start: ArrayLike, end: ArrayLike, **style: Any) -> None:
    """An upright stroke at each x, such as a residual from the prediction to the actual value."""
    xs, starts, ends, gaps = np.broadcast_arrays(x, start, end, np.nan)
    path = np.column_stack([xs, xs, gaps]).ravel(), np.column_stack([starts, ends, gaps]).ravel()
    usual: dict[str, Any] = {"color": ERROR, "linewidth": 1.2, "zorder": 1.5}
    ax.plot(*path, **usual | style)
