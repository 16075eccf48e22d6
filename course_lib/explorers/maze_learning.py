"""Lesson 01: a robot learns a maze, attempt by attempt."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from course_lib.common.arrays import Matrix, Vector
from course_lib.data.invented import MAZE
from course_lib.explorers.kit import Explorer
from course_lib.plots.style import ERROR, FIT, GUIDE, INK
from course_lib.solvers.maze import MOVES, Maze, Square, learn_maze

ARROW = np.array([-1, 1, np.nan, 0.3 + 0.6j, 1, 0.3 - 0.6j, np.nan]) / 5  # pointing right
CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def maze_learning(maze: Maze | str = MAZE) -> Explorer:
    """Play a robot's attempts at a maze: an invented one, or your own (see `solvers.Maze`).

    >>> maze_learning("S.G").set("attempt", 4).readout["this attempt"]
    '2 moves'
    """
    world = maze if isinstance(maze, Maze) else Maze(maze)
    run = learn_maze(world)
    moves, count = run.moves, len(run.moves)
    description = (
        "A maze, and the moves that each attempt took. The line is the robot's route from S to G. "
        "Each arrow is the move that looks best from its square after this attempt."
    )
    with Explorer(description, panels=2) as ex:
        board, record = ex.axes
        _draw_maze(board, world)
        record.set(xlabel="attempt", xlim=(0, count + 1))
        record.set(ylabel="moves", ylim=(0, 1.08 * max(moves)))
        for axis in record.xaxis, record.yaxis:
            axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        attempt = ex.player("attempt", count, value=1, first=1, per_second=max(1, count / 15))

        @ex.draw
        def draw() -> None:
            done = attempt.value
            route, values = run.routes[done - 1], run.values[done - 1]
            board.plot(*_thread(route).T, color=FIT, linewidth=2.5, alpha=0.6)
            board.plot(*_arrows(values), color=INK, linewidth=1.2)
            record.plot(range(1, done + 1), moves[:done], "o-", color=ERROR, lw=1.2, markersize=3)
            record.plot(done, moves[done - 1], "o", color=FIT, markersize=8)
            ex.show("this attempt", moves[done - 1], "moves")
            ex.show("bumps into walls", sum(a == b for a, b in pairwise(route)))
            ex.show("best so far", min(moves[:done]), "moves")
            if done == count and run.settled:
                ex.say("This attempt taught the robot nothing new. No route is shorter.")

    return ex


def _draw_maze(ax: Axes, maze: Maze) -> None:
    height, width = maze.shape
    ax.set(xlim=(-0.55, width - 0.45), ylim=(height - 0.45, -0.55))
    ax.set_axis_off()
    squares = list(np.ndindex(height, width))
    tiles = [CORNERS + square[::-1] for square in squares]
    fills = ["none" if square in maze.open else GUIDE for square in squares]
    ax.add_collection(PolyCollection(tiles, facecolors=fills, edgecolors=GUIDE, lw=0.5), False)
    for letter, (row, column) in ("S", maze.start), ("G", maze.goal):
        ax.text(column - 0.44, row - 0.42, letter, va="top", color=INK, weight="bold", size=12)


def _arrows(values: NDArray[np.float64]) -> tuple[Vector, Vector]:
    """One line with an arrow in each square visited. A point is x + iy, so a product turns it."""
    rows, columns = np.nonzero(values.any(axis=2))
    down, right = np.array(MOVES)[values[rows, columns].argmax(axis=1)].T
    points = (columns + 1j * rows)[:, np.newaxis] + np.outer(right + 1j * down, ARROW)
    return points.real.ravel(), points.imag.ravel()


def _thread(route: list[Square]) -> Matrix:
    """The route as (x, y). Each return to a square is a little off centre, so that it shows."""
    seen: set[Square] = set()
    nudges = np.random.default_rng(0).uniform(-0.33, 0.33, (len(route), 2))
    for place, square in enumerate(route):
        nudges[place] *= square in seen
        seen.add(square)
    return np.array(route)[:, ::-1] + nudges
