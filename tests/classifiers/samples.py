"""Seeded data for the classifier tests."""

import numpy as np


def overlapping(seed=0, n=80):
    """Return three features and 0/1 labels that depend on them, with noise."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, 3))
    scores = X @ [1.5, -1, 0] + random.logistic(size=n)
    return X, (scores > np.quantile(scores, 0.6)).astype(int)
