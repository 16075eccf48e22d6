"""Ways to turn the columns you have into the columns a model needs."""

import numpy as np


def add_ones(X: np.ndarray) -> np.ndarray:
    """The design matrix, shape (n, p + 1): a column of ones for the intercept, and then X.

    >>> add_ones(np.array([5, 7]))
    array([[1., 5.],
           [1., 7.]])
    """
    return np.column_stack([np.ones(len(X)), X])


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """The columns x, x^2, ..., x^degree, shape (n, degree).

    >>> polynomial_features(np.array([2, 3]), degree=3)
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    """
    return np.column_stack([x]) ** np.arange(1.0, degree + 1)


def standardize(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both sets of rows, measured in the training rows' standard deviations from their mean.

    Each result has the shape of its input. A column that is constant in training is only shifted.

    >>> standardize(np.array([10, 20]), np.array([30]))
    (array([-1.,  1.]), array([3.]))
    """
    mean, std = np.mean(train, axis=0), np.std(train, axis=0)
    std = np.where(std > 0, std, 1)
    return (train - mean) / std, (test - mean) / std


def one_hot(labels: np.ndarray, baseline: object = None) -> tuple[np.ndarray, list[str]]:
    """A dummy variable (0 or 1) for each category but the baseline, and those categories' names.

    The baseline is the category whose rows are all zeros: by default, the first when sorted.

    >>> one_hot(np.array(["flat", "house", "barn"]), baseline="house")
    (array([[0., 1.],
           [0., 0.],
           [1., 0.]]), ['barn', 'flat'])
    """
    levels = sorted(set(labels), key=lambda level: (isinstance(level, str), level))
    levels.remove(levels[0] if baseline is None else baseline)
    columns = np.equal.outer(labels, np.array(levels, dtype=object))
    return columns.astype(float), [str(level) for level in levels]
