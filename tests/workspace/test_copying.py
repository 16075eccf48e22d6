"""`copy`, `update` and `reset` never cost anyone their work."""

import errno
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import nbformat
import pytest

from course_lib import lessons
from course_lib.lessons import cell_variables, folder, notebook_format
from course_lib.practice import record
from course_lib.practice.record_format import History, Try
from course_tools.cli import main
from course_tools.cli.workspace import EDITIONS
from course_tools.workspace import copying, fingerprints, last_place
from course_tools.workspace.launch import lab_arguments
from tests.course.helper import released

LESSON = lessons.lesson("02")
NAME = LESSON.notebook.name
ROOT = Path(__file__).parents[2]
delivered = cache(copying.delivered)


@pytest.fixture
def release(monkeypatch):
    """A one-lesson course, and a function that releases a correction to its first cell."""
    words = []

    def corrected(lesson, edition):
        notebook = json.loads(json.dumps(delivered(lesson, edition)))
        for word in words:
            first = notebook["cells"][0]
            first["source"] += word
            first["id"] = notebook_format.cell_id(first["source"])
            notebook_format.stamp(notebook).update(
                fingerprint=word,
                outline=notebook_format.outline(notebook["cells"]),
                cells=" ".join(cell["id"] for cell in notebook["cells"]),
            )
        return notebook

    monkeypatch.setattr(copying, "lessons", lambda: [LESSON])
    monkeypatch.setattr(copying, "delivered", corrected)
    monkeypatch.setattr(fingerprints, "sources_hash", lambda edition: f"{edition} {words}")
    return words.append


@pytest.fixture
def mine(tmp_path, release):
    run("copy", path := tmp_path / "my course é")
    return path


def run(*words):
    return main(list(map(str, words)))


def contents(path, pattern="[!.]*.*"):
    return {file.name: file.read_bytes() for file in path.glob(pattern) if file.is_file()}


def kept(path):
    return [file.read_bytes() for file in sorted(path.glob(f"{folder.EARLIER}/*/**/[!.]*.*"))]


def answer(file):
    file.write_bytes(work := file.read_bytes().replace(b"return ...", b"return 4242", 1))
    return work


@contextmanager
def editing(file):
    notebook = nbformat.read(file, 4)
    yield notebook.cells
    nbformat.write(notebook, file)


def test_a_copy_is_valid_looks_unrun_and_copying_again_does_nothing(mine, capsys):
    nbformat.validate(notebook := nbformat.read(mine / NAME, 4))
    assert not any(cell.get("execution_count") for cell in notebook.cells)
    assert any(cell.get("outputs") for cell in notebook.cells)
    before = contents(mine)
    capsys.readouterr()
    assert run("copy", mine) == run("update", mine) == 0
    assert contents(mine) == before and NAME not in capsys.readouterr().out


def test_no_lesson_is_prepared_when_nothing_has_changed(mine, monkeypatch):
    answer(mine / NAME)
    monkeypatch.setattr(copying, "delivered", lambda *_: pytest.fail("A lesson was prepared."))
    assert run("copy", mine) == run("update", mine) == 0


@pytest.mark.parametrize("damage", [b"", b"[1]", b"\xff"])
def test_damage_to_the_remembered_fingerprints_does_no_harm(mine, damage):
    before = contents(mine)
    (mine / fingerprints.NAME).write_bytes(damage)
    assert run("copy", mine) == 0 and contents(mine) == before


def test_a_change_to_a_source_is_seen_even_at_the_same_size_and_time(tmp_path, monkeypatch):
    assert {lessons.FOLDER, ROOT / "course_lib", ROOT / "course_tools"} == set(fingerprints.SOURCES)
    monkeypatch.setattr(fingerprints, "SOURCES", [tmp_path])
    (tmp_path / "source").mkdir()
    hashes = []
    for text in ["slope", "slops", "slope"]:
        (file := tmp_path / "source" / "lesson.md").write_text(text)
        os.utime(file, (0, 0))
        hashes.append(fingerprints.sources_hash("learner"))
    assert hashes[0] == hashes[2] != hashes[1]
    assert fingerprints.sources_hash("live") not in hashes


def test_a_lesson_that_was_only_run_is_corrected_and_a_deleted_one_returns(mine, release):
    with editing(mine / NAME) as cells:
        cells[1].update(execution_count=7, outputs=[], metadata={"scrolled": True})
        cells.append(nbformat.v4.new_code_cell(""))
    release("yardstick")
    run("copy", mine)
    assert b"yardstick" in contents(mine)[NAME]
    (mine / NAME).unlink()
    run("copy", mine)
    assert b"yardstick" in contents(mine)[NAME]


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: cells[1].update(source="mine = 1"),
        lambda cells: cells[1].metadata.update(tags=["mine"]),
        lambda cells: cells.pop(3),
        lambda cells: cells.reverse(),
    ],
)
def test_copy_keeps_work_and_says_that_an_update_waits(mine, release, change, capsys):
    with editing(mine / NAME) as cells:
        change(cells)
    before = contents(mine)
    run("copy", mine)
    assert "waiting" not in capsys.readouterr().out
    release("yardstick")
    run("copy", mine)
    assert contents(mine) == before and "An update is waiting" in capsys.readouterr().out


