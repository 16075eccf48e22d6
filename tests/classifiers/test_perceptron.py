"""The perceptron separates what it can, and says so when it cannot."""

import numpy as np
import pytest

from course_lib import LogisticRegression, Perceptron
from course_lib.solvers import perceptron
from tests.classifiers.samples import overlapping


def test_the_rule_by_hand():
    # In either order, both rows are mistakes: -(1, -1) + (1, 1) = (0, 2).
    assert perceptron([-1, 1], [-1, 1]).tolist() == [0, 2]


@pytest.mark.parametrize("seed", range(8))
def test_separates_features_in_raw_units(seed):
    X, _ = overlapping(seed)
    y = X @ [1, 2, -1] > 0.5
    raw = X * [1e7, 1e-3, 5] + [1.7e9, 0, 2005]
    model = Perceptron(seed=seed).fit(raw, y)
    assert model.converged_
    assert model.score(raw, y) == 1


@pytest.mark.parametrize("seed", range(4))
def test_overlapping_classes_get_a_word_and_a_sensible_line(seed):
    X, y = overlapping(seed, n=300)
    with pytest.warns(UserWarning, match="cannot be separated"):
        model = Perceptron().fit(X, y)
    assert not model.converged_
    assert model.score(X, y) > LogisticRegression().fit(X, y).score(X, y) - 0.03


def test_too_few_epochs_is_not_blamed_on_the_data():
    x = np.arange(200)
    with pytest.warns(UserWarning, match="can be separated.*epochs"):
        Perceptron(epochs=1).fit(x, x > 190)


@pytest.mark.parametrize("rows", [5000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_the_thin_gap_among_many_rows_is_found(rows):
    X = np.random.default_rng(0).normal(size=(rows, 5))
    y = X @ [1, -2, 0.5, 3, 1] > 0.3
    model = Perceptron().fit(X, y)
    assert model.converged_
    assert model.score(X, y) == 1
