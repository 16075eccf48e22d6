"""Lesson 05's explorers."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import huber
from sklearn.metrics import mean_absolute_error, mean_squared_error

from course_lib import explorers

X, Y = np.array([1.0, 2, 4, 3, 5]), np.array([1.0, 3, 3, 2, 5])


def raising_rmsle(y, p):
    return math.dist(map(math.log1p, y), map(math.log1p, p)) / math.sqrt(len(y))


def test_the_line_and_its_point_move_each_other():
    ex = explorers.cost_surface().set("weights", (1, 0.5))
    left, right = ex.controls["left end"], ex.controls["right end"]
    assert (left.y, right.y) == pytest.approx((1 + 0.5 * left.x, 1 + 0.5 * right.x))
    assert ex.numbers["MSE"] == pytest.approx(mean_squared_error(Y, 1 + 0.5 * X))
    ex.set("right end", (0, left.y))
    assert ex.controls["weights"].value == pytest.approx((left.y, 0))


def test_the_learners_cost_draws_the_map_and_cannot_change_the_data():
    def mae(y_true, y_pred):
        y_true -= y_pred
        return np.abs(y_true).mean()

    ex = explorers.cost_surface(X, Y, cost=mae).set("weights", (1, 0.5))
    assert ex.numbers["your cost"] == pytest.approx(mean_absolute_error(Y, 1 + 0.5 * X))
    for text in ex.axes[1].texts:  # each contour's label is the cost at the place where it stands
        w0, w1 = text.get_position()
        assert float(text.get_text()) == pytest.approx(np.abs(Y - w0 - w1 * X).mean(), rel=0.05)
    assert len(ex.axes[1].texts) >= 3


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (lambda y, p: ..., "still blank"),
        (lambda y, p: None, "returned nothing"),
        (lambda y, p: (y - p) ** 2, "shape (5,)"),
        (lambda y, p: np.log(-1.0), "NaN"),
        (lambda y, p: "small", "'small'"),
        (lambda y, p: y[99], "y[99]"),
        (lambda y, p: y + p[:2], "y + p[:2]"),
    ],
)
def test_a_faulty_cost_gets_a_sentence(cost, words):
    ex = explorers.cost_surface(cost=cost).set("weights", (0.4, 0.8))
    assert words in ex.message
    assert ex.frame["trouble"] == (words != "still blank")
    assert ex.numbers["MSE"] == pytest.approx(0.48)  # the line still answers


@pytest.mark.parametrize("cost", [lambda y, p: 1, lambda y, p: np.sum(y - p)])
def test_a_cost_with_no_bowl_is_still_shown(cost):
    assert explorers.cost_surface(cost=cost).error is None


@pytest.mark.parametrize(
    "rmsle", [lambda y, p: np.mean((np.log1p(y) - np.log1p(p)) ** 2) ** 0.5, raising_rmsle]
)
def test_a_cost_is_mapped_wherever_it_has_a_value(rmsle):
    ex = explorers.cost_surface(cost=rmsle)
    assert ex.error is None
    assert "grey" in ex.message
    assert len(ex.axes[1].texts) >= 3
    for text in ex.axes[1].texts:
        w0, w1 = text.get_position()
        assert float(text.get_text()) == pytest.approx(rmsle(Y, w0 + w1 * X), rel=0.1)


def test_the_map_follows_a_rewritten_cost():
    notebook = {}
    exec("def cost(y, p): return 1 / 0", notebook)
    ex = explorers.cost_surface(cost=notebook["cost"])
    assert not ex.axes[1].texts
    exec("def cost(y, p): return abs(y - p).mean()", notebook)
    assert ex.set("weights", (0, 1)).numbers["your cost"] == pytest.approx(np.abs(Y - X).mean())
    assert len(ex.axes[1].texts) >= 3


def test_outlier_costs_shows_the_three_best_slopes():
    ex = explorers.outlier_costs(X, Y).set("outlier", (4.5, 9.1)).set("Huber's δ", 0.9)
    x, y = np.append(X, 4.5), np.append(Y, 9.1)
    pairs = [np.polyfit(x[[i, j]], y[[i, j]], 1) for i, j in combinations(range(6), 2)]
    least_mae = min(pairs, key=lambda line: np.abs(y - np.polyval(line, x)).sum())
    least_huber = minimize(lambda line: huber(0.9, y - np.polyval(line, x)).sum(), [1, 0]).x
    expected = [np.polyfit(x, y, 1)[0], least_mae[0], least_huber[0], 0.8]
    assert list(ex.numbers.values()) == pytest.approx(expected, rel=1e-4)


def test_grid_search_reports_the_best_of_the_dots_that_it_draws():
    ex = explorers.grid_search().set("values of each weight", 9).set("lines tried", 50)
    (tried,) = [line.get_xydata() for line in ex.ax.lines if len(line.get_xydata()) == 50]
    costs = [mean_squared_error(Y, w0 + w1 * X) for w0, w1 in tried]
    expected = [50, *tried[np.argmin(costs)], min(costs), 0.48]
    assert list(ex.numbers.values()) == pytest.approx(expected)
    assert "3,486,784,401" in ex.message
