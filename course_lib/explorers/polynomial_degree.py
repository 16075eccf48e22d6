"""Lesson 04: raise the degree, and compare the training error with the held-out error."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.explorers import kit
from course_lib.explorers.kit.polynomials import perpendicular_powers, require_degree
from course_lib.plots.style import DATA, FIT, GUIDE, HELD_OUT, Look

HIGHEST = 15
TRAINING: Look = {"color": DATA, "marker": "o", "markersize": 4.5}
UNSEEN: Look = {"color": HELD_OUT, "marker": "^", "markersize": 4.5, "linestyle": "--"}


@kit.example(kit.columns, "cars", "horsepower", "mpg")
def polynomial_degree(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Fit degrees 1 to 15 to some of the rows (x, y), and score each on those and on the rest.

    With no data, it uses the cars. `seed` shuffles the rows as `train_test_split` does.

    >>> x = np.arange(40)
    >>> round(polynomial_degree(x, x**2).set("degree", 2).numbers["held-out √MSE"], 6)
    0.0
    """
    data = kit.rows(x, y, fewest=6, **labels)
    n, grid = len(data.x), np.linspace(data.x.min(), data.x.max(), 300)
    description = f"""First: a polynomial for {data.about}, fitted to the circles; the triangles are
        held out. Second: both errors at every degree."""
    if n > 100:
        description += f" All {n:,} rows are used; a random 100 at most of each kind are drawn."

    @lru_cache(maxsize=4)
    def fits(size: int, presses: int) -> tuple[Vector, Vector, Matrix, Matrix]:
        """The shuffled rows. For each degree from 0, the curve and the root of both MSEs."""
        xs, ys = data.points[np.random.default_rng(seed + presses).permutation(n)].T
        seen, unseen = perpendicular_powers(xs[:size], np.append(xs[size:], grid), HIGHEST)
        predictions = np.cumsum((seen @ ys[:size])[:, None] * np.hstack([seen, unseen]), axis=0)
        squares = (ys - predictions[:, :n]) ** 2
        errors = np.column_stack([squares[:, :size].mean(axis=1), squares[:, size:].mean(axis=1)])
        return xs, ys, predictions[:, n:].copy(), np.sqrt(errors)

    with kit.Explorer(description, panels=2) as ex:
        left, right = ex.axes
        data.frame(left)
        top, most = 1.6 * float(data.y.std()) or 1, 3 * n // 4
        right.set(xlim=(0.5, HIGHEST + 0.5), ylim=(0, top), xticks=range(1, HIGHEST + 1, 2))
        right.set(xlabel="degree", ylabel=kit.in_unit("√MSE", data.y_unit))
        ex.legend(right, {"training": TRAINING, "held out": UNSEEN})
        degree = ex.slider("degree", 1, HIGHEST, step=1)
        size = ex.slider("training rows", 3, most, max(n // 10, min(30, most)), step=1)
        shuffle = ex.button("Shuffle the rows")
        reach = kit.padded(data.y, margin=100)  # browsers cannot draw points much further out

        @ex.draw
        def draw() -> None:
            xs, ys, curves, errors = fits(split := size.value, shuffle.value)
            kit.dots(left, xs[split:][-100:], ys[split:][-100:], alpha=0.7, **UNSEEN)
            kit.dots(left, xs[:split][:100], ys[:split][:100], alpha=1, **TRAINING)
            for heights, look in zip(errors[1:].T, (TRAINING, UNSEEN), strict=True):
                right.plot(range(1, len(errors)), heights.clip(max=100 * top), **look)
            require_degree(degree.value, curves, "the training rows")
            left.plot(grid, curves[degree.value].clip(*reach), color=FIT)
            right.axvline(degree.value, color=GUIDE, linewidth=1.2)
            training, held_out = errors[degree.value]
            ex.show_all({"training √MSE": training, "held-out √MSE": held_out}, data.y_unit)
            ties = errors[1:, 1] <= errors[1:, 1].min() + 1e-9 * top
            ex.show("best held-out degree", int(ties.argmax()) + 1)
            ex.say("The held-out error is off the top of the chart." if held_out > top else "")

    return ex
