"""Show how far a long job has got."""

import sys
from collections.abc import Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(items: Collection[Item], doing: str) -> Iterator[Item]:
    """The items. A terminal gets one line that counts them, and a log a line for each tenth."""
    total, in_place = len(items), sys.stderr.isatty()
    for done, item in enumerate(items, 1):
        yield item
        if in_place or done == total or done % max(total // 10, 10) == 0:
            end = "\r" if in_place and done < total else "\n"
            print(f"{doing}: {done} of {total}", end=end, file=sys.stderr, flush=True)
