from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import least_squares
from statsmodels.regression.quantile_regression import QuantReg

from course_lib.solvers import fit_absolute, fit_huber


def heavy_tailed(seed, n=41):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, n)
    return x, 1 + 2 * x + random.standard_cauchy(n)


@pytest.mark.parametrize("seed", range(3))
def test_absolute_fit_matches_median_regression(seed):
    x, y = heavy_tailed(seed)
    expected = QuantReg(y, np.column_stack([np.ones(len(x)), x])).fit(p_tol=1e-9).params
    np.testing.assert_allclose(fit_absolute(x, y), expected, atol=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_no_line_through_two_points_beats_the_absolute_fit_even_with_ties(seed):
    x, y = np.random.default_rng(seed).integers(0, 4, (2, 2 + seed % 9))
    x[:2] = 0, 3
    pairs = [(i, j) for i, j in combinations(range(len(x)), 2) if x[i] != x[j]]
    best = min(
        np.abs(y - y[i] - (y[j] - y[i]) / (x[j] - x[i]) * (x - x[i])).sum() for i, j in pairs
    )
    intercept, slope = fit_absolute(x, y)
    assert np.abs(y - intercept - slope * x).sum() == pytest.approx(best, abs=1e-12)


@pytest.mark.parametrize("delta", [0.3, 1, 5])
@pytest.mark.parametrize("n", [10, 41])
def test_huber_fit_matches_scipy(delta, n):
    x, y = heavy_tailed(1, n)
    tight = {"xtol": 1e-15, "ftol": 1e-15, "gtol": 1e-15}
    found = least_squares(
        lambda w: w[0] + w[1] * x - y, [1, 2], loss="huber", f_scale=delta, **tight
    )
    np.testing.assert_allclose(fit_huber(x, y, delta), found.x, atol=1e-6)


def test_huber_runs_from_absolute_to_squared():
    x, y = heavy_tailed(2)
    np.testing.assert_allclose(fit_huber(x, y, 1e-20), fit_absolute(x, y))
    np.testing.assert_allclose(fit_huber(x, y, 1e200), np.polyfit(x, y, 1)[::-1])


@pytest.mark.parametrize("fit", [fit_absolute, fit_huber])
def test_the_size_of_an_outlier_and_the_origin_of_x_do_not_matter(fit):
    x, y = np.arange(9.0), 1 + 2 * np.arange(9.0)
    near, far = y + 100 * (x == 2), y + 1e15 * (x == 2)
    assert fit(x + 1.7e9, far)[1] == pytest.approx(fit(x, near)[1], rel=1e-12)


@pytest.mark.parametrize("fit", [fit_absolute, fit_huber])
def test_flat_and_upright_data(fit):
    assert fit([1, 2, 3], [5, 5, 5]) == (5, 0)
    with pytest.raises(ValueError, match="Every x is the same"):
        fit([2, 2, 2], [1, 2, 3])


def test_a_slope_too_steep_for_a_float_is_an_error():
    with pytest.raises(ValueError, match="Rescale"):
        fit_absolute([0, 1e-200, 2e-200], [0, 1e200, 2e200])
