"""Exercises for lesson 13, messy data."""

from collections.abc import Callable
from datetime import datetime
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

MISSING = np.nan


@function(
    "Parse some dates",
    """Write `weekday_numbers(texts)`, for a list of dates such as `"25.12.2020"`, which is the 25th
    of December. Return the weekday of each date as a number, with 0 for Monday.""",
    example=(["25.12.2020", "01.02.2021"],),
    inputs=[
        (["03.04.2010", "01.05.2010"],),
        (["07.01.2019", "12.11.2024", "02.03.1999"],),
        (["10.06.2015", "09.08.2021", "04.02.2000", "11.12.2013"],),
    ],
    starter="""
    import pandas as pd

    dates = pd.to_datetime(pd.Series(texts), format=...)
    return dates  # change this to their weekdays
    """,
    hints=[
        "The format must match the text exactly. These dates have full stops, not slashes.",
        'The format is `"%d.%m.%Y"`. The lesson\'s example shows what follows `.dt`.',
    ],
    why="""Without a format, pandas reads 03.04.2010 as the 4th of March. It gives no error, and
    every feature that you make from the date is then wrong.""",
)
def weekday_numbers(texts: list[str]) -> Any:
    """The weekday of each date, from 0 for Monday to 6 for Sunday."""
    import pandas as pd

    dates = pd.to_datetime(pd.Series(texts), format="%d.%m.%Y")
    return dates.dt.day_of_week.to_numpy()


def _weekdays(texts: list[str], layout: str) -> list[int]:
    return [datetime.strptime(text, layout).weekday() for text in texts]


weekday_numbers.alternative(lambda texts: _weekdays(texts, "%d.%m.%Y"))
weekday_numbers.mistake(
    "month_first",
    lambda texts: _weekdays(texts, "%m.%d.%Y"),
    "You read the first number as the month. In these dates, the day comes first.",
)
weekday_numbers.mistake(
    "day_of_month",
    lambda texts: [int(text[:2]) for text in texts],
    "That is the day of the month. The task asks for the day of the week.",
)


rows_after_join = ByHand(
    "Count the rows of a join",
    """A table of orders has 10 rows: 5 for shop A, 3 for shop B and 2 for shop C. A table of shops
    has one row for A, two rows for B, and no row for C. How many rows does
    `orders.merge(shops, on="shop", how="left")` have?""",
    answer=5 + 3 * 2 + 2,
    decimals=0,
    hints=[
        "Take one shop at a time. An order appears once for each row that it matches.",
        "A left join also keeps an order that matches no row.",
    ],
    why="""Shop A gives 5 rows, shop B gives 3 × 2, and shop C gives 2 rows with missing values.
    That makes {answer}. With `validate="many_to_one"`, pandas would report the repeated key.""",
)
rows_after_join.mistake(
    "rows_unchanged", 10, "That is true only if no key is repeated in `shops`. Look at shop B."
)
rows_after_join.mistake(
    "unmatched_dropped", 11, "You dropped the orders of shop C. A left join keeps them."
)


@function(
    "Impute with the median",
    """Write `fill_gaps(train, new)`, for two arrays that may both have missing values. Return a
    copy of `new`, with each missing value replaced by the median of the known values in `train`.
    `np.isnan` finds missing values, and `np.nanmedian` ignores them. If `train` is 50, 60, NaN and
    100, each NaN in `new` becomes 60.""",
    inputs=[
        ([1, MISSING, 2, 9], [7, MISSING, 5]),
        ([MISSING, 30, 10, 80, 20], [MISSING, MISSING, 45, 0]),
        ([-4, 6, MISSING, MISSING, 0.5], [3, 8, 1, MISSING, 12]),
    ],
    hints=[
        "Find the one number to fill with first. Which of the two arrays may it come from?",
        "`np.where(condition, a, b)` takes `a` where the condition holds, and `b` elsewhere.",
    ],
    why="""The median is learned from the training rows and applied to the new ones, which is what
    `fit` and `transform` do. NaN is not equal to anything, even another NaN, so `== np.nan`
    never finds one.""",
)
def fill_gaps(train: Vector, new: Vector) -> Vector:
    """new, with the training median for each missing value."""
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
    "You fill with the mean. The task asks for the median, which outliers change less.",
)
fill_gaps.mistake(
    "filled_with_zero",
    lambda train, new: np.nan_to_num(new),
    "You fill with zero, which would look like a real measurement.",
)
fill_gaps.mistake(
    "gaps_left",
    lambda train, new: new,
    "Values are still missing. `np.median` does not ignore NaN, and `==` never finds NaN.",
)


