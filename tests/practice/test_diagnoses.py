"""The diagnoses that any exercise gets, on exercises that list no mistakes of their own."""

import sys
import threading
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.common import safe_calls
from course_lib.practice.authoring import function, noisy_line, noisy_plane
from course_lib.practice.functions import judge_function
from tests.practice.helper import define

TEXTS = {"hints": [], "why": ""}
PAIRS = [([1, 2, 6], [2, 7, 8]), ([8, 2, 5, 3], [-1, 9, 6, 4]), noisy_line(9)]
TINY = ([1e-7, 4e-7, 2e-7, 8e-7, 5e-7], [3e-7, 1e-7, 2e-7, 1e-7, 9e-7])


@function("", "", inputs=[*PAIRS, TINY], example=([1, 2], [2, 5]), **TEXTS)
def cost(y: np.ndarray, p: np.ndarray) -> float:
    return np.mean((y - p) ** 2)


@function("", "", inputs=PAIRS, returns=("the intercept", "the slope"), **TEXTS)
def line(x: np.ndarray, y: np.ndarray) -> tuple:
    slope, intercept = np.polyfit(x, y, 1)
    return intercept, slope


@function(
    "",
    "",
    inputs=[([1, -2], *noisy_plane(n, 2, n), rate) for n, rate in [(2, 0.1), (5, 0.3), (8, 0.02)]],
    **TEXTS,
)
def step(w: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float) -> np.ndarray:
    return w - rate * X.T @ (X @ w - y) / len(y)


@function("", "", inputs=PAIRS, **TEXTS)
def centred(x: np.ndarray, y: np.ndarray) -> float:
    return np.sum(x - x.mean()) if len(x) > 3 else y.sum()


def judge(exercise, body, **notebook):
    lines = "".join(f"\n    {line}" for line in body.split("; "))
    source = f"def f({', '.join(exercise.parameters)}):{lines}\n"
    return judge_function(exercise, define(source, "f", sys=sys, **notebook))


MSE = "np.mean((y - p) ** 2)"
STEP = "w - rate * X.T @ (X @ w - y) / len(y)"
FIT = "b, a = np.polyfit(x, y, 1)"
NOTEBOOK = {"heights": np.arange(7.0), "n": 7, "alpha": 0.5, "column": pd.Series([1.0, 2, 3])}

