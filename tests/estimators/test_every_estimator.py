"""One suite for every estimator: learners' usual mistakes, and scikit-learn's tools."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import models, selection

pytestmark = pytest.mark.filterwarnings("ignore:The classes can")  # the perceptron, unsettled

LEAST_SQUARES = ["LinearRegression", "PolynomialRegression", "GradientDescentRegressor"]
GRIDS = {
    "LinearRegression": {"fit_intercept": [False, True]},
    "PolynomialRegression": {"degree": [1, 2]},
    "GradientDescentRegressor": {"tolerance": [1e-6, 1e-9]},
    "Ridge": {"alpha": [100, 0.1]},
    "Lasso": {"alpha": [100, 0.1]},
    "LogisticRegression": {"C": [0.01, 1]},
    "LinearSVM": {"C": [0.01, 1]},
    "Perceptron": {"seed": [1, 2]},
}

rng = np.random.default_rng(0)
X = pd.DataFrame({"area": rng.normal(100, 20, 90).round(), "age": rng.integers(0, 60, 90)})
PRICE = 5 + X["area"] - X["age"] + rng.normal(0, 12, 90)


@pytest.fixture(params=models.__all__)
def model(request):
    return getattr(models, request.param)()


@pytest.fixture
def y(model):
    """A target that suits the model."""
    return (PRICE.median() < PRICE).astype(int) if is_classifier(model) else PRICE


def weights(model):
    return np.append(model.intercept_, model.coef_)


def test_one_feature_in_any_form(model, y):
    x = X["area"]
    expected = weights(model.fit(x.to_numpy()[:, None], y.to_numpy()))
    forms = [list(x), x.to_numpy(), x.astype(int), x.astype("Int64"), X[["area"]], {"area": x}, x]
    for form, target in zip(forms, [list(y), y.to_frame(), *[y] * 5], strict=True):
        assert_allclose(weights(model.fit(form, target)), expected)
        assert type(model.predict(90)) in (float, int)
        assert model.predict(90) == model.predict([90])[0] == model.predict([[90]])[0]


def test_series_pair_by_position(model, y):
    expected = weights(model.fit(X, y))
    assert_allclose(weights(model.fit(X, y.set_axis(y.index[::-1] + 1000))), expected)


def test_a_dict_of_series_pairs_by_position_everywhere(model, y):
    columns = {"area": X["area"], "age": X["age"].set_axis(X.index[::-1] + 1000)}
    assert_array_equal(weights(model.fit(columns, y)), weights(model.fit(X, y)))
    assert_array_equal(
        selection.train_test_split(columns, y)[1], selection.train_test_split(X, y)[1]
    )
    scores = [selection.cross_validate(model, table, y, k=2) for table in (columns, X)]
    assert_array_equal(*scores)


def test_a_series_of_another_name_is_refused(model, y):
    expected = model.fit(X["area"], y).predict(X["area"])
    assert_array_equal(model.predict(X["area"].rename(None)), expected)
    for ask in [model.predict, lambda x: model.score(x, y)]:
        with pytest.raises(ValueError, match=r"lacks 'area'.*'age'"):
            ask(X["age"])


def test_arguments_are_unchanged_and_a_refit_is_the_same(model, y):
    features, target = X.to_numpy(float), y.to_numpy(float)
    features.flags.writeable = target.flags.writeable = False
    first = weights(model.fit(features, target))
    assert_array_equal(weights(model.fit(features, target)), first)
    assert model.score(features, target) > 0.4


def test_large_integers_become_floats(model, y):
    powers = (X["age"].to_numpy() + 1400) ** 6  # these fit in 64 bits, and their squares do not
    expected = weights(model.fit(powers.astype(float), y))
    assert_array_equal(weights(model.fit(powers, y)), expected)


@pytest.mark.parametrize(
    ("bad", "words"), [(np.nan, "missing"), (np.inf, "infinite"), ("n/a", "text")]
)
def test_a_bad_entry_is_named_by_column_and_row(model, y, bad, words):
    spoilt = X.astype(object)
    spoilt.loc[[3, 7], "age"] = bad
    with pytest.raises(ValueError, match=f"'age' .*{words}.* rows 3 and 7"):
        model.fit(spoilt, y)
    with pytest.raises(ValueError, match=f"'age' .*{words}.* rows 3 and 7"):
        model.fit(X, y).predict(spoilt)
    if not (words == "text" and is_classifier(model)):
        with pytest.raises(ValueError, match=f"{words}.* rows? 3"):
            model.fit(X, [*y[:3], bad, *y[4:]])


def test_no_rows_and_unequal_lengths(model, y):
    with pytest.raises(ValueError, match="no rows"):
        model.fit(X[:0], y[:0])
    with pytest.raises(ValueError, match="90 rows and y has 89"):
        model.fit(X, y[1:])


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"copy": X["area"]}, "'copy'.*'area'|'area'.*'copy'"),
        ({"metres": X["area"] * 0.0929}, "'metres'.*'area'|'area'.*'metres'"),
        ({"flat": 0.1}, "'flat'"),
        ({"old": X["age"] > 30, "new": X["age"] <= 30}, "'old'.*'new'|'new'.*'old'"),
    ],
)
def test_dependent_columns_are_named_unless_the_model_can_choose(model, y, extra, words):
    if type(model).__name__ in [*LEAST_SQUARES, "LogisticRegression"]:
        with pytest.raises(ValueError, match=words) as error:
            model.fit(X.assign(**extra), y)
        assert "drop" in str(error.value).lower()
    else:
        assert model.fit(X.assign(**extra), y).score(X.assign(**extra), y) > 0.4


def test_more_features_than_rows(model):
    wide, target = np.random.default_rng(0).normal(size=(4, 7)), [0, 1, 0, 1]
    if type(model).__name__ in [*LEAST_SQUARES, "LogisticRegression"]:
        with pytest.raises(ValueError, match="4 rows"):
            model.fit(wide, target)
    else:
        assert np.isfinite(weights(model.fit(wide, target))).all()


def test_columns_are_matched_by_name(model, y):
    expected = model.fit(X, y).predict(X)
    assert_array_equal(model.predict(X.assign(town="York")[["town", "age", "area"]]), expected)
    for row in [X.iloc[4][::-1], X.iloc[4][::-1].to_dict(), [list(X.iloc[4])]]:
        assert_allclose(model.predict(row), expected[[4]])
    assert model.score(X[["age", "area"]], y) == model.score(X, y)
    with pytest.raises(ValueError, match="lacks 'age'"):
        model.predict(X.rename(columns={"age": "Age"}))
    with pytest.raises(ValueError, match="2 features"):
        model.predict([100, 20])
    with pytest.raises(ValueError, match="more than one column called 'age'"):
        model.fit(X.set_axis(["age", "age"], axis=1), y)


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_numbered_columns_are_matched_too(model, y, order):
    numbered = X.set_axis(order, axis=1)
    expected = model.fit(numbered, y).predict(numbered)
    assert_array_equal(model.predict(numbered[order[::-1]]), expected)


def test_there_is_no_fit_before_fit_or_after_a_failed_one(model, y):
    with pytest.raises(NotFittedError, match="Call `fit"):
        model.predict(X)
    model.fit(X, y)
    with pytest.raises(ValueError):
        model.fit(X, y[1:])
    assert not hasattr(model, "coef_")
    with pytest.raises(ValueError, match="Call `fit"):
        model.score(X, y)


def test_cross_validation_survives_a_rare_category_and_sorted_rows(model, y):
    if hasattr(model, "C"):
        model.set_params(C=1.0)  # one row alone in a category is always separable
    order = np.argsort(PRICE.to_numpy())
    features = X.assign(rare=X.index == 0).iloc[order]
    scores = selection.cross_validate(model, features, y.iloc[order])
    assert scores.mean() > 0.8 if is_classifier(model) else scores.mean() < 15  # accuracy, RMSE


def test_scikit_learn_tools(model, y):
    name = type(model).__name__
    assert is_regressor(model) != is_classifier(model)
    pipeline = make_pipeline(StandardScaler(), model)
    assert cross_val_score(pipeline, X, y, cv=3, error_score="raise").mean() > 0.4
    assert pipeline.fit(X, y).predict(X).shape == (90,)
    search = GridSearchCV(model, GRIDS[name], cv=3, error_score="raise").fit(X, y)
    assert search.best_params_.items() <= search.best_estimator_.get_params().items()
    assert search.score(X, y) > 0.4
    assert name in pipeline._repr_html_()


def test_clone_pickle_and_display(model, y):
    name = type(model).__name__
    model.fit(X, y)
    assert not hasattr(clone(model), "coef_")
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))
    assert model._repr_mimebundle_()["text/plain"] == f"{name}()\n{model.equation()}"
    assert "× area" in model.equation()
    with pytest.raises(ValueError, match="no setting 'colour'"):
        model.set_params(colour="red")


@pytest.mark.parametrize("name", LEAST_SQUARES)
class TestLeastSquaresAnswers:
    @pytest.fixture
    def model(self, name):
        return getattr(models, name)(**{"degree": 1} if name == "PolynomialRegression" else {})

    def test_a_plain_number(self, model):
        assert model.fit([1, 2, 3, 4], [3, 5, 7, 9]).predict(5) == pytest.approx(11)

    def test_a_parabola_in_years(self, model):
        years = np.arange(2000, 2011)
        columns, y = np.column_stack([years, years**2]), (years - 2005) ** 2
        assert model.fit(columns, y).score(columns, y) == pytest.approx(1)

    @pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 60), (0, 1e9)])
    def test_timestamps_and_far_apart_scales(self, model, offset, unit):
        columns = np.column_stack([offset + unit * X["area"], X["age"] / 32])
        model.fit(columns, 2 * X["area"] + 3 * columns[:, 1])
        assert_allclose(model.coef_, [2 / unit, 3], rtol=1e-7)


def test_ridge_spares_the_intercept():
    assert_allclose(weights(models.Ridge(alpha=1).fit([1, 2, 3, 4], [3, 5, 7, 9])), [11 / 6, 5 / 3])
