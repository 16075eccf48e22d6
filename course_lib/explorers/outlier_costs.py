"""Lesson 05: one outlier pulls the best lines of three costs by different amounts."""

from typing import Any

import numpy as np

from course_lib.explorers import kit
from course_lib.plots.style import ACCENT, FIT, GUIDE, INK, Look
from course_lib.solvers import fit_absolute, fit_huber, fit_line

LOOKS: dict[str, Look] = {
    "MSE": {"color": FIT},
    "MAE": {"color": INK, "linestyle": "--", "linewidth": 1.6},
    "Huber": {"color": ACCENT, "linestyle": "-."},
    "MSE without the outlier": {"color": GUIDE, "linestyle": ":", "linewidth": 1.5},
}


@kit.example(kit.children, 12)
def outlier_costs(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Add one point to (x, y) and drag it, under the lines with the least MSE, MAE and Huber cost.

    With no data, it shows 12 children.

    >>> outlier_costs(range(9), range(0, 18, 2)).readout["MAE slope"]
    '2'
    """
    data = kit.rows(x, y, **labels)
    clean = kit.CostMap(data)
    description = f"""A scatter plot of {data.about}, with the best line under each of three costs.
        The diamond is one extra point: drag it away from the rest. {data.note}"""
    with kit.Explorer(description, size=(6.2, 3.8)) as ex:
        data.scatter(ex.ax, margin=0.15)
        low, high = kit.padded(data.y, 1.2)
        ex.ax.set_ylim(kit.padded(data.y, 0.5)[0], kit.padded(data.y, 1.4)[1])
        ex.legend(ex.ax, LOOKS)
        kit.straight_line(ex.ax, *clean.best, **LOOKS["MSE without the outlier"])
        outlier = ex.handle(ex.ax, "outlier", data.x.max(), high, marker="D", colour=INK)
        usual = float(f"{max(np.sqrt(clean.lowest), (high - low) / 100):.1g}")
        delta = ex.slider("Huber's δ", usual / 10, usual * 100, usual, log=True, unit=data.y_unit)

        @ex.draw
        def draw() -> None:
            xs, ys = np.append(data.x, outlier.x), np.append(data.y, outlier.y)
            lines = fit_line(xs, ys), fit_absolute(xs, ys), fit_huber(xs, ys, delta.value)
            for name, (intercept, slope) in zip(LOOKS, lines, strict=False):
                kit.straight_line(ex.ax, intercept, slope, **LOOKS[name])
                ex.show(f"{name} slope", slope, data.slope_unit)
            ex.show("without the outlier", clean.best[1], data.slope_unit)

    return ex
