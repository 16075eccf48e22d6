"""Guards for the classifiers and their losses."""

from contextlib import suppress
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import (
    as_data,
    as_pair,
    as_vector,
    column_names,
    positive_number,
    whole_number,
)
from course_lib.numerics.guards.costs import in_column_order
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.logistic import CERTAIN, least_log_loss, require_one_best_fit
from course_lib.numerics.rank import is_ordinary

MAX_EPOCHS = 1_000_000


def sigmoid(formula: Formula[Vector], scores: Any) -> Vector:
    scores = np.asarray(scores, dtype=float)
    if np.isnan(scores).any():
        raise ValueError("scores has missing values (NaN). Every score must be a number.")
    return formula(scores)


def log_loss(formula: Formula[float], y01: Any, scores: Any) -> float:
    y01, scores = as_pair(y01, scores, names=("y01", "scores"))
    require_codes(y01, "y01", low=0)
    return formula(y01, scores)


def hinge_loss(formula: Formula[float], y_signs: Any, scores: Any) -> float:
    y_signs, scores = as_pair(y_signs, scores, names=("y_signs", "scores"))
    require_codes(y_signs, "y_signs", low=-1)
    return formula(y_signs, scores)


def log_loss_gradient(formula: Formula[Vector], weights: Any, design: Any, y01: Any) -> Vector:
    weights = in_column_order(weights, design)
    design, y01 = as_data(design, y01)
    require_codes(y01, "y01", low=0)
    if np.shape(weights) != design.shape[1:]:
        raise ValueError(
            f"weights has shape {np.shape(weights)}, but design has shape {design.shape}. "
            "Give one weight for each column, the column of ones included."
        )
    return formula(as_vector(weights, "weights"), design, y01)


def perceptron(formula: Formula[Vector], X: Any, y_signs: Any, epochs: Any, seed: Any) -> Vector:
    X, y_signs = as_two_classes(X, y_signs, "y_signs", low=-1)
    epochs = whole_number(epochs, "epochs", 1, MAX_EPOCHS)
    return formula(X, y_signs, epochs, whole_number(seed, "seed"))


def logistic_regression(formula: Formula[Vector], X: Any, y01: Any, C: Any) -> Vector:
    names = column_names(X)
    X, y01 = as_two_classes(X, y01, "y01", low=0)
    strength = 0.0 if np.inf == C else 1 / positive_number(C, "C")
    if is_ordinary(X, condition=1e3):
        with suppress(ValueError):  # Plain steps may overshoot, and the classes may be separated.
            weights = formula(X, y01, float(C))
            if np.abs(weights[0] + X @ weights[1:]).max() < CERTAIN:
                return weights
    if not strength:
        require_one_best_fit(X, names or range(X.shape[1]))
    return least_log_loss(X, y01, strength)


def require_codes(y: Vector, name: str, low: int) -> None:
    """Refuse labels other than `low` and 1."""
    strays = y[(y != low) & (y != 1)]
    if strays.size:
        raise ValueError(f"{name} must hold only {low} and 1, but it holds {strays[0]:g}.")


def as_two_classes(X: Any, y: Any, name: str, low: int) -> tuple[Matrix, Vector]:
    """Check the data for a fit: the labels are `low` and 1, and both occur."""
    X, y = as_data(X, y)
    require_codes(y, name, low)
    if y.min() == y.max():
        raise ValueError(f"{name} is {y[0]:g} in every row. A classifier needs both classes.")
    return X, y
