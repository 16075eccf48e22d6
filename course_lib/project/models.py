"""The capstone's own models. Each learns all that it needs inside `fit`, and so inside a fold."""

from typing import Any, Self

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.models.base import Regressor
from course_lib.selection import folds
from course_lib.solvers import ridge_path, standardize

PENALTIES = 10.0 ** np.arange(-3, 6.5, 0.5)


class Mean(Regressor):
    """The baseline: ignore the features, and predict the mean of the training targets.

    >>> Mean().fit([1, 2, 3], [10, 20, 60]).predict(99)
    30.0
    """

    def _fit(self, X: Matrix, y: Vector) -> None:
        self.intercept_, self.coef_ = float(y.mean()), np.zeros(X.shape[1])


class TunedRidge(Regressor):
    """Ridge on standardised features, with its penalty chosen by cross-validation.

    It sees only the rows given to `fit`. `ordered=True` makes its own folds follow their order.
    `alpha_` is the chosen penalty, and `coef_` is in the features' own units.

    >>> x = np.arange(20)
    >>> TunedRidge().fit(x, 1 + 2 * x).coef_.round(2)
    array([2.])
    """

    def __init__(self, ordered: bool = False) -> None:
        self.ordered = ordered

    def _fit(self, X: Matrix, y: Vector) -> None:
        rss = np.zeros(len(PENALTIES))
        for train, valid in folds(len(y), k=min(5, max(2, len(y) - 1)), ordered=self.ordered):
            scaled_train, scaled_valid = standardize(X[train], X[valid])
            weights = ridge_path(scaled_train, y[train], PENALTIES)
            predictions = weights[:, :1] + weights[:, 1:] @ scaled_valid.T  # a row a penalty
            rss += ((y[valid] - predictions) ** 2).sum(axis=1)
        self.alpha_ = float(PENALTIES[rss.argmin()])

        weights = ridge_path(standardize(X, X[:1])[0], y, [self.alpha_])[0]
        self.coef_ = weights[1:] / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
        self.intercept_ = float(weights[0] - self.coef_ @ X.mean(axis=0))


class WithDots:
    """Any model, printing a dot each time it has been fitted, so that long work shows progress."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def fit(self, X: Any, y: Any) -> Self:
        self.model.fit(X, y)
        print(".", end="", flush=True)
        return self

    def predict(self, X: Any) -> Any:
        return self.model.predict(X)
