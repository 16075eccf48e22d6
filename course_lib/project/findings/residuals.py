"""Findings on held-out residuals. A pattern is named only if it is both large and beyond luck."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.inputs import counted
from course_lib.project.report import Finding, warning
from course_lib.project.wording import rounded

FOLDS = 5  # the mean's predictions take only this many values, one a fold


def on_residuals(
    predictions: Vector, residuals: pd.Series, unit: str, ordered: bool
) -> Iterator[Finding]:
    """A bend, a fan, misses that follow each other, and rows that are missed by far."""
    if residuals.abs().max() <= 1e-9 * np.ptp(predictions):
        yield warning("The predictions are exact. The target is probably computed from features.")
        return
    found = [*_order(residuals, unit, ordered), *_far(residuals, unit)]
    if len(np.unique(predictions)) > FOLDS:
        by_prediction = residuals.to_numpy()[np.argsort(predictions, kind="stable")]
        found = [*_bend(by_prediction), *_fan(by_prediction, unit), *found]
    caution = " With so few rows, only a strong pattern would show." * (len(residuals) < 100)
    yield from found or [
        Finding(
            "The checks find no clear bend, fan or pattern along the rows, and no row is missed "
            f"by far more than the rest.{caution}"
        )
    ]


def _is_clear(a: Vector, b: Vector, least: float) -> bool:
    """Whether a and b correlate by at least so much, and by three standard errors."""
    if np.ptp(a) == 0 or np.ptp(b) == 0:
        return False
    return bool(np.corrcoef(a, b)[0, 1] > max(least, 3 / np.sqrt(len(a))))


def _ranks(values: Vector) -> Vector:
    return pd.Series(values).rank().to_numpy()


def _bend(residuals: Vector) -> Iterator[Finding]:
    bowl = np.linspace(-1, 1, len(residuals)) ** 2
    for sign, ends, middle in [(1, "low", "high"), (-1, "high", "low")]:
        if _is_clear(sign * bowl, _ranks(residuals), least=0.15):
            yield warning(
                f"The residuals bend: the model tends to guess too {ends} at the ends of its "
                f"range, and too {middle} in the middle. A logarithm of the target, or a column "
                "that multiplies two features, may supply the missing shape."
            )


def _fan(residuals: Vector, unit: str) -> Iterator[Finding]:
    low, _, high = (np.abs(third).mean() for third in np.array_split(residuals, 3))
    direction = np.sign(high - low) * np.arange(len(residuals))
    if max(low, high) > 1.5 * min(low, high) and _is_clear(direction, _ranks(abs(residuals)), 0.1):
        yield warning(
            f"The residuals fan out. The average miss is {rounded(low)} {unit} for the lowest "
            f"third of the predictions, and {rounded(high)} for the highest. An interval of one "
            f"width will be too narrow for {'high' if high > low else 'low'} predictions."
            + " For a positive target, try its logarithm (lesson 8)."
            * bool(high > low)
        )


def _order(residuals: pd.Series, unit: str, ordered: bool) -> Iterator[Finding]:
    in_order = _ranks(residuals.sort_index().to_numpy())
    if _is_clear(in_order[:-1], in_order[1:], least=0.3):
        advice = (
            "Something that changes slowly is missing from the features."
            if ordered
            else "If the rows are in time order, set IN_TIME_ORDER = True. If they come in "
            "groups, such as places, the score may flatter predictions for a new group."
        )
        yield warning(f"Neighbouring rows miss in the same direction. {advice}")
    bias = residuals.mean()
    if ordered and abs(bias) > residuals.std() * max(0.5, 3 / np.sqrt(len(residuals))):
        yield warning(
            f"Predictions of later rows are too {'low' if bias > 0 else 'high'}, by "
            f"{rounded(abs(bias))} {unit} on average. The model is not keeping up with a drift."
        )


def _far(residuals: pd.Series, unit: str) -> Iterator[Finding]:
    sizes = residuals.abs()
    usual = sizes.clip(upper=sizes.quantile(0.9))  # so that a huge miss cannot hide itself
    times = max(5, 1.5 + np.sqrt(2 * np.log(len(sizes))))  # more rows bring larger misses by luck
    far = sizes[sizes > times * np.sqrt((usual**2).mean())]
    if len(far):
        yield warning(
            f"The model misses {counted(len(far), 'row')} by far more than the rest, at worst by "
            f"{rounded(far.max())} {unit}. To see that row, run table.loc[{far.idxmax()}] in a "
            "new cell. Correct a mistake in the file, but keep a row that is merely unusual."
        )
