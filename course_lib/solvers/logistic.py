"""The weights with the least log loss, by Newton's method.

Gradient descent reaches the same weights, in thousands of steps. Newton's method also uses the
curvature of the cost, and needs about ten.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import column_names, positive_number
from course_lib.common.wording import listed
from course_lib.solvers.basis import ROUNDING, Span, lengths, typical_row
from course_lib.solvers.classifiers import as_two_classes, sigmoid

MAX_STEPS = 1000
CERTAIN = 25  # Beyond this score, the other class has a probability of about 1e-11.
WAY_OUT = "A penalty always gives one best fit: try LogisticRegression(C=1.0)."


def logistic_regression(X: Any, y01: ArrayLike, C: float = math.inf) -> Vector:
    """Return the weights, intercept first, that minimise total log loss + sum(w**2) / (2 C).

    X has shape (n, p) and y01 holds 0 and 1. The default C is no penalty. Without one, classes
    that a line separates have no best fit, and raise ValueError.

    >>> logistic_regression([1, 2, 3, 4], [0, 1, 0, 1]).round(4)
    array([-2.2705,  0.9082])
    """
    names = column_names(X)
    X, y01 = as_two_classes(X, y01, "y01", low=0)
    strength = 0.0 if math.inf == C else 1 / positive_number(C, "C")
    if not strength:
        _require_independent(X, names or range(X.shape[1]))
    origin = typical_row(X)
    span = Span(X - origin)
    basis = span.basis(strength)
    rows = (2 * y01 - 1)[:, None] * np.column_stack([np.ones(len(X)), basis.features])
    weights, converged = _newton(rows, np.column_stack([np.zeros(span.rank), basis.penalty]))

    if not strength and _separated(X, rows @ weights):
        raise ValueError(
            "A line separates the two classes (some rows may lie exactly on it), so no finite best "
            f"fit exists: larger weights always lower the log loss further. {WAY_OUT}"
        )
    if not converged:
        raise ValueError(
            f"Logistic regression did not reach its minimum in {MAX_STEPS} steps. "
            "Standardise the features and use a stronger penalty, such as C=1.0."
        )
    slopes = basis.to_slopes @ weights[1:]
    return np.append(weights[0] - origin @ slopes, slopes)


def _newton(rows: Matrix, penalty: Matrix) -> tuple[Vector, bool]:
    """Minimise the cost below. `rows @ weights` is positive for rows on their own class's side."""

    def cost(weights: Vector) -> float:
        return np.logaddexp(0, -rows @ weights).sum() + np.sum((penalty @ weights) ** 2) / 2

    weights, penalized = np.zeros(rows.shape[1]), penalty.any()
    for _ in range(MAX_STEPS):
        margins, before = rows @ weights, cost(weights)
        if not penalized and margins.min() > 0:  # Every row is right: the weights would only grow.
            break
        wrong, right = sigmoid(-margins), sigmoid(margins)
        downhill = rows.T @ wrong - penalty.T @ (penalty @ weights)
        # The curvature is r.T @ r. Finding r by QR keeps twice the digits of multiplying it out.
        r = np.linalg.qr(np.vstack([np.sqrt(wrong * right)[:, None] * rows, penalty]), mode="r")
        inverse = np.linalg.pinv(r, rcond=1e-15)
        step = inverse @ (inverse.T @ downhill)
        if step @ downhill <= 1e-14 * min(before, 1):  # Twice what there is left to gain.
            return weights + step, True
        while cost(weights + step) > before * (1 + 1e-12):
            step /= 2
        weights = weights + step
    return weights, False


def _separated(X: Matrix, margins: Vector) -> bool:
    """Say whether the weights can grow for ever, given where Newton's method left the rows.

    Only rows still in doubt hold the weights back. If those all lie on one line (or plane),
    the fit can grow steeper about it at no cost.
    """
    doubtful = X[margins < CERTAIN]
    return bool(margins.min() > 0 or len(doubtful) <= X.shape[1] or _redundant(doubtful).any())


def _require_independent(X: Matrix, names: Sequence[str | int]) -> None:
    n, p = X.shape
    if n <= p:
        raise ValueError(
            f"X has {p:,} features and only {n:,} rows, too few for a single best fit. "
            f"Add rows, or drop features. {WAY_OUT}"
        )
    if culprits := [repr(names[j]) for j in np.flatnonzero(_redundant(X)).tolist()]:
        fault = (
            f"Column {culprits[0]} is constant"
            if len(culprits) == 1
            else f"Each of columns {listed(culprits)} is constant or follows from the others"
        )
        raise ValueError(f"{fault}, so many fits are equally good. Drop a column. {WAY_OUT}")


def _redundant(X: Matrix) -> np.ndarray:
    """Mark the columns that take part in some weighted sum which is the same in every row."""
    # Raw values carry rounding error in proportion to their size, so that is our yardstick.
    sizes = lengths(X)
    spread = (X - typical_row(X)) / np.where(sizes > 0, sizes, 1)
    _, variation, sums = np.linalg.svd(spread, full_matrices=False)
    constant = variation <= max(2e-15, 2 * ROUNDING * variation[0])
    share = lengths(sums[constant])
    return (share > 1e-6) | (share * lengths(spread) > 1e-13)
