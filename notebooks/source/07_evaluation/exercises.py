"""Exercises for lesson 07, evaluation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.authoring import (
    ByHand,
    Choose,
    Scalar,
    Vector,
    function,
    noisy_line,
    repair,
)

FIVE_POINTS = ([1, 3, 3, 2, 5], [1.2, 2, 3.6, 2.8, 4.4])
PREDICTIONS = [
    ([4, 1, 7], [2, 2, 3]),  # residuals of both signs, which do not average to zero
    ([20, 31, 26, 24], [28.5, 37, 36.5, 30]),  # well correlated, but worse than the mean
    ([-6, 2.5, -1, 8, 4], [-4, 1, 0.5, 8.5, 2]),  # a good fit, with targets below zero
    ([0.001, 0.004, 0.002, 0.007, 0.003, 0.005], [0.002, 0.001, 0.002, 0.003, 0.005, 0.004]),
]


@function(
    "Root mean squared error",
    "Write `rmse(y_true, y_pred)`, which takes two arrays of one length and returns their RMSE.",
    example=FIVE_POINTS,
    inputs=PREDICTIONS,
    hints=[
        "Read the name backwards. It lists four steps, and their order matters.",
        "Start from your `mse` of lesson 2. One step remains, and it is done once, to one number.",
        "Pass `np.mean(residuals ** 2)` to `np.sqrt`.",
    ],
    why="""The root comes last. Taken row by row it would only undo each square, and leave the MAE.
    Taken after the mean, it restores the units and lets large misses keep their extra say.""",
)
def rmse(y_true: Vector, y_pred: Vector) -> Scalar:
    """A typical miss, in the units of the target."""
    residuals = y_true - y_pred
    return np.sqrt(np.mean(residuals**2))


rmse.alternative(lambda y, p: np.linalg.norm(p - y) / len(y) ** 0.5)
rmse.mistake(
    "no_root",
    lambda y, p: rmse(y, p) ** 2,
    "This is the MSE, in squared units. What does the R in RMSE stand for?",
)
rmse.mistake(
    "root_twice",
    lambda y, p: np.sqrt(rmse(y, p)),
    "The root is taken twice. Once is enough to get back to the target's units.",
)
rmse.mistake(
    "root_per_row",
    lambda y, p: np.mean(np.abs(y - p)),
    "This is the MAE. A root taken row by row only undoes the square: take it after the mean.",
)
rmse.mistake(
    "root_of_sum",
    lambda y, p: np.linalg.norm(y - p),
    "This is the root of the sum, which grows with the number of rows. Where is the mean?",
)
rmse.mistake(
    "divided_after_root",
    lambda y, p: np.linalg.norm(y - p) / len(y),
    "You divide by n after taking the root. The division belongs under the root.",
)
rmse.mistake(
    "rss_returned",
    lambda y, p: np.sum((y - p) ** 2),
    "This is the RSS. It still needs to become a mean, and then to lose its squared units.",
)
rmse.mistake(
    "square_after_mean",
    lambda y, p: abs(np.mean(y - p)),
    "You square after averaging, so residuals of opposite sign cancel first. Square each one.",
)
rmse.mistake(
    "square_after_sum",
    lambda y, p: abs(np.sum(y - p)) / np.sqrt(len(y)),
    "You square after summing, so residuals of opposite sign cancel first. Square each one.",
)
rmse.mistake(
    "root_of_mae",
    lambda y, p: np.sqrt(np.mean(np.abs(y - p))),
    "Under your root is the mean of the absolute residuals. RMSE squares them.",
)
rmse.mistake(
    "std_of_residuals",
    lambda y, p: np.std(y - p),
    """This is the standard deviation of the residuals. It subtracts their mean first, and so it
    forgives a model that is always too high.""",
)
rmse.mistake(
    "n_minus_one",
    lambda y, p: np.linalg.norm(y - p) / np.sqrt(len(y) - 1),
    "You divide by n − 1. RMSE uses the plain mean of the squares.",
)
rmse.mistake(
    "root_of_half_mse",
    lambda y, p: rmse(y, p) / np.sqrt(2),
    "Under your root is J, half the MSE. The half was for descent; a metric has none.",
)
rmse.mistake(
    "halved_not_rooted",
    lambda y, p: rmse(y, p) ** 2 / 2,
    """This is half the MSE, where you need its root. (In Python, a power of one half needs
    brackets round the half.)""",
)


@function(
    "Mean absolute percentage error",
    """Write `mape(y_true, y_pred)`, and return it in percent. No actual value will be zero, but
    some may be negative, as temperatures are.""",
    example=FIVE_POINTS,
    inputs=PREDICTIONS,
    hints=[
        "Do one row first. The actual value is 2 and the prediction 2.8: what share is the miss?",
        "Divide each residual by its own actual value. Remove the sign after that, not before.",
        "`np.abs((y_true - y_pred) / y_true)` holds the shares. Average them, and make a percent.",
    ],
    why="""Each miss is measured against its own row's actual value, so the division comes before
    the mean. With the whole fraction inside `np.abs`, a negative target cannot lower the score.""",
)
def mape(y_true: Vector, y_pred: Vector) -> Scalar:
    """The average miss, as a percentage of the actual value."""
    shares = np.abs((y_true - y_pred) / y_true)
    return 100 * np.mean(shares)


mape.alternative(
    lambda y, p: sum(abs(100 - 100 * b / a) for a, b in zip(y, p, strict=True)) / len(y)
)
mape.mistake(
    "fraction_returned",
    lambda y, p: mape(y, p) / 100,
    "This is a fraction, as scikit-learn returns it. The task asks for percent.",
)
mape.mistake(
    "divided_by_predictions",
    lambda y, p: mape(p, y),
    "You divide by the predictions, as if `y_true` and `y_pred` were swapped. A share of what?",
)
mape.mistake(
    "fraction_of_predictions",
    lambda y, p: mape(p, y) / 100,
    "You divide by the predictions and not the actual values, and the result is not in percent.",
)
mape.mistake(
    "signed_divisor",
    lambda y, p: 100 * np.mean(np.abs(y - p) / y),
    """A negative actual value gives you a negative share. How much of the fraction should lose
    its sign?""",
)
mape.mistake(
    "signs_kept",
    lambda y, p: 100 * np.mean((y - p) / y),
    "The shares keep their signs, so misses above and below cancel. What does the A stand for?",
)
mape.mistake(
    "abs_after_mean",
    lambda y, p: 100 * abs(np.mean((y - p) / y)),
    "You remove the sign after averaging, when the misses have cancelled. Do it row by row.",
)
mape.mistake(
    "sum_not_mean",
    lambda y, p: mape(y, p) * len(y),
    "You have the sum of the percentages, which grows with the rows. What makes it a mean?",
)
mape.mistake(
    "mae_over_mean",
    lambda y, p: 100 * np.mean(np.abs(y - p)) / np.mean(y),
    "You divide the MAE by the mean target. Divide each miss by its own row's value, then average.",
)
mape.mistake(
    "ratio_of_totals",
    lambda y, p: 100 * np.sum(np.abs(y - p)) / np.sum(np.abs(y)),
    "You divide the total miss by the total size of the targets. MAPE divides row by row.",
)
mape.mistake(
    "not_divided",
    lambda y, p: 100 * np.mean(np.abs(y - p)),
    "This is 100 times the MAE. Each miss must first become a share of the actual value.",
)
mape.mistake(
    "only_prediction_divided",
    lambda y, p: 100 * np.mean(np.abs(y - p / y)),
    "Only the prediction is divided, as in `y_true - y_pred / y_true`. Bracket the subtraction.",
)
mape.mistake(
    "shares_squared",
    lambda y, p: 100 * np.mean(((y - p) / y) ** 2),
    "You square the shares. MAPE removes their signs without changing their sizes.",
)


@function(
    "R squared",
    """Write `r2(y_true, y_pred)`. The predictions may come from any model, good or bad, and not
    only from a least-squares line.""",
    example=FIVE_POINTS,
    inputs=PREDICTIONS,
    hints=[
        "You need two sums of squares: one for the model's misses, and one for the baseline's.",
        "The baseline predicts `y_true.mean()` for every row. It never looks at `y_pred`.",
        "`rss` sums `(y_true - y_pred) ** 2`, and `tss` sums `(y_true - y_true.mean()) ** 2`. "
        "Their ratio is the share of the error that is left.",
    ],
    why="""`rss / tss` is the share of the baseline's squared error that the model leaves, so one
    minus that is the share it removes. Nothing stops `rss` from being the larger, and $R^2$ is then
    negative. Shortcuts such as squaring the correlation agree with this for a least-squares fit on
    its own training rows, and elsewhere they can be far out.""",
)
def r2(y_true: Vector, y_pred: Vector) -> Scalar:
    """The share of the mean's squared error that the predictions remove."""
    rss = np.sum((y_true - y_pred) ** 2)
    tss = np.sum((y_true - y_true.mean()) ** 2)
    return 1 - rss / tss


