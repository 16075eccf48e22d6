"""Cross-validation: score each part of the rows in turn, with a model fitted to the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.common.inputs import whole_number
from course_lib.selection.refitting import as_table, fit_and_predict, is_classifier
from course_lib.selection.splits import Rows, folds, shuffled, take

if TYPE_CHECKING:
    import pandas as pd

Metric = Callable[[Any, Any], float]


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
        pool = train if ordered else train[shuffled(len(train), seed + fold + 1)]
        for total, size in zip(totals, sizes, strict=True):
            used = pool[-size:]
            predicted = fit_and_predict(model, X, y, used, np.concatenate([used, test]))
            total += score(take(y, used), predicted[:size]), score(take(y, test), predicted[size:])
    index = pd.Index(sizes, name="rows")
    return pd.DataFrame(totals / len(splits), index=index, columns=["train", "validation"])


def _usual_metric(model: Any) -> Metric:
    return metrics.accuracy if is_classifier(model) else metrics.rmse
