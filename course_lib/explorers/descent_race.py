"""Lesson 06: batch, mini-batch and stochastic descent, given the same passes through the rows."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.explorers.kit import Explorer, children, rows
from course_lib.explorers.kit.cost_map import CostMap
from course_lib.explorers.kit.paths import batch_means, descend, near, rate_slider
from course_lib.plots.labels import in_unit
from course_lib.plots.style import DATA, FIT, HELD_OUT, INK

EPOCHS = 12
MOST_ROWS = 50_000  # stochastic descent makes an update for every row, in every frame
MOST_DRAWN = 500  # points of one path
RUNNERS: dict[str, dict[str, Any]] = {
    "batch": {"color": FIT, "marker": "o", "linestyle": "-", "linewidth": 2, "zorder": 4},
    "mini-batch": {"color": DATA, "marker": "s", "linestyle": "--", "linewidth": 1.5, "zorder": 3},
    "stochastic": {"color": HELD_OUT, "marker": "^", "linestyle": "-", "linewidth": 0.8},
}


def descent_race(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> Explorer:
    """Race the three kinds of descent from one start, at one learning rate, on standardised x.

    With no data, it uses 40 children.

    >>> descent_race().set("epoch", 2).readout["updates"]
    '2, 10, 80'
    """
    if x is None and y is None:
        x, y = children(40)
    data = rows(x, y, **labels)
    n = len(data.x)
    if not 3 <= n <= MOST_ROWS:
        raise ValueError(f"The race takes from 3 to {MOST_ROWS:,} rows, and there are {n:,}.")
    surface = CostMap(data, standardize=True)
    random = np.random.default_rng(seed)
    orders = [random.permutation(n) for _ in range(EPOCHS)]
    description = (
        f"Three kinds of descent fit {data.ylabel} to standardised {data.xlabel}: their paths on "
        f"the cost J, and J after each epoch, or pass through the {n:,} rows. Drag the ring."
    )

    @lru_cache(maxsize=3)
    def batches(size: int) -> list[list[float]]:
        return [means for i in orders for means in batch_means(surface.x[i], data.y[i], size)]

    with Explorer(description, panels=2) as ex:
        left, right = ex.axes
        left.set_title("The paths")
        right.set_title("The cost, and its lowest (dotted)")
        surface.frame(left)
        surface.contours(left, surface.half_mse)
        highest = surface.half_mse(*surface.at(1, 1))
        floor = max(surface.lowest / 2, highest / 1e4)
        right.set(xlim=(-0.3, EPOCHS + 0.3), ylim=(0.8 * floor, 2 * highest), yscale="log")
        right.set(xlabel="epoch", ylabel=in_unit("cost J", data.squared_unit))
        right.set_xticks(range(0, EPOCHS + 1, 2))
        right.axhline(surface.lowest / 2, color=INK, linestyle=":", linewidth=1)
        for name, style in RUNNERS.items():
            right.plot([], [], label=name, markersize=4, **style)
        right.legend(loc="upper right", handlelength=2.6)
        start = ex.handle(left, "start", *surface.at(-0.8, -0.75), colour=INK)
        rate = rate_slider(ex, limit=0.1, value=0.1)
        rate.mark = 2.0, "batch limit 2"  # for any standardised x
        size = ex.slider("rows in a mini-batch", 1, min(n, 64), min(8, n - 1), step=1)
        epoch = ex.player("epoch", EPOCHS, value=4, per_second=2)

        @ex.draw
        def draw() -> None:
            updates, lost = [], []
            for name, rows_each in zip(RUNNERS, (n, size.value, 1), strict=True):
                each = -(-n // rows_each)  # updates in an epoch
                updates.append(each * epoch.value)
                path = descend(start.value, rate.value, batches(rows_each)[: updates[-1]])
                costs = surface.half_mse(*path[::each].T)
                style = RUNNERS[name]
                drawn = near(left, path)
                stride = -(-len(drawn) // MOST_DRAWN)
                left.plot(*drawn[::stride].T, markersize=0, **style)
                left.plot(*drawn[::each].T, style["marker"], color=style["color"], markersize=4)
                right.plot(costs.clip(floor / 1e3, highest * 1e3), markersize=4, **style)
                cost = costs[-1] if len(path) > updates[-1] else np.inf
                ex.show(f"{name} J", cost, data.squared_unit)
                lost += [name] if cost > 2 * highest else []
            ex.show("lowest J", surface.lowest / 2, data.squared_unit)
            ex.show("updates", ", ".join(str(count) for count in updates))
            ex.say(f"Off the chart at this rate: {', '.join(lost)}." if lost else "")

    return ex
