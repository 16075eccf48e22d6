"""Guards for the metrics.

Values are divided by a power of two near the largest of them, which is put back at the end. That
changes no digit, and keeps the squares of very large or very small numbers within a float.
"""

import math
from numbers import Real
from typing import Any

import numpy as np

from course_lib.common.inputs import as_pair, is_missing, whole_number
from course_lib.common.positive_class import evident_positive
from course_lib.common.row_order import require_same_order
from course_lib.common.tables import labelled
from course_lib.numerics.guards.wrapping import Formula
from course_lib.numerics.scaling import unit_of


class UndefinedMetric(ValueError):
    """The input is valid, but this score is undefined for it."""


def of_residuals(formula: Formula[float], y_true: Any, y_pred: Any, power: int = 1) -> float:
    """The guard for a score that depends only on the residuals, and has the units of y**power."""
    actual, predicted = as_pair(y_true, y_pred)
    residuals, halved = actual - predicted, 1
    if not np.isfinite(residuals).all():
        residuals, halved = actual / 2 - predicted / 2, 2
    unit = float(unit_of(residuals))
    score = formula(residuals / unit, 0.0)
    for _ in range(power):
        score = score * unit * halved
    return _require_finite(score, formula.__name__.upper())


def of_squares(formula: Formula[float], y_true: Any, y_pred: Any) -> float:
    """The guard for a score that has the units of y squared."""
    return of_residuals(formula, y_true, y_pred, power=2)


def mape(formula: Formula[float], y_true: Any, y_pred: Any) -> float:
    actual, predicted = as_pair(y_true, y_pred)
    if (zeros := np.flatnonzero(actual == 0)).size:
        raise UndefinedMetric(
            "MAPE is undefined here: it divides by each actual value, and y_true is zero in "
            f"row {zeros[0]} (counting from 0). Use MAE or RMSE instead."
        )
    unit = unit_of(actual[None])  # Here each row has its own.
    return _require_finite(formula(actual / unit, predicted / unit), "MAPE")


def r2(formula: Formula[float], y_true: Any, y_pred: Any) -> float:
    actual, predicted = as_pair(y_true, y_pred)
    low, high = float(actual.min()), float(actual.max())
    if high <= math.nextafter(low, math.inf):  # 0.1 + 0.2 and 0.3 differ only by rounding.
        raise UndefinedMetric(
            "R2 is undefined here: it compares the errors with the spread of y_true, and y_true "
            f"is constant (every value is {low:g}). Use MAE or RMSE instead."
        )
    unit = unit_of(actual)
    origin = actual[0] / unit  # Far from zero, the mean would otherwise round.
    return _require_finite(formula(actual / unit - origin, predicted / unit - origin), "R2")


def adjusted_r2(formula: Formula[float], y_true: Any, y_pred: Any, n_features: Any) -> float:
    actual, predicted = as_pair(y_true, y_pred)
    n, p = len(actual), whole_number(n_features, "n_features")
    if n <= p + 1:
        raise UndefinedMetric(
            f"Adjusted R2 is undefined here: with n_features={p} it needs at least {p + 2} rows, "
            f"and y_true has {n}."
        )
    return r2(lambda *pair: formula(*pair, p), actual, predicted)


def accuracy(formula: Formula[float], y_true: Any, y_pred: Any) -> float:
    return formula(*_label_pair(y_true, y_pred))


def precision(formula: Formula[float], y_true: Any, y_pred: Any, positive: Any) -> float:
    actual, predicted = _label_pair(y_true, y_pred)
    _, positive = _negative_and_positive(actual, predicted, positive)
    if not (predicted == positive).any():
        raise UndefinedMetric(f"Precision is undefined here: no row is predicted {positive!r}.")
    return formula(actual, predicted, positive)


