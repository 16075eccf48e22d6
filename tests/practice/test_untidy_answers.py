"""Answers as learners really write them: two faults at once, leftover variables, a stray comma."""

import re
import sys
from html import unescape

import numpy as np
import pytest

from course_lib.practice import catalogue, check
from course_lib.practice.slips import pairs, search
from tests.practice.helper import define, run_cell
from tests.practice.test_slips import DEVIATIONS, checked


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 30)
    monkeypatch.setattr(pairs, "MOST_PAIRS", 2500)


def exercise(id):
    return catalogue.find("exercises", id)


SLOPE = DEVIATIONS + "w1 = dx @ dy / (dx @ dx); "
LESSON_VARIABLES = {"intercept": -48.0, "slope": 0.6}


@pytest.mark.parametrize(
    ("id", "body", "line", "words"),
    [
        (
            "predict_line",
            "for value in x:;     y = intercept + slope * value; return y",
            3,
            "Each pass of the loop overwrites `y`",
        ),
        (
            "fit_line",
            SLOPE + "w0 = y.mean() - w1 * x.mean(); return intercept, slope",
            6,
            "`intercept` where it needs its own variable `w0`, and `slope` where",
        ),
        (
            "fit_line",
            SLOPE + "w0 = np.median(y) * 7; return intercept, slope",
            6,
            "reads `intercept` and `slope` from the notebook",
        ),
        ("fit_line", SLOPE + "return y[0] * y[1] / 7, w1", None, "except for the intercept"),
        (
            "predict_line",
            "y = []; for v in x:;     y = y.append(intercept + slope * v); return y",
            4,
            "`append` returns `None`",
        ),
        ("mse", "e = (y_true - y_pred).sort(); return np.mean(e**2)", 2, "`sort` returns `None`"),
        ("to_kilograms", "return pounds * 0,4536", 2, "comma"),
        ("to_kilograms", "import time; return f(pounds)", 3, "keeps calling itself"),
        ("to_kilograms", "factor = 0,4536; return pounds * factor", 2, "comma"),
        (
            "repair_correlation",
            DEVIATIONS + "return np.sum(dx * dy) / np.sqrt(np.sum(dx**2)) * np.sum(dy**2)",
            4,
            "brackets",
        ),
        ("mse", "return np.sum(y_true - y_pred**2)", 2, "Two small changes"),
    ],
)
def test_the_true_cause_is_named(id, body, line, words):
    feedback = checked(id, body, **LESSON_VARIABLES)
    assert words in " ".join(feedback.diagnosis.split()), feedback
    assert line in (None, feedback.line)


def test_a_typed_size_is_found_and_not_the_line_that_fails_over_it():
    source = re.sub(r"np\.zeros\(.*", "np.zeros(2)", exercise("descend").solution)
    feedback = check("descend", define(source, "descend"))
    assert "np.zeros(2)" in source.splitlines()[feedback.line - 1]
    assert ".T" not in feedback.diagnosis


@pytest.mark.parametrize(
    ("id", "body", "lines"),
    [
        (
            "mse",
            "t = 0; for i in range(1, len(y_true)):;     t += (y_true - y_pred)[i] ** 2; return t",
            (3, 5),
        ),
        (
            "gradient_step",
            "e = X @ weights + y; g = X.T @ e; return weights - learning_rate * g",
            (2, 3),
        ),
        (
            "gradient_step",
            "e = X * weights - y; g = X.T @ e / len(y); return weights + learning_rate * g",
            (2, 4),
        ),
    ],
)
def test_one_of_two_faults_is_found(id, body, lines):
    feedback = checked(id, body)
    assert feedback.line in lines and "Two small changes" in feedback.diagnosis, feedback


def test_with_three_faults_no_line_is_guessed(monkeypatch):
    monkeypatch.setattr(pairs, "MOST_PAIRS", 300)
    body = "dx = x - x.mean(); dy = y + y.mean(); b = dx @ dy / dx.max(); return 7 * x[0], b"
    feedback = checked("fit_line", body)
    assert (feedback.line, feedback.cause) == (None, None)
    assert "dx is [" in feedback.evidence


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("course_lib.practice.diagnoses.find_slip", lambda *_, **__: None)


def test_with_no_cause_the_lines_are_shown_with_their_values(no_search):
    a, b = exercise("mse").cases[0]
    feedback = checked("mse", "e = y_true * y_pred + 1; return e.max()")
    products = ", ".join(f"{value:g}" for value in a * b)
    sums = ", ".join(f"{value:g}" for value in a * b + 1)
    assert feedback.cause is None
    assert feedback.evidence.splitlines()[-5:] == [
        "line 2: e = y_true * y_pred + 1",
        f"    y_true * y_pred is [{products}]",
        f"    e is [{sums}]",
        "line 3: return e.max()",
        f"    e.max() is {max(a * b + 1):g}",
    ]


