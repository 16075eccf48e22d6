"""The learner's x and y, checked and named, with a sample that is quick to draw."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_lib import datasets
from course_lib.common.arrays import Vector
from course_lib.common.inputs import as_pair
from course_lib.explorers.kit.marks import padded, sticks, straight_line
from course_lib.plots.axes import dots
from course_lib.plots.labels import label, unit

LARGEST = 1e50  # beyond this size, or below its inverse, costs do not fit in a float


@dataclass(frozen=True)
class Rows:
    """Fit on `x` and `y`, which hold every row. Draw `x[shown]` and `y[shown]`."""

    x: Vector
    y: Vector
    shown: NDArray[np.intp]
    xlabel: str
    ylabel: str
    x_unit: str
    y_unit: str

    @property
    def slope_unit(self) -> str:
        """Such as "kg per cm"."""
        return f"{self.y_unit} per {self.x_unit}" if self.x_unit and self.y_unit else ""

    @property
    def squared_unit(self) -> str:
        """The unit of a squared residual, such as "kg²"."""
        return self.y_unit and (f"({self.y_unit})²" if " " in self.y_unit else f"{self.y_unit}²")

    @property
    def note(self) -> str:
        """A sentence that states the sample, if some rows are not drawn."""
        if len(self.shown) == len(self.x):
            return ""
        return f"A random {len(self.shown):,} of the {len(self.x):,} rows are drawn; all are used."

    def frame(self, ax: Axes, margin: float = 0.1) -> None:
        """Label the axes, and make room for every row."""
        ax.set(xlabel=self.xlabel, xlim=padded(self.x, margin))
        ax.set(ylabel=self.ylabel, ylim=padded(self.y, margin))

    def scatter(self, ax: Axes, margin: float = 0.1, **style: Any) -> None:
        """Frame the axes and draw the sample."""
        self.frame(ax, margin)
        dots(ax, self.x[self.shown], self.y[self.shown], **style)

    def residuals(self, ax: Axes, intercept: float, slope: float) -> None:
        """Draw a line, the sample's residuals from it, and the sample on top."""
        x, y = self.x[self.shown], self.y[self.shown]
        sticks(ax, x, intercept + slope * x, y)
        straight_line(ax, intercept, slope)
        dots(ax, x, y, alpha=1)


def rows(
    x: Any, y: Any, *, most: int = 150, xlabel: str | None = None, ylabel: str | None = None
) -> Rows:
    """Check x and y, name them after their columns, and choose at `most` so many rows to draw.

    >>> rows(range(1000), range(1000), most=50).note
    'A random 50 of the 1,000 rows are drawn; all are used.'
    """
    if x is None or y is None:
        raise ValueError("Give both x and y, or neither to use the example data.")
    xs, ys = as_pair(x, y, names=("x", "y"))
    for name, size in (("x", np.abs(xs).max()), ("y", np.abs(ys).max())):
        if size and not 1 / LARGEST < size < LARGEST:
            raise ValueError(
                f"An explorer draws numbers from {1 / LARGEST:g} to {LARGEST:g} in size, and "
                f"{name} reaches {size:.3g}. Change its units first."
            )
    shown = np.sort(np.random.default_rng(0).choice(len(xs), min(most, len(xs)), replace=False))
    names = xlabel or label(x, "x"), ylabel or label(y, "y")
    units = _unit(x, xlabel), _unit(y, ylabel)
    return Rows(xs.copy(), ys.copy(), shown, *names, *units)


def _unit(values: Any, given: str | None) -> str:
    """The bracket that ends a label, as in "time (s)", or else the unit in the column's name."""
    if given and given.endswith(")") and "(" in given:
        return given[given.rindex("(") + 1 : -1]
    return unit(values)


def children(count: int | None = None) -> tuple[Any, Any]:
    """Example data: heights and weights of children aged 5 to 8, or of `count` of them."""
    table = datasets.load("heights").query("5 <= age_years <= 8")
    if count:
        table = table.iloc[np.random.default_rng(1).choice(len(table), count, replace=False)]
    return table["height_cm"], table["weight_kg"]


def five_points() -> tuple[list[int], list[int]]:
    """Example data: the five rows that the lessons work by hand."""
    return [1, 2, 4, 3, 5], [1, 3, 3, 2, 5]
