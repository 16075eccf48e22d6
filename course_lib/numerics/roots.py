"""Root finding: where a function of one number is zero."""

from collections.abc import Callable

import numpy as np


def find_root(function: "Callable[[float], float]", low: float, high: float) -> float:
    """Where a rising or falling function is zero. If need be, it looks beyond `low` and `high`.

    It keeps the zero between two points and closes in: along a curve through the last three
    where that is safe, and otherwise by halving (Chandrupatla's method).

    >>> round(find_root(lambda x: x**3 - 2, 0, 1), 6)
    1.259921
    """
    a, b, precision = float(low), float(high), 5e-17 * abs(high - low)
    fa, fb = float(function(a)), float(function(b))
    while min(fa, fb) > 0 or max(fa, fb) < 0:
        a, b = a - 1.5 * (b - a), b + 1.5 * (b - a)
        if not 0 < abs(b - a) < np.inf:
            raise ValueError("The function does not cross zero.")
        fa, fb = float(function(a)), float(function(b))

    share = 0.5  # how far from a towards b to look next
    while fa and fb and abs(b - a) > 2 * (least := precision + 4e-16 * abs(a)):
        edge = least / abs(b - a)
        new = a + min(max(share, edge), 1 - edge) * (b - a)
        value = float(function(new))
        if (value > 0) != (fa > 0):
            a, fa, b, fb = b, fb, a, fa
        a, fa, c, fc = new, value, a, fa
        along, up, share = (a - b) / (c - b), (fa - fb) / (fc - fb), 0.5
        if up**2 < along and (1 - up) ** 2 < 1 - along:
            share = fa / (fb - fa) * fc / (fb - fc)
            share += (c - a) / (b - a) * fa / (fc - fa) * fb / (fc - fb)
    if np.isnan(fa + fb):
        raise ValueError("The function must return a number, but it returned NaN.")
    return a if abs(fa) < abs(fb) else b
