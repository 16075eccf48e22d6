"""A change of coordinates that makes raw features safe for the penalised fits and classifiers.

Square feet beside bedrooms, or x beside x^2, make a cost surface into a long thin valley.
Standardising would cure some of that, but it would change what the penalty means. So we change
coordinates in the features and in the penalty together: the problem stays the same and its
valley becomes round.
"""

from dataclasses import dataclass

import numpy as np

from course_lib.common.arrays import Matrix, Vector

ROUNDING = 2e-14  # A part of a column this small, relative to the whole, is rounding error.


def centre(values: Matrix) -> tuple[Matrix, Vector]:
    """Return each column less its mean, and the means. A constant column becomes exactly zero."""
    shifted = values - values[0]
    mean = shifted.mean(axis=0)
    return shifted - mean, values[0] + mean


def typical_row(X: Matrix) -> Vector:
    """Return the row nearest to the medians: an origin that no outlier can drag away."""
    distances = np.abs(X - np.median(X, axis=0))
    spread = distances.mean(axis=0)
    return X[np.argmin(distances @ (1 / np.where(spread > 0, spread, 1)))]


def lengths(X: Matrix) -> Vector:
    """Return the length of each column, without squaring values that might overflow."""
    return np.hypot.reduce(X, axis=0, initial=0.0)


def gram_schmidt(X: Matrix) -> tuple[Matrix, Matrix]:
    """Write X as `directions @ amounts`, with as few perpendicular unit directions as it needs.

    A column that only repeats earlier ones adds no direction.
    """
    directions = np.zeros((len(X), min(X.shape)), order="F")
    amounts = np.zeros((min(X.shape), X.shape[1]))
    rank = 0
    for j, length in enumerate(lengths(X)):
        if length == 0:
            continue
        rest = X[:, j] / length
        for _ in range(2):  # The second pass removes what rounding left behind in the first.
            shared = rest @ directions[:, :rank]
            rest -= directions[:, :rank] @ shared
            amounts[:rank, j] += shared * length
        new = np.linalg.norm(rest)
        if new > ROUNDING:
            directions[:, rank], amounts[rank, j] = rest / new, new * length
            rank += 1
    return directions[:, :rank], amounts[:rank]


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
    """The directions in which the rows of X vary: never more than its rows or its columns."""

    def __init__(self, X: Matrix) -> None:
        # Largest first, so that a large column's rounding error cannot swamp a small column.
        order = np.argsort(-lengths(X), kind="stable")
        self.directions, amounts = gram_schmidt(X[:, order])
        self.rank = len(amounts)
        # Slopes outside `axes` would add to the penalty and change no prediction.
        axes, triangle = np.linalg.qr(amounts.T)
        self.axes, self.amounts = axes[np.argsort(order)], triangle.T
        if self.rank == X.shape[1]:  # Nothing is outside, so the features' own axes will do.
            self.axes, self.amounts = np.eye(self.rank)[np.argsort(order)], amounts

    def basis(self, strength: float) -> Basis:
        """Return the coordinates that suit a penalty of `strength * sum(w**2)`."""
        q, r = np.linalg.qr(np.vstack([np.sqrt(strength) * np.eye(self.rank), self.amounts]))
        inverse = np.linalg.inv(r)
        return Basis(
            features=self.directions @ q[self.rank :],
            penalty=np.sqrt(strength) * inverse,
            to_slopes=self.axes @ inverse,
        )
