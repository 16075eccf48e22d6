"""Quote names and rows in messages, and find a column by the name that someone typed."""

import difflib
import unicodedata
from collections.abc import Iterable
from typing import Any

from course_lib.common.wording import listed
from course_lib.data.errors import UnknownName


def quote(text: object) -> str:
    """Someone's text in quotes: on one line, cut short, and with control characters spelled out."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def quoted(items: Iterable[Any], most: int = 6) -> str:
    """The first few items, each in quotes, separated by commas."""
    return listed(map(quote, items), most, last=", ")


def named_rows(rows: Iterable[Any]) -> str:
    """A phrase such as "row 3" or "rows 3, 8"."""
    rows = list(rows)
    return ("row " if len(rows) == 1 else "rows ") + listed(rows, most=6, last=", ")


def as_list(items: Any) -> list[Any]:
    """A list from several items, from one, or from None."""
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def folded(text: object) -> str:
    """Text without its differences of case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def suggestion(name: object, names: Iterable[Any]) -> str:
    """A sentence that offers the nearest of the names, or nothing if none is near."""
    spellings = {folded(known): known for known in names}
    near = difflib.get_close_matches(folded(name), spellings, n=1)
    return f" Did you mean {quote(spellings[near[0]])}?" if near else ""


def find(name: object, names: Iterable[Any], kind: str = "column") -> Any:
    """The one of `names` that `name` means, whatever its case and spacing.

    >>> find(" PRICE", ["area", "Price"])
    'Price'
    """
    names = list(names)
    matches = [known for known in names if str(known) == str(name)]
    matches = matches or [known for known in names if folded(known) == folded(name)]
    if len(matches) > 1:
        raise ValueError(
            f"{quote(name)} could mean more than one {kind}: {quoted(matches)}. "
            "Spell it exactly, or rename one of them."
        )
    if not matches:
        raise UnknownName(
            f"There is no {kind} called {quote(name)}.{suggestion(name, names)} "
            f"The choices are {quoted(names, most=100)}."
        )
    return matches[0]
