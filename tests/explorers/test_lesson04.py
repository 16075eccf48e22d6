"""The numbers that lesson 04's explorers show, against separate fits and simulation."""

import numpy as np
import pytest
from numpy.polynomial import Chebyshev

from course_lib import PolynomialRegression, datasets, explorers, metrics, selection


@pytest.mark.parametrize("seed", [0, 3])
def test_both_errors_are_those_of_the_librarys_fit_and_split(seed):
    cars = datasets.load("cars")
    x, x_held, y, y_held = selection.train_test_split(cars["horsepower"], cars["mpg"], 0.9, seed)
    ex = explorers.polynomial_degree(seed=seed)
    held_out = []
    for degree in range(1, 16):
        model, shown = PolynomialRegression(degree).fit(x, y), ex.set("degree", degree).numbers
        held_out.append(metrics.rmse(y_held, model.predict(x_held)))
        assert shown["training √MSE"] == pytest.approx(metrics.rmse(y, model.predict(x)))
        assert shown["held-out √MSE"] == pytest.approx(held_out[-1])
    assert shown["best held-out degree"] == np.argmin(held_out) + 1
    assert "off the top" in ex.message


def test_shuffling_moves_on_to_the_next_seed():
    shuffled = explorers.polynomial_degree().set("Shuffle the rows")
    assert shuffled.numbers == explorers.polynomial_degree(seed=1).numbers


def test_many_calendar_years_are_fitted_exactly():
    years = np.linspace(2000, 2010, 5000)
    ex = explorers.polynomial_degree(years, (years - 2005) ** 2).set("degree", 15)
    assert ex.numbers["held-out √MSE"] < 1e-9
    assert ex.numbers["best held-out degree"] == 2
    assert "All 5,000 rows are used" in ex.description


def test_too_high_a_degree_gets_a_sentence():
    few = explorers.polynomial_degree(range(8), [1, 3, 2, 5, 4, 7, 9, 8])
    assert few.set("degree", 5).numbers["training √MSE"] == pytest.approx(0, abs=1e-9)
    assert "needs 7" in few.set("degree", 6).message
    assert "needs 2" in explorers.polynomial_degree([4] * 8, range(8)).message
    assert (
        "needs 13" in explorers.many_curves().set("rows in a sample", 10).set("degree", 12).message
    )


@pytest.mark.parametrize("explorer", [explorers.polynomial_degree, explorers.many_curves])
def test_too_few_rows_are_refused_and_a_constant_target_is_not(explorer):
    with pytest.raises(ValueError, match="at least 6"):
        explorer([1, 2, 3], [1, 3, 2])
    assert explorer(range(20), [0] * 20).set("degree", 3).error is None


@pytest.mark.parametrize(("degree", "size"), [(1, 15), (3, 40), (10, 15)])
def test_bias_and_variance_match_a_long_simulation(degree, size):
    random = np.random.default_rng(5)
    x, grid = np.linspace(0, 5.5, size), np.linspace(0, 5.5, 81)
    targets = np.sin(x)[:, None] + random.normal(0, 0.4, (size, 10_000))
    weights = np.polynomial.chebyshev.chebfit(x / 2.75 - 1, targets, degree)
    curves = np.polynomial.chebyshev.chebval(grid / 2.75 - 1, weights)
    new_rows = np.sin(grid) + random.normal(0, 0.4, curves.shape)
    shown = explorers.many_curves().set("rows in a sample", size).set("degree", degree).numbers
    bias = np.mean((curves.mean(axis=0) - np.sin(grid)) ** 2)
    assert shown["bias²"] == pytest.approx(bias, abs=1e-3)
    assert shown["variance"] == pytest.approx(curves.var(axis=0).mean(), rel=0.03)
    assert shown["expected MSE"] == pytest.approx(np.mean((new_rows - curves) ** 2), rel=0.03)


def test_the_learners_rows_set_the_truth_and_the_noise():
    cars = datasets.load("cars")
    x, y = cars["horsepower"], cars["mpg"]
    ex = explorers.many_curves(x, y).set("degree", 4)
    assert ex.numbers["noise"] == pytest.approx(np.mean((y - Chebyshev.fit(x, y, 4)(x)) ** 2))
    assert ex.readout["bias²"] == "0.0 mpg²"
