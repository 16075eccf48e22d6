"""Answering an assignment, and `grade` on tidy and untidy hand-ins."""

import csv
import json
import shutil
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest

from course_lib import open_assignment
from course_lib.assignments.hand_in_file import HandIn
from course_tools.classroom.graded.store import Store, token
from tests.classroom.scripted import Learner, run, save_as_german_excel, sheet

CASES = ["case_1", "case_2", "case_3"]  # to predict, to classify and to explain


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    top = tmp_path_factory.mktemp("graded")
    (top / "roster.csv").write_text("id,name,status\n01,=1+1,new\n02,<i>B</i>,old\n")
    options = ["--skills", "curve", "probability", "confounder", "--written", "Why?"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda size: "ab" * size)
        assert run("assign", top / "week", "--roster", top / "roster.csv", *options) == 0
    return Store(top / "week")


class Marker:
    def __init__(self, week, top):
        self.week, self.plan = week, week.read()[0]
        self.sent, self.out = top / "sent", top / "out"
        self.sent.mkdir()

    def right(self, id):
        key = self.week.read_key(id)
        answers = {name: one.answer for name, one in key.questions.items()}
        return answers | {name: one.sound.answer for name, one in key.cases.items()}

    def send(self, name, id, answers, **fields):
        file = HandIn(self.plan.id, "week", id, token(self.plan, id), "2027", answers)
        (self.sent / name).parent.mkdir(exist_ok=True)
        (self.sent / name).write_bytes(replace(file, **fields).to_bytes())

    def run(self, *options):
        return run("grade", self.week.folder, self.sent, "--out", self.out, *options)

    def grade(self, *options):
        assert self.run(*options) == 0
        return sheet(self.out)

    @property
    def report(self):
        return (self.out / "index.html").read_text("utf-8")


@pytest.fixture
def marker(week, tmp_path):
    return Marker(week, tmp_path)


@pytest.fixture
def learner(week, tmp_path):
    return Learner(week.folder, "01", tmp_path / "home")


def test_an_untouched_notebook_runs_and_hands_in_nothing(learner):
    assert learner.run_all(**dict.fromkeys([*learner.key.questions, *CASES, "written"])) is None
    assert not list(learner.folder.glob("*/*-2.csv"))


def test_a_receipt_is_the_same_for_right_and_wrong(learner):
    assignment = open_assignment(learner.folder)
    right = learner.key.cases["case_1"].sound.answer
    wrong = right | {"predictions": [0] * len(right["predictions"])}
    assert repr(assignment.case(1).submit(**right)) == repr(assignment.case(1).submit(**wrong))
    said = repr(assignment.case(1).submit(**right | {"predictions": [1, 2]}))
    assert "`case_1.new_path`" in said and "earlier answer is still saved" in said


@pytest.mark.parametrize(
    "typed", [(...,), ("12.5",), (12, 5), ((12, 5),), (np.nan,), ([1, 2],), ()]
)
def test_an_unreadable_number_is_not_saved(learner, typed):
    assignment = open_assignment(learner.folder)
    assert repr(assignment.answer(1, *typed)).startswith("Not saved.")
    assert "nothing to hand in" in repr(assignment.hand_in())


def test_answers_outlive_a_restart_and_the_file_follows_them(learner):
    open_assignment(learner.folder).answer(1, np.array([2.5]))
    assert "1 of 8 tasks" in repr(open_assignment(learner.folder).hand_in())
    (file,) = learner.folder.glob("answers-*")
    first = file.read_bytes()
    open_assignment(learner.folder).answer(1, 2.5)
    assert file.read_bytes() == first
    open_assignment(learner.folder).answer(2, 0)
    assert json.loads(file.read_bytes())["answers"] == {"question_1": 2.5, "question_2": 0}
    file.unlink()
    assert "2 of 8 tasks" in repr(open_assignment(learner.folder).hand_in())


