"""Two classes in the plane of two features, and the lines that classifiers draw between them."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_pair, as_vector, require_same_rows
from course_lib.common.row_order import require_same_order
from course_lib.models.labels import as_labels, two_classes
from course_lib.plots import style
from course_lib.plots.artists import dots, draw_boundary_line
from course_lib.plots.axes import Options, chart, legend_name
from course_lib.plots.labels import label
from course_lib.plots.picture import Picture
from course_lib.plots.style import CLASS_LOOKS

LINE_COLOURS = (style.FIT, style.INK, style.HELD_OUT, style.ERROR)


def boundary(
    X: ArrayLike,
    classes: ArrayLike,
    weights: Any = None,
    margin: bool = False,
    **options: Unpack[Options],
) -> Picture:
    """Rows of two classes, X of shape (n, 2), with the line where w0 + w1 x1 + w2 x2 is zero.

    `weights` is (w0, w1, w2), a fitted linear classifier, or a dict of either by name; without
    it, only the rows are drawn. `margin=True` adds the band of scores from -1 to 1.

    >>> boundary([[0, 1], [2, 3]], ["a", "b"], [-3, 1, 1])
    Picture: 2 points, x2 against x1: a (circles) and b (squares). The line has 0 on the wrong side.
    """
    if np.ndim(X) != 2 or np.shape(X)[1] != 2:
        raise ValueError(f"A boundary is drawn for two features, but X has shape {np.shape(X)}.")
    columns = [label(str(name)) for name in getattr(X, "columns", ("x1", "x2"))]
    across, up = options.setdefault("xlabel", columns[0]), options.setdefault("ylabel", columns[1])
    require_same_order({"X": X, "classes": classes})
    x1, x2 = np.asarray(X).T
    points, given = np.column_stack(as_pair(x1, x2, names=("x1", "x2"))), as_labels(classes)
    require_same_rows(points, given)
    names = two_classes(given)
    named = weights if isinstance(weights, Mapping) else {"": weights}
    scores = {name: _score_function(one) for name, one in named.items() if one is not None}

    def draw(ax: Axes) -> None:
        for name, (colour, marker) in zip(names, CLASS_LOOKS, strict=True):
            own = points[given == name]
            dots(ax, *own.T, color=colour, marker=marker, label=legend_name(name))
        ax.set(xlim=options.get("xlim", ax.get_xlim()), ylim=options.get("ylim", ax.get_ylim()))
        looks = zip(cycle(LINE_COLOURS), cycle(style.DASHES))
        for (name, score), (colour, dash) in zip(scores.items(), looks, strict=False):
            draw_boundary_line(
                ax, score, margin, color=colour, linestyle=dash, label=legend_name(name)
            )

    alt = f"{len(points):,} points, {up} against {across}: "
    alt += f"{names[0]} (circles) and {names[1]} (squares)."
    for name, score in scores.items():
        wrong = np.sum((score(points) > 0) != (given == names[1]))
        called = f" '{name}'" if name else ""
        alt += f" The line{called} has {wrong:,} on the wrong side."
    if margin:
        alt += " Dashed lines mark the edges of the margin."
    return chart(draw, alt, options)


def _score_function(model: Any) -> Callable[[Matrix], Vector]:
    if hasattr(model, "coef_"):
        model = np.append(model.intercept_, model.coef_)
    weights = as_vector(model, "weights")
    if len(weights) != 3:
        raise ValueError(f"A line needs three weights, intercept first, and got {len(weights)}.")
    return lambda points: weights[0] + points @ weights[1:]
