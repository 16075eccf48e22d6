"""The default fit against exact arithmetic."""

import os
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy import Problem, generated_problems, nist_problems
from benchmarks.exact import correct_digits, exact_design, exact_weights
from course_lib import LinearRegression, PolynomialRegression
from course_lib.numerics.accurate.exact import exact_fit

seeds = st.integers(0, 2**32).map(np.random.default_rng)


def assert_right(problem):
    """Twelve digits in every weight, and in predictions at and between the rows."""
    truth = problem.truth()
    assert correct_digits(problem.weights(), truth) >= 12
    new = np.vstack([problem.X[:5], (problem.X[:1] + problem.X[1:3]) / 2])
    expected = exact_design(new, [problem.degree] * new.shape[1], problem.intercept) @ truth
    assert correct_digits(problem.model().predict(new), expected) >= 12


@pytest.mark.parametrize("problem", generated_problems(seed=1), ids=lambda problem: problem.name)
def test_hard_problems(problem):
    assert_right(problem)


@pytest.mark.skipif("NIST_DIR" not in os.environ, reason="NIST_DIR names no folder of NIST's sets")
def test_nist_reference_sets():
    problems = nist_problems(os.environ["NIST_DIR"])
    assert len(problems) == 11
    for problem in problems:
        assert correct_digits(problem.weights(), problem.certified) >= 12, problem.name


@given(seeds, st.integers(1, 4), st.booleans())
def test_any_mix_of_offsets_units_and_noise(rng, p, intercept):
    X = rng.normal(size=(15, p)) + 10 ** rng.uniform(-3, 8, p) * rng.integers(0, 2, p)
    weights = rng.normal(size=p) * 10.0 ** -rng.choice([0, 0, 4, 11], p)
    y = rng.choice([0, 1e6]) + X @ weights + rng.choice([0, 1e-9, 1, 1e7]) * rng.normal(size=15)
    assert_right(Problem("", X * 10 ** rng.uniform(-9, 9, p), y, intercept=intercept))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    "x",
    [
        np.arange(2000.0, 2020),
        1.7e9 + 3600 * np.arange(20.0),
        np.round(1.9 ** np.arange(20.0) * 10),
        np.append(np.arange(19.0), 1e6),
    ],
    ids=["years", "timestamps", "skewed", "outlier"],
)
def test_degree_15(x, intercept):
    y = np.random.default_rng(0).normal(size=20)
    assert_right(Problem("", x[:, None], y, 15, intercept))


@pytest.mark.parametrize("x_unit", [1e-200, 1e-100, 1, 1e100, 1e200])
@pytest.mark.parametrize("y_over_x", [1e-90, 1, 1e90])
def test_extreme_magnitudes(x_unit, y_over_x):
    data = np.random.default_rng(0).normal(size=(10, 3)) * x_unit
    assert_right(Problem("", data[:, :2], data[:, 2] * y_over_x))


def test_raw_power_columns_get_the_exact_answer_for_those_columns():
    years = np.arange(1990.0, 2021)
    assert_right(Problem("", years[:, None] ** [1, 2, 3, 4], np.sin(years)))


def test_several_features_with_powers():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(1950, 2020, 20), rng.normal(size=20)]).astype(float)
    assert_right(Problem("", X, rng.normal(size=20), degree=3))


def test_one_huge_row_does_not_hide_the_rest():
    assert_right(Problem("", np.array([[1e30], [1], [2], [4]]), np.array([2e30, 3, 5, 10])))


def test_exact_relations_give_exact_weights():
    years = np.arange(2000, 2011)
    model = PolynomialRegression(4).fit(years, (years - 2005) ** 2)
    assert [model.intercept_, *model.coef_] == [2005**2, -4010, 1, 0, 0]
    assert LinearRegression().fit(years, 3 * years).intercept_ == 0


@pytest.mark.parametrize(
    ("small", "noise", "method"),
    [(1, 1, "fast"), (1e-4, 1e-3, "fast"), (1, 0, "fast"), (1e-11, 0, "exact"), (0, 0, "exact")],
)
def test_many_repeated_rows_whose_rounding_does_not_average_out(small, noise, method):
    rng = np.random.default_rng(0)
    pattern = rng.integers(0, 4, size=(12, 2)) / 10
    y = 0.7 + pattern @ [3.3, small] + noise * rng.normal(size=12)
    model = LinearRegression().fit(np.repeat(pattern, 12_000, axis=0), np.repeat(y, 12_000))
    assert model.fit_.method == method
    truth = exact_weights(exact_design(pattern), y)
    assert correct_digits([model.intercept_, *model.coef_], truth) >= 12


