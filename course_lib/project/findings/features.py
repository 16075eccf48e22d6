"""Findings on the table, its columns and the split."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from course_lib import plots
from course_lib.common.wording import counted, listed
from course_lib.data.wording import quote
from course_lib.project.columns import Data
from course_lib.project.display import Finding, Shown, Table, names, short, warning

FEW_ROWS, MOST_POINTS = 100, 3000


def on_table(table: pd.DataFrame) -> Iterator[Shown]:
    yield Table(table.iloc[:3, :20].astype(object).map(short))
    yield Finding(" ".join(table.attrs["notes"]))


def on_data(data: Data) -> Iterator[Shown]:
    X, y, target = data.X, data.y, quote(data.target)
    yield from data.notes
    if data.yes_no:
        text = f"{target} is {data.yes} in {y.mean():.0%} of the rows. The models will give the "
        yield Finding(f"{text}probability of {data.yes}, which is class 1.")
    else:
        yield Finding(f"{target} runs from {short(float(y.min()))} to {short(float(y.max()))}.")
    kinds = {"Numbers": "number", "Labels": "object", "Dates": "datetime"}
    found = {title: X.select_dtypes(kind).columns for title, kind in kinds.items()}
    yield Finding(" ".join(f"{t}: {names(own, 12)}." for t, own in found.items() if len(own)))
    gaps = X.isna().sum().sort_values(ascending=False, kind="stable")
    if gaps.any():
        where = listed((f"{quote(name)} in {n:,}" for name, n in gaps[gaps > 0].items()), 4)
        rows = counted(X.isna().any(axis=1).sum(), "row")
        yield Finding(f"Kept {rows} with a gap in a feature: {where}.")
    yield from _codes(pd.concat([y, X.select_dtypes("number")], axis=1))
    if data.copies or data.repeats > 0.02 * len(y):
        text = f"Rows that repeat another's features and target: {data.repeats:,}. "
        if not data.copies:
            text += "With so few different values, chance can explain that."
        elif data.group is None and not data.ordered:
            text += "Twins stay on one side of every split, so that they cannot flatter a score."
        is_many = data.copies and data.repeats > 0.02 * len(y)
        yield warning(f"{text} If they are copies, remove them.") if is_many else Finding(text)
    if len(y) < FEW_ROWS:
        text = f"With only {len(y)} rows, every score below is rough: another split could change "
        yield warning(f"{text}it, and change which model wins.")


def _codes(numbers: pd.DataFrame) -> Iterator[Finding]:
    """Values such as -200 or 9999 that lie at one end of a column, well apart from the rest."""
    found: dict[int, list[str]] = {}
    for name, column in numbers.items():
        values = np.unique(column.dropna())
        for end in [*values[:2], *values[-1:]] if len(values) > 3 else ():
            if not re.fullmatch(r"-?9{2,}|-[19]|-\d0{2,}|-(\d)\1{2,}|9{2,}[78]", f"{end:.10g}"):
                continue
            rest = values[values > end] if end < values[-1] else values[:-1]
            gap, count = np.abs(rest - end).min(), int((column == end).sum())
            is_apart = gap > np.ptp(rest) / min(count, 2)
            is_piled = count > 3 * column[column > end].value_counts().max()
            is_odd = is_piled or (count > 1 and gap > 3 * np.median(np.diff(rest)))
            if is_apart or (end < 0 <= rest[0] and is_odd):
                found.setdefault(int(end), []).append(f"{quote(name)} ({counted(count, 'row')})")
    for code, places in found.items():
        text = f'{code} looks like a code for "missing" in {listed(places, 4)}. If so, all that '
        yield warning(f'{text}follows is wrong until OPTIONS has "missing": {list(found)}.')


def on_split(data: Data, X_train: pd.DataFrame, y_test: pd.Series) -> Iterator[Shown]:
    y, target = data.y[X_train.index], short(data.target)
    numbers = X_train.select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > 1]
    panels = [plots.histogram(y, int(np.clip(len(y) ** 0.5, 5, 30)), xlabel=target, ylabel="rows")]
    for name in numbers.corrwith(y).abs().round(9).nlargest(2).index:
        x = some(numbers[name].dropna())
        panels.append(plots.scatter(x, y[x.index], xlabel=short(name), ylabel=target))
    yield plots.side_by_side(*panels)
    how = "from the end of the period" if data.ordered else "at random"
    text = f"{len(y):,} rows are for training, and {len(y_test):,}, taken {how}, for the test."
    if data.group is not None:
        text += f" No {quote(data.group)} is on both sides, so every score is for unseen ones."
    if unused := len(data.y) - len(y) - len(y_test):
        text += f" To keep the two apart, {unused:,} rows sit out until the final model."
    yield Finding(text)
    yield from _likely_groups(data.table.loc[y.index], y) if data.group is None else ()
    yield from _giveaways(numbers.drop(columns=data.clocks, errors="ignore"), y)


def some(rows: pd.Series) -> pd.Series:
    """As many rows as a picture can show."""
    return rows if len(rows) <= MOST_POINTS else rows.sample(MOST_POINTS, random_state=0)


def _likely_groups(table: pd.DataFrame, y: pd.Series) -> Iterator[Finding]:
    """Labels, or whole numbers in no order, whose rows have much the same target."""
    alike = {}
    for name, column in table.drop(columns=y.name).select_dtypes(exclude="datetime").items():
        groups = y.groupby(column)
        spare = column.count() - groups.ngroups
        if groups.ngroups < 8 or spare < groups.ngroups:
            continue
        if column.dtype != object and ((column % 1).any() or not groups.mean().autocorr() < 0.3):
            continue
        share = 1 - ((y - groups.transform("mean")) ** 2).sum() / spare / y.var()
        if share > max(0.3, 3 / np.sqrt(spare)):
            alike[name] = share
    if alike:
        name = max(alike, key=alike.__getitem__)
        yield warning(
            f"The rows come in groups: those with the same {quote(name)} have similar targets, and "
            f"fall on both sides of the split. So the scores hold for a known {quote(name)} only. "
            f"To predict for an unseen one, set GROUP = {name!r}."
        )


def _giveaways(numbers: pd.DataFrame, y: pd.Series) -> Iterator[Finding]:
    """Columns that follow the target almost exactly, or add or multiply up to it."""
    close = np.fmax(numbers.corrwith(y) ** 2, numbers.rank().corrwith(y.rank()) ** 2)
    parts = list(close.index[(close > 0.995) & (numbers.count() >= 10)])
    whole = numbers.dropna(axis=1)
    parts = parts or _parts(whole, y)
    if not parts and y.min() > 0:  # logarithms turn a product into a sum
        parts = _parts(np.log(whole.loc[:, whole.min() > 0]), np.log(y))
    if parts:
        text = f"{quote(y.name)} follows almost exactly from {names(parts, 12)}. If you would not "
        yield warning(f"{text}know that much before the target, it is leakage: change FEATURES.")


def _parts(X: pd.DataFrame, y: pd.Series) -> list[str]:
    if not 0 < 2 * X.shape[1] < len(y):  # given enough columns, luck explains anything
        return []
    Z, z = (X - X.mean()) / X.std(), (y - y.mean()) / y.std()
    weights = np.linalg.lstsq(Z, z)[0]
    return list(X.columns[abs(weights) > 0.02]) if (z - Z @ weights).var() < 0.001 else []
