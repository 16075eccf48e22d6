"""Lesson 05: a line through the data is one point on the cost surface."""

from typing import Any

import numpy as np

from course_lib.explorers.kit import Explorer, five_points, rows
from course_lib.explorers.kit.cost_map import CostMap
from course_lib.explorers.kit.learner import LearnerFunction
from course_lib.metrics import mse

MOST_MAPPED = 5000  # the map calls the learner's cost on this many rows at most


def cost_surface(x: Any = None, y: Any = None, cost: Any = None, **labels: Any) -> Explorer:
    """Drag a line, or its point on the map of the cost, and see the other follow.

    `cost(y_true, y_pred)` is your own function, such as your `mse`; the default is the MSE.
    With no data, it shows the five-point example.

    >>> cost_surface().set("weights", (0.4, 0.8)).readout["MSE"]
    '0.48'
    """
    if x is None and y is None:
        x, y = five_points()
    data = rows(x, y, most=100, **labels)
    surface, own = CostMap(data), LearnerFunction(cost, mse, "cost", shape=())
    mapped = rows(x, y, most=MOST_MAPPED).shown
    description = (
        "A line through the data, and the same line as one point on a contour map of the cost. "
        f"Drag the line's rings or the diamond. The star is the least-squares line. {data.note}"
    )
    if cost is not None and len(mapped) < len(data.x):
        description += f" The map of your cost is traced from a random {MOST_MAPPED:,} rows."
    with Explorer(description, panels=2) as ex:
        left, right = ex.axes
        data.frame(left, margin=0.3)
        surface.frame(right)
        ends = np.interp([0.08, 0.92], [0, 1], left.get_xlim())
        left.set_title("The line")

        def follow_the_line() -> None:
            slope = (rings[1].y - rings[0].y) / (ends[1] - ends[0])
            point.value = rings[0].y - slope * ends[0], slope

        point = ex.handle(right, "weights", data.y.mean(), 0, marker="D")
        rings = [
            ex.handle(left, label, end, 0, move="y", on_change=follow_the_line)
            for label, end in zip(["left end", "right end"], ends, strict=True)
        ]

        @ex.backdrop()
        def draw_map() -> None:
            xs, ys = data.x[mapped], data.y[mapped]
            own(ys, point.x + point.y * xs)  # finds out whether the function is still blank
            theirs = np.vectorize(lambda w0, w1: own(ys, w0 + w1 * xs))
            surface.contours(right, theirs if own.in_use else surface.mse)

        @ex.draw
        def draw() -> None:
            intercept, slope = point.value
            for ring, end in zip(rings, ends, strict=True):
                ring.value = end, intercept + slope * end
            data.residuals(left, intercept, slope)
            right.set_title("Your cost of every line" if own.in_use else "The MSE of every line")
            ex.show("intercept w₀", intercept, data.y_unit)
            ex.show("slope w₁", slope, data.slope_unit)
            ex.show("MSE", surface.mse(intercept, slope), data.squared_unit)
            ex.show("lowest MSE", surface.lowest, data.squared_unit)
            if own.in_use:
                ex.show("your cost", own(data.y, intercept + slope * data.x))
            ex.say(own.note)

    return ex
