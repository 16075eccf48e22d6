"""The result of a least-squares fit, which gives predictions and uncertainty without the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.accurate.basis import Basis
from course_lib.numerics.accurate.pairs import Pair, matmul, two_sum

BLOCK_ROWS = 2048  # rows are handled a block at a time, so memory does not grow with n
CANCELLATION = 1e3  # a sum this much smaller than its terms is recomputed to 32 digits


def blocks(n: int, size: int = BLOCK_ROWS) -> Iterator[slice]:
    """Slices that cover n rows."""
    return (slice(start, start + size) for start in range(0, n, size))


class Uncertainty(Protocol):
    """The parts of the uncertainty of m weights that depend only on the design matrix."""

    @property
    def whitener(self) -> Pair:
        """A matrix W, shape (m, m), with W^T W = the inverse of the terms' Gram matrix."""

    @property
    def unit_errors(self) -> Vector:
        """Each weight's standard error if the noise had a spread of 1, shape (m,)."""

    @property
    def vif(self) -> Vector:
        """Each variance inflation factor, shape (m - 1,)."""


@dataclass
class Fit:
    """Least squares on n rows. Arrays of length m start with the intercept, which may be 0."""

    n: int
    intercept: bool
    weights: Vector  # (m,), in the user's units
    residual_norm: float  # the root of the residual sum of squares
    y_spread: float  # the standard deviation of y, or near it
    basis: Basis
    basis_weights: Pair  # (1, m), which predict y times y_scale
    y_scale: float
    uncertainty: Uncertainty
    method: str  # "fast" or "exact"

    def predict(self, X: Matrix) -> Vector:
        """The prediction for each row of X."""
        parts = [self._apply(self.basis_weights, X[rows])[0] for rows in blocks(len(X))]
        return np.concatenate(parts) / self.y_scale

    def leverage(self, X: Matrix) -> Vector:
        """x^T (X^T X)^-1 x for each row x: the variance of its prediction over the noise's."""
        parts = (self._apply(self.uncertainty.whitener, X[rows]) for rows in blocks(len(X)))
        return np.concatenate([(part**2).sum(axis=0) for part in parts])

    def residuals(self, X: Matrix, y: Vector) -> Vector:
        """y minus its prediction, accurate even where the two are nearly equal."""
        residuals, weights = y * self.y_scale, two_sum(*self.basis_weights)
        for rows in blocks(len(X)):
            high, low = matmul(weights, self.basis.precise_terms(X[rows]))
            residuals[rows] = (residuals[rows] - high[0]) - low[0]
        return residuals / self.y_scale

    def cancellation(self) -> float:
        """Roughly how many times larger the terms of the raw equation are than y's spread."""
        basis = self.basis
        with np.errstate(all="ignore"):
            typical = np.abs(basis.centre / basis.scale)
            powers = [np.cumprod(typical[np.array(terms[1:]) - 1]) for terms in basis.features()]
            size = np.abs(self.weights) @ np.concatenate([[1], *powers])
            return float(np.nan_to_num(size / self.y_spread)) if self.y_spread else 1.0

    def _apply(self, matrix: Pair, X: Matrix) -> Matrix:
        """matrix @ terms, in plain floats where they are enough."""
        terms, matrix = self.basis.terms(X), two_sum(*matrix)
        result = matrix[0] @ terms
        size = np.abs(matrix[0]).sum(axis=0) @ np.abs(terms)
        doubtful = size > CANCELLATION * np.abs(result).sum(axis=0)
        if doubtful.any():
            result[:, doubtful] = matmul(matrix, self.basis.precise_terms(X[doubtful]))[0]
        return result
