import pickle
from fractions import Fraction

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

from course_lib import GradientDescentRegressor, LinearRegression, datasets
from course_lib.models.descent import ConvergenceWarning

pytestmark = pytest.mark.filterwarnings("error")

X, Y = np.array([1, 2, 4, 3, 5]), np.array([1, 3, 3, 2, 5])
YEARS = np.arange(2000.0, 2011)


def weights(model):
    return np.array([model.intercept_, *model.coef_])


def exact_weights(X, y):
    """Gauss-Jordan elimination on the normal equation, in fractions."""
    table = np.vectorize(Fraction)(np.column_stack([np.ones(len(y)), X, y]).astype(float))
    system = table[:, :-1].T @ table
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system = system - np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1].astype(float)


def longley():
    table = datasets.load("longley")
    return table.drop(columns="employed_thousands"), table["employed_thousands"]


def houses():
    table = datasets.load("houses").head(300)
    return table[["living_area_sqft", "year_built", "bedrooms"]], table["price_usd"]


@pytest.mark.parametrize("data", [longley, houses])
def test_the_default_is_least_squares_on_real_data(data):
    model = GradientDescentRegressor().fit(*data())
    np.testing.assert_allclose(weights(model), exact_weights(*data()), rtol=1e-9)


def test_year_and_year_squared():
    columns, y = np.column_stack([YEARS, YEARS**2]), (YEARS - 2005) ** 2
    model = GradientDescentRegressor().fit(columns, y)
    np.testing.assert_allclose(weights(model), [2005**2, -4010, 1], rtol=1e-9)
    np.testing.assert_allclose(model.predict(columns), y, atol=1e-7)


@pytest.mark.parametrize("seed", range(20))
def test_any_units_offsets_and_correlation(seed):
    random = np.random.default_rng(seed)
    p = 1 + seed % 5
    base = random.normal(size=(25, 1)) + random.normal(size=(25, p)) * 10 ** random.uniform(-5, 0)
    y = (base @ random.normal(size=p) + random.normal(size=25)) * 10 ** random.uniform(-50, 50)
    features = (base + 10 ** random.uniform(0, 7, p)) * 10 ** random.uniform(-50, 50, p)
    model = GradientDescentRegressor().fit(features, y)
    np.testing.assert_allclose(weights(model), exact_weights(features, y), rtol=1e-7)


def test_the_trace_descends_in_the_users_units():
    features, y = longley()
    trace = GradientDescentRegressor().fit(features, y).trace_
    costs = [np.mean((w[0] + features @ w[1:] - y) ** 2) / 2 for w in trace.weights]
    np.testing.assert_allclose(trace.costs, costs, rtol=1e-8)
    assert len(costs) > 6 and np.all(np.diff(trace.costs) < 1e-12 * costs[0])


def test_a_constant_target_gets_a_flat_line():
    assert weights(GradientDescentRegressor().fit(X, [0.1] * 5)).tolist() == [0.1, 0]


def test_a_minimum_out_of_reach_is_an_error():
    random = np.random.default_rng(0)
    x, noise, y = random.normal(size=(3, 30))
    with pytest.raises(ValueError, match="use LinearRegression"):
        GradientDescentRegressor().fit(np.column_stack([x, x + 1e-11 * noise]), y)


@pytest.mark.parametrize(
    "settings", [{"learning_rate": 0.01}, {"momentum": 0.9}, {"batch_size": 5}]
)
def test_a_fixed_rate_converges_too(settings):
    model = GradientDescentRegressor(**settings).fit(1000 * X, Y)
    np.testing.assert_allclose(weights(model), [0.4, 0.0008], rtol=1e-6)


@pytest.mark.parametrize(
    "settings",
    [{"epochs": 2}, {"learning_rate": 1e-9, "epochs": 50}, {"batch_size": 1, "epochs": 9}],
)
def test_stopping_early_says_so(settings):
    with pytest.warns(ConvergenceWarning, match="did not converge") as caught:
        model = GradientDescentRegressor(**settings).fit(*longley())
    assert not model.converged_ and caught[0].filename == __file__


@pytest.mark.parametrize("rate", [2.0001, 5, 1e200])
def test_a_diverging_rate_raises_and_names_the_limit(rate):
    with pytest.raises(ValueError, match="stable limit is 2:"):
        GradientDescentRegressor(learning_rate=rate, epochs=10).fit(X, Y)


def test_stochastic_descent_has_its_own_limit():
    with pytest.raises(ValueError, match=r"stable limit is 0\.666667"):
        GradientDescentRegressor(learning_rate=1.9, batch_size=1).fit(X, Y)


@pytest.mark.parametrize("extra", [X, 2 * X + 1, np.full(5, 0.1)])
def test_dependent_columns_get_the_shared_error(extra):
    messages = set()
    for model in (GradientDescentRegressor(), LinearRegression()):
        with pytest.raises(ValueError) as error:
            model.fit({"a": X, "b": extra}, Y)
        messages.add(str(error.value))
    assert len(messages) == 1


def test_it_works_in_a_grid_search_and_survives_pickling():
    search = GridSearchCV(GradientDescentRegressor(), {"learning_rate": [None, 0.5]}, cv=2)
    best = search.fit(YEARS[:, None], 1 + 2 * YEARS).best_estimator_
    assert pickle.loads(pickle.dumps(best)).predict(5) == pytest.approx(11, abs=1e-3)