def test_the_advice_runs_as_printed_with_nothing_on_the_path(mine, release, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    work = answer(mine / NAME)
    release("yardstick")
    run("copy", mine)
    program, *words = shlex.split(capsys.readouterr().out.splitlines()[-1])
    assert os.access(program, os.X_OK) and run(*words) == 0
    assert "with your 1 answer" in capsys.readouterr().out
    assert b"yardstick" in contents(mine)[NAME] and b"4242" in contents(mine)[NAME]
    assert kept(mine) == [work]


@pytest.mark.parametrize("damage", [b'{"cells": [', b"", b"[1, 2]", b"\xff\xfe\x00"])
def test_a_damaged_lesson_is_left_for_reset_which_keeps_it(mine, damage, capsys):
    clean = contents(mine)
    (mine / NAME).write_bytes(damage)
    run("update", mine)
    assert contents(mine) == {NAME: damage} and "reset 02" in capsys.readouterr().out
    assert run("reset", "2", mine) == run("reset", "02", mine) == 0
    assert contents(mine) == clean and kept(mine) == [damage, clean[NAME]]


def test_reset_blanks_the_live_edition_and_its_quizzes_but_keeps_the_results(tmp_path, release):
    run("copy", live := tmp_path / "live", "--edition", "live")
    clean, past = contents(live)[NAME], History()
    past.add("questions", "slope_units", Try(True, answer="kg per cm"))
    (live / record.NAME).write_text(past.text())
    work = answer(live / NAME)
    assert run("reset", "02", live) == 0
    assert contents(live)[NAME] == clean and kept(live) == [work]
    entry = History((live / record.NAME).read_bytes()).entry("questions", "slope_units")
    assert entry.done and entry.answer == ""


def test_a_lesson_is_known_under_any_name_in_any_subfolder(tmp_path, release):
    old = released("learner", tmp_path / "old")
    (old / "week 1").mkdir()
    answer(moved := (old / NAME).rename(old / "week 1" / "07 lines.ipynb"))
    (old / record.NAME).write_text('{"version": 1, "exercises": {"mse": "tried", "a": "done"}}')
    (moved.parent / record.NAME).write_text('{"version": 1, "exercises": {"mse": "done"}}')
    run("copy", old), run("update", old)
    assert not (old / NAME).exists() and list(contents(moved.parent)) == [moved.name]
    assert folder.read(moved).stamp["lesson"] == "02" and b"4242" in moved.read_bytes()
    entries = History((old / record.NAME).read_bytes()).entries("exercises")
    assert {id: entry.done for id, entry in entries.items()} == {"mse": True, "a": True}
    assert last_place.opening(old).startswith("week%201/07%20lines.ipynb#cell-id=")
    run("reset", "02", old)
    assert not (old / NAME).exists() and b"4242" not in moved.read_bytes()


@pytest.mark.parametrize("failing", [1, 2])
def test_a_full_disk_loses_nothing(mine, release, monkeypatch, capsys, failing):
    work, calls = answer(mine / NAME), []
    release("yardstick")

    def fsync(descriptor):
        calls.append(descriptor)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert run("update", mine) == 1 and "No space left" in capsys.readouterr().err
    assert contents(mine) == {NAME: work} and not list(mine.rglob("*.draft"))
    assert run("update", mine) == 0 and b"4242" in contents(mine)[NAME]


@pytest.mark.slow
@pytest.mark.parametrize("failing", [2, 3])
def test_a_kill_loses_nothing_and_blocks_nothing(tmp_path, release, failing):
    work = answer((old := released("learner", tmp_path / "old")) / NAME)
    script = f"""import os, sys; from course_lib import lessons; from course_tools import cli
from course_tools.workspace import copying
copying.lessons, calls = lambda: [lessons.lesson("02")], iter(range(1, 9))
os.fsync = lambda fd: next(calls) == {failing} and (os.ftruncate(fd, 20), os._exit(9))
cli.main(["update", sys.argv[1]])"""
    assert subprocess.run([sys.executable, "-c", script, old], timeout=120).returncode == 9
    assert contents(old)[NAME] == work
    assert run("update", old) == 0 and b"4242" in contents(old)[NAME] and work in kept(old)


def check_update(old, edition):
    """Work in every lesson of a released folder, update, and compare with a new copy."""
    earlier, mine = [], {}
    for file in sorted(old.glob("*.ipynb")):
        with editing(file) as cells:
            roles = [notebook_format.role(cell) for cell in cells]
            for place in [place for place, role in enumerate(roles) if "exercise" in role]:
                cells[place].source = f"answer = ('{roles[place]}"  # half typed, check removed
            cells[0].source += "\n\nMy remark."
            cells.insert(5, nbformat.v4.new_markdown_cell("My note."))
            if "settings" in roles:
                settings = next(cell for cell in cells if notebook_format.role(cell) == "settings")
                settings.source = settings.source.replace('"price_usd"', '"rent"')
        outdated = file.read_bytes().replace(b'"fingerprint": "', b'"fingerprint": "old')
        file.write_bytes(outdated)  # even if the lesson has not changed since
        earlier.append(outdated)
        mine[file] = [role for role in roles if "exercise" in role]
    assert run("update", old) == 0 and kept(old) == earlier
    for file, roles in mine.items():
        nbformat.validate(json.loads(file.read_bytes()))
        copy = folder.read(file)
        today = delivered(lessons.lesson(copy.number), edition)["cells"]
        texts = {cell["id"]: cell["source"] for cell in copy.cells}
        fence = "\n```" if copy.number == "17" else ""  # a replaced exam's answers become text
        for words in ["My note.", "My remark.", *(f"answer = ('{role}{fence}" for role in roles)]:
            assert any(text.endswith(words) for text in texts.values())
        for cell in today[1:]:
            if (role := notebook_format.role(cell)) in roles:
                assert texts[cell["id"]] == f"answer = ('{role}"
            elif role == "settings" and copy.number == "11":
                assert 'TARGET = "rent"' in texts[cell["id"]]
                assert cell_variables.defined(texts[cell["id"]]) >= cell_variables.defined(
                    cell["source"]
                )
            else:
                assert texts[cell["id"]] == cell["source"]
        assert [id for id in texts if len(id) == 8] == [cell["id"] for cell in today]
        assert len(texts) <= len(today) + 2 + 2 * len(roles) + (copy.number == "11")


@pytest.mark.parametrize("edition", EDITIONS)
def test_released_notebooks_get_todays_lessons_with_their_work(tmp_path, monkeypatch, edition):
    monkeypatch.setattr(copying, "lessons", lambda: map(lessons.lesson, ["02", "03", "11"]))
    monkeypatch.setattr(copying, "delivered", delivered)
    check_update(released(edition, tmp_path / "old"), edition)


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("commit", "version"), [("64babd8", 1), ("3f4262f", 2)])
def test_so_does_a_whole_folder_that_a_release_makes_now(
    tmp_path, monkeypatch, edition, commit, version
):
    archive = ["git", "archive", "--output", tmp_path / "release.zip", commit]
    if not shutil.which("git") or subprocess.run(archive, cwd=ROOT).returncode:
        pytest.skip("This copy of the course has no history.")
    shutil.unpack_archive(tmp_path / "release.zip", code := tmp_path / "release")
    script = f"from course_lib.cli import main; main(['copy', '../old', '--edition', '{edition}'])"
    subprocess.run([sys.executable, "-c", script], cwd=code, check=True, timeout=300)
    assert folder.read(tmp_path / "old" / NAME).stamp["format"] == version
    monkeypatch.setattr(copying, "delivered", delivered)
    check_update(tmp_path / "old", edition)


