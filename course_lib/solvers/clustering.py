"""k-means: give each row to its nearest centre, move each centre to the mean of its rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_matrix, whole_number
from course_lib.common.wording import counted

MAX_CENTRES = 100
MAX_ROUNDS = 1_000
LARGEST = 1e100  # beyond this size, or below its inverse, squared distances do not fit in a float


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


def nearest_centres(X: ArrayLike, centres: ArrayLike) -> NDArray[np.intp]:
    """For each row of X, shape (n, p), the number of the nearest of the centres, shape (k, p).

    A tie goes to the first.

    >>> nearest_centres([[0, 1], [9, 9], [1, 0]], centres=[[8, 8], [0, 0]]).tolist()
    [1, 0, 1]
    """
    return _nearest(*_checked(X, centres, "centres"))[0]


def kmeans(X: ArrayLike, start: ArrayLike, rounds: int = 300) -> Clustering:
    """Group the rows of X, shape (n, p), about k centres that begin at `start`, shape (k, p).

    A centre that no row is nearest to stays where it is. Distances are in X's own units, so a
    column of large numbers outweighs one of small numbers unless you standardise first.

    >>> found = kmeans([1, 2, 6, 7, 14], start=[0, 5])
    >>> found.centres.ravel(), found.groups.tolist()
    (array([1.5, 9. ]), [0, 0, 1, 1, 1])
    """
    X, centres = _checked(X, start, "start")
    path = [centres]
    groups, squares = _nearest(X, centres)
    for _ in range(whole_number(rounds, "rounds", 1, MAX_ROUNDS)):
        centres = _means(X, groups, centres)
        if np.array_equal(centres, path[-1]):
            break
        path.append(centres)
        groups, squares = _nearest(X, centres)
    settled = np.array_equal(_means(X, groups, centres), centres)
    return Clustering(np.array(path), groups, float(squares.mean()), settled)


def _nearest(X: Matrix, centres: Matrix) -> tuple[NDArray[np.intp], Vector]:
    """Each row's nearest centre, and the squared distance to it."""
    groups, least = np.zeros(len(X), dtype=np.intp), np.full(len(X), np.inf)
    for number, centre in enumerate(centres):
        squares = np.sum((X - centre) ** 2, axis=1)
        groups[squares < least] = number
        least = np.minimum(least, squares)
    return groups, least


def _means(X: Matrix, groups: NDArray[np.intp], centres: Matrix) -> Matrix:
    moved = centres.copy()
    for number in np.flatnonzero(np.bincount(groups)):
        moved[number] = X[groups == number].mean(axis=0)
    return moved


def _checked(X: ArrayLike, centres: ArrayLike, name: str) -> tuple[Matrix, Matrix]:
    if isinstance(centres, int):
        raise ValueError(f"{name} must hold the position of each centre, not how many there are.")
    X, centres = as_matrix(X), as_matrix(centres, name)
    if centres.shape[1] != X.shape[1]:
        raise ValueError(
            f"X has {counted(X.shape[1], 'column')} and {name} has {centres.shape[1]}. "
            f"Give {name} a row for each centre, with a number for each column of X."
        )
    if len(centres) > MAX_CENTRES:
        raise ValueError(f"There are {len(centres):,} centres, and the limit is {MAX_CENTRES}.")
    size = max(np.abs(X).max(), np.abs(centres).max())
    if size and not 1 / LARGEST < size < LARGEST:
        raise ValueError(
            f"The largest number is {size:.3g} in size, and the limits are {1 / LARGEST:g} and "
            f"{LARGEST:g}. Change the units first."
        )
    return np.asfortranarray(X), centres  # stored by columns, the sums along a row are quicker
