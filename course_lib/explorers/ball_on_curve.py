"""Lesson 06: gradient descent on one weight."""

import numpy as np
from numpy.polynomial import Polynomial

from course_lib.explorers.kit import Explorer
from course_lib.explorers.kit.paths import near
from course_lib.plots.style import ERROR, FIT, INK

w = Polynomial([0, 1])
CURVES = {"bowl": w**2, "two valleys": (w**2 - 4) ** 2 / 8 + 0.4 * w + 2}
EDGE = 3.2  # the picture shows w from -EDGE to EDGE
BOWL_LIMIT = 1.0  # 2 over the bowl's curvature


def ball_on_curve(curve: str = "bowl") -> Explorer:
    """Step a ball downhill on the "bowl" J = w², or on a curve with "two valleys".

    >>> ball_on_curve().set("start", (2, 0)).set("step", 1).readout["w"]
    '1.600'
    """
    if curve not in CURVES:
        raise ValueError(f"curve can be 'bowl' or 'two valleys', not {curve!r}.")
    description = (
        "A cost J against one weight w. Each step moves the ball by minus the learning rate times "
        "the slope under it (dashed). Drag the ring to choose the start, then step or play."
    )
    with Explorer(description) as ex:
        ex.ax.set(xlim=(-EDGE, EDGE), ylim=(-0.8, 11), xlabel="weight w", ylabel="cost J")
        start = ex.handle(ex.ax, "start", 2.8, 0, move="x", colour=INK)
        rate = ex.slider("learning rate α", 0.01, 1.2, 0.1, step=0.01)
        step = ex.player("step", 30, value=3, per_second=4)
        shape = ex.choice("curve", CURVES, curve)

        @ex.backdrop(shape)
        def draw_curve() -> None:
            grid = np.linspace(-EDGE, EDGE, 200)
            ex.ax.plot(grid, CURVES[shape.value](grid), color=ERROR)
            rate.mark = (BOWL_LIMIT, "limit 1") if shape.value == "bowl" else None

        @ex.draw
        def draw() -> None:
            cost, slope = CURVES[shape.value], CURVES[shape.value].deriv()
            start.value = start.x, cost(start.x)
            ws = [start.x]
            while len(ws) <= step.value and abs(ws[-1]) < 1e9:
                ws.append(ws[-1] - rate.value * slope(ws[-1]))
            path, now = np.column_stack([ws, cost(np.array(ws))]), ws[-1]
            ex.ax.plot(*near(ex.ax, path).T, "o-", color=FIT, linewidth=1, markersize=4)
            if abs(now) <= EDGE:
                around = np.array([-1.4, 1.4]) / np.hypot(1.5, slope(now) / 2.5)
                ex.ax.plot(now + around, cost(now) + slope(now) * around, "--", color=INK, lw=1.2)
                ex.ax.plot(now, cost(now), "o", color=FIT, markersize=13)
            readings = {"w": now, "cost J": cost(now), "slope": slope(now)}
            for label, value in (readings | {"next step": -rate.value * slope(now)}).items():
                ex.show(label, value if len(ws) > step.value else np.inf, decimals=3)
            ex.say(_verdict(cost, now, rate.value))

    return ex


def _verdict(cost: Polynomial, now: float, rate: float) -> str:
    if abs(now) > EDGE:
        return "The ball has left the picture: the steps are too long for this curve."
    if abs(cost.deriv()(now)) > 0.02:
        overshoots = cost.deriv()(now) * cost.deriv()(now - rate * cost.deriv()(now)) < 0
        return "The next step jumps past a flat place." if overshoots else ""
    if cost.deriv(2)(now) < 0:
        return "The top of the hill is flat too, so the ball hardly moves."
    if cost(now) > cost(cost.deriv().roots()).min() + 0.01:
        return "The ball is at a local minimum. It cannot see the deeper valley."
    return "The ball is at the global minimum."
