"""Lesson 06: gradient descent on one weight."""

import numpy as np
from numpy.polynomial import Polynomial

from course_lib.explorers import kit
from course_lib.explorers.kit.descent_paths import near
from course_lib.plots.style import BEST, ERROR, FIT, INK

w = Polynomial([0, 1])
CURVES = {"bowl": w**2, "two valleys": (w**2 - 4) ** 2 / 8 + 0.4 * w + 2}
EDGE = 3.2  # the picture shows w from -EDGE to EDGE, or further when the ball climbs the bowl
LIMIT = 1.0  # 2 over the bowl's curvature
CLIMBING = "Each jump lands higher than the last. The view has widened to follow the ball."


def ball_on_curve(curve: str = "bowl") -> kit.Explorer:
    """Step a ball downhill on the "bowl" J = w², or on a curve with "two valleys".

    >>> ball_on_curve().set("start", (2, 0)).set("step", 1).readout["w"]
    '1.600'
    """
    if curve not in CURVES:
        raise ValueError(f"curve can be 'bowl' or 'two valleys', not {curve!r}.")
    description = """A cost J against one weight w. Each step moves the ball by minus the learning
        rate times the slope under it (dashed). Drag the ring to choose the start, then step or
        play."""
    with kit.Explorer(description) as ex:
        ex.ax.set(xlabel="weight w", ylabel="cost J")
        start = ex.handle(ex.ax, "start", 2.8, 0, move="x", colour=INK)
        rate = ex.slider("learning rate α", 0.01, 1.2, 0.1, step=0.01)
        step = ex.player("step", 30, value=3, per_second=4)
        shape = ex.choice("curve", CURVES, curve)

        @ex.draw
        def draw() -> None:
            cost, slope = CURVES[shape.value], CURVES[shape.value].deriv()
            ws = [min(max(start.x, -EDGE), EDGE)]
            start.value = ws[0], cost(ws[0])
            while len(ws) <= step.value and abs(ws[-1]) < 1e9:
                ws.append(ws[-1] - rate.value * slope(ws[-1]))
            now, bowl = ws[-1], shape.value == "bowl"
            rate.mark = (LIMIT, "limit 1") if bowl else None
            zoom = 2 ** np.ceil(np.log2(max(abs(now) / EDGE, 1))) if bowl and rate.value > 1 else 1
            grid = zoom * np.linspace(-EDGE, EDGE, 200)
            ex.ax.set(xlim=grid[[0, -1]], ylim=(-0.8 * zoom**2, 11 * zoom**2))
            ex.ax.plot(grid, cost(grid), color=ERROR)
            path = near(ex.ax, np.column_stack([ws, cost(np.array(ws))]))
            ex.ax.plot(*path.T, "o-", color=FIT, linewidth=1, markersize=4)
            if abs(now) <= grid[-1]:
                around = np.array([-1.4, 1.4]) * zoom / np.hypot(1.5, slope(now) / zoom / 2.5)
                ex.ax.plot(now + around, cost(now) + slope(now) * around, **BEST)
                ex.ax.plot(now, cost(now), "o", color=FIT, markersize=13)
            readings = {"w": now, "cost J": cost(now), "slope": slope(now)}
            for label, value in (readings | {"next step": -rate.value * slope(now)}).items():
                ex.show(label, value if len(ws) > step.value else np.inf, decimals=3)
            ex.say(CLIMBING if zoom > 1 else _describe_state(cost, now, rate.value))

    return ex


def _describe_state(cost: Polynomial, now: float, rate: float) -> str:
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
