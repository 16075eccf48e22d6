import errno
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from course_lib.lessons import FOLDER, folder, lesson
from course_lib.practice import catalogue, check, hint, progress, quiz, record, solution
from course_lib.practice.quiz_widgets import QuizView
from course_lib.practice.record_format import KINDS, History, Try

EXERCISES = sum(part.kind == "exercise" for part in lesson("02").parts())


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(FOLDER.parent))
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    monkeypatch.chdir(tmp_path)
    return tmp_path / record.NAME


def saved(file, kind="exercises"):
    entries = History(file.read_text()).entries(kind)
    return {id: "done" if entry.done else "tried" for id, entry in entries.items()}


def start(script, *arguments, **options):
    lines = (
        f"import os, sys\nfrom course_lib.practice import check, record, record_format\n{script}"
    )
    return subprocess.Popen([sys.executable, "-c", lines, *arguments], **options)


def lesson_02():
    return next(line for line in progress().message.splitlines() if line.startswith("02"))


def test_done_is_never_undone(file):
    for answer, state in [(1, "tried"), (9, "done"), (1, "done"), (..., "done")]:
        check("read_slope", answer)
        assert saved(file) == {"read_slope": state}


def test_blank_attempts_and_reading_write_nothing(file):
    for id, answer in [("read_slope", ...), ("mse", lambda y, p: ...), ("no_such_id", 1)]:
        check(id, answer), progress()
    assert list(file.parent.iterdir()) == []


def test_help_is_recorded_with_whether_it_came_before_the_right_answer():
    hint("read_slope"), solution("mse")
    assert record.load()[0].entries("exercises") == {}
    check("read_slope", 9), solution("read_slope"), hint("read_slope")
    found = entry("exercises", "read_slope")
    assert (found.help_seen, found.help_before_right) == (["hint", "solution"], ["hint"])
    assert entry("exercises", "mse").help_seen == ["solution"]


def test_switched_off_nothing_is_read_or_written(file, monkeypatch):
    monkeypatch.setenv("COURSE_PROGRESS", "off")
    file.write_text("damaged")
    assert "damaged" not in repr([check("read_slope", 9), progress()])
    assert [path.read_text() for path in file.parent.iterdir()] == ["damaged"]


def title(id):
    return catalogue.find("exercises", id).title


def test_progress_leads_with_the_next_step_from_where_the_learner_is():
    check("predict_line", lambda x, a, b: a + b * x)
    check("residual_by_hand", 3)
    where = "(lesson 02, Simple linear regression)"
    assert progress().message.startswith(f"Next: {title('residual_by_hand')} {where}\nDue: 1 q")
    assert f"1 of {EXERCISES}" in lesson_02()
    record.save("exercises", "mae", Try(True))
    record.save("exercises", "predict_line", Try(True))  # practice of what was done moves nobody
    shown = progress()
    assert "(lesson 05, " in shown.message.splitlines()[0] and "quiz(" not in shown.page
    assert "<table" not in shown.page.partition("<details>")[0]
    everything = History()
    for kind in KINDS:
        for id in getattr(catalogue, kind)():
            everything.add(kind, id, Try(True))
    record.location().write_text(everything.text())
    assert progress().message.startswith("Next: every exercise and question is done.")


def test_quiz_answers_count(file):
    question = catalogue.find("questions", "slope_units")
    view = QuizView(quiz("slope_units").asked)
    assert not file.exists()
    for right, state in [(False, "tried"), (True, "done"), (False, "done")]:
        option = next(option for option in question.options if option.right == right)
        view.answer(0, option.letter)
        assert option.why in view.states[0]["reply"]
        assert saved(file, "questions") == {"slope_units": state}


def test_unknown_ids_and_fields_are_kept(file):
    before = {"version": 1, "exercises": {"gone": "done"}, "questions": {}, "name": ["Zoë"]}
    file.write_text(json.dumps(before))
    check("read_slope", 9)
    assert saved(file) == {"gone": "done", "read_slope": "done"}
    assert json.loads(file.read_text())["name"] == ["Zoë"]


