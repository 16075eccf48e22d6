"""Asking any scikit-learn model for its predictions, as one number for each row."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted
from course_lib.data.wording import quoted

PROBE_ROWS = 200


class Predictor:
    """A fitted model, and the columns of `train` that it takes. `others` are the group and time."""

    def __init__(
        self, model: Any, train: pd.DataFrame, target: Hashable, others: list[Hashable]
    ) -> None:
        _require_fitted(model)
        self.model, self.train = model, train
        self.classes = list(getattr(model, "classes_", []))
        self.gives_probabilities = bool(self.classes) and hasattr(model, "predict_proba")
        if self.classes and (len(self.classes) != 2 or np.ndim(self.classes[0])):
            raise ValueError(
                "audit takes a regressor, or a classifier with two classes. "
                f"This model has the classes {quoted(self.classes)}."
            )
        self.first_step = _first_step(model)
        self.features = self._features(train.drop(columns=[target]), others)

    def __call__(self, rows: pd.DataFrame) -> Vector:
        """The predicted amount, or the probability of the second class (0 or 1 if it has none)."""
        X = self._as_fitted(rows[self.features].copy())
        try:
            answers = np.asarray(
                self.model.predict_proba(X)[:, 1]
                if self.gives_probabilities
                else self.model.predict(X)
            )
        except Exception as error:
            raise ValueError(
                f"The model could not predict from the columns {quoted(self.features)}. Give audit "
                "the tables in the form that the model was fitted to, or put the steps that "
                f"prepare them into a pipeline with the model. The model said: {error}"
            ) from error
        if answers.size != len(rows):
            raise ValueError("audit takes a model that predicts one target for each row.")
        if self.classes and not self.gives_probabilities:
            answers = answers == self.classes[1]
        return answers.astype(float).ravel()

    def uses(self, name: Hashable) -> bool:
        """Whether predictions change when this column is shuffled. A pipeline may drop a column."""
        if name not in self.features:
            return False
        rows = self.train.sample(min(len(self.train), PROBE_ROWS), random_state=0)
        shuffled = rows.copy()
        shuffled[name] = rows[name].array[::-1]
        try:
            return not np.allclose(self(rows), self(shuffled), rtol=1e-12, atol=0)
        except ValueError:  # only a model that reads the column can refuse its new values
            return True

    def _features(self, table: pd.DataFrame, others: list[Hashable]) -> list[Hashable]:
        if hasattr(self.first_step, "feature_names_in_"):
            return list(self.first_step.feature_names_in_)
        if hasattr(self.first_step, "build_analyzer"):
            count = 1
        else:
            count = getattr(self.first_step, "n_features_in_", table.shape[1])
        for candidate in (table, table.drop(columns=others)):
            if candidate.shape[1] == count:
                return list(candidate.columns)
        raise ValueError(
            f"The model was fitted to {counted(count, 'column')} with no names, but besides the "
            f"target, train has {table.shape[1]}: {quoted(table.columns)}. Fit it to a DataFrame, "
            "or give audit only the model's columns, in the same order, and the target."
        )

    def _as_fitted(self, X: pd.DataFrame) -> Any:
        """The features in the form that the model was fitted to: a table, text or an array."""
        step = self.first_step
        if hasattr(step, "build_analyzer"):  # it counts the words in one column of text
            return X.iloc[:, 0]
        has_names = hasattr(step, "feature_names_in_")
        return X.to_numpy() if hasattr(step, "n_features_in_") and not has_names else X


def _first_step(model: Any) -> Any:
    """The part of the model that receives the table."""
    model = getattr(model, "best_estimator_", model)
    if isinstance(model, Pipeline):
        steps = [step for _, step in model.steps if step not in (None, "passthrough")]
        return _first_step(steps[0])
    return model


def _require_fitted(model: Any) -> None:
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(
            "The first argument of audit must be a fitted scikit-learn model or pipeline, as in "
            'audit(model, train, test, target="price").'
        )
    if not hasattr(model, "__sklearn_tags__"):
        return
    if model.__sklearn_tags__().estimator_type not in ("regressor", "classifier", None):
        raise TypeError("audit takes a regressor, or a classifier with two classes.")
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise ValueError("The model is not fitted. Fit it to the training rows first.") from None