WRONG = [
    (cost, f"return 3.7 * {MSE}", "always 3.7 times"),
    (cost, f"return 1.0001 * {MSE}", "always 1.0001 times"),
    (cost, f"return 2 * {MSE}", "twice"),
    (cost, f"return {MSE} / 2", "half the right"),
    (cost, f"return 100 * {MSE}", "100 times too large"),
    (cost, "return np.sum((y - p) ** 2)", "n times too large"),
    (cost, f"return {MSE} / len(y)", "n times too small"),
    (cost, "return np.sum((y - p) ** 2) / 2", "0.5 × n times"),
    (cost, "return 1/2*len(y) * np.sum((y - p) ** 2)", "0.5 × n² times"),
    (cost, "return np.sum((y - p) ** 2) / (len(y) - 1)", "n / (n − 1)"),
    (cost, f"return -{MSE}", "wrong sign"),
    (cost, f"return {MSE} + 3", "always 3 too high"),
    (cost, f"return {MSE} + 1e-9", "right on 3 of 4"),
    (cost, f"return {MSE} ** 0.5", "root too many"),
    (cost, f"return {MSE} ** 2", "root missing"),
    (cost, f"return round({MSE}, 2)", "rounded"),
    (cost, f"return round({MSE}, 8)", "rounded"),
    (cost, "return (y - p) ** 2", "should be a single number, but yours is an array of shape (3,)"),
    (cost, f"return f'MSE: {{{MSE}}}'", "not a sentence"),
    (cost, "return ((y - p) ** 2).mean", "needs brackets"),
    (cost, "return np.mean((y.reshape(-1, 1) - p) ** 2)", "(n, 1) meets"),
    (cost, "return np.sum((y - p[:, None]) ** 2) / len(y)", "(n, 1) meets"),
    (cost, MSE, "needs `return`"),
    (cost, f"print({MSE})", "prints, but returns nothing"),
    (cost, f"if len(y) > 3: return {MSE}", "every branch"),
    (cost, "return np.sqrt(-np.mean(y * y))", "NaN"),
    (cost, "return np.sum(y * y) / 0", "infinite"),
    (cost, "y -= p; return np.mean(y**2)", "right, but your function changes its argument `y`"),
    (cost, "p -= y; return np.mean(p**4)", "wrong, and your function changes its argument `p`"),
    (cost, "return np.mean((y - p) ^ 2)", "`^` is not a power"),
    (cost, "return np.mean((y - p).astype(int) ^ 2)", "`^` is not a power"),
    (cost, "t = 0; for e in y - p:;     t += e**2;     return t / len(y)", "first round"),
    (cost, "return np.mean((heights - p) ** 2)", "`heights` where it needs the argument `y`"),
    (cost, "return np.mean((y - column) ** 2)", "`column` where it needs the argument `p`"),
    (cost, "return np.sum((y - p) ** 2) / n", "`n` where it needs the length"),
    (cost, "return np.sum(heights) + y[0]", "never uses its argument `p`"),
    (cost, "return 5.0", "example's answer"),
    (cost, "return 0", "same result for every input"),
    (cost, "return np.sum((y - p) ** 2) // len(y)", "ordinary division"),
    (cost, "return np.random.default_rng().normal()", "gave different results"),
    (cost, "return np.mean((y - pred) ** 2)", "spelling"),
    (
        cost,
        "return np.sum((y - p) ** 2) / len(y) + heights.sum()",
        "`heights` from the notebook",
    ),
    (cost, "return mean((y - p) ** 2)", "needs `np.` in front"),
    (cost, "return w0 + y - p", "the formula's symbol"),
    (cost, "return mse(y, p)", "another notebook"),
    (cost, "return np.mean(0 <= y <= p)", "(a <= b) & (b <= c)"),
    (cost, "return np.mean(y > 0 and p)", "(a <= b) & (b <= c)"),
    (cost, "return np.mean(0 <= y & y <= p)", "Bracket each comparison"),
    (cost, "if abs(y) < 1: return 0; return p", "`np.all(mask)`"),
    (cost, "return max(0, y - p)", "`np.maximum` work on each"),
    (cost, "return np.max(0, y - p)", "pick one value"),
    (cost, "return np.column_stack(y, p)", "square brackets"),
    (cost, "return list(y - p).mean()", "A list has no such method"),
    (cost, "return (y - p)[np.ceil(len(y) / 2)]", "`int(...)`"),
    (cost, "return sum(p[i] for i in y)", "`range(len(x))`"),
    (cost, "return y.mean - p", "needs round brackets"),
    (cost, "return 2(y - p)", "To multiply"),
    (cost, "return f(y, p)", "calling itself"),
    (cost, "sys.exit(1)", "`exit` ends"),
    (cost, "exit()", "`exit` ends"),
    (cost, "raise GeneratorExit", "stopped with an error"),
    (cost, "a = []; a.append(a); return a", "could not be compared"),
    (cost, "return np.median((y - p) ** 2)", "what does `median` work out"),
    (cost, "return np.median(y * p) - np.max(y)", "wrong on every test input"),
    (line, f"{FIT}; return b, a", "opposite order"),
    (line, "b, a = np.polyfit(y, x, 1); return a, b", "`x` and `y` swapped"),
    (line, f"{FIT}; return b", "should be a tuple of 2 values, but yours is a single number"),
    (line, f"{FIT}; return a + x, b", "The intercept should be a single number"),
    (line, f"{FIT}; return a, -b", "the slope. That part has the right size but the wrong sign"),
    (line, f"{FIT}; return x[0], b", "except for the intercept"),
    (step, "return w - rate * X.T @ (X * w - y) / len(y)", "matrix product"),
    (step, "return w - rate * X.T * (X * w - y) / len(y)", "matrix product"),
    (step, "return w - alpha * X.T @ (X @ w - y) / len(y)", "needs the argument `rate`"),
    (step, "return w - rate * X @ (X @ w - y) / len(y)", "In a matrix product"),
    (step, f"new = np.array([0, 0]); new[:] = {STEP}; return new", "lost its fractions"),
    (step, f"new = np.array([0, 0]); new += {STEP}; return new", "cannot hold fractions"),
    (step, f"return ({STEP})[:, None]", "The values are right"),
    (step, f"w[:] = {STEP}", "changes its argument and returns nothing"),
    (step, f"w[:] = {STEP}; return w", "right, but your function changes its argument `w`"),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("exercise", "body", "words"), WRONG, ids=[case[1] for case in WRONG])
def test_mistake_is_named(exercise, body, words):
    feedback = judge(exercise, body, exit=pytest.fail, **NOTEBOOK)
    assert feedback.status == "incorrect"
    assert words in " ".join(feedback.diagnosis.split()), feedback


