"""Lesson 07: drag one actual value, and see how differently the metrics take it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.explorers.kit import Explorer, five_points, rows, sticks, straight_line
from course_lib.plots.style import ERROR, GUIDE
from course_lib.solvers import fit_line

SCORES: dict[str, Callable[[Vector, Vector], float]] = {
    "RSS": metrics.rss,
    "MSE": metrics.mse,
    "RMSE": metrics.rmse,
    "MAE": metrics.mae,
    "MAPE": metrics.mape,
    "R²": metrics.r2,
    "adjusted R²": partial(metrics.adjusted_r2, n_features=1),
}
BARS = {"MSE": 3, "RMSE": 2, "MAE": 1, "MAPE": 0}  # each bar's height on its panel
LONGEST = 15  # a bar stops, with an arrow, at this many times its starting value


def metrics_under_drag(x: Any = None, y: Any = None, **labels: Any) -> Explorer:
    """Drag the points (x, y) up and down beside a line that holds still, and watch every metric.

    With no data, it shows five points. `xlabel` and `ylabel` replace the columns' names.

    >>> metrics_under_drag().set("point 1", (1, 0)).readout["MAPE"]
    'undefined'
    """
    if x is None and y is None:
        x, y = five_points()
    data = rows(x, y, most=20, **labels)
    description = (
        f"Points of {data.ylabel} against {data.xlabel} to drag up and down, with a solid fitted "
        f"line and their dashed mean. Bars compare each metric with how it began. {data.note}"
    )

    def fit(ys: Vector) -> tuple[float, float]:
        return fit_line(data.x, ys) if np.ptp(data.x) else (float(ys.mean()), 0.0)

    first = fit(data.y)
    start = _scores(data.y, first[0] + first[1] * data.x)
    exact = (start["RMSE"] or 0) <= 1e-12 * np.abs(data.y).max()
    units = {"RSS": data.squared_unit, "MSE": data.squared_unit, "MAPE": "%"}
    units |= {"RMSE": data.y_unit, "MAE": data.y_unit}
    floor = 0.0 if data.y.min() >= 0 else -np.inf  # so that a drag can land exactly on zero

    with Explorer(description, panels=2, size=(4.1, 3.0)) as ex:
        left, right = ex.axes
        data.frame(left, margin=0.1)
        room = np.ptp(data.y) or abs(data.y[0]) or 1
        left.set_ylim(max(data.y.min() - room, floor - 0.1 * room), data.y.max() + room)
        right.set(xlim=(0, 1.04 * LONGEST), ylim=(-0.6, 3.6), xlabel="times its starting value")
        right.set_yticks(list(BARS.values()), list(BARS))
        right.set_xticks([1, 5, 10, LONGEST])
        right.axvline(1, color=GUIDE, linestyle=":", linewidth=1.2)

        def stop_at_floor() -> None:
            for point in points:
                point.value = (point.x, max(point.y, floor))

        shown = data.x[data.shown], data.y[data.shown]
        points = ex.points(left, *shown, move="y", on_change=stop_at_floor)
        refit = ex.toggle("Refit the line")

        @ex.draw
        def draw() -> None:
            ys = data.y.copy()
            ys[data.shown] = points.y
            intercept, slope = fit(ys) if refit.value else first
            predictions = intercept + slope * data.x
            sticks(left, points.x, predictions[data.shown], points.y)
            straight_line(left, ys.mean(), 0, color=GUIDE, linestyle="--", linewidth=1.2)
            straight_line(left, intercept, slope)

            now = _scores(ys, predictions)
            for name, score in now.items():
                decimals = 1 if name == "MAPE" else 3 if "R²" in name else None
                ex.show(
                    name, "undefined" if score is None else score, units.get(name, ""), decimals
                )
            if not (np.ptp(data.x) and (refit.value or np.array_equal(ys, data.y))):
                ex.show("adjusted R²", None)  # it is only for a line fitted to these very rows
            if not np.ptp(data.x):
                ex.say("All the points have the same x, so the line is just their mean.")
            if exact:
                ex.say("The line began with no error, so the bars have nothing to compare with.")
            else:
                _bars(right, start, now)
            ex.say(_remarks(now, len(ys)))

    return ex


def _scores(actual: Vector, predicted: Vector) -> dict[str, float | None]:
    """Every metric by name, with None for one that is undefined."""
    scores: dict[str, float | None] = {}
    for name, score in SCORES.items():
        try:
            scores[name] = score(actual, predicted)
        except metrics.UndefinedMetric:
            scores[name] = None
    return scores


def _bars(ax: Axes, start: dict[str, Any], now: dict[str, Any]) -> None:
    known = [name for name in BARS if start[name] and now[name] is not None]
    heights = np.array([BARS[name] for name in known])
    lengths = np.array([min(now[name] / start[name], LONGEST) for name in known])
    path = np.outer(lengths, [0, 1, np.nan]).ravel(), np.repeat(heights, 3)
    ax.plot(*path, color=ERROR, linewidth=16, solid_capstyle="butt")
    cut = lengths == LONGEST
    ax.plot(lengths[cut], heights[cut], ">", color=ERROR, markersize=22, clip_on=False)
    if "MAPE" not in known:
        ax.text(1.3, BARS["MAPE"], "undefined", va="center")


def _remarks(scores: dict[str, float | None], n: int) -> str:
    remarks = []
    if scores["MAPE"] is None:
        remarks.append("MAPE is undefined: it divides by each actual value, and one is zero.")
    if scores["R²"] is None:
        remarks.append("R² is undefined: the actual values are all the same.")
    elif scores["R²"] < -1e-9:
        remarks.append("R² is negative: the dashed mean beats the line.")
    if n < 3:
        remarks.append("Adjusted R² needs at least 3 rows.")
    return " ".join(remarks)
