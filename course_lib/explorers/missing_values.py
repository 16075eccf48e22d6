"""Lesson 13: three ways for values to go missing, and what dropping or filling them does."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.plots.style import ACCENT, BEST, DATA, GUIDE, Look

REASONS = ("chance", "the other column", "the value itself")
REMEDIES = ("drop the rows", "fill with the mean", "fill from the line")
LOOKS: dict[str, Look] = {
    "known": {"color": DATA, "marker": "o", "linestyle": "none", "markersize": 4.5},
    "hidden": {"color": GUIDE, "marker": "x", "linestyle": "none", "markersize": 4.5},
    "filled": {"color": ACCENT, "marker": "s", "linestyle": "none", "markersize": 4.5},
}


def _invented_plots() -> tuple[Any, Any]:
    import pandas as pd

    rng = np.random.default_rng(0)
    area = rng.uniform(4000, 14000, 4000)
    frontage = 25 + 0.005 * area + rng.normal(0, 12, len(area))
    return pd.Series(area, name="plot_area_sqft"), pd.Series(frontage, name="frontage (ft)")


def hidden_rows(driver: Vector, share: float, seed: int) -> Any:
    """Which rows lose their value: this share of them, mostly those where `driver` is large."""
    luck = np.random.default_rng([seed, 13]).normal(size=len(driver))
    risk = (driver - driver.mean()) / (driver.std() or 1) + 0.5 * luck
    safest_first = risk.argsort()
    kept = len(risk) - round(share * len(risk))
    hidden = np.zeros(len(risk), dtype=bool)
    hidden[safest_first[kept:]] = True
    return hidden


@kit.example(_invented_plots)
def missing_values(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Hide some of y, then drop or fill the gaps, and compare the mean and slope with the truth.

    The gaps fall by chance, where x is large, or where y is large. Give rows (x, y) that have no
    gaps of their own. With no data, it invents plots of land.

    >>> missing_values(range(50), range(0, 100, 2)).readout["slope"]
    '2'
    """
    data = kit.rows(x, y, most=200, fewest=10, **labels)
    if not (truth := data.best):
        raise ValueError("All the rows have the same x, so no one line fits best.")
    drivers = dict(zip(REASONS, [np.zeros_like(data.x), data.x, data.y], strict=True))
    description = f"""A scatter plot of {data.about}. Crosses are values that have gone missing.
        The dashed line fits the true values, and the solid line fits what we have. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.05)
        ex.legend(ex.ax, LOOKS)
        reason = ex.choice("gaps depend on", REASONS, "the value itself")
        remedy = ex.choice("remedy", REMEDIES)
        percent = ex.slider("missing", 0, 70, 40, step=5, unit="%")

        @ex.draw
        def draw() -> None:
            hidden = hidden_rows(drivers[reason.value], percent.value / 100, seed)
            gone, kept = data.shown[hidden[data.shown]], data.shown[~hidden[data.shown]]
            ex.ax.plot(data.x[gone], data.y[gone], alpha=0.7, **LOOKS["hidden"])
            kit.dots(ex.ax, data.x[kept], data.y[kept], **LOOKS["known"])
            xs, ys = data.x[~hidden], data.y[~hidden]
            if not (line := kit.best_line(xs, ys)):
                raise kit.Trouble("The rows that are left have the same x, so they have no line.")
            if remedy.value != "drop the rows":
                by_line = remedy.value == "fill from the line"
                guesses = line[0] + line[1] * data.x if by_line else ys.mean()
                xs, ys = data.x, np.where(hidden, guesses, data.y)
                line = kit.line_or_mean(xs, ys)
                kit.dots(ex.ax, xs[gone], ys[gone], alpha=1, zorder=4, **LOOKS["filled"])
            kit.straight_line(ex.ax, *line)
            kit.straight_line(ex.ax, *truth, **BEST)
            ex.show_all({"mean": ys.mean(), "true mean": data.y.mean()}, data.y_unit)
            ex.show_all({"slope": line[1], "true slope": truth[1]}, data.slope_unit)

    return ex
