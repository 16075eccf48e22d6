import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.interpolate import make_lsq_spline

from course_lib import datasets, explorers


@pytest.mark.parametrize(
    ("model", "terms"),
    [("one line", "area"), ("parallel lines", "area + new"), ("two slopes", "area * new")],
)
def test_two_slopes_agrees_with_statsmodels(model, terms):
    houses = datasets.load("houses").eval("area = living_area_sqft\nnew = year_built >= 1973")
    fit = smf.ols(f"price_usd ~ {terms}", houses).fit()
    old, old_plus, new, new_plus = fit.predict(
        pd.DataFrame({"area": [2000, 2001] * 2, "new": [False, False, True, True]})
    )
    ex = explorers.two_slopes().set("model", model).set("where to compare", (2000, 0))
    assert ex.numbers == pytest.approx(
        {
            "slope, new": new_plus - new,
            "slope, old": old_plus - old,
            "new − old at the ring": new - old,
            "RMSE": np.sqrt(fit.ssr / fit.nobs),
        }
    )


def test_a_group_with_one_x_is_refused():
    with pytest.raises(ValueError, match="two different values of x"):
        explorers.two_slopes([1, 2, 3, 3], [1, 2, 3, 4], list("aabb"))


@pytest.mark.parametrize(("pieces", "degree"), [("straight", 1), ("smooth", 3)])
@pytest.mark.parametrize("knots", [[], [4], [2, 3, 5, 7, 8]])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_spline_and_polynomial_agree_with_scipy_and_numpy(pieces, degree, knots, offset):
    rng = np.random.default_rng(0)
    x = np.sort(rng.uniform(0, 10, 80))
    y = np.sin(x) + rng.normal(0, 0.3, 80)
    ex = explorers.spline_knots(x + offset, y).set("knots", len(knots)).set("pieces", pieces)
    for i, knot in enumerate(knots, start=1):
        ex.set(f"knot {i}", (knot + offset, 0))
    spline = make_lsq_spline(x, y, [0] * (degree + 1) + knots + [10] * (degree + 1), degree)
    polynomial = np.polynomial.Polynomial.fit(x, y, degree + len(knots))
    assert ex.set("Show the polynomial", True).numbers == pytest.approx(
        {
            "coefficients": len(spline.c),
            "RMSE of the spline": np.std(y - spline(x)),
            "RMSE of the polynomial": np.std(y - polynomial(x)),
        }
    )


def test_a_knot_beyond_the_data_is_not_counted():
    ex = explorers.spline_knots().set("knot 1", (-99, 0))
    assert "adds nothing" in ex.message
    assert dict(ex.numbers) == ex.set("knots", 0).numbers


def test_too_few_rows_for_the_coefficients_is_said():
    ex = explorers.spline_knots([1, 2, 3], [1, 4, 2]).set("pieces", "smooth")
    assert "5 coefficients need" in ex.message