def _squares(values: Vector) -> Scalar:
    return np.sum(values**2)


r2.alternative(lambda y, p: (np.var(y) - np.mean((p - y) ** 2)) / np.var(y))
r2.mistake(
    "share_left",
    lambda y, p: 1 - r2(y, p),
    "This is the share of the error that is left. $R^2$ is the share that is removed.",
)
r2.mistake(
    "true_and_predicted_swapped",
    lambda y, p: r2(p, y),
    "`y_true` and `y_pred` are swapped: your TSS is the spread of the predictions.",
)
r2.mistake(
    "baseline_from_predictions",
    lambda y, p: 1 - _squares(y - p) / _squares(y - p.mean()),
    "Your baseline is the mean of the predictions. It should be the mean of the actual values.",
)
r2.mistake(
    "tss_from_predictions",
    lambda y, p: 1 - _squares(y - p) / _squares(p - y.mean()),
    "Your TSS measures the predictions against the mean. The baseline's misses need no `y_pred`.",
)
r2.mistake(
    "squared_correlation",
    lambda y, p: np.corrcoef(y, p)[0, 1] ** 2,
    """This is the squared correlation. It equals $R^2$ for a least-squares fit on its own rows, but
    it cannot see that predictions are all too high. Compare the two sums of squares.""",
)
r2.mistake(
    "correlation_returned",
    lambda y, p: np.corrcoef(y, p)[0, 1],
    "This is the correlation of the predictions with the actual values. $R^2$ compares misses.",
)
r2.mistake(
    "explained_over_total",
    lambda y, p: _squares(p - y.mean()) / _squares(y - y.mean()),
    """You divide the spread of the predictions about the mean by TSS. That shortcut holds for a
    least-squares fit on its own rows. Here it rewards wild predictions: use the residuals.""",
)
r2.mistake(
    "ratio_of_variances",
    lambda y, p: np.var(p) / np.var(y),
    "This is the variance of the predictions over that of the targets. It never looks at a miss.",
)
r2.mistake(
    "variance_of_residuals",
    lambda y, p: 1 - np.var(y - p) / np.var(y),
    """You use the variance of the residuals, which subtracts their mean. That forgives a model
    whose errors do not average to zero. Square the residuals as they are.""",
)
r2.mistake(
    "clipped_at_zero",
    lambda y, p: max(0, r2(y, p)),
    "You stop at 0. A model can be worse than the mean, and $R^2$ should then say so.",
)
r2.mistake(
    "sign_lost",
    lambda y, p: abs(r2(y, p)),
    "You drop the sign, so a model that is worse than the mean looks good. $R^2$ can be negative.",
)
r2.mistake(
    "squared_again",
    lambda y, p: r2(y, p) ** 2,
    "You had $R^2$, and then squared it. Despite its name, the formula has no final square.",
)
r2.mistake(
    "fraction_inverted",
    lambda y, p: 1 - 1 / (1 - r2(y, p)),
    "The fraction is upside down. A perfect model has an RSS of 0, and should score 1.",
)
r2.mistake(
    "tss_not_centred",
    lambda y, p: 1 - _squares(y - p) / _squares(y),
    "Your baseline predicts 0 for every row: the mean is not subtracted in your TSS.",
)
r2.mistake(
    "mean_over_sum",
    lambda y, p: 1 - (1 - r2(y, p)) / len(y),
    "The top of your fraction is a mean, but the bottom is a sum. Use two sums, or two means.",
)
r2.mistake(
    "sum_over_mean",
    lambda y, p: 1 - (1 - r2(y, p)) * len(y),
    "The top of your fraction is a sum, but the bottom is a mean. Use two sums, or two means.",
)
r2.mistake(
    "mixed_divisors",
    lambda y, p: 1 - np.mean((y - p) ** 2) / np.var(y, ddof=1),
    "Your variance divides by n − 1, but your MSE by n. Top and bottom must be treated alike.",
)
r2.mistake(
    "std_not_variance",
    lambda y, p: 1 - np.mean((y - p) ** 2) / np.std(y),
    "You divide the MSE by the standard deviation. The baseline's MSE is the variance.",
)
r2.mistake(
    "ratio_of_rmses",
    lambda y, p: 1 - rmse(y, p) / np.std(y),
    "You compare the two RMSEs. $R^2$ compares squared errors, with no root.",
)
r2.mistake(
    "absolute_error",
    lambda y, p: 1 - np.sum(np.abs(y - p)) / np.sum(np.abs(y - y.mean())),
    "You compare absolute misses. Both RSS and TSS are sums of squares.",
)
r2.mistake(
    "square_after_sum",
    lambda y, p: 1 - np.sum(y - p) ** 2 / _squares(y - y.mean()),
    "Your RSS squares after summing, so residuals of opposite sign cancel. Square each one.",
)
r2.mistake(
    "subtracted_before_dividing",
    lambda y, p: (1 - _squares(y - p)) / _squares(y - y.mean()),
    "You subtract from 1 before you divide. Divide first, and then subtract from 1.",
)


