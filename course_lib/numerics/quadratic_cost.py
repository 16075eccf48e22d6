"""Half the mean squared error as a function of the weights, for monitoring a search.

A `Bowl` gives the cost of any weights, and their distance from the minimum. It never changes them.
"""

from functools import cached_property

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.scaling import centre, root_mean_square

BLOCK = 16_384  # rows handled at once
RUNAWAY = 1e12  # Errors that grow this many times have diverged.


class Bowl:
    """The cost of any weights on one data set, in a time independent of the number of rows.

    Rotating the errors does not change the sum of their squares. QR finds the rotation that packs
    all n rows into at most p + 2, which then give the same cost as the whole data.

    >>> bowl = Bowl(np.array([[1.0, 1.0], [1.0, 2.0]]), np.array([3.0, 5.0]))
    >>> bowl.costs(np.array([[0, 0], [1, 2]])).round(6), bowl.distance(np.array([1, 2])) < 1e-8
    (array([8.5, 0. ]), True)
    """

    def __init__(self, design: Matrix, y: Vector, start: Vector | float = 0.0) -> None:
        self.column_sizes = root_mean_square(design)
        self.column_sizes[self.column_sizes == 0] = 1
        with np.errstate(over="ignore"):  # `size` is about that of the errors at the start.
            self.size = float(max(np.abs(y).max(), np.abs(start * self.column_sizes).max()))
        if self.size > 1e140:
            raise ValueError(
                "y, or a prediction at the start, is beyond the limit of 1e140, where squared "
                "errors soon overflow. Measure y in larger units, or start nearer to zero."
            )
        self.y_spread = float(root_mean_square(centre(y)[0]) or abs(y[0]) or self.size or 1)
        packed = np.empty((0, design.shape[1] + 1))
        for first in range(0, len(y), BLOCK):
            rows = slice(first, first + BLOCK)
            block = np.column_stack([design[rows] / self.column_sizes, y[rows]])
            packed = np.asarray(np.linalg.qr(np.vstack([packed, block]), mode="r"))
        packed /= np.sqrt(len(y))
        self._design, self._y = packed[:, :-1], packed[:, -1]

    def errors(self, weights: Matrix) -> Matrix:
        """The packed errors of each row of `weights`. Their squares add up to its MSE."""
        return (weights * self.column_sizes) @ self._design.T - self._y

    def costs(self, weights: Matrix) -> Vector:
        """Half the MSE of each row of `weights`."""
        blocks = (weights[first : first + BLOCK] for first in range(0, len(weights), BLOCK))
        return np.concatenate([np.sum(self.errors(block) ** 2, axis=1) / 2 for block in blocks])

    def runs_away(self, weights: Matrix) -> np.ndarray:
        """For each row of `weights`, whether its errors are 1e12 times those at the start."""
        return ~(np.abs(self.errors(weights)).max(axis=-1) <= RUNAWAY * self.size)

    def distance(self, weights: Vector) -> float:
        """The distance from the minimum: about 1e-8 if weights and predictions have 8 digits.

        The size of the step or of the gradient would not do: a tiny learning rate makes the step
        small, and a flat valley makes the gradient small. This measure depends on neither of
        those, nor on the units of the data.
        """
        gaps = self._to_weights @ self.errors(weights) / self.y_spread
        sizes = 1 + np.abs(weights * self.column_sizes) / self.y_spread
        return float(max(np.abs(gaps / sizes).max(), np.linalg.norm(self._design @ gaps)))

    @cached_property
    def _to_weights(self) -> Matrix:
        return np.linalg.pinv(self._design, rtol=1e-14)
