"""Close the figures that some code opens, so that they do not appear under the next cell."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


@contextmanager
def figures_closed() -> Iterator[None]:
    """Close the pyplot figures that are opened inside the block."""
    before = _open_figures()
    try:
        yield
    finally:
        for number in _open_figures() - before:
            sys.modules["matplotlib.pyplot"].close(number)
