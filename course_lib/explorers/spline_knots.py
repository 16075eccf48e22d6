"""Lesson 12: drag a spline's knots, and compare the polynomial with as many coefficients."""

from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.explorers.kit.polynomials import perpendicular_powers
from course_lib.plots.style import BEST, FIT, GUIDE

DEGREES = {"straight": 1, "smooth": 3}
STARTS = (0.55, 0.8, 0.3, 0.42, 0.67)  # where each knot begins, as a share of the axis


def _days_of_bike_hire() -> tuple[Any, Any]:
    (hours,) = kit.columns("bikes", ["day", "temperature_c", "hires"])
    days = hours.groupby("day")
    return days["temperature_c"].mean().rename("temperature (°C)"), days["hires"].sum()


def spline(x: Vector, y: Vector, knots: Vector, degree: int, at: Vector) -> Vector:
    """The height, at some places, of the least-squares spline whose pieces have this degree."""

    def columns(places: Vector) -> Any:
        powers = np.vander((places - x.mean()) / np.ptp(x), degree + 1)
        hinges = np.maximum(0, places[:, np.newaxis] - knots) / np.ptp(x)
        return np.hstack([powers, hinges**degree])

    return columns(at) @ np.linalg.lstsq(columns(x), y, rcond=None)[0]


@kit.example(_days_of_bike_hire)
def spline_knots(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Drag the knots of a spline fitted to the points (x, y). Its pieces are lines or cubics.

    With no data, it shows a year of days of bike hire.

    >>> ex = spline_knots(range(7), [3, 2, 1, 0, 1, 2, 3]).set("knot 1", (3, 0))
    >>> round(ex.numbers["RMSE of the spline"], 6)
    0.0
    """
    data = kit.rows(x, y, most=400, **labels)
    if not data.best:
        raise ValueError("All the rows have the same x, so there is no curve to follow.")
    description = f"""A spline fitted to {data.about}. Each ring is a knot, where the curve may
        bend: drag it sideways. {data.note}"""
    with kit.Explorer(description) as ex:
        data.scatter(ex.ax, margin=0.15)
        ex.legend(ex.ax, {"spline": {"color": FIT}, "polynomial": BEST})
        count = ex.slider("knots", 0, len(STARTS), 1, step=1)
        pieces = ex.choice("pieces", DEGREES)
        rival = ex.toggle("Show the polynomial")
        rings = [
            ex.handle(ex.ax, f"knot {i}", *kit.place(ex.ax, start, 0.05), move="x")
            for i, start in enumerate(STARTS, start=1)
        ]
        grid, n = np.linspace(*ex.ax.get_xlim(), 300), len(data.x)
        limits = kit.padded(data.y, margin=100)  # browsers cannot draw points much further out
        seen, unseen = perpendicular_powers(data.x, grid, len(STARTS) + 3)
        terms = (seen @ data.y)[:, np.newaxis] * np.hstack([seen, unseen])

        @ex.draw
        def draw() -> None:
            for i, ring in enumerate(rings):
                ring.visible = i < count.value
            places = np.array([ring.x for ring in rings[: count.value]])
            knots = np.unique(places[(data.x.min() < places) & (places < data.x.max())])
            degree = DEGREES[pieces.value]
            coefficients = 1 + degree + len(knots)
            kit.sticks(ex.ax, places, *ex.ax.get_ylim(), color=GUIDE, linestyle=":")
            if coefficients > len(terms):
                raise kit.Trouble(f"{coefficients} coefficients need as many different x values.")
            heights = spline(data.x, data.y, knots, degree, np.append(data.x, grid))
            ex.ax.plot(grid, heights[n:].clip(*limits), color=FIT, zorder=3)
            ex.show("coefficients", coefficients)
            ex.show("RMSE of the spline", metrics.rmse(data.y, heights[:n]), data.y_unit)
            ex.show("RMSE of the polynomial", None)
            if rival.value:
                heights = terms[:coefficients].sum(axis=0)
                ex.ax.plot(grid, heights[n:].clip(*limits), zorder=4, **BEST)
                ex.show("RMSE of the polynomial", metrics.rmse(data.y, heights[:n]), data.y_unit)
            if len(knots) < len(places):
                ex.say("A knot beyond the data, or on top of another, adds nothing.")

    return ex
