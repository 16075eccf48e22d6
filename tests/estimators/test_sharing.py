"""Someone who shares a model does not share their data."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import is_classifier

from course_lib import GradientDescentRegressor, LinearRegression, PolynomialRegression, models

random = np.random.default_rng(0)
X = random.uniform(100, 150, (40, 3))
y = X @ [1, -1, 0.5] + random.normal(0, 20, 40)
ALIKE = np.column_stack([X[:, 0], X[:, 0] + 1e-8 * X[:, 1]])  # for the exact path


@pytest.mark.filterwarnings("ignore:The classes can")
@pytest.mark.parametrize(
    ("model", "features"),
    [
        *[(getattr(models, name)(), X) for name in models.__all__],
        (PolynomialRegression(6), X),
        (LinearRegression(), ALIKE),
    ],
)
def test_a_pickle_holds_no_value_from_the_data_and_predicts_the_same(model, features):
    saved = pickle.dumps(model.fit(features, y > np.median(y) if is_classifier(model) else y))
    # The first six bytes of a float are its digits, which scaling by a power of two keeps.
    assert not [value for value in [*features.flat, *y] if value.tobytes()[:6] in saved]
    assert_array_equal(pickle.loads(saved).predict(features), model.predict(features))


@pytest.mark.filterwarnings("ignore:Gradient descent stopped")
def test_updates_from_single_rows_are_left_out():
    model = GradientDescentRegressor(batch_size=1, epochs=2).fit(X, y)
    assert len(model.trace_.weights) == 81
    assert not hasattr(pickle.loads(pickle.dumps(model)), "trace_")


def test_a_saved_model_keeps_its_uncertainty_and_asks_for_the_rows():
    model = LinearRegression().fit(X, y)
    loaded = pickle.loads(pickle.dumps(model))
    assert loaded.summary().equals(model.summary())
    with pytest.raises(ValueError, match=r"saved.*leverage\(X\)"):
        loaded.leverage()
    assert_allclose(loaded.leverage(X), model.leverage())
    assert_allclose(loaded.leave_one_out_errors(X, y), model.leave_one_out_errors())
