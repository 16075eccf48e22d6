"""Lesson 13: compare a tree with a line, inside and outside the range of the training rows."""

from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.plots.style import BEST, FIT, GUIDE, HELD_OUT


def _invented_sales() -> tuple[Any, Any]:
    import pandas as pd

    day = pd.Series(range(1, 401), name="day")
    noise = np.random.default_rng(0).normal(0, 14, len(day))
    return day, (100 + 0.5 * day + 17 * np.sin(day / 22) + noise).rename("sales")


def leaf_starts(x: Vector, y: Vector, depth: int) -> list[int]:
    """Grow a tree on rows sorted by x. Give the row at which each leaf but the first begins."""
    places = np.flatnonzero(np.diff(x)) + 1
    if not (depth and len(places) and np.ptp(y)):
        return []
    left_totals = np.cumsum(y - y.mean())[places - 1]
    gains = left_totals**2 / (places * (len(y) - places))  # in proportion to the fall in RSS
    cut = int(places[gains.argmax()])
    later = [cut + start for start in leaf_starts(x[cut:], y[cut:], depth - 1)]
    return [*leaf_starts(x[:cut], y[:cut], depth - 1), cut, *later]


def grow_tree(x: Vector, y: Vector, depth: int) -> tuple[Vector, Vector]:
    """A regression tree on one feature: its thresholds, and the prediction between each pair."""
    order = x.argsort(kind="stable")
    x, y = x[order], y[order]
    starts = np.array(leaf_starts(x, y, depth), dtype=int)
    return (x[starts - 1] + x[starts]) / 2, np.array([leaf.mean() for leaf in np.split(y, starts)])


@kit.example(_invented_sales)
def tree_against_line(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Fit a tree and a line to half of the rows (x, y) left of a ring, and score them on the rest.

    With no data, it invents a growing shop's daily sales.

    >>> ex = tree_against_line(range(40), range(40))
    >>> ex.numbers["line, beyond"] < 1e-9 < ex.numbers["tree, beyond"]
    True
    """
    data = kit.rows(x, y, most=400, fewest=10, **labels)
    chosen = np.random.default_rng(seed).permutation(len(data.x)) % 2 == 0
    description = f"""A tree's steps and a dashed line for {data.about}, both fitted to the circles.
        Triangles are held out. The numbers are their RMSEs, left of the ring (within) and right of
        it (beyond). Drag the ring to set where the training rows end. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.08)
        ex.legend(ex.ax, {"tree": {"color": FIT}, "line": BEST})
        depth = ex.slider("depth", 1, 10, 2, step=1)
        start = float(np.quantile(data.x, 0.5)), kit.place(ex.ax, 0, 0.92)[1]
        ring = ex.handle(ex.ax, "end of the training rows", *start, move="x", colour=GUIDE)

        @ex.draw
        def draw() -> None:
            within = data.x <= ring.x
            train, shown = within & chosen, data.shown
            kit.dots(ex.ax, *data.points[shown[~train[shown]]].T, color=HELD_OUT, marker="^")
            kit.dots(ex.ax, *data.points[shown[train[shown]]].T)
            kit.sticks(ex.ax, ring.x, *ex.ax.get_ylim(), color=GUIDE, linestyle=":")
            if not (train.any() and (line := kit.best_line(data.x[train], data.y[train]))):
                raise kit.Trouble("Too few training rows are left. Drag the ring to the right.")
            thresholds, leaf_means = grow_tree(data.x[train], data.y[train], depth.value)
            corners = np.insert(ex.ax.get_xlim(), 1, thresholds.repeat(2))
            ex.ax.plot(corners, leaf_means.repeat(2), color=FIT, zorder=3)
            kit.straight_line(ex.ax, *line, zorder=3, **BEST)
            by_tree = leaf_means[thresholds.searchsorted(data.x)]
            ex.show("leaves", len(leaf_means))
            for where, rows in {"within": within & ~chosen, "beyond": ~within}.items():
                for name, made in {"tree": by_tree, "line": line[0] + line[1] * data.x}.items():
                    miss = metrics.rmse(data.y[rows], made[rows]) if rows.any() else None
                    ex.show(f"{name}, {where}", miss, data.y_unit)

    return ex
