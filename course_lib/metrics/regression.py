"""Regression metrics: scores for predicted numbers."""

import numpy as np


def rss(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The residual sum of squares, in the units of y squared. It grows with the number of rows.

    >>> y_true, y_pred = np.array([3, 5, 7, 9]), np.array([2, 5, 7, 12])
    >>> rss(y_true, y_pred)
    10.0
    """
    return float(np.sum((y_true - y_pred) ** 2))


def mse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The mean squared error, in the units of y squared.

    >>> y_true, y_pred = np.array([3, 5, 7, 9]), np.array([2, 5, 7, 12])
    >>> mse(y_true, y_pred)
    2.5
    """
    return float(np.mean((y_true - y_pred) ** 2))


def rmse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The root mean squared error, in the units of y. Large errors count most.

    >>> y_true, y_pred = np.array([3, 5, 7, 9]), np.array([3, 5, 7, 13])
    >>> rmse(y_true, y_pred)
    2.0
    """
    return float(np.sqrt(mse(y_true, y_pred)))


def mae(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The mean absolute error, in the units of y.

    >>> y_true, y_pred = np.array([3, 5, 7, 9]), np.array([3, 5, 7, 13])
    >>> mae(y_true, y_pred)
    1.0
    """
    return float(np.mean(np.abs(y_true - y_pred)))


def mape(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The mean absolute percentage error, in percent. Undefined if an actual value is zero.

    >>> y_true, y_pred = np.array([10, 20]), np.array([15, 20])
    >>> mape(y_true, y_pred)
    25.0
    """
    return 100 * float(np.mean(np.abs((y_true - y_pred) / y_true)))


def r2(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """R squared: 1 for perfect predictions, 0 for those as good as the mean, negative for worse.

    Undefined if the actual values are all the same.

    >>> y_true, y_pred = np.array([3, 5, 7, 9]), np.array([10, 10, 10, 10])
    >>> round(r2(y_true, y_pred), 6)
    -3.2
    """
    tss = float(np.sum((y_true - np.mean(y_true)) ** 2))
    return 1 - rss(y_true, y_pred) / tss


def adjusted_r2(y_true: np.ndarray, y_pred: np.ndarray, n_features: int) -> float:
    """R squared on the training rows, reduced for each feature (the intercept is not one).

    >>> y_true, y_pred = np.array([1, 3, 3, 2, 5]), np.array([1.2, 2.0, 3.6, 2.8, 4.4])
    >>> round(adjusted_r2(y_true, y_pred, n_features=1), 4)
    0.6364
    """
    n, p = len(y_true), n_features
    return 1 - (1 - r2(y_true, y_pred)) * (n - 1) / (n - p - 1)
