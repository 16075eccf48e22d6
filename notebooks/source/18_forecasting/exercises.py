"""Exercises for lesson 18, forecasting."""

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


@function(
    "The seasonal naive forecast",
    """Write `seasonal_naive(history, period, horizon)`. The array `history` ends at the origin.
    Return the one value that is a whole period before the target. The horizon is between 1 and
    `period`.""",
    example=([10, 20, 40, 15, 12, 23, 44, 18], 4, 2),
    inputs=[
        ([5, 9, 2, 6, 11, 3, 8], 3, 1),
        ([30, 12, 18, 25, 33, 14, 21, 27, 36], 4, 2),
        ([4, 7, 1, 9, 6, 2, 8, 13, 5, 10, 3, 12], 5, 4),
    ],
    hints=[
        "`history[-period:]` is the last cycle. Which of its values matches horizon 1?",
        "Horizon 1 takes the first value of the last cycle, and Python calls that position 0.",
    ],
    why="""The last cycle is repeated as it is. Its first value is one period before horizon 1, its
    second is one period before horizon 2, and so on.""",
)
def seasonal_naive(history: Vector, period: int, horizon: int) -> Scalar:
    """The value one period before the target."""
    last_cycle = history[-period:]
    return last_cycle[horizon - 1]


seasonal_naive.alternative(lambda history, period, h: history[len(history) - 1 + h - period])
seasonal_naive.mistake(
    "last_value",
    lambda history, period, horizon: history[-1],
    "That is the last value, which is the naive forecast. Use the target's own season.",
)
seasonal_naive.mistake(
    "one_row_late",
    lambda history, period, horizon: history[horizon - period],
    "Your value is one row too late. Horizons start at 1, and positions start at 0.",
)
seasonal_naive.mistake(
    "first_cycle",
    lambda history, period, horizon: history[horizon - 1],
    "You count from the start of the history. The forecast repeats its last cycle.",
)
seasonal_naive.mistake(
    "horizon_ignored",
    lambda history, period, horizon: history[-period],
    "That is right for horizon 1 only. A later target needs a later value of the last cycle.",
)


trend_and_season_by_hand = ByHand(
    "A forecast from the calendar",
    """A model of a shop's quarterly sales has an intercept of 200, and a trend of 8 a year. Its
    dummy variables have the coefficients 30 for spring, 90 for summer and 20 for autumn. The time
    $t$ is in years, and the last known row is a winter, with $t = 5$. What is the forecast for the
    summer that comes two quarters later?""",
    answer=200 + 8 * 5.5 + 90,
    decimals=0,
    hints=[
        "Two quarters are half a year. What is $t$ for the target?",
        "Add the intercept, 8 times the target's $t$, and the coefficient of one season.",
    ],
    why="""The target has $t = 5.5$, and only summer's dummy variable is 1. So the forecast is
    200 + 8 × 5.5 + 90 = {answer}.""",
)
trend_and_season_by_hand.mistake(
    "time_of_origin", 200 + 8 * 5 + 90, "You used the time of the origin. Use that of the target."
)
trend_and_season_by_hand.mistake(
    "quarters_as_years", 200 + 8 * 7 + 90, "You moved two years ahead. The target is two quarters."
)
trend_and_season_by_hand.mistake(
    "no_season", 200 + 8 * 5.5, "That is the trend alone. The target's season adds to it."
)
trend_and_season_by_hand.mistake(
    "seasons_added_up",
    200 + 8 * 5.5 + 30 + 90,
    "You added spring too. Each season is compared with winter, so only one of them counts.",
)


known_at_the_origin = Choose(
    "What is known at the origin?",
    """Each evening, a bakery counts the day's sales. Then it forecasts its sales for the same day
    of next week, 7 days ahead. Which feature may the model use?""",
    right=(
        "Whether the target day is a public holiday",
        "Holidays are fixed long before, so they are known at any horizon.",
    ),
    wrong=[
        (
            "The sales on the day before the target day",
            "That is lag 1. At the origin, that day is still six days away.",
        ),
        (
            "The temperature measured on the target day",
            "The old rows have it, but at the origin there is only a weather forecast.",
        ),
        (
            "The mean sales of the 14 days before the target day",
            "That mean includes lags 1 to 6, which come after the origin.",
        ),
    ],
    hints=[
        "Imagine that it is Monday evening, and the target is next Monday.",
        "For each feature, could you write down its value tonight?",
    ],
    why="""A feature must be known at the origin. The calendar always is. A lag is known only if it
    is at least the horizon, and a mean is known only if every value in it is.""",
)


