"""Lesson 01: a robot learns a maze, attempt by attempt."""

from itertools import pairwise

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.data.invented import MAZE
from course_lib.explorers import kit
from course_lib.plots.style import ERROR, FIT, GUIDE, INK
from course_lib.solvers import Maze, learn_maze
from course_lib.solvers.maze import MOVES, Square

ARROW = np.array([-1, 1, np.nan, 0.3 + 0.6j, 1, 0.3 - 0.6j]) / 5  # pointing right


def maze_learning(maze: Maze | str = MAZE) -> kit.Explorer:
    """Play a robot's attempts at a maze: an invented one, or your own (see `solvers.Maze`).

    >>> maze_learning("S.G").set("attempt", 4).readout["this attempt"]
    '2 moves'
    """
    world = maze if isinstance(maze, Maze) else Maze(maze)
    run, (height, width) = learn_maze(world), world.shape
    moves, count = run.moves, len(run.moves)
    description = """A maze, and the moves that each attempt took. The line is the robot's route
        from S to G. Each arrow is the move that looks best from its square after this attempt."""
    with kit.Explorer(description, panels=2) as ex:
        board, record = ex.axes
        board.set(xlim=(-0.55, width - 0.45), ylim=(height - 0.45, -0.55))
        board.set_axis_off()
        board.hlines(np.arange(height + 1) - 0.5, -0.5, width - 0.5, color=GUIDE, linewidth=0.5)
        board.vlines(np.arange(width + 1) - 0.5, -0.5, height - 0.5, color=GUIDE, linewidth=0.5)
        walls = np.reshape(sorted(set(np.ndindex(height, width)) - world.open), (-1, 2))
        board.bar(walls[:, 1], 1, 1, walls[:, 0] - 0.5, color=GUIDE)
        for letter, (row, column) in ("S", world.start), ("G", world.goal):
            board.text(column - 0.44, row - 0.42, letter, va="top", weight="bold", size=12)
        record.set(xlabel="attempt", xlim=(0, max(count + 1, 8)))
        record.set(ylabel="moves", ylim=(0, max(1.08 * max(moves), 8)))
        attempt = ex.player("attempt", count, value=1, first=1, per_second=max(1, count / 15))

        @ex.draw
        def draw() -> None:
            done, route = attempt.value, run.routes[attempt.value - 1]
            board.plot(*_route_points(route).T, color=FIT, linewidth=2.5, alpha=0.6)
            kit.curves(board, *_arrows(run.values[done - 1]), color=INK, linewidth=1.2)
            record.plot(range(1, done + 1), moves[:done], "o-", color=ERROR, lw=1.2, markersize=3)
            record.plot(done, moves[done - 1], "o", color=FIT, markersize=8)
            ex.show("this attempt", moves[done - 1], "moves")
            ex.show("bumps into walls", sum(a == b for a, b in pairwise(route)))
            ex.show("best so far", min(moves[:done]), "moves")
            if done == count and run.settled:
                ex.say("This attempt taught the robot nothing new. No route is shorter.")

    return ex


def _arrows(values: Matrix) -> tuple[Matrix, Matrix]:
    """An arrow for the best move from each visited square. Complex products rotate them."""
    rows, columns = np.nonzero(values.any(axis=2))
    down, right = np.array(MOVES)[values[rows, columns].argmax(axis=1)].T
    points = (columns + 1j * rows)[:, np.newaxis] + np.outer(right + 1j * down, ARROW)
    return points.real, points.imag


def _route_points(route: list[Square]) -> Matrix:
    """The route as (x, y). Each return to a square is a little off centre, so that it shows."""
    seen: set[Square] = set()
    nudges = np.random.default_rng(0).uniform(-0.33, 0.33, (len(route), 2))
    for place, square in enumerate(route):
        if square not in seen:
            nudges[place] = 0
        seen.add(square)
    return np.array(route)[:, ::-1] + nudges
