"""The cause and the line, on the course's own exercises and in styles unlike its solutions."""

import random
import subprocess
import sys

import numpy as np
import pytest

from benchmarks import tutor
from course_lib.common import safe_calls
from course_lib.lessons import FOLDER
from course_lib.practice import catalogue, check
from course_lib.practice.slips import search
from tests.practice.helper import define


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    """So that a busy machine finds the same slips."""
    monkeypatch.setattr(search, "SECONDS", 30)


def checked(id, body, **notebook):
    exercise = catalogue.find("exercises", id)
    lines = "".join(f"\n    {line}" for line in body.split("; "))
    return check(id, define(f"def f({', '.join(exercise.parameters)}):{lines}\n", "f", **notebook))


LOOP = "total = 0; for a, b in zip(y_true, y_pred):;     total {}; return total / len(y_true)"
INDEXED = (
    "t = 0; for i in range({}):;     t += (y_true[i] - y_pred[i]) ** 2; return t / len(y_true)"
)
DEVIATIONS = "dx = x - x.mean(); dy = y - y.mean(); "
LINE = "; return y.mean() - b * x.mean(), b"


@pytest.mark.parametrize(
    ("id", "body", "cause", "line", "words"),
    [
        ("mse", LOOP.format("= (a - b) ** 2"), None, 4, "Only the last row"),
        ("mse", LOOP.format("+= (a * b) ** 2"), "operator", 4, "is `*` the operation"),
        ("mse", LOOP.format("+= (y_true - b) ** 2"), "wrong_variable", 4, "`y_true` the variable"),
        ("mse", INDEXED.format("1, len(y_true)"), "range", 3, "Look at the first"),
        ("mse", INDEXED.format("len(y_true) + 1"), None, 3, "stopped with an error"),
        ("mse", "return np.sum((y_true - y_pred) ** 2) / 5", "copied_number", 2, "number `5`"),
        ("mse", "s = e**2; e = y_true - y_pred; return s.mean()", "UnboundLocalError", 2, "before"),
        (
            "slope_error",
            "return (residuals @ residuals / (len(x) - 2) / x.var() / len(x)) ** 1/2",
            "brackets",
            2,
            "order",
        ),
        (
            "repair_correlation",
            DEVIATIONS + "return dx @ dy / (dx @ dx * (dy @ dy)) ** 1/2",
            "brackets",
            4,
            "order",
        ),
        (
            "mse",
            "for e in y_true - y_pred:;     t = 0;     n = 0;     t += e*e;     n += 1; return t/n",
            "indentation",
            3,
            "every round",
        ),
        (
            "predict_rows",
            "out = []; t = weights[0]; for row in X:;     t += row @ weights[1:];"
            "     out.append(t); return out",
            "not_reset",
            3,
            "afresh",
        ),
        (
            "predict_line",
            "return [intercept + slope * i for i in range(len(x))]",
            "position_for_value",
            2,
            "position",
        ),
        (
            "mse",
            "t = 0; for e in y_true - y_pred:;     s = e * e; t += s; return t / len(y_true)",
            None,
            5,
            "",
        ),
        ("predict_line", "return 0.4 + 0.8 * x", "copied_number", 2, "does not fit every input"),
        (
            "fit_line",
            "dx = x - 3; dy = y - 2.8; b = dx @ dy / (dx @ dx)" + LINE,
            "copied_number",
            2,
            "`3`",
        ),
        ("fit_line", DEVIATIONS + "b = np.mean(dx * dy) / np.sum(dx**2)" + LINE, None, 4, ""),
        (
            "fit_line",
            "dx = x - x.mean(); dy = y.mean() - y; b = dx @ dy / (dx @ dx)" + LINE,
            None,
            3,
            "",
        ),
    ],
)
def test_the_slip_is_found(id, body, cause, line, words):
    feedback = checked(id, body)
    assert (feedback.line, words in feedback.diagnosis) == (line, True), feedback
    assert feedback.cause == cause if cause else feedback.cause
    assert "@" in body or "`@`" not in feedback.diagnosis


