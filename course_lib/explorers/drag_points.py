"""Lesson 02: drag the data, and watch the least-squares line follow."""

from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.explorers.kit import Explorer, children, rows, sticks, straight_line
from course_lib.plots.style import GUIDE
from course_lib.solvers import fit_line


def drag_points(x: Any = None, y: Any = None, **labels: Any) -> Explorer:
    """Drag any point (x, y) under its fitted line, to feel outliers and leverage.

    With no data, it shows 12 children. `xlabel` and `ylabel` replace the columns' names.

    >>> drag_points([1, 2, 3], [2, 4, 6]).set("point 3", (3, 2)).readout["slope"]
    '0'
    """
    if x is None and y is None:
        x, y = children(12)
    data = rows(x, y, most=30, **labels)
    description = (
        f"A scatter plot of {data.ylabel} against {data.xlabel}. Drag any point: the solid "
        f"least-squares line follows, and the dashed line stays where it began. {data.note}"
    )
    with Explorer(description) as ex:
        data.frame(ex.ax, margin=0.45)
        points = ex.points(ex.ax, data.x[data.shown], data.y[data.shown])
        if np.ptp(data.x):
            straight_line(ex.ax, *fit_line(data.x, data.y), color=GUIDE, ls="--", linewidth=1.2)

        @ex.draw
        def draw() -> None:
            xs, ys = data.x.copy(), data.y.copy()
            xs[data.shown], ys[data.shown] = points.x, points.y
            if not np.ptp(xs):
                raise ValueError("All the points have the same x, so no one line fits best.")
            intercept, slope = fit_line(xs, ys)
            predictions = intercept + slope * xs
            sticks(ex.ax, points.x, predictions[data.shown], points.y)
            straight_line(ex.ax, intercept, slope)
            ex.show("intercept", intercept, data.y_unit)
            ex.show("slope", slope, data.slope_unit)
            ex.show("MSE", metrics.mse(ys, predictions), data.squared_unit)
            ex.show("R²", metrics.r2(ys, predictions) if np.ptp(ys) else "undefined", decimals=3)

    return ex
