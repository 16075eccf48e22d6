"""From a weighted sum to a decision: the losses, their gradient and the perceptron.

A row's score is its weighted sum w0 + w1 x1 + ... + wp xp. Formulas about probabilities write
the two classes as 0 and 1 (`y01`); formulas about sides of a line write -1 and +1 (`y_signs`).
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, as_pair, whole_number
from course_lib.solvers.features import add_ones

MAX_EPOCHS = 1_000_000


def sigmoid(scores: ArrayLike) -> Vector:
    """Turn scores into probabilities: 1 / (1 + exp(-score)), written so that nothing overflows.

    >>> sigmoid([-1000, 0, 2]).round(4)
    array([0.    , 0.5   , 0.8808])
    """
    scores = np.asarray(scores, dtype=float)
    if np.isnan(scores).any():
        raise ValueError("scores has missing values (NaN). Every score must be a number.")
    return np.exp(-np.logaddexp(0, -scores))


def log_loss(y01: ArrayLike, scores: ArrayLike) -> float:
    """Return the mean of -log(probability given to the true class), from raw scores.

    Working from scores keeps the loss finite where the probability would round to 0 or 1.

    >>> round(log_loss([0, 1], [0, 0]), 4), log_loss([0], [1000])
    (0.6931, 1000.0)
    """
    y01, scores = as_pair(y01, scores, names=("y01", "scores"))
    require_codes(y01, "y01", low=0)
    return float(np.mean(np.logaddexp(0, -(2 * y01 - 1) * scores)))


def log_loss_gradient(weights: Vector, design: Matrix, y01: Vector) -> Vector:
    """Return the gradient of the log loss. `design` has its column of ones.

    It is the gradient of least squares, with the prediction passed through the sigmoid.

    >>> log_loss_gradient(np.zeros(2), np.array([[1.0, 1], [1, 3]]), np.array([0, 1]))
    array([ 0. , -0.5])
    """
    design, y01 = as_data(design, y01)
    require_codes(y01, "y01", low=0)
    if np.shape(weights) != design.shape[1:]:
        raise ValueError(
            f"weights has shape {np.shape(weights)}, but design has shape {design.shape}. "
            "Give one weight for each column, the column of ones included."
        )
    errors = sigmoid(design @ weights) - y01
    return design.T @ errors / len(y01)


def hinge_loss(y_signs: ArrayLike, scores: ArrayLike) -> float:
    """Return the mean of max(0, 1 - sign * score): nothing for a row beyond the margin.

    >>> hinge_loss([1, 1, -1], [2.0, 0.5, 1.5])
    1.0
    """
    y_signs, scores = as_pair(y_signs, scores, names=("y_signs", "scores"))
    require_codes(y_signs, "y_signs", low=-1)
    return float(np.mean(np.maximum(0, 1 - y_signs * scores)))


def perceptron(X: ArrayLike, y_signs: ArrayLike, epochs: int = 1000, seed: int = 0) -> Vector:
    """Return weights, intercept first, by the perceptron rule: on a mistake, add sign * row.

    An epoch visits the rows that are wrong, in random order. Given enough epochs, the rule finds
    a line that separates the classes if there is one. Otherwise it never settles, so we return
    the best weights seen. It is quickest on standardised features.

    >>> perceptron([-1, 1], [-1, 1])
    array([0., 2.])
    """
    X, y_signs = as_two_classes(X, y_signs, "y_signs", low=-1)
    epochs = whole_number(epochs, "epochs", 1, MAX_EPOCHS)
    random = np.random.default_rng(whole_number(seed, "seed"))
    rows = y_signs[:, None] * add_ones(X)  # Right when row @ w > 0.

    def mistakes(weights: Vector) -> int:
        return int(np.count_nonzero(rows @ weights <= 0))

    weights, total, best = np.zeros((3, rows.shape[1]))
    best[0] = 1 if y_signs.sum() > 0 else -1  # The one to beat: always say the commoner class.
    for _ in range(epochs):
        for row in rows[random.permutation(np.flatnonzero(rows @ weights <= 0))]:
            if row @ weights <= 0:
                weights = weights + row
                total += weights
        if mistakes(weights) == 0:
            return weights
        # The total points the same way as the average of all the weights so far, which is steadier.
        best = min(best, weights, total / max(abs(total).max(), 1), key=mistakes)
    return best


def require_codes(y: Vector, name: str, low: int) -> None:
    """Refuse labels other than `low` and 1."""
    strays = y[(y != low) & (y != 1)]
    if strays.size:
        raise ValueError(f"{name} must hold only {low} and 1, but it holds {strays[0]:g}.")


def as_two_classes(X: ArrayLike, y: ArrayLike, name: str, low: int) -> tuple[Matrix, Vector]:
    """Check the data for a fit: the labels are `low` and 1, and both occur."""
    X, y = as_data(X, y)
    require_codes(y, name, low)
    if y.min() == y.max():
        raise ValueError(f"{name} is {y[0]:g} in every row. A classifier needs both classes.")
    return X, y
