"""Lesson 03: with two features the model is a plane. Turn it round, and tilt it to fit."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from course_lib import LinearRegression, datasets
from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, column_names
from course_lib.common.wording import number
from course_lib.explorers.kit import Explorer, Rows, padded, rows
from course_lib.explorers.kit.box import CORNERS, Box
from course_lib.explorers.kit.controls import Slider
from course_lib.plots.labels import label, unit
from course_lib.plots.style import DATA, ERROR, FIT, INK


def turn_plane(X: Any = None, y: Any = None, ylabel: str | None = None) -> Explorer:
    """Tilt a plane through the mean point of the rows (X, y), where X has two columns.

    With no data, it shows house prices against living area and year built.

    >>> turn_plane([[0, 0], [1, 0], [0, 1]], [1, 3, 4]).set("w₁", 2).set("w₂", 3).readout["w₀"]
    '1'
    """
    first, second = _houses() if X is None and y is None else _two_features(X, y, ylabel)
    points = np.column_stack([first.x, second.x, first.y])
    mean, shown = points.mean(axis=0), points[first.shown]
    deviations = points - mean
    low, high = np.array([padded(column, 0) for column in np.vstack([shown, mean]).T]).T
    room = np.where(high > low, 0, np.abs(high) + 1)
    low, high = low - room, high + room
    reach = np.where(high - mean >= mean - low, high, low) - mean  # to the farther side of the box
    floor = (low + high)[:2] / 2 + CORNERS * (high - low)[:2] / 2
    best = _best_slopes(points)
    description = (
        f"A plane that predicts {first.ylabel} from {first.xlabel} and {second.xlabel}. Filled "
        f"dots lie above it and hollow dots below. Drag the ring (w₁) or the square (w₂) to "
        f"tilt it. {first.note}"
    )

    def on_plane(places: Matrix, slopes: Vector) -> Matrix:
        return np.column_stack([places, mean[2] + (places - mean[:2]) @ slopes])

    def typical_miss(slopes: Vector) -> float:
        return float(np.sqrt(np.mean((deviations @ np.append(-slopes, 1)) ** 2)))

    with Explorer(description, size=(6.2, 3.1)) as ex:
        ex.ax.set(xlim=(-2.25, 2.0), ylim=(-1.55, 1.4))
        ex.ax.set_axis_off()
        turn = ex.slider("turn", -180, 180, 35, step=1, unit="degrees")
        look_down = ex.slider("look down", 0, 30, 18, step=1, unit="degrees")
        limits = (high - low)[2] / (high - low)[:2]
        limits = limits if best is None else np.maximum(limits, np.abs(best))
        weights = [_slope_slider(ex, "w₁", limits[0], first)]
        weights += [_slope_slider(ex, "w₂", limits[1], second)]

        def box() -> Box:
            return Box(low, high, turn.value, look_down.value)

        def ring_places(slopes: Vector) -> Matrix:
            return box().project(on_plane(mean[:2] + np.diag(reach[:2]), slopes))

        def tilt(j: int) -> None:
            level, steepest = ring_places(np.zeros(2))[j, 1], ring_places(limits)[j, 1]
            weights[j].accept(float(limits[j] * (rings[j].y - level) / (steepest - level)))

        rings = [
            ex.handle(ex.ax, name, 0, 0, move="y", marker=marker, on_change=partial(tilt, j))
            for j, (name, marker) in enumerate([("tilt w₁", "o"), ("tilt w₂", "s")])
        ]
        reveal = ex.toggle("Show the best plane")

        @ex.draw
        def draw() -> None:
            view, slopes = box(), np.array([weight.value for weight in weights], dtype=float)
            view.draw(ex.ax, [first.xlabel, second.xlabel, first.ylabel])
            ex.ax.fill(*view.project(on_plane(floor, slopes)).T, color=FIT, alpha=0.18, lw=0)
            ex.ax.plot(*view.project(on_plane(_mesh(floor), slopes)).T, color=FIT, linewidth=0.8)
            actual, predicted = view.project(shown), view.project(on_plane(shown[:, :2], slopes))
            ex.ax.plot(*_strokes(actual, predicted).T, color=ERROR, linewidth=1)
            above = actual[:, 1] >= predicted[:, 1]
            ex.ax.plot(*actual[above].T, "o", color=DATA, markersize=4.5)
            ex.ax.plot(*actual[~above].T, "o", color=DATA, markersize=4.5, fillstyle="none")
            for ring, place in zip(rings, ring_places(slopes), strict=True):
                ring.value = tuple(place.tolist())
            ex.show("w₀", float(mean[2] - mean[:2] @ slopes), first.y_unit)
            ex.show("your √MSE", typical_miss(slopes), first.y_unit)
            lowest = typical_miss(best) if best is not None and reveal.value else None
            ex.show("best √MSE", lowest, first.y_unit)
            if best is None:
                ex.say("Seen from above, these rows lie on one line, so no one plane is best.")
            elif reveal.value:
                ex.ax.plot(*view.project(on_plane(floor, best)).T, "--", color=INK, linewidth=1.3)
                ex.say(f"The best plane, dashed, has w₁ = {number(best[0])}")
                ex.say(f"and w₂ = {number(best[1])}.")

    return ex


def _houses() -> tuple[Rows, Rows]:
    houses = datasets.load("houses")
    area, year = _two_features(houses[["living_area_sqft", "year_built"]], houses["price_usd"])
    return area, replace(year, x_unit="year")


def _two_features(X: Any, y: Any, ylabel: str | None = None) -> tuple[Rows, Rows]:
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither to use the example data.")
    columns = as_data(X, y)[0].T
    if len(columns) != 2:
        raise ValueError(f"A plane needs X to have exactly 2 columns, and it has {len(columns)}.")
    first, second = (
        replace(rows(column, y, most=60, ylabel=ylabel), xlabel=label(name), x_unit=unit(name))
        for column, name in zip(columns, column_names(X) or ["x₁", "x₂"], strict=True)
    )
    return first, second


def _best_slopes(points: Matrix) -> Vector | None:
    try:
        return LinearRegression().fit(points[:, :2], points[:, 2]).coef_
    except ValueError:  # one feature is constant or repeats the other
        return None


def _slope_slider(ex: Explorer, name: str, needed: float, data: Rows) -> Slider:
    limit = float(f"{1.6 * needed:.1g}")
    return ex.slider(name, -limit, limit, 0.0, unit=data.slope_unit)


def _strokes(starts: Matrix, ends: Matrix) -> Matrix:
    """Separate strokes as one line, with a NaN after each."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)


def _mesh(floor: Matrix) -> Matrix:
    """Five lines each way across the floor."""
    a, b, c, d = floor[:4]
    starts, ends = np.linspace([a, a], [b, d], 5), np.linspace([d, b], [c, c], 5)
    return _strokes(starts.reshape(-1, 2), ends.reshape(-1, 2))
