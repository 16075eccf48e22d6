"""Logistic regression by Newton's method, with safeguards for badly scaled or separable data."""

from collections.abc import Sequence

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.wording import listed
from course_lib.numerics.preconditioning import Span
from course_lib.numerics.rank import dependent_columns, require_clear_of_rounding
from course_lib.numerics.scaling import typical_row, with_ones

MAX_STEPS = 1000
CERTAIN = 25  # Beyond this score, the other class has a probability of about 1e-11.
PENALTY_ADVICE = "A penalty always gives one best fit: try LogisticRegression(C=1.0)."


def least_log_loss(X: Matrix, y01: Vector, strength: float) -> Vector:
    """The weights, intercept first, that minimise total log loss + strength * sum(w**2) / 2."""
    origin = typical_row(X)
    span = Span(X - origin)
    basis = span.basis(strength)
    rows = (2 * y01 - 1)[:, None] * with_ones(basis.features)
    weights, converged = _newton(rows, np.column_stack([np.zeros(span.rank), basis.penalty]))

    if not strength and _separated(X, rows @ weights):
        raise ValueError(
            "A line separates the two classes (some rows may lie exactly on it), so no finite best "
            f"fit exists: larger weights always lower the log loss further. {PENALTY_ADVICE}"
        )
    if not converged:
        raise ValueError(
            f"Logistic regression did not reach its minimum in {MAX_STEPS} steps. "
            "Standardise the features and use a stronger penalty, such as C=1.0."
        )
    slopes = basis.to_slopes @ weights[1:]
    require_clear_of_rounding(X, slopes, max(1, np.abs(rows @ weights).max()))
    return np.append(weights[0] - origin @ slopes, slopes)


def separable(rows: Matrix) -> bool:
    """Whether some weights make every entry of `rows @ weights` positive."""
    no_penalty = np.zeros((0, rows.shape[1]))
    weights, _ = _newton(rows, no_penalty)
    return bool((rows @ weights).min() > 0)


def _newton(rows: Matrix, penalty: Matrix) -> tuple[Vector, bool]:
    """Minimise the cost below. `rows @ weights` is positive for rows on their own class's side."""

    def cost(weights: Vector) -> float:
        return np.logaddexp(0, -rows @ weights).sum() + np.sum((penalty @ weights) ** 2) / 2

    weights, penalized = np.zeros(rows.shape[1]), penalty.any()
    for _ in range(MAX_STEPS):
        margins, before = rows @ weights, cost(weights)
        if not penalized and margins.min() > 0:  # Every row is right: the weights would only grow.
            break
        wrong, right = 1 / (1 + np.exp([margins, -margins]))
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
    """Whether a line separates the classes, judged by the margins after Newton's method.

    Only rows with an uncertain class limit the weights. If those all lie on one line (or plane),
    the weights can grow without limit and the loss does not rise.
    """
    doubtful = X[margins < CERTAIN]
    return bool(margins.min() > 0 or len(doubtful) <= X.shape[1] or dependent_columns(doubtful))


def require_one_best_fit(X: Matrix, names: Sequence[str | int]) -> None:
    """Raise if, with no penalty, many different weights would give the same scores."""
    n, p = X.shape
    if n <= p:
        raise ValueError(
            f"X has {p:,} features and only {n:,} rows, too few for a single best fit. "
            f"Add rows, or drop features. {PENALTY_ADVICE}"
        )
    involved = {j for column, sources in dependent_columns(X).items() for j in [column, *sources]}
    if culprits := [repr(names[j]) for j in sorted(involved)]:
        fault = (
            f"Column {culprits[0]} is constant"
            if len(culprits) == 1
            else f"Each of columns {listed(culprits)} is constant or follows from the others"
        )
        raise ValueError(f"{fault}, so many fits are equally good. Drop a column. {PENALTY_ADVICE}")
