"""The numbers that lesson 09's explorers show, against scikit-learn and a fine search."""

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, preprocessing

from course_lib import datasets, explorers
from course_lib.explorers.lasso_corner import best_in_diamond, best_in_disc

ORACLES = {
    "ridge": linear_model.Ridge,
    "lasso": lambda alpha: linear_model.Lasso(alpha, tol=1e-13, max_iter=10**6),
}


@pytest.mark.parametrize("rows", [6, 30, 2930])
def test_paths_show_scikit_learns_fit_to_all_the_rows(rows):
    houses = datasets.load("houses").select_dtypes("number").sample(rows, random_state=2)
    X, y = houses.drop(columns="price_usd"), houses["price_usd"]
    Z = preprocessing.scale(X)
    ex = explorers.penalty_paths(X, y)
    for method, penalty in ("ridge", 2), ("ridge", 900), ("lasso", 1000), ("lasso", 20_000):
        shown = ex.set("method", method).set("penalty λ", penalty).numbers
        oracle = ORACLES[method](penalty).fit(Z, y)
        assert shown["largest weight"] == pytest.approx(max(oracle.coef_, key=abs))
        assert shown["training RMSE"] == pytest.approx(np.std(y - oracle.predict(Z)))
        assert shown["weights at zero"] == f"{np.sum(oracle.coef_ == 0)} of 10"


def test_changing_the_method_keeps_the_sliders_place_and_reset_restores_its_range():
    ex = explorers.penalty_paths().set("penalty λ", 1000).set("method", "lasso")
    slider = ex.controls["penalty λ"]
    assert (slider.value, ex.readout["weights at zero"]) == (slider.high, "10 of 10")
    ex.reset()
    assert (slider.low, slider.value, slider.high) == (0.01, 0.01, 1000)


def test_paths_take_one_feature_many_features_and_odd_names():
    one = explorers.penalty_paths([1, 2, 3], [2, 4, 6]).set("penalty λ", 3)
    assert one.numbers["largest weight"] == pytest.approx(np.std([2, 4, 6]) / 2)
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 20))).add_prefix("_$<b> $")
    wide = explorers.penalty_paths(X, X.sum(axis=1)).set("method", "lasso")
    assert wide.error is None
    assert "The 12 largest are drawn" in wide.description


def test_paths_explain_degenerate_data():
    flat = explorers.penalty_paths([[1, 5], [2, 3], [4, 4]], [0.1] * 3).set("method", "lasso")
    assert "every weight is zero" in flat.message
    with pytest.raises(ValueError, match="up to 100 features"):
        explorers.penalty_paths(np.eye(101), np.arange(101))
    with pytest.raises(ValueError, match="Give both"):
        explorers.penalty_paths([1, 2, 3])


@pytest.mark.parametrize("seed", range(12))
def test_each_budget_gives_the_penalised_fit_of_that_size(seed):
    rng = np.random.default_rng(seed)
    r, centre = rng.uniform(0, 0.9), rng.choice([-1, 1], 2) * rng.uniform(0.5, 3, 2)
    shape = np.array([[1, r], [r, 1]])
    X = np.linalg.cholesky(shape).T * np.sqrt(2)
    penalty = rng.uniform(0.05, 0.9) * np.abs(shape @ centre).max()
    for method, best, order in ("ridge", best_in_disc, 2), ("lasso", best_in_diamond, 1):
        w = ORACLES[method](penalty).set_params(fit_intercept=False).fit(X, X @ centre).coef_
        found = best(centre, shape, np.linalg.norm(w, order))
        assert found == pytest.approx(w, abs=1e-7)
        assert ((found == 0) == (w == 0)).all()


def test_either_ring_moves_both_and_only_lasso_sticks_at_zero():
    ex = explorers.lasso_corner().set("correlation of the features", 0).set("budget", 1)
    shown = ex.set("least squares, for lasso", (4, 3)).set("budget", 0.5).numbers
    assert ex.controls["least squares, for ridge"].value == (4, 3)
    assert (shown["ridge w₁"], shown["ridge w₂"]) == pytest.approx((0.4, 0.3))
    assert (shown["lasso w₁"], shown["lasso w₂"]) == (0.5, "exactly 0")
    assert "nothing shrinks" in ex.set("least squares, for ridge", (0.2, -0.2)).message
