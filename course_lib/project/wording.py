"""Numbers, units and names as the findings write them."""

import math
import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from course_lib import plots
from course_lib.common.inputs import listed
from course_lib.data.wording import quote

SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "%": "percentage points"}


def unit_of(table: pd.DataFrame, column: Any) -> str:
    """A column's unit: from a sign in its cells, or the end of its name, or else the name itself.

    >>> [unit_of(pd.DataFrame(), name) for name in ["price_usd", "Rain (mm)", "Sales"]]
    ['dollars', 'mm', "units of 'Sales'"]
    """
    in_brackets = re.search(r"[(\[]([^()\[\]]{1,8})[)\]]$", str(column))
    unit = table.attrs.get("units", {}).get(column) or plots.unit(str(column))
    unit = unit or (in_brackets[1] if in_brackets else f"units of {quote(column)}")
    return SIGNS.get(unit, unit)


def as_value(unit: str) -> str:
    """The unit of a value, not of a difference: a miss of 2 points, but a value of 40 percent."""
    return "percent" if unit == SIGNS["%"] else unit


def rounded(value: float, like: float | None = None) -> str:
    """A value to three digits, or to the same decimal place as three digits of `like`.

    >>> rounded(41234.5), rounded(-0.012345), rounded(24.98298, like=0.0123)
    ('41,200', '−0.0123', '24.9830')
    """
    size = abs(value if like is None else like)
    if not 1e-7 < size < 1e15:
        return f"{value + 0.0:.{3 if like is None else 10}g}".replace("-", "−")
    places = 2 - math.floor(math.log10(size))
    return f"{round(value, places) + 0.0:,.{max(places, 0)}f}".replace("-", "−")


def in_full(value: float) -> str:
    """A value from the file.

    >>> in_full(1995.0), in_full(215245.0), in_full(-0.17)
    ('1995', '215,245', '−0.17')
    """
    text = f"{value:,.0f}" if 1e5 <= abs(value) < 1e15 else f"{value + 0.0:.6g}"
    return (f"{value:,.6g}" if 1e4 <= abs(value) < 1e5 else text).replace("-", "−")


def names(columns: Iterable[Any], most: int = 6) -> str:
    """Column names as a phrase.

    >>> names(["TV", "Radio"])
    "'TV' and 'Radio'"
    """
    return listed([quote(column) for column in columns], most)
