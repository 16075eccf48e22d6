import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as oracle

from course_lib import metrics

CODES = np.random.default_rng(0).integers(0, 2, (2, 40))


@pytest.mark.parametrize("labels", [(0, 1), (-1.0, 1.0), (2, 10), (False, True), ("ham", "spam")])
@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame])
def test_two_labels_of_any_type_match_scikit_learn(labels, wrap):
    pair = [wrap([labels[code] for code in codes]) for codes in CODES]
    assert metrics.accuracy(*pair) == oracle.accuracy_score(*CODES)
    assert metrics.precision(*pair, labels[1]) == oracle.precision_score(*CODES)
    assert metrics.recall(*pair, labels[1]) == oracle.recall_score(*CODES)
    assert metrics.recall(*pair, positive=labels[0]) == oracle.recall_score(*CODES, pos_label=0)
    assert np.array_equal(metrics.confusion_matrix(*pair), oracle.confusion_matrix(*CODES))


@pytest.mark.parametrize(
    "labels",
    [
        (0, 1),
        (-1.0, 1.0),
        (False, True),
        ("0", "1"),
        ("no", "yes"),
        ("no", "Yes"),
        ("N", "Y"),
        ("FALSE", "TRUE"),
    ],
)
def test_the_positive_class_is_guessed_where_the_labels_say_which(labels):
    pair = np.array(labels)[CODES]
    assert metrics.precision(*pair) == oracle.precision_score(*CODES)
    assert metrics.recall(*pair) == oracle.recall_score(*CODES)
    assert np.array_equal(metrics.confusion_matrix(*pair), oracle.confusion_matrix(*CODES))


@pytest.mark.parametrize("score", [metrics.precision, metrics.recall])
@pytest.mark.parametrize(("rare", "usual"), [("fraud", "ok"), (1, 2), (-1, 0), ("yes", "Yes")])
def test_other_labels_need_the_positive_class_named(score, rare, usual):
    actual, predicted = [rare] + [usual] * 99, [usual] * 100
    with pytest.raises(ValueError, match=f"positive={rare!r}"):
        score(actual, predicted)
    assert metrics.recall(actual, predicted, positive=rare) == 0
    assert metrics.confusion_matrix(actual, predicted).loc[rare, usual] == 1


def test_a_single_label_still_gives_four_counts():
    assert metrics.confusion_matrix([0, 0], [0, 0]).to_numpy().tolist() == [[2, 0], [0, 0]]


def test_accuracy_takes_more_than_two_classes():
    assert metrics.accuracy(list("abcc"), list("abca")) == 0.75


@pytest.mark.parametrize(
    ("score", "arguments", "words"),
    [
        (metrics.precision, ([0, 1], [0, 0]), "undefined"),
        (metrics.recall, ([0, 0], [0, 0]), "undefined"),
        (metrics.recall, (["ham"], ["ham"]), "positive="),
        (metrics.recall, (["a", "b"], ["a", "b"], "B"), "not one of the labels"),
        (metrics.recall, ([0, 1, 2], [0, 1, 2]), "two classes"),
        (metrics.accuracy, (["0", "1"], [0, 1]), "never match"),
        (metrics.accuracy, ([0, 1], [0.2, 0.9]), "probabilities"),
        (metrics.accuracy, (["a", None], ["a", "b"]), "missing label in row 1"),
        (metrics.accuracy, ([0, 1], [0]), r"\(2,\).*\(1,\)"),
        (metrics.accuracy, ([], []), "one label for each row"),
    ],
)
def test_undefined_scores_and_bad_labels_say_why(score, arguments, words):
    with pytest.raises(ValueError, match=words):
        score(*arguments)
