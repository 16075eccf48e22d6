"""Check a learner's fitted model by what it predicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted, number
from course_lib.practice.labs import model_predictions, observations
from course_lib.practice.labs.faults import Expect, Fault, named
from course_lib.practice.labs.fitted_rows import FittedRows
from course_lib.practice.labs.model_predictions import (
    alike,
    from_statsmodels,
    inputs,
    outputs,
    parts,
    rmse,
    table_for,
)
from course_lib.practice.labs.reference_run import Workspace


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
        self._fitted_rows(answer, inputs(expected, rows) or [], lab).require_no_known_fault()
        if fault := observations.lost_power(model_predictions.formula_of(answer)):
            raise fault
        if _has_part(answer, "OrdinalEncoder") and _has_part(expected, "OneHotEncoder"):
            raise observations.categories_as_numbers("OrdinalEncoder")
        if not _has_intercept(answer) and _has_intercept(expected):
            message = "Your model has no intercept."
            if from_statsmodels(answer):
                message += " `sm.OLS` adds none: see `sm.add_constant`."
            raise Fault("no_intercept", message)
        if _stopped_early(answer):
            raise Fault(
                "not_converged",
                "The search for the weights used all its steps (`max_iter`). On scaled features it "
                "usually needs far fewer: put `StandardScaler()` before the model, in a pipeline.",
            )
        message = "Your model's predictions differ from those of the model that the step asks for."
        raise Fault(None, f"{message} {_sizes(answer, expected)}".strip())

    def matches(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        try:
            same = self._predicts_alike(answer, expected, self._every_row(lab))
            self._compare_errors(answer, expected)
        except Fault:
            return False
        return same

    def _every_row(self, lab: Workspace) -> pd.DataFrame:
        return pd.concat([lab(rows) for rows in (self.rows, self.test) if rows], ignore_index=True)

    def _predicts_alike(self, answer: Any, expected: Any, rows: pd.DataFrame) -> bool:
        if from_statsmodels(answer) and from_statsmodels(expected):  # whatever the columns' names
            theirs, ours = np.asarray(answer.fittedvalues), np.asarray(expected.fittedvalues)
            if alike(theirs, ours, self.tolerance):
                return True
        wanted = outputs(expected, table_for(expected, rows))
        return any(
            alike(outputs(answer, table_for(answer, rows, order)), wanted, self.tolerance)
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

    def _fitted_rows(self, answer: Any, features: Sequence[str], lab: Workspace) -> FittedRows:
        train = lab(self.rows)
        test = lab(self.test) if self.test else train[:0]
        return FittedRows(answer, features, self.target, train, test)


def _has_part(model: Any, kind: str) -> bool:
    return any(type(part).__name__ == kind for part in parts(model))


def _sizes(answer: Any, expected: Any) -> str:
    """A sentence that compares two models' numbers of coefficients, if those clearly differ."""
    yours, ours = (len(_weights([*parts(model)][-1])) for model in (answer, expected))
    if not yours or not ours or abs(yours - ours) < 2:  # a column of ones may or may not count
        return ""
    return f"Besides the intercept, yours has {counted(yours, 'coefficient')}, and that has {ours}."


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
    """Whether a column reaches a model's last step. A pipeline may be handed one and drop it."""
    inner = model_predictions.unwrapped(model)
    if column not in rows or len(getattr(inner, "steps", ())) < 2:
        return True
    shuffled = rows.assign(**{column: rows[column].sample(frac=1, random_state=0).to_numpy()})
    made = [inner[:-1].transform(table_for(model, table)) for table in (rows, shuffled)]
    before, after = (
        pd.DataFrame(one.toarray() if hasattr(one, "toarray") else one) for one in made
    )
    return not before.equals(after)


@dataclass
class Trained(Model):
    """Any model fitted on `rows` alone that does about as well on `test` as the solution's."""

    within: float = 0.1  # how much larger its root mean squared error may be, as a share
    without: Sequence[str] = ()  # columns that leak the target
    features: str = ""  # the list of columns that it must use, and no others
    one_result = False

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        model_predictions.require_fitted(answer)
        every, test = self._every_row(lab), lab(self.test or self.rows)
        self._require_no_target(answer, every)
        self._require_allowed_columns(answer, every, lab)

        def error(made: Vector) -> float:
            return rmse(test[self.target], made)

        tried = [
            (outputs(answer, table_for(answer, test, order)), order)
            for order in _column_orders(answer, expected, every)
        ]
        made, order = min(tried, key=lambda pair: error(pair[0]))
        fitted = self._fitted_rows(answer, order, lab)
        fitted.require_no_known_fault()
        if gaps := int(np.isnan(made).sum()):
            raise Fault("gaps", f"Your model predicts NaN for {counted(gaps, 'test row')}.")
        enough = (1 + self.within) * error(outputs(expected, table_for(expected, test)))
        if error(made) > enough:
            raise Fault(
                "weak_model",
                f"Your model's root mean squared error is {number(error(made), 3)}. To pass, it "
                f"must be under {number(enough, 3)}.",
            )
        fitted.require_confirmed(self.rows)

    def _require_allowed_columns(self, answer: Any, rows: pd.DataFrame, lab: Workspace) -> None:
        if (names := inputs(answer, rows)) is None:
            return  # an array is tried as the solution's columns, and must then be confirmed
        taken = model_predictions.sources(names, rows)
        used = sorted(name for name in taken if _uses_column(answer, name, rows))
        if leaks := [name for name in self.without if name in used]:
            message = f"Your model uses {named(leaks)}, which would not be known in time."
            raise Fault("leak", message)
        original = lab.solved(self.rows)
        if own := [name for name in used if name not in original]:
            raise Fault(
                "made_outside",
                f"Your model takes {named(own)}, which you made before fitting it. New rows will "
                "come without that, so make it inside the pipeline.",
            )
        wanted = list(lab(self.features)) if self.features else used
        if extra := [name for name in used if name not in wanted]:
            message = f"Your model uses {named(extra)}, which is not in `{self.features}`."
            raise Fault("extra_features", message)
        if missing := [name for name in wanted if name not in used]:
            message = f"Your model does not use {named(missing)}, from `{self.features}`."
            if set(missing) <= taken:
                message += " The pipeline is given that, but drops it before its last step."
            raise Fault("missing_features", message)
