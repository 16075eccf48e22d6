"""Every regression score at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from course_lib import metrics
from course_lib.numerics.guards.scores import UndefinedMetric

if TYPE_CHECKING:
    import pandas as pd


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

    scores = {"RSS": metrics.rss, "MSE": metrics.mse, "RMSE": metrics.rmse, "MAE": metrics.mae}
    scores |= {"MAPE (%)": metrics.mape, "R2": metrics.r2}
    if n_features is not None:
        scores["adjusted R2"] = partial(metrics.adjusted_r2, n_features=n_features)
    models = dict(y_pred) if isinstance(y_pred, (Mapping, pd.DataFrame)) else {"model": y_pred}
    rows = [[_entry(score, y_true, each) for score in scores.values()] for each in models.values()]
    return pd.DataFrame(rows, index=list(models), columns=list(scores))


def _entry(score: Callable[[Any, Any], float], y_true: Any, y_pred: Any) -> float | str:
    try:
        return score(y_true, y_pred)
    except UndefinedMetric:
        return "undefined"
