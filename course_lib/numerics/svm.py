"""The linear support vector machine, fitted by an interior-point method.

The hinge loss has a corner, where gradient descent never settles. An interior-point method
rounds the corner off, takes a Newton step, and sharpens it again. It needs a few dozen steps,
each taking time in proportion to the number of rows.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import positive_number
from course_lib.numerics.guards.classifiers import as_two_classes
from course_lib.numerics.preconditioning import Span
from course_lib.numerics.rank import require_clear_of_rounding
from course_lib.numerics.scaling import typical_row, with_ones

MAX_STEPS = 500
TOLERANCE = 1e-12  # The cost ends within this fraction of its minimum.


def linear_svm(X: ArrayLike, y_signs: ArrayLike, C: float = 1.0) -> Vector:
    """Return the weights, intercept first, that minimise sum(w**2) / 2 + C * total hinge loss.

    X has shape (n, p) and y_signs holds -1 and 1. The intercept is not penalised. This is the
    objective of scikit-learn's `SVC(kernel="linear")`.

    >>> linear_svm([0, 1, 5, 6], [-1, -1, 1, 1]).round(4)
    array([-1.5,  0.5])
    """
    X, y_signs = as_two_classes(X, y_signs, "y_signs", low=-1)
    origin = typical_row(X)
    basis = Span(X - origin).basis(1 / positive_number(C, "C"))
    rows = y_signs[:, None] * with_ones(basis.features)
    penalty = np.column_stack([np.zeros(len(basis.penalty)), basis.penalty])
    weights = _interior_point(rows, penalty)[1:]
    if np.all(abs(weights) <= 1e-9 * abs(basis.features).max(axis=0)):
        weights[:] = 0  # No line beats always giving one answer. What is left is rounding error.

    # Each row's hinge bends at one value of the intercept, and the total is least between two
    # neighbouring bends. Where they differ, the fair choice is halfway.
    scores = basis.features @ weights
    by_bend = np.lexsort((-scores, y_signs - scores))
    positives = np.count_nonzero(y_signs > 0)
    pair = by_bend[positives - 1 : positives + 1]
    intercept = y_signs[pair].mean() - scores[pair].mean()
    slopes = basis.to_slopes @ weights
    height = intercept - origin @ slopes

    # In the user's units, rounding can push a row on the margin inside it. Where the least cost is
    # tiny, that loss would dwarf it, so we steepen the scores by a little more than the rounding.
    near = y_signs * (scores + intercept) < 2
    require_clear_of_rounding(X[near], slopes)
    drift = np.abs(height + X[near] @ slopes - (scores + intercept)[near]).max()
    rounding = np.finfo(float).eps * (np.abs(X[near]).max(axis=0) @ np.abs(slopes))
    return np.append(height, slopes) * (1 + 2 * (drift + rounding))


def _interior_point(rows: Matrix, penalty: Matrix) -> Vector:
    """Minimise sum((penalty @ w)**2) / 2 + sum(max(0, 1 - rows @ w)), by Mehrotra's method.

    Each row has two gaps and two forces, all kept positive:

        gaps[0], its room beyond the margin       forces[0], how hard it pushes on the line
        gaps[1], its hinge loss                   forces[1], which is 1 - forces[0]

    At the minimum the pushes balance the penalty, and every gap times its force is zero: a row
    with room does not push, and a row with a loss pushes with all it has.
    """
    weights = np.zeros(rows.shape[1])
    gaps = np.ones((2, len(rows))) * [[1], [2]]  # Always rows @ w = 1 + room - loss.
    forces = np.full_like(gaps, 0.5)
    imbalance = float(len(rows))  # A bound on the force that the start leaves unbalanced.
    for _ in range(MAX_STEPS):
        products = gaps * forces
        cost = np.sum((penalty @ weights) ** 2) / 2 + gaps[1].sum()
        if products.sum() + imbalance <= TOLERANCE * cost:
            return weights
        if cost < 1e-200:  # Much smaller, and the next step would not fit in a float.
            break

        # A predictor step aims at products of zero. Its progress sets the corrector step's aim.
        newton = _Newton(rows, penalty, weights, gaps, forces)
        _, d_gaps, d_forces, size = newton.step(-products)
        reached = np.mean((gaps + size * d_gaps) * (forces + size * d_forces))
        aim = reached * (reached / products.mean()) ** 2
        d_weights, d_gaps, d_forces, size = newton.step(aim - products - size * d_gaps * d_forces)

        size *= 0.99  # Stop short of zero: stay in the interior.
        weights = weights + size * d_weights
        gaps, forces = gaps + size * d_gaps, forces + size * d_forces
        imbalance *= 1 - size
    raise ValueError(
        "The SVM did not reach its minimum. Standardise the features, or use a smaller C."
    )


class _Newton:
    """The conditions for the minimum, made linear around the current point."""

    def __init__(
        self, rows: Matrix, penalty: Matrix, weights: Vector, gaps: Matrix, forces: Matrix
    ) -> None:
        self.rows, self.gaps, self.forces = rows, gaps, forces
        self.stiffness = 1 / (gaps / forces).sum(axis=0)
        self.unbalanced = rows.T @ forces[0] - penalty.T @ (penalty @ weights)
        stacked = np.vstack([np.sqrt(self.stiffness)[:, None] * rows, penalty])
        self.inverse = np.linalg.inv(np.linalg.qr(stacked, mode="r"))

    def step(self, change: Matrix) -> tuple[Vector, Matrix, Matrix, float]:
        """Find the step that alters gaps * forces by `change`, and the share of it allowed."""
        wanted = change[0] / self.forces[0] - change[1] / self.forces[1]
        pull = self.unbalanced + self.rows.T @ (self.stiffness * wanted)
        d_weights = self.inverse @ (self.inverse.T @ pull)
        d_push = self.stiffness * (wanted - self.rows @ d_weights)
        d_forces = np.array([d_push, -d_push])
        d_gaps = (change - self.gaps * d_forces) / self.forces
        overshoot = max(1, -(d_gaps / self.gaps).min(), -(d_forces / self.forces).min())
        return d_weights, d_gaps, d_forces, 1 / overshoot