def _line_at(x: Vector, y: Vector, new: Scalar) -> Scalar:
    slope, intercept = np.polyfit(x, y, 1)
    return intercept + slope * new


@function(
    "Forecast from one lag",
    """Write `forecast_from_lag(history, horizon)`. Fit a `LinearRegression` that predicts each
    value of `history` from the value `horizon` rows before it. Return its forecast for `horizon`
    rows after the last one, as a single number.""",
    example=([5, 7, 6, 9, 8], 2),
    inputs=[
        ([2, 4, 5, 9, 10], 1),
        ([12, 15, 11, 18, 16, 21, 19], 2),
        ([40, 38, 45, 41, 47, 52, 46, 55, 58], 3),
    ],
    starter="""
    from sklearn.linear_model import LinearRegression

    lagged = history[:-horizon].reshape(-1, 1)  # a table with one column
    targets = ...
    model = LinearRegression().fit(lagged, targets)
    return model.predict(...)[0]
    """,
    hints=[
        "The first value that has a lag is at position `horizon`. The targets start there.",
        "The target is `horizon` rows after the last value. So which value is its lag?",
        "`predict` takes a table, such as `[[8]]`, and returns an array. `[0]` takes its number.",
    ],
    why="""The two slices pair each value with the one `horizon` rows before it, as `shift` does.
    The lag of the row that we forecast is the last known value.""",
)
def forecast_from_lag(history: Vector, horizon: int) -> Scalar:
    """The forecast of a line fitted to one lag."""
    from sklearn.linear_model import LinearRegression

    lagged = history[:-horizon].reshape(-1, 1)
    targets = history[horizon:]
    model = LinearRegression().fit(lagged, targets)
    return model.predict([[history[-1]]])[0]


forecast_from_lag.alternative(lambda y, h: _line_at(y[:-h], y[h:], y[-1]))
forecast_from_lag.mistake(
    "last_training_row",
    lambda y, h: _line_at(y[:-h], y[h:], y[-1 - h]),
    "That is the prediction for the last known row. Which value is the lag of the future row?",
)
forecast_from_lag.mistake(
    "targets_not_shifted",
    lambda y, h: y[-1],
    "You return the last value unchanged. That also happens if the targets equal their lags.",
)
forecast_from_lag.mistake(
    "always_lag_one",
    lambda y, h: _line_at(y[:-1], y[1:], y[-1]),
    "Your line uses lag 1, so it forecasts one row ahead, whatever the horizon.",
)
forecast_from_lag.mistake(
    "lag_of_wrong_row",
    lambda y, h: _line_at(y[:-h], y[h:], y[-h]),
    "The line is right, but you give it an older value than the last one that is known.",
)


def _rolling_mae(X: Matrix, y: Vector, skipped: int, origins: int = 4) -> Scalar:
    """The MAE on the last rows, with so many rows skipped between each fit and its target."""
    design = np.column_stack([np.ones(len(y)), X])
    errors = []
    for target in range(len(y) - origins, len(y)):
        end = target - skipped
        coefficients = np.linalg.lstsq(design[:end], y[:end], rcond=None)[0]
        errors.append(y[target] - design[target] @ coefficients)
    return np.mean(np.abs(errors))


@repair(
    "Repair the backtest",
    """This should give the MAE of forecasts for the last 4 rows, each made `horizon` rows ahead.
    But its models learn from rows after the origin, and its result is negative. Mend both.""",
    inputs=[(*noisy_plane(12, 1), 2), (*noisy_plane(15, 2, 1), 3), (*noisy_plane(20, 2, 2), 5)],
    hints=[
        "How many rows lie between the origin and the target? For horizon 1 there are none.",
        "Give `TimeSeriesSplit` a `gap`. Then look at the name of the score, for its sign.",
    ],
    why="""The `horizon - 1` rows between the origin and the target are not yet known, so the model
    may not learn from them. scikit-learn's scores are the errors with a minus sign.""",
)
def repair_rolling_mae(X: Matrix, y: Vector, horizon: int) -> Scalar:
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score

    folds = TimeSeriesSplit(4, test_size=1, gap=horizon - 1)
    scores = cross_val_score(LinearRegression(), X, y, cv=folds, scoring="neg_mean_absolute_error")
    return -scores.mean()


