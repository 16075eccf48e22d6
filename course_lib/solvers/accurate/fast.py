"""The fast path: the normal equation in floats, then a correction from nearly exact residuals.

It works on the table A = [1, X - centre, y - centre], where weights w with a last entry of -1 give
the errors A w. Rounded to 26 bits on a common grid, columns and weights multiply and add with no
rounding at all; what was cut off is so small that its own rounding hardly counts.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.arrays import Matrix, Vector
from course_lib.solvers.accurate.fit import Basis, Fit, blocks
from course_lib.solvers.accurate.pairs import halves, two_sum

EPS = 2.0**-53  # the relative error of one rounding
SUM_ERROR = 256 * EPS  # allowed for a long sum, relative to the size of its terms
TOLERANCE = 5e-13  # the relative error that any weight may have
MAX_VIF = 1e6  # past this, standard errors from floats would keep under 9 digits
BLOCK_CELLS = 2**15  # a block of this size stays in the processor's cache


def fast_fit(X: Matrix, y: Vector, intercept: bool) -> Fit | None:
    """The fit, or None if the error of some weight cannot be shown to be small enough."""
    n, p = X.shape
    centre, gram = centred_gram(X, y, intercept)
    lengths = np.sqrt(gram.diagonal())
    rounder = _rounder(lengths)
    centre, gram = _onto_grid(centre, gram, rounder)
    whitener = float_whitener(gram[:-1, :-1], centre[:-1], intercept)
    if whitener is None or not 1e-70 < lengths[-1] < 1e70:
        return None
    inverse = whitener.T @ whitener

    # The weights are coarse + fine, with every product of coarse and a rounded column on one grid.
    coarse, fine = np.full(p + 2, -1.0), np.zeros(p + 2)
    coarse[:-1] = inverse @ gram[:-1, -1]
    size = float(np.abs(coarse) @ lengths)
    weight_rounder = _rounder(size) * (1.5 * 2.0**26) / rounder
    coarse = (coarse + weight_rounder) - weight_rounder
    error_length = math.sqrt(abs(coarse @ gram @ coarse) + SUM_ERROR * size**2)
    for _ in range(2):  # only a nearly perfect fit needs the second round, for its residuals
        gradient, squares = _gradient(X, y, centre, rounder, coarse, fine, error_length)
        step = inverse @ gradient
        fine[:-1] -= step
        rss = squares - float(step @ gradient)
        if rss > 1e-3 * squares:
            break

    # What rounding is left comes from the parts cut off the columns, and from the fine weights.
    cut_off = 2.0**-26 * math.sqrt(n) * (4 * EPS * size + SUM_ERROR * error_length)
    noise = cut_off + SUM_ERROR * float(np.abs(fine) @ lengths)
    bounds = noise * (np.abs(inverse) @ lengths[:-1])
    high, low = two_sum(coarse[:-1], fine[:-1])
    weights, at_zero = high.copy(), -centre[:-1]
    at_zero[0] = 1  # the terms where every x is 0, whose prediction is the intercept
    parts = np.concatenate([*(halves(at_zero) * coarse[:-1]), at_zero * fine[:-1], centre[-1:]])
    weights[0], bounds[0] = math.fsum(parts.tolist()), np.abs(at_zero) @ bounds
    if coarse[-1] != -1 or not (bounds <= TOLERANCE * np.abs(weights)).all():
        return None

    high[0], lost = two_sum(high[0], centre[-1])
    low[0] += lost
    unit_errors = np.sqrt(inverse.diagonal())
    unit_errors[0] = math.hypot(*(whitener @ at_zero).tolist())
    spreads = gram.diagonal() - intercept * gram[0] ** 2 / n
    return Fit(
        n=n,
        intercept=intercept,
        weights=weights,
        unit_errors=unit_errors,
        vif=spreads[1:-1] * inverse.diagonal()[1:],
        residual_norm=math.sqrt(rss) if rss > noise**2 else 0.0,
        basis=Basis(np.ones(p), centre[1:-1], (1,) * p),
        basis_weights=(high[None], low[None]),
        y_scale=1.0,
        whitener=(whitener, np.zeros(whitener.shape)),
        method="fast",
    )


def centred_gram(X: Matrix, y: Vector, intercept: bool) -> tuple[Vector, Matrix]:
    """A centre for each column of A, which is the mean of a few rows, and A^T A."""
    centre = np.zeros(X.shape[1] + 2)
    if intercept:
        sample = slice(None, None, len(X) // 61 + 1)
        centre[1:-1], centre[-1] = X[sample].sum(axis=0), y[sample].sum()
        centre /= len(y[sample])
    gram = np.zeros((len(centre), len(centre)))
    for block in _table(X, y):
        block -= centre[:, None]
        gram += block @ block.T
    return centre, gram


def float_whitener(gram: Matrix, centre: Vector, intercept: bool) -> Matrix | None:
    """W with W^T W = the inverse of `gram`, or None unless the columns are plainly independent."""
    used = slice(0 if intercept else 1, None)
    lengths = np.sqrt(gram.diagonal())
    if not (lengths.min() > 1e-70 and lengths.max() < 1e70):
        return None
    whitener = np.zeros(gram.shape)
    try:
        factor = np.linalg.cholesky((gram / lengths / lengths[:, None])[used, used])
        whitener[used, used] = np.linalg.inv(factor)
    except np.linalg.LinAlgError:
        return None
    # A column far from zero carries rounding that centring hides, and might be nothing else.
    rounding = 1e-11 * lengths[0] * np.abs(centre) / lengths
    vif = (whitener * whitener).sum(axis=0)
    return whitener / lengths if (vif * (1 / MAX_VIF + rounding**2)).max() < 1 else None


def _gradient(
    X: Matrix,
    y: Vector,
    centre: Vector,
    rounder: Vector,
    coarse: Vector,
    fine: Vector,
    error_length: float,
) -> tuple[Vector, float]:
    """A^T e without its last entry, and e^T e, for the errors e = A (coarse + fine)."""
    centre, shift, rounder = centre[:, None], (rounder - centre)[:, None], rounder[:, None]
    error_rounder, weights, refined = _rounder(error_length), coarse + fine, fine.any()
    exact, rest, squares = np.zeros(len(centre)), np.zeros(len(centre)), 0.0
    for block in _table(X, y):
        high = block + shift
        high -= rounder
        block -= high + centre  # now the low part: high + block is A, exactly
        large, small = coarse @ high, weights @ block
        if refined:
            small += fine @ high
        errors = large + small
        rounded = (errors + error_rounder) - error_rounder
        exact += high @ rounded
        rest += high @ ((large - rounded) + small) + block @ errors
        squares += errors @ errors
    return (exact + rest)[:-1], float(squares)


def _table(X: Matrix, y: Vector) -> Iterator[Matrix]:
    """[1, X, y] a block of rows at a time, on its side, in a buffer that may be overwritten."""
    width = X.shape[1] + 2
    size = min(max(BLOCK_CELLS // width, 512), len(X))
    buffer = np.empty((width, size))
    for rows in blocks(len(X), size):
        block = buffer[:, : len(y[rows])]
        block[0], block[1:-1], block[-1] = 1, X[rows].T, y[rows]
        yield block


def _rounder(length: Any) -> Any:
    """Adding this and taking it away again rounds numbers up to `length` to 26 bits of it."""
    return np.ldexp(1.5, np.frexp(length)[1] + 26)


def _onto_grid(centre: Vector, gram: Matrix, rounder: Vector) -> tuple[Vector, Matrix]:
    """Each centre nudged so that taking it from a rounded value is exact, and A^T A to match."""
    nudged = rounder - (rounder - centre)
    shift = centre - nudged
    change = shift[:, None] * (gram[0] + shift * (gram[0, 0] / 2))
    return nudged, gram + change + change.T
