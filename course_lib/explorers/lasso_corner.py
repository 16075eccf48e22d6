"""Lesson 09: why lasso sets weights to exactly zero, and ridge does not."""

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.explorers import kit
from course_lib.numerics.roots import find_root
from course_lib.plots.style import ACCENT, DATA, ERROR, FIT, GUIDE, INK

ANGLES = np.linspace(0, 2 * np.pi, 91)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


def lasso_corner() -> kit.Explorer:
    """Drag the least-squares weights, and see where the contours first touch each budget.

    >>> lasso_corner().readout["lasso w₂"]
    'exactly 0'
    """
    description = """Two made-up weights. The ring is the least-squares fit; drag it. The square is
        the best fit within the budget, and the oval is the contour of the cost that passes through
        it. With the ring in a striped wedge, lasso chooses a corner."""
    with kit.Explorer(description, panels=2) as ex:
        for ax, title in zip(ex.axes, ("Ridge: a disc", "Lasso: a diamond"), strict=True):
            ax.set(title=title, xlabel="w₁", ylabel="w₂", xlim=(-2.2, 4.4), ylim=(-1.9, 3))
            ax.axhline(0, color=GUIDE, linewidth=0.8)
            ax.axvline(0, color=GUIDE, linewidth=0.8)
        left, right = ex.axes
        budget = ex.slider("budget", 0.2, 3, 1.2, step=0.05)
        correlation = ex.slider("correlation of the features", 0, 0.9, 0.3, step=0.05)
        ring = ex.handle(left, "least squares, for ridge", 2.6, 0.8, colour=INK)
        ex.link(ring, ex.handle(right, "least squares, for lasso", 2.6, 0.8, colour=INK))

        @ex.draw
        def draw() -> None:
            centre, size, r = np.array(ring.value), budget.value, correlation.value
            shape = np.array([[1, r], [r, 1]])  # X^T X / n for two standardised features
            oval = CIRCLE @ np.linalg.inv(np.linalg.cholesky(shape))
            kit.strokes(right, *_wedges(shape, size), color=ACCENT, linewidth=0.6, alpha=0.6)
            for ax, name, outline, best in (
                (left, "ridge", CIRCLE, best_in_disc(centre, shape, size)),
                (right, "lasso", DIAMOND, best_in_diamond(centre, shape, size)),
            ):
                reach = np.sqrt((best - centre) @ shape @ (best - centre))
                ax.fill(*(size * outline).T, facecolor=(DATA, 0.2), edgecolor=DATA, linewidth=1.5)
                ax.plot(*(centre + reach * oval).T, color=ERROR, linewidth=1.5)
                ax.plot(*best, "s", color=FIT, markersize=7)
                for weight, value in zip(("w₁", "w₂"), best.tolist(), strict=True):
                    ex.show(f"{name} {weight}", value or "exactly 0", decimals=3)
            if np.abs(centre).sum() <= size:
                ex.say("Least squares is within both budgets, so nothing shrinks.")

    return ex


def best_in_disc(centre: Vector, shape: Matrix, radius: float) -> Vector:
    """The point of a disc with the lowest cost, (w - centre) @ shape @ (w - centre).

    It is the ridge fit whose penalty is just large enough.
    """
    if np.hypot(*centre) <= radius:
        return centre
    curvatures, directions = np.linalg.eigh(shape)
    pull = curvatures * (centre @ directions)
    largest = np.hypot(*pull) / radius
    penalty = find_root(lambda p: np.hypot(*pull / (curvatures + p)) - radius, 0, largest)
    return directions @ (pull / (curvatures + penalty))


def best_in_diamond(centre: Vector, shape: Matrix, radius: float) -> Vector:
    """The point of a diamond with the lowest cost, found by searching its four edges."""
    if np.abs(centre).sum() <= radius:
        return centre
    starts, edges = radius * DIAMOND[:-1], radius * np.diff(DIAMOND, axis=0)
    along = np.sum((centre - starts) @ shape * edges, 1) / np.sum(edges @ shape * edges, 1)
    points = starts + along.round(12).clip(0, 1)[:, None] * edges
    return points[np.sum((points - centre) @ shape * (points - centre), 1).argmin()]


def _wedges(shape: Matrix, radius: float) -> tuple[Matrix, Matrix]:
    """Stripes that mark the least-squares weights for which lasso chooses a corner."""
    corners = DIAMOND[:-1].repeat(9, axis=0)
    pulls = corners + np.tile(np.linspace(-1, 1, 9), 4)[:, None] * corners[:, ::-1]
    ways = pulls @ np.linalg.inv(shape)
    return radius * corners, radius * corners + 9 * ways / np.hypot(*ways.T)[:, None]
