"""Ridge and lasso: least squares plus a price on large slopes. The intercept goes free.

`alpha` is the penalty lambda, and means what it means in scikit-learn:

    ridge minimises  RSS      + alpha * sum(w**2)
    lasso minimises  MSE / 2  + alpha * sum(|w|)
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, as_vector, positive_number
from course_lib.solvers.basis import Span, centre, lengths

MAX_ROUNDS = 5_000
NEWCOMERS = 10  # How many zero weights may join the lasso's fit in one round.


def ridge(X: ArrayLike, y: ArrayLike, alpha: float, fit_intercept: bool = True) -> Vector:
    """Return the ridge weights, intercept first, for X of shape (n, p) and y of shape (n,).

    >>> ridge([1, 2, 3, 4], [3, 5, 7, 9], alpha=1).round(4)
    array([1.8333, 1.6667])
    """
    return ridge_path(X, y, [positive_number(alpha, "alpha", zero=True)], fit_intercept)[0]


def ridge_path(X: ArrayLike, y: ArrayLike, alphas: ArrayLike, fit_intercept: bool = True) -> Matrix:
    """Return one row of ridge weights, intercept first, for each penalty in `alphas`.

    The textbook solves (X^T X + alpha I) w = X^T y on centred data. We solve the same equation
    in coordinates where the matrix on the left is the identity, which leaves only X^T y.

    >>> ridge_path([1, 2, 3, 4], [3, 5, 7, 9], [0, 5]).round(4)
    array([[1. , 2. ],
           [3.5, 1. ]])
    """
    X, y, x_means, y_mean = _centred(X, y, fit_intercept)
    span = Span(X)
    bases = (span.basis(alpha) for alpha in _penalties(alphas))
    slopes = np.array([basis.to_slopes @ (basis.features.T @ y) for basis in bases])
    return np.column_stack([y_mean - slopes @ x_means, slopes])


def soft_threshold(value: ArrayLike, amount: ArrayLike) -> Vector:
    """Move each value towards zero by `amount`, and stop at zero. This is why lasso drops features.

    >>> soft_threshold([-3, 0.5, 2], 1)
    array([-2.,  0.,  1.])
    """
    return np.subtract(value, np.clip(value, np.negative(amount), amount), dtype=float)


def lasso(X: ArrayLike, y: ArrayLike, alpha: float, fit_intercept: bool = True) -> Vector:
    """Return the lasso weights, intercept first, for X of shape (n, p) and y of shape (n,).

    >>> lasso([[1, 0], [2, 1], [3, 1], [4, 0]], [3, 5, 7, 9], alpha=0.5).round(4)
    array([2. , 1.6, 0. ])
    """
    return lasso_path(X, y, [positive_number(alpha, "alpha", zero=True)], fit_intercept)[0]


def lasso_path(X: ArrayLike, y: ArrayLike, alphas: ArrayLike, fit_intercept: bool = True) -> Matrix:
    """Return one row of lasso weights, intercept first, for each penalty in `alphas`.

    The fits run from the largest penalty to the smallest, each starting where the last ended.

    >>> lasso_path([1, 2, 3, 4], [3, 5, 7, 9], [0.5, 10]).round(4)
    array([[2. , 1.6],
           [6. , 0. ]])
    """
    X, y, x_means, y_mean = _centred(X, y, fit_intercept)
    alphas = _penalties(alphas)
    n, p = X.shape
    # Give every column length 1, and rescale its price to match: the problem stays the same.
    scales = lengths(X)
    scales[scales == 0] = 1
    X = X / scales
    if n > p + 1:  # Rotating the rows keeps the RSS, and packs the data into p + 1 of them.
        packed = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
        X, y = packed[:, :-1], packed[:, -1]

    weights, slopes = np.zeros(p), np.zeros((len(alphas), p))
    for i in np.argsort(-alphas):
        weights = coordinate_descent(X, y, n * alphas[i] / scales, start=weights)
        slopes[i] = weights / scales
    return np.column_stack([y_mean - slopes @ x_means, slopes])


def coordinate_descent(X: Matrix, y: Vector, prices: Vector, start: Vector) -> Vector:
    """Minimise RSS / 2 + sum(prices * |w|), one weight at a time. X's columns have length 1.

    The residuals pull on each weight with a force of `column @ residuals`. At the minimum, and
    only there, that pull equals the price for a weight in use, and is within the price for a
    weight at zero. We stop when this holds to rounding error.
    """
    weights = start.copy()
    residuals = y - X @ weights
    rounding = 1e-14 * lengths(y)
    for round_ in range(MAX_ROUNDS):
        pull = X.T @ residuals
        in_use = weights != 0
        unmet = np.where(in_use, abs(pull - prices * np.sign(weights)), abs(pull) - prices)
        # Columns that are almost copies make rounding error larger, so the test eases slowly.
        tolerance = rounding * (1 + min(round_, 1000) ** 2 / 10)
        if unmet.max() <= tolerance:
            return weights

        waiting = np.flatnonzero(~in_use & (unmet > tolerance))
        newcomers = waiting[np.argsort(-unmet[waiting])[:NEWCOMERS]]
        for j in [*np.flatnonzero(in_use), *newcomers]:
            best = soft_threshold(weights[j] + X[:, j] @ residuals, prices[j])
            residuals -= X[:, j] * (best - weights[j])
            weights[j] = best
        for _ in range(2):  # The second slide mends the rounding error of the first.
            weights, residuals = _slide(X, prices, weights, residuals)
    raise ValueError(
        f"The lasso did not reach its minimum in {MAX_ROUNDS:,} rounds, because some features are "
        "almost copies of others. Use a larger alpha, standardise the features, or drop some."
    )


def _slide(X: Matrix, prices: Vector, weights: Vector, residuals: Vector) -> tuple[Vector, Vector]:
    """Move all the weights in use to their joint best, dropping any that reach zero on the way.

    Between correlated features, one weight at a time zigzags for millions of rounds. While no
    sign changes the cost is a plain bowl, so we can solve for its bottom and go straight there.
    """
    weights = weights.copy()
    while (used := np.flatnonzero(weights)).size:
        columns, current = X[:, used], weights[used]
        # The tiny extra rows keep the equations solvable when columns repeat each other.
        r = np.linalg.qr(np.vstack([columns, 1e-13 * np.eye(len(used))]), mode="r")
        downhill = columns.T @ residuals - prices[used] * np.sign(current)
        inverse = np.linalg.inv(r)
        step = inverse @ (inverse.T @ downhill)

        overshoot = -step / current  # Above 1, the step would carry this weight through zero.
        first = np.argmax(overshoot)
        step /= max(overshoot[first], 1)
        weights[used] += step
        residuals = residuals - columns @ step
        if overshoot[first] < 1:
            break
        weights[used[first]] = 0
    return weights, residuals


def _centred(
    X: ArrayLike, y: ArrayLike, fit_intercept: bool
) -> tuple[Matrix, Vector, Vector, Vector | float]:
    """Centre X and y, which takes the intercept out of the problem and so out of the penalty."""
    X, y = as_data(X, y)
    if not fit_intercept:
        return X, y, np.zeros(X.shape[1]), 0.0
    (X, x_means), (y, y_mean) = centre(X), centre(y)
    return X, y, x_means, y_mean


def _penalties(alphas: ArrayLike) -> Vector:
    values = as_vector(alphas, "alphas")
    return np.array([positive_number(alpha, "alpha", zero=True) for alpha in values.tolist()])
