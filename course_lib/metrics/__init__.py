"""Scores that say how good predictions are. Each takes the actual values first.

The regression scores work on residuals divided by a `unit` near the largest of them, and put the
unit back at the end. That changes no digit, and keeps the squares of very large or very small
numbers within what a float can hold.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from course_lib.common.arrays import Vector
from course_lib.common.inputs import as_pair, whole_number
from course_lib.metrics.classification import accuracy, confusion_matrix, precision, recall
from course_lib.metrics.undefined import UndefinedMetric

if TYPE_CHECKING:
    import pandas as pd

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


def rss(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The residual sum of squares, in the units of y squared. It grows with the number of rows.

    >>> rss([3, 5, 7, 9], [2, 5, 7, 12])
    10.0
    """
    residuals, unit = _residuals(y_true, y_pred)
    return _finite(float(np.sum(residuals**2)) * unit * unit, "RSS")


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean squared error, in the units of y squared.

    >>> mse([3, 5, 7, 9], [2, 5, 7, 12])
    2.5
    """
    residuals, unit = _residuals(y_true, y_pred)
    return _finite(float(np.mean(residuals**2)) * unit * unit, "MSE")


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The root of the mean squared error: a typical miss in the units of y, led by large ones.

    >>> rmse([3, 5, 7, 9], [3, 5, 7, 13])
    2.0
    """
    residuals, unit = _residuals(y_true, y_pred)
    return _finite(math.sqrt(np.mean(residuals**2)) * unit, "RMSE")


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean absolute error: the average miss, in the units of y.

    >>> mae([3, 5, 7, 9], [3, 5, 7, 13])
    1.0
    """
    residuals, unit = _residuals(y_true, y_pred)
    return _finite(float(np.mean(np.abs(residuals))) * unit, "MAE")


def mape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean absolute percentage error, in percent. Undefined if an actual value is zero.

    >>> mape([10, 20], [15, 20])
    25.0
    """
    actual, predicted = as_pair(y_true, y_pred)
    if (zeros := np.flatnonzero(actual == 0)).size:
        raise UndefinedMetric(
            "MAPE is undefined here: it divides by each actual value, and y_true is zero in "
            f"row {zeros[0]} (counting from 0). Use MAE or RMSE instead."
        )
    unit = np.ldexp(0.5, np.frexp(actual)[1])  # Here each row has its own.
    with np.errstate(over="ignore"):
        actual, predicted = actual / unit, predicted / unit
        return _finite(100 * float(np.mean(np.abs((actual - predicted) / actual))), "MAPE")


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """R squared: 1 for perfect predictions, 0 for those as good as the mean, negative for worse.

    Undefined if the actual values are all the same.

    >>> round(r2([3, 5, 7, 9], [10, 10, 10, 10]), 6)
    -3.2
    """
    actual, predicted = as_pair(y_true, y_pred)
    low, high = float(actual.min()), float(actual.max())
    if high <= math.nextafter(low, math.inf):  # 0.1 + 0.2 and 0.3 differ only by rounding.
        raise UndefinedMetric(
            "R2 is undefined here: it compares the errors with the spread of y_true, and y_true "
            f"is constant (every value is {low:g}). Use MAE or RMSE instead."
        )
    residuals, unit = _difference(actual, predicted)
    spread, spread_unit = _difference(actual, actual[:1])
    unexplained = float(np.sum(residuals**2) / np.sum((spread - spread.mean()) ** 2))
    units = unit / spread_unit if unexplained else 1
    return _finite(1 - unexplained * units * units, "R2")


def adjusted_r2(y_true: ArrayLike, y_pred: ArrayLike, n_features: int) -> float:
    """R squared on the training rows, marked down for each feature (the intercept is not one).

    >>> round(adjusted_r2([1, 3, 3, 2, 5], [1.2, 2.0, 3.6, 2.8, 4.4], n_features=1), 4)
    0.6364
    """
    actual, predicted = as_pair(y_true, y_pred)
    n, p = len(actual), whole_number(n_features, "n_features")
    if n <= p + 1:
        raise UndefinedMetric(
            f"Adjusted R2 is undefined here: with n_features={p} it needs at least {p + 2} rows, "
            f"and y_true has {n}."
        )
    return _finite(1 - (1 - r2(actual, predicted)) * (n - 1) / (n - p - 1), "Adjusted R2")


def table(
    y_true: ArrayLike,
    y_pred: ArrayLike | Mapping[str, ArrayLike],
    n_features: int | None = None,
) -> pd.DataFrame:
    """Every regression score: a row for `y_pred`, or for each entry of `{name: predictions}`.

    A score with no value on this data reads "undefined". `n_features` adds adjusted R2.

    >>> table([0, 2], {"exact": [0, 2], "mean": [1, 1]})
           RSS  MSE  RMSE  MAE   MAPE (%)   R2
    exact  0.0  0.0   0.0  0.0  undefined  1.0
    mean   2.0  1.0   1.0  1.0  undefined  0.0
    """
    import pandas as pd

    scores: dict[str, Callable[[Any, Any], float]]
    scores = {"RSS": rss, "MSE": mse, "RMSE": rmse, "MAE": mae, "MAPE (%)": mape, "R2": r2}
    if n_features is not None:
        scores["adjusted R2"] = partial(adjusted_r2, n_features=n_features)
    models = dict(y_pred) if isinstance(y_pred, (Mapping, pd.DataFrame)) else {"model": y_pred}
    rows = [[_entry(score, y_true, each) for score in scores.values()] for each in models.values()]
    return pd.DataFrame(rows, index=list(models), columns=list(scores))


def _entry(score: Callable[[Any, Any], float], y_true: Any, y_pred: Any) -> float | str:
    try:
        return score(y_true, y_pred)
    except UndefinedMetric:
        return "undefined"


def _residuals(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Vector, float]:
    return _difference(*as_pair(y_true, y_pred))


def _difference(a: Vector, b: Vector) -> tuple[Vector, float]:
    """(a - b) / unit, and the unit: a power of two, so that dividing by it is exact."""
    with np.errstate(over="ignore"):
        difference = a - b
    largest = float(np.abs(difference).max())
    if largest == math.inf:
        unit = 2.0**1023
        return a / unit - b / unit, unit
    unit = math.ldexp(0.5, math.frexp(largest)[1])
    return difference / unit, unit


def _finite(score: float, name: str) -> float:
    if not math.isfinite(score):
        raise UndefinedMetric(
            f"{name} is too large to compute: its size passes 1e308, the largest float. "
            "Check the predictions, or measure y in larger units."
        )
    return score
