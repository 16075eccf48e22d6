"""Lesson 02: drag the data, and watch the least-squares line follow."""

from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.explorers import kit
from course_lib.plots.style import GUIDE


@kit.example(kit.children, 12)
def drag_points(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Drag any point (x, y) under its fitted line, to feel outliers and leverage.

    With no data, it shows 12 children.

    >>> drag_points([1, 2, 3], [2, 4, 6]).set("point 3", (3, 2)).readout["slope"]
    '0'
    """
    data = kit.rows(x, y, most=30, **labels)
    description = f"""A scatter plot of {data.about}. Drag any point: the solid least-squares line
        follows, and the dashed line stays where it began. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.45)
        points = ex.points(ex.ax, *data.points[data.shown].T)
        if data.best:
            kit.straight_line(ex.ax, *data.best, color=GUIDE, linestyle="--", linewidth=1.2)

        @ex.draw
        def draw() -> None:
            xs, ys = data.moved(points)
            if not (line := kit.best_line(xs, ys)):
                raise kit.Trouble("All the points have the same x, so no one line fits best.")
            predictions = line[0] + line[1] * xs
            kit.sticks(ex.ax, points.x, predictions[data.shown], points.y)
            kit.straight_line(ex.ax, *line)
            ex.show("intercept", line[0], data.y_unit)
            ex.show("slope", line[1], data.slope_unit)
            ex.show("MSE", metrics.mse(ys, predictions), data.squared_unit)
            ex.show("R²", metrics.r2(ys, predictions) if np.ptp(ys) else "undefined", decimals=3)

    return ex
