"""Get predictions for a table from any fitted scikit-learn or statsmodels model."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted
from course_lib.practice.display import code
from course_lib.practice.labs.faults import Fault, named, wrong_kind


def from_statsmodels(model: Any) -> bool:
    return hasattr(model, "params") and hasattr(getattr(model, "model", None), "exog")


def require_fitted(model: Any) -> None:
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    if from_statsmodels(model):
        return
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise wrong_kind(model, "a fitted model")
    if hasattr(model, "exog"):
        message = "This is a statsmodels model before fitting. Keep what its `.fit()` returns."
        raise Fault("not_fitted", message)
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise Fault("not_fitted", "This model has not been fitted yet. Call its `fit`.") from None


def formula_of(model: Any) -> str:
    return str(getattr(model.model, "formula", None) or "") if from_statsmodels(model) else ""


def _dummy_source(name: str, rows: pd.DataFrame) -> tuple[str, str] | None:
    """The column and the level that a name from `get_dummies` stands for."""
    for column in sorted(rows, key=lambda column: not name.startswith(f"{column}_")):
        level = name.removeprefix(f"{column}_")
        if (rows[column].astype(str) == level).any():
            return column, level
    return None


def inputs(model: Any, rows: pd.DataFrame) -> list[str] | None:
    """The names of the columns that a model takes, or None if it was fitted on an array."""
    if formula := formula_of(model):
        right = formula.partition("~")[2]
        return [name for name in rows if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", right)]
    if from_statsmodels(model):
        has_names = isinstance(model.model.data.orig_exog, pd.DataFrame | pd.Series)
        return [name for name in model.model.exog_names if name != "const"] if has_names else None
    return list(model.feature_names_in_) if hasattr(model, "feature_names_in_") else None


def sources(names: Sequence[str], rows: pd.DataFrame) -> set[str]:
    """The columns of the table that these inputs come from."""
    found = set()
    for name in names:
        dummy = None if name in rows else _dummy_source(name, rows)
        found.add(dummy[0] if dummy else name)
    return found


def table_for(model: Any, rows: pd.DataFrame, features: Sequence[str] = ()) -> Any:
    """The rows as this model wants them. One fitted on an array gets the columns `features`."""
    if formula := formula_of(model):
        words = set(re.findall(r"\w+", formula.partition("~")[2]))
        if unknown := sorted(words & set(model.model.data.frame) - set(rows)):
            raise _unknown(unknown[0])
        return rows
    own = inputs(model, rows)
    columns = {}
    for place, name in enumerate(features if own is None else own):
        if name in rows:
            columns[name] = rows[name]
        elif source := _dummy_source(name, rows):
            columns[name] = (rows[source[0]].astype(str) == source[1]).astype(float)
        elif own and len(own) == len(features) and features[place] in set(rows) - set(own):
            columns[name] = rows[features[place]]  # perhaps that column, under another name
        else:
            raise _unknown(name)
    table = pd.DataFrame(columns, index=rows.index)
    if from_statsmodels(model):
        array, place = table.to_numpy(dtype=float), model.model.data.const_idx
        _require_width(table, model.model.exog.shape[1] - (place is not None))
        return array if place is None else np.insert(array, place, 1.0, axis=1)
    _require_width(table, getattr(model, "n_features_in_", table.shape[1]))
    return table.to_numpy() if own is None else table


def _unknown(name: str) -> Fault:
    return Fault(
        "unknown_feature",
        f"Your model takes {named([name])}, which is not a column of this step's table, so the "
        "check cannot try it. Fit it on the table's own columns, and make any others inside the "
        "pipeline or the formula.",
    )


def _require_width(table: pd.DataFrame, width: int) -> None:
    if width != table.shape[1]:
        raise Fault(
            "wrong_features",
            f"Your model takes {counted(width, 'column')} with no names, and this step has "
            f"{counted(table.shape[1], 'feature')}, so the check cannot try it. Fit it on the "
            "table's own columns, and make any others inside a pipeline.",
        )


def outputs(model: Any, table: Any) -> Vector:
    """Predictions; for a classifier, the last class's probability; for a transformer, its table."""
    try:
        if hasattr(model, "predict_proba"):
            made = model.predict_proba(table)[:, -1]
        elif hasattr(model, "decision_function"):
            made = model.decision_function(table)
        else:
            made = model.predict(table) if hasattr(model, "predict") else model.transform(table)
    except ValueError as error:
        said = code(str(error).partition("\n")[0])
        raise Fault(
            "cannot_predict",
            f"Given the table's rows as they are, your model stops with {said}. Any filling or "
            "encoding must happen inside the pipeline, so that new rows get it too.",
        ) from None
    return np.asarray(made.toarray() if hasattr(made, "toarray") else made, dtype=float).ravel()


def alike(got: Vector, wanted: Vector, tolerance: float) -> bool:
    """Whether predictions typically differ by no more than a share of their spread."""
    if got.shape != wanted.shape or (np.isnan(got) != np.isnan(wanted)).any():
        return False
    slack = tolerance * np.nanstd(wanted) + 1e-9 * np.nanmax(np.abs(wanted))
    return bool(np.sqrt(np.nanmean((got - wanted) ** 2)) <= slack)


def rmse(actual: pd.Series, made: Vector) -> float:
    """The root mean squared error. For classes, it is that of the last class's probability."""
    if not pd.api.types.is_numeric_dtype(actual):
        actual = actual == max(actual)
    return float(np.sqrt(np.mean((actual.to_numpy(dtype=float) - made) ** 2)))


def unwrapped(model: Any) -> Any:
    """The fitted model inside a search or a `TransformedTargetRegressor`, or else the model."""
    inner = getattr(model, "best_estimator_", getattr(model, "regressor_", None))
    return model if inner is None else unwrapped(inner)


def parts(model: Any) -> Iterator[Any]:
    """A scikit-learn model, and every step of the pipelines and transformers inside it."""
    yield (model := unwrapped(model))
    for _, part, *_ in getattr(model, "steps", getattr(model, "transformers_", [])):
        yield from parts(part)


def predictions(model: Any, rows: pd.DataFrame, features: Sequence[str] = ()) -> Vector:
    """Any fitted model's predictions for a table, for use in a step's own rules."""
    require_fitted(model)
    return outputs(model, table_for(model, rows, features))
