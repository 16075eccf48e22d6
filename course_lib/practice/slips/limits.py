"""What ends an edited copy before it takes a step that no time limit can interrupt.

One wrong edit can put a list inside itself or raise a whole number to a vast power, and a single
call of NumPy on such a value can use all the machine's memory.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.values import holds_over

LARGEST = 1_000_000  # for a whole number, and for the size of an array
LONGEST = 50_000  # for a list, counting the lists inside it
FITTERS = ("polyfit", "lstsq")


class Runaway(BaseException):
    """Ends a copy whose loops or values have grown far beyond any right answer's."""


def bounded(value: Any) -> Any:
    if isinstance(value, float):
        return value
    if isinstance(value, int | np.integer):
        too_large = abs(int(value)) > LARGEST
    elif isinstance(value, np.ndarray):
        too_large = value.size > LARGEST
    else:
        too_large = holds_over(value, LONGEST)
    if too_large:
        raise Runaway
    return value


def fitted(fitter: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """A call of one of the `FITTERS`. Given NaN, they would print from C, past any redirection."""
    with np.errstate(divide="raise", over="raise", invalid="raise"):
        return fitter(*map(np.asarray_chkfinite, arguments[:2]), *arguments[2:], **options)
