"""Detect columns that are linearly dependent, or so nearly dependent that a fit is unsafe."""

from typing import Any, NamedTuple

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.scaling import centre, lengths

ROUNDING = 2.0**-50  # what a few float operations leave in a column, relative to its length
MAX_ROUNDING_SHARE = 1e-6  # A fit that rounding could move by more than this share is refused.


def is_dependent(remainder: Any, weights: np.ndarray, rounding: np.ndarray) -> bool:
    """Whether `remainder`, the length of a weighted sum of columns, is within rounding error."""
    return bool(remainder <= np.abs(weights) @ rounding)


class Directions(NamedTuple):
    """X as `units @ amounts`, with as few perpendicular unit columns as it needs."""

    units: Matrix
    amounts: Matrix
    repeats: dict[int, list[int]]  # each dependent column, and the earlier ones that it repeats


def gram_schmidt(X: Matrix, sizes: Vector) -> Directions:
    """Split each column into what those before it explain, and what is new.

    `sizes` are the lengths that the columns' rounding is relative to.
    """
    most = min(X.shape)
    units, amounts = np.zeros((len(X), most), order="F"), np.zeros((most, X.shape[1]))
    recipes = np.zeros((most, most))  # Column k makes unit k from the kept columns, of length 1.
    kept: list[int] = []
    repeats, own = {}, lengths(X)
    own[own == 0] = 1
    rounding = ROUNDING * sizes / own
    for j, length in enumerate(own):
        rank, rest = len(kept), X[:, j] / length
        for _ in range(2):  # The second pass removes what rounding left behind in the first.
            shared = rest @ units[:, :rank]
            rest -= units[:, :rank] @ shared
            amounts[:rank, j] += shared
        weights = np.append(-recipes[:rank, :rank] @ amounts[:rank, j], 1)
        new = np.linalg.norm(rest)
        if rank == most or is_dependent(new, weights, rounding[[*kept, j]]):
            repeats[j] = np.array(kept)[np.abs(weights[:-1]) > max(1e-8, rounding[j])].tolist()
        else:
            units[:, rank], amounts[rank, j] = rest / new, new
            recipes[: rank + 1, rank] = weights / new
            kept.append(j)
    return Directions(units[:, : len(kept)], amounts[: len(kept)] * own, repeats)


def dependent_columns(X: Matrix, intercept: bool = True) -> dict[int, list[int]]:
    """Each column that is a weighted sum of earlier ones (and of the ones), and which those are.

    >>> dependent_columns(np.array([[1.0, 7, 274.15], [2, 7, 275.15], [4, 7, 277.15]]))
    {1: [], 2: [0]}
    """
    return gram_schmidt(centre(X)[0] if intercept else X, lengths(X)).repeats


def is_ordinary(X: Matrix, condition: float, intercept: bool = True) -> bool:
    """Whether a textbook formula is safe: X has moderate values and at most this `condition`."""
    if len(X) <= X.shape[1]:
        return False
    moved = centre(X)[0] if intercept else X
    gram = moved.T @ moved
    spread = np.sqrt(gram.diagonal())
    if not np.all((spread > 1e-50) & (spread < 1e50) & (spread > 1e-3 * np.abs(X[0]))):
        return False
    squares = np.linalg.eigvalsh(gram / spread / spread[:, None])
    return bool(squares[-1] < condition**2 * squares[0])


def require_clear_of_rounding(X: Matrix, slopes: Matrix, scale: float = 1.0) -> None:
    """Raise if the rounding error in `X @ slopes` could be significant compared with `scale`."""
    rounding = np.finfo(float).eps * np.abs(X).max(axis=0) @ np.abs(slopes)
    if not np.all(rounding <= MAX_ROUNDING_SHARE * scale):
        raise ValueError(
            "Rounding would spoil this fit: its weights must cancel each other almost exactly, as "
            "they do for raw powers of a year, or for a feature that varies little beside its "
            "size. Standardise the features, and do so before you take any powers of them."
        )
