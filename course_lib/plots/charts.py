"""General charts: lines, bars and histograms."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from course_lib.common.inputs import as_pair, as_vector
from course_lib.common.row_order import require_same_order
from course_lib.common.wording import rough
from course_lib.plots import style
from course_lib.plots.axes import Options, chart, legend_name, span
from course_lib.plots.labels import label
from course_lib.plots.picture import Picture

# Lines with these words in their names keep the colours that the words have everywhere else.
ROLES = {
    "train": style.DATA,
    "held": style.HELD_OUT,
    "valid": style.HELD_OUT,
    "test": style.HELD_OUT,
}


def lines(x: ArrayLike, ys: Any, **options: Unpack[Options]) -> Picture:
    """One line, or a dict (or DataFrame) of lines by name, over the same x.

    >>> lines([1, 2, 3], {"cost": [9, 4, 1]}, xlabel="step")
    Picture: Lines against step, from 1 to 3. 'cost' goes from 9 to 1.
    """
    across = options.setdefault("xlabel", label(x, "x"))
    named = isinstance(ys, Mapping) or hasattr(ys, "columns")
    options.setdefault("ylabel", "" if named else label(ys, "y"))
    require_same_order({"x": x, "ys": ys})
    order = np.argsort(xs := as_vector(x, "x"), kind="stable")
    series = {
        str(name): as_pair(xs, y, names=("x", str(name) or "y"))[1][order]
        for name, y in (ys.items() if named else [("", ys)])
    }
    roles = [next((ROLES[word] for word in ROLES if word in name), None) for name in series]
    distinct = None not in roles and len(set(roles)) == len(roles)
    colours = roles if distinct else style.COLOURS

    def draw(ax: Axes) -> None:
        looks = zip(cycle(colours), cycle(style.DASHES), cycle(style.MARKERS))
        for (name, y), (colour, dash, marker) in zip(series.items(), looks, strict=False):
            look: dict[str, Any] = {"color": colour, "linestyle": dash, "markersize": 4.5}
            ax.plot(
                xs[order], y, marker=marker if len(y) <= 25 else "", label=legend_name(name), **look
            )
        if np.all(xs == xs.round()):
            ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))

    sentences = [
        f"'{name or options['ylabel']}' goes from {rough(y[0])} to {rough(y[-1])}."
        for name, y in series.items()
    ]
    return chart(draw, f"Lines against {across}, from {span(xs)}. {' '.join(sentences)}", options)


def bars(values: Any, **options: Unpack[Options]) -> Picture:
    """A labelled horizontal bar for each entry of a dict or a Series.

    >>> bars({"line": 4.9, "parabola": 4.4})
    Picture: Bar chart. line: 4.9; parabola: 4.4.
    """
    names = [label(str(name)) for name, _ in values.items()]
    lengths = as_vector([value for _, value in values.items()], "values")
    options.setdefault("xlabel", label(values))

    def draw(ax: Axes) -> None:
        drawn = ax.barh(range(len(names)), lengths, height=0.6, color=style.DATA)
        ax.bar_label(drawn, [rough(length) for length in lengths], padding=4, fontsize=9.5)
        ax.set_yticks(range(len(names)), names)
        ax.axvline(0, color=style.INK, linewidth=0.8)
        ax.use_sticky_edges = bool(lengths.min() >= 0)
        ax.margins(x=0.22)
        ax.invert_yaxis()

    entries = "; ".join(f"{name}: {rough(v)}" for name, v in zip(names, lengths, strict=True))
    return chart(draw, f"Bar chart. {entries}.", options)


def histogram(values: ArrayLike, bins: int = 30, **options: Unpack[Options]) -> Picture:
    """How many of the values fall in each of `bins` equal ranges.

    >>> histogram([1, 2, 2, 3])
    Picture: Histogram of 4 values of x, from 1 to 3.
    """
    name = options.setdefault("xlabel", label(values, "x"))
    options.setdefault("ylabel", "count")
    numbers = as_vector(values, "values")

    def draw(ax: Axes) -> None:
        limits = options.get("xlim")
        ax.hist(numbers, bins, range=limits, color=style.DATA, edgecolor="white", linewidth=0.5)

    return chart(
        draw, f"Histogram of {len(numbers):,} values of {name}, from {span(numbers)}.", options
    )
