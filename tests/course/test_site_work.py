"""Work from the site reaches a course folder, and takes the place of none that is there."""

import json

import nbformat
import pytest

from course_lib import lessons
from course_lib.lessons import notebook_format
from course_lib.practice.record_format import History, Try
from course_tools.authoring import cells
from course_tools.cli import main
from course_tools.workspace import copying

LESSON = lessons.lesson("02")
SOLVED = cells.exercise_code("mse", solved=True)


@pytest.fixture(autouse=True)
def one_lesson(monkeypatch):
    monkeypatch.setattr(copying, "lessons", lambda: [LESSON])


def bring(folder, **code):
    history = History()
    history.add("exercises", "mse", Try(right=False))
    history.add("exercises", "mse", Try(right=True))
    file = folder / "site-work.json"
    file.write_text(
        json.dumps({"site_work": 1, "code": code, "progress": json.loads(history.text())})
    )
    return ["bring", str(file), str(folder / "course")]


def from_mse_on(folder):
    notebook = nbformat.read(folder / "course" / LESSON.notebook.name, 4)
    nbformat.validate(notebook)
    roles = [notebook_format.role(cell) for cell in notebook.cells]
    return notebook, notebook.cells[roles.index("exercise mse") :]


def test_answers_and_progress_arrive_once_however_often_they_are_brought(tmp_path, capsys):
    command = bring(tmp_path, mse=SOLVED)
    assert main(command) == 0
    assert "with your 1 answer" in capsys.readouterr().out
    assert from_mse_on(tmp_path)[1][0].source == SOLVED
    files = {file: file.read_bytes() for file in (tmp_path / "course").glob("[!.]*.*")}
    assert main(command) == 0
    assert {file: file.read_bytes() for file in files} == files
    entry = History(files[tmp_path / "course" / "course-progress.json"]).entry("exercises", "mse")
    assert (entry.done, entry.tries, entry.right_first) == (True, 2, False)


def test_an_answer_written_in_the_notebook_stays_and_the_sites_goes_under_it(tmp_path):
    main(["copy", str(tmp_path / "course")])
    notebook, (cell, *_) = from_mse_on(tmp_path)
    cell.source = "def mse(y_true, y_pred):  # half typed"
    nbformat.write(notebook, path := tmp_path / "course" / LESSON.notebook.name)
    before = path.read_bytes()
    assert main(bring(tmp_path, mse=SOLVED)) == 0
    own, note, brought, *_ = from_mse_on(tmp_path)[1]
    assert (own.source, brought.source) == (cell.source, SOLVED) and "the site" in note.source
    assert [file.read_bytes() for file in tmp_path.glob("course/earlier*/*/*.ipynb")] == [before]


def test_an_answer_with_no_cell_is_named(tmp_path, capsys):
    assert main(bring(tmp_path, withdrawn="answer = 3")) == 1
    assert "withdrawn" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "There is no file"),
        ("", "is not a file from"),
        ('{"version": 2}', "is not a file from"),
        ('{"site_work": 1, "code": {"mse": 3}, "progress": {"version": 2}}', "is not a file from"),
        ('{"site_work": 3}', "newer version"),
    ],
)
def test_another_file_is_refused_before_anything_is_written(tmp_path, capsys, text, words):
    if text is not None:
        (tmp_path / "work").write_text(text)
    assert main(["bring", str(tmp_path / "work"), str(tmp_path / "course")]) == 1
    assert words in capsys.readouterr().err
    assert not (tmp_path / "course").exists()