@function(
    "Impute in a pipeline",
    """Write `impute_and_predict(X, y, X_new)`. Make a pipeline that imputes with the median, adds
    missing indicators, and ends in a `LinearRegression`. Fit it to `X` and `y`, and return its
    predictions for `X_new`.""",
    inputs=[
        ([[1], [2], [MISSING], [9]], [3, 5, 20, 19], [[MISSING], [4]]),
        ([[5], [MISSING], [6], [MISSING], [16]], [9, 2, 12, 4, 30], [[8], [MISSING], [1]]),
        (
            [[1, 4], [2, MISSING], [4, 1], [9, 3], [3, 12], [7, MISSING]],
            [6, 15, 8, 22, 17, 29],
            [[MISSING, 2], [5, MISSING]],
        ),
    ],
    starter="""
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(SimpleImputer(...), LinearRegression())
    model.fit(..., ...)
    return model.predict(...)
    """,
    hints=[
        "The imputer needs two settings, `strategy` and `add_indicator`.",
        "Call `model.fit` with the training rows, and then `model.predict` with the new rows.",
    ],
    why="""The pipeline learns the medians and the coefficients from the training rows. Only columns
    that had missing values in those rows get an indicator.""",
)
def impute_and_predict(X: Matrix, y: Vector, X_new: Matrix) -> Vector:
    """A linear model's predictions for X_new, which may have missing values."""
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), LinearRegression())
    model.fit(X, y)
    return model.predict(X_new)


def _imputed_line(X: Matrix, y: Vector, X_new: Matrix, fill: Any, indicators: bool) -> Vector:
    flagged = np.isnan(X).any(axis=0) & indicators

    def columns(rows: Matrix) -> Matrix:
        filled = np.where(np.isnan(rows), fill(X, axis=0), rows)
        return np.column_stack([np.ones(len(rows)), filled, np.isnan(rows)[:, flagged]])

    return columns(X_new) @ np.linalg.lstsq(columns(X), y, rcond=None)[0]


