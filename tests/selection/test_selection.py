import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model
from sklearn.model_selection import TimeSeriesSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import (
    GradientDescentRegressor,
    LinearRegression,
    LogisticRegression,
    Ridge,
    metrics,
)
from course_lib.selection import (
    cross_validate,
    folds,
    held_out_predictions,
    learning_curve,
    train_test_split,
)

N = 30
x, noise = np.random.default_rng(0).normal(size=(2, N))
y = 1 + 2 * x + noise
RARE = 1.0 * (np.arange(N) == 7)
NORTH = 1.0 * (np.arange(N) > 19)
SOUTH = 1 - NORTH - RARE


def oracle_scores(model, X, target, scoring="neg_root_mean_squared_error"):
    return np.abs(cross_val_score(model, X, target, cv=folds(N), scoring=scoring))


def test_a_split_keeps_rows_paired_and_tables_intact():
    table = pd.DataFrame({"a": np.arange(100)}, index=np.arange(100)[::-1])
    X_train, X_test, y_train, y_test = train_test_split(table, 2 * table["a"], 0.07)
    assert len(X_test) == 7 and sorted([*X_train["a"], *X_test["a"]]) == list(range(100))
    assert y_train.equals(2 * X_train["a"]) and y_test.equals(2 * X_test["a"])


def test_splits_are_seeded_and_shuffled_unless_ordered():
    rows = np.arange(20)
    first, again, other = (train_test_split(rows, rows, seed=s)[1].tolist() for s in (0, 0, 1))
    assert first == again != other
    assert train_test_split(rows, rows, ordered=True)[1].tolist() == [15, 16, 17, 18, 19] != first


@pytest.mark.parametrize(("n", "k"), [(10, 10), (23, 5), (100, 3)])
def test_folds_test_every_row_once(n, k):
    splits = folds(n, k)
    tested = np.concatenate([test for _, test in splits]).tolist()
    assert sorted(tested) == list(range(n)) != tested
    assert all(sorted([*train, *test]) == list(range(n)) for train, test in splits)


@pytest.mark.parametrize("n", [6, 23, 60])
def test_ordered_folds_match_scikit_learn(n):
    np.testing.assert_equal(folds(n, ordered=True), list(TimeSeriesSplit(5).split(np.arange(n))))


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.DataFrame])
@pytest.mark.parametrize("model", [LinearRegression(), linear_model.LinearRegression()])
def test_scores_match_scikit_learn(model, wrap):
    expected = oracle_scores(linear_model.LinearRegression(), x[:, None], y)
    np.testing.assert_allclose(cross_validate(model, wrap(x), wrap(y)), expected)


def test_held_out_predictions_match_scikit_learn():
    rows, predictions = held_out_predictions(LinearRegression(), x, y)
    expected = cross_val_predict(linear_model.LinearRegression(), x[:, None], y, cv=folds(N))
    assert rows.tolist() == list(range(N))
    np.testing.assert_allclose(predictions, expected)


@pytest.mark.parametrize("model", [LogisticRegression(), linear_model.LogisticRegression()])
def test_classifiers_are_scored_by_accuracy(model):
    labels = np.where(x + 2 * noise > 0, "yes", "no")
    expected = oracle_scores(model, x[:, None], labels, "accuracy")
    np.testing.assert_allclose(cross_validate(model, x, labels), expected)


@pytest.mark.parametrize(
    "model", [LinearRegression(), linear_model.SGDRegressor(warm_start=True, random_state=0)]
)
def test_the_model_is_unchanged_and_its_earlier_fit_does_not_leak(model):
    unfitted = cross_validate(model, x, y)
    before = pickle.dumps(model.fit(x[:, None], 50 * y))
    np.testing.assert_array_equal(cross_validate(model, x, y), unfitted)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize("wrap", [np.array, pd.DataFrame])
@pytest.mark.parametrize(
    "model",
    [
        LinearRegression(),
        GradientDescentRegressor(),
        make_pipeline(StandardScaler(), LinearRegression()),
    ],
)
@pytest.mark.parametrize(
    ("columns", "left"),
    [
        ([x, RARE], [x]),
        ([RARE * x, x], [x]),
        ([SOUTH, x, NORTH], [x, NORTH]),
        ([5 * SOUTH - 1, NORTH], [NORTH]),
    ],
    ids=["rare level", "rare interaction", "rare baseline", "rescaled indicator"],
)
def test_a_fold_without_a_rare_category_fits_without_its_column(model, columns, left, wrap):
    X = wrap(np.column_stack(columns))
    _, predictions = held_out_predictions(model, X, y)
    for train, test in folds(N):
        used = np.column_stack(columns if 7 in train else left)
        expected = linear_model.LinearRegression().fit(used[train], y[train]).predict(used[test])
        np.testing.assert_allclose(predictions[test], expected)


def test_a_fold_left_with_no_column_predicts_the_mean():
    _, predictions = held_out_predictions(LinearRegression(), RARE, y, k=N)
    assert predictions[7] == pytest.approx(np.delete(y, 7).mean())


def test_a_penalised_model_keeps_every_column():
    X = np.column_stack([x, x, NORTH, SOUTH])
    expected = oracle_scores(linear_model.Ridge(), X, y)
    np.testing.assert_allclose(cross_validate(Ridge(), X, y), expected)


@pytest.mark.parametrize(
    "columns",
    [
        [RARE, x, x],
        [x, RARE, RARE],
        [NORTH, SOUTH, RARE],
        [x, np.ones(N)],
        [np.where(RARE, np.nan, x)],
    ],
)
def test_a_fault_in_the_data_gives_the_same_error_as_fit(columns):
    X = np.column_stack(columns)
    with pytest.raises(ValueError) as direct:
        LinearRegression().fit(X, y)
    with pytest.raises(ValueError) as folded:
        cross_validate(LinearRegression(), X, y)
    assert str(folded.value) == str(direct.value)


def test_a_learning_curve_at_full_size_is_cross_validation():
    curve = learning_curve(LinearRegression(), x, y, [2, 24], metric=metrics.mae)
    scores = cross_validate(LinearRegression(), x, y, metric=metrics.mae)
    assert curve.loc[2, "train"] == pytest.approx(0, abs=1e-9)
    assert curve.loc[24, "validation"] == pytest.approx(scores.mean())


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: train_test_split(x, y, 25), "between 0 and 1"),
        (lambda: train_test_split(x, y[:5]), r"\(30,\).*\(5,\)"),
        (lambda: folds(3), "at least 5 rows"),
        (lambda: folds(10**6, 10**6), "limit of 200,000,000"),
        (lambda: cross_validate(LinearRegression, x, y), "brackets"),
        (lambda: cross_validate(LinearRegression(), x[:2], y[:2], k=2), "trained on 1"),
        (lambda: learning_curve(LinearRegression(), x, y, [25]), "24"),
    ],
)
def test_bad_requests_say_what_to_change(call, words):
    with pytest.raises(ValueError, match=words):
        call()
