"""The cost surface of a line, seen from the side and from above."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib.common.inputs import as_pair, as_vector
from course_lib.common.wording import rough
from course_lib.plots import style
from course_lib.plots.picture import Picture
from course_lib.solvers import fit_line

LABELS = {"xlabel": "intercept w₀", "ylabel": "slope w₁"}


def cost_bowl(x: ArrayLike, y: ArrayLike, levels: ArrayLike) -> Picture:
    """The MSE of every line as a bowl, with a ring at each of `levels`, beside its contour map.

    >>> cost_bowl([1, 2, 4, 3, 5], [1, 3, 3, 2, 5], levels=[2, 4])
    Picture: The MSE as a bowl over intercept and slope, ... lowest point, 0.48 at (0.4, 0.8).
    """
    xs, ys = as_pair(x, y, names=("x", "y"))
    w0, w1 = fit_line(xs, ys)
    lowest = float(np.mean((ys - w0 - w1 * xs) ** 2))
    heights = np.sort(as_vector(levels, "levels"))
    if heights[0] <= lowest:
        raise ValueError(f"No line has an MSE below {rough(lowest)}. Choose levels above that.")

    def rings(costs: Any) -> Any:
        """Intercepts, slopes and costs round the ellipse of each cost: shape (3, rings, points)."""
        turn = np.linspace(0, 2 * np.pi, 121)
        radius = np.sqrt(costs - lowest)[:, np.newaxis]
        tilt = radius * np.sin(turn) / xs.std()
        lift = radius * np.cos(turn) - tilt * xs.mean()
        return np.array(np.broadcast_arrays(w0 + lift, w1 + tilt, costs[:, np.newaxis]))

    def from_the_side(flat: Any) -> None:
        ax = flat.figure.add_subplot(flat.get_subplotspec(), projection="3d")
        flat.remove()
        wall = rings(lowest + (heights[-1] - lowest) * np.linspace(0, 1, 16) ** 2)
        ax.plot_surface(*wall, color=style.ERROR, alpha=0.25, linewidth=0, shade=False)
        for ring in rings(heights).swapaxes(0, 1):
            ax.plot(*ring, color=style.ERROR, linewidth=1.4)
        ax.plot([w0], [w1], [lowest], "*", color=style.INK, markersize=10)
        ax.view_init(elev=22, azim=-112)
        ax.set_box_aspect((4, 3, 2.4))
        ax.locator_params(nbins=4)
        ax.set(title="From the side: height is the MSE", zticks=heights, **LABELS)

    def from_above(ax: Axes) -> None:
        for intercepts, slopes, costs in rings(heights).swapaxes(0, 1):
            ax.fill(intercepts, slopes, color=style.ERROR, alpha=0.08)
            ax.plot(intercepts, slopes, color=style.ERROR, linewidth=1.4)
            tip = intercepts.argmax()
            plate = {"boxstyle": "round,pad=0.1", "color": "white"}
            place = intercepts[tip], slopes[tip]
            ax.text(*place, rough(costs[0]), ha="center", va="center", bbox=plate)
        ax.plot(w0, w1, "*", color=style.INK, markersize=10)
        ax.grid(alpha=0.3)
        ax.set(title="From above: the contours", **LABELS)

    alt = (
        "The MSE as a bowl over intercept and slope, and from above as nested ellipses at "
        f"{', '.join(map(rough, heights))}. A star marks the lowest point, {rough(lowest)} at "
        f"({rough(w0)}, {rough(w1)})."
    )
    return Picture((from_the_side, from_above), alt, size=(9.0, 3.8), columns=2)
