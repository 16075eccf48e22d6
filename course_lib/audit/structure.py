"""Groups and order: whether the test rows are as new to the model as its future rows will be."""

from calendar import month_abbr, month_name
from collections.abc import Hashable, Iterator

import pandas as pd

from course_lib.audit.evidence import Evidence
from course_lib.audit.results import Finding, note, warning
from course_lib.audit.variation import bands, between, percent
from course_lib.data.wording import quote

FEWEST_GROUPS = 10  # a column with fewer labels is taken for an ordinary category
GROUP_SHARE, PERIOD_SHARE = 0.1, 0.05  # the least of the variation that is worth a finding
P_VALUE = 1e-4
MOST_PERIODS = 20
MONTHS = {name.casefold() for name in [*month_name, *month_abbr]}  # there is never a new one


def groups(data: Evidence) -> Iterator[Finding]:
    """Groups that have rows on both sides of the split."""
    if not data.is_test.any():
        return
    if data.group is not None:
        if share := _share_known(data, data.group):
            text = f"{_known(data.group, share)} Keep each one on one side of the split."
            yield warning("groups", text, [data.group])
        return
    shares = {
        name: _share_explained(data.y, column, GROUP_SHARE)
        for name, column in _possible_groups(data)
        if _share_known(data, name) >= 0.5
    }
    if not any(shares.values()):
        return
    name = max(shares, key=shares.__getitem__)
    text = (
        f"The rows fall into groups by {quote(name)}, and the differences between those groups "
        f"account for {percent(shares[name])} of the variation in {quote(data.target)}. "
        f"{_known(name, _share_known(data, name))} If the model is for new ones, keep each one on "
        "one side of the split."
    )
    # A forecast is usually for the same shops or places.
    yield Finding("groups", text, data.time is None, (name,))


def _known(name: Hashable, share: float) -> str:
    return (
        f"In {percent(share)} of the test rows, the value of {quote(name)} is also in the training "
        "rows, so the score does not show how well the model does for a new one."
    )


def _share_known(data: Evidence, name: Hashable) -> float:
    column = data.table[name]
    labels = column if name in data.numbers else column.astype(str).where(column.notna())
    return float(labels[data.is_test].isin(labels[~data.is_test].dropna()).mean())


def _possible_groups(data: Evidence) -> Iterator[tuple[Hashable, pd.Series]]:
    """Columns of many labels, or of whole numbers whose order says nothing about the target."""
    for name in data.labels:
        labels = data.table[name].astype(str).where(data.table[name].notna())
        distinct = set(labels.dropna().str.casefold())
        if len(distinct) >= FEWEST_GROUPS and not distinct <= MONTHS:
            yield name, labels
    for name, column in data.numbers.drop(columns=[data.target, *data.clocks]).items():
        is_whole = name not in data.dates and not (column.dropna() % 1).any()
        is_repeated = FEWEST_GROUPS <= column.nunique() <= len(column) / 3
        if is_whole and is_repeated and _is_unordered(data.y, column):
            yield name, column


def _is_unordered(y: pd.Series, numbers: pd.Series) -> bool:
    """Whether close numbers have targets no more alike than distant ones, as with shop numbers."""
    means = y.groupby(numbers).mean()
    neighbours_differ = (means.diff() ** 2).mean() > 1.2 * means.var()  # 2 times, on average
    ranges = bands(numbers, max(4, len(means) // 8))
    return neighbours_differ and between(y, ranges).share < between(y, numbers).share / 3


def _share_explained(y: pd.Series, labels: pd.Series, least: float) -> float:
    """The share of the variation between the labels, or 0 unless the ranks confirm it."""
    if labels.count() < len(y) / 2:
        return 0.0
    plain, ranked = between(y, labels), between(y.rank(), labels)
    is_clear = min(plain.share, ranked.share) >= least and ranked.p_value < P_VALUE
    return plain.share if is_clear else 0.0


def order(data: Evidence) -> Iterator[Finding]:
    """Test rows that do not come after the training rows, and rows sorted by their target."""
    if not data.is_test.any():
        return
    early = {name: _early_rows(data, name) for name in data.clocks}
    if not all(early.values()):  # some column shows that the split follows time
        return
    yield from _sorted_by_target(data)
    advice = "test on the latest rows, and train on those before them."
    for name, sentence in early.items():
        if data.time is not None:
            yield warning("order", f"{sentence} To measure a forecast, {advice}", [name])
            return
        periods = bands(data.numbers[name], min(MOST_PERIODS, len(data.y) // 4))
        if share := _share_explained(data.y, periods, PERIOD_SHARE):
            text = (
                f"{quote(data.target)} changes with {quote(name)}: the period accounts for "
                f"{percent(share)} of its variation. {sentence} If the model is for later rows, "
                + advice
            )
            yield warning("order", text, [name])
            return


def _early_rows(data: Evidence, name: Hashable) -> str:
    """A sentence on the test rows that are earlier than a training row, if there are any."""
    times = data.numbers[name]
    last = times[~data.is_test].max()
    count = (times[data.is_test] < last).sum()
    if not count:
        return ""
    return (
        f"In {count:,} of the {data.is_test.sum():,} test rows, {quote(name)} is earlier than in "
        f"the latest training row ({data.value(name, last)})."
    )


def _sorted_by_target(data: Evidence) -> Iterator[Finding]:
    y, target = data.y, quote(data.target)
    if len(y) < 30 or y.nunique() < 2:
        return
    train, test = y[~data.is_test], y[data.is_test]
    is_above, is_below = test.min() >= train.max(), test.max() <= train.min()
    if (is_above or is_below) and len(test) >= 10 and _is_sorted(train):
        end = "highest" if is_above else "lowest"
        held = f"only one value of {target}" if data.classifies else f"its {end} values"
        text = (
            f"The rows are sorted by {target}, and the test rows hold {held}. Unless that order "
            "is also the order in time, shuffle the rows before you split them."
        )
        yield warning("sorted", text, [data.target])
        return
    labels = data.indexes[0].append(data.indexes[1])[y.index]
    is_numbered = labels.is_unique and pd.api.types.is_integer_dtype(labels)
    if is_numbered and _is_sorted(y.set_axis(labels).sort_index()):
        text = (
            f"In the order of their numbers, the rows are sorted by {target}. So neighbouring rows "
            "have similar values, even if they are otherwise unrelated."
        )
        yield note("sorted", text, [data.target])


def _is_sorted(values: pd.Series) -> bool:
    return bool(values.is_monotonic_increasing or values.is_monotonic_decreasing)