adjusted_by_hand = ByHand(
    "Adjusted R² by hand",
    """A model with 8 features and an intercept is fitted to 21 rows. On those rows it has
    $R^2 = 0.7$. What is its adjusted $R^2$?""",
    answer=1 - (1 - 0.7) * (21 - 1) / (21 - 8 - 1),
    decimals=2,
    hints=[
        "What share of the baseline's error is left? That is the part which gets marked up.",
        "Here $n = 21$ and $p = 8$. Multiply 0.3 by $20 / 12$, and take the result from 1.",
    ],
    why="""The model leaves 0.3 of the baseline's error. Its nine weights have used up nine of the
    21 rows, so that share is marked up by $20 / 12$, and the adjusted $R^2$ is {answer}.""",
)
adjusted_by_hand.mistake(
    "fraction_inverted",
    1 - 0.3 * 12 / 20,
    "Your fraction is upside down, so the features earn a reward. It should be above 1.",
)
adjusted_by_hand.mistake(
    "intercept_not_counted",
    1 - 0.3 * 20 / 13,
    "You divide by n − p. The intercept uses up a row as well.",
)
adjusted_by_hand.mistake(
    "intercept_counted_twice",
    1 - 0.3 * 20 / 11,
    "You count the intercept twice: it is the 1 in n − p − 1, and is not part of p.",
)
adjusted_by_hand.mistake("n_on_top", 1 - 0.3 * 21 / 12, "The top of the fraction is n − 1, not n.")
adjusted_by_hand.mistake(
    "r2_squared", 1 - (1 - 0.7**2) * 20 / 12, "You square 0.7, but it is $R^2$ already."
)
adjusted_by_hand.mistake(
    "r2_scaled", 1 - 0.7 * 20 / 12, "You mark up $R^2$. It is what is left, $1 - R^2$, that grows."
)
adjusted_by_hand.mistake(
    "subtracted_before_multiplying",
    0.7 * 20 / 12,
    "You subtract from 1 before multiplying. Multiply first.",
)


