"""Lesson 07: drag one actual value, and compare how much each metric changes."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.plots.style import BEST, ERROR, GUIDE, Axes

SCORES: dict[str, Any] = {"RSS": metrics.rss, "MSE": metrics.mse, "RMSE": metrics.rmse}
SCORES |= {"MAE": metrics.mae, "MAPE": metrics.mape, "R²": metrics.r2}
SCORES["adjusted R²"] = partial(metrics.adjusted_r2, n_features=1)
BARS = {"MSE": 3, "RMSE": 2, "MAE": 1, "MAPE": 0}  # each bar's height on its panel
LONGEST = 15  # a bar stops, with an arrow, at this many times its starting value


@kit.example(kit.five_points)
def metrics_under_drag(x: Any = None, y: Any = None, **labels: Any) -> kit.Explorer:
    """Drag the points (x, y) up and down beside a line that holds still, and watch every metric.

    With no data, it shows five points.

    >>> metrics_under_drag().set("point 1", (1, 0)).readout["MAPE"]
    'undefined'
    """
    data = kit.rows(x, y, most=20, **labels)
    description = f"""Points of {data.about} to drag up and down, with a solid fitted line and their
        dashed mean. Bars compare each metric with how it began. {data.note}"""
    first = kit.line_or_mean(data.x, data.y)
    start = _scores(data.y, first[0] + first[1] * data.x)
    units = dict(zip(SCORES, [data.squared_unit] * 2 + [data.y_unit] * 2 + ["%"], strict=False))
    floor = 0.0 if data.y.min() >= 0 else -np.inf  # so that a drag can land exactly on zero

    with kit.Explorer(description, panels=2, size=(4.1, 3.0)) as ex:
        left, right = ex.axes
        data.frame(left, margin=0.1)
        room = np.ptp(data.y) or abs(data.y[0]) or 1
        left.set_ylim(max(data.y.min() - room, floor - 0.1 * room), data.y.max() + room)
        right.set(xlim=(0, 1.04 * LONGEST), ylim=(-0.6, 3.6), xlabel="times its starting value")
        right.set_yticks(list(BARS.values()), list(BARS))
        right.set_xticks([1, 5, 10, LONGEST])
        right.axvline(1, color=GUIDE, linestyle=":", linewidth=1.2)
        points = ex.points(left, *data.points[data.shown].T, move="y")
        refit = ex.toggle("Refit the line")

        @ex.draw
        def draw() -> None:
            for point in points:
                point.value = point.x, max(point.y, floor)
            xs, ys = data.moved(points)
            intercept, slope = kit.line_or_mean(xs, ys) if refit.value else first
            kit.sticks(left, points.x, intercept + slope * points.x, points.y)
            kit.straight_line(left, ys.mean(), 0, **BEST | {"color": GUIDE})
            kit.straight_line(left, intercept, slope)
            now = _scores(ys, intercept + slope * xs)
            for name in SCORES:
                decimals = 1 if name == "MAPE" else 3 if "R²" in name else None
                ex.show(name, now.get(name, "undefined"), units.get(name, ""), decimals)
            if not (data.best and (refit.value or np.array_equal(ys, data.y))):
                ex.show("adjusted R²", None)  # it is only for a line fitted to these very rows
            if not data.best:
                ex.say("All the points have the same x, so the line is just their mean.")
            if start["RMSE"] <= 1e-12 * np.abs(data.y).max():
                ex.say("The line began with no error, so the bars have nothing to compare with.")
            else:
                _draw_bars(right, start, now)
            if "MAPE" not in now:
                ex.say("MAPE is undefined: it divides by each actual value, and one is zero.")
            if "R²" not in now:
                ex.say("R² is undefined: the actual values are all the same.")
            elif now["R²"] < -1e-9:
                ex.say("R² is negative: the dashed mean beats the line.")
            ex.say("Adjusted R² needs at least 3 rows." if len(ys) < 3 else "")

    return ex


def _scores(actual: Vector, predicted: Vector) -> dict[str, float]:
    """Every metric that is defined, by name."""
    scores = {}
    for name, score in SCORES.items():
        with suppress(metrics.UndefinedMetric):
            scores[name] = score(actual, predicted)
    return scores


def _draw_bars(ax: Axes, start: dict[str, float], now: dict[str, float]) -> None:
    known = [name for name in BARS if start.get(name) and name in now]
    heights = np.array([BARS[name] for name in known])
    lengths = np.array([min(now[name] / start[name], LONGEST) for name in known])
    kit.level_bars(ax, heights, lengths, color=ERROR, linewidth=16)
    cut = lengths == LONGEST
    ax.plot(lengths[cut], heights[cut], ">", color=ERROR, markersize=22, clip_on=False)
    if "MAPE" not in known:
        ax.text(1.3, BARS["MAPE"], "undefined", va="center")
