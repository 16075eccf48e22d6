"""Findings on what the model has learned: each feature's worth, its curve and its weight."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from sklearn.base import clone

from course_lib import plots
from course_lib.common.wording import listed, rough
from course_lib.data.wording import find, quote
from course_lib.plots import style
from course_lib.plots.axes import readable_ticks
from course_lib.project.columns import Data
from course_lib.project.display import Finding, Shown, Table, names, short, warning
from course_lib.project.findings.scores import measure

MOST_CURVES, MOST_LABELS, RARE = 4, 8, 5


def _values(column: pd.Series, data: Data) -> pd.Index:
    """Where to draw a curve: the commonest labels, baseline first, or 98% of the range."""
    if column.dtype == object:
        counts = column.value_counts()
        first = find(data.baselines.get(column.name, counts.index[0]), counts.index, "category")
        return pd.Index([first, *counts.index[counts >= RARE].drop(first, errors="ignore")])
    values = column.dropna().sort_values()
    middle = values.iloc[len(values) // 100 : len(values) - len(values) // 100]
    values = middle if middle.nunique() > 1 else values
    low, high = values.iloc[[0, -1]]
    if isinstance(low, pd.Timestamp) and (high - low).days > 140:  # one weekday, or it zigzags
        return pd.date_range(low, high, freq=f"{7 * ((high - low).days // 700 + 1)}D")
    distinct = values.unique()
    return pd.Index(distinct[np.unique(np.linspace(0, len(distinct) - 1, 40).round().astype(int))])


def curves(data: Data, X: pd.DataFrame, cost: pd.Series, predict: Any) -> list[pd.Series]:
    """For the first features, the average guess when a sample of rows is given each value."""
    rows, found = X.sample(min(len(X), 150), random_state=0), []
    for name in [name for name in cost.index if X[name].nunique() > 1][:MOST_CURVES]:
        values = _values(X[name], data)[: MOST_LABELS if X[name].dtype == object else None]
        probes = pd.concat([rows] * len(values), ignore_index=True)
        probes[name] = pd.Series(values.repeat(len(rows))).astype(X[name].dtype)
        found.append(pd.Series(predict(probes).reshape(len(values), -1).mean(1), values, name=name))
    return [curve for curve in found if np.ptp(curve) > 1e-9 * data.y.std()]


def on_effects(
    data: Data, X_train: pd.DataFrame, cost: pd.Series, model: Any, guess: Callable[..., Any]
) -> Iterator[Shown]:
    found = curves(data, X_train, cost, partial(guess, model))
    if not found:
        yield Finding("The model predicts the same whatever the features are.")
        return
    title = f"shuffling adds to the {measure(data)}"
    yield Table(pd.DataFrame({"feature": cost.index.map(short), title: cost.map(rough)}).head(8))
    up = "probability" if data.yes_no else "prediction"
    panels = [plots.drawing(partial(_draw, one, found, up), _story(one, data)) for one in found]
    yield plots.side_by_side(*panels, columns=min(2, len(panels)))
    for curve in found:
        idle = " Shuffling it costs nothing on the test rows." * bool(cost[curve.name] <= 0)
        yield Finding(_story(curve, data) + idle, is_opinion=True)
    yield from _tangled(X_train, [curve.name for curve in found])


def _draw(curve: pd.Series, others: list[pd.Series], up: str, ax: Axes) -> None:
    is_date, is_label = isinstance(curve.index, pd.DatetimeIndex), isinstance(curve.index[0], str)
    x = range(len(curve)) if is_label else date2num(curve.index) if is_date else curve.index
    ax.plot(x, curve, "o" if is_label else "o-" if len(curve) <= 10 else "-", color=style.FIT)
    ax.update_datalim([(x[0], value) for other in others for value in other])  # one scale for all
    ax.set(xlabel=short(curve.name), ylabel=up)
    readable_ticks(ax)
    if is_label:
        ax.set_xticks(x, [short(v, 16) for v in curve.index], rotation=25, ha="right", fontsize=8.5)
    elif is_date:
        ax.xaxis.set_major_locator(ticks := AutoDateLocator(maxticks=7))
        ax.xaxis.set_major_formatter(ConciseDateFormatter(ticks))


def _story(curve: pd.Series, data: Data) -> str:
    """A curve in words: its change from end to end, or between its turning points."""
    name, what = quote(curve.name), "probability" if data.yes_no else "prediction"
    if isinstance(curve.index[0], str):
        changes = (
            f"{data.amount(abs(change))} {'higher' if change > 0 else 'lower'} for {quote(label)}"
            for label, change in (curve.iloc[1:] - curve.iloc[0]).items()
        )
        return f"Compared with {name} = {quote(curve.index[0])}, the {what} is {listed(changes)}."
    y, stops = curve.to_numpy(), [0, len(curve) - 1]
    for turn, sign in ((y.argmin(), -1), (y.argmax(), 1)):
        if min(sign * (y[turn] - y[[0, -1]])) > 0.1 * np.ptp(y):
            stops = sorted([*stops, turn])
    spans = pairwise(map(short, curve.index[stops].tolist()))
    legs = [
        f"from {a} to {b}, it {'rises' if change > 0 else 'falls'} by {data.amount(abs(change))}"
        for change, (a, b) in zip(np.diff(y[stops]), spans, strict=True)
    ]
    legs[0] = legs[0].replace(", it ", f", the {what} ")
    wiggles = np.abs(np.diff(y)).sum() > 1.3 * np.abs(np.diff(y[stops])).sum()
    ending = ", with ups and downs on the way." if wiggles else "."
    return f"As {name} goes {'; '.join(legs)}{ending}"


def _tangled(X: pd.DataFrame, shown: list[Any]) -> Iterator[Finding]:
    inverse = precision(X)  # its diagonal holds the VIFs
    if tangled := [name for name in inverse.columns[np.diag(inverse) > 10] if name in shown]:
        text = f"Other features move closely with {names(tangled)}. Collinear features share out "
        yield warning(f"{text}their effect almost at will, so trust no curve or rank of theirs.")


def precision(X: pd.DataFrame) -> pd.DataFrame:
    """The inverse of the numbers' correlations, if rows are plenty. A ridge lets sums through."""
    numbers = X.select_dtypes("number")
    numbers = numbers.loc[:, (numbers.nunique() > 1) & (2 * numbers.shape[1] < len(X))]
    r = numbers.fillna(numbers.median()).corr()
    return pd.DataFrame(np.linalg.inv(r + 1e-6 * np.eye(len(r))), r.index, r.columns)