choose_and_report = Choose(
    "Choose a model, and report it",
    """A colleague has scored three models on all three sets of rows, and shows you their RMSEs.

    | model | training | validation | test |
    |---|---|---|---|
    | small | 9.0 | 9.3 | 7.6 |
    | medium | 7.1 | 7.5 | 7.9 |
    | large | 4.2 | 8.8 | 9.4 |

    Which model should be chosen, and which RMSE should be promised for new rows?""",
    right=(
        "The medium model, with 7.9",
        "The validation rows choose. The test rows, which had no say, give the score to report.",
    ),
    wrong=[
        (
            "The medium model, with 7.5",
            "The right model. But 7.5 was picked for being the lowest, so it tends to flatter.",
        ),
        (
            "The small model, with 7.6",
            "That lets the test rows choose, and then no untouched rows are left to report on.",
        ),
        (
            "The large model, with 4.2",
            "Training error rewards memorising. See what happens on rows that it has not seen.",
        ),
        (
            "The large model, with 9.4",
            "An honest score, for a model chosen by training error. Which rows should choose?",
        ),
    ],
    hints=[
        "Each set of rows has one job. Which set's job is choosing?",
        "Choose with one column, then read the score from a column that played no part.",
    ],
    why="""The medium model has the lowest validation error, and its test error is 7.9. The small
    model's 7.6 is tempting, but a score that is picked for being low is partly picked for its luck.
    It would have been better never to compute the other two test scores.""",
)


