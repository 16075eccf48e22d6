"""The base classes of the models: settings, input checks, feature names and the equation.

A new model stores its settings in `__init__` and writes `_fit`, which is given checked arrays and
sets `intercept_` and `coef_`. Everything that a fit learns has a name ending in an underscore.
"""

import inspect
from numbers import Number
from typing import Any, Self

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_matrix, as_vector, column_names, require_same_rows
from course_lib.common.row_order import require_same_order
from course_lib.common.wording import counted, listed
from course_lib.metrics import r2
from course_lib.models.equation import equation_html, equation_text
from course_lib.models.names import column_labels, matched_by_name, require_unique


class Estimator:
    """A model built on the weighted sum w0 + w1 x1 + ... + wp xp."""

    intercept_: float
    coef_: Vector
    n_features_in_: int
    feature_names_in_: np.ndarray  # only after a fit on named columns
    column_labels_: list[str] | None  # the names, or the 0, 1, 2, ... of a DataFrame without any
    target_name_: str | None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from features X, shape (n, p) or (n,), and targets y, shape (n,). Returns self."""
        self._forget()
        try:
            require_same_order({"X": X, "y": y})
            features, target, names = as_matrix(X), self._target(y), column_names(X)
            require_same_rows(features, target)
            self.n_features_in_ = features.shape[1]
            self.target_name_ = next(iter(column_names(y) or []), None)
            if names:
                require_unique(names)
                self.feature_names_in_ = np.array(names, dtype=object)
            self.column_labels_ = names or column_labels(X)
            self._fit(features, target)
        except BaseException:  # also when interrupted: half a fit must not pass for a whole one
            self._forget()
            raise
        return self

    def equation(self) -> str:
        """The fitted equation as text, with the features' names."""
        self._require_fit()
        left, terms = self._left_side(), self._terms()
        return equation_text(left, self.intercept_, self.coef_, terms, self._digits())

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings that the model was made with, by name."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        """Change settings, which take effect at the next `fit`. Returns self."""
        known = list(self.get_params())
        if unknown := [repr(name) for name in settings if name not in known]:
            raise ValueError(
                f"{type(self).__name__} has no setting {listed(unknown)}. It has {listed(known)}."
            )
        vars(self).update(settings)
        return self

    # What a subclass writes, or may replace.

    def _fit(self, X: Matrix, y: Any) -> None:
        raise NotImplementedError

    def _target(self, y: Any) -> np.ndarray:
        """The checked target, shape (n,)."""
        return as_vector(y)

    def _weighted_sum(self, X: Matrix) -> Vector:
        return self.intercept_ + X @ self.coef_

    def _left_side(self) -> str:
        """What the equation gives."""
        return "score"

    def _terms(self) -> list[str]:
        """A name for each entry of `coef_`."""
        return self._names()

    def _digits(self) -> int:
        """How many significant digits the equation needs."""
        return 5

    def _revealing(self) -> list[str]:
        """The attributes that hold training rows. A pickle or a copy leaves them out."""
        return []

    # What a subclass uses.

    def _names(self) -> list[str]:
        """The features' own names, or else x, or x1, x2 and so on."""
        if "feature_names_in_" in vars(self):
            return list(self.feature_names_in_)
        p = self.n_features_in_
        return ["x"] if p == 1 else [f"x{j + 1}" for j in range(p)]

    def _rows(self, X: Any) -> Matrix:
        """New rows, checked, with their columns in the order of the fit."""
        self._require_fit()
        p = self.n_features_in_
        named = "feature_names_in_" in vars(self)
        rows = as_matrix([X] if is_single(X) else matched_by_name(X, self.column_labels_, named))
        if rows.shape[1] != p:
            advice = " Write one row with two pairs of brackets: [[...]]." if len(rows) == p else ""
            raise ValueError(
                f"The model was fitted on {counted(p, 'feature')} ({listed(self._names())}), "
                f"but X has {counted(rows.shape[1], 'column')}.{advice}"
            )
        return rows

    def _scores(self, X: Any) -> Vector:
        """The weighted sum for each of the new rows, shape (n,)."""
        rows = self._rows(X)
        with np.errstate(all="ignore"):
            return require_in_range(self._weighted_sum(rows))

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            from course_lib.models.errors import NotFittedError

            name = type(self).__name__
            raise NotFittedError(f"This {name} is not fitted yet. Call `fit(X, y)` first.")

    def _forget(self) -> None:
        """Delete everything that the last fit learned."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    # How Python, Jupyter and scikit-learn see the model.

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in self._revealing()}

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = [
            f"{name}={value.item() if isinstance(value, np.generic) else value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if not self.__sklearn_is_fitted__():
            return {"text/plain": repr(self)}
        return {
            "text/plain": f"{self!r}\n{self.equation()}",
            "text/html": equation_html(repr(self), self.equation()),
        }

    def __sklearn_is_fitted__(self) -> bool:
        return "coef_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        target = TargetTags(required=True)
        if isinstance(self, Regressor):
            return Tags("regressor", target, regressor_tags=RegressorTags())
        return Tags("classifier", target, classifier_tags=ClassifierTags(multi_class=False))


class Regressor(Estimator):
    """An estimator whose prediction is the weighted sum itself."""

    def predict(self, X: Any) -> Any:
        """Predictions for the rows of X, shape (n,). A plain number gives a plain number.

        A DataFrame's columns are matched to the fit's by name, and any others are ignored.
        """
        predictions = self._scores(X)
        return float(predictions[0]) if is_single(X) else predictions

    def score(self, X: Any, y: Any) -> float:
        """R2 on these rows: 1 is perfect, 0 is no better than their mean, and less is worse."""
        require_same_order({"X": X, "y": y})
        return r2(y, self._scores(X))

    def _left_side(self) -> str:
        return f"predicted {self.target_name_ or 'y'}"


def is_single(X: Any) -> bool:
    """Whether X is one plain number, which should get one plain answer."""
    return isinstance(X, Number | np.generic) or getattr(X, "shape", None) == ()


def require_in_range(results: Vector) -> Vector:
    """The results, unless one of them has overflowed."""
    if not np.isfinite(results).all():
        rows = listed(np.flatnonzero(~np.isfinite(results)).tolist(), most=5)
        raise ValueError(
            f"Some rows ({rows}) are so far from the fitted data that the result is too large "
            "for a float. Check their units."
        )
    return results
