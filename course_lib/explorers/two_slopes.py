"""Lesson 12: fit two groups with one line, with parallel lines, or with two slopes."""

from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.common.arrays import Matrix
from course_lib.explorers import kit
from course_lib.plots.style import GUIDE

MODELS = ("one line", "parallel lines", "two slopes")


def _old_and_new_houses() -> tuple[Any, ...]:
    area, price, year = kit.columns("houses", "living_area_sqft", "price_usd", "year_built")
    return area, price, np.where(year >= 1973, "new", "old")


def group_lines(data: kit.Rows, groups: list[Any], model: str) -> Matrix:
    """A row for each group: the intercept and slope of its least-squares line under this model."""
    if model == "one line":
        return np.array([kit.line_or_mean(data.x, data.y)] * 2)
    if model == "two slopes":
        return np.array([kit.line_or_mean(data.x[rows], data.y[rows]) for rows in groups])
    means = np.array([data.points[rows].mean(axis=0) for rows in groups])
    _, slope = kit.line_or_mean(*(data.points - means[groups[1].astype(int)]).T)
    return np.array([(y - slope * x, slope) for x, y in means])


@kit.example(_old_and_new_houses)
def two_slopes(x: Any = None, y: Any = None, groups: Any = None, **labels: Any) -> kit.Explorer:
    """Fit the two `groups` of the points (x, y) with one line, parallel lines or two slopes.

    With no data, it shows houses built before 1973 and since.

    >>> ex = two_slopes([1, 2, 1, 2], [1, 2, 5, 8], ["a", "a", "b", "b"])
    >>> ex.readout["slope, b"], ex.set("model", "two slopes").readout["slope, b"]
    ('2', '3')
    """
    data = kit.rows(x, y, most=250, **labels)
    kinds = kit.Classes(data, groups)
    members = [~kinds.second, kinds.second]
    if not all(np.ptp(data.x[rows]) for rows in members):
        raise ValueError("Each group needs two different values of x to have a slope.")
    description = f"""First: {data.about} for {kinds.about}, with a line for each. Drag the ring to
        measure the difference between the lines. Second: the residuals, and each group's trend in
        them. {data.note}"""
    with kit.Explorer(description, panels=2) as ex:
        left, right = ex.axes
        data.frame(left)
        reach = 3 * float(data.y.std()) or 1
        right.set(xlim=left.get_xlim(), ylim=(-reach, reach), xlabel=data.xlabel)
        right.set(ylabel=kit.in_unit("residual", data.y_unit))
        right.axhline(0, color=GUIDE, linewidth=1)
        ex.legend(left, kinds.legend)
        model = ex.choice("model", MODELS, "parallel lines")
        ring = ex.handle(left, "where to compare", *kit.place(left, 0.5, 0.05), move="x")

        @ex.draw
        def draw() -> None:
            lines = group_lines(data, members, model.value)
            intercepts, slopes = lines[kinds.second.astype(int)].T
            predictions = intercepts + slopes * data.x
            residuals = data.y - predictions
            for kind, (rows, look) in enumerate(zip(members, kinds.looks, strict=True)):
                shown = data.shown[rows[data.shown]]
                stroke = {"color": look["color"], "linestyle": ("-", "--")[kind], "zorder": 3}
                kit.dots(left, data.x[shown], data.y[shown], alpha=0.4, **look)
                kit.dots(right, data.x[shown], residuals[shown], alpha=0.4, **look)
                kit.straight_line(left, *lines[kind], **stroke)
                kit.straight_line(right, *kit.line_or_mean(data.x[rows], residuals[rows]), **stroke)
                ex.show(f"slope, {kinds.names[kind]}", lines[kind, 1], data.slope_unit)
            first, second = lines @ [1, ring.x]
            kit.sticks(left, ring.x, *left.get_ylim(), color=GUIDE, linestyle=":")
            kit.sticks(left, ring.x, first, second, linewidth=3, zorder=4)
            ex.show(f"{' − '.join(kinds.names)} at the ring", first - second, data.y_unit)
            ex.show("RMSE", metrics.rmse(data.y, predictions), data.y_unit)

    return ex