def test_a_newer_file_is_left_alone(file):
    file.write_text(text := '{"version": 4, "exercises": []}')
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
for i in range(25): record.save("exercises", f"{sys.argv[1]}{i}", record_format.Try(True))"""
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


def entry(kind, id):
    return record.load()[0].entry(kind, id)


def test_each_different_answer_is_one_try_and_a_rerun_is_none(file):
    for answer in [1, 1, 2, 9, 9]:
        check("read_slope", answer)
    before = file.read_bytes()
    check("read_slope", 9)
    assert file.read_bytes() == before
    found = entry("exercises", "read_slope")
    assert (found.tries, found.right_first, found.right_last) == (3, False, True)
    assert record.tries("read_slope") == 3 and record.tries("mse") == 0


def test_the_last_cause_outlasts_the_right_answer():
    for new in [Try(False, "sign"), Try(False, "sum"), Try(True)]:
        record.save("exercises", "mse", new)
    assert entry("exercises", "mse").cause == "sum"


def test_version_1_opens_whole_and_reading_leaves_it_alone(file):
    old = {"exercises": {"mse": "done", "fit_line": "tried"}, "questions": {"slope_units": "done"}}
    file.write_text(text := json.dumps({"version": 1} | old))
    assert f"1 of {EXERCISES}" in lesson_02()
    assert "Correct." in quiz("slope_units")._repr_html_()
    assert file.read_text() == text
    check("read_slope", 9)
    assert saved(file) == old["exercises"] | {"read_slope": "done"}
    assert saved(file, "questions") == old["questions"]
    assert [entry("exercises", id).right_first for id in old["exercises"]] == [None, False]


def test_values_of_the_wrong_type_count_as_absent():
    odd = {"done": "yes", "tries": "many", "when": "soon", "wrong_options": [1, "A"], "answer": 3}
    found = History(json.dumps({"version": 2, "questions": {"q": odd}})).entry("questions", "q")
    assert (found.done, found.tries, found.time, found.wrong_options) == (False, 0, None, ["A"])


def test_progress_tells_right_first_time_from_right_at_last_and_says_what_to_revisit():
    check("residual_by_hand", -3), check("read_slope", 1), check("read_slope", 9)
    check("predict_line", lambda x, a, b: a)
    assert re.split(r"  +", lesson_02())[3:5] == ["1", "1"]
    check("mse", lambda y, p: 0)
    revisit = [line for line in progress().message.splitlines() if line.startswith("Revisit")]
    assert revisit == [f"Revisit: {title('predict_line')} (lesson 02, Simple linear regression)"]


def test_a_subfolder_shares_the_record_and_progress_links_to_the_renamed_lesson(file, monkeypatch):
    (file.parent / folder.MARKER).touch()
    (week := file.parent / "week 1").mkdir()
    shutil.copy(lesson("02").notebook, file.parent / "mine #2.ipynb")
    monkeypatch.chdir(week)
    check("read_slope", 1)
    assert saved(file) == {"read_slope": "tried"} and not list(week.iterdir())
    cells = json.loads(lesson("02").notebook.read_bytes())["cells"]
    task = f"### Exercise: {title('read_slope')}"
    (id,) = [cell["id"] for cell in cells if task in "".join(cell["source"])]
    assert f'href="../mine%20%232.ipynb#cell-id={id}"' in progress().page


def test_a_quiz_shows_the_last_answer_again_until_it_is_tried_afresh():
    wrong = next(o for o in catalogue.find("questions", "slope_units").options if not o.right)
    view = QuizView(quiz("slope_units", "line_through_means").asked)
    view.answer(0, wrong.letter), view.answer(1, "35"), view.answer(1, "35")
    assert 'role="alert"' in view.states[0]["reply"]
    assert entry("questions", "line_through_means").tries == 1

    again = quiz("slope_units", "line_through_means")
    view = QuizView(again.asked)
    choice, number = view.states
    assert wrong.why in choice["reply"] and wrong.why in again._repr_html_()
    assert number["answer"] == "35" and "Not yet" in number["reply"]
    view.answer(0, None)
    assert view.states[0]["reply"] == "" == quiz("slope_units").asked[0].answer
    found = entry("questions", "slope_units")
    assert (found.tries, found.wrong_options) == (1, [wrong.text])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("hint('mse')\ncheck('read_slope', 9)", ["Hint 1", "Correct."]),
        ("check('read_slope', 9)\nprint('after')", ["Correct.", "after"]),
        ("for n in [9] * 20: check('read_slope', n)", ["Correct."] * 20),
        ("kept = check('read_slope', 9)\nkept.status", ["'correct'"]),
    ],
)
def test_a_result_shows_once_wherever_its_call_stands(cell, shown, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path_factory.getbasetemp() / "ipython"))
    script = "from IPython import InteractiveShell as Shell; from course_lib import hint\n"
    script += "Shell.instance(user_ns=dict(globals())).run_cell(sys.argv[1])"
    printed = start(script, cell, stdout=subprocess.PIPE, text=True).communicate(timeout=120)[0]
    assert re.findall("Hint 1|Correct.|after|'correct'", printed) == shown


def test_an_example_can_be_pasted_and_replaces_no_variable():
    for exercise in catalogue.exercises().values():
        if getattr(exercise, "example", None) is not None:
            variables = {"np": np}
            exec(exercise.solution, variables)
            before = dict(variables)
            exec(re.search(r"For example, `(.+?)` should", exercise.prompt, re.S)[1], variables)
            assert variables.keys() == before.keys()
