"""The numbers that lesson 01's explorers show, against independent answers."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from course_lib import datasets, explorers
from course_lib.data.invented import MAZE, customers
from tests.other_learning.helper import shortest

BIRDS = datasets.load("penguins").query("species != 'Gentoo'")
BILLS = BIRDS[["bill_depth_mm", "bill_length_mm"]].to_numpy()
CHINSTRAP = (BIRDS["species"] == "Chinstrap").to_numpy()
REVEAL = "Show the computer's line"


@pytest.mark.parametrize(
    ("first", "second", "side"),
    [
        ((16, 44.05), (21, 44.05), BILLS[:, 1] > 44.05),
        ((21, 47.03), (16, 39.53), BILLS[:, 1] > 15.53 + 1.5 * BILLS[:, 0]),
        ((20.55, 35), (20.55, 55), BILLS[:, 0] > 20.55),
    ],
)
def test_boundary_counts_mistakes_for_level_tilted_and_upright_lines(first, second, side):
    shown = explorers.draw_boundary().set("ring 1", first).set("ring 2", second).numbers
    wrong = min((side != CHINSTRAP).sum(), (side == CHINSTRAP).sum())
    assert shown["your mistakes"] == f"{wrong} of {len(BILLS)}"
    assert shown["your accuracy"] == pytest.approx(100 * (1 - wrong / len(BILLS)))


def test_the_computers_line_is_logistic_regression():
    oracle = LogisticRegression(C=1e9, solver="newton-cholesky").fit(BILLS, CHINSTRAP)
    shown = explorers.draw_boundary().set(REVEAL, True).numbers
    assert shown["computer's accuracy"] == pytest.approx(100 * oracle.score(BILLS, CHINSTRAP))


def test_boundary_uses_all_of_many_rows_in_any_units():
    x, y = np.random.default_rng(0).normal(size=(2, 3000))
    ex = explorers.draw_boundary(1.7e9 + x, y / 1e6, np.where(x + y > 0, "<$a", "_b$"))
    assert "all are used" in ex.description
    assert ex.numbers["your mistakes"].endswith("of 3,000")
    assert ex.set(REVEAL, True).numbers["computer's accuracy"] > 99.8


def test_boundary_explains_degenerate_states():
    ex = explorers.draw_boundary().set("ring 1", (18, 40)).set("ring 2", (18, 40))
    assert "Pull them apart" in ex.message
    same = explorers.draw_boundary([1, 1, 1], [2, 2, 2], [0, 1, 1])
    assert same.error is None
    assert "no direction" in same.set(REVEAL, True).message


@pytest.mark.parametrize(
    ("classes", "complaint"),
    [(None, "each row's class"), ("aab", "one column"), ([1, 2, 3], "3 different"), ([0, 1], "2")],
)
def test_boundary_refuses_bad_classes(classes, complaint):
    with pytest.raises(ValueError, match=complaint):
        explorers.draw_boundary([1, 2, 3], [1, 2, 3], classes)


@pytest.mark.parametrize(
    ("start", "finds_the_crowds"),
    [([(13, 12), (52, 48), (72, 51)], True), ([(16.1, 42), (24, 44.3), (82, 20)], False)],
)
def test_kmeans_descends_to_scikit_learns_answer(start, finds_the_crowds):
    ex, points = explorers.kmeans_steps(), customers().to_numpy(dtype=float)
    for number, place in enumerate(start, start=1):
        ex.set(f"start {number}", place)
    steps = range(1, ex.controls["step"].high + 1)
    spreads = [ex.set("step", step).numbers["spread"] for step in steps]
    oracle = KMeans(3, init=np.array(start), n_init=1, tol=0).fit(points)
    first = ((points[:, None] - start) ** 2).sum(axis=2).min(axis=1).mean()
    assert [spreads[0], spreads[-1]] == pytest.approx([first, oracle.inertia_ / len(points)])
    assert (np.diff(spreads) <= 0).all()
    assert ex.numbers["group sizes"] == ", ".join(map(str, np.bincount(oracle.labels_)))
    assert (ex.numbers["group sizes"] == "30, 30, 30") == finds_the_crowds
    assert "finished" in ex.message


def test_kmeans_plays_a_long_run_on_many_rows_to_its_end():
    ex = explorers.kmeans_steps(*np.random.default_rng(0).normal(size=(2, 2000)))
    assert "finished" in ex.set("step", 10_000).message
    assert sum(map(int, ex.numbers["group sizes"].split(","))) == 2000


def test_kmeans_explains_an_empty_group():
    assert "no points stays" in explorers.kmeans_steps([1, 1], [2, 2]).set("step", 2).message


@pytest.mark.parametrize("drawing", [MAZE, "SG", "G#S\n..."])
def test_the_last_attempt_is_a_shortest_route(drawing):
    ex = explorers.maze_learning(drawing).set("attempt", 10_000)
    best = shortest(drawing)
    assert ex.numbers == {"this attempt": best, "bumps into walls": 0, "best so far": best}
    assert "No route is shorter" in ex.message


def test_a_first_attempt_worked_by_hand():
    # On each of two squares the robot tries up, which is a bump, and then right.
    shown = explorers.maze_learning("S.G").numbers
    assert (shown["this attempt"], shown["bumps into walls"]) == (4, 2)
