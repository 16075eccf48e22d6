import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as oracle

from course_lib import metrics

Y, FITTED = np.array([1, 3, 3, 2, 5]), np.array([1.2, 2.0, 3.6, 2.8, 4.4])
SCORES = [metrics.rss, metrics.mse, metrics.rmse, metrics.mae, metrics.mape, metrics.r2]


def test_the_five_point_example():
    expected = [2.4, 0.48, 0.48**0.5, 0.64, 376 / 15, 8 / 11]
    assert [score(Y, FITTED) for score in SCORES] == pytest.approx(expected)
    assert metrics.table(Y, FITTED, n_features=1).iloc[0].tolist() == pytest.approx(
        [*expected, 7 / 11]
    )


@pytest.mark.parametrize("seed", range(5))
def test_scores_match_scikit_learn(seed):
    pair = np.random.default_rng(seed).normal(3, 10, (2, 30))
    expected = [
        30 * oracle.mean_squared_error(*pair),
        oracle.mean_squared_error(*pair),
        oracle.root_mean_squared_error(*pair),
        oracle.mean_absolute_error(*pair),
        100 * oracle.mean_absolute_percentage_error(*pair),
        oracle.r2_score(*pair),
    ]
    assert [score(*pair) for score in SCORES] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("scale", [1e-300, 1e-170, 1e170, 3e307])
def test_extreme_scales(scale):
    for score, unit in [(metrics.rmse, scale), (metrics.mae, scale), (metrics.mape, 1)]:
        assert score(Y * scale, FITTED * scale) / unit == pytest.approx(score(Y, FITTED))
    assert metrics.r2(Y * scale, FITTED * scale) == pytest.approx(8 / 11)


def test_values_at_the_edges_of_floats():
    assert metrics.r2([1e308, -1e308], [-1e308, 1e308]) == pytest.approx(-3)
    assert metrics.mape([1e308], [-1e308]) == pytest.approx(200)
    assert metrics.rmse([1e300, 0], [1e300, 1e-300]) / 1e-300 == pytest.approx(0.5**0.5)
    assert metrics.r2(1e16 + np.array([0, 2, 8]), np.full(3, 1e16)) == pytest.approx(
        1 - 68 * 3 / 104
    )
    assert metrics.mse(np.array([0], np.uint8), np.array([200], np.uint8)) == 40_000
    with pytest.raises(ValueError, match="too large"):
        metrics.mse([1e200], [0])


@pytest.mark.parametrize("score", SCORES)
def test_rows_pair_by_position_and_never_broadcast(score):
    assert score(Y, FITTED[:, None]) == score(Y, FITTED)
    assert score(pd.Series(Y, index=[9, 8, 7, 6, 5]), pd.Series(FITTED)) == score(Y, FITTED)
    with pytest.raises(ValueError, match=r"\(5,\).*\(4,\)"):
        score(Y, FITTED[:4])
    with pytest.raises(ValueError, match="y_pred"):
        score([1, 2], [1, np.nan])


@pytest.mark.parametrize("y", [[0.1] * 3, [0] * 3, [1e300] * 3, [0.3, 0.1 + 0.2, 0.3]])
def test_r2_is_undefined_for_a_constant_target(y):
    with pytest.raises(ValueError, match=r"undefined.*constant"):
        metrics.r2(y, [1, 2, 3])


def test_other_undefined_scores_say_why():
    with pytest.raises(ValueError, match=r"undefined.*zero in row 1"):
        metrics.mape([1, 0], [1, 1])
    with pytest.raises(ValueError, match="at least 6 rows"):
        metrics.adjusted_r2(Y, FITTED, 4)


def test_a_table_shows_undefined_and_the_rest_but_does_not_hide_bad_input():
    row = metrics.table([0, 0], {"mine": [1, -1]}).loc["mine"]
    assert row.tolist() == [2, 1, 1, 1, "undefined", "undefined"]
    with pytest.raises(ValueError):
        metrics.table([1, 2], [1, np.nan])