@pytest.mark.parametrize(
    ("exercise", "body"),
    [
        (cost, "return (y @ y - 2 * y @ p + p @ p) / len(y)"),
        (cost, "return sum((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(y, p)) / len(y)"),
        (cost, f"return np.float32({MSE})"),
        (cost, "return np.mean(square(y - p))"),
        (cost, "return np.mean((y - p) ** POWER)"),
        (cost, f"print('working'); y = y[..., None][..., 0]; return {MSE}"),
        (line, f"{FIT}; return [a, b]"),
        (line, "return np.linalg.lstsq(np.c_[np.ones(len(x)), x], y)[0]"),
        (step, f"return tuple({STEP})"),
        (step, f"return Series({STEP})"),
        (centred, "return 0 if len(x) > 3 else y.sum()"),
        (centred, "return x.sum() - len(x) * x.mean() + 1e-15 if len(x) > 3 else y.sum()"),
    ],
)
def test_any_right_way_passes(exercise, body):
    notebook = {"square": np.square, "POWER": 2, "Fraction": Fraction, "Series": pd.Series}
    assert judge(exercise, body, **notebook).status == "correct"


@given(st.floats(-1e3, 1e3).filter(lambda factor: abs(factor - 1) > 1e-5))
def test_no_multiple_of_the_answer_passes(factor):
    assert judge_function(cost, lambda y, p: factor * cost(y, p)).status == "incorrect"


def test_an_answer_wrong_only_on_small_values_fails_there():
    feedback = judge(cost, f"return {MSE} if y.max() > 1 else 0")
    assert "right on 3 of 4" in feedback.diagnosis
    assert "[1e-07, 4e-07" in feedback.evidence


def test_the_smallest_failing_input_is_shown():
    assert judge(cost, "return np.median((y - p) ** 2)").evidence.splitlines()[-4:] == [
        "y:            [1, 2, 6]",
        "p:            [2, 7, 8]",
        "expected:     10",
        "you returned: 4",
    ]


def test_an_error_inside_numpy_quotes_the_learners_own_line():
    feedback = judge(cost, "e = y - p; return np.linalg.inv(e)")
    assert feedback.evidence.startswith("line 3: return np.linalg.inv(e)\nLinAlgError: 1-dim")


def test_a_variable_from_an_enclosing_function_counts_as_a_notebook_variable():
    y = np.ones(3)
    assert "variable `y`" in judge_function(cost, lambda a, b: np.mean((y - b) ** 2)).diagnosis


@pytest.mark.parametrize(
    "body",
    ["e = y - p; return ...", "e = ...; return np.mean(e**2)", "return 1, ..."],
)
def test_work_with_a_gap_left_counts_as_attempted(body):
    feedback = judge(cost, body)
    assert (feedback.status, feedback.cause) == ("incorrect", "gap_left")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.48, "needs the function itself"),
        (None, "needs the function itself"),
        ("cost", "got text"),
        (lambda y: y, "must take `(y, p)`"),
        (lambda y, p, n: y, "Yours takes `(y, p, n)`"),
        (np.subtract, "should be a single number"),
        (max, "one value"),
    ],
)
def test_something_other_than_the_function_asked_for(answer, words):
    feedback = judge_function(cost, answer)
    assert (feedback.status, words in feedback.diagnosis) == ("incorrect", True), feedback


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('again')",
        "while True:;     try: y = np.abs(y);     except Exception: pass",
        "while True:;     try: y = np.abs(y);     except: pass",
    ],
)
def test_an_endless_loop_is_stopped_and_leaves_nothing_running(body, monkeypatch, capsys):
    threads = threading.active_count()
    with monkeypatch.context() as patch:
        patch.setattr(safe_calls, "TIME_LIMIT", 0.05)
        feedback = judge(cost, body)
    assert "was still running" in feedback.diagnosis
    assert len(feedback.message) < 1000
    assert threading.active_count() == threads
    assert capsys.readouterr() == ("", "")
    assert judge(cost, f"return {MSE}").status == "correct"


def test_the_learner_can_still_interrupt():
    with pytest.raises(KeyboardInterrupt):
        judge(cost, "raise KeyboardInterrupt")


def test_learner_text_stays_text():
    page = judge(cost, "print('<b>$x$</b>'); raise ValueError('</pre><img src=x>')")._repr_html_()
    assert "<img" not in page and "<b>" not in page
    assert page.index("<pre") < page.index("&lt;b&gt;$x$") < page.index("</pre>")
