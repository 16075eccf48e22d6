"""Fit a fresh copy of any model to some of the rows, as each fold of cross-validation does."""

from copy import deepcopy
from typing import Any

import numpy as np

from course_lib.models.base import Estimator, Regressor
from course_lib.numerics.rank import dependent_columns
from course_lib.selection.splits import Rows, paired, take


def as_table(X: Any, y: Any) -> tuple[Any, Any]:
    """X with a column for each feature and y as one column, the way scikit-learn wants them."""
    X, y = paired(X, y)
    if X.ndim == 1:
        X = X.to_frame() if hasattr(X, "iloc") else X[:, np.newaxis]
    return X, y.squeeze(axis=1) if y.shape[1:] == (1,) else y


def is_classifier(model: Any) -> bool:
    """Whether the model predicts labels."""
    if isinstance(model, Estimator):
        return not isinstance(model, Regressor)
    tags = getattr(fresh_copy(model), "__sklearn_tags__", None)
    return tags is not None and tags().estimator_type == "classifier"


def fresh_copy(model: Any) -> Any:
    """A model with the same settings, which remembers nothing of an earlier fit."""
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise ValueError(
            "model needs fit and predict methods. Pass one such as LinearRegression(), "
            "with its brackets."
        )
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    if hasattr(model, "get_params"):
        return type(model)(**deepcopy(model.get_params(deep=False)))
    return deepcopy(model)


def fit_and_predict(model: Any, X: Any, y: Any, train: Rows, test: Rows) -> Any:
    """Predict the `test` rows with a copy of the model fitted to the `train` rows."""
    try:
        return _attempt(model, X, y, train, test)
    except ValueError as error:
        refusal = error
    # A fault in the data itself, such as a duplicated column or a missing value, raises here too,
    # and its message then counts rows and columns as the user does.
    everything = np.arange(len(y))
    _attempt(model, X, y, everything, test)

    useful = _useful_columns(X, train, getattr(model, "fit_intercept", True))
    if len(train) > 1 and len(useful) < X.shape[1]:
        if not useful:
            return np.full(len(test), _guess_without_features(model, take(y, train)))
        try:
            return _attempt(model, X.take(useful, axis=1), y, train, test)
        except ValueError as error:
            refusal = error
    raise ValueError(
        f"The model fits all {len(y)} rows, but fails when trained on {len(train)} of them. "
        f"Train on more rows, or use a simpler model. The reason: {refusal}"
    )


def _attempt(model: Any, X: Any, y: Any, train: Rows, test: Rows) -> Any:
    copy = fresh_copy(model)
    copy.fit(take(X, train), take(y, train))
    return np.asarray(copy.predict(take(X, test)))


def _useful_columns(X: Any, train: Rows, intercept: bool) -> list[int]:
    """The positions of the columns that are not redundant in the training rows.

    Without its category, an indicator is constant. Without the baseline category, the others add
    up to one; the commonest of them then goes, and so becomes the new baseline.
    """
    table = np.asarray(X)
    numeric = [j for j in range(X.shape[1]) if _is_numeric(table[:, j])]
    whole = table[:, numeric].astype(float)
    part = whole[train]
    is_high = whole == whole.max(axis=0)
    is_indicator = (is_high | (whole == whole.min(axis=0))).all(axis=0)

    dropped = (part == (part[0] if intercept else 0)).all(axis=0)
    indicators = np.flatnonzero(is_indicator & ~dropped)
    rows_in_category = is_high[train][:, indicators].sum(axis=0)
    rarest_first = indicators[np.argsort(rows_in_category, kind="stable")]
    dependent = list(dependent_columns(part[:, rarest_first], intercept))
    dropped[rarest_first[dependent]] = True
    redundant = {numeric[j] for j in np.flatnonzero(dropped)}
    return [j for j in range(X.shape[1]) if j not in redundant]


def _is_numeric(column: Any) -> bool:
    try:
        return bool(np.isfinite(column.astype(float)).all())
    except (TypeError, ValueError):
        return False


def _guess_without_features(model: Any, y: Any) -> Any:
    """The commonest label, or the mean target: the prediction when no feature varies."""
    if is_classifier(model):
        labels, counts = np.unique(y, return_counts=True)
        return labels[counts.argmax()]
    return np.mean(np.asarray(y, dtype=float)) if getattr(model, "fit_intercept", True) else 0.0
