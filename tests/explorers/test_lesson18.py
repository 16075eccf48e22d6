import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

from course_lib import explorers
from course_lib.explorers.spurious_correlation import KINDS, smallest_significant

SIGNIFICANT = "pairs with p < 0.05"


def wandering_seasons(rows, period):
    steps = np.random.default_rng(rows).normal(size=rows)
    return pd.Series(500 + steps.cumsum() + 4 * np.sin(2 * np.pi * np.arange(rows) / period))


@pytest.mark.parametrize(("period", "horizon"), [(2, 2), (4, 1), (4, 4), (7, 3)])
def test_each_method_scores_as_in_scikit_learn(period, horizon):
    y = wandering_seasons(8 * period, period)
    count = len(y) // 2
    ex = explorers.rolling_origin(y.index, y, period)
    numbers = ex.set("horizon", horizon).set("forecasts made", count).numbers

    def rolling_mae(X):
        X = X.dropna()
        folds = TimeSeriesSplit(count, test_size=1, gap=horizon - 1)
        scores = cross_val_score(
            LinearRegression(), X.values, y[X.index], cv=folds, scoring="neg_mean_absolute_error"
        )
        return -scores.mean()

    lags = pd.DataFrame({k: y.shift(k) for k in (horizon, period, period + horizon)})
    assert numbers == pytest.approx(
        {
            "naive": y.diff(horizon).abs().tail(count).mean(),
            "seasonal naive": y.diff(period).abs().tail(count).mean(),
            "trend and season": rolling_mae(pd.get_dummies(y.index % period).assign(time=y.index)),
            "lags": rolling_mae(lags),
        }
    )


def test_a_forecast_ignores_every_row_between_its_origin_and_its_target():
    y = wandering_seasons(40, 4)
    changed = y.copy()
    changed[[18, 19]] += 100  # the first target is row 20, and its origin is row 17
    before, after = (
        explorers.rolling_origin(y.index, series, 4).set("forecasts made", 1).numbers
        for series in (y, changed)
    )
    assert before == after


@pytest.mark.parametrize(
    ("x", "period", "message"),
    [
        (np.arange(50), 12, "at least 96 rows"),
        (np.arange(2001), 12, "at most 2,000 rows"),
        (np.arange(100)[::-1], 12, "sorted by time"),
        (np.arange(100) // 2, 12, "one series"),
        (np.delete(np.arange(100), 40), 12, "not evenly spaced"),
        (np.arange(100), 1, "rows in a cycle"),
        (np.arange(100), 7.5, "rows in a cycle"),
    ],
)
def test_what_is_not_one_even_series_is_refused(x, period, message):
    with pytest.raises(ValueError, match=message):
        explorers.rolling_origin(x, np.sin(x), period)


@pytest.mark.parametrize("changes", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_the_pair_that_is_drawn_is_judged_as_scipy_judges_it(kind, changes):
    ex = explorers.spurious_correlation().set("kind of series", kind)
    ex.set("use the changes", changes)
    for pair in (1, 2, 3):
        ex.set("pairs drawn", pair)
        a, b = (line.get_ydata() for line in ex.axes[0].lines if len(line.get_ydata()) > 50)
        (crosses,) = [line for line in ex.axes[1].lines if line.get_marker() == "x"]
        r, p = pearsonr(a, b)
        assert ex.numbers["r of this pair"] == pytest.approx(r)
        assert (pair in crosses.get_xdata()) == (p < 0.05)


@pytest.mark.parametrize(("rows", "tabled"), [(12, 0.576), (27, 0.381), (102, 0.195)])
def test_the_band_is_that_of_the_tables(rows, tabled):
    assert smallest_significant(rows) == pytest.approx(tabled, abs=5e-4)


def test_walks_fool_the_test_more_with_more_rows_and_their_changes_do_not():
    ex = explorers.spurious_correlation()
    assert ex.numbers[SIGNIFICANT] == pytest.approx(5, abs=2)
    ex.set("kind of series", "random walk")
    shares = [ex.set("rows", rows).numbers[SIGNIFICANT] for rows in (25, 100, 400)]
    assert 45 < shares[0] < shares[1] < shares[2]
    ex.set("use the changes", True)
    for kind in KINDS[1:]:
        assert ex.set("kind of series", kind).numbers[SIGNIFICANT] == pytest.approx(5, abs=2)
