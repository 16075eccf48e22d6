"""A function must be right on integers too, as its own example has them."""

import numpy as np
import pytest

from course_lib.practice import catalogue, check
from course_lib.practice.diagnoses.integers import integer_cases
from course_lib.practice.exercises import Function
from course_lib.practice.values import flat
from tests.practice.helper import define

FILLED = """def f(x, intercept, slope):
    y = {}
    for i in range(len(x)):
        y[i] = intercept + slope * x[i]
    return y
"""


@pytest.mark.parametrize("start", ["np.zeros_like(x)", "x.copy()", "np.array(x)"])
def test_filling_an_array_like_the_argument_fails_on_the_example(start):
    feedback = check("predict_line", define(FILLED.format(start), "f"))
    assert (feedback.status, feedback.cause, feedback.line) == ("incorrect", "fails_on_integers", 2)
    assert "you returned: [1, 2, 3]" in feedback.evidence


@pytest.mark.parametrize("start", ["np.zeros(x.shape)", "x.astype(float)"])
def test_the_advice_mends_it(start):
    assert check("predict_line", define(FILLED.format(start), "f")).status == "correct"


def test_an_error_that_only_integers_raise_gets_the_same_cause():
    step = "rate * X.T @ (X @ w - y) / len(y)"
    source = f"def f(w, X, y, rate):\n  w = w.copy()\n  w -= {step}\n  return w"
    feedback = check("gradient_step", define(source, "f"))
    assert (feedback.cause, feedback.line) == ("fails_on_integers", 2)


def test_integers_are_not_blamed_if_the_example_fails_with_floats_too():
    feedback = check("predict_line", lambda x, w0, w1: x if w0 == 0.4 else w0 + w1 * x)
    assert feedback.cause == "fails_the_example"


def test_every_solution_gives_the_same_on_integers():
    for exercise in catalogue.exercises().values():
        for floats, integers in integer_cases(exercise) if isinstance(exercise, Function) else []:
            wanted = flat(exercise(*floats))
            np.testing.assert_allclose(
                flat(exercise(*integers)), wanted, atol=1e-9, err_msg=exercise.id
            )
