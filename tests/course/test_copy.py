"""`regression-course copy` never costs anyone their work."""

import shutil

import nbformat
import pytest

from course_lib import lessons
from course_lib.cli import lab_arguments, main

NAME = "02_simple_linear_regression.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A one-lesson course, and a function that releases a new version of it."""
    lesson, home = lessons.lesson("02"), tmp_path / "course"
    (home / "source" / lesson.name).mkdir(parents=True)
    for file in lesson.source, lesson.exercise_file:
        shutil.copy(file, home / "source" / lesson.name)
    shutil.copy(lesson.notebook, home)
    monkeypatch.setattr(lessons, "FOLDER", home)

    def release(word):
        text = lesson.notebook.read_text("utf-8")
        (home / NAME).write_text(text.replace("tape measure", word), "utf-8")

    return release


@pytest.fixture
def mine(tmp_path, course):
    folder = tmp_path / "my course é"
    assert main(["copy", str(folder)]) == 0
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_copy_is_a_valid_notebook_and_copying_again_does_nothing(mine, capsys):
    nbformat.validate(nbformat.read(mine / NAME, 4))
    before = contents(mine)
    capsys.readouterr()
    main(["copy", str(mine)])
    assert contents(mine) == before
    assert NAME not in capsys.readouterr().out


def test_an_untouched_lesson_is_updated_and_a_deleted_one_returns(mine, course):
    course("yardstick")
    main(["copy", str(mine)])
    updated = contents(mine)
    assert b"yardstick" in updated[NAME]
    (mine / NAME).unlink()
    main(["copy", str(mine)])
    assert contents(mine) == updated


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.replace(b"return ...", b"return 42", 1),
        lambda data: data.replace(b'"execution_count": 1,', b'"execution_count": 77,'),
        lambda data: data.replace(b'"metadata": {}', b'"metadata": {"tags": ["mine"]}', 1),
        lambda data: data[:500],
        lambda data: b"",
        lambda data: b"[1, 2]",
        lambda data: b"\xff\xfe\x00",
    ],
)
def test_a_changed_lesson_is_kept_and_the_newer_one_can_sit_beside_it(mine, course, change, capsys):
    work = change((mine / NAME).read_bytes())
    (mine / NAME).write_bytes(work)
    course("yardstick")
    main(["copy", str(mine)])
    assert contents(mine) == {NAME: work}
    assert "--beside" in capsys.readouterr().out

    main(["copy", str(mine), "--beside"])
    (newer,) = mine.glob("*.new-*.ipynb")
    assert b"yardstick" in newer.read_bytes()
    newer.write_bytes(b"more work")
    main(["copy", str(mine), "--beside"])
    main(["copy", str(mine)])
    assert contents(mine) == {NAME: work, newer.name: b"more work"}
    assert "newer lesson exists" not in capsys.readouterr().out


def test_work_on_the_current_lesson_is_not_called_out_of_date(mine, capsys):
    (mine / NAME).write_bytes((mine / NAME).read_bytes().replace(b"return ...", b"return 42"))
    main(["copy", str(mine)])
    assert "newer" not in capsys.readouterr().out


@pytest.mark.parametrize("other", ["solutions", "live"])
def test_a_folder_holds_one_edition(mine, other, capsys):
    before = contents(mine)
    assert main(["copy", str(mine), "--edition", other]) == 1
    assert "holds the learner edition" in capsys.readouterr().err
    assert contents(mine) == before


def test_a_file_in_place_of_the_folder_gets_a_message(mine, capsys):
    assert main(["copy", str(mine / NAME)]) == 1
    assert NAME in capsys.readouterr().err


def test_jupyterlab_stays_on_loopback_unless_told_otherwise(tmp_path):
    assert "--ServerApp.ip=127.0.0.1" in lab_arguments(tmp_path, ["--port", "9999"])
    assert not [word for word in lab_arguments(tmp_path, []) if "token" in word.partition("=")[0]]
    assert "--ServerApp.ip=127.0.0.1" not in lab_arguments(tmp_path, ["--ip=::1"])
