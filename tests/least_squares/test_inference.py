"""Uncertainty against statsmodels where it is reliable, and against fractions where it is not."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from benchmarks.accuracy import generated_problems
from benchmarks.exact import exact_design, exact_solve, fractions
from course_lib import LinearRegression, PolynomialRegression

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(30, 2)) @ [[1, 0.5], [0, 1]] + 1, columns=["a", "b"])
y = 1 + X["a"] - 2 * X["b"] + rng.normal(size=30)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3])
def test_agrees_with_statsmodels(degree, intercept):
    model = LinearRegression(intercept) if degree == 1 else PolynomialRegression(degree, intercept)
    model.fit(X, y)
    new = X.iloc[5:9] * 1.5
    design, new_design = (exact_design(A, [degree] * 2, intercept).astype(float) for A in (X, new))
    oracle = sm.OLS(y.to_numpy(), design).fit()
    table = [oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, *oracle.conf_int(0.1).T]
    assert_allclose(model.summary(level=0.9), np.column_stack(table), rtol=1e-8)

    frame = oracle.get_prediction(new_design).summary_frame(alpha=0.05)
    assert_allclose(model.confidence_interval(new), frame.filter(regex="mean$|mean_ci"), rtol=1e-8)
    assert_allclose(model.prediction_interval(new), frame.filter(regex="mean$|obs_ci"), rtol=1e-8)
    assert list(model.prediction_interval(new).index) == [5, 6, 7, 8]

    assert_allclose(model.leverage(), oracle.get_influence().hat_matrix_diag, rtol=1e-8)
    assert_allclose(model.leave_one_out_errors(), oracle.get_influence().resid_press, rtol=1e-8)
    for j, vif in enumerate(model.vif(), start=intercept):
        others = sm.OLS(design[:, j], np.delete(design, j, axis=1)).fit()
        assert vif == pytest.approx(1 / (1 - others.rsquared), rel=1e-8)
        assert not intercept or vif == pytest.approx(variance_inflation_factor(design, j), rel=1e-8)


@pytest.mark.parametrize(
    "problem",
    [problem for problem in generated_problems() if problem.degree < 15],
    ids=lambda problem: problem.name,
)
def test_right_on_ill_conditioned_data(problem):
    design = exact_design(problem.X, [problem.degree] * problem.X.shape[1])
    n, m = design.shape
    inverse = exact_solve(design.T @ design, np.eye(m))
    residuals = fractions(problem.y) - design @ problem.truth()
    leverage = (design @ inverse * design).sum(axis=1)
    variances = inverse.diagonal() * (residuals @ residuals) / (n - m)
    spreads = ((design - design.sum(axis=0) / n) ** 2).sum(axis=0)

    model = problem.model()
    assert_allclose(model.summary()["std_err"], variances.astype(float) ** 0.5, rtol=1e-9)
    assert_allclose(model.vif(), (spreads * inverse.diagonal())[1:].astype(float), rtol=1e-9)
    assert_allclose(model.leverage(), leverage.astype(float), rtol=1e-9)
    left_out = (residuals / (1 - leverage)).astype(float)
    assert_allclose(model.leave_one_out_errors(), left_out, rtol=1e-9)


def test_leaving_out_a_row_whose_leverage_rounds_to_one():
    errors = LinearRegression().fit([1, 2, 3, 1e12], [3, 5, 7, 0]).leave_one_out_errors()
    assert errors[-1] == pytest.approx(-(1 + 2e12), rel=1e-14)


def test_a_row_that_no_other_can_predict_is_named():
    model = LinearRegression().fit([[1, 0], [2, 0], [3, 1], [4, 0]], [1, 3, 2, 5])
    with pytest.raises(ValueError, match=r"Row 2 .* leverage 1"):
        model.leave_one_out_errors()


@pytest.mark.parametrize("target", [[3, 5, 7, 9], [2, 4, 6, 8], [0.1] * 4, [0] * 4])
def test_a_perfect_fit_has_no_uncertainty_and_no_nan(target):
    model = LinearRegression().fit([1, 2, 3, 4], target)
    table = model.summary()
    assert (table["std_err"] == 0).all()
    assert list(table["p_value"]) == list((table["coef"] == 0) * 1.0)
    assert list(model.prediction_interval(2).iloc[0]) == [target[1]] * 3


def test_no_spare_row_gets_a_sentence():
    model = LinearRegression().fit([1, 2], [1, 5])
    for ask in [model.summary, model.leave_one_out_errors, lambda: model.prediction_interval(3)]:
        with pytest.raises(ValueError, match="passes through every point"):
            ask()
    assert_allclose(model.leverage(), [1, 1])


@pytest.mark.parametrize("level", [0, 1, 95, "0.95", float("nan")])
def test_level_must_be_a_share(level):
    with pytest.raises(ValueError, match="level must be"):
        LinearRegression().fit(X, y).summary(level)


def test_changing_the_data_after_fit_changes_no_answer():
    features, target = X.to_numpy().copy(order="F"), y.to_numpy().copy()
    model, untouched = LinearRegression().fit(features, target), LinearRegression().fit(X, y)
    features[0], target[1] = 99, 99
    for method in ["summary", "vif", "leverage", "leave_one_out_errors"]:
        assert_allclose(getattr(model, method)(), getattr(untouched, method)())


def test_large_data_is_not_kept_and_can_be_passed_again():
    x, noise = np.random.default_rng(0).normal(size=(2, 100_001))
    model = LinearRegression().fit(x, x + noise)
    assert len(pickle.dumps(model)) < 5000
    assert model.summary().loc["x", "std_err"] == pytest.approx(len(x) ** -0.5, rel=0.02)
    with pytest.raises(ValueError, match=r"100,000.*leverage\(X\)"):
        model.leverage()
    assert model.leverage(x).sum() == pytest.approx(2)
    assert_allclose(model.leave_one_out_errors(x, x + noise), noise, atol=0.05)
    with pytest.raises(ValueError, match="not the rows"):
        model.leave_one_out_errors(x, noise)


def test_the_notebook_shows_names_as_text():
    price = pd.Series([-1, -3, -5], name="cost in $")
    shown = LinearRegression().fit({"<b>$x_1$": [1, 2, 3]}, price)._repr_mimebundle_()
    assert shown["text/plain"] == "LinearRegression()\npredicted cost in $ = 1 - 2 × <b>$x_1$"
    assert re.search(
        r"<code[^>]*>predicted cost in \$ .* &lt;b&gt;\$x_1\$</code>", shown["text/html"]
    )


def test_the_equation_shows_enough_digits_to_predict_with():
    years = np.arange(1990.0, 2021)
    model = PolynomialRegression(3).fit(years, np.sin(years / 5))
    written = model.equation().split("=")[1].replace(",", "").replace("×", "*").replace("^", "**")
    assert_allclose(eval(written, {"x": years}), model.predict(years), atol=0.01)
