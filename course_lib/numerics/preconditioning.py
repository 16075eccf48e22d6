"""Preconditioning: a change of coordinates for the penalised fits and the classifiers.

Square feet beside bedrooms, or x beside x^2, make a cost surface into a long thin valley.
Standardising would cure some of that, but it would change what the penalty means. So we change
coordinates in the features and in the penalty together: the problem stays the same and its
valley becomes round.
"""

from dataclasses import dataclass

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.rank import gram_schmidt, require_clear_of_rounding
from course_lib.numerics.scaling import lengths


@dataclass(frozen=True)
class Basis:
    """New coordinates v for the slopes w, as `Span.basis` makes them.

    With `w = to_slopes @ v`, the weighted sums `X @ w` are `features @ v`, and the penalty
    `strength * sum(w**2)` is `sum((penalty @ v)**2)`. Stacked, the columns of `features` and
    `penalty` are perpendicular and of length 1.
    """

    features: Matrix
    penalty: Matrix
    to_slopes: Matrix


class Span:
    """The directions in which the rows of X vary: never more than its rows or its columns.

    `sizes` are as for `gram_schmidt`: by default, the lengths of X's own columns.
    """

    def __init__(self, X: Matrix, sizes: Vector | None = None) -> None:
        self.lengths = lengths(X)
        sizes = self.lengths if sizes is None else sizes
        # Largest first, so that a large column's rounding error cannot swamp a small column.
        order = np.argsort(-self.lengths, kind="stable")
        self.directions, amounts, _ = gram_schmidt(X[:, order], sizes[order])
        self.rank = len(amounts)
        # Slopes outside `axes` would add to the penalty and change no prediction.
        axes, triangle = np.linalg.qr(amounts.T)
        self.axes, self.amounts = axes[np.argsort(order)], triangle.T
        if self.rank == X.shape[1]:  # Nothing is outside, so the features' own axes will do.
            self.axes, self.amounts = np.eye(self.rank)[np.argsort(order)], amounts

    def basis(self, strength: float) -> Basis:
        """Return the coordinates that suit a penalty of `strength * sum(w**2)`.

        Raises if some columns differ so little that rounding would spoil the result.
        """
        q, r = np.linalg.qr(np.vstack([np.sqrt(strength) * np.eye(self.rank), self.amounts]))
        inverse = np.linalg.inv(r)
        to_slopes = self.axes @ inverse
        require_clear_of_rounding(self.lengths[None], to_slopes, scale=0.1)
        return Basis(self.directions @ q[self.rank :], np.sqrt(strength) * inverse, to_slopes)
