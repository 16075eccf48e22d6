"""Scatter plots, fitted curves and residual plots."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib.common.arrays import Vector
from course_lib.common.inputs import as_pair, as_vector
from course_lib.common.row_order import require_same_order
from course_lib.common.wording import rough
from course_lib.plots import style
from course_lib.plots.artists import dots
from course_lib.plots.axes import Options, chart, legend_name, span
from course_lib.plots.labels import in_unit, label, unit
from course_lib.plots.picture import Picture

MAX_GROUPS = len(style.MARKERS)
CURVE_COLOURS = (style.FIT, style.INK, style.ACCENT, style.ERROR, style.HELD_OUT, style.GUIDE)


def _points(x: ArrayLike, y: ArrayLike, options: Options) -> tuple[Vector, Vector, str]:
    """Check x and y, name the axes after them, and describe them."""
    across = options.setdefault("xlabel", label(x, "x"))
    up = options.setdefault("ylabel", label(y, "y"))
    x, y = as_pair(x, y, names=("x", "y"))
    return x, y, f"{len(x):,} points: {up} against {across}, which runs from {span(x)}."


def scatter(
    x: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None, **options: Unpack[Options]
) -> Picture:
    """A point for each row. `groups` gives each row a label, and each label its own marker.

    >>> scatter([1, 2, 3], [2, 4, 5])
    Picture: 3 points: y against x, which runs from 1 to 3.
    """
    xs, ys, description = _points(x, y, options)
    if groups is None:
        return chart(lambda ax: dots(ax, xs, ys), description, options)
    require_same_order({"x": x, "y": y, "groups": groups})
    labels = np.asarray(groups).astype(str).ravel()
    names = np.unique(labels)
    if len(labels) != len(xs):
        raise ValueError(f"groups has {len(labels)} labels, but there are {len(xs)} points.")
    if len(names) > MAX_GROUPS:
        raise ValueError(f"A plot can tell {MAX_GROUPS} groups apart, and there are {len(names)}.")

    def draw(ax: Axes) -> None:
        for name, colour, marker in zip(names, style.COLOURS, style.MARKERS, strict=False):
            rows = labels == name
            dots(ax, xs[rows], ys[rows], color=colour, marker=marker, label=legend_name(name))

    return chart(draw, f"{description} Groups: {', '.join(names)}.", options)


def _predict(model: Any, x: Vector) -> Vector:
    if not hasattr(model, "predict"):
        return as_vector(np.zeros_like(x) + model(x.copy()), "the predictions")
    column: Any = x.reshape(-1, 1)
    if (names := getattr(model, "feature_names_in_", None)) is not None and len(names) == 1:
        import pandas as pd

        column = pd.DataFrame(column, columns=names)
    return as_vector(model.predict(column), "the predictions")


def fit(
    x: ArrayLike,
    y: ArrayLike,
    model: Any,
    *,
    residuals: bool = False,
    held_out: tuple[ArrayLike, ArrayLike] | None = None,
    **options: Unpack[Options],
) -> Picture:
    """The data with a model's curve over it.

    `model` is a fitted one-feature estimator, a function of x, or a dict of either by name.
    `residuals=True` joins each point to the first curve. `held_out=(x, y)` adds unseen rows.
    Curves span the data, or `xlim` if you give it.

    >>> fit([1, 2, 3], [2, 4, 5], lambda x: 2 * x)
    Picture: 3 points: y against x, which runs from 1 to 3. The curve goes from 2 to 6.
    """
    xs, ys, description = _points(x, y, options)
    unseen = None if held_out is None else as_pair(*held_out, names=("held-out x", "held-out y"))
    every_x = xs if unseen is None else np.concatenate([xs, unseen[0]])
    low, high = options.get("xlim", (every_x.min(), every_x.max()))
    grid = np.linspace(low, high, 400)
    models = model if isinstance(model, Mapping) else {"": model}
    curves = {name: _predict(one, grid) for name, one in models.items()}
    predictions = _predict(next(iter(models.values())), xs) if residuals else None

    def draw(ax: Axes) -> None:
        if predictions is not None:
            ax.vlines(xs, ys, predictions, color=style.ERROR, linewidth=1.5, label="residual")
        dots(ax, xs, ys, label="" if unseen is None else "training rows")
        if unseen is not None:
            dots(ax, *unseen, color=style.HELD_OUT, marker="^", label="held-out rows")
        looks = zip(cycle(CURVE_COLOURS), cycle(style.DASHES))
        for (name, curve), (colour, dash) in zip(curves.items(), looks, strict=False):
            ax.plot(grid, curve, color=colour, linestyle=dash, label=legend_name(name))

    for name, curve in curves.items():
        called = f" '{name}'" if name else ""
        description += f" The curve{called} goes from {rough(curve[0])} to {rough(curve[-1])}."
    if unseen is not None:
        description += f" Triangles show {len(unseen[0]):,} held-out rows."
    return chart(draw, description, options)


def residuals(
    x: ArrayLike, residuals: ArrayLike, *, trend: bool = False, **options: Unpack[Options]
) -> Picture:
    """Residuals against a feature or against the predictions, about a line at zero.

    `trend=True` joins the mean residuals of ten equal groups of rows, taken from left to right.
    """
    options.setdefault("xlabel", label(x, "prediction"))
    options.setdefault("ylabel", in_unit("residual", unit(residuals)))
    xs, ys, description = _points(x, residuals, options)

    def draw(ax: Axes) -> None:
        ax.axhline(0, color=style.FIT, linewidth=1.5)
        dots(ax, xs, ys, color=style.ERROR)
        if trend:
            groups = np.array_split(np.argsort(xs, kind="stable"), min(10, len(xs)))
            centres = np.array([(xs[rows].mean(), ys[rows].mean()) for rows in groups])
            ax.plot(*centres.T, "s--", color=style.INK, markersize=4, label="local average")

    return chart(draw, f"{description} A horizontal line marks zero.", options)
