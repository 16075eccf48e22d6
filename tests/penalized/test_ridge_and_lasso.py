"""Ridge and lasso against exact fractions and scikit-learn."""

import pickle
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from course_lib import Lasso, LinearRegression, Ridge
from course_lib.numerics import penalized
from course_lib.solvers import lasso, lasso_path, ridge, ridge_path, soft_threshold

exactly = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])

KINDS = {
    "plain": lambda z: z,
    "scales 1e12 apart": lambda z: z * [1e-3, 1, 1e9],
    "timestamp": lambda z: z * [1e7, 1, 1] + [1.7e9, 0, 0],
    "powers of years": lambda z: (2005 + 4 * z[:, :1]).round() ** [1, 2, 3],
    "powers of horsepower": lambda z: (120 + 30 * z[:, :1]) ** np.arange(1, 7),
    "duplicate and constant": lambda z: np.c_[z, z[:, 0], np.full(len(z), 0.1)],
    "large duplicate": lambda z: np.c_[1e9 * z[:, 0], z[:, 1], 1e9 * z[:, 0]],
    "every category": lambda z: np.eye(3)[z.argmax(axis=1)],
    "wide": lambda z: np.c_[z, z**2, z**3][:5],
}


def problem(kind="plain", seed=0):
    random = np.random.default_rng(seed)
    z = random.normal(size=(20, 3))
    X = KINDS[kind](z)
    return X, (5 + z @ [3, -2, 0] + random.normal(size=20))[: len(X)]


def centred_exactly(values):
    values = exactly(values)
    return values - values.sum(axis=0) / len(values)


def solve_exactly(A, b):
    table = np.column_stack([A, b])
    for i in range(len(b)):
        pivot = table[i] / table[i, i]
        table -= np.outer(table[:, i], pivot)
        table[i] = pivot
    return table[:, -1]


@pytest.mark.parametrize("alpha", [1e-4, 1, 1e12])
@pytest.mark.parametrize("kind", KINDS)
def test_ridge_matches_exact_arithmetic(kind, alpha):
    X, y = problem(kind)
    A = centred_exactly(X)
    slopes = solve_exactly(A.T @ A + exactly(alpha * np.eye(X.shape[1])), A.T @ exactly(y))
    model = Ridge(alpha).fit(X, y)
    assert_allclose(model.coef_, slopes.astype(float), rtol=1e-6)
    assert_allclose(model.predict(X), (A @ slopes).astype(float) + y.mean(), atol=1e-6)


@pytest.mark.parametrize("alpha", [1e-4, 0.01, 0.2])
@pytest.mark.parametrize("kind", KINDS)
def test_lasso_is_the_exact_minimum(kind, alpha):
    X, y = problem(kind)
    slopes = Lasso(alpha).fit(X, y).coef_
    A, b, price = centred_exactly(X), centred_exactly(y), len(y) * Fraction(alpha)
    used = A[:, slopes != 0]
    exact = solve_exactly(used.T @ used, used.T @ b - price * exactly(np.sign(slopes[slopes != 0])))
    assert_allclose(slopes[slopes != 0], exact.astype(float), rtol=1e-6)
    assert max(abs(A.T @ (b - used @ exact))) <= price


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ours", [Ridge, Lasso])
def test_alpha_means_what_it_means_in_scikit_learn(ours, seed, fit_intercept):
    X, y = problem(seed=seed)
    settings = {"alpha": 0.1 * 3**seed, "fit_intercept": fit_intercept}
    theirs = getattr(linear_model, ours.__name__)(tol=1e-13, **settings).fit(X, y)
    model = pickle.loads(pickle.dumps(ours(**settings).fit(X, y)))
    assert_allclose(model.coef_, theirs.coef_, atol=1e-9)
    assert model.intercept_ == pytest.approx(theirs.intercept_)


def test_the_intercept_is_not_penalised():
    model = Ridge(alpha=1).fit([1, 2, 3, 4], [3, 5, 7, 9])
    assert_allclose([model.intercept_, *model.coef_], [11 / 6, 5 / 3])


@pytest.mark.parametrize("model", [Ridge, Lasso])
def test_no_penalty_is_least_squares(model):
    X, y = problem("powers of years")
    assert_allclose(model(alpha=0).fit(X, y).coef_, LinearRegression().fit(X, y).coef_, rtol=1e-12)
    with pytest.raises(ValueError, match=r"constant|same|repeat|cop"):
        model(alpha=0).fit(*problem("duplicate and constant"))


@pytest.mark.parametrize(("path", "single"), [(ridge_path, ridge), (lasso_path, lasso)])
def test_a_path_keeps_the_order_of_its_penalties(path, single):
    X, y = problem("timestamp")
    alphas = [1, 0, 1e9, 0.01]
    assert_allclose(path(X, y, alphas), [single(X, y, alpha) for alpha in alphas], rtol=1e-9)


@pytest.mark.parametrize("solver", [ridge, lasso])
def test_many_features_need_no_square_matrix(solver):
    X = np.random.default_rng(0).normal(size=(20, 4000))
    tracemalloc.start()
    weights = solver(X, X[:, 0], 1e-6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * X.nbytes
    assert_allclose(weights[0] + X @ weights[1:], X[:, 0], atol=1e-4)


@pytest.mark.parametrize("model", [Ridge, Lasso])
def test_with_nothing_to_learn_from_the_prediction_is_the_mean(model):
    fitted = model().fit([0.1, 0.1, 0.1], [1, 2, 6])
    assert (fitted.intercept_, fitted.coef_[0]) == (3, 0)


@pytest.mark.parametrize("alpha", [-1, np.nan, np.inf, "big", None])
@pytest.mark.parametrize("model", [Ridge, Lasso])
def test_a_bad_penalty_is_refused(model, alpha):
    with pytest.raises(ValueError, match="alpha"):
        model(alpha).fit(*problem())


def test_an_unfinished_lasso_is_never_returned(monkeypatch):
    monkeypatch.setattr(penalized, "MAX_ROUNDS", 1)
    with pytest.raises(ValueError, match="did not reach its minimum"):
        lasso(*problem("wide"), alpha=0.1)


def test_soft_threshold_stops_at_zero():
    assert soft_threshold([-3, -1, 0.5, 4], 1).tolist() == [-2, 0, 0, 3]


@pytest.mark.parametrize("shape", [(100, 200), (200, 80)])
@pytest.mark.parametrize("size", [1, 1e5, 1e9])
def test_a_lasso_with_many_weights_in_use_meets_the_conditions_for_a_minimum(shape, size):
    random = np.random.default_rng(0)
    X = random.normal(size=shape)
    X[:, -1] = X[:, 0]
    y = size * (X[:, :10].sum(axis=1) + random.normal(size=len(X)))
    model = Lasso(0.01).fit(X, y)
    pull, used = X.T @ (y - model.predict(X)) / len(X), model.coef_ != 0
    assert used.sum() > 60
    assert_allclose(pull[used], 0.01 * np.sign(model.coef_[used]), atol=1e-13 * size)
    assert np.abs(pull).max() <= 0.01 + 1e-13 * size
