"""Lesson 02: move a line by hand, and watch its residuals and their mean square."""

from typing import Any

from course_lib.explorers import kit
from course_lib.plots.style import BEST


@kit.example(kit.children, 25)
def fit_by_hand(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Drag a line through the points (x, y), then compare it with the least-squares line.

    With no data, it shows 25 children.

    >>> fit_by_hand([1, 2, 3], [2, 4, 6]).numbers["slope"]
    0.0
    """
    data = kit.rows(x, y, most=100, **labels)
    description = f"""A line over a scatter plot of {data.about}. Each upright stroke is a residual.
        Drag the two rings to make the MSE as small as you can. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.15)
        line = ex.line(ex.ax, data.y.mean())
        reveal = ex.toggle("Show the best line")

        @ex.draw
        def draw() -> None:
            data.residuals(ex.ax, *line.value)
            ex.show("intercept", line.value[0], data.y_unit)
            ex.show("slope", line.value[1], data.slope_unit)
            ex.show("your MSE", data.mse(*line.value), data.squared_unit)
            ex.show("best MSE", None)
            if not data.best:
                ex.say("All the points have the same x, so no one slope is best.")
            elif reveal.value:
                kit.straight_line(ex.ax, *data.best, **BEST)
                ex.show("best MSE", data.mse(*data.best), data.squared_unit)
                ex.say("The dashed line is the least-squares line. No line has a smaller MSE.")

    return ex
