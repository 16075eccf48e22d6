"""Polynomials of every degree at once, quickly enough to refit them in each frame."""

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.explorers.kit.error_messages import Trouble

ROUNDING = 1e-9  # a power that adds less than this to the lower ones adds nothing


def perpendicular_powers(x: Vector, elsewhere: Vector, degree: int) -> tuple[Matrix, Matrix]:
    """Polynomials of degree 0, 1, 2, ..., one a row: their values at x, and at `elsewhere`.

    At x the rows are perpendicular and of length 1. So their least-squares weights are `at_x @ y`,
    and the first d + 1 terms are the fit of degree d. There are fewer than degree + 1 rows if x has
    too few different values. This is the Arnoldi process: multiply the last row by x, and remove
    what the earlier rows already hold.

    >>> at_x, at_ten = perpendicular_powers(np.array([1.0, 2, 3]), np.array([10.0]), degree=5)
    >>> (at_x @ [1, 4, 9] @ at_ten).round(6)
    array([100.])
    """
    n = len(x)
    scaled = (np.concatenate([x, elsewhere]) - x.mean()) / (np.ptp(x) or 1)
    powers = np.empty((min(degree + 1, len(np.unique(x))), len(scaled)))
    powers[0] = 1 / np.sqrt(n)
    for d in range(1, len(powers)):
        new = scaled * powers[d - 1]
        for _ in range(2):  # the second pass removes what rounding left behind in the first
            new -= powers[:d, :n] @ new[:n] @ powers[:d]
        length = np.linalg.norm(new[:n])
        if length < ROUNDING or np.abs(new).max() > 1e80 * length:
            return powers[:d, :n], powers[:d, n:]
        powers[d] = new / length
    return powers[:, :n], powers[:, n:]


def require_degree(degree: int, powers: Matrix, rows: str) -> None:
    """Say so if these rows cannot decide a polynomial of this degree."""
    if degree >= len(powers):
        raise Trouble(
            f"Degree {degree} needs {degree + 1} clearly different values of x, and {rows} "
            f"have {len(powers)}. Lower the degree, or use more rows."
        )
