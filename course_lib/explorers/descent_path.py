"""Lesson 06: the path of batch descent across the cost, and the line that it moves."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.common.inputs import positive_number
from course_lib.common.wording import number
from course_lib.explorers.kit import Explorer, five_points, rows, straight_line
from course_lib.explorers.kit.cost_map import CostMap
from course_lib.explorers.kit.learner import LearnerFunction
from course_lib.explorers.kit.paths import RUNAWAY, batch_means, descend, near, rate_slider
from course_lib.plots.style import FIT, GUIDE, INK
from course_lib.solvers import add_ones, gradient_step, stability_limit

STEPS = 100


def descent_path(
    x: Any = None, y: Any = None, step: Any = None, learning_rate: Any = None, **labels: Any
) -> Explorer:
    """Drag the start and turn the learning rate, with x raw or standardised.

    `step(weights, X, y, learning_rate)` is your own function, which gets X with its column of
    ones and returns the new weights. With no data, it shows the five-point example.

    >>> descent_path(learning_rate=0.01).set("start", (0, 0)).set("step", 1).readout["slope w₁"]
    '0.1'
    """
    if x is None and y is None:
        x, y = five_points()
    data = rows(x, y, **labels)
    maps = {"raw": CostMap(data), "standardised": CostMap(data, standardize=True)}
    limits = {name: stability_limit(surface.x) for name, surface in maps.items()}
    means = {name: batch_means(surface.x, data.y, len(data.y)) for name, surface in maps.items()}
    own = LearnerFunction(step, gradient_step, "step", shape=(2,))
    if learning_rate is None:
        learning_rate = float(f"{0.6 * limits['raw']:.1g}")
    description = (
        "The path of gradient descent on a contour map of the cost J, from the ring towards the "
        f"star, beside the line that the newest weights make. Drag the ring. {data.note}"
    )
    with Explorer(description, panels=2) as ex:
        left, right = ex.axes
        data.scatter(right, margin=0.3)
        straight_line(right, *maps["raw"].best, color=INK, linestyle="--", linewidth=1.2)
        right.set_title("The line now, and the best (dashed)")

        def keep_the_starting_line() -> None:
            start.value = tuple(maps[scale.value].weights(*drawn[0].line(start.value)))

        start = ex.handle(left, "start", *maps["raw"].at(-0.7, -0.6))
        rate = rate_slider(ex, limits["raw"], positive_number(learning_rate, "learning_rate"))
        count = ex.player("step", STEPS, value=30)
        scale = ex.choice("x is", maps, on_change=keep_the_starting_line)
        drawn = [maps["raw"]]

        @ex.backdrop(scale)
        def draw_map() -> None:
            drawn[0] = surface = maps[scale.value]
            surface.frame(left)
            surface.contours(left, surface.half_mse)
            rate.mark = limits[scale.value], f"limit {limits[scale.value]:.6g}"

        @lru_cache(maxsize=1)
        def steps_taken(*_settings: object) -> list[Any]:
            """Kept between frames, so that playing calls the learner's function once a step."""
            return [np.array(start.value)]

        def own_path() -> Matrix:
            taken, X = steps_taken(start.value, rate.value, scale.value), add_ones(drawn[0].x)
            while own.in_use and len(taken) <= count.value:
                weights = own(taken[-1], X, data.y, rate.value)
                if np.abs(weights).sum() >= RUNAWAY:
                    break
                taken.append(weights)
            return np.array(taken[: count.value + 1])

        @ex.draw
        def draw() -> None:
            surface = drawn[0]
            left.set_title("The path")
            path = true = descend(start.value, rate.value, means[scale.value] * count.value)
            if own.in_use:
                theirs = own_path()
                path = theirs if own.in_use else true
            if own.in_use:
                left.set_title("The path of your step")
            if _differ(path, true, surface):
                left.plot(*near(left, true).T, ":", color=GUIDE, linewidth=1.5)
                ex.say("Your steps differ from gradient descent's, whose path is dotted.")
            else:
                ex.say(_verdict(rate.value, limits[scale.value], surface, path))
            left.plot(*near(left, path).T, "o-", color=FIT, linewidth=1.2, markersize=3)
            if len(near(left, path[-1:])):
                left.plot(*path[-1], "D", color=FIT, markersize=7)
                straight_line(right, *surface.line(path[-1]))
            ran_away = len(path) <= count.value
            w0, w1 = (np.inf, np.inf) if ran_away else path[-1]
            ex.show("intercept w₀", w0, data.y_unit)
            ex.show("slope w₁", w1, data.y_unit if surface.standardized else data.slope_unit)
            ex.show("cost J", np.inf if ran_away else _cost(surface, path[-1]), data.squared_unit)
            ex.show("lowest J", surface.lowest / 2, data.squared_unit)
            ex.say(own.note)

    return ex


def _cost(surface: CostMap, weights: Any) -> float:
    with np.errstate(over="ignore"):  # shown as "too large"
        return surface.half_mse(*weights)


def _differ(path: Matrix, true: Matrix, surface: CostMap) -> bool:
    """Compare the first steps only: later on, an unstable run magnifies even rounding."""
    count = min(len(path), len(true), 4)
    return not np.allclose(path[:count] / surface.reach, true[:count] / surface.reach, atol=1e-7)


def _verdict(rate: float, limit: float, surface: CostMap, path: Matrix) -> str:
    if np.isclose(rate, limit, rtol=1e-9, atol=0):
        return "Exactly at the limit, the path bounces across the valley for ever."
    if rate > limit:
        return f"Diverging: above {number(limit)}, each step overshoots by more than the last."
    if np.abs((path[-1] - surface.best) / surface.reach).max() < 0.002:
        return "The path has reached the minimum."
    if rate > limit / 2:
        return "Each step overshoots the valley floor, but by less than the last."
    return "Each step goes downhill without overshooting."
