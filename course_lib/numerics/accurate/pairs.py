"""Double-double arithmetic: a number is a pair of floats, high + low, with about 32 digits."""

from typing import TypeAlias, TypeVar

import numpy as np

Pair: TypeAlias = tuple[np.ndarray, np.ndarray]
Floats = TypeVar("Floats", float, np.ndarray)


def two_sum(a: np.ndarray, b: np.ndarray) -> Pair:
    """The rounded sum a + b, and its exact rounding error (Knuth)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def halves(a: Floats) -> tuple[Floats, Floats]:
    """Two floats of 26 bits that add up to a. Products of such halves are exact (Veltkamp)."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def times(a: Pair, b: Pair) -> Pair:
    """The product of two pairs (Dekker)."""
    (a1, a2), (b1, b2) = halves(a[0]), halves(b[0])
    product = a[0] * b[0]
    lost = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
    return two_sum(product, lost + (a[0] * b[1] + a[1] * b[0]))


def matmul(a: Pair, b: Pair) -> Pair:
    """The matrix product of two pairs, of shapes (k, m) and (m, n)."""
    high, low = np.zeros((2, len(a[0]), b[0].shape[1]))
    for j in range(len(b[0])):
        term, term_low = times((a[0][:, j, None], a[1][:, j, None]), (b[0][j], b[1][j]))
        high, lost = two_sum(high, term)
        low += lost + term_low
    return two_sum(high, low)
