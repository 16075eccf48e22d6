"""Learning a way through a maze from rewards alone: Q-learning at its simplest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from course_lib.numerics.guards.unsupervised_and_maze import maze_rows

Square = tuple[int, int]  # (row, column), counted from 0 at the top left

MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left


class Maze:
    """A maze drawn in text: S is the start, G the goal, # a wall and . an open square.

    >>> maze = Maze('''S#G
    ...                ...''')
    >>> maze.shape, maze.start, maze.goal
    ((2, 3), (0, 0), (0, 2))
    """

    def __init__(self, drawing: str) -> None:
        self.rows = maze_rows(drawing)
        self.shape = len(self.rows), len(self.rows[0])
        marks = {(r, c): mark for r, row in enumerate(self.rows) for c, mark in enumerate(row)}
        self.open = {square for square, mark in marks.items() if mark != "#"}
        square_of = {mark: square for square, mark in marks.items()}
        self.start, self.goal = square_of["S"], square_of["G"]
        if self.goal not in self._reachable():
            raise ValueError("Walls cut the start off from the goal. Open a way between them.")

    def step(self, square: Square, move: int) -> Square:
        """Where a move leads: 0 is up, 1 right, 2 down, 3 left. Walls and edges stop it.

        >>> Maze("S.G").step((0, 0), 1), Maze("S.G").step((0, 0), 2)
        ((0, 1), (0, 0))
        """
        if move not in range(len(MOVES)):
            raise ValueError(f"A move is 0 (up), 1 (right), 2 (down) or 3 (left), not {move!r}.")
        if not isinstance(square, tuple) or square not in self.open:
            raise ValueError(f"{square!r} is not the (row, column) of an open square.")
        (row, column), (down, right) = square, MOVES[int(move)]
        ahead = row + down, column + right
        return ahead if ahead in self.open else (row, column)

    def _reachable(self) -> set[Square]:
        found: set[Square] = set()
        newest = {self.start}
        while newest:
            found |= newest
            newest = {self.step(at, move) for at in newest for move in range(len(MOVES))} - found
        return found

    def __repr__(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True, eq=False)
class MazeRun:
    """The squares that each attempt passed through, and what had been learned by its end.

    `values[i]`, of shape (rows, columns, 4), is the table after attempt i, counting from 0.
    `settled` is true if the last attempt changed nothing, which makes its route a shortest one.
    """

    routes: list[list[Square]]
    values: NDArray[np.float64]
    settled: bool

    @property
    def moves(self) -> list[int]:
        """How many moves each attempt took, bumps into walls included."""
        return [len(route) - 1 for route in self.routes]


def learn_maze(maze: Maze | str, attempts: int = 5_000) -> MazeRun:
    """Walk from start to goal again and again, until an attempt teaches nothing new.

    Each move earns a reward of -1. A table holds the total reward expected after each move from
    each square. It starts at zero, which is too hopeful, so every untried move looks attractive.

    >>> learn_maze("S.G").moves
    [4, 9, 5, 2]
    """
    maze = maze if isinstance(maze, Maze) else Maze(maze)
    values = np.zeros((*maze.shape, 4))
    routes, tables, settled = [], [], False
    for _ in range(attempts):
        before, route = values.copy(), [maze.start]
        while (square := route[-1]) != maze.goal:
            move = int(values[square].argmax())  # the move that looks best
            landed = maze.step(square, move)
            values[square][move] = -1 + values[landed].max()
            route.append(landed)
        routes.append(route)
        tables.append(values.copy())
        if settled := np.array_equal(values, before):
            break
    return MazeRun(routes, np.array(tables), settled)
