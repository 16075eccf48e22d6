"""Patterns in the test rows' residuals. One is named only if it is large and beyond chance."""

from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from course_lib.audit.evidence import Evidence
from course_lib.audit.results import Finding, note, warning
from course_lib.audit.variation import bands, between
from course_lib.common.wording import rough
from course_lib.data.wording import quote

FEWEST_ROWS, FEWEST_IN_A_BAND = 30, 5
MOST_BANDS, MOST_LABELS, MOST_PAIRED = 8, 12, 12
LEAST_SHARE, P_VALUE = 0.04, 0.002  # the p-value is for all the divisions together
UNEVEN = 2.0  # times the error at the other end
BLANK = -1.0


class Division(NamedTuple):
    """The test rows in bands, by one column, by two, or by the prediction if `names` is empty."""

    names: tuple[Hashable, ...]
    band: pd.Series


def pattern(data: Evidence) -> Iterator[Finding]:
    """The division of the test rows whose bands differ most clearly in their average residual."""
    clocks, test = data.clocks, data.only(data.is_test)
    if len(test.y) < FEWEST_ROWS or test.residuals.std() <= 1e-3 * data.y.std():
        return
    divisions = list(_divisions(data, test, clocks))
    residuals = test.residuals
    measured = [(between(residuals, division.band), division) for division in divisions]
    for found, division in sorted(measured, key=lambda pair: -pair[0].share):
        is_clear = found.share >= LEAST_SHARE and found.p_value < P_VALUE / len(divisions)
        if is_clear and all(name in clocks or data.model.uses(name) for name in division.names):
            yield warning("pattern", _in_words(test, division), division.names)
            return


def _divisions(data: Evidence, test: Evidence, clocks: list[Hashable]) -> Iterator[Division]:
    count = min(MOST_BANDS, len(test.y) // (2 * FEWEST_IN_A_BAND))
    yield Division((), _well_filled(bands(test.predicted, count)))
    halves = {}
    for name in dict.fromkeys([*data.model.features, *clocks]):
        if name in (data.target, data.group):
            continue
        if name in test.numbers:
            yield Division((name,), _well_filled(bands(test.numbers[name], count).fillna(BLANK)))
            halves[name] = bands(test.numbers[name], 2)
        elif (labels := data.table[name].astype(str)).nunique() <= MOST_LABELS:
            codes = pd.Series(pd.factorize(labels)[0], labels.index)[test.y.index]
            yield Division((name,), _well_filled(codes))
            if codes.nunique() == 2:
                halves[name] = codes.rank(method="dense")
    if len(halves) > MOST_PAIRED:
        effects = {name: between(test.predicted, half).share for name, half in halves.items()}
        halves = {name: halves[name] for name in sorted(effects, key=effects.__getitem__)}
    for first, second in combinations(list(halves)[-MOST_PAIRED:], 2):
        yield Division((first, second), _well_filled(2 * halves[first] + halves[second]))


def _well_filled(band: pd.Series) -> pd.Series:
    return band.where(band.map(band.value_counts()) >= FEWEST_IN_A_BAND)


def _in_words(test: Evidence, division: Division) -> str:
    means = test.residuals.groupby(division.band).mean()
    what = f"probabilities of {quote(test.positive)}" if test.classifies else "predictions"
    sentences = ["The errors follow a pattern."]
    for band in (means.idxmax(), means.idxmin()):
        rows = test.only(division.band == band)
        where = " and ".join(_condition(rows, name) for name in division.names)
        where = where or f"the prediction is {_span(*map(rough, rows.predicted.quantile([0, 1])))}"
        sentences.append(
            f"In the {len(rows.y):,} test rows where {where}, the {what} are too "
            f"{'low' if means[band] > 0 else 'high'} by {rough(abs(means[band]))} on average."
        )
    advice = [
        "Check whether a more flexible model, or another scale for the target, does better.",
        "Check whether the model can follow the effect of this column.",
        "Check whether the effect of one of these columns depends on the other.",
    ]
    return " ".join([*sentences, advice[len(division.names)]])


def _condition(rows: Evidence, name: Hashable) -> str:
    """What these rows have in one column."""
    if rows.table[name].isna().all():
        return f"{quote(name)} is blank"
    if name not in rows.numbers:
        return f"{quote(name)} is {quote(rows.table[name].iloc[0])}"
    low, high = rows.numbers[name].min(), rows.numbers[name].max()
    return f"{quote(name)} is {_span(rows.value(name, low), rows.value(name, high))}"


def _span(low: str, high: str) -> str:
    return low if low == high else f"from {low} to {high}"


def uneven_errors(data: Evidence) -> Iterator[Finding]:
    """Errors that are much larger at one end of the predictions than at the other."""
    test = data.only(data.is_test)
    sizes, third = test.residuals.abs(), bands(test.predicted, 3)
    if data.classifies or len(sizes) < FEWEST_ROWS or third.nunique() < 3:
        return
    low, _, high = sizes.groupby(third).mean()
    is_large = max(low, high) > max(UNEVEN * min(low, high), 1e-3 * data.y.std())
    if is_large and between(sizes.rank(), third).p_value < P_VALUE:
        text = (
            f"The average error is {rough(low)} for the lowest third of the test predictions, and "
            f"{rough(high)} for the highest third. So one margin of error does not suit every row."
        )
        yield note("uneven_errors", text)
