"""Features that give the target away, and features that move together."""

from collections.abc import Hashable, Iterator
from itertools import islice

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from course_lib.audit.evidence import Evidence
from course_lib.audit.results import Finding, warning
from course_lib.audit.structure import FEWEST_GROUPS
from course_lib.audit.variation import between, percent
from course_lib.common.wording import listed
from course_lib.data.wording import quote

FEWEST_ROWS = 20
LEAK_SHARE, LEAK_AUC, EXACT_SHARE = 0.95, 0.99, 0.9999
COLLINEAR = 0.98
MOST_LEAKS = 3
ADVICE = (
    "Check that {} known at the time when a prediction is needed. If not, the score is better "
    "than it will be in use."
)


def leak(data: Evidence) -> Iterator[Finding]:
    """A feature that alone, or in a sum or product with others, all but gives the target."""
    target = quote(data.target)
    if data.model.uses(data.target):
        text = f"The model uses the target, {target}, as a feature. Fit it without that column."
        yield warning("leak", text, [data.target])
        return
    if len(data.y) < FEWEST_ROWS or data.y.nunique() < 2:
        return
    clocks = data.clocks
    names = [name for name in data.model.features if name not in (data.target, *clocks)]
    measure = _separates_classes if data.classifies else _follows_target
    close = {name: found for name in names if (found := measure(data, name))}
    used = (name for name in close if data.model.uses(name))
    if shown := list(islice(used, MOST_LEAKS)):
        text = " ".join(close[name] for name in shown)
        advice = ADVICE.format("this feature is" if len(shown) == 1 else "these features are")
        # With no weaker feature to compare it with, a close fit is less of a surprise.
        stands_out = len(close) < len(data.model.features)
        yield Finding("leak", f"{text} {advice}", stands_out, tuple(shown))
    elif not data.classifies:
        yield from _formula(data, [name for name in names if name in data.numbers])


def _follows_target(data: Evidence, name: Hashable) -> str | None:
    if name not in data.numbers:
        return None
    pair = data.numbers[[name, data.target]].dropna()
    if len(pair) < max(FEWEST_ROWS, len(data.y) / 2) or pair.nunique().min() < 2:
        return None
    for values, kind in ((pair, "correlation"), (pair.rank(), "rank correlation")):
        r = values.corr().iloc[0, 1]
        if r**2 >= LEAK_SHARE:
            return (
                f"{quote(name)} alone follows {quote(data.target)} very closely: their {kind} is "
                f"{_correlation(r)}, on a scale from −1 to 1."
            )
    return None


def _separates_classes(data: Evidence, name: Hashable) -> str | None:
    column, target = data.table[name], quote(data.target)
    if between(data.y, column.isna()).share >= LEAK_SHARE:
        return f"Whether {quote(name)} is blank gives {_agreement(data, column.isna())}."
    if name not in data.numbers:
        labels = column.astype(str).fillna("")
        if labels.nunique() < FEWEST_GROUPS and between(data.y, labels).share >= LEAK_SHARE:
            return f"{quote(name)} alone gives {_agreement(data, labels)}."
        return None
    x = data.numbers[name].dropna()
    y = data.y[x.index]
    if len(x) < len(column) / 2 or min(y.sum(), (1 - y).sum()) < FEWEST_ROWS / 2:
        return None
    auc = roc_auc_score(y, x)
    if max(auc, 1 - auc) < LEAK_AUC:
        return None
    return (
        f"{quote(name)} alone separates the two values of {target}: it puts "
        f"{percent(max(auc, 1 - auc))} of the pairs of rows with different values in order."
    )


def _agreement(data: Evidence, labels: pd.Series) -> str:
    commoner = data.y.groupby(labels).transform("mean").round()
    return f"the value of {quote(data.target)} in {percent((commoner == data.y).mean())} of rows"


def _formula(data: Evidence, names: list[Hashable]) -> Iterator[Finding]:
    X, y = data.numbers[names].dropna(axis=1), data.y
    parts, how = _exact_parts(X, y), "a weighted sum"
    if not parts and y.min() > 0:  # logarithms turn a product into a sum
        parts, how = _exact_parts(np.log(X.loc[:, X.min() > 0]), np.log(y)), "a product of powers"
    if parts and all(map(data.model.uses, parts)):
        text = (
            f"{quote(data.target)} is almost exactly {how} of {listed(map(quote, parts), 6)}. "
            + ADVICE.format("these features are")
        )
        yield warning("leak", text, parts)


def _exact_parts(X: pd.DataFrame, y: pd.Series) -> list[Hashable]:
    X = X.loc[:, X.std() > 0]
    if not 0 < 2 * X.shape[1] < len(y):  # enough columns can fit anything
        return []
    Z, z = (X - X.mean()) / X.std(), (y - y.mean()) / y.std()
    weights = np.linalg.lstsq(Z, z, rcond=None)[0]
    is_exact = (z - Z @ weights).var() < 1 - EXACT_SHARE
    return list(X.columns[np.abs(weights) > 0.005]) if is_exact else []


def collinear(data: Evidence) -> Iterator[Finding]:
    """Features so alike that the model's weight or rank for each of them means little."""
    names = [name for name in data.model.features if name in data.numbers and name != data.target]
    X = data.numbers[names]
    X = X.loc[:, (X.std() > 0) & (X.count() >= max(FEWEST_ROWS, len(X) / 2))]
    if X.shape[1] < 2:
        return
    r = X.corr(min_periods=FEWEST_ROWS).abs().mask(np.eye(X.shape[1], dtype=bool))
    alike = list(r.columns[r.max() >= COLLINEAR])
    if not alike:
        return
    weakest = r.loc[alike, alike].min().min()
    if len(alike) == 2:
        measured = f"their correlation is {_correlation(X[alike].corr().iloc[0, 1])}"
    elif weakest >= COLLINEAR:
        measured = f"every pair has a correlation of at least {_correlation(weakest)} in size"
    else:
        measured = f"each has a correlation of at least {COLLINEAR} in size with another"
    text = (
        f"{listed(map(quote, alike), 4)} are closely related: {measured}. The predictions can "
        "still be good, but the separate effect or rank of each of these features means little."
    )
    is_widespread = len(alike) > max(3, len(data.model.features) / 2)
    yield Finding("collinear", text, is_widespread, tuple(alike))


def _correlation(r: float) -> str:
    """Cut to three decimals, so that only an exact match reads as 1."""
    return f"{np.trunc(round(r * 1000, 6)) / 1000:g}".replace("-", "−")
