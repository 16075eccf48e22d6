"""Lesson 04: raise the degree, and watch the training and held-out errors part company."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib.common.arrays import Matrix, Vector
from course_lib.explorers.kit import Explorer, padded, rows
from course_lib.explorers.kit.polynomials import perpendicular_powers, require_degree
from course_lib.plots.axes import dots
from course_lib.plots.labels import in_unit
from course_lib.plots.style import DATA, FIT, GUIDE, HELD_OUT

HIGHEST = 15
TRAINING: dict[str, Any] = {"color": DATA, "marker": "o", "markersize": 4.5}
UNSEEN: dict[str, Any] = {"color": HELD_OUT, "marker": "^", "markersize": 4.5}


def polynomial_degree(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> Explorer:
    """Fit degrees 1 to 15 to some of the rows (x, y), and score each on those and on the rest.

    With no data, it uses the cars. `seed` shuffles the rows as `train_test_split` does.

    >>> x = np.arange(40)
    >>> round(polynomial_degree(x, x**2).set("degree", 2).numbers["held-out √MSE"], 6)
    0.0
    """
    if x is None and y is None:
        cars = datasets.load("cars")
        x, y = cars["horsepower"], cars["mpg"]
    data = rows(x, y, **labels)
    n = len(data.x)
    if n < 6:
        raise ValueError(f"Holding rows out needs at least 6 of them, and there are {n}.")
    grid = np.linspace(data.x.min(), data.x.max(), 300)
    description = (
        f"First: a polynomial for {data.ylabel} against {data.xlabel}, fitted to the circles; the "
        "triangles are held out. Second: both errors at every degree."
    )
    if n > 100:
        description += f" All {n:,} rows are used; a random 100 at most of each kind are drawn."

    @lru_cache(maxsize=1)
    def shuffled(presses: int) -> tuple[Vector, Vector]:
        order = np.random.default_rng(seed + presses).permutation(n)
        return data.x[order], data.y[order]

    @lru_cache(maxsize=8)
    def fits(size: int, presses: int) -> tuple[Matrix, Matrix]:
        """For each degree from 0: the curve, and the root of its training and held-out MSE."""
        xs, ys = shuffled(presses)
        seen, unseen = perpendicular_powers(xs[:size], np.append(xs[size:], grid), HIGHEST)
        weights = seen @ ys[:size]
        predictions = np.cumsum(weights[:, None] * np.hstack([seen, unseen]), axis=0)
        squares = (ys - predictions[:, :n]) ** 2
        errors = np.column_stack([squares[:, :size].mean(axis=1), squares[:, size:].mean(axis=1)])
        return predictions[:, n:].copy(), np.sqrt(errors)

    with Explorer(description, panels=2) as ex:
        left, right = ex.axes
        data.frame(left)
        top = 1.6 * float(data.y.std()) or 1
        right.set(xlim=(0.5, HIGHEST + 0.5), ylim=(0, top), xticks=range(1, HIGHEST + 1, 2))
        right.set(xlabel="degree", ylabel=in_unit("√MSE", data.y_unit))
        right.plot([], [], label="training", **TRAINING)
        right.plot([], [], label="held out", linestyle="--", **UNSEEN)
        right.legend(loc="lower left", ncols=2)
        degree = ex.slider("degree", 1, HIGHEST, step=1)
        most = 3 * n // 4
        size = ex.slider("training rows", 3, most, max(n // 10, min(30, most)), step=1)
        shuffle = ex.button("Shuffle the rows")
        low, high = padded(data.y, margin=100)  # a browser chokes on points much further out

        @ex.draw
        def draw() -> None:
            (xs, ys), split = shuffled(shuffle.value), size.value
            curves, errors = fits(split, shuffle.value)
            dots(left, xs[split:][-100:], ys[split:][-100:], alpha=0.7, **UNSEEN)
            dots(left, xs[:split][:100], ys[:split][:100], alpha=1, **TRAINING)
            degrees, heights = range(1, len(errors)), errors[1:].clip(max=100 * top)
            right.plot(degrees, heights[:, 0], **TRAINING)
            right.plot(degrees, heights[:, 1], linestyle="--", **UNSEEN)
            require_degree(degree.value, curves, "the training rows")
            left.plot(grid, curves[degree.value].clip(low, high), color=FIT)
            right.plot([degree.value] * 2, [0.13 * top, top], color=GUIDE, linewidth=1.2)
            training, held_out = errors[degree.value].tolist()
            ex.show("training √MSE", training, data.y_unit)
            ex.show("held-out √MSE", held_out, data.y_unit)
            ties = errors[1:, 1] <= errors[1:, 1].min() + 1e-9 * top
            ex.show("best held-out degree", int(ties.argmax()) + 1)
            ex.say("The held-out error is off the top of the chart." if held_out > top else "")

    return ex
