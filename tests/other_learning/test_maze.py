"""The learned route against breadth-first search."""

from itertools import pairwise

import numpy as np
import pytest

from course_lib.solvers import Maze, learn_maze
from tests.other_learning.helper import shortest


def random_maze(seed):
    rng = np.random.default_rng(seed)
    marks = rng.choice([".", "#"], rng.integers(2, 8, size=2), p=[0.68, 0.32])
    marks.flat[rng.choice(marks.size, 2, replace=False)] = ["S", "G"]
    return "\n".join(map("".join, marks))


DRAWINGS = [random_maze(seed) for seed in range(40)]


@pytest.mark.parametrize("drawing", [d for d in DRAWINGS if shortest(d)])
def test_settles_on_a_shortest_route_by_legal_moves(drawing):
    run, lines = learn_maze(drawing), drawing.split()
    assert run.settled
    assert run.moves[-1] == shortest(drawing) == -run.values[-1][run.routes[0][0]].max()
    for route in run.routes:
        marks = "".join(lines[r][c] for r, c in route)
        assert (marks[0], marks[-1], marks.count("G"), marks.count("#")) == ("S", "G", 1, 0)
        assert all(abs(a - c) + abs(b - d) <= 1 for (a, b), (c, d) in pairwise(route))


@pytest.mark.parametrize("drawing", [d for d in DRAWINGS if not shortest(d)])
def test_a_goal_out_of_reach_is_refused(drawing):
    with pytest.raises(ValueError, match="cut the start off"):
        Maze(drawing)


def test_says_when_the_attempts_ran_out():
    run = learn_maze("S...G", attempts=2)
    assert (run.settled, len(run.routes), run.values.shape) == (False, 2, (2, 1, 5, 4))


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: Maze(""), "exactly one start"),
        (lambda: Maze("SGG"), "exactly one start"),
        (lambda: Maze("SxG"), "'x'"),
        (lambda: Maze("S.\n..G"), "same number"),
        (lambda: Maze(["S.G"]), "one piece of text"),
        (lambda: Maze("SG" + "." * 399), "limit is 400"),
        (lambda: Maze("SG").step((0, 0), -1), "A move is"),
        (lambda: Maze("SG#").step((0, 2), 1), "open square"),
        (lambda: Maze("SG").step(0, 1), "open square"),
        (lambda: learn_maze("SG", 10**9), "limit of 5,000"),
    ],
)
def test_bad_input_is_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()
