"""Lesson 01: k-means, half a round at a time."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.data.invented import customers
from course_lib.explorers.kit import Explorer, rows
from course_lib.plots.axes import dots
from course_lib.plots.style import ACCENT, DATA, ERROR, GUIDE, INK
from course_lib.solvers import Clustering, kmeans, nearest_centres

LOOKS = ((DATA, "o"), (ACCENT, "s"), (ERROR, "D"))
STARTS = ((0.12, 0.25), (0.45, 0.85), (0.62, 0.9))  # as fractions of the axes
FEWEST_STEPS = 12  # the player keeps this length even when a run is shorter


def kmeans_steps(x: Any = None, y: Any = None, **labels: Any) -> Explorer:
    """Step three centres through k-means on the points (x, y), from a start that you can drag.

    Distances are in the units of x and y, so give them comparable scales. With no data, it shows
    invented customers. `xlabel` and `ylabel` replace the columns' names.

    >>> kmeans_steps().set("step", 10).readout["group sizes"]
    '30, 30, 30'
    """
    if x is None and y is None:
        x, y = (column for _, column in customers().items())
    data = rows(x, y, **labels)
    points = np.column_stack([data.x, data.y])
    description = (
        f"k-means on {data.ylabel} against {data.xlabel}. Three centres (large marks) start at "
        f"the hollow marks, which you can drag. Each point takes its centre's shape. {data.note}"
    )
    with Explorer(description) as ex:
        data.frame(ex.ax, margin=0.08)
        places = ex.ax.transLimits.inverted().transform(STARTS)
        rings = [
            ex.handle(ex.ax, f"start {number + 1}", *places[number], colour=colour, marker=marker)
            for number, (colour, marker) in enumerate(LOOKS)
        ]
        step = ex.player("step", FEWEST_STEPS, per_second=1.5)

        @lru_cache(maxsize=1)
        def run(*start: tuple[float, float]) -> Clustering:
            return kmeans(points, start)

        @ex.draw
        def draw() -> None:
            found = run(*(ring.value for ring in rings))
            last = 2 * len(found.path) - 1  # odd steps assign the points, even ones move centres
            step.high = max(FEWEST_STEPS, last, step.value)
            now = min(step.value, last)
            if now == 0:
                dots(ex.ax, *points[data.shown].T, color=GUIDE, marker="P", markersize=5, alpha=1)
                ex.show("group sizes", None)
                ex.show("spread", None)
                ex.say("No point has a group yet.")
                return
            groups = nearest_centres(points, found.path[(now - 1) // 2])
            trail = found.path[: now // 2 + 1]
            for number, (colour, marker) in enumerate(LOOKS):
                own = points[data.shown][groups[data.shown] == number]
                dots(ex.ax, *own.T, color=colour, marker=marker, markersize=4.5, alpha=0.85)
                look: dict[str, Any] = {"marker": marker, "mfc": colour, "markevery": [-1]}
                ex.ax.plot(*trail[:, number].T, color=INK, lw=1.2, markersize=12, zorder=3, **look)
            sizes = np.bincount(groups, minlength=len(LOOKS))
            squares = np.sum((points - trail[-1][groups]) ** 2, axis=1)
            ex.show("group sizes", ", ".join(map(str, sizes)))
            ex.show("spread", float(squares.mean()))
            ex.say(_what_happened(now, settled=now == last and found.settled))
            if not sizes.all():
                ex.say("A centre with no points stays where it is.")

    return ex


def _what_happened(step: int, settled: bool) -> str:
    if settled:
        return "No point changed its group, so k-means has finished."
    if step % 2:
        return "Assign: each point has joined its nearest centre."
    return "Move: each centre has gone to the mean of its points."
