"""What an explorer is made of. docs/explorers.md shows how to write one."""

from course_lib.explorers.kit.data import Rows, children, five_points, rows
from course_lib.explorers.kit.explorer import Explorer
from course_lib.explorers.kit.marks import padded, sticks, straight_line

__all__ = [
    "Explorer",
    "Rows",
    "children",
    "five_points",
    "padded",
    "rows",
    "sticks",
    "straight_line",
]
