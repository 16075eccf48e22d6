"""Lesson 02: another sample gives another line."""

from functools import cache
from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.plots.style import BEST, GUIDE


@kit.example(kit.children)
def resample(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Draw one random sample after another from the rows (x, y), and keep every sample's line.

    With no data, it samples children.

    >>> resample(range(50), range(0, 100, 2)).set("samples drawn", 20).readout["this slope"]
    '2'
    """
    data = kit.rows(x, y, most=400, fewest=4, **labels)
    n = len(data.x)
    description = f"""Random samples from {n:,} rows of {data.about}. The bold line fits the newest
        sample (large dots), the faint lines fit earlier ones, and the dashed line fits all the
        rows. {data.note}"""

    @cache
    def sample(number: int, size: int) -> tuple[Vector, Vector, Any]:
        """Its x, y and line. A larger one starts with the smaller, so the lines move smoothly."""
        rows = np.random.default_rng([seed, number]).choice(n, min(n, 200), replace=False)[:size]
        return data.x[rows], data.y[rows], kit.best_line(data.x[rows], data.y[rows])

    with kit.Explorer(description) as ex:
        data.scatter(ex.ax, color=GUIDE, markersize=3, alpha=0.4)
        size = ex.slider("rows in a sample", 3, min(n, 200), max(3, min(10, n // 2)), step=1)
        count = ex.player("samples drawn", 40, value=1, first=1, per_second=5)
        ends = np.array(ex.ax.get_xlim())

        @ex.draw
        def draw() -> None:
            xs, ys, newest = sample(count.value, size.value)
            kit.dots(ex.ax, xs, ys, markersize=6.5, alpha=0.9, zorder=3)
            if not data.best:
                raise kit.Trouble("All the rows have the same x, so no one line fits best.")
            lines = [fit for i in range(count.value) if (fit := sample(i + 1, size.value)[2])]
            heights = np.reshape([w0 + w1 * ends for w0, w1 in lines], (-1, 2))
            kit.curves(ex.ax, ends, heights, alpha=0.45, linewidth=1)
            kit.straight_line(ex.ax, *data.best, **BEST)
            if newest:
                kit.straight_line(ex.ax, *newest, linewidth=2.5)
            else:
                ex.say("Every row in this sample has the same x, so it has no line.")
            slopes = [slope for _, slope in lines]
            ex.show("this slope", newest and newest[1], data.slope_unit)
            ex.show("lowest so far", min(slopes, default=None), data.slope_unit)
            ex.show("highest so far", max(slopes, default=None), data.slope_unit)
            ex.show("slope of all rows", data.best[1], data.slope_unit)

    return ex