def fit_and_predict(x_train: Vector, y_train: Vector, x_new: Vector) -> Vector:
    """Fit a least-squares line to the training rows, and predict at x_new."""
    slope, intercept = np.polyfit(x_train, y_train, 1)
    return intercept + slope * x_new


@function(
    "Cross-validation",
    """Write `cross_validate(x, y, k)` for a line. Return a list with the RMSE of each fold, from
    fold 0 to fold `k - 1`. The rows are shuffled already, so deal them out like cards:
    `fold_of_row = np.arange(len(y)) % k` gives 0, 1, 2, 0, 1, 2 and so on for 3 folds (`%` is the
    remainder). Use `fit_and_predict` for the fitting.""",
    example=([1, 2, 4, 3, 5], [1, 3, 3, 2, 5], 2),
    inputs=[
        ([1, 2, 3, 4, 6, 7], [2, 5, 4, 9, 8, 13], 3),
        (*noisy_line(9, seed=1), 2),
        (*noisy_line(14, seed=2), 4),
        (*noisy_line(23, seed=3), 5),
    ],
    given=[fit_and_predict],
    hints=[
        "Loop over `range(k)`. Each round picks the held-out rows, fits to the others, and scores.",
        "`held = fold_of_row == fold` is a mask. `x[held]` are held out, and `x[~held]` train.",
        "`predictions = fit_and_predict(x[~held], y[~held], x[held])`. Append their RMSE against "
        "`y[held]` to `scores`, and return `scores` after the loop.",
    ],
    why="""Every round fits a new line, and that line never sees the rows that score it. A mask and
    its opposite guarantee this: no row can be in both, and none is forgotten.""",
)
def cross_validate(x: Vector, y: Vector, k: int) -> list[float]:
    """The RMSE on each fold, of a line fitted to all the other folds."""
    fold_of_row = np.arange(len(y)) % k
    scores = []
    for fold in range(k):
        held = fold_of_row == fold
        predictions = fit_and_predict(x[~held], y[~held], x[held])
        scores.append(np.sqrt(np.mean((y[held] - predictions) ** 2)))
    return scores


def _score(x: Vector, y: Vector, train: Any, test: Any, metric: Any = rmse) -> float:
    return metric(y[test], fit_and_predict(x[train], y[train], x[test]))


def _rounds(
    split: Callable[[Any], tuple[Any, Any]] = lambda held: (~held, held), metric: Any = rmse
) -> Callable[[Vector, Vector, int], list[float]]:
    """Cross-validation with another choice of (training rows, scored rows), or another metric."""
    return lambda x, y, k: [
        _score(x, y, *split(np.arange(len(y)) % k == fold), metric) for fold in range(k)
    ]


EVERY_ROW = slice(None)