@given(seeds)
def test_both_paths_agree(rng):
    X = rng.normal(size=(5000, 3)) + rng.choice([0, 100], 3)
    y = X @ rng.normal(size=3) + rng.normal(size=5000)
    fast, exact = LinearRegression().fit(X, y).fit_, exact_fit(X, y, True, (1, 1, 1))
    assert fast.method == "fast"
    np.testing.assert_allclose(fast.weights, exact.weights, rtol=1e-12)
    np.testing.assert_allclose(fast.residual_norm, exact.residual_norm, rtol=1e-10)


@given(seeds, st.integers(1, 6))
def test_shifting_scaling_and_reordering_change_no_prediction(rng, degree):
    X, y = rng.integers(0, 1000, size=(25, 2)), rng.normal(size=25)
    rows, moved = rng.permutation(25), (X[:, ::-1] + [1_700_000_000, -2000]) * [3, 2.0**-40]
    before = PolynomialRegression(degree).fit(X, y).predict(X)
    after = PolynomialRegression(degree).fit(moved[rows], y[rows]).predict(moved)
    np.testing.assert_allclose(after, before, rtol=1e-11)


@pytest.mark.parametrize(("gap", "method"), [(1, "fast"), (1e-9, "exact")])
def test_extra_memory_is_small_beside_a_large_table(gap, method):
    X = np.random.default_rng(0).normal(size=(300_000, 10))
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    y = X[:, 2] + np.sin(np.arange(len(X)))
    model = LinearRegression()
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.fit_.method == method
    assert peak < X.nbytes / (4 if method == "fast" else 2)


@pytest.mark.parametrize(
    ("model", "X", "y", "words"),
    [
        (PolynomialRegression(100_000), [1, 2], [1, 2], "limit of 30"),
        (PolynomialRegression(2.5), [1, 2], [1, 2], "whole number"),
        (PolynomialRegression(3), [1, 2, 2, 3], [1, 2, 3, 4], "4 different values.*degree 2"),
        (PolynomialRegression(2), [0.1 + 0.2, 0.3, 1], [1, 2, 3], "3 different values"),
        (PolynomialRegression(2), [[1, 2], [2, 5], [3, 1]], [1, 2, 3], "5 weights.*3 rows"),
        (PolynomialRegression(2), [1, 2, 3, 4, 1e30], [1, 4, 9, 17, 1e60], "limit.*logarithm"),
        (LinearRegression(), np.broadcast_to(1.0, (2002, 2001)), np.ones(2002), "limit is 2,000"),
        (LinearRegression(), np.broadcast_to(1.0, (502, 501)), np.ones(502), "limit is 500"),
        (LinearRegression(), [1e-200, 2e-200], [1e200, 3e200], "limits of a float"),
        (LinearRegression(), [1e200, 2e200], [1e-200, 3e-200], "limits of a float"),
        (LinearRegression(), [0.1 + 0.2, 0.3, 0.3], [1, 2, 3], "constant"),
        (LinearRegression("False"), [1, 2], [1, 2], "True or False"),
    ],
)
def test_refusals_say_why(model, X, y, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, y)


def test_powers_beyond_a_float_point_to_the_polynomial_model():
    years = np.arange(2000.0, 2021)
    with pytest.raises(ValueError, match="use PolynomialRegression"):
        LinearRegression().fit(years[:, None] ** np.arange(1, 8), np.sin(years))


def test_columns_with_few_values_get_few_powers():
    rng = np.random.default_rng(0)
    X = {"area": rng.uniform(size=30), "garden": np.arange(30) % 2, "floors": np.arange(30) % 3}
    model = PolynomialRegression(3).fit(X, 1 + X["area"] ** 3 + 5 * X["garden"] - X["floors"] ** 2)
    terms = ["area", "area^2", "area^3", "garden", "floors", "floors^2"]
    assert list(model.summary().index[1:]) == terms
    np.testing.assert_allclose(model.coef_, [0, 0, 1, 5, 0, -1], atol=1e-12)
