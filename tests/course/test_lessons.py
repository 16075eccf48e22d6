"""The committed notebooks are what their sources build, and the course hangs together."""

import re
from collections import Counter

import nbformat
import pytest

from course_lib.lessons import FOLDER, lessons
from course_lib.practice import catalogue
from course_tools.authoring.build import build, to_text, without_pixels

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
    text = lesson.notebook.read_text("utf-8")
    assert "widget-view" not in text
    assert not re.search(r"\{\{ | \}\}", text), "a quoted number needs a space inside each brace"
    assert text.count("<img ") == len(re.findall(r'<img alt=\\"[^"]{20}', text))


@each_lesson
def test_lesson_uses_each_of_its_exercises_and_questions_once(lesson):
    for kind, items in [("exercise", catalogue.exercises()), ("quiz", catalogue.questions())]:
        used = [part.text for part in lesson.parts() if part.kind == kind]
        own = [id for id, item in items.items() if item.lesson == lesson.number]
        assert Counter(used) == Counter(own)
        if kind == "exercise":
            assert used == own, "progress() names the next exercise by this order"


@each_lesson
def test_each_section_has_one_timed_teaching_note(lesson):
    parts = lesson.parts()
    headed = [part.section for part in parts if part.text.startswith("## ")]
    notes = [part for part in parts if part.kind == "teach"]
    assert [note.section for note in notes] == headed
    assert len(set(headed)) == len(headed)
    assert all(note.text.splitlines()[0].isdigit() for note in notes)


@pytest.mark.parametrize(
    "lab", [one for one in lessons() if one.is_lab], ids=lambda one: one.number
)
def test_a_lesson_leads_on_to_its_lab(lab):
    assert f"({lab.notebook.name})" in lab.source.with_name("lesson.md").read_text("utf-8")


@each_lesson
def test_links_lead_to_lessons(lesson):
    cells = nbformat.read(lesson.notebook, 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert set(links) <= {other.notebook.name for other in lessons()}
