"""Exercises for lesson 13, messy data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.authoring import (
    ByHand,
    Choose,
    Matrix,
    Scalar,
    Vector,
    function,
    noisy_line,
    noisy_plane,
    repair,
)

GAP = np.nan


@function(
    "Fill the gaps",
    """Write `fill_gaps(train, new)`, for two arrays that may both have gaps. It returns a copy of
    `new` with each gap filled by the median of the known values in `train`. `np.isnan` finds gaps,
    and `np.nanmedian` ignores them. If `train` is 50, 60, a gap and 100, each gap becomes 60.""",
    inputs=[
        ([1, GAP, 2, 9], [7, GAP, 5]),
        ([GAP, 30, 10, 80, 20], [GAP, GAP, 45, 0]),
        ([-4, 6, GAP, GAP, 0.5], [3, 8, 1, GAP, 12]),
    ],
    hints=[
        "Find the one number to fill with first. Which of the two arrays may it come from?",
        "`np.where(condition, a, b)` takes `a` where the condition holds, and `b` elsewhere.",
    ],
    why="""The median is learned from the training rows and applied to the new ones, which is what
    `fit` and `transform` do. A gap is not equal to anything, even another gap, so `== np.nan`
    never finds one.""",
)
def fill_gaps(train: Vector, new: Vector) -> Vector:
    """new, with the training median in its gaps."""
    median = np.nanmedian(train)
    return np.where(np.isnan(new), median, new)


fill_gaps.alternative(lambda train, new: np.nan_to_num(new, nan=np.median(train[~np.isnan(train)])))
fill_gaps.mistake(
    "median_of_new_rows",
    lambda train, new: fill_gaps(new, new),
    "You fill with the new rows' own median. Which rows may a model learn from?",
)
fill_gaps.mistake(
    "median_of_all_rows",
    lambda train, new: fill_gaps(np.append(train, new), new),
    "Your median comes from both arrays together, so the new rows helped to choose it.",
)
fill_gaps.mistake(
    "mean_not_median",
    lambda train, new: np.nan_to_num(new, nan=float(np.nanmean(train))),
    "You fill with the mean. The task asks for the median, which an outlier cannot drag.",
)
fill_gaps.mistake(
    "filled_with_zero",
    lambda train, new: np.nan_to_num(new),
    "You fill with zero, which would pass for a real measurement.",
)
fill_gaps.mistake(
    "gaps_left",
    lambda train, new: new,
    "The gaps are still there. `np.median` of an array with a gap is a gap, and `==` finds none.",
)


def _rss(values: Vector) -> Scalar:
    return np.sum((values - values.mean()) ** 2)


def _split_by(cost: Callable[[Vector, Vector], Any], x: Vector, y: Vector) -> float:
    """The threshold at which the cost of the two sides' targets is least."""
    return min(np.unique(x)[1:], key=lambda t: cost(y[x < t], y[x >= t]))


@function(
    "The best split",
    """Write `best_split(x, y)`. A threshold `t` puts the rows with `x < t` on the left and the rest
    on the right, and each side predicts its own mean of `y`. Try each value of `x` but the smallest
    as `t`, and return the one with the least total RSS.""",
    example=([1, 2, 3, 4], [5, 6, 20, 21]),
    inputs=[
        ([10, 20, 30, 40], [1, 8, 9, 11]),
        ([6, 1, 4, 9, 2, 7], [14, 3, 9, 30, 2, 12]),
        noisy_line(12),
        noisy_line(20, 3),
        noisy_line(30, 4),
    ],
    starter="""
    thresholds = np.unique(x)[1:]  # sorted, without the smallest
    costs = []
    for t in thresholds:
        left = y[x < t]
        costs.append(np.sum((left - left.mean()) ** 2) + ...)
    return ...
    """,
    hints=[
        "`y[x < t]` holds the targets on the left. Which comparison holds the rest?",
        "The RSS on the left is written for you. Add the RSS on the right, about its own mean.",
        "`np.argmin(costs)` is the position of the least cost. Return the threshold there.",
    ],
    why="""This search is all there is to growing a tree: it is repeated for every feature, and then
    within each side. scikit-learn makes the same split, but reports a threshold half way between
    two neighbouring values.""",
)
def best_split(x: Vector, y: Vector) -> float:
    """The threshold that leaves the least RSS."""
    thresholds = np.unique(x)[1:]
    costs = []
    for t in thresholds:
        left, right = y[x < t], y[x >= t]
        costs.append(np.sum((left - left.mean()) ** 2) + np.sum((right - right.mean()) ** 2))
    return thresholds[np.argmin(costs)]


best_split.alternative(
    lambda x, y: _split_by(lambda a, b: len(a) * a.var() + len(b) * b.var(), x, y)
)
best_split.mistake(
    "mean_squares_added",
    lambda x, y: _split_by(lambda a, b: a.var() + b.var(), x, y),
    "You add the two sides' mean squares, so a side of one row counts as much as a side of many.",
)
best_split.mistake(
    "worst_split",
    lambda x, y: _split_by(lambda a, b: -_rss(a) - _rss(b), x, y),
    "That is the threshold with the greatest RSS. A tree wants the least.",
)
best_split.mistake(
    "position_returned",
    lambda x, y: np.searchsorted(np.unique(x)[1:], best_split(x, y)),
    "That is the best threshold's position in the list. Return the threshold itself.",
)
best_split.mistake(
    "rss_returned",
    lambda x, y: _rss(y[x < best_split(x, y)]) + _rss(y[x >= best_split(x, y)]),
    "That is the least RSS, and it is right. Return the threshold that gives it.",
)
best_split.mistake(
    "spread_of_x",
    lambda x, y: best_split(x, x),
    "You measure the spread of `x` on each side. It is `y` that the leaves predict.",
)


