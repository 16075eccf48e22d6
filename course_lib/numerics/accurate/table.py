"""The table A = [1, X - centre, y - centre], which the fast path reads a block at a time.

Weights w whose last entry is -1 give the errors e = A w, and A^T e is the gradient.
"""

import math
from collections.abc import Iterator

import numpy as np

from course_lib.common.arrays import Matrix, Vector

MAX_CONDITION = 1e6  # past this, standard errors from floats would keep under 9 digits
BLOCK_CELLS = 40_000  # a block of this size stays in the processor's cache


def rounder(length: float) -> float:
    """A constant c such that (x + c) - c rounds x to 26 bits, for any x up to `length`."""
    return math.ldexp(1.5, math.frexp(length)[1] + 26)


class Table:
    """A's centres, its Gram matrix A^T A and its columns' lengths. A is never built whole."""

    def __init__(self, X: Matrix, y: Vector, intercept: bool) -> None:
        self.X, self.y, self.intercept = X, y, intercept
        width = X.shape[1] + 2
        self.block_rows = min(max(BLOCK_CELLS // width, 512), 4096, len(X))
        self.centre = np.zeros(width)
        if intercept:  # the mean of a few rows is near enough
            sample = slice(None, None, len(X) // 61 + 1)
            self.centre[1:-1], self.centre[-1] = X[sample].sum(axis=0), y[sample].sum()
            self.centre /= len(y[sample])
        self.gram = np.zeros((width, width))
        for block in self._blocks(self.centre):
            self.gram += block @ block.T
        self.lengths = np.sqrt(self.gram.diagonal())

    def inverse(self) -> Matrix | None:
        """The inverse of the features' Gram matrix, padded with zeros to the size of A^T A.

        None unless the features are plainly independent, and of a size that squares safely.
        """
        used = slice(0 if self.intercept else 1, -1)
        lengths = self.lengths[used]
        scales = lengths[:, None] * lengths
        try:
            scaled = np.linalg.inv(self.gram[used, used] / scales)
        except np.linalg.LinAlgError:
            return None
        # After centring, a column that was far from zero may hold nothing but rounding error.
        rounding = 1e-11 * math.sqrt(len(self.X)) * self.centre[used] / lengths
        doubts = abs(scaled).dot(1 / MAX_CONDITION + rounding * rounding)
        pairs = zip(doubts.tolist(), lengths.tolist(), strict=True)
        if not all(doubt < 1 and 1e-70 < length < 1e70 for doubt, length in pairs):
            return None
        inverse = np.zeros(self.gram.shape)
        inverse[used, used] = scaled / scales
        return inverse

    def gradient(self, weights: Vector) -> tuple[Vector, float]:
        """A^T e and e^T e in plain floats."""
        parts, squares = [], 0.0
        for block in self._blocks(self.centre):
            errors = weights @ block
            parts.append(block @ errors)
            squares += errors.dot(errors)
        return np.array([math.fsum(part) for part in np.array(parts).T.tolist()]), float(squares)

    def precise_gradient(
        self, coarse: Vector, fine: Vector, rounders: Vector, error_length: float
    ) -> tuple[Vector, float]:
        """A^T e and e^T e for the weights coarse + fine, with nearly no rounding.

        Each column is split into a high part of 26 bits and a low part. With `coarse` and the
        errors rounded likewise, the high parts multiply and add exactly, and the rest is too small
        for its rounding to matter. `error_length` is roughly the length of e.
        """
        shift = rounders - self.centre
        centre = rounders - shift  # nudged onto the grid, so that taking it away is exact
        nudge, weights = centre - self.centre, coarse + fine
        offset, error_rounder, refined = nudge.dot(weights), rounder(error_length), fine.any()
        exact, rest, squares = np.zeros(len(shift)), np.zeros(len(shift)), 0.0
        buffer = np.empty((len(shift), self.block_rows))
        for low in self._blocks():
            high = np.add(low, shift[:, None], out=buffer[:, : low.shape[1]])
            high -= shift[:, None]
            low -= high
            high -= centre[:, None]
            large, small = coarse @ high, weights @ low + offset
            if refined:
                small += fine @ high
            errors = large + small
            rounded = (errors + error_rounder) - error_rounder
            exact += high @ rounded
            rest += high @ ((large - rounded) + small) + low @ errors
            squares += errors.dot(errors)
        gradient = exact + rest
        return gradient + nudge * gradient[0], float(squares)

    def _blocks(self, centre: Vector | None = None) -> Iterator[Matrix]:
        """Blocks of [1, X, y], transposed and minus any `centre`. They all reuse one buffer."""
        buffer = np.empty((len(self.centre), self.block_rows))
        for start in range(0, len(self.y), self.block_rows):
            rows = slice(start, start + self.block_rows)
            block = buffer[:, : len(self.y[rows])]
            block[0], block[1:-1], block[-1] = 1, self.X[rows].T, self.y[rows]
            if centre is not None:
                block -= centre[:, None]
            yield block
