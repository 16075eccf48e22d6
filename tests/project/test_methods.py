"""The capstone's arithmetic, against scikit-learn, statsmodels and simulation."""

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, model_selection, pipeline, preprocessing
from statsmodels.stats.outliers_influence import variance_inflation_factor

from course_lib import LinearRegression, selection
from course_lib.project import TunedRidge, columns, interval_margin
from course_lib.project.models import PENALTIES


@pytest.mark.parametrize(("m", "level"), [(5, 5 / 6), (9, 0.9), (12, 12 / 13), (99, 0.9)])
def test_interval_covers_as_often_as_it_says(m, level):
    """With a model of the wrong shape, and errors that are skewed and fan out."""
    rng = np.random.default_rng(m)

    def sample(*shape):
        x = rng.uniform(1, 5, shape)
        return x, x**2 + x * rng.exponential(size=shape)

    model = LinearRegression().fit(*sample(30))
    x, y = sample(5000, m + 1)
    errors = y - model.predict(x.ravel()).reshape(x.shape)
    caught = [abs(row[m]) <= interval_margin(row[:m])[0] for row in errors]
    assert interval_margin(errors[0, :m])[1] == pytest.approx(level)
    assert np.mean(caught) == pytest.approx(level, abs=0.015)


@pytest.mark.parametrize("level", [0, 1, 90])
def test_a_level_must_be_a_share(level):
    with pytest.raises(ValueError, match="level"):
        interval_margin([1, 2, 3], level)


@pytest.mark.parametrize("ordered", [False, True])
def test_tuned_ridge_is_a_grid_search_over_a_pipeline(ordered):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 8)) * 10.0 ** np.arange(8) + 2000
    X[:, 3] = 5
    y = X[:, 0] + X[:, 7] / 1e7 + rng.normal(size=30)
    oracle = model_selection.GridSearchCV(
        pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.Ridge()),
        {"ridge__alpha": PENALTIES},
        cv=selection.folds(30, ordered=ordered),
        scoring="neg_mean_squared_error",
    ).fit(X, y)
    model = TunedRidge(ordered).fit(X, y)
    assert model.alpha_ == oracle.best_params_["ridge__alpha"]
    assert model.predict(X + 1) == pytest.approx(oracle.predict(X + np.sign(X.std(axis=0))))


def test_inflation_agrees_with_statsmodels():
    X = np.random.default_rng(0).normal(size=(50, 4)).cumsum(axis=1)
    design = np.column_stack([X, np.ones(50)])
    expected = [variance_inflation_factor(design, j) for j in range(4)]
    assert columns.inflation(pd.DataFrame(X)).tolist() == pytest.approx(expected)


@pytest.mark.parametrize(("n", "p"), [(15, 7), (15, 300), (60, 100)])
def test_luck_gives_nothing_away(n, p):
    for values in np.random.default_rng(0).uniform(1, 2, size=(5, n, p + 1)):
        X, y = pd.DataFrame(values[:, 1:]), pd.Series(values[:, 0])
        assert columns.lone_giveaways(X, y) == columns.joint_giveaways(X, y) == []
