"""The classifiers on the bundled datasets, in their raw units."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from course_lib import LinearSVM, LogisticRegression, Perceptron, datasets
from course_lib.solvers import hinge_loss

SIZES = ["bill_depth_mm", "body_mass_g"]
WORDS = ["dollar_pct", "bang_pct", "money_pct"]


def rows_of(name, features, target):
    table = datasets.load(name).dropna()
    return table[features], table[target]


@pytest.mark.parametrize(
    ("name", "features", "target", "reference"),
    [
        ("penguins", SIZES, "sex", [-56.7794, 2.02566, 0.00527615]),
        ("spam", WORDS, "label", [-1.48599, 11.5627, 1.61786, 2.21830]),
    ],
)
def test_logistic_reference_fits(name, features, target, reference):
    model = LogisticRegression().fit(*rows_of(name, features, target))
    assert_allclose([model.intercept_, *model.coef_], reference, rtol=5e-6)


def test_the_svm_on_spam_is_at_least_as_low_as_scikit_learn():
    X, y = rows_of("spam", WORDS, "label")

    def cost(model):
        losses = len(y) * hinge_loss(np.where(y == "spam", 1, -1), model.decision_function(X))
        return np.sum(model.coef_**2) / 2 + losses

    ours, theirs = cost(LinearSVM().fit(X, y)), cost(SVC(kernel="linear").fit(X, y))
    assert theirs * (1 - 1e-3) < ours <= theirs


def test_gentoo_penguins_are_separable():
    X, species = rows_of("penguins", SIZES, "species")
    y = species == "Gentoo"
    assert Perceptron().fit(X, y).score(X, y) == LinearSVM().fit(X, y).score(X, y) == 1
    with pytest.raises(ValueError, match="no finite best fit"):
        LogisticRegression().fit(X, y)