def test_partial_credit_and_cells_that_stay_text(marker):
    answers, keys = marker.right("01"), marker.week.read_key("01").questions
    answers["question_1"] = round(answers["question_1"], keys["question_1"].decimals)
    answers["question_2"] += 1.1 * 10 ** -keys["question_2"].decimals
    answers["case_1"]["expected_rmse"] *= 2
    answers["case_3"]["low"] -= 1e6
    marker.send("renamed.txt", "01", answers)
    rows = marker.grade()
    marks = [rows["01"][name] for name in ["question_1", "question_2", *CASES, "points", "out_of"]]
    assert marks == ["2", "0", "7", "10", "7", "30", "43"]
    assert (rows["01"]["name"], rows["01"]["roster_status"]) == ("'=1+1", "new")
    assert (rows["02"]["status"], rows["02"]["points"]) == ("missing", "0")
    assert "<i>" not in marker.report


@pytest.mark.parametrize(
    "junk", ["\ud800", [[1], 2], {"predictions": {"a": 1}, "expected_rmse": []}, 10**400, np.nan]
)
def test_answers_of_any_shape_get_no_points(marker, junk):
    marker.send("a.json", "01", dict.fromkeys([*marker.right("01"), "written"], junk))
    assert marker.grade()["01"]["points"] == "0"


@pytest.mark.parametrize("size", [9e99, -9e99, 5e-324, 1e17])
def test_extreme_numbers_do_not_stop_the_marking(marker, size):
    answers = marker.right("01")
    rows = len(answers["case_1"]["predictions"])
    answers["case_1"] = {"predictions": [size] * rows, "expected_rmse": abs(size)}
    answers["case_2"] = {"probabilities": [5e-324] * len(answers["case_2"]["probabilities"])}
    answers["case_3"] = {"effect": size, "low": size, "high": np.nextafter(size, np.inf)}
    marker.send("a.json", "01", answers | {"question_1": size})
    row = marker.grade()["01"]
    assert [row[name] for name in ["question_1", "question_2", "case_2"]] == ["0", "2", "0"]


@pytest.mark.parametrize("separator", ",;\t")
def test_comments_may_hold_any_separator(marker, separator):
    comment = 'Good; but, as I said; "check" it;\nthen; go, on'
    rows = [row | {"comment": comment, "written": "1,5"} for row in marker.grade().values()]
    with open(marker.out / "grades.csv", "w", encoding="utf-8", newline="") as stream:
        lines = [rows[0].keys(), *(row.values() for row in rows)]
        csv.writer(stream, delimiter=separator).writerows(lines)
    assert {(row["comment"], row["points"]) for row in marker.grade().values()} == {
        (comment, "1.5")
    }


def test_files_that_count_for_nobody(marker):
    right = marker.right("01")
    marker.send("edited-id.json", "01", right, learner="02")
    marker.send("guessed.json", "02", right, token="0")
    marker.send("stranger.json", "99", right)
    marker.send("last-week.json", "01", right, assignment="other")
    marker.send("large.json", "01", {"written": "x" * 6_000_000})
    (marker.sent / "cut.json").write_bytes((marker.sent / "guessed.json").read_bytes()[:500])
    (marker.sent / "notebook.ipynb").write_text("{}")
    (marker.sent / "broken.zip").write_text("no zip")
    assert {row["status"] for row in marker.grade().values()} == {"missing"}
    reasons = ["made from the assignment of", "lacks the code", "not on the roster", "damaged"]
    reasons += ["another assignment", "larger than 5 MB", "holds no file", "not a zip file"]
    assert [reason for reason in reasons if reason not in marker.report] == []


def test_a_learner_may_zip_their_whole_folder(marker, learner):
    assignment = open_assignment(learner.folder)
    assignment.answer(1, learner.key.questions["question_1"].answer)
    assignment.hand_in()
    shutil.make_archive(marker.sent / "A_1_assignsubmission_file" / "work", "zip", learner.folder)
    row = marker.grade()["01"]
    assert (row["points"], row["look_at"]) == ("2", "")


def test_the_platform_decides_what_is_late_and_not_the_learners_clock(marker, tmp_path):
    marker.send("a_LATE_11_5_answers.json", "01", marker.right("01"), changed="1999")
    marker.send("b_12_6_answers.json", "02", {"question_1": 1e9})
    marker.send("b_LATE_12_7_answers.json", "02", marker.right("02"), changed="2028")
    expected = [("late", "38"), ("graded", "0")]
    assert [(row["status"], row["points"]) for row in marker.grade().values()] == expected
    with ZipFile(tmp_path / "download.zip", "w") as archive:
        for file in marker.sent.iterdir():
            archive.write(file, file.name)
    marker.sent = tmp_path / "download.zip"
    assert [(row["status"], row["points"]) for row in marker.grade().values()] == expected