def test_a_loop_shows_its_first_values_as_they_were_then(no_search):
    body = (
        "kept = []; for i in range(10**5):;     if i < 2:;         kept.append(i); "
        "return y_true[0] * y_pred[1]"
    )
    evidence = checked("mse", body).evidence
    assert "i is 0, then 1, then 2, then 3, and so on" in evidence
    assert "the condition is True, then True, then False" in evidence
    assert "kept is [0], then [0, 1]\n" in evidence
    assert evidence.endswith("left out.)") and sys.gettrace() is None


def test_showing_the_values_of_an_impure_function_has_no_effect_of_its_own(monkeypatch):
    class Log:
        def __init__(self):
            self.events = []

        def __getattr__(self, name):
            self.events.append(name)
            raise AttributeError(name)

        def __repr__(self):
            self.events.append("repr")
            return "log"

    def events():
        log = Log()
        body = "mine = [log]; log.events.append('call'); t = '<img>'; return y_true @ y_pred"
        return checked("mse", body, log=log), log.events

    feedback, traced = events()
    assert "t is '<img>'" in unescape(feedback._repr_html_())
    assert "<img" not in feedback._repr_html_()
    monkeypatch.setattr(sys, "gettrace", lambda: "a debugger")
    feedback, untraced = events()
    assert traced == untraced and "repr" not in traced and "t is" not in feedback.evidence


def test_the_line_that_raises_an_error_is_given_no_value(no_search):
    evidence = checked("mse", "e = np.ones(17); e = e + y_true; return e").evidence
    assert "shape (17,)" in evidence and evidence.endswith("line 3: e = e + y_true")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("answer = 27 - -48 + 0.6*130", "brackets"),
        ("rise = 0.6 * 130\nanswer = 27 - -48 + rise", "brackets"),
        ("answer = 27 - -48 + 0.6*131", None),
        ("answer = 27 - -48 + 0.6*130\nanswer += 1", None),
        ("answer = float(len([9 ** 9, (1, 2)]))", None),
        ("residual = 27 - 30\nanswer = ...", "gap_left"),
        ("answer = -3\nanswer = ...", "gap_left"),
    ],
)
def test_the_work_in_a_cell_is_read(source, cause):
    feedback = run_cell(exercise("residual_by_hand"), source)
    assert (feedback.status, feedback.cause) == ("incorrect", cause)


def test_a_function_written_beside_the_stub_is_attempted_and_a_hint_is_not():
    mse = exercise("mse")
    beside = run_cell(mse, f"{mse.stub}\ndef MSE(a, b): return np.mean((a - b) ** 2)")
    assert beside.status == "incorrect" and "inside `mse`" in beside.diagnosis
    helped = run_cell(mse, f"from course_lib import hint\n{mse.stub}\nhint('mse')")
    assert helped.status == "not_attempted"


def test_a_function_left_from_an_earlier_run_is_said_to_be_so():
    earlier = define("def mse(a, b): return np.mean((a - b) ** 2)", "mse", np=np)
    cell = "def msee(a, b): return 0\nfeedback = check('mse', mse)"
    assert "`msee` and no `mse`" in define(cell, "feedback", mse=earlier, check=check).diagnosis


EPOCH = """
def minibatch_epoch(weights, X, y, learning_rate, batch_size):
    for i in range(0, len(y), batch_size):
        weights = gradient_step(weights, X[i:i + batch_size], y[i:i + batch_size], learning_rate)
    return weights
"""


def test_a_helper_that_fails_its_own_exercise_is_named():
    right = exercise("gradient_step").solution
    uphill = (
        f"{right}\n_right = gradient_step\ngradient_step = lambda w, X, y, r: _right(w, X, y, -r)"
    )
    blank = exercise("gradient_step").stub
    for helper in uphill, blank:
        feedback = run_cell(exercise("minibatch_epoch"), helper + EPOCH)
        assert feedback.message.count("uses `gradient_step`, which does not pass") == 1
    own_fault = run_cell(exercise("minibatch_epoch"), right + EPOCH.replace("range(0", "range(1"))
    assert not own_fault and "its own exercise" not in own_fault.message


def test_a_gap_of_the_starter_is_found_although_it_runs():
    task = exercise("hc3_interval")
    begun = task.stub.replace("ols(...", 'ols("y ~ x"').replace("fit(...)", 'fit(cov_type="HC3")')
    feedback = run_cell(task, begun)
    assert feedback.cause == "gap_left" and ".loc[...]" in begun.splitlines()[feedback.line - 1]


def test_an_answer_left_over_from_another_exercise_is_pointed_out():
    def message(cell):
        return define(cell, "feedback", check=check, answer=-3).message

    remark = "does not set `answer`"
    assert remark in message('result = 0.6 * 15\nfeedback = check("read_slope", answer)')
    assert remark not in message('result = -3\nfeedback = check("read_slope", result)')
    assert remark not in message('answer = -3\nfeedback = check("read_slope", answer)')
