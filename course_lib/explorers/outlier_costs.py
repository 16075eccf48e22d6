"""Lesson 05: one outlier pulls the best lines of three costs by different amounts."""

from typing import Any

import numpy as np

from course_lib.explorers.kit import Explorer, children, padded, rows, straight_line
from course_lib.explorers.kit.cost_map import CostMap
from course_lib.plots.style import ACCENT, FIT, GUIDE, INK
from course_lib.solvers import fit_absolute, fit_huber, fit_line

STYLES: dict[str, dict[str, Any]] = {
    "MSE": {"color": FIT, "linestyle": "-"},
    "MAE": {"color": INK, "linestyle": "--", "linewidth": 1.6},
    "Huber": {"color": ACCENT, "linestyle": "-."},
    "MSE without the outlier": {"color": GUIDE, "linestyle": ":", "linewidth": 1.5},
}


def outlier_costs(x: Any = None, y: Any = None, **labels: Any) -> Explorer:
    """Add one point to (x, y) and drag it, under the lines with the least MSE, MAE and Huber cost.

    With no data, it shows 12 children.

    >>> outlier_costs(range(9), range(0, 18, 2)).readout["MAE slope"]
    '2'
    """
    if x is None and y is None:
        x, y = children(12)
    data = rows(x, y, **labels)
    clean = CostMap(data)
    description = (
        f"A scatter plot of {data.ylabel} against {data.xlabel}, with the best line under each of "
        f"three costs. The diamond is one extra point: drag it away from the rest. {data.note}"
    )
    with Explorer(description, size=(6.2, 3.8)) as ex:
        data.scatter(ex.ax, margin=0.15)
        low, high = padded(data.y, 1.2)
        ex.ax.set_ylim(padded(data.y, 0.5)[0], padded(data.y, 1.4)[1])
        outlier = ex.handle(ex.ax, "outlier", data.x.max(), high, marker="D", colour=INK)
        usual = float(f"{max(np.sqrt(clean.lowest), (high - low) / 100):.1g}")
        delta = ex.slider("Huber's δ", usual / 10, usual * 100, usual, log=True, unit=data.y_unit)
        for name, style in STYLES.items():
            ex.ax.plot([], [], label=name, **style)
        ex.ax.legend(loc="upper left", handlelength=2.6)
        straight_line(ex.ax, *clean.best, **STYLES["MSE without the outlier"])

        @ex.draw
        def draw() -> None:
            xs, ys = np.append(data.x, outlier.x), np.append(data.y, outlier.y)
            lines = {
                "MSE": fit_line(xs, ys),
                "MAE": fit_absolute(xs, ys),
                "Huber": fit_huber(xs, ys, delta.value),
            }
            for name, (intercept, slope) in lines.items():
                straight_line(ex.ax, intercept, slope, **STYLES[name])
                ex.show(f"{name} slope", slope, data.slope_unit)
            ex.show("without the outlier", clean.best[1], data.slope_unit)

    return ex
