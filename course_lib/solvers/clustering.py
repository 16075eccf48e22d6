"""k-means: give each row to its nearest centre, move each centre to the mean of its rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from course_lib.common.arrays import Matrix


@dataclass(frozen=True, eq=False)
class Clustering:
    """Where k-means went, and where it ended.

    `path` has shape (rounds + 1, k, p): the start, then the centres after each round that moved
    them. `groups` numbers each row's nearest final centre, from 0. `spread` is the mean squared
    distance to it. `settled` is false if the rounds ran out while the centres were still moving.
    """

    path: NDArray[np.float64]
    groups: NDArray[np.intp]
    spread: float
    settled: bool

    @property
    def centres(self) -> Matrix:
        """The final centres, shape (k, p)."""
        return self.path[-1]


def nearest_centres(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """For each row of X, shape (n, p), the number of the nearest of the centres, shape (k, p).

    A tie goes to the first.

    >>> nearest_centres(np.array([[0, 1], [9, 9], [1, 0]]), np.array([[8, 8], [0, 0]])).tolist()
    [1, 0, 1]
    """
    groups, least = np.zeros(len(X), dtype=int), np.full(len(X), np.inf)
    for number, centre in enumerate(centres):
        squares = np.sum((X - centre) ** 2, axis=1)
        groups[squares < least] = number
        least = np.minimum(least, squares)
    return groups


def kmeans(X: np.ndarray, start: np.ndarray, rounds: int = 300) -> Clustering:
    """Group the rows of X, shape (n, p), about k centres that begin at `start`, shape (k, p).

    A centre that no row is nearest to stays where it is. Distances are in X's own units, so a
    column of large numbers outweighs one of small numbers unless you standardise first.

    >>> found = kmeans(np.array([[1], [2], [6], [7], [14]]), start=np.array([[0], [5]]))
    >>> found.centres.ravel(), found.groups.tolist()
    (array([1.5, 9. ]), [0, 0, 1, 1, 1])
    """
    path = [np.array(start, dtype=float)]
    while True:
        centres = path[-1]
        groups, moved = nearest_centres(X, centres), centres.copy()
        for number in np.unique(groups):
            moved[number] = X[groups == number].mean(axis=0)
        settled = np.array_equal(moved, centres)
        if settled or len(path) > rounds:
            spread = np.sum((X - centres[groups]) ** 2, axis=1).mean()
            return Clustering(np.array(path), groups, float(spread), settled)
        path.append(moved)
