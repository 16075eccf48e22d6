"""Check that a plot's colours and legend tell its groups, or its lines, apart."""

from statistics import mode
from typing import Any

import pandas as pd

from course_lib.common.arrays import Matrix
from course_lib.practice.labs.faults import Fault, named
from course_lib.practice.labs.plot_data import colours, colours_at


def _legend(ax: Any, count: int, what: str) -> dict[str, Any]:
    """The legend's symbols by their names. There must be enough of them."""
    legend = ax.get_legend() or next(iter(ax.figure.legends), None)
    if legend is None or len(legend.get_texts()) < count:
        message = f"Say which {what} is which: give each a `label=`, then call `ax.legend()`."
        raise Fault("no_legend", message)
    texts = (text.get_text().casefold() for text in legend.get_texts())
    if len(symbols := dict(zip(texts, legend.legend_handles, strict=True))) < count:
        message = f"The legend repeats a name. Give each {what} a `label=` of its own."
        raise Fault("same_labels", message)
    return symbols


def require_lines_apart(ax: Any, count: int) -> None:
    _legend(ax, count, "line")
    looks = {(str(one.get_color()), one.get_linestyle(), one.get_marker()) for one in ax.lines}
    if len(looks) < min(count, len(ax.lines)):
        message = "The lines are right, but some look alike. Leave out `color=`, and each differs."
        raise Fault("one_colour", message)


def require_groups_apart(ax: Any, points: Matrix, groups: Any) -> None:
    """Each group has a colour of its own, under its own name."""
    seen, names = pd.Series(colours_at(ax, points)), pd.Series(map(str, groups))
    usual = seen.groupby(names).agg(mode)
    if seen.nunique() < len(usual):
        raise Fault("one_colour", "The points are right. Give each group its own colour.")
    # Where two groups have a point in the same place, one hides the other.
    if not usual.is_unique or (names.map(usual) == seen).mean() < 0.95:
        message = f"The colours show some other grouping. Give one each to {named(usual.index)}."
        raise Fault("other_groups", message)
    if any(dots.colorbar for dots in ax.collections):
        return
    symbols = _legend(ax, len(usual), "colour")
    for name, colour in usual.rename(str.casefold).items():
        if name in symbols and colours(symbols[str(name)])[0] != colour:
            raise Fault("wrong_legend", "The legend has a name beside another group's colour.")
