"""Data with a model's intervals drawn over it as bands."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib.common.arrays import Vector
from course_lib.common.wording import rough
from course_lib.plots import style
from course_lib.plots.artists import dots
from course_lib.plots.axes import Options, chart, legend_name
from course_lib.plots.fits import _points
from course_lib.plots.picture import Picture


def bands(
    x: ArrayLike,
    y: ArrayLike,
    intervals: Mapping[str, Callable[[Vector], Any]],
    **options: Unpack[Options],
) -> Picture:
    """The data under a band for each named function of x that gives the columns `low` and `high`.

    A fitted model's `confidence_interval` and `prediction_interval` are such functions.

    >>> bands([1, 2], [2, 4], {"within 1": lambda x: {"low": 2 * x - 1, "high": 2 * x + 1}})
    Picture: 2 points: y against x, which runs from 1 to 2. The band 'within 1' is 2 wide at the
    left and 2 at the right.
    """
    xs, ys, description = _points(x, y, options)
    left, right = options.get("xlim", (xs.min(), xs.max()))
    grid = np.linspace(left, right, 200)
    tables = {name: interval(grid.copy()) for name, interval in intervals.items()}
    edges = {name: np.array([table["low"], table["high"]]) for name, table in tables.items()}

    def draw(ax: Axes) -> None:
        dots(ax, xs, ys)
        looks = cycle([(style.INK, "--", 0.05), (style.FIT, "-", 0.3), (style.ACCENT, ":", 0.1)])
        for (name, (low, high)), (colour, dash, alpha) in zip(edges.items(), looks, strict=False):
            ax.fill_between(grid, low, high, color=colour, alpha=alpha, linewidth=0, zorder=3)
            look: dict[str, Any] = {"color": colour, "linestyle": dash, "linewidth": 1.2}
            ax.plot(grid, low, label=legend_name(name), **look)
            ax.plot(grid, high, **look)

    for name, (low, high) in edges.items():
        first, last = rough(high[0] - low[0]), rough(high[-1] - low[-1])
        description += f" The band '{name}' is {first} wide at the left and {last} at the right."
    return chart(draw, description, options)
