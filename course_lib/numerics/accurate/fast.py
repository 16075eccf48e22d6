"""The fast path: the normal equation in floats, then one correction from the residuals.

The correction comes with a bound on the error that is left in each weight. Residuals in plain
floats are usually enough. When a weight is tiny beside the others, they are found more precisely.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.accurate.basis import Basis
from course_lib.numerics.accurate.fit import Fit
from course_lib.numerics.accurate.pairs import Pair, halves
from course_lib.numerics.accurate.table import Table, rounder

TOLERANCE = 5e-13  # the relative error that any weight may have

# What rounding may do to a sum, relative to the size of its terms.
EPS = 2.0**-53
ROW_ERROR = 4 * EPS  # along one row
BLOCK_ERROR = 64 * EPS  # down one block
COLUMN_ERROR = 256 * EPS  # down a whole column


def fast_fit(X: Matrix, y: Vector, intercept: bool) -> Fit | None:
    """The fit, or None if the error of some weight cannot be shown to be small enough."""
    table = Table(X, y, intercept)
    inverse, lengths, centre = table.inverse(), table.lengths, table.centre
    if inverse is None or not 1e-70 < lengths[-1] < 1e70:
        return None
    coarse = inverse.dot(table.gram[-1])
    coarse[-1] = -1
    size = float(abs(coarse).dot(lengths))

    # Rounding acts like noise of some length in y. `sensitivity` is its effect on each weight.
    sensitivity = abs(inverse).dot(lengths)
    sensitivity[0] = abs(inverse[0] - centre.dot(inverse)).dot(lengths)  # w0 - centre . w
    estimate = coarse.copy()
    estimate[0] -= centre.dot(coarse)
    noise_limit = _noise_limit(estimate, sensitivity)

    error_length = _error_length(table, coarse, size)
    noise = ROW_ERROR * size + BLOCK_ERROR * error_length
    if noise < noise_limit and error_length > 1e-6 * size:
        gradient, rss = table.gradient(coarse)
        fine = -inverse.dot(gradient)
    else:
        coarse, fine, rss, noise = _precise_correction(table, inverse, coarse, size)
    noise += COLUMN_ERROR * float(abs(fine).dot(lengths))

    weights = coarse + fine
    weights[0] = math.fsum(
        [coarse[0], fine[0], -centre.dot(fine), *_exact_products(-centre, coarse)]
    )
    sensitivity[0] += ROW_ERROR * float(abs(centre).dot(abs(fine))) / noise
    if coarse[-1] != -1 or not noise <= _noise_limit(weights, sensitivity):
        return None
    level = [coarse[0], fine[0], centre[-1]]  # the prediction at the centre
    coarse[0] = math.fsum(level)
    fine[0] = math.fsum([*level, -coarse[0]])
    return Fit(
        n=len(X),
        intercept=intercept,
        weights=weights[:-1],
        residual_norm=math.sqrt(rss),
        y_spread=float(lengths[-1] / lengths[0]),
        basis=Basis(np.ones(X.shape[1]), centre[1:-1], (1,) * X.shape[1]),
        basis_weights=(coarse[None, :-1], fine[None, :-1]),
        y_scale=1.0,
        uncertainty=FloatUncertainty(table.gram[:-1, :-1], centre[:-1], intercept),
        method="fast",
    )


def _precise_correction(
    table: Table, inverse: Matrix, weights: Vector, size: float
) -> tuple[Vector, Vector, float, float]:
    """The weights as coarse + fine, the residual sum of squares, and the rounding noise left."""
    rounders = np.ldexp(1.5 * 2.0**26, np.frexp(table.lengths)[1])
    weight_rounders = rounder(size) * 1.5 * 2.0**26 / rounders  # all products fall on one grid
    coarse, fine = (weights + weight_rounders) - weight_rounders, np.zeros(len(weights))
    error_length = _error_length(table, coarse, size)
    for _ in range(2):  # only a nearly perfect fit needs the second round, for its residuals
        gradient, squares = table.precise_gradient(coarse, fine, rounders, error_length)
        step = inverse.dot(gradient)
        fine -= step
        rss = squares - float(step.dot(gradient))
        if abs(rss) <= BLOCK_ERROR * squares:  # perfect, to about 15 digits
            rss = 0.0
        if rss == 0 or rss > 1e-5 * squares:
            break
    low_part = 2.0**-26 * math.sqrt(len(table.y))  # its length, beside its column's
    return coarse, fine, max(rss, 0), low_part * (ROW_ERROR * size + COLUMN_ERROR * error_length)


def _error_length(table: Table, weights: Vector, size: float) -> float:
    """The length of the errors, or a little more."""
    return math.sqrt(abs(table.gram.dot(weights).dot(weights)) + COLUMN_ERROR * size**2)


def _noise_limit(weights: Vector, sensitivity: Vector) -> float:
    """The most noise that leaves every weight within the tolerance."""
    pairs = zip(weights.tolist(), sensitivity.tolist(), strict=True)
    return TOLERANCE * min(abs(weight) / effect for weight, effect in pairs if effect)


def _exact_products(a: Vector, b: Vector) -> list[float]:
    """Numbers whose exact sum is a . b."""
    return [
        a_half * b_half
        for a_entry, b_entry in zip(a.tolist(), b.tolist(), strict=True)
        for a_half in halves(a_entry)
        for b_half in halves(b_entry)
    ]


@dataclass
class FloatUncertainty:
    """Uncertainty from a well-conditioned Gram matrix, worked out only when it is asked for."""

    gram: Matrix
    centre: Vector
    intercept: bool

    @cached_property
    def whitener(self) -> Pair:
        used = slice(0 if self.intercept else 1, None)
        lengths = np.sqrt(self.gram.diagonal()[used])
        factor = np.linalg.cholesky(self.gram[used, used] / lengths / lengths[:, None])
        high, low = np.zeros((2, *self.gram.shape))
        high[used, used] = np.linalg.inv(factor) / lengths
        return high, low

    @property
    def unit_errors(self) -> Vector:
        raw = self.whitener[0].copy()
        raw[:, 0] -= raw @ self.centre
        return np.linalg.norm(raw, axis=0)

    @property
    def vif(self) -> Vector:
        spreads = self.gram.diagonal() - self.intercept * self.gram[0] ** 2 / self.gram[0, 0]
        return (spreads * self.unit_errors**2)[1:]
