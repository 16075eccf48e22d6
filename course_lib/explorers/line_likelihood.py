"""Lesson 16: move a line, and see the data's likelihood under Gaussian or Laplace noise."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.plots.style import BEST, ERROR, FIT
from course_lib.solvers import fit_absolute


def _seven_points() -> tuple[list[int], list[float]]:
    return [1, 2, 3, 4, 5, 6, 7], [1.6, 2.7, 2.8, 3.9, 4.0, 8.4, 5.3]


def log_density(residuals: Vector, noise: str, spread: float) -> Vector:
    """The log of the density of Gaussian or Laplace noise with standard deviation `spread`."""
    if noise == "Gaussian":
        return -((residuals / spread) ** 2) / 2 - np.log(spread * np.sqrt(2 * np.pi))
    return -np.sqrt(2) * np.abs(residuals) / spread - np.log(spread * np.sqrt(2))


@kit.example(_seven_points)
def line_likelihood(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Drag a line through the points (x, y) to make them as likely as you can.

    With no data, it shows seven invented points, of which one is an outlier.

    >>> line_likelihood([1, 2, 3], [2, 4, 6]).set("Show the most likely line", True).readout[
    ...     "most likely slope"]
    '2'
    """
    data = kit.rows(x, y, most=12, **labels)
    if not data.best:
        raise ValueError("All the rows have the same x, so no one line is most likely.")
    best = {"Gaussian": data.best, "Laplace": fit_absolute(data.x, data.y)}
    size = float(data.y.std()) or 1
    description = f"""A line through {data.about} carries a sideways curve of the noise's density
        at each point. A thick stroke is the density where the point lies. Drag the two rings to
        raise the log-likelihood. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.25)
        line = ex.line(ex.ax, data.y.mean())
        noise = ex.choice("noise", best)
        spread = ex.slider("spread", size / 5, 2 * size, 0.7 * size, log=True, unit=data.y_unit)
        reveal = ex.toggle("Show the most likely line")
        xs, ys = data.points[data.shown].T
        stretch = 0.2 * size * np.ptp(data.x)  # how far sideways a unit of density reaches

        def reach(residuals: Vector) -> Vector:
            return stretch * np.exp(log_density(residuals, noise.value, spread.value))

        def log_likelihood(intercept: float, slope: float) -> float:
            residuals = data.y - intercept - slope * data.x
            return float(log_density(residuals, noise.value, spread.value).sum())

        @ex.draw
        def draw() -> None:
            middles = line.value[0] + line.value[1] * xs
            offsets = np.linspace(-3, 3, 61) * spread.value
            curves = np.add.outer(xs, reach(offsets)), np.add.outer(middles, offsets)
            kit.curves(ex.ax, *curves, color=FIT, linewidth=1, alpha=0.7)
            kit.sticks(ex.ax, xs, middles + offsets[0], middles + offsets[-1], color=FIT, alpha=0.2)
            tips = np.column_stack([xs + reach(ys - middles), ys])
            kit.strokes(ex.ax, data.points[data.shown], tips, color=ERROR, linewidth=3.5)
            kit.straight_line(ex.ax, *line.value)
            kit.dots(ex.ax, xs, ys, alpha=1)
            ex.show("log-likelihood", log_likelihood(*line.value), decimals=2)
            ex.show("RSS", len(data.x) * data.mse(*line.value), data.squared_unit)
            ex.show_all({"highest at this spread": None, "most likely slope": None})
            if reveal.value:
                kit.straight_line(ex.ax, *best[noise.value], **BEST)
                ex.show("highest at this spread", log_likelihood(*best[noise.value]), decimals=2)
                ex.show("most likely slope", best[noise.value][1], data.slope_unit)

    return ex
