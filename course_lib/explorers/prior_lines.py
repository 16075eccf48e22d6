"""Lesson 16: lines drawn from a prior, and from the posterior as rows arrive."""

from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.explorers import kit
from course_lib.plots.style import ACCENT, BEST, FIT, Look

LINES, MOST_ROWS = 25, 40
PRIOR: Look = {"color": ACCENT, "linestyle": ":"}


def _invented_rows() -> tuple[Vector, Vector]:
    rng = np.random.default_rng(1)
    x = rng.uniform(0, 10, MOST_ROWS)
    return x, 2 + 0.8 * x + rng.normal(0, 2, MOST_ROWS)


def posterior(x: Vector, y: Vector, noise: float, prior: float) -> tuple[float, float]:
    """The mean and the standard deviation of the slope's posterior, after these rows.

    The slope's prior is normal around zero, and every intercept is equally believable.
    """
    dx = x - x.mean() if len(x) else x
    firmness = dx @ dx + (noise / prior) ** 2  # the second term is ridge's penalty
    return float(dx @ y / firmness), float(noise / np.sqrt(firmness))


@kit.example(_invented_rows)
def prior_lines(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> kit.Explorer:
    """Watch lines drawn from the posterior move together as the rows (x, y) arrive, up to 40.

    The noise is taken as known: that of all the rows about their line. With no data, it invents
    rows around y = 2 + 0.8 x.

    >>> prior_lines().set("rows seen", 0).numbers["MAP slope"]
    0.0
    """
    data = kit.rows(x, y, most=MOST_ROWS, fewest=3, **labels)
    if not data.best:
        raise ValueError("All the rows have the same x, so they say nothing about a slope.")
    noise = np.sqrt(data.mse(*data.best) * len(data.x) / (len(data.x) - 2))
    if noise <= 1e-12 * np.abs(data.y).max():
        raise ValueError("The rows lie exactly on a line, so they leave no doubt to draw.")
    steep = float(data.y.std() / data.x.std())
    rng = np.random.default_rng(seed)
    arrivals, luck = data.points[rng.permutation(data.shown)], rng.normal(size=(2, LINES))
    description = f"""First: the rows seen so far of {data.about}, {LINES} faint lines drawn from
        the posterior, and the dashed least-squares line. Second: the prior and the posterior of
        the slope, each as a share of its peak."""
    with kit.Explorer(description, panels=2) as ex:
        left, right = ex.axes
        data.frame(left, margin=0.15)
        right.set(
            xlim=(-2.5 * steep, 2.5 * steep), ylim=(0, 1.1), ylabel="height, as a share of peak"
        )
        right.set(xlabel=kit.in_unit("slope", data.slope_unit))
        ex.legend(right, {"prior": PRIOR, "posterior": {"color": FIT}})
        count = ex.player("rows seen", len(arrivals), value=3, per_second=3)
        prior = ex.slider("spread of the prior", steep / 20, 5 * steep, steep / 2, log=True)
        ends, around = np.array(left.get_xlim()), np.linspace(-5, 5, 81)

        @ex.draw
        def draw() -> None:
            xs, ys = arrivals[: count.value].T
            slope, doubt = posterior(xs, ys, noise, prior.value)
            if count.value:
                centre, heights = xs.mean(), ys.mean() + luck[0] * noise / np.sqrt(count.value)
            else:
                centre, heights = data.x.mean(), np.full(LINES, data.y.mean())
                ex.say("The prior says nothing about height, so the lines cross in the middle.")
            lines = heights[:, np.newaxis] + np.outer(slope + doubt * luck[1], ends - centre)
            kit.curves(left, ends, lines, linewidth=1, alpha=0.4)
            kit.dots(left, xs, ys, alpha=1, zorder=3)
            right.plot(prior.value * around, np.exp(-(around**2) / 2), **PRIOR)
            right.plot(slope + doubt * around, np.exp(-(around**2) / 2), color=FIT)
            if plain := kit.best_line(xs, ys) if count.value else None:
                kit.straight_line(left, *plain, **BEST)
                kit.sticks(right, plain[1], 0, 1.1, **BEST)
            ex.show_all({"MAP slope": slope, "spread of the posterior": doubt}, data.slope_unit)
            ex.show("least-squares slope", plain and plain[1], data.slope_unit)
            ex.show("ridge penalty", (noise / prior.value) ** 2)

    return ex
