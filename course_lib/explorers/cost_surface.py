"""Lesson 05: a line through the data is one point on the cost surface."""

from typing import Any

import numpy as np

from course_lib.explorers import kit
from course_lib.explorers.kit.controls import Ends
from course_lib.metrics import mse

MOST_MAPPED = 5000  # the map calls the learner's cost on this many rows at most


@kit.example(kit.five_points)
def cost_surface(x: Any = None, y: Any = None, cost: Any = None, **labels: Any) -> kit.Explorer:
    """Drag a line, or its point on the map of the cost, and see the other follow.

    `cost(y_true, y_pred)` is your own function, such as your `mse`; the default is the MSE.
    With no data, it shows the five-point example.

    >>> cost_surface().set("weights", (0.4, 0.8)).readout["MSE"]
    '0.48'
    """
    data = kit.rows(x, y, most=100, **labels)
    surface, mapped = kit.CostMap(data), kit.rows(x, y, most=MOST_MAPPED).shown
    description = """A line through the data, and the same line as one point on a contour map of
        the cost. Drag the line's rings or the diamond. The star is the least-squares line."""
    if cost is not None and len(mapped) < len(data.x):
        description += f" The map of your cost is traced from a random {MOST_MAPPED:,} rows."
    with kit.Explorer(f"{description} {data.note}", panels=2) as ex:
        left, right = ex.axes
        data.frame(left, margin=0.3)
        surface.frame(right)
        left.set_title("The line")
        own = ex.function(cost, mse, "cost")
        point = ex.handle(right, "weights", data.y.mean(), 0, marker="D")
        line: Ends = ex.line(left, 0, on_change=lambda: setattr(point, "value", line.value))

        @ex.backdrop()
        def draw_map() -> None:
            xs, ys = data.x[mapped], data.y[mapped]
            own.or_nan(ys, ys)  # finds out whether the function is still blank
            theirs = np.vectorize(lambda w0, w1: own.or_nan(ys, w0 + w1 * xs))
            surface.contours(right, theirs if own.in_use else surface.mse)

        @ex.draw
        def draw() -> None:
            line.value = intercept, slope = point.value
            data.residuals(left, intercept, slope)
            right.set_title("Your cost of every line" if own.in_use else "The MSE of every line")
            ex.show("intercept w₀", intercept, data.y_unit)
            ex.show("slope w₁", slope, data.slope_unit)
            ex.show("MSE", surface.mse(intercept, slope), data.squared_unit)
            ex.show("lowest MSE", surface.lowest, data.squared_unit)
            if own.in_use:
                ex.say("Where the map is grey, your cost has no value." if surface.gaps else "")
                ex.show("your cost", own(data.y, intercept + slope * data.x))

    return ex
