"""Exercises for lesson 09, regularization."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib import Ridge
from course_lib.practice.authoring import (
    ByHand,
    Choose,
    Matrix,
    Scalar,
    Vector,
    function,
    noisy_plane,
    repair,
)


@repair(
    "Repair the ridge cost",
    """This function should return the ridge cost. `weights` has the intercept first, `X` has no
    column of ones, and `penalty` is λ. It has two faults, both in the penalty. One of them lets
    slopes of +80 and −80 go free. Mend both.""",
    example=([1, 2], [[1], [2]], [3, 6], 10.0),
    inputs=[
        ([3, 2, -1], [[1, 0], [2, 5], [4, 1]], [4, 3, 12], 3.0),
        ([-5, 4, -4, 0.5], *noisy_plane(6, 3), 0.5),
        ([2.5, -3], *noisy_plane(9, 1), 7.0),
    ],
    hints=[
        "Which weights does the formula charge for? And is each one squared, or their total?",
        "`weights[1:]` holds the slopes. Square them before you add them up.",
        "The last term should be `penalty * np.sum(slopes**2)`.",
    ],
    why="""Each slope is squared before the sum, so that large slopes of opposite sign cannot hide
    behind each other. Those are the very ones that ridge is there to stop. The intercept only sets
    the average of the predictions, and goes free.""",
)
def repair_ridge_cost(weights: Vector, X: Matrix, y: Vector, penalty: float) -> Scalar:
    """The RSS plus the ridge penalty."""
    residuals = y - (weights[0] + X @ weights[1:])
    return np.sum(residuals**2) + penalty * np.sum(weights[1:] ** 2)


@repair_ridge_cost.broken
def _(weights: Vector, X: Matrix, y: Vector, penalty: float) -> Scalar:
    residuals = y - (weights[0] + X @ weights[1:])
    return np.sum(residuals**2) + penalty * np.sum(weights) ** 2


def _charging(charge: Callable[[Vector, float], Any]) -> Callable[..., Any]:
    """The cost with the right RSS, and this function of the weights and λ as its penalty."""
    return lambda w, X, y, penalty: repair_ridge_cost(w, X, y, 0) + charge(w, penalty)


repair_ridge_cost.alternative(_charging(lambda w, penalty: sum(penalty * v * v for v in w[1:])))
repair_ridge_cost.mistake(
    "still_intercept_penalised",
    _charging(lambda w, penalty: penalty * w @ w),
    "Each weight is now squared. One fault remains: the intercept is penalised too.",
)
repair_ridge_cost.mistake(
    "still_cancelling",
    _charging(lambda w, penalty: penalty * w[1:].sum() ** 2),
    "The intercept now goes free. One fault remains: the slopes cancel before they are squared.",
)
repair_ridge_cost.mistake(
    "lasso_penalty",
    _charging(lambda w, penalty: penalty * np.abs(w[1:]).sum()),
    "You add up the sizes of the slopes. That is lasso's penalty; ridge uses their squares.",
)
repair_ridge_cost.mistake(
    "total_squared",
    _charging(lambda w, penalty: penalty * np.abs(w[1:]).sum() ** 2),
    "The signs no longer cancel, but you square the total. Square each slope, then add.",
)
repair_ridge_cost.mistake(
    "last_weight_spared",
    _charging(lambda w, penalty: penalty * w[:-1] @ w[:-1]),
    "You spare the last weight. The intercept comes first.",
)
repair_ridge_cost.mistake(
    "first_slope_only",
    _charging(lambda w, penalty: penalty * w[1] ** 2),
    "Only the first slope is charged. You want all the weights from there on.",
)
repair_ridge_cost.mistake(
    "lambda_squared",
    _charging(lambda w, penalty: penalty**2 * w[1:] @ w[1:]),
    "λ is squared along with the slopes. It multiplies the sum of squares once.",
)
repair_ridge_cost.mistake(
    "lambda_unused",
    _charging(lambda w, penalty: w[1:] @ w[1:]),
    "The squares are right, but `penalty` no longer multiplies them.",
)
repair_ridge_cost.mistake(
    "mse_not_rss",
    lambda w, X, y, penalty: repair_ridge_cost(w, X, y, penalty * len(y)) / len(y),
    "The penalty is right, but the first term has become the MSE. Ridge uses the whole RSS.",
)


ridge_by_hand = ByHand(
    "Ridge by hand",
    r"""Four rows have $x$ = 1, 2, 3, 4 and $y$ = 3, 5, 7, 9, so they lie exactly on
    $y = 1 + 2x$. What intercept and slope does ridge give them, with $\lambda = 3$?""",
    answer=(6 - 10 / (5 + 3) * 2.5, 10 / (5 + 3)),
    names=("intercept", "slope"),
    decimals=3,
    hints=[
        "Find both means, then the deviations. The slope comes first.",
        "The products of the deviations add up to 10, and the squared $x$ deviations to 5.",
        "The slope is 10 / (5 + 3). The line must still pass through the mean point, (2.5, 6).",
    ],
    why="""The slope is 10 / (5 + 3) = 1.25, and the intercept is 6 − 1.25 × 2.5 = 2.875. Ridge
    turns down a perfect fit, since the flatter line saves more in penalty than it adds in RSS.""",
)
ridge_by_hand.mistake("no_penalty", (1, 2), "That is least squares. Where does λ go?")
ridge_by_hand.mistake(
    "old_intercept",
    (1, 10 / 8),
    "The slope is right. A flatter line needs a new intercept to pass through the mean point.",
)
ridge_by_hand.mistake(
    "intercept_is_mean",
    (6, 10 / 8),
    "The slope is right, but your intercept is the mean of y. That is the height at the mean of x.",
)
ridge_by_hand.mistake(
    "intercept_sign",
    (6 + 2.5 * 10 / 8, 10 / 8),
    "The slope is right. In the intercept, subtract the slope times the mean of x.",
)
ridge_by_hand.mistake(
    "lambda_subtracted", (6 - 12.5, 5), "λ is added to the bottom of the fraction, not subtracted."
)
ridge_by_hand.mistake(
    "lambda_on_top",
    (6 - 2.5 * 2.6, 2.6),
    "You added λ to the top of the fraction, which makes the slope grow.",
)
ridge_by_hand.mistake(
    "lambda_per_row",
    (6 - 2.5 * 10 / 17, 10 / 17),
    "You added λ once for each row, or took means in place of sums. Add it once, to the sum.",
)


@function(
    "Ridge in closed form",
    """Write `fit_ridge(X, y, penalty)`, which returns the ridge weights, intercept first. `X` has
    no column of ones yet, and may have any number of features. Do not standardise it here.
    `np.eye(k)` makes a k × k table with ones on its diagonal and zeros elsewhere.""",
    example=([[1], [2], [4], [3], [5]], [1, 3, 3, 2, 5], 10.0),
    inputs=[
        ([[1], [2], [3], [4]], [3, 5, 7, 9], 2.0),
        (*noisy_plane(7, 2), 0.5),
        (*noisy_plane(12, 3), 25.0),
        (*noisy_plane(3, 4), 3.0),  # more features than rows
    ],
    hints=[
        "Start from lesson 3's least squares. Only the table on the left of the equation changes.",
        "`D` has a row and a column for each column of `design`. Then set `D[0, 0]` to zero.",
        "Give `np.linalg.solve` the table `design.T @ design + penalty * D`, and `design.T @ y`.",
    ],
    why="""The zero in the corner of `D` spares the intercept. The rest of the diagonal gives every
    slope an equation that can be solved, even when columns repeat each other or outnumber the
    rows. Centring `X` and `y`, and finding the intercept afterwards, gives the same weights.""",
)
def fit_ridge(X: Matrix, y: Vector, penalty: float) -> Vector:
    """The weights that minimise RSS + penalty * (sum of squared slopes)."""
    design = np.column_stack([np.ones(len(X)), X])
    D = np.eye(design.shape[1])
    D[0, 0] = 0
    return np.linalg.solve(design.T @ design + penalty * D, design.T @ y)


@fit_ridge.alternative
def _(X: Matrix, y: Vector, penalty: float) -> list[float]:
    centred = X - X.mean(axis=0)
    slopes = np.linalg.inv(centred.T @ centred + penalty * np.eye(X.shape[1])) @ centred.T @ y
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


def _adding(extra: Callable[[Matrix, float], Any]) -> Callable[..., Vector]:
    """The fit whose equation adds this function of the right D, and of λ, to X^T X."""

    def fit(X: Matrix, y: Vector, penalty: float) -> Vector:
        design = np.column_stack([np.ones(len(X)), X])
        D = np.diag([0.0] + [1.0] * X.shape[1])
        return np.linalg.solve(design.T @ design + extra(D, penalty), design.T @ y)

    return fit


fit_ridge.mistake(
    "intercept_penalised",
    _adding(lambda D, penalty: penalty * np.eye(len(D))),
    """The intercept is penalised along with the slopes, which drags the predictions towards zero.
    Which entry of the diagonal belongs to the column of ones?""",
)
fit_ridge.mistake(
    "last_weight_spared",
    _adding(lambda D, penalty: penalty * D[::-1, ::-1]),
    "You spare the last weight. The column of ones, and so the intercept, comes first.",
)
fit_ridge.mistake(
    "penalty_subtracted",
    _adding(lambda D, penalty: -penalty * D),
    "The penalty is subtracted, which rewards large slopes. It should be added.",
)
fit_ridge.mistake(
    "penalty_fixed",
    _adding(lambda D, penalty: D),
    "`penalty` is not used: you always fit with λ = 1.",
)
fit_ridge.mistake(
    "lambda_squared",
    _adding(lambda D, penalty: penalty**2 * D),
    "λ is squared. The cost squares the slopes, and takes λ as it is.",
)
fit_ridge.mistake(
    "penalty_doubled",
    _adding(lambda D, penalty: 2 * penalty * D),
    "Your penalty is twice too strong. The 2 from its derivative cancels with the RSS's own.",
)
fit_ridge.mistake(
    "penalty_times_n",
    lambda X, y, penalty: fit_ridge(X, y, penalty * len(y)),
    "Your penalty is n times too strong, as if it were added to the MSE. Ridge adds it to the RSS.",
)
fit_ridge.mistake(
    "lambda_added_to_d",
    _adding(lambda D, penalty: penalty + D),
    "λ is added to every entry of the table, as well as `D`. It should multiply `D`.",
)
fit_ridge.mistake(
    "slopes_only",
    lambda X, y, penalty: fit_ridge(X, y, penalty)[1:],
    "The slopes are right. Return the intercept too, in front of them.",
)
fit_ridge.mistake(
    "intercept_is_mean",
    lambda X, y, penalty: [y.mean(), *fit_ridge(X, y, penalty)[1:]],
    "The slopes are right, but the mean of y is the intercept only when the features are centred.",
)
fit_ridge.mistake(
    "no_ones_column",
    lambda X, y, penalty: np.linalg.solve(X.T @ X + penalty * np.eye(X.shape[1]), X.T @ y),
    "There is no intercept: the equation uses `X` where it needs the column of ones as well.",
)
fit_ridge.mistake(
    "features_standardised",
    lambda X, y, penalty: fit_ridge((X - X.mean(axis=0)) / X.std(axis=0), y, penalty),
    "These are the weights of standardised features. Here, use `X` as it is given.",
)
fit_ridge.mistake(
    "lambda_off_diagonal",
    _adding(lambda D, penalty: penalty),
    """λ is added to every entry of $X^T X$. It belongs on the diagonal only, which is what `D`
    is for.""",
)
fit_ridge.mistake(
    "first_slope_spared",
    lambda X, y, penalty: np.linalg.solve(
        X.T @ X + penalty * np.diag(np.arange(X.shape[1]) > 0), X.T @ y
    ),
    "The column of ones is missing, so the weight that you spare is the first slope.",
)


@function(
    "Soft thresholding",
    """Write `soft_threshold(value, amount)` for one number. It moves `value` towards zero by
    `amount`, but never past zero. `value` may be negative.""",
    example=(5.0, 2.0),
    inputs=[(7.0, 3.0), (-7.0, 2.0), (1.5, 4.0), (-0.5, 2.0), (2.5, 2.5), (0.75, 0.5), (-3.2, 0.0)],
    hints=[
        "There are three cases. What should 5, −5 and 1 become, if the amount is 2?",
        "Above `amount`, subtract it. Below `-amount`, add it. What is left lies in between.",
        "In one line: take `amount` off `abs(value)`, stop at 0 with `max`, and restore the sign.",
    ],
    why="""The size shrinks by `amount` and stops at zero, and the sign is kept. Every value from
    `-amount` to `amount` lands on exactly zero, which is how lasso drops a feature.""",
)
def soft_threshold(value: float, amount: float) -> float:
    """The value, moved towards zero by amount and no further than zero."""
    if value > amount:
        return value - amount
    if value < -amount:
        return value + amount
    return 0.0


soft_threshold.alternative(lambda v, a: np.sign(v) * np.maximum(abs(v) - a, 0))
soft_threshold.mistake(
    "large_not_shrunk",
    lambda v, a: v if abs(v) > a else 0,
    "Small values become zero, but large ones are left alone. They should shrink by `amount` too.",
)
soft_threshold.mistake(
    "negatives_zeroed",
    lambda v, a: max(v - a, 0),
    "Every negative value becomes zero. A large negative one should shrink and stay negative.",
)
soft_threshold.mistake(
    "sign_lost",
    lambda v, a: max(abs(v) - a, 0),
    "The size is right, but the sign is lost. A negative slope should stay negative.",
)
soft_threshold.mistake(
    "overshoots_zero",
    lambda v, a: v - np.sign(v) * a,
    "Small values overshoot zero and change sign. They should stop at zero.",
)
soft_threshold.mistake(
    "always_subtracts",
    lambda v, a: v - a,
    "You always subtract. That carries small values past zero, and negative ones away from it.",
)
soft_threshold.mistake(
    "negatives_grow",
    lambda v, a: v - a if abs(v) > a else 0,
    "Large negative values move away from zero. Which way is zero from there?",
)
soft_threshold.mistake(
    "small_not_zeroed",
    lambda v, a: soft_threshold(v, a) or v,
    "Large values shrink, but small ones are left alone. Where should they end up?",
)
soft_threshold.mistake(
    "small_values_grow",
    lambda v, a: v - a if v > a else v + a if v < a else 0,
    "Small values grow. The test for a large negative value compares with `-amount`.",
)
soft_threshold.mistake(
    "removed_part_returned",
    lambda v, a: np.clip(v, -a, a),
    "This is the part that is taken away. Return what is left.",
)
soft_threshold.mistake(
    "divided_like_ridge",
    lambda v, a: v / (1 + a),
    "You divide, as ridge does, so nothing reaches zero. Lasso subtracts.",
)


read_penalty_scores = Choose(
    "Read a search",
    """A search on other data gives these RMSEs. What should you do next?

    | λ | 0.01 | 0.1 | 1 | 10 |
    |---|---|---|---|---|
    | training | 2.0 | 2.1 | 2.6 | 3.4 |
    | validation | 9.5 | 8.8 | 7.1 | 5.6 |""",
    right=(
        "Try 100 and 1,000 as well",
        "The validation error is still falling at the range's end, so the best may lie beyond.",
    ),
    wrong=[
        (
            "Take 0.01, which fits best",
            "It fits the training rows best, as the smallest λ always does. It predicts worst.",
        ),
        (
            "Take 10, and stop searching",
            "It is the best of these four, but you have not yet seen the error turn upwards.",
        ),
        (
            "Try 0.001 and 0.0001 as well",
            "That is the way in which the validation error rises. The model is overfitting.",
        ),
    ],
    hints=["Which row of the table speaks for new data?", "Has that row reached its lowest point?"],
    why="""The validation error should fall and then rise. Here it only falls, and it is still well
    above the training error, so a stronger penalty may help further.""",
)


def _split(n: int, p: int, seed: int) -> tuple[Matrix, Vector, Matrix, Vector]:
    """Training and validation rows, with a target noisy enough to need a penalty."""
    X, y = noisy_plane(n + 8, p, seed)
    y = (y + np.random.default_rng(seed).normal(0, 9, len(y))).round(1)
    return X[:n], y[:n], X[n:], y[n:]


_PENALTIES = [0.1, 1, 3, 10, 30, 100, 1000]


@function(
    "Choose the penalty",
    """Write `best_penalty(X_train, y_train, X_valid, y_valid, penalties)`. For each of the
    penalties, fit `Ridge` to the training rows and find its MSE on the validation rows. Return the
    penalty that does best. The features are already scaled.""",
    inputs=[(*_split(5 + seed % 4, 2 + seed % 3, seed), _PENALTIES) for seed in range(8)],
    given=["from course_lib import Ridge"],
    starter="for penalty in penalties:\n    model = Ridge(alpha=penalty)\n    model.fit(...)\n"
    "return ...",
    hints=[
        "Make an empty list, and add one validation MSE to it for each penalty.",
        "Fit each to the training rows. Compare its predictions for `X_valid` with `y_valid`.",
        "`np.argmin(errors)` is the position of the smallest error. Return the penalty there.",
    ],
    why="""Fitting and judging use different rows, or the smallest penalty would always win.
    Cross-validation does the same on several splits, and averages the errors before choosing.""",
)
def best_penalty(
    X_train: Matrix, y_train: Vector, X_valid: Matrix, y_valid: Vector, penalties: Vector
) -> float:
    """The penalty whose ridge fit has the lowest MSE on the validation rows."""
    errors = []
    for penalty in penalties:
        model = Ridge(alpha=penalty).fit(X_train, y_train)
        errors.append(np.mean((y_valid - model.predict(X_valid)) ** 2))
    return penalties[np.argmin(errors)]


def _errors(X: Matrix, y: Vector, X_valid: Matrix, y_valid: Vector, penalties: Vector) -> Vector:
    fits = [fit_ridge(X, y, penalty) for penalty in penalties]
    return np.array([np.mean((y_valid - w[0] - X_valid @ w[1:]) ** 2) for w in fits])


best_penalty.alternative(lambda *given: min(zip(_errors(*given), given[-1], strict=True))[1])
best_penalty.mistake(
    "always_first",
    lambda *given: given[-1][0],
    """You always return the first and smallest penalty. That happens if the models are judged on
    the rows that they were fitted to, if `alpha` is never set, or if the loop returns early.""",
)
best_penalty.mistake(
    "always_last",
    lambda *given: given[-1][-1],
    "You always return the last penalty. Keep track of which one had the lowest error.",
)
best_penalty.mistake(
    "worst_penalty",
    lambda *given: given[-1][_errors(*given).argmax()],
    "You return the worst penalty. An error should be small; for `score`, larger is better.",
)
best_penalty.mistake(
    "position_returned",
    lambda *given: _errors(*given).argmin(),
    "That is the position of the best penalty in the list. Return the penalty itself.",
)
best_penalty.mistake(
    "error_returned",
    lambda *given: _errors(*given).min(),
    "That is the lowest error. Return the penalty that gave it.",
)
best_penalty.mistake(
    "sets_swapped",
    lambda X, y, X_valid, y_valid, penalties: best_penalty(X_valid, y_valid, X, y, penalties),
    "You fit to the validation rows and judge on the training rows. They have changed places.",
)
