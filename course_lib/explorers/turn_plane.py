"""Lesson 03: with two features the model is a plane. Turn it round, and tilt it to fit."""

from functools import partial
from typing import Any

import numpy as np

from course_lib import LinearRegression
from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, column_names
from course_lib.common.wording import number
from course_lib.explorers import kit
from course_lib.explorers.kit.box_3d import CORNERS, Box
from course_lib.plots.style import BEST, DATA, ERROR, FIT


@kit.example(kit.columns, "houses", ["living_area_sqft", "year_built"], "price_usd")
def turn_plane(X: Any = None, y: Any = None, ylabel: str | None = None) -> kit.Explorer:
    """Tilt a plane through the mean point of the rows (X, y), where X has two columns.

    With no data, it shows house prices against living area and year built.

    >>> turn_plane([[0, 0], [1, 0], [0, 1]], [1, 3, 4]).set("w₁", 2).set("w₂", 3).readout["w₀"]
    '1'
    """
    first, second = _two_features(X, y, ylabel)
    points = np.column_stack([first.x, second.x, first.y])
    mean, shown = points.mean(axis=0), points[first.shown]
    low, high = np.transpose([kit.padded(c, not np.ptp(c)) for c in np.vstack([shown, mean]).T])
    reach = np.where(high - mean >= mean - low, high, low) - mean  # to the farther side of the box
    floor = (low + high)[:2] / 2 + CORNERS * (high - low)[:2] / 2
    mesh = (
        np.linspace(floor[[0, 0, 3, 1]], floor[[1, 3, 2, 2]], 5).reshape(5, 2, 2, 2).swapaxes(0, 1)
    )
    try:
        best = LinearRegression().fit(points[:, :2], first.y).coef_
    except ValueError:  # one feature is constant or repeats the other
        best = None
    limits = np.maximum((high - low)[2] / (high - low)[:2], 0 if best is None else np.abs(best))
    description = f"""A plane that predicts {first.ylabel} from {first.xlabel} and {second.xlabel}.
        Filled dots lie above it and hollow dots below. Drag the ring (w₁) or the square (w₂) to
        tilt it. {first.note}"""

    def rmse(slopes: Vector) -> float:
        return float(np.sqrt(np.mean(((points - mean) @ np.append(-slopes, 1)) ** 2)))

    with kit.Explorer(description, size=(6.2, 3.1)) as ex:
        ex.ax.set(xlim=(-2.25, 2.0), ylim=(-1.55, 1.4))
        ex.ax.set_axis_off()
        turn = ex.slider("turn", -180, 180, 35, step=1, unit="degrees")
        look_down = ex.slider("look down", 0, 30, 18, step=1, unit="degrees")
        most = [float(f"{1.6 * limit:.1g}") for limit in limits]
        weights = [ex.slider("w₁", -most[0], most[0], 0.0, unit=first.slope_unit)]
        weights += [ex.slider("w₂", -most[1], most[1], 0.0, unit=second.slope_unit)]

        def on_plane(places: Matrix, slopes: Vector) -> Matrix:
            """Where on the page the plane is, above these places on the floor."""
            raised = np.column_stack([places, mean[2] + (places - mean[:2]) @ slopes])
            return Box(low, high, turn.value, look_down.value).project(raised)

        def tilt(j: int) -> None:
            level, steepest = (on_plane(grips, slopes)[j, 1] for slopes in (0 * limits, limits))
            weights[j].accept(float(limits[j] * (rings[j].y - level) / (steepest - level)))

        grips = mean[:2] + np.diag(reach[:2])
        rings = [
            ex.handle(ex.ax, name, 0, 0, move="y", marker=marker, on_change=partial(tilt, j))
            for j, (name, marker) in enumerate([("tilt w₁", "o"), ("tilt w₂", "s")])
        ]
        reveal = ex.toggle("Show the best plane")

        @ex.draw
        def draw() -> None:
            box = Box(low, high, turn.value, look_down.value)
            slopes = np.array([weight.value for weight in weights], dtype=float)
            box.draw(ex.ax, [first.xlabel, second.xlabel, first.ylabel])
            ex.ax.fill(*on_plane(floor, slopes).T, color=FIT, alpha=0.18, lw=0)
            kit.strokes(ex.ax, *(on_plane(ends.reshape(-1, 2), slopes) for ends in mesh), lw=0.8)
            actual, predicted = box.project(shown), on_plane(shown[:, :2], slopes)
            kit.strokes(ex.ax, actual, predicted, color=ERROR, linewidth=1)
            above = actual[:, 1] >= predicted[:, 1]
            ex.ax.plot(*actual[above].T, "o", color=DATA, markersize=4.5)
            ex.ax.plot(*actual[~above].T, "o", color=DATA, markersize=4.5, markerfacecolor="none")
            rings[0].value, rings[1].value = map(tuple, on_plane(grips, slopes).tolist())
            ex.show("w₀", mean[2] - mean[:2] @ slopes, first.y_unit)
            ex.show_all({"your √MSE": rmse(slopes), "best √MSE": None}, first.y_unit)
            if best is None:
                ex.say("Seen from above, these rows lie on one line, so no one plane is best.")
            elif reveal.value:
                ex.ax.plot(*on_plane(floor, best).T, **BEST)
                ex.show("best √MSE", rmse(best), first.y_unit)
                ex.say(
                    "The best plane, dashed, has w₁ = {} and w₂ = {}.".format(*map(number, best))
                )

    return ex


def _two_features(X: Any, y: Any, ylabel: str | None) -> list[kit.Rows]:
    kit.require_both(X=X, y=y)
    columns, names = as_data(X, y)[0].T, column_names(X) or ["x₁", "x₂"]
    if len(columns) != 2:
        raise ValueError(f"A plane needs X to have exactly 2 columns, and it has {len(columns)}.")
    return [kit.rows({names[j]: columns[j]}, y, most=60, ylabel=ylabel) for j in (0, 1)]