def test_a_late_folder_inside_the_first_is_late(marker):
    marker.send("late/a.json", "01", marker.right("01"))
    assert marker.grade("--late", marker.sent / "late")["01"]["status"] == "late"


def test_one_file_from_two_accounts(marker):
    for account in ("A_1", "B_2"):
        marker.send(f"{account}_assignsubmission_file/x.json", "01", marker.right("01"))
    assert marker.grade()["01"]["look_at"] == "several senders"
    assert "sent by A (1) and B (2)" in marker.report


@pytest.mark.parametrize("task", [*CASES, "question_1"])
def test_one_copied_case_is_reported_but_one_number_is_not(marker, task):
    marker.send("a.json", "01", marker.right("01"))
    marker.send("b.json", "02", marker.right("02") | {task: marker.right("01")[task]})
    rows = marker.grade()
    assert rows["01"]["look_at"] == "" and rows["02"][task] == "0"
    assert ("fits" in rows["02"]["look_at"]) == (task in CASES)


def test_typed_marks_survive_and_faulty_ones_change_nothing(marker, capsys):
    marker.send("a.json", "01", {"written": "First"})
    marker.grade()
    save_as_german_excel(marker.out, {"01": {"written": "2.5", "comment": "- a", "case_1": "9"}})
    for _ in range(2):
        row = marker.grade()["01"]
        assert (row["points"], row["comment"], row["case_1"]) == ("2.5", "'- a", "0")
    assert capsys.readouterr().out.count("other computed marks for 01") == 1
    save_as_german_excel(marker.out, {"01": {"written": "03. Mai"}})
    faulty = (marker.out / "grades.csv").read_bytes()
    assert marker.run() == 1
    assert "Row 3" in capsys.readouterr().err
    assert (marker.out / "grades.csv").read_bytes() == faulty
    (marker.out / "grades.csv").unlink()
    marker.send("a.json", "01", {"written": "Second"})
    row = marker.grade()["01"]
    assert (row["written"], row["look_at"]) == ("2.5", "written answer changed")


def test_an_old_workbook_does_not_undo_later_marks(marker):
    rows, book = marker.grade(), openpyxl.Workbook()
    book.active.append(["id", "adjustment", "ref"])
    book.active.append([1, 1.5, rows["01"]["ref"]])
    book.active.append([2, None, rows["02"]["ref"]])
    book.save(marker.out / "grades.xlsx")
    assert marker.grade()["01"]["points"] == "1.5"
    save_as_german_excel(marker.out, {"02": {"adjustment": "3"}})
    marker.grade()
    book.active["B2"] = 2
    book.save(marker.out / "grades.xlsx")
    assert [row["points"] for row in marker.grade().values()] == ["2", "3"]


def test_a_folder_of_other_files_is_not_written_into(marker):
    marker.out.mkdir()
    (marker.out / "grades.csv").write_text("mine")
    assert marker.run() == 1
    assert (marker.out / "grades.csv").read_text() == "mine"


def test_a_rerun_without_late_keeps_the_late_work(marker, tmp_path, capsys):
    marker.send("../late/a.json", "01", marker.right("01"))
    first = marker.grade("--late", tmp_path / "late")
    assert first["01"]["status"] == "late" and marker.grade() == first
    assert run("grade", marker.week.folder, tmp_path / "late", "--out", marker.out) == 0
    assert sheet(marker.out)["01"]["status"] == "graded"
    assert "have none now" not in capsys.readouterr().out
    assert marker.grade()["01"]["status"] == "missing"
    assert "Had a file in the last run, and have none now: 01." in capsys.readouterr().out


def test_a_task_has_no_mean_until_it_is_marked(marker):
    marker.send("a.json", "01", {"written": "Because."})
    marker.send("b.json", "02", {"question_1": 0})
    marker.grade()
    assert "0.0" not in marker.report.partition("You mark this one")[2].partition("</tr>")[0]
