"""The committed notebooks are what their sources build, and the course hangs together."""

import matplotlib
import pytest

from course_lib.lessons import FOLDER, lessons
from course_lib.practice import diagnoses
from course_tools.authoring.build import build, to_text, without_pixels
from course_tools.authoring.lint import reading_problems
from course_tools.authoring.rules import verdicts, whole_course
from course_tools.authoring.rules.essentials import Contents

each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)


@pytest.mark.slow
@each_lesson
def test_notebook_matches_its_source(lesson):
    stored = without_pixels(lesson.notebook.read_text("utf-8"))
    fresh = without_pixels(to_text(build(lesson)))
    assert stored.splitlines() == fresh.splitlines(), "Stale notebook: run `make notebooks`."


def test_every_notebook_has_a_source():
    assert sorted(FOLDER.glob("*.ipynb")) == [lesson.notebook for lesson in lessons()]


@each_lesson
def test_stored_notebook_reads_without_a_kernel(lesson):
    assert "widget-view" not in lesson.notebook.read_text("utf-8")


@each_lesson
def test_lesson_keeps_the_rules_for_authors(lesson):
    assert [str(problem) for problem in reading_problems(Contents(lesson))] == []


@pytest.mark.parametrize(
    "lesson",
    [  # the pattern lab is in the quick suite, and stands for the rest
        pytest.param(one, marks=pytest.mark.slow) if one.is_lab and one.number != "02b" else one
        for one in lessons()
    ],
    ids=lambda lesson: lesson.number,
)
def test_right_answers_pass_and_each_mistake_gets_its_own_message(lesson, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.setattr(diagnoses, "find_slip", lambda *_, **__: None)  # slow; tested elsewhere
    assert [str(problem) for problem in verdicts.problems(Contents(lesson))] == []


def test_the_glossary_defines_each_term_once_and_a_lesson_teaches_it():
    assert [str(problem) for problem in whole_course.glossary_problems()] == []


def test_guessing_by_position_or_length_does_not_pay():
    assert [str(problem) for problem in whole_course.guessing_problems()] == []
