"""Work from the site reaches a course folder, and takes the place of none that is there."""

import json
import shutil

import nbformat
import pytest

from course_lib import lessons
from course_lib.lessons import notebook_format
from course_lib.practice import catalogue, record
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


@pytest.mark.parametrize("site_is_newer", [True, False])
def test_the_newer_answer_is_in_the_cell_and_the_older_is_kept_below(tmp_path, site_is_newer):
    main(["copy", str(tmp_path / "course")])
    command = bring(tmp_path, mse=SOLVED)
    notebook, (cell, *_) = from_mse_on(tmp_path)
    cell.source = "def mse(y_true, y_pred):  # half typed"
    nbformat.write(notebook, path := tmp_path / "course" / LESSON.notebook.name)
    before, past = path.read_bytes(), History()
    past.add("exercises", "mse", Try(False, when="2001-01-01" if site_is_newer else "2999-01-01"))
    (tmp_path / "course" / record.NAME).write_text(past.text())
    assert main(command) == main(command) == 0
    own, note, after, *_ = from_mse_on(tmp_path)[1]
    newer, older = (SOLVED, cell.source) if site_is_newer else (cell.source, SOLVED)
    assert own.source == newer and older in note.source and "older answer" not in after.source
    assert [file.read_bytes() for file in tmp_path.glob("course/earlier*/*/*.ipynb")] == [before]


def test_later_downloads_of_a_released_record_reach_the_lesson_and_not_its_backup(tmp_path):
    main(["copy", str(course := tmp_path / "course")])
    backup = shutil.copy(course / LESSON.notebook.name, course / "02 backup.ipynb")
    untouched, cell_count = backup.read_bytes(), len(from_mse_on(tmp_path)[0].cells)
    states = sorted((lessons.FOLDER.parent / "tests/practice/released").iterdir())
    names = ["site-work.json", "site-work (1).json", "site-work(2).json"]
    for tries, name, state in zip([4, 5, 6], names, states, strict=True):
        code = {"read_slope": f"answer = {tries}"}
        work = {"site_work": 1, "code": code, "progress": json.loads(state.read_text())}
        (tmp_path / name).write_text(json.dumps(work))
        assert main(["bring", str(tmp_path / "site-work.json"), str(course)]) == 0
        assert record.load(course / record.NAME)[0].entry("exercises", "read_slope").tries == tries
        sources = [cell.source for cell in from_mse_on(tmp_path)[0].cells]
        assert code["read_slope"] in sources and len(sources) == cell_count
    assert backup.read_bytes() == untouched


def test_answers_that_the_sites_python_never_counted_arrive_and_count_once(tmp_path):
    letter = catalogue.find("questions", "slope_units").right_option.letter
    events = [["slope_units", letter, "2030-01-01T10:00:00.000Z", "answer"]]
    work = {"site_work": 2, "code": {}, "progress": {"version": 3}, "uncounted": events}
    (tmp_path / "site-work (1).json").write_text(json.dumps(work))
    for _ in range(2):
        assert main(["bring", str(tmp_path / "site-work.json"), str(tmp_path / "course")]) == 0
    entry = record.load(tmp_path / "course" / record.NAME)[0].entry("questions", "slope_units")
    assert (entry.done, entry.tries) == (True, 1)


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