@pytest.mark.parametrize(
    ("id", "body", "notebook", "said", "unsaid"),
    [
        (
            "mse",
            LOOP.replace(
                "a, b in zip(y_true, y_pred):;", "a in y_true:;   for b in y_pred:;"
            ).format("+= (a - b) ** 2"),
            {},
            "Two loops",
            "reshape",
        ),
        ("mse", "s = e**2; e = y_true - y_pred; return s.mean()", {}, "before any line", "loop"),
        ("repair_correlation", "return np.corrcoef(x, y)", {}, "which entry", "@"),
        (
            "mse",
            "return np.mean((y_true - y_pred) ** 2)",
            {"np": np.ones(3)},
            "first cell",
            "arguments",
        ),
        (
            "mse",
            "return sum((y_true - y_pred) ** 2) / len(y_true)",
            {"sum": 4.0},
            "del sum",
            "arguments",
        ),
    ],
)
def test_a_message_names_only_what_is_in_the_code(id, body, notebook, said, unsaid):
    feedback = checked(id, body, **notebook)
    assert said in feedback.diagnosis and unsaid not in feedback.diagnosis, feedback


def test_a_counter_that_is_never_advanced(monkeypatch):
    monkeypatch.setattr(safe_calls, "TIME_LIMIT", 0.3)
    source = catalogue.find("exercises", "descend").solution.replace("updates += 1", "")
    feedback = check("descend", define(source, "descend"))
    assert (feedback.cause, "changes `updates`" in feedback.diagnosis) == (
        "counter_not_advanced",
        True,
    )
    assert "while" in source.splitlines()[feedback.line - 1]


def test_a_slip_in_a_helper_is_underlined_and_not_mended_for_the_learner():
    source = (
        "def gap(a, b):\n    return a * b\n\ndef f(y, p):\n    return np.mean(gap(y, p) ** 2)\n"
    )
    feedback = check("mse", define(source, "f"))
    assert feedback.evidence.splitlines()[:2] == ["line 2: return a * b", "               ^^^^^"]
    assert "a - b" not in feedback.message


def test_edited_copies_print_nothing_and_leave_the_notebook_alone(capsys):
    body, calls = (
        "calls.append('once'); print('hello'); return np.mean((y_true * y_pred) ** 2)",
        ["made"],
    )
    assert checked("mse", body, calls=calls).line == 4
    assert len(calls) < 20 and capsys.readouterr() == ("", "")


GATHERED = (
    "rows = []; for a, b in zip(y_true, y_pred):;     gap = (a - b) ** 2;     rows.append({}); "
)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="a failure needs a limit on memory")
@pytest.mark.parametrize(
    "body",
    [
        GATHERED.format("gap") + "return np.array(rows).max() - 7",  # an edit appends `rows`
        GATHERED.format("rows") + "return rows",
        "t = 2; for i in range(40):;     t *= 2;     t //= 2; return t",  # an edit has `**=`
        "t = [1]; for i in range(60):;     u = t;     t = t + [1]; return len(t)",  # or `t + u`
        "return np.polyfit(y_true - 1, y_pred / 3, 1)[0]",  # an edit gives it NaN
    ],
)
def test_an_edit_cannot_fill_the_memory_or_print_from_c(body):
    script = f"""
import resource, tracemalloc
from tests.practice.test_slips import checked, search
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from course_lib.practice.slips import pairs
search.SECONDS, pairs.MOST_PAIRS = 30, 1000
tracemalloc.start()
print(checked("mse", {body!r}).status, tracemalloc.get_traced_memory()[1] < 2**26)"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=FOLDER.parent)
    assert said == "incorrect True\n"


def test_the_search_stops_in_time_and_then_claims_nothing(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 0.1)
    body = "np.linalg.inv(np.eye(300)); " * 40 + "return np.median(y_true * y_pred) - 7"
    feedback = checked("mse", body)
    assert (feedback.status, feedback.cause, feedback.line) == ("incorrect", None, None)


@pytest.mark.slow
@pytest.mark.parametrize("answers", [tutor.solutions, tutor.alternatives])
def test_seeded_slips_get_a_cause_and_their_own_line(answers):
    drawn = random.Random(1).sample(list(tutor.with_one_slip(answers())), 60)
    judged = [(one, tutor.judged(one)) for one in drawn]
    wrong = [(one, feedback) for one, feedback in judged if feedback.status == "incorrect"]
    named = [feedback.line in one.lines for one, feedback in wrong if feedback.line]
    assert np.mean([feedback.cause is None for _, feedback in wrong]) < 0.1
    assert len(named) > 40 and np.mean(named) >= 0.9
