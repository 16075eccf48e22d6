"""The numbers that lesson 10's explorers show, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics, preprocessing, svm

from course_lib import datasets, explorers


@pytest.mark.parametrize("threshold", [0, 0.3, 0.5, 1])
def test_threshold_counts_every_row_including_those_exactly_on_it(threshold):
    rng = np.random.default_rng(0)
    chances = rng.uniform(size=5000).round(1)
    actual = rng.uniform(size=5000) < chances
    ex = explorers.decision_threshold(np.where(actual, "yes", "no"), chances)
    shown, flagged = ex.set("threshold", threshold).numbers, chances >= threshold
    _, false_positives, false_negatives, _ = metrics.confusion_matrix(actual, flagged).ravel()
    assert shown == pytest.approx(
        {
            "precision": 100 * metrics.precision_score(actual, flagged),
            "recall": 100 * metrics.recall_score(actual, flagged),
            "accuracy": 100 * metrics.accuracy_score(actual, flagged),
            "false positives": false_positives,
            "false negatives": false_negatives,
        }
    )
    assert "200 of the 5,000" in ex.description


def test_the_line_moves_the_slider_and_no_flags_leave_precision_undefined():
    ex = explorers.decision_threshold([0, 1], [[0.8, 0.2], [0.3, 0.7]])
    assert ex.numbers["accuracy"] == 100
    ex.set("threshold line", (0.803, 0))
    assert ex.controls["threshold"].value == 0.8
    assert ex.readout["precision"] == "undefined"
    assert "No row is flagged" in ex.message


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (([0, 1], [-2, 3]), "sigmoid"),
        (([0, 1],), "Give both"),
        (([1, 1], [0.2, 0.3]), "one class"),
        (([0, 1, 1], [0.2, 0.3]), "probabilities"),
        (([0, 1], [0.2, np.nan]), "probabilities"),
    ],
)
def test_threshold_refuses_bad_input(given, words):
    with pytest.raises(ValueError, match=words):
        explorers.decision_threshold(*given)


@pytest.mark.parametrize("C", [0.05, 1, 100])
def test_margin_matches_scikit_learn_on_all_the_rows(C):
    birds = datasets.load("penguins")
    X, sex = birds[["bill_depth_mm", "body_mass_g"]], birds["sex"]
    ex = explorers.svm_margin(X["bill_depth_mm"], X["body_mass_g"], sex).set("C", C)
    Z = preprocessing.scale(X)
    oracle = svm.SVC(kernel="linear", C=C, tol=1e-9).fit(Z, sex)
    margins = np.where(sex == "male", 1, -1) * oracle.decision_function(Z)
    hinge = len(Z) * metrics.hinge_loss(sex, oracle.decision_function(Z))
    assert ex.numbers["half-width"] == pytest.approx(1 / np.linalg.norm(oracle.coef_), rel=1e-3)
    assert ex.numbers["total hinge loss"] == pytest.approx(hinge, rel=1e-3)
    assert ex.numbers["on the wrong side"] == np.sum(margins < -1e-3)
    assert "30 of the 333" in ex.description


def test_only_a_point_that_reaches_the_margin_moves_the_line():
    ex = explorers.svm_margin()
    start = dict(ex.numbers)
    far = max(list(ex.controls.values())[1:], key=lambda point: point.x).label
    assert ex.set(far, (22, 3000)).numbers == pytest.approx(start, abs=1e-6)
    assert ex.set(far, (17.5, 4300)).numbers["half-width"] < 0.8 * start["half-width"]
    assert ex.set(far, (14.5, 6000)).numbers["on the wrong side"] == 1


def test_classes_that_no_line_helps_with_get_a_sentence():
    ex = explorers.svm_margin([0, 1, 0, 1], [0, 1, 1, 0], ["a", "a", "b", "b"])
    assert "No line does better" in ex.message
