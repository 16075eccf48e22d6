"""Splits and cross-validation: score a model on rows that it was not fitted to.

Rows are shuffled with a seed, since files are often sorted. For rows in time order, pass
`ordered=True`: the model then always trains on the past and is tested on what follows.

Any model with `fit` and `predict` will do, including scikit-learn's. Each fold fits a fresh copy,
so the model you pass is left as it was.
"""

from course_lib.selection.splits import folds, train_test_split
from course_lib.selection.validation import cross_validate, held_out_predictions, learning_curve

__all__ = ["cross_validate", "folds", "held_out_predictions", "learning_curve", "train_test_split"]
