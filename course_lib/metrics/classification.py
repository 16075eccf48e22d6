"""Classification metrics: scores for predicted labels (numbers, text or booleans).

`positive` names the class that you are looking for. It may be left out only where the labels say
which that is: 1 beside 0 or -1, True beside False, "yes" beside "no".
"""

import numpy as np


def accuracy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The share of rows whose label is predicted correctly, from 0 to 1.

    >>> y_true = np.array(["ham", "ham", "spam", "spam"])
    >>> y_pred = np.array(["ham", "spam", "spam", "spam"])
    >>> accuracy(y_true, y_pred)
    0.75
    """
    return float(np.mean(y_true == y_pred))


def precision(y_true: np.ndarray, y_pred: np.ndarray, positive: object = None) -> float:
    """Of the rows predicted positive, the share that are. Undefined if none is predicted so.

    >>> y_true, y_pred = np.array(["ham", "ham", "spam"]), np.array(["ham", "spam", "spam"])
    >>> precision(y_true, y_pred, positive="spam")
    0.5
    """
    positive = 1 if positive is None else positive
    flagged = y_pred == positive
    return float(np.mean(y_true[flagged] == positive))


def recall(y_true: np.ndarray, y_pred: np.ndarray, positive: object = None) -> float:
    """Of the rows that are positive, the share predicted so. Undefined if there are none.

    >>> y_true, y_pred = np.array(["ham", "ham", "spam"]), np.array(["ham", "spam", "spam"])
    >>> recall(y_true, y_pred, positive="spam")
    1.0
    """
    positive = 1 if positive is None else positive
    wanted = y_true == positive
    return float(np.mean(y_pred[wanted] == positive))


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray, positive: object = None) -> np.ndarray:
    """Count the rows by actual label (down) and predicted label (across), positive class last.

    `metrics.confusion_matrix` gives the counts as a DataFrame, headed by the labels.

    >>> np.array(confusion_matrix(np.array([0, 0, 1]), np.array([0, 1, 1])))
    array([[1, 1],
           [0, 1]])
    """
    positive = 1 if positive is None else positive
    wanted, flagged = y_true == positive, y_pred == positive
    true_negatives, false_positives = np.sum(~wanted & ~flagged), np.sum(~wanted & flagged)
    false_negatives, true_positives = np.sum(wanted & ~flagged), np.sum(wanted & flagged)
    return np.array([[true_negatives, false_positives], [false_negatives, true_positives]])