cross_validate.alternative(
    lambda x, y, k: np.array(
        [_score(x, y, np.delete(range(len(y)), np.s_[i::k]), np.s_[i::k]) for i in range(k)]
    )
)
cross_validate.mistake(
    "fitted_on_all",
    _rounds(lambda held: (EVERY_ROW, held)),
    "The line is fitted to all the rows, so it has seen the ones that score it. Leave them out.",
)
cross_validate.mistake(
    "folds_swapped",
    _rounds(lambda held: (held, ~held)),
    "You train on the one fold, and score on all the others. It goes the other way round.",
)
cross_validate.mistake(
    "training_error",
    _rounds(lambda held: (~held, ~held)),
    "These are training errors: you leave a fold out, but then score the rows that were fitted.",
)
cross_validate.mistake(
    "same_fold_twice",
    _rounds(lambda held: (held, held)),
    "You fit and score on the same fold. Which rows should the line be fitted to?",
)
cross_validate.mistake(
    "scored_on_all",
    _rounds(lambda held: (~held, EVERY_ROW)),
    "The fitting is right, but you score on every row. Only the held-out fold should count.",
)
cross_validate.mistake(
    "folds_unused",
    _rounds(lambda held: (EVERY_ROW, EVERY_ROW)),
    "Every round fits and scores all the rows, so the scores are equal. Use `fold` to split them.",
)
cross_validate.mistake(
    "no_root",
    _rounds(metric=lambda y, p: rmse(y, p) ** 2),
    "The folds are right, but each score is an MSE. One step is missing.",
)
cross_validate.mistake(
    "root_per_row",
    _rounds(metric=lambda y, p: np.mean(np.abs(y - p))),
    "The folds are right, but each score is an MAE. Take the root after the mean.",
)
cross_validate.mistake(
    "sum_not_mean",
    _rounds(metric=lambda y, p: np.linalg.norm(y - p)),
    "The folds are right, but under each root you have a sum. It should be a mean.",
)
cross_validate.mistake(
    "divided_by_all",
    lambda x, y, k: np.divide(
        _rounds(metric=lambda a, p: np.linalg.norm(a - p))(x, y, k), len(y) ** 0.5
    ),
    "You divide each fold's squared misses by the number of all the rows. How many were scored?",
)
cross_validate.mistake(
    "folds_in_blocks",
    lambda x, y, k: [
        _score(x, y, np.delete(range(len(y)), block), block)
        for block in np.array_split(range(len(y)), k)
    ],
    "Your folds are blocks of neighbouring rows. That works too, but this task deals them in turn.",
)
cross_validate.mistake(
    "first_fold_missing",
    lambda x, y, k: cross_validate(x, y, k)[1:],
    "Fold 0 is missing. The folds are numbered from 0, as `range(k)` counts.",
)
cross_validate.mistake(
    "last_fold_missing",
    lambda x, y, k: cross_validate(x, y, k)[:-1],
    "The last fold is missing. `range(k)` already stops at k − 1.",
)
cross_validate.mistake(
    "scores_averaged",
    lambda x, y, k: np.mean(cross_validate(x, y, k)),
    "That is the mean of the right scores. Return all k, since their spread matters too.",
)
cross_validate.mistake(
    "first_fold_only",
    lambda x, y, k: cross_validate(x, y, k)[:1],
    "You have only the first fold's score. Is `return` inside the loop?",
)
cross_validate.mistake(
    "last_fold_only",
    lambda x, y, k: cross_validate(x, y, k)[-1:],
    "You have only the last fold's score. Is `append` inside the loop, and the empty list outside?",
)
cross_validate.mistake(
    "folds_from_one",
    lambda x, y, k: [*cross_validate(x, y, k)[1:], np.nan],
    "The folds are numbered 0 to k − 1, so you skip fold 0, and your fold k is empty.",
)


@repair(
    "Repair a forecast's score",
    """The rows of `x` and `y` are in time order, oldest first. This function should say how well
    a line forecasts: its RMSE on the latest `m` rows, when fitted to all the rows before them. Its
    scores look too good. Find the two faults.""",
    example=([1, 2, 3, 4, 5], [1, 3, 2, 3, 5], 2),
    inputs=[
        ([1, 2, 3, 4, 5], [2, 3, 5, 9, 14], 2),
        ([0, 1, 3, 4, 6, 7, 9], [9, 7, 8, 5, 6, 1, 2], 3),
        (np.arange(2001.0, 2013), noisy_line(12)[1].cumsum(), 4),
    ],
    given=[fit_and_predict],
    hints=[
        "Which rows does the code score? Which rows does the line get to see?",
        "`x[:m]` is the first `m` rows. `x[-m:]` is the last `m`, and `x[:-m]` is all the others.",
        "Fit to `x[:-m]` and `y[:-m]`. Predict at `x[-m:]`, and compare with `y[-m:]`.",
    ],
    why="""The broken version scored the oldest rows, with a line that had seen every row. A real
    forecast has neither advantage: it is fitted to the past, and judged on what comes next.""",
)
def repair_forecast_rmse(x: Vector, y: Vector, m: int) -> Scalar:
    """The RMSE on the latest m rows, of a line fitted to the earlier ones."""
    predictions = fit_and_predict(x[:-m], y[:-m], x[-m:])
    return np.sqrt(np.mean((y[-m:] - predictions) ** 2))


