"""The map of a cost: every point on it is a line, with its intercept across and its slope up."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.wording import number
from course_lib.explorers.kit.data import Rows
from course_lib.plots.labels import in_unit
from course_lib.plots.style import ERROR, GUIDE, INK
from course_lib.solvers import fit_line

GRID = 41  # points along each side of the grid that contours are traced from


class CostMap:
    """A window round the least-squares line of `data`, and the MSE of any line in it.

    With `standardize`, the weights are for x in standard deviations from its mean.
    """

    def __init__(self, data: Rows, standardize: bool = False) -> None:
        if not np.ptp(data.x):
            raise ValueError(
                "All the points have the same x, so no one line fits best and the cost has no "
                "lowest point. Give at least two different values of x."
            )
        self.data, self.standardized = data, standardize
        self.shift = float(data.x.mean()) if standardize else 0.0
        self.scale = float(data.x.std()) if standardize else 1.0
        self.x = (data.x - self.shift) / self.scale
        self.mean, self.spread = self.x.mean(), self.x.std()
        self.best = np.array(fit_line(self.x, data.y))
        self.lowest = float(np.mean((data.y - self.best[0] - self.best[1] * self.x) ** 2))
        tilt = 1.5 * (data.y.std() if np.ptp(data.y) else abs(data.y[0]) or 1) / self.spread
        self.reach = np.array([tilt * np.hypot(self.mean, 1.35 * self.spread), tilt])

    def at(self, across: float, up: float) -> Vector:
        """The weights at a place in the window, which runs from -1 to 1 each way."""
        return self.best + self.reach * [across, up]

    def line(self, weights: Vector) -> tuple[float, float]:
        """The intercept and slope of these weights, in the data's own units."""
        return weights[0] - weights[1] * self.shift / self.scale, weights[1] / self.scale

    def weights(self, intercept: float, slope: float) -> Vector:
        """The opposite of `line`, but kept inside the window."""
        weights = np.array([intercept + slope * self.shift, slope * self.scale])
        return weights.clip(self.at(-1, -1), self.at(1, 1))

    def mse(self, intercept: Any, slope: Any) -> Any:
        """The best line's MSE, plus a price for the wrong height and one for the wrong tilt."""
        tilt = slope - self.best[1]
        height = intercept - self.best[0] + tilt * self.mean
        return self.lowest + height**2 + (tilt * self.spread) ** 2

    def half_mse(self, intercept: Any, slope: Any) -> Any:
        """The cost J that descent minimises."""
        return self.mse(intercept, slope) / 2

    def frame(self, ax: Axes) -> None:
        """Set the axes to the window, and put a star on the least-squares line."""
        slope_unit = "per standard deviation" if self.standardized else self.data.slope_unit
        ax.set_xlabel(in_unit("intercept w₀", self.data.y_unit))
        ax.set_ylabel(in_unit("slope w₁", slope_unit))
        xlim, ylim = zip(self.at(-1, -1), self.at(1, 1), strict=True)
        ax.set(xlim=xlim, ylim=ylim, aspect="equal" if self.standardized else "auto")
        ax.plot(*self.best, "*", color=INK, markersize=11, markeredgewidth=0)

    def contours(self, ax: Axes, cost: Callable[[Matrix, Matrix], Matrix]) -> None:
        """Draw `cost(intercepts, slopes)` as labelled contours, shaded deeper where it is lower."""
        intercepts, slopes = self._grid()
        costs = cost(intercepts, slopes)
        inside = costs[np.abs(intercepts - self.best[0]) <= self.reach[0]]
        heights = np.quantile(inside, np.linspace(0.13, 0.96, 7) ** 2)
        digits = 2 + int(np.log10(max(1, abs(heights[0]) / (np.ptp(heights[:2]) or np.inf))))
        levels = sorted({float(f"{height:.{digits}g}") for height in heights})
        levels = [level for level in levels if inside.min() < level < inside.max()]
        if not levels:
            ax.text(0.5, 0.8, "Every line has the same cost.", ha="center", transform=ax.transAxes)
            return
        shades = [(ERROR, alpha) for alpha in np.linspace(0.36, 0.04, len(levels))]
        ax.contourf(intercepts, slopes, costs, [costs.min(), *levels], colors=shades)
        style: dict[str, Any] = {"colors": GUIDE, "linewidths": 0.7, "linestyles": "solid"}
        lines = ax.contour(intercepts, slopes, costs, levels, **style)
        self._label(ax, levels, lines.get_paths())

    def _grid(self) -> tuple[Matrix, Matrix]:
        """A grid that leans with the valley and is finest along its floor, however narrow."""
        even = np.linspace(-1, 1, GRID)
        tilts = self.reach[1] * np.sinh(1.5 * even)[:, np.newaxis] / np.sinh(1.5)
        width = self.reach[1] * self.spread / 3
        furthest = self.reach[0] + self.reach[1] * abs(self.mean)
        heights = width * np.sinh(even * np.arcsinh(furthest / width))
        intercepts = self.best[0] + heights - tilts * self.mean
        return intercepts, np.broadcast_to(self.best[1] + tilts, intercepts.shape)

    def _label(self, ax: Axes, levels: list[float], paths: Any) -> None:
        """Write each level on its contour, down the valley, where there is most room."""
        valley = np.array([1 if self.standardized or self.mean > 0 else -1, -1])
        plate = {"boxstyle": "round,pad=0.12", "color": "white", "alpha": 0.8, "linewidth": 0}
        taken = [np.zeros(2)]
        for level, path in zip(levels, paths, strict=True):
            places = (path.vertices - self.best) / self.reach
            for place in places[np.argsort(-places @ valley)]:
                clear = all((np.abs(place - other) > [0.22, 0.15]).any() for other in taken)
                if clear and np.abs(place).max() < 0.88:
                    x, y = self.at(*place)
                    ax.text(x, y, number(level), size=8, ha="center", va="center", bbox=plate)
                    taken.append(place)
                    break