impute_and_predict.alternative(lambda X, y, new: _imputed_line(X, y, new, np.nanmedian, True))
impute_and_predict.mistake(
    "no_indicator",
    lambda X, y, X_new: _imputed_line(X, y, X_new, np.nanmedian, False),
    "The medians are right, but the model has no missing indicators.",
)
impute_and_predict.mistake(
    "mean_not_median",
    lambda X, y, X_new: _imputed_line(X, y, X_new, np.nanmean, True),
    "You impute with the mean, which is the imputer's default. Set its `strategy`.",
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
    as `t`, and return the one with the least total RSS. `np.argmin` gives the position of the
    smallest value in a list.""",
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
    why="""To grow a tree, this search is repeated for every feature, and then again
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
    tree gives each row a leaf of its own, so it predicts each residual exactly. The learning rate
    is 0.1. What is the prediction for the second row after two trees?""",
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
    "stale_residual",
    34,
    "Your second tree fits the first residual again. That residual is now smaller.",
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
            "Each group is then a single row, so one patient is still on both sides.",
        ),
    ],
    hints=[
        "How will a new row differ from the rows in the table?",
        "What could a model learn from a patient's other 19 recordings?",
    ],
    why="""New rows will be new patients, so whole patients must be held out. To follow known
    patients over time, you would split by date.""",
)


@function(
    "Grouped folds with scikit-learn",
    """Write `rmse_by_group(X, y, groups)`. Cross-validate a `LinearRegression` with
    `GroupKFold(3)`, and return the mean of the three RMSEs, as a positive number.""",
    inputs=[
        (*noisy_plane(9, 1), [1, 2, 3, 1, 2, 3, 1, 2, 3]),
        (*noisy_plane(12, 2, 1), [4, 4, 7, 9, 7, 4, 9, 9, 4, 7, 4, 7]),
        (*noisy_plane(15, 2, 2), [0, 1, 2, 1, 0] * 3),
    ],
    starter="""
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import GroupKFold, cross_val_score

    scores = cross_val_score(LinearRegression(), X, y, cv=GroupKFold(3), groups=..., scoring=...)
    return scores  # change this to the mean RMSE
    """,
    hints=[
        "The lesson's `cv_rmse`, in the first sitting, makes the same call.",
        'The scoring is `"neg_root_mean_squared_error"`. It gives each RMSE with a minus sign.',
    ],
    why="""`cv` says how to make the folds, and `groups` says which rows must stay together. In
    scikit-learn a higher score is always better, so it reports errors with a minus sign.""",
)
def rmse_by_group(X: Matrix, y: Vector, groups: Vector) -> Scalar:
    """The mean RMSE of a linear model on groups that it has not seen."""
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import GroupKFold, cross_val_score

    scores = cross_val_score(
        LinearRegression(),
        X,
        y,
        cv=GroupKFold(3),
        groups=groups,
        scoring="neg_root_mean_squared_error",
    )
    return -scores.mean()


def _mse_of_each_group(X: Matrix, y: Vector, groups: Vector) -> Vector:
    """The MSE on each group, of a line fitted to the other groups."""
    design = np.column_stack([np.ones(len(y)), X])
    errors = []
    for group in np.unique(groups):
        held_out = groups == group
        line = np.linalg.lstsq(design[~held_out], y[~held_out], rcond=None)[0]
        errors.append(np.mean((y - design @ line)[held_out] ** 2))
    return np.array(errors)


rmse_by_group.alternative(lambda *given: np.sqrt(_mse_of_each_group(*given)).mean())
rmse_by_group.mistake(
    "still_negative",
    lambda *given: -rmse_by_group(*given),
    "The size is right, but scikit-learn's minus sign is still there.",
)
rmse_by_group.mistake(
    "squared_error",
    lambda *given: _mse_of_each_group(*given).mean(),
    "That is the mean of the MSEs. Choose the scoring that takes the square root.",
)


def _rmse(X: Matrix, y: Vector, coefficients: Vector) -> Scalar:
    return np.sqrt(np.mean((y - X @ coefficients) ** 2))


def _mixed(X: Matrix, column: Any, order: Any) -> Matrix:
    mixed = X.copy()
    mixed[:, column] = X[order][:, column]
    return mixed


@repair(
    "Repair the importance",
    """A model predicts `X @ coefficients`. This function should shuffle one `column` of `X` into
    the given `order`, and return how much the RMSE grows. (`order` lists row positions, and
    `X[order, :]` takes the rows in that order.) But it gives every column the same importance, and
    that importance is negative. Fix the two mistakes.""",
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
    why="""Only one column is shuffled, so only its link with the target is broken. The model is not
    fitted again: we are asking what this model relies on.""",
)
def repair_importance(
    X: Matrix, y: Vector, coefficients: Vector, column: int, order: Any
) -> Scalar:
    """The growth in RMSE when one column is shuffled."""
    mixed = X.copy()
    mixed[:, column] = X[order, column]
    before = np.sqrt(np.mean((y - X @ coefficients) ** 2))
    after = np.sqrt(np.mean((y - mixed @ coefficients) ** 2))
    return after - before


@repair_importance.broken
def _(X: Matrix, y: Vector, coefficients: Vector, column: int, order: Any) -> Scalar:
    mixed = X.copy()
    mixed[:, :] = X[order, :]
    before = np.sqrt(np.mean((y - X @ coefficients) ** 2))
    after = np.sqrt(np.mean((y - mixed @ coefficients) ** 2))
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
