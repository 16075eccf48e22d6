"""Logistic regression against statsmodels and scikit-learn, and data with no best fit."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import linear_model

from course_lib import LogisticRegression
from course_lib.numerics import logistic
from course_lib.solvers import log_loss, log_loss_gradient, sigmoid
from tests.classifiers.samples import overlapping


def weights_of(model):
    return np.append(model.intercept_, model.coef_)


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_statsmodels(seed):
    X, y = overlapping(seed)
    theirs = sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    model = LogisticRegression().fit(X, y)
    assert_allclose(weights_of(model), theirs.params, rtol=1e-9)
    assert_allclose(model.predict_proba(X), np.c_[1 - theirs.predict(), theirs.predict()])


@pytest.mark.parametrize("C", [1e-3, 1, 100])
@pytest.mark.parametrize("rows", [4, 80])
def test_a_penalty_agrees_with_scikit_learn_on_redundant_features(C, rows):
    X, y = overlapping(n=rows)
    X = np.c_[X, X[:, 0], np.ones(rows)]
    theirs = linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-13).fit(X, y)
    assert_allclose(weights_of(LogisticRegression(C).fit(X, y)), weights_of(theirs), atol=1e-8)


def test_units_do_not_matter():
    X, y = overlapping()
    raw = X * [1e7, 1e-4, 5] + [1.7e9, 0, 2005]
    plain, model = LogisticRegression().fit(X, y), LogisticRegression().fit(raw, y)
    assert_allclose(model.coef_ * [1e7, 1e-4, 5], plain.coef_, rtol=1e-9)
    assert_allclose(model.predict_proba(raw), plain.predict_proba(X), rtol=1e-9)


def test_powers_of_years_fit_as_well_as_centred_ones():
    X, y = overlapping()
    offsets = (4 * X[:, :1]).round()
    raw, centred = (2005 + offsets) ** [1, 2, 3], offsets ** [1, 2, 3]
    expected = sm.Logit(y, sm.add_constant(centred)).fit(disp=False).predict()
    assert_allclose(LogisticRegression().fit(raw, y).predict_proba(raw)[:, 1], expected, atol=1e-6)


@pytest.mark.parametrize("far", [1e3, 1e9, 1e12])
def test_a_far_row_on_its_own_side_changes_nothing(far):
    expected = sm.Logit([0, 1, 0, 1], sm.add_constant([1, 2, 3, 4])).fit(disp=False).params
    model = LogisticRegression().fit([1, 2, 3, 4, far], [0, 1, 0, 1, 1])
    assert_allclose(weights_of(model), expected)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1]),
        ([0.1, 0.2, 0.3, 0.3, 0.4], [0, 0, 0, 1, 1]),
        ([[0.1, 0.9], [0.3, 0.7], [0.6, 0.4], [0.8, 0.2], [0, 0], [1, 1]], [0, 1, 0, 1, 0, 1]),
        ([[1, 0], [2, 0], [3, 0], [4, 0], [2, 1]], [0, 1, 0, 1, 1]),
    ],
    ids=["apart", "tied", "tied on a slant", "a category with one class"],
)
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (86400, 1.7e9)])
def test_separated_classes_are_named_and_the_way_out_works(X, y, scale, shift):
    X = np.array(X) * scale + shift
    with pytest.raises(ValueError, match=r"no finite best fit exists.*C=1\.0"):
        LogisticRegression().fit(X, y)
    chances = LogisticRegression(C=1.0).fit(X, y).predict_proba(X)
    assert chances[:, 1].sum() == pytest.approx(sum(y))  # True of every minimum.


def test_the_smallest_overlap_has_a_fit():
    x, y = np.array([0.1, 0.2, 0.3 + 1e-9, 0.3, 0.4]), np.array([0, 0, 0, 1, 1])
    weights = weights_of(LogisticRegression().fit(x, y))
    assert_allclose(log_loss_gradient(weights, sm.add_constant(x), y), 0, atol=1e-14)


def test_redundant_features_are_named():
    X, y = overlapping()
    table = {"celsius": X[:, 0], "wind": X[:, 1], "kelvin": X[:, 0] + 273.15}
    with pytest.raises(ValueError, match=r"'celsius' and 'kelvin'.*C=1\.0"):
        LogisticRegression().fit(table, y)


def test_an_unfinished_fit_is_never_returned(monkeypatch):
    monkeypatch.setattr(logistic, "MAX_STEPS", 2)
    with pytest.raises(ValueError, match="did not reach its minimum"):
        logistic.least_log_loss(*overlapping(), strength=0)


def test_descent_on_the_gradient_reaches_the_same_weights():
    X, y = overlapping()
    design, weights = sm.add_constant(X), np.zeros(4)
    for _ in range(400):
        weights -= 2 * log_loss_gradient(weights, design, y)
    assert_allclose(weights, weights_of(LogisticRegression().fit(X, y)), atol=1e-6)


@pytest.mark.parametrize("score", [50, 1000])
def test_extreme_scores_stay_finite(score):
    assert log_loss([0, 1], [score, -score]) == score
    assert log_loss([1], [score]) == pytest.approx(np.exp(-score), rel=1e-12, abs=0)
    assert_allclose(sigmoid([-score, score]), [np.exp(-score), 1])
