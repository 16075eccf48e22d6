"""Scores that say how good predictions are. Each takes the actual values first.

`metrics.r2??` shows a formula, which you can paste into a cell and change. Called from here, it
also takes lists and tables, and says so when the score has no value.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np  # noqa: F401  (for the examples in the docstrings)
from numpy.typing import ArrayLike

from course_lib.metrics import classification, regression
from course_lib.numerics.guards import guarded, scores
from course_lib.numerics.guards.scores import UndefinedMetric

if TYPE_CHECKING:
    import pandas as pd

rss = guarded(regression.rss, scores.of_squares)
mse = guarded(regression.mse, scores.of_squares)
rmse = guarded(regression.rmse, scores.of_residuals)
mae = guarded(regression.mae, scores.of_residuals)
mape = guarded(regression.mape, scores.mape)
r2 = guarded(regression.r2, scores.r2)
adjusted_r2 = guarded(regression.adjusted_r2, scores.adjusted_r2)
accuracy = guarded(classification.accuracy, scores.accuracy)
precision = guarded(classification.precision, scores.precision)
recall = guarded(classification.recall, scores.recall)
confusion_matrix = guarded(classification.confusion_matrix, scores.confusion_matrix)

__all__ = [
    "UndefinedMetric",
    "accuracy",
    "adjusted_r2",
    "confusion_matrix",
    "mae",
    "mape",
    "mse",
    "precision",
    "r2",
    "recall",
    "rmse",
    "rss",
    "table",
]


def table(
    y_true: ArrayLike,
    y_pred: ArrayLike | Mapping[str, ArrayLike],
    n_features: int | None = None,
) -> "pd.DataFrame":
    """Every regression score: a row for `y_pred`, or for each entry of `{name: predictions}`.

    A score with no value on this data reads "undefined". `n_features` adds adjusted R2.

    >>> table([0, 2], {"exact": [0, 2], "mean": [1, 1]})
           RSS  MSE  RMSE  MAE   MAPE (%)   R2
    exact  0.0  0.0   0.0  0.0  undefined  1.0
    mean   2.0  1.0   1.0  1.0  undefined  0.0
    """
    import pandas as pd

    columns = {"RSS": rss, "MSE": mse, "RMSE": rmse, "MAE": mae}
    columns |= {"MAPE (%)": mape, "R2": r2}
    if n_features is not None:
        columns["adjusted R2"] = partial(adjusted_r2, n_features=n_features)
    models = dict(y_pred) if isinstance(y_pred, (Mapping, pd.DataFrame)) else {"model": y_pred}
    rows = [[_entry(score, y_true, each) for score in columns.values()] for each in models.values()]
    return pd.DataFrame(rows, index=list(models), columns=list(columns))


def _entry(score: Callable[[Any, Any], float], y_true: Any, y_pred: Any) -> float | str:
    try:
        return score(y_true, y_pred)
    except UndefinedMetric:
        return "undefined"
