"""The numbers that lesson 03's explorers show, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from course_lib import datasets, explorers
from course_lib.explorers.kit.box_3d import Box
from course_lib.explorers.swinging_weights import samples


def test_plane_is_scored_on_every_house():
    houses = datasets.load("houses")
    X, y = houses[["living_area_sqft", "year_built"]], houses["price_usd"]
    best = sm.OLS(y, sm.add_constant(X)).fit()
    ex = explorers.turn_plane().set("Show the best plane", True)
    assert "60 of the 2,930" in ex.description
    assert ex.numbers["your √MSE"] == pytest.approx(np.std(y))
    assert ex.numbers["best √MSE"] == pytest.approx(np.sqrt(best.ssr / len(y)))
    ex.set("w₁", best.params.iloc[1]).set("w₂", best.params.iloc[2])
    assert ex.numbers["w₀"] == pytest.approx(best.params.iloc[0])
    assert ex.numbers["your √MSE"] == pytest.approx(ex.numbers["best √MSE"])


@pytest.mark.parametrize("turn", [-180, -70, 0, 35, 90])
@pytest.mark.parametrize(("weight", "other"), [("w₁", "w₂"), ("w₂", "w₁")])
def test_a_ring_tilts_its_own_slope_and_stays_where_it_was_dragged(turn, weight, other):
    ex = explorers.turn_plane().set("turn", turn)
    ring = ex.controls[f"tilt {weight}"]
    wanted = ring.x, ring.y + 0.2
    ex.set(ring.label, wanted)
    assert ring.value == pytest.approx(wanted)
    assert ex.controls[weight].value != 0 == ex.controls[other].value


def test_a_level_view_from_the_front_is_a_scatter_plot():
    low, high = np.zeros(3), np.array([10.0, 20, 30])
    front, side = (Box(low, high, turn).project([[10, 0, 15]]) for turn in (0, -90))
    assert np.vstack([front, side]) == pytest.approx(np.array([[1, 0], [-1, 0]]))


def test_plane_takes_the_learners_columns_as_text():
    X = pd.DataFrame({"<b>$a$": [0, 1, 0, 2], "width_cm": [0, 0, 1, 3]})
    ex = explorers.turn_plane(X, pd.Series([1, 3, 4, 14], name="mass_kg"))
    assert "&lt;b&gt;$a$" in ex.frame["lives"][0]
    assert ex.controls["w₂"].unit == "kg per cm"
    assert ex.set("w₁", 2).set("w₂", 3).numbers["your √MSE"] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("X", [[[1, 2], [2, 4], [3, 6]], [[1, 5], [2, 5], [3, 5]], [[0, 0]] * 3])
def test_rows_that_fix_no_plane_get_a_sentence(X):
    ex = explorers.turn_plane(X, [1, 3, 2]).set("Show the best plane", True)
    assert ex.error is None
    assert "no one plane" in ex.message


def test_plane_needs_two_columns_and_a_target():
    with pytest.raises(ValueError, match="exactly 2 columns"):
        explorers.turn_plane([1, 2, 3], [1, 3, 2])
    with pytest.raises(ValueError, match="both X and y"):
        explorers.turn_plane([[1, 2]])


@pytest.mark.parametrize("correlation", [0, 0.6, 0.99])
def test_spreads_are_those_of_separate_fits(correlation):
    design, targets = samples(correlation, seed=0)
    fits = np.array([sm.OLS(y, design).fit().params for y in targets])
    shown = explorers.swinging_weights().set("correlation", correlation).numbers
    assert np.corrcoef(design[:, 1:].T)[0, 1] == pytest.approx(correlation)
    assert shown["VIF"] == pytest.approx(variance_inflation_factor(design, 1))
    assert [shown["spread of w₁"], shown["spread of w₂"]] == pytest.approx(fits.std(axis=0)[1:])
    assert shown["spread of prediction"] == pytest.approx(fits.sum(axis=1).std())


def test_weights_swing_while_only_typical_predictions_hold():
    ex = explorers.swinging_weights()
    calm, wild = ex.numbers, ex.set("correlation", 0.99).numbers
    assert wild["spread of w₁"] > 5 * calm["spread of w₁"]
    assert wild["spread of prediction"] <= calm["spread of prediction"]
    unusual = ex.set("new row", (1, -1)).numbers
    assert unusual["spread of prediction"] > 5 * calm["spread of prediction"]
    assert ex.set("New samples").numbers != unusual
