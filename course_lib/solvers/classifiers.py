"""Linear classifiers: their loss functions, and algorithms that find their weights.

A row's score is its weighted sum w0 + w1 x1 + ... + wp xp. Formulas about probabilities write
the two classes as 0 and 1 (`y01`); formulas about sides of a line write -1 and +1 (`y_signs`).
"""

import numpy as np

from course_lib.solvers.features import add_ones


def sigmoid(scores: np.ndarray) -> np.ndarray:
    """Turn scores into probabilities.

    >>> sigmoid(np.array([-50, 0, 2])).round(4)
    array([0.    , 0.5   , 0.8808])
    """
    return 1 / (1 + np.exp(-scores))


def log_loss(y01: np.ndarray, scores: np.ndarray) -> float:
    """The mean of -log(probability given to the true class), from raw scores.

    That is log(1 + exp(-sign * score)). `np.logaddexp` keeps it finite even where the probability
    would round to 0 or 1.

    >>> round(log_loss(np.array([0, 1]), np.zeros(2)), 4), log_loss(np.zeros(1), np.array([1000]))
    (0.6931, 1000.0)
    """
    signs = 2 * y01 - 1
    return float(np.mean(np.logaddexp(0, -signs * scores)))


def log_loss_gradient(weights: np.ndarray, design: np.ndarray, y01: np.ndarray) -> np.ndarray:
    """The gradient of the log loss. `design` has its column of ones.

    It is the gradient of least squares, with the prediction passed through the sigmoid.

    >>> log_loss_gradient(np.zeros(2), np.array([[1.0, 1], [1, 3]]), np.array([0, 1]))
    array([ 0. , -0.5])
    """
    errors = sigmoid(design @ weights) - y01
    return design.T @ errors / len(y01)


def logistic_regression(X: np.ndarray, y01: np.ndarray, C: float = np.inf) -> np.ndarray:
    """The weights, intercept first, that minimise total log loss + sum(w**2) / (2 C).

    The default C is no penalty. Without one, classes that a line separates have no best fit.
    Gradient descent would take thousands of steps. Newton's method divides the gradient by the
    curvature, and takes about ten. If those steps fail, the library uses a safer version.

    >>> logistic_regression(np.array([1, 2, 3, 4]), np.array([0, 1, 0, 1])).round(4)
    array([-2.2705,  0.9082])
    """
    design = add_ones(X)
    weights, penalties = np.zeros(design.shape[1]), np.full(design.shape[1], 1 / C)
    penalties[0] = 0  # The intercept is not penalised.
    for _ in range(20):
        chances = sigmoid(design @ weights)
        slope = design.T @ (chances - y01) + penalties * weights
        curvature = (design.T * chances * (1 - chances)) @ design + np.diag(penalties)
        step = np.linalg.solve(curvature, slope)
        weights = weights - step
        if np.abs(design @ step).max() < 1e-9:
            return weights
    raise ValueError("The weights did not settle. Does a line separate the classes?")


def hinge_loss(y_signs: np.ndarray, scores: np.ndarray) -> float:
    """The mean of max(0, 1 - sign * score): nothing for a row beyond the margin.

    >>> hinge_loss(np.array([1, 1, -1]), np.array([2.0, 0.5, 1.5]))
    1.0
    """
    return float(np.mean(np.maximum(0, 1 - y_signs * scores)))


def perceptron(X: np.ndarray, y_signs: np.ndarray, epochs: int = 1000, seed: int = 0) -> np.ndarray:
    """The weights, intercept first, by the perceptron rule: on a mistake, add sign * row.

    An epoch visits the rows that are wrong, in random order. Given enough epochs, the rule finds
    a line that separates the classes if there is one. Otherwise it never settles, so we return
    the best weights seen. It is quickest on standardised features.

    >>> perceptron(np.array([-1, 1]), np.array([-1, 1]))
    array([0., 2.])
    """
    random = np.random.default_rng(seed)
    rows = y_signs[:, None] * add_ones(X)  # Right when row @ w > 0.

    def mistakes(weights: np.ndarray) -> int:
        return int(np.count_nonzero(rows @ weights <= 0))

    weights, total, best = np.zeros((3, rows.shape[1]))
    best[0] = 1 if y_signs.sum() > 0 else -1  # Start by always predicting the commoner class.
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
