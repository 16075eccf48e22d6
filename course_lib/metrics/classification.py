"""Scores for predicted labels. Use them through `course_lib.metrics`.

Labels may be numbers, text or booleans. Unless `positive` names it, the positive class is the
label that sorts last: 1, True, "spam" rather than "ham".
"""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.metrics.undefined import UndefinedMetric

if TYPE_CHECKING:
    import pandas as pd

Labels = NDArray[np.object_]


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of rows whose label is predicted correctly, from 0 to 1.

    >>> accuracy(["ham", "ham", "spam", "spam"], ["ham", "spam", "spam", "spam"])
    0.75
    """
    actual, predicted = _label_pair(y_true, y_pred)
    return float(np.mean(actual == predicted))


def precision(y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None) -> float:
    """Of the rows predicted positive, the share that are. Undefined if none is predicted so.

    >>> precision(["ham", "ham", "spam"], ["ham", "spam", "spam"], positive="spam")
    0.5
    """
    actual, predicted = _label_pair(y_true, y_pred)
    _, positive = _classes(actual, predicted, positive)
    flagged = predicted == positive
    if not flagged.any():
        raise UndefinedMetric(f"Precision is undefined here: no row is predicted {positive!r}.")
    return float(np.mean(actual[flagged] == positive))


def recall(y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None) -> float:
    """Of the rows that are positive, the share predicted so. Undefined if there are none.

    >>> recall(["ham", "ham", "spam"], ["ham", "spam", "spam"], positive="spam")
    1.0
    """
    actual, predicted = _label_pair(y_true, y_pred)
    _, positive = _classes(actual, predicted, positive)
    wanted = actual == positive
    if not wanted.any():
        raise UndefinedMetric(f"Recall is undefined here: no row of y_true is {positive!r}.")
    return float(np.mean(predicted[wanted] == positive))


def confusion_matrix(y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None) -> pd.DataFrame:
    """Count the rows by actual label (down) and predicted label (across), positive class last.

    >>> confusion_matrix(["ham", "ham", "spam"], ["ham", "spam", "spam"])
    predicted  ham  spam
    actual
    ham          1     1
    spam         0     1
    """
    import pandas as pd

    actual, predicted = _label_pair(y_true, y_pred)
    classes = _classes(actual, predicted, positive)
    counts = np.bincount(2 * (actual == classes[1]) + (predicted == classes[1]), minlength=4)
    index, columns = (pd.Index(list(classes), name=name) for name in ("actual", "predicted"))
    return pd.DataFrame(counts.reshape(2, 2), index=index, columns=columns)


def _classes(actual: Labels, predicted: Labels, positive: Any) -> tuple[Any, Any]:
    """The negative label and the positive one."""
    labels = list(dict.fromkeys([*actual, *predicted]))
    if len(labels) > 2:
        raise ValueError(
            f"This score is for two classes, but y_true and y_pred hold {len(labels)} labels "
            f"between them, starting with {labels[:3]}."
        )
    if positive is None:
        positive = _usual_positive(labels)
    others = [label for label in labels if label != positive]
    if len(others) == 2:
        raise ValueError(f"positive is {positive!r}, which is not one of the labels {labels}.")
    return (others[0] if others else f"not {positive}"), positive


def _usual_positive(labels: list[Any]) -> Any:
    if len(labels) == 2:
        return max(labels, key=lambda label: label if isinstance(label, Real) else str(label))
    if labels[0] in (-1, 0, 1):
        return True if isinstance(labels[0], bool) else 1
    raise UndefinedMetric(
        f"This score is undefined here: every label is {labels[0]!r}, so the positive class "
        "is unknown. Name it with positive=."
    )


def _label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Labels]:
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


def _labels(values: ArrayLike, name: str) -> Labels:
    import pandas as pd

    labels = np.atleast_1d(np.asarray(values, dtype=object))
    if labels.size == 0 or labels.size != len(labels):
        raise ValueError(f"{name} needs one label for each row, but its shape is {labels.shape}.")
    if (missing := np.flatnonzero(pd.isna(labels))).size:
        raise ValueError(
            f"{name} has a missing label in row {missing[0]} (counting from 0). "
            "Fill it in, or drop the row."
        )
    return labels.ravel()
