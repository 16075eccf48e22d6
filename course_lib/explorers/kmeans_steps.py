"""Lesson 01: step through k-means, which assigns points and moves centres in turn."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.data.invented import customers
from course_lib.explorers import kit
from course_lib.plots.style import ACCENT, DATA, ERROR, GUIDE, INK, Look
from course_lib.solvers import kmeans, nearest_centres

LOOKS = ((DATA, "o"), (ACCENT, "s"), (ERROR, "D"))
STARTS = ((0.12, 0.25), (0.45, 0.85), (0.62, 0.9))  # as fractions of the axes
FEWEST_STEPS = 12  # the player keeps this length even when a run is shorter
MOVE = "Move: each centre has gone to the mean of its points."
ASSIGN = "Assign: each point has joined its nearest centre."
DONE = "No point changed its group, so k-means has finished."


@kit.example(lambda: [column for _, column in customers().items()])
def kmeans_steps(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Step three centres through k-means on the points (x, y), from a start that you can drag.

    Distances are in the units of x and y, so give them comparable scales. With no data, it shows
    invented customers.

    >>> kmeans_steps().set("step", 10).readout["group sizes"]
    '30, 30, 30'
    """
    data = kit.rows(x, y, **labels)
    shown = data.points[data.shown]
    run = lru_cache(maxsize=1)(lambda *start: kmeans(data.points, start))
    description = f"""k-means on {data.about}. Three centres (large marks) start at the hollow
        marks, which you can drag. Each point takes its centre's shape. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.08)
        rings = [
            ex.handle(ex.ax, f"start {i + 1}", *kit.place(ex.ax, *STARTS[i]), colour=c, marker=m)
            for i, (c, m) in enumerate(LOOKS)
        ]
        step = ex.player("step", FEWEST_STEPS, per_second=1.5)

        @ex.draw
        def draw() -> None:
            found = run(*(ring.value for ring in rings))
            last = 2 * len(found.path) - 1  # odd steps assign the points, even ones move centres
            step.high, now = max(FEWEST_STEPS, last, step.value), min(step.value, last)
            if now == 0:
                kit.dots(ex.ax, *shown.T, color=GUIDE, marker="P", markersize=5, alpha=1)
                ex.show_all({"group sizes": None, "spread": None})
                return ex.say("No point has a group yet.")
            groups = nearest_centres(data.points, found.path[(now - 1) // 2])
            trail = found.path[: now // 2 + 1]
            for number, (colour, marker) in enumerate(LOOKS):
                own = shown[groups[data.shown] == number]
                kit.dots(ex.ax, *own.T, color=colour, marker=marker, markersize=4.5, alpha=0.85)
                look: Look = {"marker": marker, "mfc": colour, "markevery": [-1]}
                ex.ax.plot(*trail[:, number].T, color=INK, lw=1.2, markersize=12, zorder=3, **look)
            sizes = np.bincount(groups, minlength=len(LOOKS))
            ex.show("group sizes", ", ".join(map(str, sizes)))
            ex.show("spread", np.sum((data.points - trail[-1][groups]) ** 2, axis=1).mean())
            if now == last and found.settled:
                ex.say(DONE)
            else:
                ex.say(ASSIGN if now % 2 else MOVE)
            ex.say("" if sizes.all() else "A centre with no points stays where it is.")

    return ex
