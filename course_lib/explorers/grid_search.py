"""Lesson 05: try every line on a grid, and count the work."""

from typing import Any

import numpy as np

from course_lib.explorers import kit
from course_lib.plots.style import FIT, GUIDE, INK


@kit.example(kit.five_points)
def grid_search(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Play a brute-force search over intercepts and slopes, on a grid as fine as you choose.

    With no data, it shows the five-point example.

    >>> grid_search().set("values of each weight", 10).numbers["lines tried"]
    100
    """
    data = kit.rows(x, y, **labels)
    surface = kit.CostMap(data)
    description = f"""Each dot on the contour map of the MSE is a line that the search has tried.
        The diamond is the best so far, and the star is the best of all. {data.note}"""
    with kit.Explorer(description, panels=2) as ex:
        left, right = ex.axes
        surface.draw(left)
        data.scatter(right, margin=0.3)
        left.set_title("The lines tried")
        right.set_title("Best so far (solid), latest (thin)")
        # Off centre, as a real search would be: nobody knows the answer beforehand.
        corners = surface.at(-0.93, -0.8), surface.at(0.8, 0.94)
        steps = ex.slider("values of each weight", 2, 25, 5, step=1)
        tried = ex.player("lines tried", 25, value=25, first=1, per_second=12)
        steps.on_change = lambda: setattr(tried, "value", steps.value**2)  # finish the search

        @ex.draw
        def draw() -> None:
            tried.high = steps.value**2
            grid = np.meshgrid(*np.linspace(*corners, steps.value).T)
            intercepts, slopes = (values.ravel()[: tried.value] for values in grid)
            costs = surface.mse(intercepts, slopes)
            best = costs.argmin()
            left.plot(intercepts, slopes, "o", color=INK, ms=1.5 + 10 / steps.value, mew=0)
            left.plot(intercepts[best], slopes[best], "D", color=FIT, markersize=8)
            if tried.value < tried.high:
                kit.straight_line(right, intercepts[-1], slopes[-1], color=GUIDE, linewidth=1)
            kit.straight_line(right, intercepts[best], slopes[best])
            ex.show("lines tried", tried.value)
            ex.show("best intercept", intercepts[best], data.y_unit)
            ex.show("best slope", slopes[best], data.slope_unit)
            ex.show_all({"its MSE": costs[best], "lowest MSE": surface.lowest}, data.squared_unit)
            ex.say(f"With 10 weights, a grid this fine would have {steps.value**10:,} points.")

    return ex
