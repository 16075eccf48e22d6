"""The intervals that lesson 08's explorer counts, against statsmodels and against theory."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from course_lib import explorers
from course_lib.explorers.kit.broken_assumptions import FAULTS, simulate

PLACES = np.linspace(0, 1, 30)
LONG_RUN = "in 2,000 samples"


@pytest.mark.parametrize("fault", FAULTS)
def test_count_is_that_of_statsmodels_intervals(fault):
    ex = explorers.interval_coverage().set("what is broken", fault).set("where to check", (9, 0))
    world = simulate(PLACES, fault, seed=0)
    fits = [sm.OLS(y, sm.add_constant(PLACES)).fit() for y in world.heights[:40]]
    low, high = np.array([fit.get_prediction([1, 0.9]).conf_int()[0] for fit in fits]).T
    middle, reach = world.interval(0.9, slice(40))
    assert np.allclose([middle - reach, middle + reach], [low, high])

    truth = 6 * 0.4**2 - 0.5 if fault == "shape" else 0
    caught = (low <= truth) & (truth <= high)
    assert ex.readout["caught so far"] == f"{caught.sum()} of 40"
    assert ex.readout["this sample"] == ("catches it" if caught[-1] else "misses")


@pytest.mark.parametrize("n", [10, 200])
@pytest.mark.parametrize("at", [0, 5, 10])
def test_coverage_is_95_percent_when_nothing_is_broken(n, at):
    ex = explorers.interval_coverage().set("rows in a sample", n).set("where to check", (at, 0))
    assert ex.numbers[LONG_RUN] == pytest.approx(95, abs=1.5)


def test_dependent_errors_cover_as_theory_says():
    ex = explorers.interval_coverage().set("what is broken", "independence")
    ex.set("rows in a sample", 200).set("where to check", (5, 0))
    too_narrow = np.sqrt((1 + 0.8) / (1 - 0.8))  # for a mean, when neighbours correlate at 0.8
    expected = 100 * (2 * stats.norm.cdf(1.96 / too_narrow) - 1)
    assert ex.numbers[LONG_RUN] == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault != "shape"])
def test_a_fault_changes_neither_the_mean_nor_the_size_of_the_noise(fault):
    heights = simulate(PLACES, fault, seed=0).heights
    assert [heights.mean(), heights.std()] == pytest.approx([0, 1], abs=0.04)


def test_own_rows_set_the_noise_and_the_units():
    x = np.linspace(1990, 2020, 200)
    y = pd.Series(3 * x + np.random.default_rng(0).normal(0, 40, 200), name="weight_kg")
    ex = explorers.interval_coverage(x, y).set("rows in a sample", 200)
    low, high = sm.OLS(y, sm.add_constant(x)).fit().get_prediction([1, 2020]).conf_int()[0]
    assert ex.numbers["mean width"] == pytest.approx(high - low, rel=0.01)
    assert ex.readout["mean width"].endswith(" kg")
    assert ex.numbers[LONG_RUN] == pytest.approx(95, abs=1.5)


@pytest.mark.parametrize(
    ("x", "y", "words"), [([2, 2, 2], [1, 2, 4], "same x"), ([1, 2, 3], [2, 4, 6], "no noise")]
)
def test_rows_that_give_no_world_are_refused(x, y, words):
    with pytest.raises(ValueError, match=words):
        explorers.interval_coverage(x, y)
