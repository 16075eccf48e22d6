"""Lesson 01: separate two classes with a line drawn by hand."""

from functools import cache
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import require_same_rows
from course_lib.explorers.kit import Explorer, padded, rows
from course_lib.models.labels import as_labels, two_classes
from course_lib.plots.axes import dots, legend_name
from course_lib.plots.boundaries import CLASS_LOOKS
from course_lib.plots.style import ACCENT, FIT, INK
from course_lib.solvers import add_ones, logistic_regression


def draw_boundary(x: Any = None, y: Any = None, classes: Any = None, **labels: Any) -> Explorer:
    """Drag a line between the two `classes` of the points (x, y), and watch its accuracy.

    The sides of the line take the two names in whichever order gets more rows right. With no
    data, it shows penguins. `xlabel` and `ylabel` replace the columns' names.

    >>> draw_boundary([1, 2, 3, 4], [1, 5, 1, 5], ["a", "b", "a", "b"]).readout["your accuracy"]
    '100.0 %'
    """
    if x is None and y is None and classes is None:
        birds = datasets.load("penguins").query("species != 'Gentoo'")
        x, y, classes = birds["bill_depth_mm"], birds["bill_length_mm"], birds["species"]
    if classes is None:
        raise ValueError("Give x, y and each row's class, or none of them to use the example data.")
    data = rows(x, y, most=250, **labels)
    points, given = np.column_stack([data.x, data.y]), as_labels(classes)
    require_same_rows(points, given)
    names = two_classes(given)
    is_second, shown = given == names[1], data.shown
    description = (
        f"{names[0]} (circles) and {names[1]} (squares), by {data.ylabel} and {data.xlabel}. Drag "
        f"the two rings to separate them with the line. Crosses mark mistakes. {data.note}"
    )
    with Explorer(description) as ex:
        data.frame(ex.ax, margin=0.12)
        for name, (colour, marker) in zip(names, CLASS_LOOKS, strict=True):
            own = points[shown][given[shown] == name]
            look: dict[str, Any] = {"color": colour, "marker": marker, "alpha": 0.85}
            dots(ex.ax, *own.T, label=legend_name(name), markersize=5, **look)
        ex.ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
        # Lines are worked out on the unit square of the axes, where the data's units do not matter.
        design = add_ones(ex.ax.transLimits.transform(points))
        height = float(np.interp(0.65, [0, 1], ex.ax.get_ylim()))
        left, right = padded(data.x, 0.06)
        rings = [
            ex.handle(ex.ax, "ring 1", left, height),
            ex.handle(ex.ax, "ring 2", right, height),
        ]
        reveal = ex.toggle("Show the computer's line")

        @cache
        def learned() -> Vector:
            """A faint penalty keeps the weights finite when the classes can be separated."""
            return logistic_regression(design[:, 1:], is_second.astype(float), C=1e6)

        def mistakes(weights: Vector) -> Any:
            return (design @ weights > 0) != is_second

        @ex.draw
        def draw() -> None:
            first, second = (np.append(1.0, ring.place()) for ring in rings)
            weights = np.cross(first, second)  # gives both rings a weighted sum of zero
            if np.abs(weights).max() < 1e-9:
                raise ValueError("The rings are in one place. Pull them apart to make a line.")
            weights = min(weights, -weights, key=lambda w: mistakes(w).sum())
            wrong, square = mistakes(weights), ex.ax.transAxes
            side = _positive_side(weights)
            ex.ax.fill(*side.T, color=ACCENT, alpha=0.12, lw=0, zorder=0, transform=square)
            ex.ax.plot(*side[:2].T, color=FIT, transform=square)
            ex.ax.plot(*points[shown][wrong[shown]].T, "x", color=INK, markersize=8, mew=0.7)
            ex.show("shaded side", str(names[1]))
            ex.show("your mistakes", f"{wrong.sum():,} of {len(wrong):,}")
            ex.show("your accuracy", 100 * (1 - wrong.mean()), "%", decimals=1)
            theirs = 100 * (1 - mistakes(learned()).mean()) if reveal.value else None
            ex.show("computer's accuracy", theirs, "%", decimals=1)
            if reveal.value:
                if not learned()[1:].any():
                    raise ValueError("The computer finds no direction in which the classes differ.")
                edge = _positive_side(learned())[:2]
                ex.ax.plot(*edge.T, "--", color=INK, linewidth=1.5, transform=square)
                ex.say("The dashed line was found by logistic regression.")

    return ex


def _positive_side(weights: Vector) -> Matrix:
    """A rectangle over the part of the unit square where w0 + w1 x + w2 y > 0, edge first."""
    length = np.hypot(*weights[1:])
    across = weights[1:] / length
    along = np.array([-across[1], across[0]])
    middle = -weights[0] / length * across
    return middle + 3 * np.array([-along, along, along + across, across - along])
