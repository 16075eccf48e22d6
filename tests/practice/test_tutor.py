import subprocess
import sys

import numpy as np
import pytest

from course_lib.explorers.save_hook import WIDGET
from course_lib.lessons import FOLDER, Lesson, lessons
from course_lib.practice import catalogue, check, hint, plain_source, solution, tutor
from course_lib.practice.answers import judge_numbers, judge_typed
from course_lib.practice.authoring import ByHand, Choose, function, repair
from course_lib.practice.display import html
from course_lib.practice.functions import judge_function
from course_lib.practice.questions import Choice
from course_lib.practice.quizzes import quiz
from tests.practice.helper import define, run_cell

TEXTS = {"hints": [], "why": ""}
THIRDS = ByHand("", "", answer=(1 / 3, 2.675), names=("a", "b"), decimals=2, **TEXTS)


def test_a_mistyped_id_suggests_the_nearest():
    for reply in check("fitline", len), hint("Fit_Line"), solution("fit_lien"):
        assert "Did you mean `fit_line`?" in reply.message
    with pytest.raises(ValueError, match="`slope_units`"):
        quiz("slope_unit")
    assert "<img" not in check("`<img src=x>", len)._repr_html_()
    assert "The id comes first" in check(len).message


def test_hints_come_one_a_call_and_no_check_spends_one(monkeypatch):
    monkeypatch.setattr(tutor, "_hints_shown", tutor.Counter())
    exercise = catalogue.find("exercises", "mse")
    feedback = [run_cell(exercise, exercise.stub), check("mse", lambda y, p: 0)]
    assert not any(text in repr(feedback) for text in exercise.hints)
    for expected in exercise.hints:
        message = hint("mse").message
        assert [text for text in exercise.hints if text in message] == [expected]


def test_solution_shows_plain_code_and_the_reasoning():
    message = solution("repair_correlation").message
    assert message.startswith("def correlation(x, y):\n")
    assert "Each variable is centred" in message


def test_annotations_and_decorators_go_but_comments_stay():
    @function("", "", inputs=[], **TEXTS)
    def outer(
        x: list[float],
        k: int = 2,
    ) -> float:
        # a comment
        def inner(v: float) -> float:
            return v  # type: ignore

        total: float = inner(k)  # another
        return total

    assert plain_source.plain(outer.reference).splitlines() == [
        "def outer(x, k=2):",
        "    # a comment",
        "    def inner(v):",
        "        return v",
        "",
        "    total = inner(k)  # another",
        "    return total",
    ]


def test_a_repair_counts_as_attempted_once_the_code_changes():
    @repair("", "", inputs=[[1, 2], [3, 4, 6], [2, 5, 5, 9]], **TEXTS)
    def repair_mean(x: np.ndarray) -> float:
        return x.mean()

    @repair_mean.broken
    def _(x: np.ndarray) -> float:
        total = 0.0
        for value in x:
            total += value
            total /= len(x) - 1
        return total

    def after(old, new):
        return judge_function(repair_mean, define(repair_mean.stub.replace(old, new), "mean"))

    assert after("len(x) - 1", "(  len( x )\n-1)  # odd").status == "not_attempted"
    assert after("        total /=", "    total /=").status == "incorrect"
    assert "same results as the broken one" in after("len(x)", "x.size").diagnosis


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ((0.33, 2.68), "correct", "(0.33, 2.68)"),
        ([0.333, 2.67], "correct", ""),
        ((0.34, 2.68), "incorrect", "close"),
        ((0.3, 2.7), "incorrect", "to 2 decimal places"),
        ((2.68, 0.33), "incorrect", "opposite order"),
        ((-0.33, -2.68), "incorrect", "sign"),
        ((33.3, 267.5), "incorrect", "100 times too large"),
        ((0.33, 9), "incorrect", "Work out `b` again"),
        ((np.nan, 1), "incorrect", "NaN"),
        (0.33, "incorrect", "2 numbers"),
        ((0, 33, 2, 68), "incorrect", "decimals with a point"),
        ("0.33, 2.68", "incorrect", "quotes"),
        (None, "incorrect", "2 numbers"),
        ((0.33, ...), "incorrect", "still to fill in"),
        (..., "not_attempted", "Replace"),
    ],
)
def test_numbers_by_hand(answer, status, words):
    feedback = judge_numbers(THIRDS, answer)
    assert (feedback.status, words in feedback.message) == (status, True), feedback


def test_a_formula_may_run_over_the_end_of_a_line():
    assert r"\(a * b &lt; c * d\)" in html("If $a * b <\nc * d$, stop.")


def test_typed_numbers():
    question = catalogue.find("questions", "line_through_means")
    assert all(judge_typed(question, text) for text in ["-35", " −35 kg ", "-35.0"])
    assert {judge_typed(question, text).status for text in ["", " "]} == {"not_attempted"}
    assert {judge_typed(question, text).cause for text in ["-3,5", "<b>"]} == {"not_a_number"}
    assert {judge_typed(question, text).status for text in ["nan", "1e999", "35"]} == {"incorrect"}


def test_option_order_ignores_the_order_written_and_which_is_right():
    pairs = [(text, "why") for text in ["one", "two", "three", "four"]]
    orders = {
        tuple(o.text for o in Choose("", "", right=p[0], wrong=p[1:], **TEXTS).options)
        for p in (pairs, pairs[::-1], pairs[2:] + pairs[:2])
    }
    assert len(orders) == 1


def test_the_right_option_lands_in_every_position_equally_often():
    wrong = [(text, "") for text in "xyz"]
    letters = [Choice("", right=(str(i), ""), wrong=wrong).right_option.letter for i in range(800)]
    assert all(160 < letters.count(letter) < 240 for letter in "ABCD")


def test_a_quiz_reads_without_a_kernel_with_its_answers_folded():
    bundle = quiz("resample_predict")._repr_mimebundle_()
    shown, hidden = bundle["text/html"].split("<details>")
    assert bundle.keys() == {"text/plain", "text/html", WIDGET}
    assert "About half as widely" in shown and "About half as widely" in bundle["text/plain"]
    assert "shrinks" not in shown + bundle["text/plain"] and " is right" not in shown
    assert r"\(1 / \sqrt{n}\)" in hidden and hidden.count("is wrong") == 3


def test_a_broken_file_does_not_block_the_others(tmp_path, monkeypatch):
    (tmp_path / "exercises.py").write_text("def half_written(")
    monkeypatch.setattr(
        catalogue, "lessons", lambda: [Lesson(tmp_path / "lesson.md"), *lessons()[:4]]
    )
    assert check("read_slope", 9)
    with pytest.warns(UserWarning, match="do not load"):
        assert "mse" in catalogue.exercises()


def test_a_check_imports_one_lesson_and_nothing_heavy():
    script = "import sys, course_lib; course_lib.check('read_slope', 9); print(*sys.modules)"
    root = FOLDER.parent
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=root).split()
    assert not {"pandas", "matplotlib", "ipywidgets", "scipy"} & set(loaded)
    assert [name for name in loaded if name.startswith("exercises_")] == ["exercises_02"]
