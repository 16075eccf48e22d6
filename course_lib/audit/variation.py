"""How much of the variation in some values lies between groups of rows."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import f


class Between(NamedTuple):
    share: float  # of the variance, less what so many groups would account for by chance
    p_value: float


def between(values: pd.Series, groups: Any) -> Between:
    """A one-way analysis of variance. Rows with a gap in `groups` are left out.

    A group that varies more than the others is judged by its own variance, so that uneven errors
    do not pass for a difference between the means.
    """
    codes = pd.factorize(groups)[0]
    y, codes = values.to_numpy()[codes >= 0], codes[codes >= 0]
    sizes = np.bincount(codes)
    spare = len(y) - len(sizes)
    if len(sizes) < 2 or spare < len(sizes) or np.ptp(y) == 0:
        return Between(0.0, 1.0)
    means = np.bincount(codes, y) / sizes
    squares = np.bincount(codes, (y - means[codes]) ** 2)
    within = max(squares.sum() / spare, 1e-12 * y.var())
    variances = np.maximum(squares / np.maximum(sizes - 1, 1), within)
    ratio = np.sum(sizes * (means - y.mean()) ** 2 / variances) / (len(sizes) - 1)
    return Between(float(1 - within / y.var(ddof=1)), float(f.sf(ratio, len(sizes) - 1, spare)))


def bands(values: pd.Series, count: int) -> pd.Series:
    """Numbers for about `count` bands with equally many rows. Equal values share a band."""
    if values.nunique() <= count:
        return values.rank(method="dense")
    return np.ceil(values.rank(pct=True) * count)


def percent(share: float) -> str:
    """A share that is not rounded up to all or down to none.

    >>> percent(0.456), percent(0.9991), percent(1), percent(0.001)
    ('46%', 'over 99%', '100%', 'under 1%')
    """
    if 0.99 < share < 1:
        return "over 99%"
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
