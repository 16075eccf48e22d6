"""Findings on held-out residuals. A pattern is named only if it is both large and beyond luck."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from course_lib import plots
from course_lib.common.wording import counted, rough
from course_lib.project.columns import Data
from course_lib.project.display import Finding, Shown, warning
from course_lib.project.findings.features import some


def on_residuals(data: Data, result: pd.DataFrame) -> Iterator[Shown]:
    """Residuals against the predictions and against their rows' places, and what they show."""
    errors = some((result["actual"] - result["guess"]).sort_index())
    across = {"prediction": result["guess"][errors.index], "row of the table": errors.index}
    panels = (plots.residuals(x, errors, trend=True, xlabel=name) for name, x in across.items())
    yield plots.side_by_side(*panels)
    yield from (replace(found, is_opinion=True) for found in patterns(data, result))


def patterns(data: Data, result: pd.DataFrame) -> list[Finding]:
    """A bend, a fan, misses that follow each other, and rows that are missed by far."""
    result = result.sample(frac=1, random_state=0).sort_values("guess", kind="stable")
    errors = result["actual"] - result["guess"]
    if errors.abs().max() <= 1e-4 * result["actual"].std():
        return [warning("The predictions are all but exact. Is the target made from the features?")]
    found = [*_neighbours(errors, data)] if data.ordered or data.group is None else []
    if result["guess"].nunique() > result["fold"].nunique():  # a baseline has one guess a fold
        found = [*_bend(errors), *(() if data.yes_no else _fan(errors, data)), *found]
    found += [] if data.yes_no else _far(errors, data)
    caution = " With so few rows, only a strong one would show." * (len(errors) < 100)
    return found or [Finding(f"The checks find no clear pattern in the residuals.{caution}")]


def _is_clear(a: Any, b: Any, least: float) -> bool:
    """Whether a and b correlate by at least so much, and by three standard errors."""
    if np.ptp(a) == 0 or np.ptp(b) == 0:
        return False
    return bool(np.corrcoef(a, b)[0, 1] > max(least, 3 / np.sqrt(len(a))))


def _bend(errors: pd.Series) -> Iterator[Finding]:
    bowl, tamed = np.linspace(-1, 1, len(errors)) ** 2, errors.clip(*errors.quantile([0.02, 0.98]))
    for sign, way in [(1, "higher"), (-1, "lower")]:
        if _is_clear(sign * bowl, tamed, least=0.15):
            text = f"The residuals bend: on average they are {way} at the ends of the range of "
            yield warning(f"{text}predictions than in the middle, so some of the shape is missing.")


def _fan(errors: pd.Series, data: Data) -> Iterator[Finding]:
    low, _, high = (third.mean() for third in np.array_split(errors.abs().to_numpy(), 3))
    direction = np.sign(high - low) * np.arange(len(errors))
    if max(low, high) > 1.5 * min(low, high) and _is_clear(direction, errors.abs().rank(), 0.1):
        text = f"The residuals fan out. The average miss is {data.amount(low)} for the lowest "
        yield Finding(f"{text}third of the predictions, and {rough(high)} for the highest.")


def _neighbours(errors: pd.Series, data: Data) -> Iterator[Finding]:
    in_order = errors.sort_index().rank().to_numpy()
    if _is_clear(in_order[:-1], in_order[1:], least=0.3):
        why = "They share something that the model lacks, such as a time or a place."
        why += " To predict for a new one, use IN_TIME_ORDER or GROUP." * (not data.ordered)
        yield warning(f"Neighbouring rows tend to miss in the same direction. {why}")


def _far(errors: pd.Series, data: Data) -> Iterator[Finding]:
    sizes = errors.abs()
    usual = sizes.clip(upper=sizes.quantile(0.9))  # so that a huge miss cannot hide itself
    times = max(5, 1.5 + np.sqrt(2 * np.log(len(sizes))))  # more rows bring larger misses by luck
    far = sizes[sizes > times * np.sqrt((usual**2).mean())]
    if len(far):
        text = f"The model misses {counted(len(far), 'row')} by far more than is usual, at worst "
        text += f"by {data.amount(far.max())}: see table.loc[{far.idxmax()}]. Correct a mistake "
        yield Finding(f"{text}in the file, but keep a row that is merely unusual.")