@repair_rolling_mae.broken
def _(X: Matrix, y: Vector, horizon: int) -> Scalar:
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score

    folds = TimeSeriesSplit(4, test_size=1)
    scores = cross_val_score(LinearRegression(), X, y, cv=folds, scoring="neg_mean_absolute_error")
    return scores.mean()


repair_rolling_mae.alternative(lambda X, y, horizon: _rolling_mae(X, y, horizon - 1))
repair_rolling_mae.mistake(
    "no_gap",
    lambda X, y, horizon: _rolling_mae(X, y, 0),
    "The sign is right now. But each model still learns from every row before its target.",
)
repair_rolling_mae.mistake(
    "still_negative",
    lambda X, y, horizon: -_rolling_mae(X, y, horizon - 1),
    "The origins are right now. But an MAE is never negative.",
)
repair_rolling_mae.mistake(
    "gap_too_long",
    lambda X, y, horizon: _rolling_mae(X, y, horizon),
    "You leave out one row too many. The origin itself is known, and the model may learn from it.",
)


def _r(a: Vector, b: Vector) -> Scalar:
    return np.corrcoef(a, b)[0, 1]


@function(
    "The correlation of the changes",
    """Write `correlation_of_changes(a, b)`, for two arrays in time order. Difference each, and
    return the correlation of the results. `np.diff` differences an array, and
    `np.corrcoef(u, v)[0, 1]` is a correlation.""",
    example=([1, 2, 5, 6, 9], [10, 13, 14, 17, 18]),
    inputs=[
        ([1, 3, 4, 8], [2, 3, 7, 9]),
        ([20, 18, 19, 13, 12, 7], [3, 6, 7, 12, 12, 18]),
        ([5, 9, 10, 16, 15, 22, 24], [40, 41, 47, 48, 55, 54, 60]),
    ],
    hints=[
        "The changes of 1, 2, 5 are 1 and 3. Make the changes of both series first.",
        "Give `np.corrcoef` the two arrays of changes, and take one entry of its table.",
    ],
    why="""Differencing turns a steady trend into a constant, and a constant does not affect a
    correlation. In the example both series rise, yet one rises fast when the other is slow.""",
)
def correlation_of_changes(a: Vector, b: Vector) -> Scalar:
    """The correlation of two series after differencing."""
    return np.corrcoef(np.diff(a), np.diff(b))[0, 1]


correlation_of_changes.alternative(lambda a, b: _r(a[1:] - a[:-1], b[1:] - b[:-1]))
correlation_of_changes.mistake(
    "not_differenced", _r, "That is the correlation of the values. Difference both series first."
)
correlation_of_changes.mistake(
    "one_differenced",
    lambda a, b: _r(np.diff(a), b[1:]),
    "You compare the changes of `a` with the values of `b`. Difference both.",
)
correlation_of_changes.mistake(
    "whole_table",
    lambda a, b: np.corrcoef(np.diff(a), np.diff(b)),
    "That is the whole 2 by 2 table. Return the entry that compares one series with the other.",
)


def _newey_west(x: Vector, y: Vector, lags: int) -> Vector:
    """The HAC standard errors of a line's intercept and slope, from their formula."""
    X = np.column_stack([np.ones(len(x)), x])
    inverse = np.linalg.pinv(X)
    influence = inverse * (y - X @ inverse @ y)
    apart = np.abs(np.subtract.outer(np.arange(len(x)), np.arange(len(x))))
    closeness = np.maximum(0, 1 - apart / (lags + 1))
    return np.sqrt(np.diag(influence @ closeness @ influence.T))


def _usual_error(x: Vector, y: Vector, lags: int) -> Scalar:
    return np.sqrt(np.polyfit(x, y, 1, cov=True)[1][0, 0])


