"""Lesson 02: move a line by hand, and watch its residuals and their mean square."""

from typing import Any

import numpy as np

from course_lib.explorers.kit import Explorer, children, rows, straight_line
from course_lib.plots.style import INK
from course_lib.solvers import fit_line


def fit_by_hand(x: Any = None, y: Any = None, **labels: Any) -> Explorer:
    """Drag a line through the points (x, y), then compare it with the least-squares line.

    With no data, it shows 25 children. `xlabel` and `ylabel` replace the columns' names.

    >>> fit_by_hand([1, 2, 3], [2, 4, 6]).numbers["slope"]
    0.0
    """
    if x is None and y is None:
        x, y = children(25)
    data = rows(x, y, most=100, **labels)
    description = (
        f"A line over a scatter plot of {data.ylabel} against {data.xlabel}. Each upright stroke "
        f"is a residual. Drag the two rings to make the MSE as small as you can. {data.note}"
    )
    with Explorer(description) as ex:
        data.frame(ex.ax, margin=0.15)
        low, high = ex.ax.get_xlim()
        left = ex.handle(ex.ax, "left end", 0.93 * low + 0.07 * high, data.y.mean(), move="y")
        right = ex.handle(ex.ax, "right end", 0.07 * low + 0.93 * high, data.y.mean(), move="y")
        reveal = ex.toggle("Show the best line")
        best = fit_line(data.x, data.y) if np.ptp(data.x) else None

        def mse(intercept: float, slope: float) -> float:
            return float(np.mean((data.y - (intercept + slope * data.x)) ** 2))

        @ex.draw
        def draw() -> None:
            slope = (right.y - left.y) / (right.x - left.x)
            intercept = left.y - slope * left.x
            data.residuals(ex.ax, intercept, slope)
            ex.show("intercept", intercept, data.y_unit)
            ex.show("slope", slope, data.slope_unit)
            ex.show("your MSE", mse(intercept, slope), data.squared_unit)
            ex.show("best MSE", mse(*best) if best and reveal.value else None, data.squared_unit)
            if not best:
                ex.say("All the points have the same x, so no one slope is best.")
            elif reveal.value:
                straight_line(ex.ax, *best, color=INK, linestyle="--", linewidth=1.5)
                ex.say("The dashed line is the least-squares line. No line has a smaller MSE.")

    return ex
