import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression, QuantileRegressor, Ridge

from course_lib import explorers
from course_lib.explorers.prior_lines import posterior

X = np.random.default_rng(0).uniform(0, 10, 15)
Y = 1 + 0.7 * X + np.random.default_rng(1).normal(0, 2, 15)


@pytest.mark.parametrize(
    ("noise", "family", "model"),
    [
        ("Gaussian", stats.norm, LinearRegression()),
        ("Laplace", stats.laplace, QuantileRegressor(alpha=0)),
    ],
)
def test_log_likelihoods_agree_with_scipy(noise, family, model):
    ex = explorers.line_likelihood(X, Y).set("noise", noise).set("spread", 1.5)
    shown = ex.set("Show the most likely line", True).numbers
    density = family(scale=ex.controls["spread"].value / family.std())
    residuals = Y - model.fit(X[:, None], Y).predict(X[:, None])
    assert shown == pytest.approx(
        {
            "log-likelihood": density.logpdf(Y - Y.mean()).sum(),
            "RSS": len(Y) * Y.var(),
            "highest at this spread": density.logpdf(residuals).sum(),
            "most likely slope": model.coef_[0],
        }
    )


@pytest.mark.parametrize("n", [1, 2, 15])
def test_the_posterior_is_likelihood_times_prior_summed_over_intercepts(n):
    slopes, intercepts = np.linspace(-4, 4, 201), np.linspace(-50, 50, 501)
    lines = intercepts[:, None, None] + slopes[:, None] * X[:n]
    belief = stats.norm.pdf(Y[:n], lines, 2).prod(axis=2).sum(axis=0) * stats.norm.pdf(
        slopes, 0, 0.6
    )
    mean = np.average(slopes, weights=belief)
    spread = np.sqrt(np.average((slopes - mean) ** 2, weights=belief))
    assert posterior(X[:n], Y[:n], noise=2, prior=0.6) == pytest.approx((mean, spread), abs=1e-5)


def test_the_map_slope_is_ridges():
    ex = explorers.prior_lines(X, Y).set("rows seen", 15).set("spread of the prior", 0.2)
    plain = stats.linregress(X, Y)
    variance = np.sum((Y - plain.intercept - plain.slope * X) ** 2) / 13
    penalty = variance / ex.controls["spread of the prior"].value ** 2
    ridge = Ridge(alpha=penalty).fit(X[:, None], Y)
    assert ex.numbers["ridge penalty"] == pytest.approx(penalty)
    assert ex.numbers["MAP slope"] == pytest.approx(ridge.coef_[0])
    assert ex.numbers["least-squares slope"] == pytest.approx(plain.slope)


def test_with_no_rows_the_posterior_is_the_prior():
    ex = explorers.prior_lines().set("rows seen", 0)
    assert ex.numbers["spread of the posterior"] == pytest.approx(
        ex.controls["spread of the prior"].value
    )
    assert ex.numbers["least-squares slope"] is None
