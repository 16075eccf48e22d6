"""The SVM against scikit-learn, and against margins that can be worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.svm import SVC

from course_lib import LinearSVM
from course_lib.numerics import svm
from course_lib.solvers import hinge_loss
from tests.classifiers.samples import overlapping


@pytest.mark.parametrize("C", [1e-2, 1, 30])
@pytest.mark.parametrize(("seed", "rows"), [(0, 80), (1, 30), (2, 10), (3, 4)])
def test_agrees_with_scikit_learn(C, seed, rows):
    X, y = overlapping(seed, rows)
    X = np.c_[X, X[:, 0], np.ones(rows)]
    model, theirs = LinearSVM(C).fit(X, y), SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    assert_allclose(model.coef_, theirs.coef_[0], atol=1e-4)
    assert_allclose(model.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert model.support_.tolist() == sorted(theirs.support_)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1000, 0), (1e7, 1.7e9)])
def test_the_margin_is_half_the_gap_in_any_units(scale, shift):
    x = np.array([0, 1, 5, 6]) * scale + shift
    model = LinearSVM().fit(x, [0, 0, 1, 1])
    assert model.margin_ == pytest.approx(2 * scale)
    assert model.support_.tolist() == [1, 2]
    assert_allclose(model.decision_function(x), [-1.5, -1, 1, 1.5])


def test_on_huge_features_the_fit_has_the_least_possible_hinge_loss():
    X, y = overlapping()
    signs, n = 2 * y - 1, len(y)
    least = linprog(
        np.r_[np.zeros(4), np.ones(n) / n],
        A_ub=-np.c_[signs, signs[:, None] * X, np.eye(n)],
        b_ub=-np.ones(n),
        bounds=[(None, None)] * 4 + [(0, None)] * n,
    ).fun
    raw = X * [1e5, 1e9, 1e14] + 1.7e9
    assert hinge_loss(signs, LinearSVM().fit(raw, y).decision_function(raw)) == pytest.approx(least)


def test_tiny_features_still_split_balanced_classes():
    x = 1e-9 * np.array([1, 2, 3, 4])
    assert LinearSVM().fit(x, [0, 0, 1, 1]).predict(x).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("x", [[1, 1, 1], [1, 2, 3]])
def test_where_no_line_helps_the_commoner_class_wins(x):
    model = LinearSVM().fit(x, ["a", "b", "a"])
    assert model.predict(x).tolist() == ["a"] * 3
    assert model.margin_ == np.inf


def test_an_unfinished_fit_is_never_returned(monkeypatch):
    monkeypatch.setattr(svm, "MAX_STEPS", 2)
    with pytest.raises(ValueError, match="did not reach its minimum"):
        LinearSVM().fit(*overlapping())


def test_features_too_large_for_the_arithmetic_get_advice():
    with pytest.raises(ValueError, match="Standardise"):
        LinearSVM().fit([1e160, 2e160, 3e160, 4e160], [0, 0, 1, 1])
