"""Check a learner's fitted model by what it predicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import number
from course_lib.practice.labs import model_predictions
from course_lib.practice.labs.faults import Expect, Fault, named
from course_lib.practice.labs.model_predictions import from_statsmodels, inputs, outputs, table_for
from course_lib.practice.labs.reference_run import Workspace


def _same(got: Vector, wanted: Vector, tolerance: float) -> bool:
    """Whether predictions typically differ by no more than a share of their spread."""
    if got.shape != wanted.shape or (np.isnan(got) != np.isnan(wanted)).any():
        return False
    slack = tolerance * np.nanstd(wanted) + 1e-9 * np.nanmax(np.abs(wanted))
    return bool(np.sqrt(np.nanmean((got - wanted) ** 2)) <= slack)


def _weights(model: Any) -> Vector:
    if not from_statsmodels(model):
        return np.ravel(getattr(model, "coef_", []))
    place = model.model.data.const_idx
    return np.delete(np.asarray(model.params), [] if place is None else place)


def _column_orders(model: Any, expected: Any, rows: pd.DataFrame) -> Iterator[Sequence[str]]:
    """The likely orders of the columns, for a model that was fitted on an array without names."""
    features = inputs(expected, rows) or []
    yield features
    if inputs(model, rows) is None:
        yield [name for name in rows if name in features] or features
        theirs, ours = _weights(model), _weights(expected)
        if len(theirs) == len(ours) == len(features):
            # Pair their smallest weight with our smallest, and so on up to the largest.
            our_column = dict(zip(theirs.argsort(), ours.argsort(), strict=True))
            yield [features[our_column[their_column]] for their_column in range(len(theirs))]
        if len(features) <= 4:
            yield from permutations(features)


@dataclass
class Model(Expect):
    """A model that predicts as the solution's does, having been fitted on the table `rows`."""

    rows: str
    target: str
    test: str = ""  # the rows that it must not have seen
    tolerance: float = 1e-4  # a share of the spread of the predictions
    errors: bool = False  # whether statsmodels' standard errors must agree too
    one_result = runs_solution = True

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        model_predictions.require_fitted(answer)
        rows = self._every_row(lab)
        try:
            if self._predicts_alike(answer, expected, rows):
                return self._compare_errors(answer, expected)
        except Fault:
            self._require_no_target(answer, rows)
            raise
        self._require_no_target(answer, rows)
        self._require_features(answer, expected, rows)
        self._require_test_rows_unseen(answer, inputs(expected, rows) or [], lab)
        if not _has_intercept(answer) and _has_intercept(expected):
            message = "Your model has no intercept."
            if from_statsmodels(answer):
                message += " `sm.OLS` adds none: see `sm.add_constant`."
            raise Fault("no_intercept", message)
        if _stopped_early(answer):
            raise Fault(
                "not_converged",
                "The search for the weights ran out of steps before it found them. It needs far "
                "fewer on scaled features: put `StandardScaler()` before the model, in a pipeline.",
            )
        raise Fault(
            None,
            "Your model does not predict as it should. Check the rows, the target and the "
            "settings that you fitted it with.",
        )

    def matches(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        try:
            alike = self._predicts_alike(answer, expected, self._every_row(lab))
            self._compare_errors(answer, expected)
        except Fault:
            return False
        return alike

    def _every_row(self, lab: Workspace) -> pd.DataFrame:
        return pd.concat([lab(rows) for rows in (self.rows, self.test) if rows], ignore_index=True)

    def _predicts_alike(self, answer: Any, expected: Any, rows: pd.DataFrame) -> bool:
        if from_statsmodels(answer) and from_statsmodels(expected):  # whatever the columns' names
            theirs, ours = np.asarray(answer.fittedvalues), np.asarray(expected.fittedvalues)
            if _same(theirs, ours, self.tolerance):
                return True
        wanted = outputs(expected, table_for(expected, rows))
        return any(
            _same(outputs(answer, table_for(answer, rows, order)), wanted, self.tolerance)
            for order in _column_orders(answer, expected, rows)
        )

    def _compare_errors(self, answer: Any, expected: Any) -> None:
        if not self.errors:
            return
        if not from_statsmodels(answer):
            raise Fault("no_errors", "This step needs standard errors, so use statsmodels.")
        # Another baseline for a category changes the intercept's error, but not a prediction's.
        got, wanted = [
            np.sort(np.einsum("ij,jk,ik->i", m.model.exog, m.cov_params(), m.model.exog))
            for m in (answer, expected)
        ]
        if got.shape != wanted.shape or not np.allclose(got, wanted, rtol=1e-3, atol=0):
            kind = named([answer.cov_type])
            message = f"The weights are right, but the standard errors ({kind}) are not."
            raise Fault("wrong_errors", message)

    def _require_no_target(self, answer: Any, rows: pd.DataFrame) -> None:
        theirs = inputs(answer, rows) or []
        if theirs == [self.target]:
            raise Fault("roles_swapped")
        if self.target in theirs and _uses_column(answer, self.target, rows):
            raise Fault("target_in_features")

    def _require_features(self, answer: Any, expected: Any, rows: pd.DataFrame) -> None:
        if (theirs := inputs(answer, rows)) is None:
            return
        table_for(answer, rows)  # which refuses a column that the table does not have
        yours, ours = (
            model_predictions.sources(n or [], rows) for n in (theirs, inputs(expected, rows))
        )
        if missing := sorted(n for n in ours - yours if _uses_column(expected, n, rows)):
            raise Fault("missing_features", f"Your model does not use {named(missing)}.")
        if extra := sorted(n for n in yours - ours if _uses_column(answer, n, rows)):
            raise Fault("extra_features", f"Your model should not use {named(extra)}.")

    def _require_test_rows_unseen(
        self, answer: Any, features: Sequence[str], lab: Workspace
    ) -> None:
        """Raise if the test rows were used. To find out, refit on each set of rows and compare."""
        if not self.test:
            return
        train, test, every = lab(self.rows), lab(self.test), self._every_row(lab)
        if from_statsmodels(answer):
            if answer.nobs > len(train) or answer.nobs == len(test) != len(train):
                raise Fault("fitted_on_test")
            return
        from sklearn.base import clone
        from sklearn.preprocessing import StandardScaler

        model = getattr(answer, "best_estimator_", answer)
        X, X_test, X_every = (table_for(model, rows, features) for rows in (train, test, every))
        theirs = outputs(model, X_every)

        def comes_from(table: Any, rows: pd.DataFrame) -> bool:
            try:
                again = clone(model).fit(table, rows[self.target])
                return _same(outputs(again, X_every), theirs, 1e-6)
            except (ValueError, TypeError):
                return False

        if comes_from(X, train):
            return
        if comes_from(X_every, every) or comes_from(X_test, test):
            raise Fault("fitted_on_test")
        if any(np.max(seen) > len(train) for seen in _rows_seen(model)):
            raise Fault("fitted_on_test")
        if all(map(pd.api.types.is_numeric_dtype, pd.DataFrame(X).dtypes)):
            if comes_from(StandardScaler().fit(X).transform(X), train):
                raise Fault(
                    "scaler_left_out",
                    "This model was fitted on scaled columns, so it cannot take rows as they are "
                    "in the table. Put the scaler and the model in one pipeline.",
                )
            if comes_from(StandardScaler().fit(X_every).transform(X), train):
                raise Fault("scaled_before_split")


def _rows_seen(model: Any) -> Iterator[Any]:
    """How many rows each scaler inside a model says that it was fitted on."""
    if hasattr(model, "n_samples_seen_"):
        yield model.n_samples_seen_
    for _, part, *_ in getattr(model, "steps", getattr(model, "transformers_", [])):
        yield from _rows_seen(part)


def _stopped_early(model: Any) -> bool:
    limit, taken = getattr(model, "max_iter", None), getattr(model, "n_iter_", None)
    if limit is None or taken is None or not hasattr(model, "coef_"):
        return False
    return bool(np.max(taken) >= limit)


def _has_intercept(model: Any) -> bool:
    if from_statsmodels(model):
        return bool(model.model.k_constant)
    return bool(getattr(model, "fit_intercept", True))


def _uses_column(model: Any, column: str, rows: pd.DataFrame) -> bool:
    """Whether a column changes the predictions. A pipeline may be handed one and drop it."""
    if column not in rows:
        return True
    shuffled = rows.assign(**{column: rows[column].sample(frac=1, random_state=0).to_numpy()})
    before, after = (outputs(model, table_for(model, table)) for table in (rows, shuffled))
    return not _same(after, before, 1e-9)


@dataclass
class Trained(Model):
    """Any model fitted on `rows` alone that does about as well on `test` as the solution's."""

    within: float = 0.1  # how much larger its root mean squared error may be, as a share
    without: Sequence[str] = ()  # columns that leak the target
    one_result = False

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        model_predictions.require_fitted(answer)
        every, test = self._every_row(lab), lab(self.test or self.rows)
        self._require_no_target(answer, every)
        used = model_predictions.sources(inputs(answer, every) or [], every)
        if leaks := [n for n in self.without if n in used and _uses_column(answer, n, every)]:
            message = f"Your model uses {named(leaks)}, which would not be known in time."
            raise Fault("leak", message)
        actual = test[self.target]
        if not pd.api.types.is_numeric_dtype(actual):
            actual = actual == max(actual)

        def error(made: Vector) -> float:
            return float(np.sqrt(np.mean((actual.to_numpy(dtype=float) - made) ** 2)))

        tried = [
            (outputs(answer, table_for(answer, test, order)), order)
            for order in _column_orders(answer, expected, every)
        ]
        made, order = min(tried, key=lambda pair: error(pair[0]))
        self._require_test_rows_unseen(answer, order, lab)
        enough = (1 + self.within) * error(outputs(expected, table_for(expected, test)))
        if not error(made) <= enough:
            if error(np.exp(made)) <= 2 * enough < error(made) or error(np.exp(made)) <= enough:
                raise Fault("log_not_undone")
            raise Fault(
                "weak_model",
                f"Your model's root mean squared error is {number(error(made), 3)}, and one built "
                f"as the step describes stays under {number(enough, 3)}.",
            )
