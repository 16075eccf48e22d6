"""The numbers that lesson 07's explorers show, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, model_selection
from sklearn import metrics as sk

from course_lib import explorers, selection

X, Y = np.array([1.0, 2, 4, 3, 5]), np.array([1.0, 3, 3, 2, 5])


def noisy(n):
    rng = np.random.default_rng(n)
    x = rng.uniform(0, 10, n)
    return x, 20 + 2 * x + rng.normal(0, 3, n)


def assert_scores(ex, actual, predicted):
    expected = {
        "RSS": len(actual) * sk.mean_squared_error(actual, predicted),
        "MSE": sk.mean_squared_error(actual, predicted),
        "RMSE": sk.root_mean_squared_error(actual, predicted),
        "MAE": sk.mean_absolute_error(actual, predicted),
        "MAPE": 100 * sk.mean_absolute_percentage_error(actual, predicted),
        "R²": sk.r2_score(actual, predicted),
    }
    assert {name: ex.numbers[name] for name in expected} == pytest.approx(expected)


def test_the_line_holds_still_until_it_is_refitted():
    ex = explorers.metrics_under_drag()
    assert_scores(ex, Y, 0.4 + 0.8 * X)
    assert ex.numbers["adjusted R²"] == pytest.approx(7 / 11)

    moved = np.array([1, 3, 3, 2, 0.5])
    assert_scores(ex.set("point 5", (5, 0.5)), moved, 0.4 + 0.8 * X)
    assert "R² is negative" in ex.message
    assert ex.numbers["adjusted R²"] is None

    assert_scores(ex.set("Refit the line", True), moved, np.polyval(np.polyfit(X, moved, 1), X))
    assert ex.numbers["adjusted R²"] == pytest.approx(1 - (1 - ex.numbers["R²"]) * 4 / 3)


def test_undefined_metrics_say_why_and_the_others_stay():
    ex = explorers.metrics_under_drag().set("point 1", (1, -0.3))
    assert ex.readout["MAPE"] == "undefined"
    assert "one is zero" in ex.message
    for point in range(2, 6):
        ex.set(f"point {point}", (0, 0))
    assert ex.readout["R²"] == "undefined"
    assert "all the same" in ex.message
    assert ex.numbers["MAE"] == pytest.approx(2.8)


def test_targets_of_both_signs_can_be_dragged_below_zero():
    ex = explorers.metrics_under_drag(X, Y - 2.5).set("point 2", (2, -3))
    assert_scores(ex, np.array([-1.5, -3, 0.5, -0.5, 2.5]), 0.8 * X - 2.1)


def test_many_rows_are_all_scored_and_carry_units():
    x, y = noisy(5000)
    ex = explorers.metrics_under_drag(x, pd.Series(y, name="weight_kg"))
    assert_scores(ex, y, np.polyval(np.polyfit(x, y, 1), x))
    assert "20 of the 5,000" in ex.description
    assert ex.readout["RMSE"].endswith(" kg")
    assert ex.readout["MSE"].endswith(" kg²")


@pytest.mark.parametrize(("n", "k"), [(23, 2), (23, 10), (2000, 5)])
def test_split_scores_are_those_of_the_folds(n, k):
    x, y = noisy(n)
    ex = explorers.split_luck(x, y, seed=7).set("shuffles", 3).set("folds, k", k)
    score = {"scoring": "neg_root_mean_squared_error"}
    line, table = linear_model.LinearRegression(), x[:, np.newaxis]
    splits = [selection.folds(n, k, seed) for seed in (7, 8, 9)]
    scores = -np.array(
        [model_selection.cross_val_score(line, table, y, cv=cv, **score) for cv in splits]
    )
    assert ex.numbers == pytest.approx(
        {
            "this split": scores[-1, 0],
            "mean of k folds": scores[-1].mean(),
            "range of splits": np.ptp(scores[:, 0]),
            "range of means": np.ptp(scores.mean(axis=1)),
        }
    )


@pytest.mark.parametrize(
    ("name", "x", "y", "words"),
    [
        ("metrics_under_drag", [2, 2, 2], [1, 2, 4], "same x"),
        ("metrics_under_drag", [1, 2, 3], [0.3, 0.6, 0.9], "no error"),
        ("metrics_under_drag", [1, 2, 3], [0, 0, 0], "all the same"),
        ("metrics_under_drag", [1], [5], "3 rows"),
        ("split_luck", [2, 2, 2, 2], [1, 2, 4, 3], "same x"),
        ("split_luck", [1, 2, 3, 4], [0, 0, 0, 0], ""),
    ],
)
def test_degenerate_rows_get_a_sentence(name, x, y, words):
    ex = getattr(explorers, name)(x, y)
    assert ex.error is None
    assert words in ex.message


def test_too_few_rows_to_split_are_refused():
    with pytest.raises(ValueError, match="at least 4 rows"):
        explorers.split_luck([1, 2, 3], [1, 3, 2])
