"""Lesson 02: another sample gives another line."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from course_lib.explorers.kit import Explorer, children, rows, straight_line
from course_lib.plots.axes import dots
from course_lib.plots.style import FIT, GUIDE, INK
from course_lib.solvers import fit_line


def resample(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> Explorer:
    """Draw one random sample after another from the rows (x, y), and keep every sample's line.

    With no data, it samples children. `xlabel` and `ylabel` replace the columns' names.

    >>> resample(range(50), range(0, 100, 2)).set("samples drawn", 20).readout["this slope"]
    '2'
    """
    if x is None and y is None:
        x, y = children()
    data = rows(x, y, most=400, **labels)
    n = len(data.x)
    if n < 4:
        raise ValueError(f"Sampling needs at least 4 rows to choose from, and there are {n}.")
    description = (
        f"Random samples from {n:,} rows of {data.ylabel} against {data.xlabel}. The bold line "
        "fits the newest sample (large dots), the faint lines fit earlier ones, and the dashed "
        f"line fits all the rows. {data.note}"
    )
    with Explorer(description) as ex:
        data.scatter(ex.ax, color=GUIDE, markersize=3, alpha=0.4)
        overall = fit_line(data.x, data.y) if np.ptp(data.x) else None
        size = ex.slider("rows in a sample", 3, min(n, 200), max(3, min(10, n // 2)), step=1)
        count = ex.player("samples drawn", 40, value=1, first=1, per_second=5)
        ends = np.array(ex.ax.get_xlim())

        @cache
        def order(sample: int) -> Any:
            """A larger sample starts with the smaller one, so the lines move smoothly."""
            return np.random.default_rng([seed, sample]).choice(n, min(n, 200), replace=False)

        @cache
        def line(sample: int, size: int) -> tuple[float, float] | None:
            xs, ys = data.x[order(sample)[:size]], data.y[order(sample)[:size]]
            return fit_line(xs, ys) if np.ptp(xs) else None

        @ex.draw
        def draw() -> None:
            chosen = order(count.value)[: size.value]
            dots(ex.ax, data.x[chosen], data.y[chosen], markersize=6.5, alpha=0.9, zorder=3)
            if not overall:
                raise ValueError("All the rows have the same x, so no one line fits best.")
            newest = line(count.value, size.value)
            lines = [fit for i in range(1, count.value + 1) if (fit := line(i, size.value))]
            strokes = [np.column_stack([ends, w0 + w1 * ends]) for w0, w1 in lines]
            ex.ax.add_collection(LineCollection(strokes, color=FIT, alpha=0.35, lw=1), False)
            straight_line(ex.ax, *overall, color=INK, linestyle="--", linewidth=1.3)
            if newest:
                straight_line(ex.ax, *newest, linewidth=2.5)
            else:
                ex.say("Every row in this sample has the same x, so it has no line.")
            slopes = [slope for _, slope in lines]
            ex.show("this slope", newest and newest[1], data.slope_unit)
            ex.show("lowest so far", min(slopes, default=None), data.slope_unit)
            ex.show("highest so far", max(slopes, default=None), data.slope_unit)
            ex.show("slope of all rows", overall[1], data.slope_unit)

    return ex
