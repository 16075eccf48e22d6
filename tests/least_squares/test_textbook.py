"""The short solvers that lessons show, and the feature builders."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.preprocessing import StandardScaler

from benchmarks.exact import exact_design, exact_weights
from course_lib.solvers import (
    fit_line,
    normal_equation,
    one_hot,
    polynomial_features,
    qr_least_squares,
    standardize,
)

SOLVERS = [fit_line, normal_equation, qr_least_squares]


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_five_point_example(solver):
    assert_allclose(solver([1, 2, 4, 3, 5], [1, 3, 3, 2, 5]), [0.4, 0.8])


@pytest.mark.parametrize("solver", SOLVERS)
@given(st.integers(0, 999), st.integers(0, 14), st.integers(-12, 12), st.integers(0, 12))
def test_a_solver_is_right_or_refuses(solver, seed, offset, unit, gap):
    a, b, noise = np.random.default_rng(seed).normal(size=(3, 12))
    X = (10.0**offset + a[:, None]) * 10.0**unit
    if solver is not fit_line:
        X = np.column_stack([X, a + b * 10.0**-gap])
    y = 3 + a + noise
    with suppress(ValueError):
        weights = solver(X, y)
        assert_allclose(weights, exact_weights(exact_design(X), y).astype(float), rtol=1e-5)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("x", [1e15 + np.arange(3), [1e200, 2e200, 4e200], [1e-200, 2e-200, 0]])
def test_refusals_point_to_the_model(solver, x):
    with pytest.raises(ValueError, match="LinearRegression"):
        solver(x, [1, 2, 4])


def test_qr_fits_what_the_normal_equation_cannot():
    years = np.arange(2000, 2011)
    X, y = polynomial_features(years, 2), (years - 2005) ** 2
    assert_allclose(qr_least_squares(X, y), [2005**2, -4010, 1], rtol=1e-8)
    with pytest.raises(ValueError, match="limit is 10,000"):
        normal_equation(X, y)


def test_qr_refuses_large_residuals_on_nearly_collinear_columns():
    x, wiggle, residuals = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
    with pytest.raises(ValueError, match="LinearRegression"):
        qr_least_squares(np.column_stack([x, x + 1e-7 * wiggle]), x + residuals)


def test_too_little_data():
    with pytest.raises(ValueError, match="two different values"):
        fit_line([0.1, 0.1, 0.1], [1, 2, 3])
    with pytest.raises(ValueError, match="3 weights need at least 3 rows"):
        qr_least_squares([[1, 2], [3, 5]], [1, 2])


def test_integer_powers_do_not_overflow():
    assert polynomial_features(np.arange(2019, 2025), 6)[-1, -1] == pytest.approx(2024**6)
    with pytest.raises(ValueError, match="too large for a float"):
        polynomial_features([1e200], 2)


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_standardize_agrees_with_scikit_learn(unit):
    train, test = np.random.default_rng(0).normal(5, 3, size=(2, 10, 3))
    scaler = StandardScaler().fit(train)
    expected = scaler.transform(train), scaler.transform(test)
    assert_allclose(standardize(train * unit, test * unit), expected)


def test_standardize_only_shifts_a_constant_column():
    assert [list(part) for part in standardize([0.1] * 3, [0.1, 1.1])] == [[0, 0, 0], [0, 1]]


def test_standardize_refuses_other_columns():
    table = pd.DataFrame({"a": [1, 2], "b": [3, 5]})
    columns = table.to_dict("list")
    for train, test in [
        (table, table[["b", "a"]]),
        (table, table[["a"]]),
        (table, {"b": 3, "a": 1}),
        (columns, table[["b", "a"]]),
        (columns, {"a": [1], "c": [3]}),
        (table["a"], table["b"]),
    ]:
        with pytest.raises(ValueError, match="same columns"):
            standardize(train, test)
    assert_allclose(standardize(columns, {"a": 2, "b": 3})[1], [[1, -1]])


def test_one_hot_agrees_with_pandas():
    towns = pd.Series(["York", "Bath", "Leeds", "York"])
    columns, levels = one_hot(towns)
    expected = pd.get_dummies(towns, drop_first=True)
    assert levels == list(expected) and (columns == expected.to_numpy()).all()
    with pytest.raises(ValueError, match="Bath, Leeds and York"):
        one_hot(towns, baseline="Hull")
    with pytest.raises(ValueError, match="missing values in rows 1"):
        one_hot(["a", None])
    with pytest.raises(ValueError, match="limit is 1,000"):
        one_hot(range(1001))
