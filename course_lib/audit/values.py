"""Values that lie far from the rest of their column, and values that may stand for "missing"."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from course_lib.audit.evidence import Evidence
from course_lib.audit.results import Finding, warning
from course_lib.common.arrays import Vector
from course_lib.common.wording import counted, listed, number
from course_lib.data.wording import quote

USUAL_CODE = re.compile(r"-?9{2,}|-?9{2,}[78]|-[19]|-\d0{2,}|-(\d)\1{2,}")
FEWEST_DISTINCT = 4  # values, for a column to have a range that another value can be far from
MOST_EXTREME = 0.05  # of the rows, at each end
TARGET_GAP, FEATURE_GAP = 1.5, 3.0  # times the range of the other values
MOST_COLUMNS_NAMED = 4


def suspect_values(data: Evidence) -> tuple[list[Finding], pd.DataFrame]:
    """The findings, and a table like `data.numbers` that is True at each suspect value."""
    numbers = data.numbers
    is_code = pd.DataFrame(
        {
            name: column.isin([] if name in data.dates else _codes(column))
            for name, column in numbers.items()
        }
    )
    is_extreme = pd.DataFrame(
        {
            name: _is_extreme(column, TARGET_GAP if name == data.target else FEATURE_GAP)
            for name, column in numbers.mask(is_code).items()
        }
    )
    suspect = is_code | is_extreme
    others = numbers.mask(suspect)
    names = [name for name in data.inputs(numbers) if name != data.group]
    findings = []
    if extreme := [name for name in names if is_extreme[name].any()]:
        findings.append(_extreme_finding(data, numbers.where(is_extreme)[extreme], others))
    coded = numbers.where(is_code)[names]
    for code in np.unique(coded.to_numpy()[coded.notna().to_numpy()]):
        findings.append(_code_finding(code, (coded == code).sum(), others))
    if data.group in suspect:  # its numbers are only names
        suspect[data.group] = False
    return findings, suspect


def _codes(column: pd.Series) -> list[float]:
    """Repeated values such as -999 or 0 that stand apart from the rest of the column."""
    counts = column[np.isfinite(column)].value_counts().sort_index()
    whole = counts.index[counts.index % 1 == 0]
    usual = [value for value in whole if USUAL_CODE.fullmatch(f"{value:.0f}")]
    rare_zero = [0.0] if 0 < counts.get(0.0, 0) < 0.25 * len(column) else []
    return [
        value
        for value in usual + rare_zero
        if counts[value] > 1 and _stands_apart(value, counts[value], counts.drop([*usual, value]))
    ]


def _stands_apart(value: float, count: int, others: pd.Series) -> bool:
    """`others` holds the count of each other value, from the lowest value to the highest."""
    if len(others) < FEWEST_DISTINCT:
        return False
    rest = others.index.to_numpy()
    low, high = np.quantile(rest, [0.02, 0.98], method="nearest")
    gap = np.abs(rest - value).min()
    if gap > high - low:
        return True
    is_only_negative = value < 0 <= rest[0]
    is_piled_up = count > max(10, 3 * others.iloc[:3].max())
    return bool(is_only_negative and (is_piled_up or gap > 3 * np.median(np.diff(rest))))


def _is_extreme(column: pd.Series, gap: float) -> pd.Series:
    """True for the few values that a wide empty gap separates from all the others."""
    values = np.sort(column[np.isfinite(column)].to_numpy())
    highest, lowest = _last_before_gap(values, gap), -_last_before_gap(-values[::-1], gap)
    return (column > highest) | (column < lowest) | np.isinf(column)


def _last_before_gap(values: Vector, gap: float) -> float:
    """The highest of these sorted values that is not extreme."""
    if len(values) < 10:
        return np.inf
    counts = np.unique(values, return_counts=True)[1]
    varied = len(values) - counts.max()  # in a column of mostly zeros, the others are not extreme
    most = max(2, int(MOST_EXTREME * varied))
    for last in range(len(values) - most - 1, len(values) - 1):
        spread = values[last] - values[most]
        is_gap = values[last + 1] - values[last] > gap * spread > 0
        if is_gap and len(np.unique(values[: last + 1])) >= FEWEST_DISTINCT:
            return float(values[last])
    return np.inf


def _extreme_finding(data: Evidence, extremes: pd.DataFrame, others: pd.DataFrame) -> Finding:
    sentences = [
        _extremes_in_words(data, name, extremes[name].dropna(), others[name])
        for name in extremes.columns[:MOST_COLUMNS_NAMED]
    ]
    if len(more := extremes.columns[MOST_COLUMNS_NAMED:]):
        sentences.append(f"There are also such values in {listed(map(quote, more))}.")
    advice = "Check each against its source. Correct or remove a mistake, but keep a true value."
    return warning("extreme_value", " ".join([*sentences, advice]), extremes.columns)


def _extremes_in_words(data: Evidence, name: Hashable, far: pd.Series, others: pd.Series) -> str:
    furthest_first = (far - others.median()).abs().sort_values(ascending=False, kind="stable").index
    places = (f"{data.value(name, far[row])} in {data.row(row)}" for row in furthest_first)
    low, high = data.value(name, others.min()), data.value(name, others.max())
    return (
        f"{quote(name)} has {counted(len(far), 'value')} far from the rest: {listed(places, 3)}. "
        f"The rest run from {low} to {high}."
    )


def _code_finding(code: float, counts: pd.Series, others: pd.DataFrame) -> Finding:
    counts = counts[counts > 0]
    first, *more = counts.index
    low, high = number(others[first].min(), 6), number(others[first].max(), 6)
    text = (
        f"{quote(first)} is exactly {number(code, 6)} in {counts[first]:,} rows, while the rest of "
        f"its values run from {low} to {high}. "
    )
    if more:
        places = (f"{quote(name)} ({counts[name]:,} rows)" for name in more)
        text += f"The same value stands apart in {listed(places, MOST_COLUMNS_NAMED)}. "
    text += 'Check whether it is a code for "missing". If so, it must not be used as a number.'
    return warning("missing_code", text, counts.index)