boosting_by_hand = ByHand(
    "Two rounds of boosting",
    """Two rows have targets of 10 and 50, so boosting starts by predicting 30 for both. Each small
    tree gives each row a leaf of its own, and the learning rate is 0.1. What is the prediction for
    the second row after two trees?""",
    answer=30 + 0.1 * 20 + 0.1 * 18,
    decimals=1,
    hints=[
        "A leaf with one row predicts that row's residual. What is the residual at the start?",
        "The first tree predicts 20, and a tenth of that is added. Now find the new residual.",
    ],
    why="""The residual is 20, so the first tree adds 2. The residual is then 18, so the second adds
    1.8, which makes {answer}. Each tree removes a tenth of what is left. With enough trees the
    training rows are fitted exactly, so boosting can overfit too.""",
)
boosting_by_hand.mistake(
    "one_tree_only", 32, "That is the prediction after one tree. There is a second."
)
boosting_by_hand.mistake(
    "stale_residual", 34, "Your second tree fits the first residual again. It has shrunk."
)
boosting_by_hand.mistake(
    "no_learning_rate", 50, "The learning rate is missing: only a tenth of each tree is added."
)
boosting_by_hand.mistake(
    "trees_fit_target", 40, "Your trees predict the target. They are fitted to the residuals."
)


choose_the_folds = Choose(
    "Choose the folds",
    """A table has 20 voice recordings from each of 40 patients. A model is to estimate, from one
    recording, how ill a patient is who has never been to the clinic. Which folds give an honest
    score?""",
    right=(
        "`GroupKFold`, with the patient as the group",
        "Every held-out recording then comes from a stranger, as it will in use.",
    ),
    wrong=[
        (
            "`KFold`, with all the recordings shuffled first",
            "The model could score well by recognising voices that it has already heard.",
        ),
        (
            "`TimeSeriesSplit`, by the date of recording",
            "That tests later recordings, but mostly from patients whom the model knows.",
        ),
        (
            "`GroupKFold`, with the recording as the group",
            "Each group is then a single row, so one patient still lands on both sides.",
        ),
    ],
    hints=[
        "How will a new row differ from the rows in the table?",
        "What could a model learn from a patient's other 19 recordings?",
    ],
    why="""New rows will be new patients, so whole patients must be held out. To follow known
    patients over time, you would split by date.""",
)


def _rmse(X: Matrix, y: Vector, weights: Vector) -> Scalar:
    return np.sqrt(np.mean((y - X @ weights) ** 2))


def _mixed(X: Matrix, column: Any, order: Any) -> Matrix:
    mixed = X.copy()
    mixed[:, column] = X[order][:, column]
    return mixed


@repair(
    "Repair the importance",
    """A model predicts `X @ weights`. This function should shuffle one `column` of `X` into the
    given `order`, and return how much the RMSE grows. But it gives every column the same
    importance, and one below zero at that. Mend the two faults.""",
    example=([[1, 5], [2, 3], [4, 4]], [2, 4, 8], [2, 0], 0, np.array([2, 0, 1])),
    inputs=[
        ([[1, 2], [3, 1], [5, 6]], [4, 8, 15], [2, 1], 1, np.array([1, 2, 0])),
        (*noisy_plane(5, 2), [1.5, -2], 0, np.array([3, 0, 4, 1, 2])),
        (*noisy_plane(6, 3, 1), [0.5, 2, -1], 2, np.array([5, 3, 0, 1, 2, 4])),
    ],
    hints=[
        "Is `column` used at all? And should a useful feature have a positive importance?",
        "Start from `X.copy()`, and replace only `mixed[:, column]`, with `X[order, column]`.",
    ],
    why="""Only one column is shuffled, so only its link with the target is cut. The model is not
    fitted again: we are asking what this model relies on.""",
)
def repair_importance(X: Matrix, y: Vector, weights: Vector, column: int, order: Any) -> Scalar:
    """The growth in RMSE when one column is shuffled."""
    mixed = X.copy()
    mixed[:, column] = X[order, column]
    before = np.sqrt(np.mean((y - X @ weights) ** 2))
    after = np.sqrt(np.mean((y - mixed @ weights) ** 2))
    return after - before


@repair_importance.broken
def _(X: Matrix, y: Vector, weights: Vector, column: int, order: Any) -> Scalar:
    mixed = X.copy()
    mixed[:, :] = X[order, :]
    before = np.sqrt(np.mean((y - X @ weights) ** 2))
    after = np.sqrt(np.mean((y - mixed @ weights) ** 2))
    return before - after


repair_importance.alternative(
    lambda X, y, w, column, order: _rmse(_mixed(X, column, order), y, w) - _rmse(X, y, w)
)
repair_importance.mistake(
    "still_all_columns",
    lambda X, y, w, column, order: _rmse(X[order], y, w) - _rmse(X, y, w),
    "The sign is right now. But every column is still shuffled at once.",
)
repair_importance.mistake(
    "still_negative",
    lambda *given: -repair_importance(*given),
    "The shuffle is right now. But an error that grows should give a positive importance.",
)
