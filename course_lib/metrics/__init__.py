"""Scores that say how good predictions are. Each takes the actual values first.

`metrics.r2??` shows a formula, which you can paste into a cell and change. Called from here, it
also takes lists and tables, and says so when the score has no value.
"""

import numpy as np  # noqa: F401  (for the examples in the docstrings)

from course_lib.metrics import classification, regression
from course_lib.metrics.tables import table
from course_lib.numerics.guards import guarded, scores
from course_lib.numerics.guards.scores import UndefinedMetric

rss = guarded(regression.rss, scores.of_squares)
mse = guarded(regression.mse, scores.of_squares)
rmse = guarded(regression.rmse, scores.of_residuals)
mae = guarded(regression.mae, scores.of_residuals)
mape = guarded(regression.mape, scores.mape)
r2 = guarded(regression.r2, scores.r2)
adjusted_r2 = guarded(regression.adjusted_r2, scores.adjusted_r2)
accuracy = guarded(classification.accuracy, scores.accuracy)
precision = guarded(classification.precision, scores.precision)
recall = guarded(classification.recall, scores.recall)
confusion_matrix = guarded(classification.confusion_matrix, scores.confusion_matrix)

__all__ = [
    "UndefinedMetric",
    "accuracy",
    "adjusted_r2",
    "confusion_matrix",
    "mae",
    "mape",
    "mse",
    "precision",
    "r2",
    "recall",
    "rmse",
    "rss",
    "table",
]
