"""Student's t distribution, without SciPy, which a browser does not have."""

import math
from functools import lru_cache

from course_lib.numerics.roots import find_root


def t_tail(t: float, df: float) -> float:
    """The chance of a value above t, with `df` degrees of freedom.

    >>> round(t_tail(1, df=1), 6)
    0.25
    """
    if t < 0:
        return 1 - t_tail(-t, df)
    a, ratio = df / 2, t * t / df
    if not 0 < ratio < math.inf:
        return 0.0 if ratio else 0.5
    # Both tails together are the incomplete beta function I(x; a, 1/2).
    x, rest = 1 / (1 + ratio), ratio / (1 + ratio)
    front = math.exp(_log_gamma_step(a) - a * math.log1p(ratio)) * math.sqrt(rest / math.pi)
    if rest > 1.5 / (a + 2.5):
        return front / _continued_fraction(x, a, 0.5) / df
    return 0.5 - front / _continued_fraction(rest, 0.5, a)


@lru_cache(maxsize=1024)
def t_quantile(share: float, df: float) -> float:
    """The value with this share of the distribution below it.

    >>> round(t_quantile(0.975, df=10), 4)
    2.2281
    """
    if not 0 < share < 1:
        raise ValueError(f"share must be between 0 and 1, but it is {share!r}.")
    tail = min(share, 1 - share)
    return math.copysign(find_root(lambda t: t_tail(t, df) - tail, 0, 4), share - 0.5)


def _log_gamma_step(a: float) -> float:
    """log Γ(a + 1/2) - log Γ(a). For a large a the two would cancel, so it takes a series."""
    if a < 100:
        return math.lgamma(a + 0.5) - math.lgamma(a)
    return math.log(a) / 2 - 1 / (8 * a) + 1 / (192 * a**3) - 1 / (640 * a**5)


def _continued_fraction(x: float, a: float, b: float) -> float:
    """The continued fraction 1 + d1 / (1 + d2 / ...) of the incomplete beta function (Lentz)."""
    value, above, below = 1.0, 1.0, 0.0
    for m in range(1000):
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        before = value
        for term in (odd, even):
            above, below = (1 + term / above) or 1e-300, 1 / ((1 + term * below) or 1e-300)
            value *= above * below
        if abs(value - before) <= 1e-15 * abs(value):
            break
    return value
