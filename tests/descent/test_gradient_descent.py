from fractions import Fraction

import numpy as np
import pytest

from course_lib.solvers import gradient_descent, gradient_step, stability_limit

X, Y = np.array([1, 2, 4, 3, 5]), np.array([1, 3, 3, 2, 5])


def exact_path(rate, epochs, size, momentum=0):
    path, velocity = [(Fraction(0), Fraction(0))], (0, 0)
    points = list(zip(X.tolist(), Y.tolist(), strict=True))
    for batch in [points[first : first + size] for first in range(0, 5, size)] * epochs:
        w0, w1 = path[-1]
        slopes = [sum((w0 + w1 * x - y) * x**j for x, y in batch) / len(batch) for j in (0, 1)]
        velocity = [momentum * v - rate * s for v, s in zip(velocity, slopes, strict=True)]
        path.append((w0 + velocity[0], w1 + velocity[1]))
    return np.array(path, dtype=float)


def test_the_five_point_example():
    trace = gradient_descent(X, Y, learning_rate=0.01, epochs=4, batch_size=1, shuffle=False)
    assert (trace.weights.shape, trace.status) == ((21, 2), "stopped")
    np.testing.assert_allclose(trace.weights[2], [0.0397, 0.0694])
    np.testing.assert_allclose(trace.weights[20], [0.230897491048, 0.790438610179], rtol=1e-11)


@pytest.mark.parametrize("size", [1, 2, 5, 9])
@pytest.mark.parametrize("momentum", [0, Fraction(1, 2)])
def test_every_update_and_cost_matches_exact_fractions(size, momentum):
    trace = gradient_descent(X, Y, 0.01, 4, size, shuffle=False, momentum=float(momentum))
    path = exact_path(Fraction(1, 100), 4, size, momentum)
    np.testing.assert_allclose(trace.weights, path, rtol=1e-13)
    costs = [np.mean((w0 + w1 * X - Y) ** 2) / 2 for w0, w1 in path]
    np.testing.assert_allclose(trace.costs, costs, rtol=1e-12)


def test_gradient_step_is_the_first_batch_update():
    step = gradient_step([0, 0], np.column_stack([np.ones(5), X]), Y, 0.01)
    np.testing.assert_allclose(step, exact_path(Fraction(1, 100), 1, 5)[1])


def test_one_row_updates_settle_beside_the_minimum():
    trace = gradient_descent(X, Y, 0.01, 2000, batch_size=1, shuffle=False)
    assert trace.status == "stopped"
    np.testing.assert_allclose(trace.weights[-1], [0.34454, 0.82764], atol=1e-5)


@pytest.mark.parametrize("scale", [1e-200, 1e-12, 1, 1e12, 1e130])
def test_convergence_does_not_depend_on_the_units_of_y(scale):
    trace = gradient_descent(X, Y * scale, 0.1, 5000)
    assert trace.status == "converged"
    np.testing.assert_allclose(trace.weights[-1] / scale, [0.4, 0.8], rtol=1e-6)


@pytest.mark.parametrize(
    ("x", "y", "rate"),
    [(X, Y, 1e-15), (X * 1e-9, Y, 0.5), (X * 1e6, Y, 1e-14), (X + 1e6, Y, 1e-12)],
)
def test_a_run_that_merely_stalls_has_not_converged(x, y, rate):
    assert gradient_descent(x, y, rate, 500).status == "stopped"


def test_a_large_offset_in_y_does_not_hide_a_wrong_slope():
    assert gradient_descent(X, Y + 1e12, 0.01, 2, start=[1e12, 0]).status == "stopped"


def test_duplicated_columns_converge_to_one_of_their_minima():
    trace = gradient_descent(np.column_stack([X, X]), Y, 0.05, 5000)
    assert trace.status == "converged"
    assert trace.costs[-1] == pytest.approx(0.24)


@pytest.mark.parametrize("momentum", [0, 0.9])
def test_the_stability_limit_is_sharp(momentum):
    limit = stability_limit(X, momentum)
    assert limit == pytest.approx(2 * (1 + momentum) / (6 + 34**0.5))
    assert gradient_descent(X, Y, limit * 1.000001, 20, momentum=momentum).status == "diverged"
    assert gradient_descent(X, Y, limit * 0.999999, 20, momentum=momentum).status == "stopped"
    assert gradient_descent(X, Y, limit * 0.98, 5000, momentum=momentum).status == "converged"


@pytest.mark.parametrize("size", [None, 1, 2])
@pytest.mark.parametrize(("scale", "rate"), [(1000, 0.01), (1, 1e300), (1e200, 0.01)])
def test_a_runaway_leaves_a_finite_trace(size, scale, rate):
    trace = gradient_descent(X * scale, Y, rate, 1000, size)
    assert trace.status == "diverged"
    assert 1 <= len(trace.costs) == len(trace.weights) < 20
    assert np.isfinite(trace.weights).all() and np.isfinite(trace.costs).all()


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("rate", [0.01, 0.1, 0.14, 0.3, 0.5])
def test_a_short_stochastic_run_is_judged_as_a_long_one_turns_out(rate, shuffle):
    short, long = (gradient_descent(X, Y, rate, epochs, 1, shuffle) for epochs in (2, 500))
    assert short.status == ("diverged" if long.costs[-1] > 1e20 else "stopped")


def test_wobble_away_from_the_minimum_is_not_divergence():
    trace = gradient_descent(X, Y, 0.07, 50, batch_size=1, start=[0.4, 0.8])
    assert trace.costs.max() > 2 * trace.costs[0]
    assert trace.status == "stopped"


def test_costs_do_not_cancel_near_a_perfect_fit():
    x = np.linspace(-1, 1, 20_001)
    trace = gradient_descent(x, 1000 + 2 * x, 0.1, 0, start=[1000 + 2**-20, 2])
    assert trace.costs[0] == pytest.approx(2**-41, rel=1e-5, abs=0)


def test_a_seed_repeats_and_the_start_is_left_alone():
    start = np.array([1.0, 1.0])
    a, b, c = (gradient_descent(X, Y, 0.01, 3, 1, start=start, seed=s).weights for s in (0, 0, 1))
    assert np.array_equal(a, b) and not np.array_equal(a, c)
    assert start.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"epochs": 10**9}, "10,?000,?000"),
        ({"epochs": 10**7, "batch_size": 1}, "limit .* 10,000,000"),
        ({"learning_rate": -1}, "learning_rate"),
        ({"momentum": 1}, "below 1"),
        ({"batch_size": 0}, "batch_size"),
        ({"start": [0]}, "2 weights"),
        ({"start": [1e200, 0]}, "1e140"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        gradient_descent(X, Y, **settings)


def test_a_target_of_zeros_is_judged_against_the_start():
    assert gradient_descent(X, 0 * Y, 1e-9, 5.0, start=[1e-10, 1e-10]).status == "stopped"
    assert gradient_descent(X, 0 * Y, 0.1, 5000, start=[1e-10, 1e-10]).status == "converged"


@pytest.mark.parametrize(("rate", "status"), [(0.001, "stopped"), (0.02, "diverged")])
def test_stochastic_divergence_with_many_weights(rate, status):
    wide = np.random.default_rng(0).normal(size=(5, 300))
    assert gradient_descent(wide, Y, rate, 1, 1, shuffle=False, momentum=0.5).status == status
