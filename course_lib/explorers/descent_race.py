"""Lesson 06: batch, mini-batch and stochastic descent, given the same passes through the rows."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.explorers import kit
from course_lib.explorers.kit.descent_paths import batch_means, descend, near
from course_lib.plots.style import DATA, FIT, HELD_OUT, INK, Look

EPOCHS = 12
MOST_ROWS = 50_000  # stochastic descent makes an update for every row, in every frame
MOST_DRAWN = 500  # points of one path
RUNNERS: dict[str, Look] = {
    "batch": {"color": FIT, "marker": "o", "ms": 4, "linewidth": 2, "zorder": 4},
    "mini-batch": {"color": DATA, "marker": "s", "ms": 4, "ls": "--", "lw": 1.5, "zorder": 3},
    "stochastic": {"color": HELD_OUT, "marker": "^", "ms": 4, "linewidth": 0.8},
}


@kit.example(kit.children, 40)
def descent_race(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Race the three kinds of descent from one start, at one learning rate, on standardised x.

    With no data, it uses 40 children.

    >>> descent_race().set("epoch", 2).readout["updates"]
    '2, 10, 80'
    """
    data = kit.rows(x, y, **labels)
    if not 3 <= (n := len(data.x)) <= MOST_ROWS:
        raise ValueError(f"The race takes from 3 to {MOST_ROWS:,} rows, and there are {n:,}.")
    surface, random = kit.CostMap(data, standardize=True), np.random.default_rng(seed)
    orders = [random.permutation(n) for _ in range(EPOCHS)]
    highest = surface.half_mse(*surface.at(1, 1))
    floor = max(surface.lowest / 2, highest / 1e4)
    description = f"""Three kinds of descent fit {data.ylabel} to standardised {data.xlabel}: their
        paths on the cost J, and J after each epoch, or pass through the {n:,} rows. The dotted line
        is the lowest J. Drag the ring."""

    @lru_cache(maxsize=3)
    def batches(size: int) -> list[list[float]]:
        return [means for i in orders for means in batch_means(surface.x[i], data.y[i], size)]

    with kit.Explorer(description, panels=2) as ex:
        left, right = ex.axes
        surface.draw(left, surface.half_mse)
        right.set(xlim=(-0.3, EPOCHS + 0.3), ylim=(0.8 * floor, 2 * highest), yscale="log")
        right.set(xlabel="epoch", ylabel=kit.in_unit("cost J", data.squared_unit))
        right.axhline(surface.lowest / 2, color=INK, linestyle=":", linewidth=1)
        ex.legend(right, RUNNERS)
        start = ex.handle(left, "start", *surface.at(-0.8, -0.75), colour=INK)
        rate = ex.slider("learning rate α", 0.001, 3, 0.1, log=True, mark=(2.0, "batch limit 2"))
        size = ex.slider("rows in a mini-batch", 1, min(n, 64), min(8, n - 1), step=1)
        epoch = ex.player("epoch", EPOCHS, value=4, per_second=2)

        @ex.draw
        def draw() -> None:
            updates, lost = [], []
            for (name, look), rows_each in zip(RUNNERS.items(), (n, size.value, 1), strict=True):
                each = math.ceil(n / rows_each)  # updates in an epoch
                updates.append(each * epoch.value)
                path = descend(start.value, rate.value, batches(rows_each)[: updates[-1]])
                costs, drawn = surface.half_mse(*path[::each].T), near(left, path)
                stride = math.ceil(len(drawn) / MOST_DRAWN)
                left.plot(*drawn[::stride].T, **look | Look(marker=""))
                left.plot(*drawn[::each].T, look["marker"], color=look["color"], markersize=4)
                right.plot(costs.clip(floor / 1e3, highest * 1e3), **look)
                cost = costs[-1] if len(path) > updates[-1] else np.inf
                ex.show(f"{name} J", cost, data.squared_unit)
                if cost > 2 * highest:
                    lost.append(name)
            ex.show("lowest J", surface.lowest / 2, data.squared_unit)
            ex.show("updates", ", ".join(map(str, updates)))
            ex.say(f"Off the chart at this rate: {', '.join(lost)}." if lost else "")

    return ex
