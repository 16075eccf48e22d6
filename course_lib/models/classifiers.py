"""Linear classifiers for two classes: the perceptron, logistic regression and the linear SVM."""

import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import require_same_rows, whole_number
from course_lib.common.row_order import require_same_order
from course_lib.common.wording import counted
from course_lib.models.base import Estimator, is_single
from course_lib.models.labels import as_labels, quoted, two_classes
from course_lib.numerics.guards.classifiers import MAX_EPOCHS
from course_lib.numerics.logistic import separable
from course_lib.numerics.preconditioning import Span
from course_lib.numerics.rank import require_clear_of_rounding
from course_lib.numerics.scaling import centre, lengths
from course_lib.solvers import add_ones, linear_svm, logistic_regression, perceptron, sigmoid

MANY_ROWS = 1000
ZOOM_EPOCHS = 500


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
        require_same_order({"X": X, "y": y})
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
    """Moves a line towards each row that it gets wrong, until none is wrong.

    The rule runs on rescaled, uncorrelated features, and the weights come back in your units.
    With over 1,000 rows, later epochs use only the rows nearest to the line.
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
        rescaled, in_own_units = _rescaled(X)
        # The rule cannot tell "not yet" from "never". Newton's method on the log loss can.
        with np.errstate(all="ignore"):
            possible = separable(signs[:, None] * add_ones(rescaled))
        first = epochs if possible and len(X) <= MANY_ROWS else min(epochs, 50)
        weights = latest = in_own_units(perceptron(rescaled, signs, first, self.seed))
        wrong = np.count_nonzero(_margins(weights, X, signs) <= 0)

        # Among many rows the gap is very thin. Rescaling the nearest rows alone widens it.
        for spent in range(first, epochs if possible else 0, ZOOM_EPOCHS):
            if not wrong:
                break
            near = _nearest(_margins(latest, X, signs), signs, 10 * len(weights))
            rescaled, in_own_units = _rescaled(X[near])
            more = min(ZOOM_EPOCHS, epochs - spent)
            latest = in_own_units(perceptron(rescaled, signs[near], more, self.seed + spent))
            if (still := np.count_nonzero(_margins(latest, X, signs) <= 0)) < wrong:
                weights, wrong = latest, still
        self.converged_ = not wrong
        if wrong:
            reason = (
                f"The classes can be separated, but the gap is too narrow to find in "
                f"{counted(epochs, 'epoch')}. Allow more epochs, or use LinearSVM with a large C."
                if possible
                else "The classes cannot be separated by a line, so the perceptron never settles. "
                "LogisticRegression and LinearSVM are made for such data."
            )
            kept = f"This is the best line it saw, with {wrong:,} of {len(X):,} rows wrong."
            warnings.warn(f"{reason} {kept}", stacklevel=4)
        return weights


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
    """Minimises |w|^2 / 2 + C * (sum of hinge losses): a wide margin with few rows inside it.

    This is the objective of scikit-learn's `SVC(kernel="linear")`. After `fit`:

    - `margin_` is the distance from the line to either edge of the margin, 1 / |w|, in the
      features' units. It is infinite if no line beats always giving the same answer.
    - `support_` holds the positions of the rows on or inside the margin, or on the wrong side.
      The other rows do not affect the fit. `support_vectors_` holds their features; a pickle
      leaves it out.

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

    def _revealing(self) -> list[str]:
        return ["support_vectors_"]


def _margins(weights: Vector, X: Matrix, signs: Vector) -> Vector:
    """Each row's score, signed so that positive means the right side of the line."""
    return signs * (weights[0] + X @ weights[1:])


def _rescaled(X: Matrix) -> tuple[Matrix, Callable[[Vector], Vector]]:
    """X as uncorrelated features of spread 1, and a function that converts their weights to X's."""
    centred, means = centre(X)
    basis, root_n = Span(centred, lengths(X)).basis(strength=0), math.sqrt(len(X))

    def in_own_units(found: Vector) -> Vector:
        slopes = basis.to_slopes @ found[1 : 1 + basis.features.shape[1]] * root_n
        require_clear_of_rounding(X, slopes, np.abs(found).max())
        return np.append(found[0] - means @ slopes, slopes)

    # With no feature that varies, a column of zeros leaves the intercept to do what it can.
    return basis.features * root_n if basis.features.size else np.zeros((len(X), 1)), in_own_units


def _nearest(margins: Vector, signs: Vector, spare: int) -> np.ndarray:
    """Positions of the rows with the lowest margins: per class, twice the wrong rows + `spare`."""
    count, order = 2 * np.count_nonzero(margins <= 0) + spare, np.argsort(margins)
    return np.concatenate([order[signs[order] == sign][:count] for sign in (-1, 1)])