@function(
    "A HAC standard error",
    """Write `hac_standard_error(x, y, lags)`. Fit a line to predict `y` from `x`, and return the
    HAC standard error of its slope, with `maxlags` set to `lags`. For arrays, a fit's `bse` is an
    array too: the intercept's standard error comes first, and then the slope's.""",
    example=([1, 2, 3, 4, 5, 6], [2, 3, 5, 4, 4, 7], 1),
    inputs=[(*noisy_line(10), 1), (*noisy_line(16, 1), 3), (*noisy_line(30, 2), 5)],
    starter="""
    import statsmodels.api as sm

    model = sm.OLS(..., ...)
    return model.fit(...).bse[...]
    """,
    hints=[
        "`sm.OLS` takes the target first, and then the feature with a constant added.",
        'Give `fit` the settings `cov_type="HAC"` and `cov_kwds={"maxlags": lags}`.',
    ],
    why="""The line is the ordinary least-squares line. `cov_type` changes only how its standard
    errors are computed.""",
)
def hac_standard_error(x: Vector, y: Vector, lags: int) -> Scalar:
    """The HAC standard error of a line's slope."""
    import statsmodels.api as sm

    model = sm.OLS(y, sm.add_constant(x))
    return model.fit(cov_type="HAC", cov_kwds={"maxlags": lags}).bse[1]


hac_standard_error.alternative(lambda x, y, lags: _newey_west(x, y, lags)[1])
hac_standard_error.mistake(
    "usual_error", _usual_error, "That is the usual standard error. Tell `fit` which kind you want."
)
hac_standard_error.mistake(
    "error_of_intercept",
    lambda x, y, lags: _newey_west(x, y, lags)[0],
    "That is the standard error of the intercept. The slope comes after it.",
)
hac_standard_error.mistake(
    "roles_swapped",
    lambda x, y, lags: _newey_west(y, x, lags)[1],
    "Your line predicts `x` from `y`. Unlike scikit-learn, statsmodels takes the target first.",
)
hac_standard_error.mistake(
    "lags_fixed",
    lambda x, y, lags: _newey_west(x, y, 12)[1],
    "You always use 12 lags, as the lesson did. Use the argument `lags`.",
)


def _changes_within(shop: Any, sales: Vector) -> Vector:
    return np.concatenate([np.diff(sales[shop == one]) for one in np.unique(shop)])


@repair(
    "Repair the lag",
    """The rows are in time order, and `shop` says which shop each belongs to. This function should
    return the MAE of the naive forecast, one step ahead. But it forecasts one shop's sales from
    another's. Mend it.""",
    example=(np.array([1, 2, 1, 2]), [10, 500, 13, 495]),
    inputs=[
        (np.array([1, 2, 1, 2, 1]), [4, 90, 7, 80, 5]),
        (np.array([1, 2, 3, 1, 2, 3]), [20, 300, 55, 26, 280, 54]),
        (np.array([7, 7, 4, 7, 4, 9, 4, 9]), [8, 11, 60, 9, 66, 200, 61, 230]),
    ],
    hints=[
        "`shift` takes the row above, whichever shop that is.",
        'Group the table by `"shop"` before you take the column of sales and shift it.',
    ],
    why="""Within a group, `shift` takes that shop's own previous row. Each shop's first row gets a
    missing value, which the mean of pandas leaves out.""",
)
def repair_panel_naive_mae(shop: Any, sales: Vector) -> Scalar:
    import pandas as pd

    table = pd.DataFrame({"shop": shop, "sales": sales})
    forecast = table.groupby("shop")["sales"].shift(1)
    return (table["sales"] - forecast).abs().mean()


@repair_panel_naive_mae.broken
def _(shop: Any, sales: Vector) -> Scalar:
    import pandas as pd

    table = pd.DataFrame({"shop": shop, "sales": sales})
    forecast = table["sales"].shift(1)
    return (table["sales"] - forecast).abs().mean()


repair_panel_naive_mae.alternative(lambda shop, sales: np.abs(_changes_within(shop, sales)).mean())
repair_panel_naive_mae.mistake(
    "sorted_not_grouped",
    lambda shop, sales: np.abs(np.diff(sales[np.argsort(shop, kind="stable")])).mean(),
    "Sorting by shop is not enough: each shop's first row still gets another shop's last value.",
)
repair_panel_naive_mae.mistake(
    "fixed_shift",
    lambda shop, sales: np.abs(sales[2:] - sales[:-2]).mean(),
    "Going back two rows works only for two shops that take turns. Shift within each shop.",
)
