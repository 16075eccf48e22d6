"""Lesson 06's explorers."""

import numpy as np
import pytest

from course_lib import explorers, solvers

X, Y = np.array([1.0, 2, 4, 3, 5]), np.array([1.0, 3, 3, 2, 5])
RATE = "learning rate α"


def weights(ex):
    return [ex.numbers["intercept w₀"], ex.numbers["slope w₁"]]


def right_step(w, X, y, rate):
    w -= rate * X.T @ (X @ w - y) / len(y)  # in place, which must do no harm
    return list(w)


def test_the_ball_follows_the_closed_form_on_the_bowl():
    ex = explorers.ball_on_curve().set("start", (2, 0)).set(RATE, 0.3).set("step", 5)
    w = 2 * (1 - 2 * 0.3) ** 5
    assert list(ex.numbers.values()) == pytest.approx([w, w**2, 2 * w, -0.6 * w])
    ex.set("curve", "two valleys").set("start", (3, 0))
    assert "left the picture" in ex.set(RATE, 1.2).message


@pytest.mark.parametrize("step", [1, 3, 12, 30])
def test_a_diverging_ball_stays_in_view(step):
    ex = explorers.ball_on_curve().set(RATE, 1.1).set("step", step)
    assert abs(ex.numbers["w"]) == pytest.approx(2.8 * 1.2**step)
    assert abs(ex.numbers["w"]) < ex.ax.get_xlim()[1]
    assert ex.numbers["cost J"] < ex.ax.get_ylim()[1]


@pytest.mark.parametrize(("start", "kind"), [(2.5, "local"), (-1, "global")])
def test_the_start_decides_the_valley(start, kind):
    ex = explorers.ball_on_curve("two valleys").set("start", (start, 0)).set("step", 30)
    assert f"{kind} minimum" in ex.message


@pytest.mark.parametrize("step", [None, right_step, lambda w, X, y, rate: ...])
def test_the_path_follows_the_closed_form(step):
    ex = explorers.descent_path(step=step).set("start", (-2, 1.5)).set(RATE, 0.15).set("step", 17)
    design = np.column_stack([np.ones(5), X])
    shrink = np.linalg.matrix_power(np.eye(2) - 0.15 * design.T @ design / 5, 17)
    expected = np.array([0.4, 0.8]) + shrink @ [-2.4, 0.7]
    assert weights(ex) == pytest.approx(expected)
    assert ex.numbers["cost J"] == pytest.approx(np.mean((design @ expected - Y) ** 2) / 2)
    assert "differ" not in ex.message
    assert ("still blank" in ex.message) == (step not in (None, right_step))


@pytest.mark.parametrize("step", [None, right_step])
def test_the_limit_is_exact_and_divergence_leaves_the_axes_alone(step):
    ex = explorers.descent_path(step=step).set("step", 100)
    limit, stills = ex.controls[RATE].mark[0], ex.stills
    assert limit == pytest.approx(2 / (6 + np.sqrt(34)))
    assert ex.set(RATE, 0.98 * limit).numbers["cost J"] < 0.5
    assert "Exactly at the limit" in ex.set(RATE, limit).message
    assert ex.set(RATE, 1.02 * limit).numbers["cost J"] > 1000
    assert "Diverging" in ex.set(RATE, 3).message
    assert (ex.error, ex.readout["cost J"], ex.stills) == (None, "too large", stills)


def test_standardising_keeps_the_starting_line_and_allows_one_perfect_step():
    ex = explorers.descent_path().set("start", (1, 0.5)).set("step", 0)
    cost = ex.numbers["cost J"]
    assert ex.set("x is", "standardised").numbers["cost J"] == pytest.approx(cost)
    assert ex.controls[RATE].mark[0] == pytest.approx(2)
    assert weights(ex.set(RATE, 1).set("step", 1)) == pytest.approx([2.8, 0.8 * np.sqrt(2)])


@pytest.mark.parametrize("corner", range(4))
def test_switching_the_scale_never_moves_the_start(corner):
    ex = explorers.descent_path(1500 + 400 * X, 1e5 * Y).set("step", 0)
    start = ex.controls["start"]
    before = ex.set("start", start.ends()[corner]).numbers
    assert ex.set("x is", "standardised").numbers["cost J"] == pytest.approx(before["cost J"])
    assert not start.view()["away"]
    assert ex.set("x is", "raw").numbers == pytest.approx(before)


STEP = "def step(w, X, y, rate):\n    return w - rate * slope(w, X, y)"
SLOPE = "def slope(w, X, y):\n    return X.T @ (X @ w - y) / len(y)"


@pytest.mark.parametrize(
    ("broken", "words", "repair"),
    [
        ("def step(w, X, y, rate): ...; return ...", "still blank", STEP),
        ("def step(w, X, y, rate): return w + 1", "differ", STEP),
        ("def slope(w, X, y): return w", "differ", SLOPE),
        ("del slope", "NameError", SLOPE),
        ("def step(w, X, y, rate):\n    while True: pass", "loop that never ends", STEP),
    ],
)
def test_the_picture_follows_a_repair(broken, words, repair):
    notebook = {}
    exec(f"{STEP}\n{SLOPE}\n{broken}", notebook)
    ex = explorers.descent_path(step=notebook["step"])
    assert words in ex.set("step", 30).message
    exec(repair, notebook)
    ex.refresh()
    assert ex.readout == explorers.descent_path().readout
    assert words not in ex.message
    assert ex.ax.get_title("left") == "The path of your step"


def test_the_learners_bug_moves_the_line():
    def uphill(w, X, y, rate):
        return w + rate * X.T @ (X @ w - y) / len(y)

    ex = explorers.descent_path(step=uphill, learning_rate=0.01).set("start", (0, 0)).set("step", 1)
    assert weights(ex) == pytest.approx([-0.028, -0.1])
    assert "differ" in ex.message


def test_a_step_of_the_wrong_shape_gets_a_sentence():
    ex = explorers.descent_path(step=lambda w, X, y, rate: w[:, None])
    assert "shape (2, 1)" in ex.message
    assert ex.set("step", 0).error is None


def test_the_race_is_the_librarys_descent():
    x, y = np.random.default_rng(3).normal(size=(2, 21))
    ex = explorers.descent_race(x, y, seed=5).set("start", (1, -1)).set("epoch", 3)
    z = (x - x.mean()) / x.std()
    for name, size in {"batch": None, "mini-batch": 8, "stochastic": 1}.items():
        trace = solvers.gradient_descent(z, y, 0.1, 3, batch_size=size, start=(1, -1), seed=5)
        assert ex.numbers[f"{name} J"] == pytest.approx(trace.costs[-1])
    assert ex.readout["updates"] == "3, 9, 63"