def test_a_notebook_from_a_later_format_is_left_alone(mine, release):
    (mine / NAME).write_bytes(later := contents(mine)[NAME].replace(b'"format": 2', b'"format": 3'))
    release("yardstick")
    assert run("update", mine) == 1 and contents(mine) == {NAME: later}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["copy", "{}", "--edition", "live"], "holds the learner edition"),
        (["reset", "02", "{}", "--edition", "solutions"], "holds the learner edition"),
        (["reset", "77", "{}"], "There is no lesson '77'"),
        (["update", "{}/typo"], "There are no lessons in"),
        (["copy", f"{{}}/{NAME}"], NAME),
        (["copy", str(lessons.FOLDER)], "the course's own notebooks"),
    ],
)
def test_a_mistaken_command_gets_a_message_and_changes_nothing(mine, words, complaint, capsys):
    before = contents(mine)
    assert run(*(word.format(mine) for word in words)) == 1
    assert complaint in capsys.readouterr().err and contents(mine) == before


def test_jupyterlab_stays_on_loopback_unless_told_otherwise(tmp_path):
    assert "--ServerApp.ip=127.0.0.1" in lab_arguments(tmp_path, ["--port", "9999"])
    assert not [word for word in lab_arguments(tmp_path, []) if "token" in word.partition("=")[0]]
    assert "--ServerApp.ip=127.0.0.1" not in lab_arguments(tmp_path, ["--ip=::1"])
