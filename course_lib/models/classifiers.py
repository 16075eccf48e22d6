"""Three ways to choose a line between two classes. All three predict by the sign of the score."""

import math
import warnings
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import require_same_rows, whole_number
from course_lib.common.wording import counted
from course_lib.models.base import Estimator, is_single
from course_lib.models.labels import as_labels, quoted, two_classes
from course_lib.solvers.basis import Span, centre
from course_lib.solvers.classifiers import MAX_EPOCHS, perceptron, sigmoid
from course_lib.solvers.logistic import logistic_regression
from course_lib.solvers.svm import linear_svm


class Classifier(Estimator):
    """An estimator for two classes. A score above zero means the second of `classes_`."""

    classes_: np.ndarray  # the two labels, sorted

    def decision_function(self, X: Any) -> Any:
        """The score w0 + w1 x1 + ... + wp xp of each row of X, shape (n,)."""
        scores = self._scores(X)
        return float(scores[0]) if is_single(X) else scores

    def predict(self, X: Any) -> Any:
        """A label for each row of X, shape (n,). A plain number gives a plain label."""
        positive = self._scores(X) > 0
        labels = self.classes_[positive.astype(int)]
        return labels.item() if is_single(X) else labels

    def score(self, X: Any, y: Any) -> float:
        """Accuracy: the share of these rows that get the right label."""
        rows, labels = self._rows(X), as_labels(y)
        require_same_rows(rows, labels)
        known = self.classes_.tolist()
        if strangers := [label for label in dict.fromkeys(labels.tolist()) if label not in known]:
            raise ValueError(
                f"y holds {quoted(strangers)}, but the model was fitted on {quoted(known)}."
            )
        return float(np.mean(self.predict(rows) == labels))

    def _target(self, y: Any) -> np.ndarray:
        return as_labels(y)

    def _fit(self, X: Matrix, y: np.ndarray) -> None:
        self.classes_ = two_classes(y)
        weights = self._solve(X, np.where(y == self.classes_[1], 1.0, -1.0))
        self.intercept_, self.coef_ = float(weights[0]), weights[1:]

    def _solve(self, X: Matrix, signs: Vector) -> Vector:
        """The weights, intercept first, for classes written as -1 and +1."""
        raise NotImplementedError

    def _left_side(self) -> str:
        return f"score for {self.classes_.tolist()[1]}"


class Perceptron(Classifier):
    """Nudges a line towards each row that it gets wrong, until none is wrong.

    The rule runs on rescaled, uncorrelated features, and the weights come back in your units.
    If it ends with rows still wrong, `converged_` is False, a warning says whether any line could
    have separated the classes, and the model keeps the best line it saw.

    >>> Perceptron().fit([3200, 3500, 5000, 5400], ["small", "small", "big", "big"]).predict(5200)
    'big'
    """

    converged_: bool

    def __init__(self, epochs: int = 10_000, seed: int = 0) -> None:
        self.epochs = epochs
        self.seed = seed

    def _solve(self, X: Matrix, signs: Vector) -> Vector:
        epochs = whole_number(self.epochs, "epochs", 1, MAX_EPOCHS)
        centred, means = centre(X)
        basis, root_n = Span(centred).basis(strength=0), math.sqrt(len(X))
        # With no feature that varies, a column of zeros leaves the intercept to do what it can.
        scaled = basis.features * root_n if basis.features.size else np.zeros((len(X), 1))

        # The rule cannot tell "not yet" from "never". An SVM that spares no row can.
        separable = _margins(linear_svm(scaled, signs, C=1e20), scaled, signs).min() > 0
        found = perceptron(scaled, signs, epochs if separable else min(epochs, 50), self.seed)
        wrong = int(np.count_nonzero(_margins(found, scaled, signs) <= 0))
        self.converged_ = wrong == 0
        if wrong:
            reason = (
                f"The classes can be separated, but the gap is too narrow to find in "
                f"{counted(epochs, 'epoch')}. Allow more epochs, or use LinearSVM with a large C."
                if separable
                else "The classes cannot be separated by a line, so the perceptron never settles. "
                "LogisticRegression and LinearSVM are made for such data."
            )
            kept = f"This is the best line it saw, with {wrong:,} of {len(X):,} rows wrong."
            warnings.warn(f"{reason} {kept}", stacklevel=4)
        slopes = basis.to_slopes @ found[1 : 1 + basis.features.shape[1]] * root_n
        return np.append(found[0] - means @ slopes, slopes)


class LogisticRegression(Classifier):
    """Turns the score into a probability, and chooses the weights with the least log loss.

    There is no penalty unless you give `C`, which means what it means in scikit-learn: smaller is
    stronger. Without one, `fit` raises ValueError where there is no single best fit: for classes
    that a line separates, and for features that repeat each other.

    >>> model = LogisticRegression().fit([1, 2, 3, 4], ["fail", "pass", "fail", "pass"])
    >>> model.predict(4), model.predict_proba([2.5, 4]).round(2)
    ('pass', array([[0.5, 0.5],
                    [0.2, 0.8]]))
    """

    def __init__(self, C: float = math.inf) -> None:
        self.C = C

    def predict_proba(self, X: Any) -> Matrix:
        """Probabilities, shape (n, 2): a row for each row of X, a column for each of `classes_`."""
        scores = self._scores(X)
        return np.column_stack([sigmoid(-scores), sigmoid(scores)])

    def _solve(self, X: Matrix, signs: Vector) -> Vector:
        return logistic_regression(dict(zip(self._names(), X.T, strict=True)), signs > 0, self.C)

    def _left_side(self) -> str:
        return f"log odds of {self.classes_.tolist()[1]}"


class LinearSVM(Classifier):
    """Chooses the line with the widest margin, charging `C` times the hinge loss of intruders.

    This is the objective of scikit-learn's `SVC(kernel="linear")`. After `fit`:

    - `margin_` is the distance from the line to either edge of the margin, 1 / |w|, in the
      features' units. It is infinite if no line beats always giving the same answer.
    - `support_` holds the positions of the rows on or inside the margin, or on the wrong side.
      The other rows have no say in the fit. `support_vectors_` holds their features.

    >>> model = LinearSVM().fit([0, 1, 5, 6], ["no", "no", "yes", "yes"])
    >>> round(model.margin_, 4), model.support_
    (2.0, array([1, 2]))
    """

    margin_: float
    support_: np.ndarray
    support_vectors_: Matrix

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def _solve(self, X: Matrix, signs: Vector) -> Vector:
        weights = linear_svm(X, signs, self.C)
        self.margin_ = 1 / math.hypot(*weights[1:]) if weights[1:].any() else math.inf
        self.support_ = np.flatnonzero(_margins(weights, X, signs) <= 1 + 1e-5)
        self.support_vectors_ = X[self.support_]
        return weights


def _margins(weights: Vector, X: Matrix, signs: Vector) -> Vector:
    """Each row's score, signed so that positive means the right side of the line."""
    return signs * (weights[0] + X @ weights[1:])
