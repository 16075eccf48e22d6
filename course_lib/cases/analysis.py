"""The generator's own analyses of a table, sound or careless, in plain NumPy for speed.

An analysis sees only what the learner sees. It begins as a line on the ordinary columns, and each
complication then repairs it or leaves it careless.
"""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
import pandas as pd

from course_lib.cases.key import Answer
from course_lib.cases.world import World, sigmoid
from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.t_distribution import t_quantile

FOLDS = 5
PENALTIES = np.logspace(0, 3, 13)


class Analysis:
    def __init__(self, world: World) -> None:
        self.kind, self.target = world.kind, world.target
        self.treatment, self.group = world.setting.treatment.name, world.setting.group.name
        self.table, self.new = world.table.copy(), world.new.copy()
        self.features = world.features
        self.method: Literal["line", "log", "ridge", "poisson"] = "line"
        self.folds_by_group = False
        self.balanced = False  # whether both classes are given the same total weight
        self.errors: Literal["classical", "robust", "clustered"] = "classical"
        self.confidence = 0.95

    def put(self, name: str, values: Callable[[pd.DataFrame], Any]) -> None:
        """Add or replace a feature, in both tables."""
        self.table[name], self.new[name] = values(self.table), values(self.new)
        if name not in self.features:
            self.features.append(name)

    def answer(self) -> Answer:
        self.features.sort(key=lambda name: name == self.treatment)  # the treatment goes last
        X, X_new = self._matrices()
        y = self.table[self.target].to_numpy(dtype=float)
        if self.kind == "explain":
            return self._interval(X, y)
        if self.kind == "classify":
            weights = np.where(y == 1, 1 / y.mean() - 1, 1) if self.balanced else np.ones(len(y))
            coefficients = _newton(X, y, sigmoid, lambda p: p * (1 - p), weights)
            return {"probabilities": sigmoid(X_new @ coefficients).round(5).tolist()}
        return {
            "predictions": self._predict(X, y, X_new).round(3).tolist(),
            "expected_rmse": self._cross_validated(X, y),
        }

    def _matrices(self) -> tuple[Matrix, Matrix]:
        """A column of ones, then the features, with blanks filled. All are standardised."""
        blocks = []
        for name in self.features:
            values = np.concatenate([self.table[name].to_numpy(), self.new[name].to_numpy()])
            if pd.api.types.is_numeric_dtype(self.table[name]):
                blocks.append(values.astype(float))
            else:
                codes, _ = pd.factorize(values)
                blocks.append(codes[:, None] == np.unique(codes[: len(self.table)])[1:])
        both = np.column_stack(blocks).astype(float)
        known = both[: len(self.table)]
        both = np.nan_to_num((both - np.nanmean(known, axis=0)) / np.nanstd(known, axis=0))
        both = np.column_stack([np.ones(len(both)), both])
        return both[: len(self.table)], both[len(self.table) :]

    def _predict(self, X: Matrix, y: Vector, X_new: Matrix) -> Vector:
        if self.method == "log":
            coefficients = _least_squares(X, np.log(y))
            return np.exp(X_new @ coefficients) * np.mean(y / np.exp(X @ coefficients))
        if self.method == "poisson":
            coefficients = _newton(X, y / y.mean(), np.exp, lambda mean: mean, np.ones(len(y)))
            return y.mean() * np.exp(X_new @ coefficients)
        if self.method == "ridge":
            return y.mean() + X_new[:, 1:] @ _ridge(X[:, 1:], y - y.mean())
        return X_new @ _least_squares(X, y)

    def _cross_validated(self, X: Matrix, y: Vector) -> float:
        units = pd.factorize(self.table[self.group])[0] if self.folds_by_group else range(len(y))
        fold_of = np.array(units) % FOLDS
        errors = np.empty(len(y))
        for fold in range(FOLDS):
            held = fold_of == fold
            errors[held] = y[held] - self._predict(X[~held], y[~held], X[held])
        return float(np.sqrt(np.mean(errors**2)))

    def _interval(self, X: Matrix, y: Vector) -> Answer:
        """The treatment's coefficient, from what is left of it once the others are taken out."""
        treated = self.table[self.treatment].to_numpy(dtype=float)
        others = X[:, :-1]
        left = treated - others @ _least_squares(others, treated)
        influence = left / (left @ left)
        residuals = y - X @ _least_squares(X, y)
        freedom = len(y) - X.shape[1]
        if self.errors == "classical":
            variance = (influence @ influence) * (residuals @ residuals) / freedom
        elif self.errors == "robust":
            variance = np.sum((influence * residuals) ** 2) * len(y) / freedom
        else:
            totals = np.bincount(pd.factorize(self.table[self.group])[0], influence * residuals)
            freedom = len(totals) - 1
            variance = (totals @ totals) * len(totals) / freedom
        effect = float(influence @ y)
        margin = t_quantile((1 + self.confidence) / 2, freedom) * float(np.sqrt(variance))
        return {"effect": effect, "low": effect - margin, "high": effect + margin}


def _least_squares(X: Matrix, y: Vector) -> Vector:
    """The tiny penalty settles a column that is constant within a fold."""
    return np.linalg.solve(X.T @ X + 1e-6 * np.eye(X.shape[1]), X.T @ y).astype(float)


def _ridge(X: Matrix, y: Vector) -> Vector:
    """Ridge coefficients, at the penalty with the least leave-one-out error."""
    U, singular, Vt = np.linalg.svd(X, full_matrices=False)

    def error(penalty: float) -> float:
        kept = singular**2 / (singular**2 + penalty)
        leverage = U**2 @ kept + 1 / len(y)
        return float(np.mean(((y - U @ (kept * (U.T @ y))) / (1 - leverage)) ** 2))

    best = min(PENALTIES, key=error)
    return Vt.T @ (singular / (singular**2 + best) * (U.T @ y))


def _newton(X: Matrix, y: Vector, mean_of: Any, variance_of: Any, weights: Vector) -> Vector:
    """The coefficients of a logistic or a Poisson regression, by Newton's method."""
    coefficients = np.zeros(X.shape[1])
    for _ in range(25):
        mean = mean_of(X @ coefficients)
        curvature = (X.T * (weights * variance_of(mean))) @ X + 0.1 * np.eye(X.shape[1])
        step = np.linalg.solve(curvature, X.T @ (weights * (y - mean)) - 0.1 * coefficients)
        coefficients += step
        if np.abs(step).max() < 1e-5:
            break
    return coefficients
