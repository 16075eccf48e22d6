"""scikit-learn's own suite for estimators. Each check that fails is listed, with the reason."""

import pytest
from sklearn.base import is_classifier
from sklearn.utils.estimator_checks import check_estimator

from course_lib import models

WORDING = "It is refused with a ValueError, in plain words and not in scikit-learn's."
EVERY_MODEL = {
    "check_fit1d": "A plain list is one feature, on purpose: learners need not reshape.",
    "check_supervised_y_2d": "A target of shape (n, 1) is one column, and gets no warning.",
    "check_dtype_object": "A dict in a cell raises ValueError like all bad input, not TypeError.",
    "check_complex_data": WORDING,
    "check_estimators_empty_data_messages": WORDING,
    "check_fit2d_predict1d": WORDING,
    "check_n_features_in_after_fitting": WORDING,
    "check_requires_y_none": WORDING,
}
CLASSIFIERS = {
    "check_classifier_not_supporting_multiclass": WORDING,
    "check_classifiers_regression_target": WORDING,
}
UNPENALISED = {"check_fit2d_1sample": WORDING}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", models.__all__)
def test_only_the_listed_checks_fail(name):
    model = getattr(models, name)()
    if name == "LogisticRegression":
        model.set_params(C=1.0)  # A line separates the suite's classes, so it needs a penalty.
    expected = EVERY_MODEL | (
        CLASSIFIERS if is_classifier(model) else {} if hasattr(model, "alpha") else UNPENALISED
    )
    results = check_estimator(model, expected_failed_checks=expected, on_skip=None)
    assert {each["check_name"] for each in results if each["status"] == "xfail"} == set(expected)