def recall(formula: Formula[float], y_true: Any, y_pred: Any, positive: Any) -> float:
    actual, predicted = _label_pair(y_true, y_pred)
    _, positive = _negative_and_positive(actual, predicted, positive)
    if not (actual == positive).any():
        raise UndefinedMetric(f"Recall is undefined here: no row of y_true is {positive!r}.")
    return formula(actual, predicted, positive)


def confusion_matrix(formula: Formula[Any], y_true: Any, y_pred: Any, positive: Any) -> Any:
    actual, predicted = _label_pair(y_true, y_pred)
    # The table names its rows and columns, so the labels can be in either order.
    classes = list(_negative_and_positive(actual, predicted, positive, else_sorted=True))
    counts = formula(actual, predicted, classes[1])
    return labelled(counts, classes, classes, names=("actual", "predicted"))


def _negative_and_positive(
    actual: np.ndarray, predicted: np.ndarray, positive: Any, else_sorted: bool = False
) -> tuple[Any, Any]:
    """The negative label and the positive one."""
    labels = list(dict.fromkeys([*actual, *predicted]))
    if len(labels) > 2:
        raise ValueError(
            f"This score is for two classes, but y_true and y_pred hold {len(labels)} labels "
            f"between them, starting with {labels[:3]}."
        )
    if positive is None:
        positive = _default_positive(labels, else_sorted)
    others = [label for label in labels if label != positive]
    if len(others) == 2:
        raise ValueError(f"positive is {positive!r}, which is not one of the labels {labels}.")
    return (others[0] if others else f"not {positive}"), positive


def _default_positive(labels: list[Any], else_sorted: bool) -> Any:
    """The label that means "yes". The rarer label will not do: it can differ from fold to fold."""
    if (evident := evident_positive(labels)) is not None:
        return evident
    if len(labels) == 1:
        raise UndefinedMetric(
            f"This score is undefined here: every label is {labels[0]!r}, so the positive class "
            "is unknown. Name it with positive=."
        )
    first, second = sorted(
        labels, key=lambda label: label if isinstance(label, Real) else str(label)
    )
    if else_sorted:
        return second
    raise ValueError(
        f"The labels are {first!r} and {second!r}, which do not say which class you are looking "
        f"for. Name it with positive={first!r} or positive={second!r}."
    )


def _label_pair(y_true: Any, y_pred: Any) -> tuple[np.ndarray, np.ndarray]:
    require_same_order({"y_true": y_true, "y_pred": y_pred})
    actual, predicted = _labels(y_true, "y_true"), _labels(y_pred, "y_pred")
    if len(actual) != len(predicted):
        raise ValueError(
            f"y_true has shape {np.shape(y_true)} and y_pred has shape {np.shape(y_pred)}. "
            "They need one label each for every row."
        )
    labels = {*actual, *predicted}
    if len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError(
            "Some labels are text and some are not, so they can never match. "
            "Write y_true and y_pred with the same labels."
        )
    if len(labels) > 2 and any(isinstance(new, float) and new % 1 for new in labels - {*actual}):
        raise ValueError(
            "y_pred holds scores or probabilities, not labels. Apply a threshold first, "
            "or use the model's predict."
        )
    return actual, predicted


def _labels(values: Any, name: str) -> np.ndarray:
    labels = np.atleast_1d(np.asarray(values, dtype=object))
    if labels.size == 0 or labels.size != len(labels):
        raise ValueError(f"{name} needs one label for each row, but its shape is {labels.shape}.")
    if (missing := np.flatnonzero(list(map(is_missing, labels.flat)))).size:
        raise ValueError(
            f"{name} has a missing label in row {missing[0]} (counting from 0). "
            "Fill it in, or drop the row."
        )
    return labels.ravel()


def _require_finite(score: float, name: str) -> float:
    if not math.isfinite(score):
        raise UndefinedMetric(
            f"{name} is too large to compute: its size passes 1e308, the largest float. "
            "Check the predictions, or measure y in larger units."
        )
    return score
