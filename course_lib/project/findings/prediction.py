"""Findings on the fitted model: what it has learned, and what it predicts for a new row."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from course_lib.common.inputs import listed
from course_lib.data.wording import quote
from course_lib.project.columns import independent_columns, is_wide
from course_lib.project.report import Finding, warning
from course_lib.project.wording import as_value, in_full, rounded

MOST_EFFECTS = 4


def on_model(model: Any, X: pd.DataFrame, unit: str) -> Iterator[Finding]:
    """How the prediction changes as one column goes from a lowish value to a highish one."""
    low, high = (X.quantile(q, interpolation="nearest") for q in (0.25, 0.75))
    low, high = low.where(low < high, X.min()), high.where(low < high, X.max())

    def predictions(values: pd.Series) -> Any:
        """Row j is a typical row, but with column j at its value."""
        rows = np.where(np.eye(X.shape[1], dtype=bool), values, X.median())
        return model.predict(pd.DataFrame(rows, columns=X.columns))

    changes = pd.Series(predictions(high) - predictions(low), X.columns)
    if not changes.any():
        yield Finding("This model ignores the features, and predicts the same for every row.")
        return
    baselines = {
        column: feature["levels"][0]
        for feature in X.attrs.get("features", {}).values()
        for column in feature["columns"]
        if feature["levels"]
    }
    reach = changes.abs() / (high - low) * X.std()
    for name in reach.nlargest(MOST_EFFECTS).index:
        move = (
            f"With {quote(name)} instead of {quote(baselines[name])}"
            if name in baselines
            else f"With {quote(name)} at {in_full(high[name])} instead of {in_full(low[name])}"
        )
        way = "higher" if changes[name] > 0 else "lower"
        yield Finding(f"{move}, the prediction is {rounded(abs(changes[name]))} {unit} {way}.")
    if hasattr(model, "alpha_"):
        yield Finding(f"Ridge chose a penalty of {rounded(model.alpha_)}.")


def on_prediction(
    prediction: Any, margin: float, level: float, m: int, unit: str, ordered: bool
) -> Iterator[Finding]:
    """Each prediction with its interval, and how far a level from m test rows can be trusted."""
    percent = f"{math.floor(round(100 * level, 6))}%"
    for value in prediction:
        middle, low, high = (rounded(value + side * margin, like=margin) for side in (0, -1, 1))
        yield Finding(
            f"The prediction is {middle} {as_value(unit)}. Its {percent} interval runs from "
            f"{low} to {high}.",
            "result",
        )
    if ordered:
        yield warning(
            f"The {percent} holds only if later rows are missed as the test rows were. In time "
            "order nothing guarantees that, and misses usually grow further ahead."
        )
    elif m < 100:
        k = round(level * (m + 1))
        least, most = betaincinv(k, m + 1 - k, [0.05, 0.95])
        ceiling = f", which can support no level above {percent}" if k == m < 9 else ""
        yield Finding(
            f"The interval rests on only {m} test rows{ceiling}. The share of new rows that it "
            f"really catches is probably between {least:.0%} and {min(most, 0.99):.0%}.",
            "warning" if m < 30 else "note",
        )


def on_new_row(new_row: Any, X_new: pd.DataFrame, X: pd.DataFrame, own: bool) -> Iterator[Finding]:
    """Where the new row came from, and whether it lies beyond the training rows, X."""
    if not own:
        yield Finding(
            "NEW_ROW is None, so a test row stands in for a new one. To predict your own, change "
            f"the values in this, and put it in the settings cell: NEW_ROW = {new_row!r}"
        )
    low, high = X.min(), X.max()
    outside = (X_new < low) | (X_new > high)
    beyond = [
        f"{quote(name)} is {in_full(X_new[name][outside[name]].iloc[0])} "
        f"(in the training rows, {_span(low[name], high[name])})"
        for name in X.columns[outside.any()]
    ]
    doubt = "The model has seen nothing like it, so do not rely on the prediction or its interval."
    if beyond:
        yield warning(f"This is extrapolation: {listed(beyond, most=3)}. {doubt}")
    elif _is_odd_mixture(X_new, X):
        yield warning(
            "This is extrapolation. Each value lies within its own range, but their combination "
            f"has more leverage than any training row. {doubt}"
        )


def _span(low: float, high: float) -> str:
    return f"{in_full(low)} to {in_full(high)}" if low < high else f"always {in_full(low)}"


def _is_odd_mixture(X_new: pd.DataFrame, X: pd.DataFrame) -> bool:
    kept = X[independent_columns(X)]
    if is_wide(kept):
        return False
    known, new = (
        ((rows[kept.columns] - kept.mean()) / kept.std()).to_numpy() for rows in (X, X_new)
    )
    inverse = np.linalg.inv(known.T @ known)
    furthest_known, furthest_new = ((z @ inverse * z).sum(axis=1).max() for z in (known, new))
    return bool(furthest_new > 1.001 * furthest_known)
