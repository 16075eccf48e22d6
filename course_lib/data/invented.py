"""Invented data for lesson 01: a maze and a shop's customers."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

MAZE = """
    S . . . # . .
    . # # . # . #
    . . # . . . .
    # . # # . # .
    . . . # . # G
"""


def customers(seed: int = 0) -> "pd.DataFrame":
    """Ninety invented customers of a shop: what each spends on a visit, and how often they come.

    They are scattered about three typical customers, but no column says which.

    >>> customers().shape
    (90, 2)
    """
    import pandas as pd  # Not at the top: the explorers run where there is only NumPy.

    rng = np.random.default_rng(seed)
    typical = np.repeat([[20, 42], [68, 13], [98, 28]], 30, axis=0)
    drawn = rng.permutation(rng.normal(typical, 5.5)).round().clip(1).astype(int)
    return pd.DataFrame(drawn, columns=["spend_per_visit_usd", "visits_per_year"])
