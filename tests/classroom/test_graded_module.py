"""docs/instructor/graded-work.md, followed word for word with five learners."""

import re
import shlex
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.classroom.scripted import Learner, run, save_as_german_excel, sheet

PAGE = (Path(__file__).parents[2] / "docs/instructor/graded-work.md").read_text("utf-8")
COMMANDS = [
    shlex.split(block.replace("\\\n", " "))[1:]
    for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
]


def upload(file, folder, account):
    """As Moodle delivers it, under a name that says nothing."""
    (place := Path(folder, f"{account}_assignsubmission_file")).mkdir(parents=True, exist_ok=True)
    shutil.copy(file, place / f"work{len(list(place.iterdir()))}.json")


@pytest.mark.slow
def test_from_the_roster_to_the_final_sheet(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)
    monkeypatch.setattr("course_tools.classroom.graded.plan.SystemRandom", lambda: Random(0))
    assign, assign_again, grade, grade_with_late, paper_exam = COMMANDS
    roster = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1] + "0073,Third\n0074,Fourth\n"
    Path("roster.csv").write_text(roster)
    assert run(*assign) == 0
    before = {file: file.read_bytes() for file in Path("week4").glob("**/learners/*")}
    Path("roster.csv").write_text(roster + "0075,Fifth\n")
    assert run(*assign_again) == 0
    assert {file: file.read_bytes() for file in before} == before

    careful, hasty, copier, late, joiner = (
        Learner(Path("week4"), f"007{number}", tmp_path / f"home{number}") for number in range(1, 6)
    )
    upload(careful.run_all(), "hand-ins", "First_1")
    blank = {"case_1": None, "case_2": None, "written": None}
    upload(hasty.run_all(**blank, question_1="answer = 1e6"), "hand-ins", "Second_2")
    upload(hasty.run_all(**blank), "hand-ins", "Second_2")
    copied = {name: f"answer = {one.answer}" for name, one in careful.key.questions.items()}
    upload(copier.run_all(**blank, **copied), "hand-ins", "Third_3")
    upload(joiner.run_all(), "hand-ins", "Fifth_5")
    capsys.readouterr()
    assert run(*grade) == 0
    said = capsys.readouterr().out
    assert "Missing: 0074." in said and "more than once: 0072." in said
    assert "another learner's data: 0073." in said and "2 written answers to mark" in said
    assert "They &lt;b&gt;curve" in Path("week4-grades/written.html").read_text("utf-8")

    typed = {"0071": {"written": "4.5", "comment": "Très bien; go on."}, "0075": {"written": "3"}}
    save_as_german_excel("week4-grades", typed)
    shutil.copytree("hand-ins", "late-hand-ins")
    upload(late.run_all(), "late-hand-ins", "Fourth_4")
    assert run(*grade_with_late) == 0
    assert sheet("week4-grades")["0074"]["status"] == "late, to mark"
    save_as_german_excel("week4-grades", {"0074": {"written": "5", "adjustment": "-2.5"}})
    assert run(*grade_with_late) == run(*grade_with_late) == 0
    assert "computed marks" not in capsys.readouterr().out

    final = sheet("week4-grades")
    assert [(id, row["points"], row["status"], row["look_at"]) for id, row in final.items()] == [
        ("0071", "32.5", "graded", ""),
        ("0072", "8", "graded", "several files"),
        ("0073", "0", "graded", "fits another learner's data"),
        ("0074", "30.5", "late", ""),
        ("0075", "31", "graded", ""),
    ]
    assert list(final["0071"])[:5] == ["id", "name", "points", "out_of", "status"]
    assert "Très bien; go on." in Path("week4-grades/feedback/0071.html").read_text("utf-8")
    assert "First learner" not in (
        page := Path("week4-grades/feedback/0073.html").read_text("utf-8")
    )
    assert "0071" not in re.findall(r"[\d.]+", page)
    assert run(*paper_exam) == 0
    assert len(list(Path("midterm").glob("*.html"))) == 8