def coefficients(data: Data, linear: Any, order: pd.Index) -> Table:
    """The weights of the linear model, refitted to all rows, in the features' own units."""
    fitted, X = clone(linear).fit(data.X, data.y), data.X
    steps = []  # each is a feature, a change in words, and the values before and after it
    for name in order:
        values = _values(X[name], data)
        if X[name].dtype == object:
            first, *others = values
            steps += [(name, f"{short(v)}, not {short(first)}", first, v) for v in others]
        elif isinstance(values, pd.DatetimeIndex):  # 28 years are whole weeks and whole years
            steps.append((name, "a year later", values[0], values[0] + pd.Timedelta(days=10227)))
        else:
            steps.append((name, "1 more", values[0], values[0] + 1))
    probes = X.iloc[[0] * 2 * len(steps)].reset_index(drop=True)
    for i, (name, _, before, after) in enumerate(steps):
        probes.loc[[2 * i, 2 * i + 1], name] = [before, after]
    weights = np.ravel(getattr(fitted[-1], "regressor_", fitted[-1]).coef_)
    changes = np.diff(fitted[:-1].transform(probes) @ weights)[::2] if steps else []
    rows = [
        (short(name), words, rough(change / (28 if isinstance(before, pd.Timestamp) else 1)))
        for (name, words, before, _), change in zip(steps, changes, strict=True)
    ]
    adds = "adds to the log-odds" if data.yes_no else "adds to the prediction"
    return Table(pd.DataFrame(rows, columns=["feature", "change", adds]))
