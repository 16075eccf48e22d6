import numpy as np
import pytest
from scipy import special

from course_lib import solvers

X, Y = np.array([1.0, 2, 4, 3, 5]), np.array([1.0, 3, 3, 2, 5])
DESIGN = np.column_stack([np.ones(5), X])


def mean_absolute(weights, design, y):
    return np.mean(np.abs(design @ weights - y))


@pytest.mark.parametrize("weights", [[0, 0], [3, -2], [1e6, -1e5]])
def test_the_gradient_formula_agrees_with_nudging(weights):
    measured = solvers.numerical_gradient(lambda w: solvers.half_mse(w, DESIGN, Y), weights)
    np.testing.assert_allclose(solvers.gradient(weights, DESIGN, Y), measured, rtol=1e-7)


def test_a_column_of_targets_does_not_broadcast():
    assert solvers.half_mse([0.4, 0.8], DESIGN, Y[:, None]) == pytest.approx(0.24)


def test_a_forgotten_column_of_ones_is_named():
    with pytest.raises(ValueError, match="column of ones"):
        solvers.gradient([0, 0], X, Y)


def test_an_overflowing_cost_is_an_error():
    with pytest.raises(ValueError, match="too large"):
        solvers.half_mse([1e200, 0], DESIGN, Y)


def test_huber_matches_scipy_in_any_shape():
    errors = np.linspace(-5, 5, 12).reshape(3, 4)
    np.testing.assert_allclose(solvers.huber(errors, 1.5), special.huber(1.5, errors))
    assert solvers.huber(1e200, 1) == 1e200


@pytest.mark.parametrize("x", [X, X + 2000, np.full(5, 0.1)])
def test_the_surface_matches_a_loop(x):
    intercepts, slopes = [-1, 0.4, 2], [0, 0.8]
    looped = [[np.mean((a + b * x - Y) ** 2) / 2 for a in intercepts] for b in slopes]
    np.testing.assert_allclose(solvers.cost_surface(x, Y, intercepts, slopes), looped, rtol=1e-12)


def test_the_surface_is_right_near_a_perfect_fit():
    x = np.arange(2000.0, 2021)
    surface = solvers.cost_surface(x, 7 + 1000 * x, [7, 7 + 2**-20], [1000])
    np.testing.assert_allclose(surface, [[0, 2**-41]], rtol=1e-6, atol=1e-22)


@pytest.mark.parametrize("cost", [solvers.half_mse, mean_absolute])
def test_brute_force_finds_the_lowest_grid_point(cost):
    grid = np.linspace(-1, 2, 13)
    best = solvers.brute_force(X, Y, [(-1, 2), (-1, 2)], 13, cost)
    assert best.cost == pytest.approx(min(cost([a, b], DESIGN, Y) for a in grid for b in grid))
    assert (best.evaluations, best.on_edge) == (169, False)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e100])
def test_brute_force_searches_a_plane_across_many_blocks(scale):
    features = np.random.default_rng(0).normal(size=(30, 2))
    y = (4 + features @ [-2, 3]) * scale
    best = solvers.brute_force(features, y, [(-5 * scale, 5 * scale)] * 3, steps=51)
    np.testing.assert_allclose(best.weights / scale, [4, -2, 3])


def test_brute_force_tells_when_the_ranges_cut_it_short():
    assert solvers.brute_force(X, Y, [(0, 1), (0, 0.5)]).on_edge


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: solvers.brute_force(X, Y, [(0, 1)] * 2, 10**6), "limit is 100,000,000"),
        (lambda: solvers.brute_force(X, Y, [(0, 1)] * 2, 5000, mean_absolute), "2,000,000"),
        (lambda: solvers.brute_force(X, Y, [(0, 1)]), "2 pairs"),
        (lambda: solvers.brute_force(X, Y, [(0, 1)] * 2, 3, lambda *_: np.nan), "not a finite"),
        (lambda: solvers.cost_surface(X, Y, np.ones(10**5), np.ones(10**5)), "25,000,000"),
    ],
)
def test_bad_grids_are_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_numerical_gradient_needs_one_finite_cost():
    assert solvers.numerical_gradient(lambda w: w**2, 3) == pytest.approx([6])
    for cost in (lambda w: w**2, lambda w: None):
        with pytest.raises(ValueError, match="one finite number"):
            solvers.numerical_gradient(cost, [1, 2])
