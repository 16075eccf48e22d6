"""Lesson 10: drag rows across the margin, and see which of them hold it in place."""

from typing import Any

import numpy as np

from course_lib import LinearSVM, datasets, solvers
from course_lib.common.inputs import require_same_rows
from course_lib.explorers.kit import Explorer, rows
from course_lib.models.labels import as_labels, two_classes
from course_lib.plots.axes import legend_name
from course_lib.plots.boundaries import CLASS_LOOKS, draw_boundary_line
from course_lib.plots.style import INK

ON_THE_LINE = 1e-6  # a score this near to zero is on neither side


def svm_margin(x: Any = None, y: Any = None, classes: Any = None, **labels: Any) -> Explorer:
    """Fit a linear SVM to the two `classes` of the points (x, y), and drag the points.

    Both features are standardised by the rows as given. With no data, it shows 16 penguins.
    `xlabel` and `ylabel` replace the columns' names.

    >>> svm_margin([0, 1, 5, 6], [0, 1, 5, 6], ["a", "a", "b", "b"]).numbers["support vectors"]
    2
    """
    if x is None and y is None and classes is None:
        birds = datasets.load("penguins").query("species != 'Chinstrap'")
        birds = birds.groupby("species").sample(8, random_state=0)
        x, y, classes = birds["bill_depth_mm"], birds["body_mass_g"], birds["species"]
    if classes is None:
        raise ValueError("Give x, y and each row's class, or none of them to use the example data.")
    data, given = rows(x, y, most=30, **labels), as_labels(classes)
    start = np.column_stack([data.x, data.y])
    require_same_rows(start, given)
    names = two_classes(given)
    second = (given == names[1]).astype(int)
    description = (
        f"{names[0]} (circles) and {names[1]} (squares), with the SVM's boundary and the dashed "
        f"edges of its margin. Support vectors are circled. Drag any point. {data.note}"
    )
    with Explorer(description) as ex:
        data.frame(ex.ax, margin=0.2)
        for name, (colour, marker) in zip(names, CLASS_LOOKS, strict=True):
            ex.ax.plot([], [], marker, color=colour, label=legend_name(name))
        ex.ax.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, borderaxespad=0)
        price = ex.slider("C", 0.01, 100, 10, log=True)
        handles = []
        for place, row in enumerate(data.shown, start=1):
            colour, marker = CLASS_LOOKS[second[row]]
            look: dict[str, Any] = {"colour": colour, "marker": marker, "filled": True}
            handles.append(ex.handle(ex.ax, f"point {place}", *start[row], **look))

        @ex.draw
        def draw() -> None:
            points = start.copy()
            points[data.shown] = [handle.value for handle in handles]
            scaled = solvers.standardize(start, points)[1]
            model = LinearSVM(C=price.value).fit(scaled, second)
            if np.abs(model.coef_).max() < 1e-7:
                raise ValueError("No line does better than giving every row the same class.")

            def score(places: Any) -> Any:
                return model.decision_function(solvers.standardize(start, places)[1])

            draw_boundary_line(ex.ax, score, margin=True)
            held = points[np.intersect1d(model.support_, data.shown)]
            ex.ax.plot(*held.T, "o", color=INK, markersize=15, markerfacecolor="none")
            margins = (2 * second - 1) * model.decision_function(scaled)
            ex.show("half-width", model.margin_, "std devs", decimals=2)
            ex.show("support vectors", len(model.support_), decimals=0)
            ex.show("total hinge loss", float(np.maximum(0, 1 - margins).sum()), decimals=2)
            ex.show("on the wrong side", int(np.sum(margins < -ON_THE_LINE)), decimals=0)

    return ex
