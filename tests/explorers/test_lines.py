"""The numbers in lesson 02's explorers, and awkward data in all that take x and y."""

import numpy as np
import pytest
import statsmodels.api as sm

from course_lib import explorers
from tests.explorers.test_every_explorer import assert_sound

X, Y = [1, 2, 4, 3, 5], [1, 3, 3, 2, 5]


def test_fit_by_hand_scores_the_line_through_its_handles():
    ex = explorers.fit_by_hand(X, Y)
    assert ex.numbers["your MSE"] == pytest.approx(np.var(Y))
    assert ex.numbers["best MSE"] is None
    for end in ("left end", "right end"):
        ex.set(end, (0, 1 + 0.5 * ex.controls[end].x))
    expected = {"intercept": 1, "slope": 0.5, "your MSE": 0.75, "best MSE": 0.48}
    assert ex.set("Show the best line", True).numbers == pytest.approx(expected)


def test_drag_points_fits_every_row_and_draws_a_stated_sample():
    x, y = np.random.default_rng(0).normal(size=(2, 5000))
    ex = explorers.drag_points(x, y)
    assert "30 of the 5,000 rows" in ex.description
    row = x == ex.controls["point 1"].x
    ex.set("point 1", (3, -3))
    fit = sm.OLS(np.where(row, -3, y), sm.add_constant(np.where(row, 3, x))).fit()
    assert list(ex.numbers.values()) == pytest.approx([*fit.params, fit.ssr / 5000, fit.rsquared])


def test_points_on_one_x_get_a_sentence_until_one_is_moved():
    ex = explorers.drag_points([1, 2], [1, 3]).set("point 2", (1, 3))
    assert ex.message == "All the points have the same x, so no one line fits best."
    assert ex.set("point 2", (2, 3)).numbers["slope"] == pytest.approx(2)


def test_resample_fits_the_dots_that_it_draws_and_settles_with_more_rows():
    ex = explorers.resample().set("samples drawn", 40)
    (sample,) = [line for line in ex.ax.lines if len(line.get_xdata()) == 10]
    assert ex.numbers["this slope"] == pytest.approx(np.polyfit(*sample.get_data(), 1)[0])
    wide, narrow = ex.numbers, ex.set("rows in a sample", 200).numbers
    low, high = "lowest so far", "highest so far"
    assert wide[low] < narrow[low] < narrow["slope of all rows"] < narrow[high] < wide[high]


AWKWARD = {
    "flat": ([1, 2, 3, 4], [0.1] * 4),
    "exact": ([2019, 2020, 2021, 2022], [-1, -3, -5, -7]),
    "timestamps": (1.7e9 + np.arange(4.0), [1e-6, 3e-6, 2e-6, 5e-6]),
    "one x": ([0.1] * 4, [1, 2, 3, 4]),
}
OF_DATA = "fit_by_hand drag_points resample cost_surface outlier_costs grid_search descent_path"


@pytest.mark.parametrize("name", [*OF_DATA.split(), "descent_race"])
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_data_is_drawn_or_explained(name, kind):
    try:
        ex = getattr(explorers, name)(*AWKWARD[kind])
    except ValueError as refusal:
        assert kind == "one x"
        assert "the same x" in str(refusal)
        return
    assert "the same x" in ex.message if kind == "one x" else ex.error is None
    for label, control in ex.controls.items():
        assert_sound(ex.set(label, control.ends()[-1]))
