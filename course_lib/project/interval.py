"""A prediction interval for any model, from its errors on rows that it never saw."""

import math

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.inputs import as_vector, positive_number


def interval_margin(errors: ArrayLike, level: float = 0.9) -> tuple[float, float]:
    """(margin, level reached): a new row lies within the margin of its prediction that often.

    Among m held-out rows and one new row like them, the new row's miss is equally likely to have
    any of the m + 1 ranks. So it is no larger than the k-th smallest of the m with probability
    k / (m + 1). This is split conformal prediction. Few errors cannot reach a high level, and the
    level returned is then lower than the one asked for.

    >>> interval_margin([1, -2, 3, -4, 5, -6, 7, -8, 9], level=0.8)
    (8.0, 0.8)
    >>> interval_margin([1, -2, 3], level=0.9)
    (3.0, 0.75)
    """
    if positive_number(level, "level") >= 1:
        raise ValueError("level must be between 0 and 1. Write 0.9 for 90%.")
    sizes = np.sort(np.abs(as_vector(errors, "errors")))
    m = len(sizes)
    k = min(max(1, math.ceil(round(level * (m + 1), 9))), m)
    return float(sizes[k - 1]), k / (m + 1)
