"""Lesson 10: drag rows across the margin, and see which of them hold it in place."""

from typing import Any

import numpy as np

from course_lib import LinearSVM, datasets
from course_lib.explorers import kit
from course_lib.plots.artists import draw_boundary_line
from course_lib.plots.style import CIRCLED
from course_lib.solvers import standardize

ON_THE_LINE = 1e-6  # a score this near to zero is on neither side


def _penguins() -> tuple[Any, ...]:
    birds = datasets.load("penguins").query("species != 'Chinstrap'")
    birds = birds.groupby("species").sample(8, random_state=0)
    return birds["bill_depth_mm"], birds["body_mass_g"], birds["species"]


@kit.example(_penguins)
def svm_margin(x: Any = None, y: Any = None, classes: Any = None, **labels: Any) -> kit.Explorer:
    """Fit a linear SVM to the two `classes` of the points (x, y), and drag the points.

    Both features are standardised by the rows as given. With no data, it shows 16 penguins.

    >>> svm_margin([0, 1, 5, 6], [0, 1, 5, 6], ["a", "a", "b", "b"]).numbers["support vectors"]
    2
    """
    data = kit.rows(x, y, most=30, **labels)
    kinds = kit.Classes(data, classes)
    description = f"""{kinds.about}, with the SVM's boundary and the dashed edges of its margin.
        Support vectors are circled. Drag any point. {data.note}"""
    with kit.Explorer(description) as ex:
        data.frame(ex.ax, margin=0.2)
        ex.legend(ex.ax, kinds.legend)
        price = ex.slider("C", 0.01, 100, 10, log=True)
        handles = ex.points(ex.ax, *data.points[data.shown].T)
        for handle, second in zip(handles, kinds.second[data.shown], strict=True):
            handle.colour, handle.marker, _ = kinds.looks[int(second)].values()

        @ex.draw
        def draw() -> None:
            points = np.column_stack(data.moved(handles))
            model = LinearSVM(C=price.value).fit(standardize(data.points, points)[1], kinds.second)
            if np.abs(model.coef_).max() < 1e-7:
                raise kit.Trouble("No line does better than giving every row the same class.")

            def score(places: Any) -> Any:
                return model.decision_function(standardize(data.points, places)[1])

            draw_boundary_line(ex.ax, score, margin=True)
            ex.ax.plot(*points[np.intersect1d(model.support_, data.shown)].T, **CIRCLED)
            margins = (2 * kinds.second - 1) * score(points)
            ex.show("half-width", model.margin_, "std devs", decimals=2)
            ex.show("support vectors", len(model.support_), decimals=0)
            ex.show("total hinge loss", np.maximum(0, 1 - margins).sum(), decimals=2)
            ex.show("on the wrong side", np.sum(margins < -ON_THE_LINE), decimals=0)

    return ex
