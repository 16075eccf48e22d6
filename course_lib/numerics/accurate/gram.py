"""The Gram matrix with no rounding in its sums, at the speed of ordinary matrix products.

Each number is cut into slices of 21 bits. Two slices multiply to 42 bits, and the 2,048 = 2^11 rows
of a block add up to 53, which a float holds exactly.
"""

from decimal import Decimal

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.accurate.basis import Basis
from course_lib.numerics.accurate.fit import blocks
from course_lib.numerics.accurate.pairs import two_sum

BITS = 21
SLICES = 12  # 252 bits: only what is 1e75 times smaller than a column's largest value is dropped
POWER_SLICES = 7  # powers are known to 106 bits, so more slices would hold only their rounding
GROUP_ROWS = 2**17  # this many rows can be summed in 64-bit integers


def exact_gram(basis: Basis, X: Matrix, y: Vector, y_scale: float) -> np.ndarray:
    """A^T A as Decimals, where A holds the basis terms and then y times y_scale, all within ±1."""
    most = SLICES if max(basis.degrees) == 1 else POWER_SLICES
    m = sum(basis.degrees) + 2
    total = np.full((m, m), Decimal(0))
    for group in blocks(len(X), GROUP_ROWS):
        X_group, y_group = X[group], y[group] * y_scale
        sums = np.zeros((2 * most - 1, m, m), dtype=np.int64)  # one matrix for each place value
        for rows in blocks(len(X_group)):
            slices = _slices(basis, X_group[rows], y_group[rows], most)
            products = (slices @ slices.T).astype(np.int64).reshape(-1, m, len(slices) // m, m)
            for place, product in enumerate(products):
                sums[place : place + len(products)] += product.swapaxes(0, 1)
        for place, part in enumerate(sums):
            if part.any():
                total += part.astype(object) * Decimal(2) ** (-BITS * (place + 2))
    return total


def _slices(basis: Basis, X: Matrix, y: Vector, most: int) -> Matrix:
    """Whole numbers s1, s2, ... with A = s1 / 2^21 + s2 / 2^42 + ..., stacked one under another."""
    if max(basis.degrees) == 1:  # the centres were chosen so that plain floats are exact
        high, low = np.vstack([basis.terms(X), y]), None
    else:
        high, low = basis.precise_terms(X)
        high, low = np.vstack([high, y]), np.vstack([low, 0 * y])
    slices = np.empty((most, *high.shape))
    for count in range(1, most + 1):
        high *= 2.0**BITS
        high -= np.rint(high, out=slices[count - 1])
        if low is not None:
            high, low = two_sum(high, low * 2.0**BITS)
        if not high.any():
            break
    return slices[:count].reshape(-1, len(y))
