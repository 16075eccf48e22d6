"""The capstone's figures and its first table, for a file of any size and any column names."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib import plots
from course_lib.plots import Picture
from course_lib.project.columns import varying
from course_lib.project.wording import in_full

MOST_POINTS = 5000


def _short(text: Any, most: int = 28) -> str:
    text = " ".join(str(text).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _some(n: int) -> tuple[Any, str]:
    """The positions of the rows to draw, and a title that owns up to a sample."""
    if n <= MOST_POINTS:
        return np.arange(n), ""
    rows = np.random.default_rng(0).choice(n, MOST_POINTS, replace=False)
    return np.sort(rows), f"{MOST_POINTS:,} of {n:,} rows"


def first_rows(table: pd.DataFrame, most: int = 20) -> pd.DataFrame:
    """The first three rows of the first columns, as short text."""

    def text(value: Any) -> str:
        if pd.isna(value):
            return "(missing)"
        return in_full(value) if isinstance(value, int | float) else _short(value)

    return table.iloc[:3, :most].astype(object).map(text)


def first_look(X: pd.DataFrame, y: pd.Series) -> Picture:
    """The target's histogram, and the target against the two columns most correlated with it."""
    strength = varying(X).corrwith(y).abs().round(9)
    rows, title = _some(len(y))
    target = _short(y.name)
    clouds = [
        plots.scatter(
            X[name].iloc[rows], y.iloc[rows], xlabel=_short(name), ylabel=target, title=title
        )
        for name in strength.nlargest(2).index
    ]
    bins = int(np.clip(len(y) ** 0.5, 5, 30))
    return plots.side_by_side(plots.histogram(y, bins, xlabel=target, ylabel="rows"), *clouds)


def residual_plots(predictions: Any, residuals: pd.Series) -> Picture:
    """Residuals against the predictions, and against their rows' places in the table."""
    rows, title = _some(len(residuals))
    across = {
        f"predicted {_short(residuals.name)}": np.asarray(predictions),
        "row of the table": residuals.index.to_numpy(),
    }
    panels = [
        plots.residuals(x[rows], residuals.iloc[rows], trend=True, xlabel=name, title=title)
        for name, x in across.items()
    ]
    return plots.side_by_side(*panels)
