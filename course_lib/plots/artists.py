"""Drawing helpers for pictures and explorers. Each adds few matplotlib artists, for speed."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.plots.style import DATA, ERROR, FIT, Axes, Look


def padded(values: ArrayLike, margin: float = 0.1) -> tuple[float, float]:
    """Axis limits that hold the values, with room to spare even if they are all equal.

    >>> padded([0, 10])
    (-1.0, 11.0)
    """
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low or abs(high) or 1)
    return low - room, high + room


def place(ax: Axes, across: float, up: float) -> Vector:
    """The point at these fractions of the width and height of linear axes, in the data's units."""
    return ax.transLimits.inverted().transform([across, up])


def dots(ax: Axes, x: Vector, y: Vector, **style: Any) -> None:
    """Draw points, smaller and fainter the more of them there are."""
    crowd = np.log10(max(len(x), 1))
    size, alpha = np.interp(crowd, [1, 3.5], [7, 3]), np.interp(crowd, [1.3, 3.5], [1, 0.3])
    usual: Look = {"marker": "o", "color": DATA, "markersize": size, "alpha": alpha}
    ax.plot(x, y, **usual | style | Look(linestyle="none", markeredgewidth=0))


def straight_line(ax: Axes, intercept: float, slope: float, **style: Any) -> None:
    """A line from one side of the axes to the other."""
    ends = np.array(ax.get_xlim())
    curves(ax, ends, [intercept + slope * ends], **style)


def curves(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """A curve for each row of y. They may share one x, or have a row of x each."""
    across, up = (
        np.insert(a, a.shape[1], np.nan, axis=1)
        for a in np.broadcast_arrays(np.asarray(x, dtype=float), np.asarray(y, dtype=float))
    )
    usual: Look = {"color": FIT}
    ax.plot(across.ravel()[:-1], up.ravel()[:-1], **usual | style)


def strokes(ax: Axes, starts: ArrayLike, ends: ArrayLike, **style: Any) -> None:
    """A stroke from each start (x, y) to its end."""
    curves(ax, *np.stack([starts, ends]).T, **style)


def sticks(ax: Axes, x: ArrayLike, start: ArrayLike, end: ArrayLike, **style: Any) -> None:
    """An upright stroke at each x, such as a residual from the prediction to the actual value."""
    xs, *heights = np.broadcast_arrays(np.ravel(x), start, end)
    usual: Look = {"color": ERROR, "linewidth": 1.2, "zorder": 1.5}
    curves(ax, xs[:, np.newaxis], np.column_stack(heights), **usual | style)


def level_bars(ax: Axes, heights: ArrayLike, lengths: Vector, **style: Any) -> None:
    """A horizontal bar from zero at each height. `linewidth` is their thickness."""
    ends = np.outer(lengths, [0, 1])
    curves(ax, ends, np.reshape(heights, (-1, 1)), solid_capstyle="butt", **style)


def draw_boundary_line(
    ax: Axes, score: Callable[[Matrix], Vector], margin: bool = False, **look: Any
) -> None:
    """Draw where a linear `score` of the axes' two features is 0, and with `margin`, -1 and 1."""
    # Work on the unit square of the axes, so that the data's units do not matter.
    probes = np.array([place(ax, 0.5, 0.5), place(ax, 1.5, 0.5), place(ax, 0.5, 1.5)])
    middle, right, above = score(probes)
    rise = np.array([right - middle, above - middle])
    if not (length := np.hypot(*rise)):
        return
    across = rise / length
    ends = np.outer([-1, 1], [-across[1], across[0]])
    low, line, high = (
        0.5 + np.clip((level - middle) / length, -2, 2) * across + ends for level in (-1, 0, 1)
    )
    look = {"color": FIT, "transform": ax.transAxes, **look}
    ax.plot(*line.T, **look)
    if margin:
        band = np.vstack([low, high[::-1]])
        edge: Look = {"edgecolor": look["color"], "linestyle": "--", "linewidth": 1}
        ax.fill(*band.T, facecolor=(look["color"], 0.1), transform=ax.transAxes, **edge)
