"""Ridge and lasso: least squares plus a penalty on large slopes, but not on the intercept.

`alpha` is the penalty lambda, and means what it means in scikit-learn. Centring X and y takes the
intercept out of the problem, and so out of the penalty.
"""

import numpy as np


def ridge(X: np.ndarray, y: np.ndarray, alpha: float, fit_intercept: bool = True) -> np.ndarray:
    """The weights, intercept first, that minimise RSS + alpha * sum(w**2). X has shape (n, p).

    Where features nearly repeat each other, the library solves this equation by a safer route.

    >>> ridge(np.array([[1], [2], [3], [4]]), np.array([3, 5, 7, 9]), alpha=1).round(4)
    array([1.8333, 1.6667])
    """
    x_means, y_mean = (X.mean(axis=0), y.mean()) if fit_intercept else (np.zeros(X.shape[1]), 0)
    X, y = X - x_means, y - y_mean
    slopes = np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)
    return np.append(y_mean - x_means @ slopes, slopes)


def ridge_path(
    X: np.ndarray, y: np.ndarray, alphas: np.ndarray, fit_intercept: bool = True
) -> np.ndarray:
    """One row of ridge weights, intercept first, for each penalty in `alphas`.

    >>> ridge_path(np.array([[1], [2], [3], [4]]), np.array([3, 5, 7, 9]), [0, 5]).round(4)
    array([[1. , 2. ],
           [3.5, 1. ]])
    """
    return np.array([ridge(X, y, alpha, fit_intercept) for alpha in alphas])


def soft_threshold(value: np.ndarray, amount: float) -> np.ndarray:
    """Move each value towards zero by `amount`, and stop at zero. This is why lasso drops features.

    >>> soft_threshold(np.array([-3, 0.5, 2]), 1)
    array([-2.,  0.,  1.])
    """
    return value - np.clip(value, -amount, amount)


def lasso(X: np.ndarray, y: np.ndarray, alpha: float, fit_intercept: bool = True) -> np.ndarray:
    """The weights, intercept first, that minimise MSE / 2 + alpha * sum(|w|). X has shape (n, p).

    This is coordinate descent: give one slope its best value, then the next, until none moves.
    With many or correlated features that is slow, so the library uses a faster method there.

    >>> X = np.array([[1, 0], [2, 1], [3, 1], [4, 0]])
    >>> lasso(X, np.array([3, 5, 7, 9]), alpha=0.5).round(4)
    array([2. , 1.6, 0. ])
    """
    x_means, y_mean = (X.mean(axis=0), y.mean()) if fit_intercept else (np.zeros(X.shape[1]), 0)
    X, y = X - x_means, y - y_mean
    slopes, residuals = np.zeros(X.shape[1]), y
    for _ in range(10_000):
        before = residuals
        for j, x in enumerate(X.T):
            left_over = residuals + slopes[j] * x  # what the other features leave unexplained
            slopes[j] = soft_threshold(x @ left_over, len(y) * alpha) / (x @ x)
            residuals = left_over - slopes[j] * x
        if np.abs(residuals - before).max() <= 1e-14 * np.abs(y).max():
            break
    return np.append(y_mean - x_means @ slopes, slopes)


def lasso_path(
    X: np.ndarray, y: np.ndarray, alphas: np.ndarray, fit_intercept: bool = True
) -> np.ndarray:
    """One row of lasso weights, intercept first, for each penalty in `alphas`.

    >>> lasso_path(np.array([[1], [2], [3], [4]]), np.array([3, 5, 7, 9]), [0.5, 10]).round(4)
    array([[2. , 1.6],
           [6. , 0. ]])
    """
    return np.array([lasso(X, y, alpha, fit_intercept) for alpha in alphas])
