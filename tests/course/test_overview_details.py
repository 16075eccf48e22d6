"""The overview shows plots, help that was seen and skills, and knows a lesson's own cells."""

import base64
import csv
import io
import re
import struct

import nbformat
import pytest
from matplotlib.figure import Figure
from nbformat import v4

from course_lib import lessons
from course_lib.practice import catalogue, record
from course_lib.practice.labs.plot_checks import Plot
from course_lib.practice.record_format import History, Try
from course_tools.classroom import make_overview, page_frame, results
from course_tools.classroom.hand_in import hand_in
from course_tools.workspace.delivery import as_bytes, delivered


@pytest.fixture(autouse=True)
def two_exercises(monkeypatch):
    known = [
        results.Item("exercises", catalogue.find("exercises", id)) for id in ("mse", "fit_line")
    ]
    monkeypatch.setattr(results, "items", lambda: known)


def notebook_of(number, edition="learner"):
    return v4.reads(as_bytes(delivered(lessons.lesson(number), edition)).decode())


def learner(home, notebook=None, history=None):
    (course := home / "my-course").mkdir(parents=True)
    (course / record.NAME).write_text((history or History()).text())
    if notebook:
        nbformat.write(notebook, course / "lesson.ipynb")
    return course


def pages(out, *paths):
    """The class's page and the first learner's."""
    make_overview(list(paths), out)
    return [(out / name).read_text("utf-8") for name in ("index.html", "learners/001/index.html")]


def png(width):
    Figure(figsize=(width, 1)).savefig(file := io.BytesIO(), format="png", dpi=20)
    return base64.b64encode(file.getvalue()).decode()


def test_a_passed_plot_is_shown_and_other_pictures_only_if_the_learner_sent_them(tmp_path):
    steps = catalogue.load(lessons.lesson("02b"), "exercises").values()
    step = next(one for one in steps if isinstance(getattr(one, "expect", None), Plot))
    lab, passed, private = notebook_of("02b"), png(1), png(2)
    answer = next(cell for cell in lab.cells if step.check_call in cell.source)
    answer.source += "  # mine"
    shown = [{"image/png": passed}, {"text/plain": "Correct."}, {"image/png": private}]
    *answer.outputs, own = [v4.new_output("display_data", data) for data in shown]
    lab.cells.append(v4.new_code_cell("my_table.plot()", outputs=[own]))
    course = learner(tmp_path / "ann", lab)
    sources = {
        course: [passed],
        hand_in(course, "ann")[0]: [passed],
        hand_in(course, "whole", with_own_data=True)[0]: [passed, private],
    }
    for source, expected in sources.items():
        _, page = pages(tmp_path / "out", source)
        assert re.findall('<img src="data:image/png;base64,([^"]+)', page) == expected


def test_only_a_png_of_a_usual_size_is_shown():
    huge = page_frame.PNG_START + struct.pack(">II", 60_000, 60_000)
    heavy = base64.b64decode(png(1)) + bytes(page_frame.MOST_PICTURE_BYTES)
    others = [base64.b64encode(data).decode() for data in (huge, heavy, b"<svg/>" * 9, b"")]
    for encoded in [*others, '"><b>é']:
        assert page_frame.picture(encoded, "").startswith("<p><small>A picture is left out")


def test_work_is_marked_only_if_the_solution_came_first_or_is_in_the_edition(tmp_path):
    history, lesson = History(), notebook_of("02")
    history.add_help("exercises", "mse", "solution")
    for id in ("mse", "fit_line"):
        history.add("exercises", id, Try(True))
        next(cell for cell in lesson.cells if f'check("{id}"' in cell.source).source += "  # mine"
    history.add_help("exercises", "fit_line", "solution", when="2999-01-01T00:00:00+00:00")
    learner(tmp_path / "in/ann", lesson, history)
    (solved := History()).add("exercises", "mse", Try(True))
    learner(tmp_path / "in/bo", notebook_of("02", "solutions"), solved)
    front, own = pages(tmp_path / "out", tmp_path / "in")
    assert "2/2, 1 after the solution" in front and "1/2, solutions edition" in front
    assert "2<br><small>1 after the solution</small><br><small>1 with the solutions" in front
    assert re.findall(r"exercise (\w+)</h3><p><mark", own) == ["mse"]
    rows = csv.DictReader((tmp_path / "out/class.csv").read_text("utf-8-sig").splitlines())
    assert [row["solutions_edition"] for row in rows] == ["False", "False", "True"]


def test_the_class_skills_count_each_learner_once(tmp_path):
    for name, verdicts in {
        "ann": [True, True],
        "bo": [True, False],
        "cy": [True],
        "di": [],
    }.items():
        history = History()
        for seed, right in enumerate(verdicts):
            history.add("cases", "leak", Try(right, seed=seed))
        learner(tmp_path / "in" / name, history=history)
    front, own = pages(tmp_path / "out", tmp_path / "in")
    row = front.split("skill leak</small>")[1].split("</tr>")[0]
    assert re.findall(r">(\w+)<", row) == ["1", "ann", "2", "bo", "cy", "1"]
    assert "skill curve" not in front and "<td>A leak</td><td>solid</td>" in own


def test_a_renumbered_notebook_shows_only_what_the_learner_wrote(tmp_path):
    lesson = notebook_of("02")
    next(cell for cell in lesson.cells if 'check("mse"' in cell.source).source += "  # mine"
    lesson.cells.append(v4.new_markdown_cell("My note"))
    for number, cell in enumerate(lesson.cells):
        cell.id = f"{number:08}"
    course = learner(tmp_path / "ann", lesson)
    for source in course, hand_in(course, "ann")[0]:
        _, page = pages(tmp_path / "out", source)
        assert re.findall("<h3>(.*?)</h3>", page) == ["exercise mse", "note"]
