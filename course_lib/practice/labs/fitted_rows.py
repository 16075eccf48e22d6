"""Find out which rows a learner's model was fitted on, by fitting it again and comparing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import number
from course_lib.practice.labs.faults import USUAL, Fault
from course_lib.practice.labs.model_predictions import (
    alike,
    from_statsmodels,
    outputs,
    parts,
    rmse,
    table_for,
)

FAR_BETTER = 0.75  # a share of the test error of the best honest fit
RANDOM_REFITS = 8
CANNOT = "The check cannot confirm that this model was fitted on `{rows}` alone"


@dataclass
class FittedRows:
    """A fitted model, the columns that it takes, and the rows that it may and may not have seen."""

    model: Any
    features: Sequence[str]
    target: str
    train: pd.DataFrame
    test: pd.DataFrame

    def __post_init__(self) -> None:
        self.model = getattr(self.model, "best_estimator_", self.model)
        self.every = pd.concat([self.train, self.test])

    def _table(self, rows: pd.DataFrame) -> Any:
        table = table_for(self.model, rows, self.features)
        if getattr(self.model, "is_categorical_", None) is None or not hasattr(table, "columns"):
            return table
        # Boosting can take categories with no encoder, if their columns have that type.
        return table.astype(dict.fromkeys(table.columns[self.model.is_categorical_], "category"))

    @cached_property
    def _predictions(self) -> Vector:
        return outputs(self.model, self._table(self.every))

    def _refitted(self, X: Any, y: Any) -> Vector:
        """The predictions for every row of a copy that is fitted to these; NaN if that fails."""
        from sklearn.base import clone

        try:
            return outputs(clone(self.model).fit(X, y), self._table(self.every))
        except (ValueError, TypeError, Fault):
            return np.full_like(self._predictions, np.nan)

    def _refitted_on_train(self) -> Vector:
        return self._refitted(self._table(self.train), self.train[self.target])

    @cached_property
    def _from_train(self) -> Vector:
        return self._refitted_on_train()

    def _is_model(self, predictions: Vector) -> bool:
        return alike(predictions, self._predictions, 1e-6)

    def _comes_from(self, rows: pd.DataFrame, target: Any = None) -> bool:
        """Whether the model is the one that these rows give, with their own target by default."""
        if not from_statsmodels(self.model):
            y = rows[self.target] if target is None else target
            return self._is_model(self._refitted(self._table(rows), y))
        # statsmodels keeps its data, without the rows that have gaps.
        made = outputs(self.model, self._table(rows))
        complete = np.isfinite(made) & rows[self.target].notna().to_numpy()
        if not alike(np.sort(self.model.predict()), np.sort(made[complete]), 1e-6):
            return False
        return target is None or alike(
            np.sort(self.model.model.endog), np.sort(np.asarray(target)[complete]), 1e-6
        )

    @cached_property
    def is_from_train(self) -> bool:
        if from_statsmodels(self.model):
            return self._comes_from(self.train)
        return self._is_model(self._from_train)

    @cached_property
    def _is_random(self) -> bool:
        if from_statsmodels(self.model):
            return False
        again = self._refitted_on_train()
        return bool(np.isfinite(again).all()) and not alike(again, self._from_train, 1e-6)

    def require_no_known_fault(self) -> None:
        """Raise if it can be shown that the test rows were used, or that a scale was changed."""
        if len(self.test) and any(seen > len(self.train) for seen in _rows_seen(self.model)):
            raise Fault("fitted_on_test")
        self._require_target_not_logged()
        if self.is_from_train or self.test.empty:
            return
        if not from_statsmodels(self.model):
            self._require_scaler_inside()
            self._require_no_better_than_refit()
        if not self._is_random:
            # A model that samples rows depends on their order, so try the table's own order too.
            for rows in (self.every.sort_index(), self.every, self.test):
                if self._comes_from(rows):
                    raise Fault("fitted_on_test")

    def _require_target_not_logged(self) -> None:
        y = self.train[self.target]
        if not pd.api.types.is_numeric_dtype(y) or y.min() <= 0:
            return
        looks_logged = np.nanmean(self._predictions) < (np.log(y).mean() + y.mean()) / 2
        if looks_logged and any(self._comes_from(self.train, f(y)) for f in (np.log, np.log1p)):
            raise Fault(
                "log_not_undone",
                f"This model was fitted to the logarithm of `{self.target}`, so its predictions "
                "are on another scale. This step asks for a model of the column as it is.",
            )

    def _require_no_better_than_refit(self) -> None:
        if len(self._predictions) != len(self.every):  # a transformer predicts nothing
            return
        actual, start = self.test[self.target], len(self.train)
        yours, honest = (rmse(actual, p[start:]) for p in (self._predictions, self._from_train))
        # A random model can be far better than one other fit by chance, so compare it with several.
        for _ in range(RANDOM_REFITS):
            if yours < FAR_BETTER * honest and self._is_random:
                honest = min(honest, rmse(actual, self._refitted_on_train()[start:]))
        if yours < FAR_BETTER * honest:
            evidence = (
                f"Your model's RMSE on the test rows is {number(yours, 3)}. The same model, "
                f"fitted on the training rows, gets {number(honest, 3)}."
            )
            raise Fault("fitted_on_test", f"{evidence} {USUAL['fitted_on_test']}")

    def _require_scaler_inside(self) -> None:
        from sklearn.preprocessing import StandardScaler

        X, y = self._table(self.train), self.train[self.target]
        if not all(map(pd.api.types.is_numeric_dtype, pd.DataFrame(X).dtypes)) or self._is_random:
            return
        if self._is_model(self._refitted(StandardScaler().fit_transform(X), y)):
            raise Fault(
                "scaler_left_out",
                "This model was fitted on scaled columns, so it cannot take rows as they are "
                "in the table. Put the scaler and the model in one pipeline.",
            )
        scaler = StandardScaler().fit(self._table(self.every))
        if self._is_model(self._refitted(scaler.transform(X), y)):
            raise Fault("scaled_before_split")

    def require_confirmed(self, rows: str) -> None:
        """Raise unless the model is the one that the training rows, called `rows`, give."""
        if self.is_from_train:
            return
        if self._is_random:
            reason = (
                "because it uses random numbers, and each fit gives another result. Give the model "
                "`random_state=0`, and fit it again."
            )
        else:
            reason = (
                f"because a copy fitted on `{rows}` does not give its predictions. Fit it on "
                f"`{rows}` as it is, with every row in its order, and do all the preparation "
                "inside the pipeline."
            )
        raise Fault("not_verified", f"{CANNOT.format(rows=rows)}, {reason}")


def _rows_seen(model: Any) -> Iterator[float]:
    """How many rows a model, and each scaler, tree or search for neighbours in it, has recorded."""
    if from_statsmodels(model):
        yield model.nobs
    for part in parts(model):
        for name in ("n_samples_seen_", "n_samples_fit_"):
            yield float(np.max(getattr(part, name, 0)))
        if hasattr(part, "estimators_samples_"):
            yield 1 + np.max(part.estimators_samples_[0])
        if hasattr(part, "tree_"):
            yield part.tree_.n_node_samples[0]
