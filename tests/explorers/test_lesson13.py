import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.impute import SimpleImputer
from sklearn.metrics import root_mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from course_lib import explorers
from course_lib.explorers.missing_values import hidden_rows
from course_lib.explorers.tree_against_line import grow_tree


def noisy_curve(n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 60, n).astype(float)  # with ties
    return x, 0.02 * x**2 + rng.normal(0, 8, n)


def test_each_remedy_agrees_with_scipy_and_scikit_learn():
    x, y = noisy_curve(200)
    hidden = hidden_rows(y, 0.4, seed=0)
    assert hidden.sum() == 80
    known = linregress(x[~hidden], y[~hidden])
    by_mean = SimpleImputer().fit_transform(np.where(hidden, np.nan, y)[:, None]).ravel()
    tables = {
        "drop the rows": (x[~hidden], y[~hidden]),
        "fill with the mean": (x, by_mean),
        "fill from the line": (x, np.where(hidden, known.intercept + known.slope * x, y)),
    }
    ex = explorers.missing_values(x, y).set("depends on", "the value itself")
    truth = {"true mean": y.mean(), "true slope": linregress(x, y).slope}
    for remedy, (xs, ys) in tables.items():
        expected = {"mean": ys.mean(), "slope": linregress(xs, ys).slope}
        assert ex.set("remedy", remedy).numbers == pytest.approx(truth | expected)


def test_each_remedy_for_a_missing_feature_agrees_with_scipy():
    x, y = noisy_curve(200)
    hidden = hidden_rows(y, 0.4, seed=0)
    x_on_y = linregress(y[~hidden], x[~hidden])
    tables = {
        "drop the rows": (x[~hidden], y[~hidden]),
        "fill with the mean": (np.where(hidden, x[~hidden].mean(), x), y),
        "fill from the line": (np.where(hidden, x_on_y.intercept + x_on_y.slope * y, x), y),
    }
    ex = explorers.missing_values(x, y).set("missing from", "the feature")
    truth = {"true mean": x.mean(), "true slope": linregress(x, y).slope}
    for remedy, (xs, ys) in tables.items():
        expected = {"mean": xs.mean(), "slope": linregress(xs, ys).slope}
        assert ex.set("remedy", remedy).numbers == pytest.approx(truth | expected)


def test_beyond_the_ring_the_line_beats_a_tree_of_any_depth_at_the_start():
    ex = explorers.tree_against_line()
    for depth in range(1, 11):
        scores = ex.set("depth", depth).numbers
        assert scores["tree, beyond"] > 2 * scores["line, beyond"]


def test_each_reason_biases_what_theory_says_it_does():
    """Average over many towns: the error in the mean, and in the slope, of the rows that remain."""
    errors = []
    for seed in range(200):
        x, noise = np.random.default_rng(seed).normal(size=(2, 300))
        y = x + noise
        kept = [~hidden_rows(driver, 0.4, seed) for driver in (0 * x, x, y)]
        errors.append([(y[k].mean(), np.polyfit(x[k], y[k], 1)[0] - 1) for k in kept])
    bias = np.abs(np.mean(errors, axis=0))
    assert (bias > 0.1).tolist() == [[False, False], [True, False], [True, True]]
    assert bias[bias <= 0.1].max() < 0.025


@pytest.mark.parametrize("depth", [1, 3, 10])
@pytest.mark.parametrize("seed", range(3))
def test_the_tree_is_scikit_learns(depth, seed):
    x, y = noisy_curve(120, seed)
    thresholds, levels = grow_tree(x, y, depth)
    theirs = DecisionTreeRegressor(max_depth=depth).fit(x[:, None], y)
    grid = np.arange(-5, 70, 0.5)
    assert len(levels) == theirs.get_n_leaves()
    assert levels[thresholds.searchsorted(grid)] == pytest.approx(theirs.predict(grid[:, None]))


def test_scores_are_on_held_out_rows_each_side_of_the_ring():
    x, y = noisy_curve(200)
    ex = explorers.tree_against_line(x, y).set("end of the training rows", (40.5, 0))
    chosen = np.random.default_rng(0).permutation(200) % 2 == 0
    train = chosen & (x < 40.5)
    tree = DecisionTreeRegressor(max_depth=2).fit(x[train, None], y[train]).predict(x[:, None])
    line = np.polyval(np.polyfit(x[train], y[train], 1), x)
    for where, rows in {"within": ~chosen & (x < 40.5), "beyond": x > 40.5}.items():
        for name, made in {"tree": tree, "line": line}.items():
            expected = root_mean_squared_error(y[rows], made[rows])
            assert ex.numbers[f"{name}, {where}"] == pytest.approx(expected)
    assert ex.set("end of the training rows", (99, 0)).numbers["tree, beyond"] is None
    assert "Too few" in ex.set("end of the training rows", (-99, 0)).message
