"""Lesson 04: fit curves to many samples, to show bias and variance."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.explorers import kit
from course_lib.explorers.kit.polynomials import perpendicular_powers, require_degree
from course_lib.plots.style import ACCENT, BEST, ERROR, FIT, GUIDE, HELD_OUT, Look

HIGHEST, SAMPLES, MOST_ROWS = 12, 20, 200
CURVES: dict[str, Look] = {"truth": BEST, "average curve": {"color": FIT, "linewidth": 3}}
PARTS: dict[str, Look] = {
    "bias²": {"color": ACCENT, "marker": "s", "linestyle": "--", "markersize": 4},
    "variance": {"color": ERROR, "marker": "o", "linestyle": ":", "markersize": 4},
    "expected MSE": {"color": HELD_OUT, "marker": "^", "markersize": 4},
}


def many_curves(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Fit one degree to many simulated samples, and split its error into bias and variance.

    With no data, the truth is a made-up wave. Given x and y, a fit of degree 4 to all the rows
    plays the truth, and its residuals set the noise. Samples are evenly spaced along x. The bias
    and variance shown are exact: they are what endlessly many samples would give.

    >>> many_curves().readout["noise"]
    '0.160'
    """
    data, truth, noise, story = _true_model(x, y, labels)
    grid = np.linspace(data.x.min(), data.x.max(), 81)
    true = truth(grid)
    scatter = noise * np.random.default_rng(seed).normal(size=(SAMPLES, MOST_ROWS))
    description = f"""First: a thin curve for each simulated sample, and the newest sample's dots.
        {story} Second: the expected MSE on new rows, and two of its parts."""

    @lru_cache(maxsize=8)
    def study(size: int) -> tuple[Vector, Matrix, Matrix, Matrix, Matrix]:
        """The samples' x, y and weights (the average last); powers on the grid; the errors."""
        xs = np.linspace(grid[0], grid[-1], size)
        at_x, on_grid = perpendicular_powers(xs, grid, HIGHEST)
        ys = truth(xs) + scatter[:, :size]
        averages = np.cumsum((at_x @ truth(xs))[:, None] * on_grid, axis=0)
        bias = np.mean((averages - true) ** 2, axis=1)
        variance = noise**2 * np.cumsum(np.mean(on_grid**2, axis=1))
        parts = np.column_stack([bias, variance, bias + variance + noise**2])
        return xs, ys, np.vstack([ys, truth(xs)]) @ at_x.T, on_grid, parts

    with kit.Explorer(description, panels=2, size=(4.1, 3.1)) as ex:
        left, right = ex.axes
        left.set(xlabel=data.xlabel, xlim=kit.padded(grid, 0.03), ylabel=data.ylabel)
        left.set_ylim(kit.padded([true - 3 * noise, true + 3 * noise], 0.08))
        top = max(1.5 * study(15)[-1][1, 2], 3 * noise**2, 1e-3 * true.var()) or 1
        right.set(xlim=(0.5, HIGHEST + 0.5), ylim=(-0.03 * top, top), xlabel="degree")
        right.set(ylabel=kit.in_unit("squared error", data.squared_unit))
        ex.legend(left, CURVES)
        ex.legend(right, PARTS)
        degree = ex.slider("degree", 1, HIGHEST, step=1)
        size = ex.slider("rows in a sample", 10, MOST_ROWS, 15, step=1)
        count = ex.player("samples drawn", SAMPLES, value=SAMPLES, first=1, per_second=4)

        @ex.draw
        def draw() -> None:
            xs, ys, weights, on_grid, parts = study(size.value)
            kit.dots(left, xs, ys[count.value - 1])
            for part, look in zip(parts[1:].T, PARTS.values(), strict=True):
                right.plot(range(1, len(parts)), part, **look)
            require_degree(degree.value, on_grid, "the samples")
            curves = weights[:, : degree.value + 1] @ on_grid[: degree.value + 1]
            kit.curves(left, grid, curves[: count.value], alpha=0.55, linewidth=0.8, zorder=1)
            left.plot(grid, curves[-1], **CURVES["average curve"])
            left.plot(grid, true, **BEST)
            right.axvline(degree.value, color=GUIDE, linewidth=1.2)
            bias, variance, total = parts[degree.value]
            shown = {"bias²": bias, "variance": variance, "noise": noise**2, "expected MSE": total}
            ex.show_all(shown, data.squared_unit, max(0, 2 - int(np.floor(np.log10(top)))))

    return ex


def _true_model(x: Any, y: Any, labels: dict[str, Any]) -> tuple[kit.Rows, Any, float, str]:
    """The axes, the true curve, the size of the noise, and a sentence about them."""
    if x is None and y is None:
        return kit.rows([0, 5.5], [-1, 1], **labels), np.sin, 0.4, "The truth is a made-up wave."
    data = kit.rows(x, y, **labels)
    if len(np.unique(data.x)) < 6:
        raise ValueError("To stand in for the truth, the rows need at least 6 different x values.")
    truth = np.polynomial.Chebyshev.fit(data.x, data.y, 4, full=True)[0]
    story = f"A fit of degree 4 to all {len(data.x):,} rows plays the truth."
    return data, truth, float(np.std(data.y - truth(data.x))), story
