"""Splits and cross-validation: score a model on rows that it was not fitted to.

Rows are shuffled with a seed, since files are often sorted. For rows in time order, pass
`ordered=True`: the model then always trains on the past and is tested on what follows.

Any model with `fit` and `predict` will do, including scikit-learn's. Each fold fits a fresh copy,
so the model you pass is left as it was.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.common.inputs import positive_number, true_or_false, whole_number
from course_lib.selection.refitting import (
    Rows,
    as_table,
    fit_and_predict,
    is_classifier,
    paired,
    take,
)

if TYPE_CHECKING:
    import pandas as pd

Metric = Callable[[Any, Any], float]

MAX_FOLD_ROWS = 200_000_000  # k times n


def train_test_split(
    X: Any, y: Any, test_fraction: float = 0.25, seed: int = 0, ordered: bool = False
) -> tuple[Any, Any, Any, Any]:
    """Set some rows aside for testing. Returns X_train, X_test, y_train, y_test.

    The number of test rows is rounded up. DataFrames and Series stay what they are.

    >>> train_test_split([1, 2, 3, 4], [3, 5, 7, 9], ordered=True)
    (array([1, 2, 3]), array([4]), array([3, 5, 7]), array([9]))
    """
    X, y = paired(X, y)
    n = len(y)
    fraction = positive_number(test_fraction, "test_fraction")
    n_test = max(1, math.ceil(round(min(fraction, 1) * n, 6)))  # 0.07 * 100 is 7.000000000000001
    if n_test >= n:
        raise ValueError(
            f"A test_fraction of {fraction:g} leaves none of the {n} rows for training. "
            "Use a fraction between 0 and 1, such as 0.25, and at least two rows."
        )
    order = np.arange(n) if true_or_false(ordered, "ordered") else _shuffled(n, seed)
    train, test = order[:-n_test], order[-n_test:]
    return take(X, train), take(X, test), take(y, train), take(y, test)


def folds(n: int, k: int = 5, seed: int = 0, ordered: bool = False) -> list[tuple[Rows, Rows]]:
    """k pairs of (training rows, test rows), as positions among n rows.

    Shuffled, every row is tested once. Ordered, the rows are cut into k + 1 blocks, and each block
    but the first is tested by training on all the blocks before it.

    >>> folds(6, k=2, ordered=True)
    [(array([0, 1]), array([2, 3])), (array([0, 1, 2, 3]), array([4, 5]))]
    """
    n, k = whole_number(n, "n", 1, MAX_FOLD_ROWS), whole_number(k, "k", 2, MAX_FOLD_ROWS)
    blocks = k + 1 if true_or_false(ordered, "ordered") else k
    if n < blocks:
        raise ValueError(f"{k} folds need at least {blocks} rows, but there are {n}. Lower k.")
    if k * n > MAX_FOLD_ROWS:
        raise ValueError(
            f"{k:,} folds of {n:,} rows pass the limit of {MAX_FOLD_ROWS:,} rows over all folds. "
            "Lower k: 5 or 10 is usual."
        )
    if ordered:
        size = n // blocks
        return [
            (np.arange(cut), np.arange(cut, cut + size)) for cut in range(n - k * size, n, size)
        ]
    tests = np.array_split(_shuffled(n, seed), k)
    return [(np.delete(np.arange(n), test), np.sort(test)) for test in tests]


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    k: int = 5,
    metric: Metric | None = None,
    seed: int = 0,
    ordered: bool = False,
) -> Vector:
    """The score of each of k folds, from a copy of the model fitted to that fold's training rows.

    `metric(y_true, y_pred)` is RMSE by default, or accuracy for a classifier. If a fold's training
    rows lack a rare category, and the model needs it, that fold fits without the column.

    >>> from course_lib import LinearRegression
    >>> x = np.arange(10)
    >>> cross_validate(LinearRegression(), x, 1 + 2 * x).round(9)
    array([0., 0., 0., 0., 0.])
    """
    X, y = as_table(X, y)
    score = metric or _usual_metric(model)
    return np.array(
        [
            score(take(y, test), fit_and_predict(model, X, y, train, test))
            for train, test in folds(len(y), k, seed, ordered)
        ],
        dtype=float,
    )


def held_out_predictions(
    model: Any, X: Any, y: Any, k: int = 5, seed: int = 0, ordered: bool = False
) -> tuple[Rows, Any]:
    """(rows, predictions): each row, in order, predicted by the fold that did not train on it.

    With `ordered=True` the first block is missing from `rows`, as nothing comes before it.

    >>> from course_lib import LinearRegression
    >>> held_out_predictions(LinearRegression(), [1, 2, 3, 4], [3, 5, 7, 9], k=2, ordered=True)
    (array([2, 3]), array([7., 9.]))
    """
    X, y = as_table(X, y)
    splits = folds(len(y), k, seed, ordered)
    rows = np.concatenate([test for _, test in splits])
    predictions = np.concatenate([fit_and_predict(model, X, y, *split) for split in splits])
    order = np.argsort(rows)
    return rows[order], predictions[order]


def learning_curve(
    model: Any,
    X: Any,
    y: Any,
    sizes: Iterable[int],
    k: int = 5,
    metric: Metric | None = None,
    seed: int = 0,
    ordered: bool = False,
) -> pd.DataFrame:
    """How the scores change with the number of training rows, averaged over k folds.

    The table has a row for each of `sizes`, and the columns `train` and `validation`. Each fold
    trains on a random sample of its training rows or, if `ordered`, on the latest of them.

    >>> from course_lib import LinearRegression
    >>> x = np.arange(20)
    >>> learning_curve(LinearRegression(), x, 1 + 2 * x, sizes=[4, 16]).round(9)
          train  validation
    rows
    4       0.0         0.0
    16      0.0         0.0
    """
    import pandas as pd

    X, y = as_table(X, y)
    score = metric or _usual_metric(model)
    splits = folds(len(y), k, seed, ordered)
    most = min(len(train) for train, _ in splits)
    sizes = [whole_number(size, "Each size (in training rows)", 1, most) for size in sizes]
    totals = np.zeros((len(sizes), 2))
    for fold, (train, test) in enumerate(splits):
        pool = train if ordered else train[_shuffled(len(train), seed + fold + 1)]
        for total, size in zip(totals, sizes, strict=True):
            used = pool[-size:]
            predicted = fit_and_predict(model, X, y, used, np.concatenate([used, test]))
            total += score(take(y, used), predicted[:size]), score(take(y, test), predicted[size:])
    index = pd.Index(sizes, name="rows")
    return pd.DataFrame(totals / len(splits), index=index, columns=["train", "validation"])


def _shuffled(n: int, seed: int) -> Rows:
    return np.random.default_rng(whole_number(seed, "seed")).permutation(n)


def _usual_metric(model: Any) -> Metric:
    return metrics.accuracy if is_classifier(model) else metrics.rmse
