"""Every classifier takes two labels of any type, and gives them back as they came."""

import numpy as np
import pandas as pd
import pytest

from course_lib import LinearSVM, LogisticRegression, Perceptron
from course_lib.solvers import hinge_loss, log_loss, perceptron

X = [1, 2, 7, 8]


@pytest.fixture(params=[Perceptron, LinearSVM, lambda: LogisticRegression(C=1.0)])
def model(request):
    return request.param()


@pytest.mark.parametrize(
    "pair",
    [("spam", "ham"), (True, False), (-1, 1), (7, 3), (0.5, 1.5), ("1", "0"), (2**60 + 1, 2**60)],
)
@pytest.mark.parametrize(
    "holder",
    [
        list,
        np.array,
        pd.Series,
        pd.Categorical,
        pd.DataFrame,
        lambda labels: pd.Series(labels).convert_dtypes(),
    ],
)
def test_labels_come_back_as_given(model, pair, holder):
    labels = [pair[0], pair[0], pair[1], pair[1]]
    predicted = model.fit(X, holder(labels)).predict(X).tolist()
    assert predicted == labels
    assert type(predicted[0]) is type(labels[0])
    assert model.classes_.tolist() == sorted(pair)
    assert model.score(X, holder(labels)) == 1


def test_labels_of_mixed_types_keep_their_types(model):
    assert model.fit(X, [0, 0, "yes", "yes"]).predict([1, 8]).tolist() == [0, "yes"]


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (["a"] * 4, "only one class"),
        (["a", "b", "c", "a"], "3 different"),
        (["a", None, "b", "b"], "missing"),
        (["a", np.nan, "a", "a"], "missing"),
        ([0, 1, np.nan, 1], "missing"),
        ([0, 0, np.inf, np.inf], "infinite"),
        (pd.Series([True, pd.NA, False, True], dtype="boolean"), "missing"),
        (pd.Categorical(["a", None, "b", "b"]), "missing"),
        ([0, 1, 1], "4.*3"),
        (np.eye(4), "shape"),
    ],
)
def test_bad_labels_are_explained(model, labels, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, labels)


def test_scoring_against_other_labels_is_refused(model):
    with pytest.raises(ValueError, match="'a' and 'b'"):
        model.fit(X, list("aabb")).score(X, [0, 0, 1, 1])


@pytest.mark.parametrize("C", [0, -1, np.nan, "large"])
@pytest.mark.parametrize("kind", [LinearSVM, LogisticRegression])
def test_a_bad_penalty_is_refused(kind, C):
    with pytest.raises(ValueError, match="C "):
        kind(C=C).fit(X, [0, 1, 0, 1])


def test_the_two_codings_cannot_be_confused():
    with pytest.raises(ValueError, match="only 0 and 1"):
        log_loss([-1, 1], [1, 2])
    with pytest.raises(ValueError, match="only -1 and 1"):
        hinge_loss([0, 1], [1, 2])
    with pytest.raises(ValueError, match="only -1 and 1"):
        perceptron([1, 2], [0, 1])


def test_dates_stay_dates(model):
    dates = np.array(["2020", "2020", "2021", "2021"], dtype="datetime64[ns]")
    assert model.fit(X, dates).predict(X).dtype == dates.dtype
    assert model.score(X, dates) == 1
