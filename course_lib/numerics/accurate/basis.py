"""The polynomial basis of a fit. It gives the same curves as raw powers, with less rounding."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.accurate.pairs import Pair, times, two_sum

decimals = np.frompyfunc(Decimal, 1, 1)


@dataclass
class Basis:
    """The terms 1, then t1, t1 t2, t1 t2 t3, ... for each feature, where t = x scale - centre.

    This is Newton's form of a polynomial. Each term but the 1 has its own scale and centre.
    """

    scale: Vector  # powers of two, so scaling rounds nothing
    centre: Vector
    degrees: tuple[int, ...]

    def terms(self, X: Matrix) -> Matrix:
        """The terms in plain floats, shape (m, n): a row for each term."""
        terms = self._scaled(X)
        terms[1:] -= self.centre[:, None]
        for j in self._products():
            terms[j] *= terms[j - 1]
        return terms

    def precise_terms(self, X: Matrix) -> Pair:
        """The same terms as pairs."""
        high, low = two_sum(self._scaled(X), -np.append(0, self.centre)[:, None])
        for j in self._products():
            high[j], low[j] = times((high[j - 1], low[j - 1]), (high[j], low[j]))
        return high, low

    def features(self) -> Iterator[list[int]]:
        """For each feature, where its terms of degree 0, 1, 2, ... are among all the terms."""
        start = 1
        for degree in self.degrees:
            yield [0, *range(start, start + degree)]
            start += degree

    def to_powers(self, terms: list[int]) -> np.ndarray:
        """For one feature's terms, Decimals whose row k writes term k in 1, x, x^2, ..."""
        table, scale, centre = self._start_table(terms)
        for k in range(1, len(terms)):
            table[k] = -centre[k - 1] * table[k - 1]
            table[k, 1:] += scale[k - 1] * table[k - 1, :-1]
        return table

    def from_powers(self, terms: list[int]) -> np.ndarray:
        """The inverse of `to_powers`: row k writes x^k in the terms."""
        table, scale, centre = self._start_table(terms)
        for k in range(1, len(terms)):  # x term[j] = (term[j + 1] + centre term[j]) / scale
            table[k, 1:] = table[k - 1, :-1] / scale
            table[k, :-1] += table[k, 1:] * centre
        return table

    def _start_table(self, terms: list[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        table = np.full((len(terms), len(terms)), Decimal(0))
        table[0, 0] = Decimal(1)
        own = np.array(terms[1:]) - 1
        return table, decimals(self.scale[own]), decimals(self.centre[own])

    def _scaled(self, X: Matrix) -> Matrix:
        terms = np.ones((len(self.scale) + 1, len(X)))
        repeated = X.T if len(self.scale) == X.shape[1] else np.repeat(X.T, self.degrees, axis=0)
        np.multiply(repeated, self.scale[:, None], out=terms[1:])
        return terms

    def _products(self) -> list[int]:
        return [j for terms in self.features() for j in terms[2:]]


def choose_basis(X: Matrix, intercept: bool, degrees: tuple[int, ...], blurred: bool) -> Basis:
    """A basis whose terms are within ±1 on these rows, and as nearly independent as possible.

    Each term is made to vanish at the row where the one before was largest (Leja's points), which
    works as well for skewed and bunched values as for evenly spread ones. If `blurred`, it vanishes
    at a round number near that row, so that a saved model holds no row's value.
    """
    scales, centres = [], []
    for x, degree in zip(X.T, degrees, strict=True):
        # With no powers, the terms can be exact in plain floats: values within a factor of two
        # of each other subtract exactly, and the rest need no shift.
        low, high = x.min(), x.max()
        shifted = intercept and (max(degrees) > 1 or high <= 2 * low or low >= 2 * high)
        unit = scale_for(max(high, -low))
        term, x = np.ones(1), x * unit
        grid = 1 / scale_for(np.ptp(x)) / 64 if blurred else 0
        middle = np.clip(x.mean(), x.min(), x.max()) if blurred else x[0]
        centre = middle if shifted else 0.0
        for _ in range(degree):
            term = term * (x - centre)
            peak = np.abs(term).argmax()
            stretch = scale_for(abs(term[peak]) * (1 + 1e-12))
            scales.append(unit * stretch)
            centres.append(centre * stretch)
            term *= stretch
            centre = np.round(x[peak] / grid) * grid if grid else x[peak]
    if not np.isfinite(scales).all():
        raise ValueError("The values of X differ by less than the limit of 1e-300. Rescale X.")
    return Basis(np.array(scales), np.array(centres), degrees)


def scale_for(size: float) -> float:
    """The power of two that brings a size just under 1."""
    return math.ldexp(1.0, -max(math.frexp(size)[1], -1000))
