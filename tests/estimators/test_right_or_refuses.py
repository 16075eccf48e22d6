"""On raw powers, every estimator is right or says what to do. The oracles use exact fractions."""

import re
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.exact import exact_solve, fractions
from course_lib import (
    GradientDescentRegressor,
    Lasso,
    LinearSVM,
    LogisticRegression,
    Perceptron,
    Ridge,
)

FEATURES = {"years": np.arange(2000.0, 2025), "horsepower": np.linspace(46, 230, 25).round()}
WAVE = np.sin(np.linspace(-3, 3, 25)) + np.random.default_rng(0).normal(0, 0.3, 25)
SIGNS = np.sign(WAVE)


@pytest.fixture(params=[("years", d) for d in (2, 4, 5, 6, 8, 10)] + [("horsepower", 8)], ids=str)
def X(request):
    name, degree = request.param
    return FEATURES[name][:, None] ** np.arange(1, degree + 1)


def fitted(model, X, y):
    """The model, or None if it refuses with a way out. Mild problems may not be refused."""
    try:
        return model.fit(X, y)
    except ValueError as error:
        assert re.search("Standardise|Centre|Drop", str(error)) and X.shape[1] > 2
        return None


def centred(values):
    values = fractions(values)
    return values - values.sum(axis=0) / len(values)


def solve(matrix, vector):
    return exact_solve(matrix, vector[:, None])[:, 0]


def test_ridge(X):
    if model := fitted(Ridge(), X, WAVE):
        A = centred(X)
        slopes = solve(A.T @ A + fractions(np.eye(X.shape[1])), A.T @ centred(WAVE))
        assert_allclose(model.coef_, slopes.astype(float), rtol=1e-6)
        assert_allclose(model.predict(X), (A @ slopes).astype(float) + WAVE.mean(), atol=1e-6)


def test_lasso(X):
    if model := fitted(Lasso(0.01), X, WAVE):
        A, b, used, price = centred(X), centred(WAVE), model.coef_ != 0, 25 * Fraction(0.01)
        signs = fractions(np.sign(model.coef_[used]))
        slopes = solve(A[:, used].T @ A[:, used], A[:, used].T @ b - price * signs)
        assert_allclose(model.coef_[used], slopes.astype(float), rtol=1e-6)
        assert max(abs(A.T @ (b - A[:, used] @ slopes))) <= price


def test_descent(X):
    if model := fitted(GradientDescentRegressor(), X, WAVE):
        A = centred(X)
        best = (A @ solve(A.T @ A, A.T @ centred(WAVE))).astype(float) + WAVE.mean()
        assert_allclose(model.predict(X), best, atol=1e-6)


def test_svm_is_within_a_millionth_or_so_of_the_exact_minimum(X):
    if model := fitted(LinearSVM(), X, SIGNS):
        rows = fractions(SIGNS[:, None] * np.column_stack([np.ones(25), X]))
        weights = fractions(np.append(model.intercept_, model.coef_))
        margins = (rows @ weights).astype(float)
        cost = model.coef_ @ model.coef_ / 2 + np.maximum(0, 1 - margins).sum()
        # Rows inside the margin push with force 1. Those on it push so as to stay exactly there.
        on, inside = rows[abs(margins - 1) < 1e-4], rows[margins <= 1 - 1e-4]
        penalty = fractions(np.diag([0.0] + [1.0] * X.shape[1]))
        system = np.block([[on.T @ on + penalty, -on.T], [on, fractions(np.zeros((len(on),) * 2))]])
        pushes = fractions(np.ones(len(inside))) @ inside + on.sum(axis=0)
        forces = solve(system, np.append(pushes, fractions(np.ones(len(on)))))[len(weights) :]
        assert all(0 <= force <= 1 for force in forces)  # Then this is a bound from below.
        slopes = (pushes - on.sum(axis=0) + forces @ on)[1:]
        assert cost == pytest.approx(
            float(len(inside) + sum(forces) - slopes @ slopes / 2), rel=1e-5, abs=0
        )


def test_logistic_regression_leaves_no_newton_step_to_take(X):
    if model := fitted(LogisticRegression(C=1.0), X, SIGNS):
        design, chances = fractions(np.column_stack([np.ones(25), X])), model.predict_proba(X)
        penalty = fractions(np.diag([0.0] + [1.0] * X.shape[1]))
        errors = fractions(np.where(SIGNS > 0, -chances[:, 0], chances[:, 1]))
        slope = design.T @ errors + penalty @ fractions(np.append(0, model.coef_))
        doubt = chances.prod(axis=1)
        step = solve(design.T * fractions(doubt) @ design + penalty, slope)
        assert_allclose(doubt * (design @ step).astype(float), 0, atol=1e-6)


def test_perceptron(X):
    late = np.arange(25) > 12
    if model := fitted(Perceptron(), X, late):
        assert model.score(X, late) == 1


@pytest.mark.parametrize("model", [Ridge(), Lasso(0.01), LinearSVM(), LogisticRegression(C=1.0)])
def test_the_way_out_works(model):
    z = (FEATURES["years"] - 2012) / FEATURES["years"].std()
    X = z[:, None] ** np.arange(1, 11)
    assert model.fit(X, SIGNS).score(X, SIGNS) > 0.6
