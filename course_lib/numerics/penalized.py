"""Ridge and lasso for any data: repeated columns, far-apart units, more features than rows."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.preconditioning import Span
from course_lib.numerics.rank import require_clear_of_rounding
from course_lib.numerics.scaling import centre, lengths

MAX_ROUNDS = 5_000
MAX_ENTERING = 10  # How many zero weights may join the lasso's fit in one round.


def fit_path(
    find_slopes: Callable[..., Matrix], X: Matrix, y: Vector, alphas: Vector, fit_intercept: bool
) -> Matrix:
    """A row of weights for each penalty. Centring takes the intercept out of the problem."""
    dx, x_means = centre(X) if fit_intercept else (X, np.zeros(X.shape[1]))
    dy, y_mean = centre(y) if fit_intercept else (y, np.zeros(()))
    slopes = find_slopes(dx, dy, alphas)
    require_clear_of_rounding(X, slopes.T, np.abs(dy).max())
    return np.column_stack([y_mean - slopes @ x_means, slopes])


def ridge_slopes(X: Matrix, y: Vector, alphas: Vector) -> Matrix:
    """Solve (X^T X + alpha I) w = X^T y in coordinates where that matrix is the identity."""
    span = Span(X)
    return np.array([basis.to_slopes @ (basis.features.T @ y) for basis in map(span.basis, alphas)])


def lasso_slopes(X: Matrix, y: Vector, alphas: Vector) -> Matrix:
    """Run from the largest penalty to the smallest, each fit starting where the last ended."""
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
        prices = n * alphas[i] / scales
        # Columns with a negligible penalty must be distinguishable without it. This raises if not.
        if (free := prices < 1e-9 * lengths(y)).any():
            Span(X[:, free]).basis(strength=0)
        weights = coordinate_descent(X, y, prices, start=weights)
        slopes[i] = weights / scales
    return slopes


def _interior_point_start(X: Matrix, y: Vector, prices: Vector) -> Vector:
    """Weights near the minimum, in about twenty steps however many of them are in use.

    This is an interior-point method, as for the SVM. Each weight is `parts[0] - parts[1]`, and
    `rooms` say how far the pull on it is from its price, upwards and downwards. All are kept
    positive, and at the minimum each part times its room is zero.
    """
    size, signs = lengths(y), np.array([[1], [-1]])
    y, prices = y / size, prices / size
    parts, rooms = np.full((2, len(prices)), len(y) ** -0.5), np.array([prices, prices])
    residuals = np.zeros(len(y))
    for _ in range(50):
        products, change = parts * rooms, -parts * rooms
        if not products.sum() > 1e-10 * np.sum(parts * prices):
            break
        scaled = X * np.sqrt((parts / rooms).sum(axis=0))
        stiffness = scaled @ scaled.T + np.eye(len(y))
        for _ in range(2):  # a predictor step, and then a corrector step
            moved = (signs * (parts + change / rooms)).sum(axis=0)
            d_residuals = np.linalg.solve(stiffness, y - residuals - X @ moved)
            d_rooms = -signs * (d_residuals @ X)
            d_parts = (change - parts * d_rooms) / rooms
            step = 0.995 / max(1, -(d_parts / parts).min(), -(d_rooms / rooms).min())
            reached = np.mean((parts + step * d_parts) * (rooms + step * d_rooms))
            change = reached**3 / products.mean() ** 2 - products - step * d_parts * d_rooms
        parts, rooms = parts + step * d_parts, rooms + step * d_rooms
        residuals = residuals + step * d_residuals
    return np.where((parts > rooms / prices).any(axis=0), size * (parts[0] - parts[1]), 0)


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
        if round_ == 5 and len(waiting) > 2 * MAX_ENTERING and prices.all():  # It would take long.
            with suppress(np.linalg.LinAlgError):
                weights = _interior_point_start(X, y, prices)
                weights, residuals = _solve_active_set(X, prices, weights, y - X @ weights)
                continue
        entering = waiting[np.argsort(-unmet[waiting])[:MAX_ENTERING]]
        for j in [*np.flatnonzero(in_use), *entering]:
            unpenalised = weights[j] + X[:, j] @ residuals
            best = unpenalised - min(max(unpenalised, -prices[j]), prices[j])
            residuals -= X[:, j] * (best - weights[j])
            weights[j] = best
        for _ in range(2):  # The second pass corrects the rounding error of the first.
            weights, residuals = _solve_active_set(X, prices, weights, residuals)
    raise ValueError(
        f"The lasso did not reach its minimum in {MAX_ROUNDS:,} rounds, because some features are "
        "almost copies of others. Use a larger alpha, standardise the features, or drop some."
    )


def _solve_active_set(
    X: Matrix, prices: Vector, weights: Vector, residuals: Vector
) -> tuple[Vector, Vector]:
    """Move all the weights in use to their joint best, dropping any that reach zero on the way.

    Between correlated features, one weight at a time zigzags for millions of rounds. While no
    sign changes the cost is quadratic, so we can solve for its minimum directly.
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
