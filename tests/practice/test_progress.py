import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from course_lib.lessons import FOLDER, lesson
from course_lib.practice import catalogue, check, hint, progress, record, solution
from course_lib.practice.quiz_widgets import QuestionView

EXERCISES = sum(part.kind == "exercise" for part in lesson("02").parts())


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(FOLDER.parent))
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    monkeypatch.chdir(tmp_path)
    return tmp_path / record.NAME


def saved(file, kind="exercises"):
    return json.loads(file.read_text())[kind]


def start(script, *arguments, **options):
    lines = f"import os, sys\nfrom course_lib.practice import check, record\n{script}"
    return subprocess.Popen([sys.executable, "-c", lines, *arguments], **options)


def lesson_02():
    return next(line for line in progress().message.splitlines() if line.startswith("02"))


def test_done_is_never_undone(file):
    for answer, state in [(1, "tried"), (9, "done"), (1, "done"), (..., "done")]:
        check("read_slope", answer)
        assert saved(file) == {"read_slope": state}


def test_blank_attempts_and_reading_write_nothing(file):
    for id, answer in [("read_slope", ...), ("mse", lambda y, p: ...), ("no_such_id", 1)]:
        check(id, answer), hint(id), solution(id), progress()
    assert list(file.parent.iterdir()) == []


def test_switched_off_nothing_is_read_or_written(file, monkeypatch):
    monkeypatch.setenv("COURSE_PROGRESS", "off")
    file.write_text("damaged")
    assert "damaged" not in repr([check("read_slope", 9), progress()])
    assert [path.read_text() for path in file.parent.iterdir()] == ["damaged"]


def test_progress_counts_and_says_what_is_next():
    check("predict_line", lambda x, a, b: a + b * x)
    check("residual_by_hand", 3)
    assert lesson_02().split("  ")[-1].strip() == "A residual by hand (started)"
    assert f"1 of {EXERCISES}" in lesson_02()
    for kind in record.KINDS:
        for id in getattr(catalogue, kind)():
            record._unsaved[record.location()][kind, id] = True
    assert progress().message.endswith("Every exercise and question is done.")


def test_quiz_answers_count(file):
    question = catalogue.find("questions", "slope_units")
    view = QuestionView(question)
    assert not file.exists()
    for right, state in [(False, "tried"), (True, "done"), (False, "done")]:
        place = [option.right for option in question.options].index(right)
        view.children[1 + place].children[0].click()
        assert question.options[place].why in view.reply.value
        assert saved(file, "questions") == {"slope_units": state}


def test_unknown_ids_and_fields_are_kept(file):
    before = {"version": 1, "exercises": {"gone": "done"}, "questions": {}, "name": ["Zoë"]}
    file.write_text(json.dumps(before))
    check("read_slope", 9)
    before["exercises"]["read_slope"] = "done"
    assert json.loads(file.read_text()) == before


def test_a_newer_file_is_left_alone(file):
    file.write_text(text := '{"version": 2, "exercises": []}')
    assert "newer version" in repr(check("read_slope", 9))
    assert f"1 of {EXERCISES}" in lesson_02()
    assert [path.read_text() for path in file.parent.iterdir()] == [text]


def test_each_damaged_file_is_kept_aside_and_named(file):
    damage = [b"", b'{"version": 1, "exer', b"\xff\xfe\xfa", b"[]", b'{"version":1,"questions":3}']
    for number, content in enumerate(damage, 1):
        file.write_bytes(content)
        reply = progress() if number % 2 else check("read_slope", 9)
        name = f"course-progress.damaged-{number}.json"
        assert name in repr(reply)
        assert file.with_name(name).read_bytes() == content


@pytest.mark.parametrize("refused", [(os, "open"), (Path, "replace")])
def test_a_read_only_folder_does_not_stop_checking(file, monkeypatch, refused):
    def refuse(*_, **__):  # permission bits would not stop root
        raise OSError(errno.EROFS, "Read-only file system")

    check("residual_by_hand", -3)
    with monkeypatch.context() as patch:
        patch.setattr(*refused, refuse)
        feedback = check("read_slope", 9)
        assert feedback.status == "correct" and "cannot be saved" in repr(feedback)
        assert f"2 of {EXERCISES}" in lesson_02()
    assert saved(file) == {"residual_by_hand": "done"}
    progress()
    assert saved(file) == {"residual_by_hand": "done", "read_slope": "done"}


def test_a_lock_that_is_never_released_does_not_stop_checking(file, monkeypatch):
    monkeypatch.setattr(record, "LOCK_SECONDS", 0.01)
    with FileLock(file.with_name(f".{record.NAME}.lock")):
        assert "cannot be locked" in repr(check("read_slope", 9))


def test_notebooks_writing_at_once_lose_nothing(file):
    script = """record.LOCK_SECONDS = 60; print(flush=True); input()
for i in range(25): record.save("exercises", f"{sys.argv[1]}{i}", True)"""
    writers = [start(script, name, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        os.write(writer.stdin.fileno(), b"\n")
    for writer in writers:
        writer.communicate(timeout=60)
    assert saved(file) == {f"{name}{i}": "done" for name in "abc" for i in range(25)}


def test_a_crash_in_mid_write_loses_nothing_and_blocks_nothing(file):
    check("residual_by_hand", -3)
    crash = "os.fsync = lambda fd: (os.ftruncate(fd, 20), os._exit(9)); check('read_slope', 9)"
    assert start(crash).wait(60) == 9
    assert saved(file) == {"residual_by_hand": "done"}
    check("read_slope", 9)
    assert saved(file) == {"residual_by_hand": "done", "read_slope": "done"}
    assert not list(file.parent.glob("*.draft"))


def test_the_file_stays_beside_the_notebook_after_chdir(file, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
    (file.parent / "elsewhere").mkdir()
    cell = "os.chdir('elsewhere'); from course_lib import check; check('read_slope', 9)"
    shell = "from IPython import InteractiveShell as Shell\n"
    assert start(f'{shell}Shell.instance().run_cell("import os; {cell}")').wait(60) == 0
    assert saved(file) == {"read_slope": "done"}
