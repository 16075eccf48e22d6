"""The pictures of folds, of intervals, and of the clinic's patients."""

import numpy as np
import pytest
from scipy import stats

from course_lib import LinearRegression, plots, selection
from course_lib.plots.residual_examples import PATIENTS


def test_folds_marks_each_rounds_own_rows():
    splits = selection.folds(12, k=3, ordered=True)
    lines = plots.folds(splits).figure().axes[0].lines
    assert [list(line.get_xdata()) for line in lines] == [list(rows) for s in splits for rows in s]
    with pytest.raises(ValueError, match="no folds"):
        plots.folds([])


def test_band_edges_are_the_models_interval():
    x, y = [1, 2, 4, 3, 5], [1, 3, 3, 2, 5]
    model = LinearRegression().fit(x, y)
    _, low, high = plots.bands(x, y, {"one row": model.prediction_interval}).figure().axes[0].lines
    expected = model.prediction_interval(low.get_xdata())
    assert np.allclose([low.get_ydata(), high.get_ydata()], expected[["low", "high"]].T)


def test_each_patient_shows_its_complaint_and_the_healthy_one_shows_none():
    for diagnosis, ax in zip(PATIENTS, plots.clinic().figure().axes, strict=True):
        x, e = ax.lines[1].get_data()
        signs = {
            "shape": abs(np.corrcoef((x - x.mean()) ** 2, e)[0, 1]) > 0.5,
            "independence": np.corrcoef(e[:-1], e[1:])[0, 1] > 0.5,
            "spread": e[50:].std() > 2 * e[:50].std(),
            "normal": stats.skew(e) > 1.5,
            "leverage": LinearRegression().fit(x, e).leverage().max() > 0.3,
        }
        assert not any(signs.values()) if diagnosis == "healthy" else signs[diagnosis]
