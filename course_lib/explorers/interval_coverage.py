"""Lesson 08: 95% intervals catch the true line 95% of the time, until an assumption breaks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import stdtrit

from course_lib.common.arrays import Matrix, Vector
from course_lib.explorers.kit import Explorer, padded, rows, sticks, straight_line
from course_lib.plots.axes import dots
from course_lib.plots.labels import in_unit
from course_lib.plots.style import ERROR, FIT, GUIDE, INK
from course_lib.solvers import fit_line

FAULTS = ("nothing", "shape", "independence", "constant spread", "normal errors")
SAMPLES, DRAWN = 2000, 100  # how many are simulated, and how many of those can be shown


@dataclass(frozen=True)
class Samples:
    """Many samples at the same `places`, and their least-squares lines.

    A place runs from 0 at the smallest x to 1 at the largest. `heights` has a row for each sample,
    measured from the true straight line in standard deviations of the noise.
    """

    places: Vector
    heights: Matrix
    levels: Vector
    slopes: Vector
    noises: Vector

    def interval(self, at: Any, which: Any = slice(None)) -> tuple[Vector, Vector]:
        """The middle and the half width of the 95% confidence interval for the line's height."""
        n, deviations = len(self.places), self.places - self.places.mean()
        offset = at - self.places.mean()
        leverage = 1 / n + offset**2 / (deviations @ deviations)
        reach = stdtrit(n - 2, 0.975) * self.noises[which] * np.sqrt(leverage)
        return self.levels[which] + self.slopes[which] * offset, reach


def bend(places: Any, fault: str) -> Any:
    """How far the truth lies above the straight line."""
    return (fault == "shape") * (6 * (places - 0.5) ** 2 - 0.5)


def simulate(places: Vector, fault: str, seed: int) -> Samples:
    """Samples whose noise has the same overall size whichever assumption is broken."""
    n = len(places)
    errors = np.random.default_rng(seed).normal(size=(n, SAMPLES))
    if fault == "independence":
        for row in range(1, n):
            errors[row] = 0.8 * errors[row - 1] + 0.6 * errors[row]
    elif fault == "constant spread":
        spread = 0.1 + places**2
        errors *= spread[:, np.newaxis] / np.sqrt(np.mean(spread**2))
    elif fault == "normal errors":
        errors = (errors**2 - 1) / np.sqrt(2)  # mostly a little low, now and then far too high
    heights = errors.T + bend(places, fault)
    deviations = places - places.mean()
    levels, slopes = heights.mean(axis=1), heights @ deviations / (deviations @ deviations)
    residuals = heights - levels[:, np.newaxis] - np.outer(slopes, deviations)
    return Samples(places, heights, levels, slopes, np.sqrt(np.sum(residuals**2, 1) / (n - 2)))


def interval_coverage(x: Any = None, y: Any = None, seed: int = 0, **labels: Any) -> Explorer:
    """Simulate samples around a known line, and count the intervals that catch it at one x.

    The truth is y = 2 + 0.5 x with noise of standard deviation 1. Given (x, y), it is their fitted
    line, with their spread of x and their amount of noise. `xlabel` and `ylabel` name the axes.

    >>> ex = interval_coverage()
    >>> 94 < ex.numbers["in 2,000 samples"] < 96
    True
    >>> ex.set("what is broken", "independence").numbers["in 2,000 samples"] < 70
    True
    """
    invented = x is None and y is None
    data = rows(*(([0, 10], [2, 7]) if invented else (x, y)), **labels)
    low, width = data.x.min(), np.ptp(data.x)
    if not width:
        raise ValueError("All the rows have the same x, so they give no line to simulate from.")
    intercept, slope = fit_line(data.x, data.y)
    rss = np.sum((data.y - intercept - slope * data.x) ** 2)
    noise = 1.0 if invented else float(np.sqrt(rss / max(len(data.x) - 2, 1)))
    if noise <= 1e-12 * np.abs(data.y).max():
        raise ValueError("The rows lie exactly on a line, so there is no noise to simulate.")
    description = (
        f"A simulated sample of {data.ylabel} against {data.xlabel}: its solid line, its 95% "
        "confidence band and the dashed truth. Beside it, every sample's interval at the ring, "
        "which can be dragged. A cross marks a miss."
    )

    @lru_cache(maxsize=8)
    def samples(n: int, fault: str) -> Samples:
        return simulate((np.quantile(data.x, np.linspace(0, 1, n)) - low) / width, fault, seed)

    def in_units(places: Any, heights: Any) -> tuple[Any, Any]:
        xs = low + width * places
        return xs, intercept + slope * xs + noise * heights

    with Explorer(description, panels=2, size=(4.1, 2.8)) as ex:
        left, right = ex.axes
        ends = in_units(np.array([0, 0, 1, 1]), np.array([-4, 4, -4, 4]))
        left.set(xlabel=data.xlabel, ylabel=data.ylabel)
        left.set(xlim=padded(data.x, 0.04), ylim=padded(ends[1], 0))
        right.set(xlabel="sample", xlim=(-1, DRAWN + 2), ylim=(-2.5 * noise, 2.5 * noise))
        right.set_ylabel(in_unit("interval − truth", data.y_unit))
        straight_line(right, 0, 0, color=INK, linestyle="--", linewidth=1.2)
        count = ex.player("samples drawn", DRAWN, value=40, first=1, per_second=10)
        size = ex.slider("rows in a sample", 10, 200, 30, step=10)
        fault = ex.choice("what is broken", FAULTS)
        ring_height = ends[1].min() + 0.06 * np.ptp(ends[1])
        ring = ex.handle(left, "where to check", low + width, ring_height, move="x", colour=GUIDE)
        grid = np.linspace(-0.04, 1.04, 28)

        @ex.draw
        def draw() -> None:
            world, newest = samples(size.value, fault.value), count.value - 1
            middle, reach = world.interval(grid, newest)
            outline = np.r_[grid, grid[::-1]], np.r_[middle - reach, (middle + reach)[::-1]]
            left.fill(*in_units(*outline), color=FIT, alpha=0.3, linewidth=0)
            dots(left, *in_units(world.places, world.heights[newest]), markersize=4)
            left.plot(*in_units(grid, middle), color=FIT)
            left.plot(*in_units(grid, bend(grid, fault.value)), "--", color=INK, linewidth=1.2)
            sticks(left, ring.x, *left.get_ylim(), color=GUIDE, linestyle=":")

            at = (ring.x - low) / width
            middle, reach = world.interval(at)
            error, reach = noise * (middle - bend(at, fault.value)), noise * reach
            caught = np.abs(error) <= reach
            hits, misses = (np.flatnonzero(kind[: count.value]) for kind in (caught, ~caught))
            sticks(right, hits + 1, (error - reach)[hits], (error + reach)[hits], color=GUIDE)
            sticks(right, misses + 1, (error - reach)[misses], (error + reach)[misses], zorder=2)
            crosses = np.clip(error[misses], -2.4 * noise, 2.4 * noise)
            right.plot(misses + 1, crosses, "x", color=ERROR, markersize=5, markeredgewidth=1.5)
            ex.show("this sample", "catches it" if caught[newest] else "misses")
            ex.show("caught so far", f"{len(hits)} of {count.value}")
            ex.show(f"in {SAMPLES:,} samples", 100 * caught.mean(), "%", decimals=1)
            ex.show("mean width", 2 * reach.mean(), data.y_unit)

    return ex
