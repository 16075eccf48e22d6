"""Which columns repeat each other, and which give the target away. All from correlations."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Matrix

EXACT = 1e-11  # a share of a column's variance that is only rounding
ALONE = 0.98  # an R2 that is suspicious from one feature
TOGETHER = 0.999  # and from several
MOST_GROUPS = 3


def varying(X: pd.DataFrame) -> pd.DataFrame:
    """The columns that are not constant."""
    return X.loc[:, X.max() > X.min()]


def correlations(*parts: Any) -> Matrix:
    """The correlation of each column with each other, in tables or Series set side by side."""
    return np.atleast_2d(np.corrcoef(np.column_stack(parts), rowvar=False))


def is_wide(X: pd.DataFrame) -> bool:
    """Whether the rows are too few to settle a weight for each column and an intercept."""
    return X.shape[1] >= len(X)


def _without(left: Matrix, j: int) -> Matrix:
    """The covariances that are left once column j has explained all that it can."""
    return left - np.outer(left[j], left[j] / left[j, j])


def independent_columns(X: pd.DataFrame) -> list[Any]:
    """The columns that are not constant, and not a weighted sum of those before them.

    With more columns than rows, some are always sums of others, so only plain repeats go.

    >>> independent_columns(pd.DataFrame({"m": [1, 2, 4], "cm": [100, 200, 400], "one": 1}))
    ['m']
    """
    X = varying(X)
    if X.empty:
        raise ValueError("No feature varies among the training rows. Choose other FEATURES.")
    left = correlations(X)
    if is_wide(X):
        return list(X.columns[~np.tril(left**2 > 1 - EXACT, -1).any(axis=1)])
    kept = []
    for name in X.columns:
        if is_new := left[0, 0] > EXACT:
            kept.append(name)
        left = (_without(left, 0) if is_new else left)[1:, 1:]
    return kept


def inflation(X: pd.DataFrame) -> pd.Series:
    """The VIF of each of some independent columns.

    >>> inflation(pd.DataFrame({"a": [1, 2, 3, 4], "b": [1, 3, 2, 4]})).round(2).tolist()
    [2.78, 2.78]
    """
    return pd.Series(np.diag(np.linalg.inv(correlations(X))), X.columns)


def lone_giveaways(X: pd.DataFrame, y: pd.Series) -> list[Any]:
    """The columns that follow the target almost exactly, along a line or a steady curve."""
    X, few = varying(X), slice(None, None, max(1, len(y) // 5000))
    ranks = varying(X.iloc[few]).rank()
    r = X.corrwith(y).abs()
    if y.iloc[few].nunique() > 1:
        r = np.fmax(r, ranks.corrwith(y.iloc[few].rank()).abs().reindex(r.index))
    return list(r.index[r**2 >= ALONE])


def joint_giveaways(X: pd.DataFrame, y: pd.Series) -> list[list[Any]]:
    """Separate groups of columns, each of which adds or multiplies up to the target.

    >>> X = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (40, 3)), columns=list("abc"))
    >>> joint_giveaways(X, X["a"] + X["c"]), joint_giveaways(X, X["a"] / X["b"])
    ([['a', 'c']], [['a', 'b']])
    """
    X, groups = varying(X), list[list[Any]]()
    while len(groups) < MOST_GROUPS:
        parts = _parts(X, y)
        if not parts and y.min() > 0:  # logarithms turn a product into a sum
            parts = _parts(varying(np.log(X.loc[:, X.min() > 0])), np.log(y))
        if not parts:
            break
        groups.append(parts)
        X = X.drop(columns=parts)
    return groups


def _parts(X: pd.DataFrame, y: pd.Series) -> list[Any]:
    """Add the most helpful column until the target is explained, then remove those not needed."""
    n, p = X.shape
    if p < 2:
        return []
    left = whole = correlations(X, y)
    chosen: list[int] = []
    most = p if 2 * p < n else min(p, n // 4)  # given enough columns, luck explains anything
    while left[p, p] > 1 - TOGETHER:
        own = np.diag(left)[:p]
        if len(chosen) == most or own.max() <= EXACT:
            return []
        chosen.append(int(np.argmax(left[p, :p] ** 2 / np.where(own > EXACT, own, np.inf))))
        left = _without(left, chosen[-1])
    for j in chosen[::-1]:
        rest = [i for i in chosen if i != j]
        with_target = whole[rest, p]
        if with_target @ np.linalg.solve(whole[np.ix_(rest, rest)], with_target) >= TOGETHER:
            chosen = rest
    return list(X.columns[sorted(chosen)])
