"""A box in three dimensions, drawn on flat axes from any direction."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.wording import rough
from course_lib.plots.style import GUIDE, Axes
from course_lib.plots.ticks import shortened

HEIGHT = 0.8  # beside a width and depth of 1
CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])  # once round the floor


@dataclass(frozen=True)
class Box:
    """The box from `low` to `high`, turned and seen from above by angles in degrees.

    Its own coordinates run from -1 to 1 along each edge, and the third is upright.
    """

    low: Vector
    high: Vector
    turn: float = 0
    look_down: float = 0

    def inside(self, points: ArrayLike) -> Matrix:
        """Points in the data's units, as the box's own coordinates."""
        return 2 * (np.asarray(points) - self.low) / (self.high - self.low) - 1

    @property
    def view(self) -> Matrix:
        """How far a step along each edge goes across and up the page, shape (3, 2)."""
        turn, down = np.radians([self.turn, self.look_down])
        across = [np.cos(turn), -np.sin(turn), 0]
        up = [np.sin(turn) * np.sin(down), np.cos(turn) * np.sin(down), HEIGHT * np.cos(down)]
        return np.column_stack([across, up])

    def project(self, points: ArrayLike) -> Matrix:
        """Where points in the data's units fall on the page."""
        return self.inside(points) @ self.view

    def draw(self, ax: Axes, labels: list[str]) -> None:
        """The floor and one upright edge, with the name and the range of each direction."""
        view, labels = self.view, [shortened(label, 110, 9.5) for label in labels]
        floor = np.column_stack([CORNERS, np.full(5, -1)]) @ view
        foot = floor[np.argmin(floor[:, 0].round(9) + 1e-3 * floor[:, 1])]
        head = foot + 2 * view[2]
        ax.plot(*np.vstack([floor, [np.nan] * 2, foot, head]).T, color=GUIDE, linewidth=1)
        ends = [(rough(a), rough(b)) for a, b in zip(self.low, self.high, strict=True)]
        upright = f"{labels[2]}\n{ends[2][0]} to\n{ends[2][1]}"
        ax.text(foot[0] - 0.06, (foot[1] + head[1]) / 2, upright, ha="right", va="center", size=9.5)
        away = np.sin(np.radians(self.turn)), np.cos(np.radians(self.turn))
        for edge, other in (0, 1), (1, 0):
            if abs(view[edge, 0]) < 0.25:  # seen end-on, an edge has no room for a name
                continue
            x, y = -np.sign(away[other]) * view[other] - view[2]
            first, last = ends[edge]
            span = f"{first} → {last}" if view[edge, 0] > 0 else f"{last} ← {first}"
            side = "center" if abs(x) < 0.25 else "left" if x > 0 else "right"
            drop = 0.06 + 0.3 * abs(view[edge, 1]) * (side == "center")
            ax.text(x, y - drop, f"{labels[edge]}\n{span}", ha=side, va="top", size=9.5)
