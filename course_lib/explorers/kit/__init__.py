"""The parts from which explorers are built. See docs/author/writing-an-explorer.md."""

from course_lib.explorers.kit.classes import Classes
from course_lib.explorers.kit.cost_map import CostMap
from course_lib.explorers.kit.error_messages import Trouble
from course_lib.explorers.kit.examples import children, columns, example, five_points
from course_lib.explorers.kit.explorer import Explorer
from course_lib.explorers.kit.xy_data import Rows, best_line, line_or_mean, require_both, rows
from course_lib.plots.artists import (
    curves,
    dots,
    level_bars,
    padded,
    place,
    sticks,
    straight_line,
    strokes,
)
from course_lib.plots.labels import in_unit

__all__ = [
    "Classes",
    "CostMap",
    "Explorer",
    "Rows",
    "Trouble",
    "best_line",
    "children",
    "columns",
    "curves",
    "dots",
    "example",
    "five_points",
    "in_unit",
    "level_bars",
    "line_or_mean",
    "padded",
    "place",
    "require_both",
    "rows",
    "sticks",
    "straight_line",
    "strokes",
]
