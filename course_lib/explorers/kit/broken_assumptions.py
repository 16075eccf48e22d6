"""Thousands of samples round a straight line, with one assumption of least squares broken."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.t_distribution import t_quantile

FAULTS = ("nothing", "shape", "independence", "constant spread", "normal errors")
SAMPLES = 2000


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

    @cached_property
    def t(self) -> float:
        return float(t_quantile(0.975, len(self.places) - 2))

    def interval(self, at: Any, which: Any = slice(None)) -> tuple[Vector, Vector]:
        """The middle and the half width of the 95% confidence interval for the line's height."""
        n, deviations = len(self.places), self.places - self.places.mean()
        offset = at - self.places.mean()
        leverage = 1 / n + offset**2 / (deviations @ deviations)
        reach = self.t * self.noises[which] * np.sqrt(leverage)
        return self.levels[which] + self.slopes[which] * offset, reach


def bend(places: Any, fault: str) -> Any:
    """How far the truth lies above the straight line."""
    if fault != "shape":
        return np.zeros_like(places)
    return 6 * (places - 0.5) ** 2 - 0.5


@lru_cache(maxsize=1)
def _noise(seed: int, rows: int) -> Matrix:
    """Drawn once for samples of every size, because drawing is the slow part."""
    return np.random.default_rng(seed).normal(size=(rows, SAMPLES))


def simulate(places: Vector, fault: str, seed: int) -> Samples:
    """Samples whose noise has the same overall size whichever assumption is broken."""
    n = len(places)
    errors = _noise(seed, max(n, 200))[:n].copy()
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