@repair_forecast_rmse.broken
def _(x: Vector, y: Vector, m: int) -> Scalar:
    predictions = fit_and_predict(x, y, x[:m])
    return np.sqrt(np.mean((y[:m] - predictions) ** 2))


repair_forecast_rmse.alternative(
    lambda x, y, m: _score(x, y, np.arange(len(y) - m), np.arange(len(y) - m, len(y)))
)
repair_forecast_rmse.mistake(
    "still_fitted_on_all",
    lambda x, y, m: _score(x, y, EVERY_ROW, np.s_[-m:]),
    "You now score the latest rows. One fault remains: the line has already seen them.",
)
repair_forecast_rmse.mistake(
    "oldest_held_out",
    lambda x, y, m: _score(x, y, np.s_[m:], np.s_[:m]),
    "The scored rows are now held out, but they are the oldest: the future predicts the past.",
)
repair_forecast_rmse.mistake(
    "still_scores_oldest",
    lambda x, y, m: _score(x, y, np.s_[:-m], np.s_[:m]),
    "The line is now fitted to the right rows. One fault remains: you still score the oldest.",
)
repair_forecast_rmse.mistake(
    "oldest_targets",
    lambda x, y, m: rmse(y[:m], fit_and_predict(x[:-m], y[:-m], x[-m:])),
    "You predict the latest rows, but compare with the targets of the oldest. Change both slices.",
)
repair_forecast_rmse.mistake(
    "oldest_inputs",
    lambda x, y, m: rmse(y[-m:], fit_and_predict(x[:-m], y[:-m], x[:m])),
    "You compare with the latest targets, but predict at the oldest x. Change both slices.",
)
repair_forecast_rmse.mistake(
    "fitted_on_latest",
    lambda x, y, m: _score(x, y, np.s_[m:], np.s_[-m:]),
    """Your line is fitted without the oldest rows, and with the latest, so it still sees the
    scored rows.""",
)
repair_forecast_rmse.mistake(
    "training_error",
    lambda x, y, m: _score(x, y, np.s_[:-m], np.s_[:-m]),
    "This is the training error: you score the same earlier rows that the line was fitted to.",
)
repair_forecast_rmse.mistake(
    "m_counts_training_rows",
    lambda x, y, m: _score(x, y, np.s_[:m], np.s_[m:]),
    """You fit to the first `m` rows and score the rest. `m` counts the rows that are held out,
    at the end.""",
)


read_learning_curve = Choose(
    "Read a learning curve",
    """Another team's model needs an RMSE below 5. This is its learning curve so far.

    | training rows | 100 | 200 | 400 | 800 |
    |---|---|---|---|---|
    | training RMSE | 6.9 | 7.5 | 7.8 | 7.9 |
    | validation RMSE | 9.4 | 8.6 | 8.2 | 8.1 |

    What should they try next?""",
    right=(
        "Find better features, or let the model bend more",
        "The curves have met near 8. The model underfits, so the model is what must change.",
    ),
    wrong=[
        (
            "Collect ten times as many rows of the same kind",
            "More rows close the gap between the curves. How much of a gap is left to close?",
        ),
        (
            "Simplify the model, so that it stops overfitting the rows",
            "Overfitting shows as a training error far below the validation error. Is it?",
        ),
        (
            "Train on fewer rows, where the error is lower",
            "Only the training error is lower there. A few rows are easy to fit, and teach little.",
        ),
    ],
    hints=[
        "Where is each row of the table heading, as the number of rows grows?",
        "The model cannot reach 5 even on the rows it is fitted to. Would more rows change that?",
    ],
    why="""Training error rises and validation error falls towards the same value, here about 8.
    More rows can gain at most the small gap between them. Getting to 5 needs a model that knows
    more, if the noise in the target allows it at all.""",
)
