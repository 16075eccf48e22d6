"""`case()` as a learner meets it."""

import itertools
import random
import shutil

import pandas as pd
import pytest

from course_lib import case, progress
from course_lib.cases import SKILLS, Job, choosing, draw
from course_lib.lessons.choice import Choice
from course_lib.practice import catalogue, record
from course_lib.practice.display import Feedback
from course_lib.practice.record_format import History, Try
from course_lib.practice.skill_standing import standings


def solve(job):
    return job.submit(**job._key.sound.answer)


def miss(job):
    return job.submit(**job._key.careless[0].answer)


def standing(skill):
    return standings(record.load()[0])[skill]


def test_the_solution_comes_after_a_submission_and_passes(notebook):
    job = case("curve", seed=1)
    assert "Submit an answer first" in job.solution
    assert miss(job).status == "incorrect"
    *steps, last = job.solution.splitlines()
    names = {"job": job}
    exec("\n".join(steps), names)
    assert eval(last, names).status == "correct"
    assert standing("curve") == "shaky"


def test_a_cell_keeps_its_case_and_a_new_cell_gets_the_next(notebook):
    notebook.cell = "a"
    first = case()
    notebook.cell = "b"
    assert case().path == first.path  # it is unfinished
    solve(first)
    second = case()
    assert second.path != first.path
    notebook.restart()
    assert case().path == second.path
    notebook.cell = "a"
    assert case().path == first.path


def test_a_prompt_meets_its_case_again_after_a_restart(notebook):
    first = case("leak")
    solve(first)
    notebook.restart()
    again = case("leak")
    assert again.path == first.path and solve(again)
    assert record.load()[0].entry("cases", "leak").tries == 1
    assert case("leak").path != first.path


def test_solid_takes_first_submission_passes_on_two_cases(notebook):
    assert standing("leak") == "untried"
    missed = case("leak", seed=0)
    miss(missed), solve(missed), solve(case("leak", seed=1))
    shutil.rmtree(notebook.folder / "cases")
    solve(case("leak", seed=0)), solve(case("leak", seed=1))
    assert standing("leak") == "shaky"
    solve(case("leak", seed=2))
    assert standing("leak") == "solid" and "Solid: leak" in progress().message
    miss(case("leak", seed=3))
    assert standing("leak") == "shaky"


def test_an_unreadable_or_stale_answer_costs_no_try(notebook):
    old, new = case("interval", seed=0), case("mediator", seed=0)
    solve(old)
    for reply in [new.submit(1, 0, 2), new.submit(**old._key.sound.answer)]:
        assert reply.status == "not_attempted" and "does not count" in reply._repr_html_()
    assert standing("mediator") == "untried" and "first" in new.solution


def test_a_changed_file_is_kept_and_a_deleted_one_comes_back(notebook):
    job = case("plain", seed=0)
    original = pd.read_csv(job.path)
    job.path.write_text("my own notes")
    job.new_path.unlink()
    again = case("plain", seed=0)
    assert job.path.read_text() == "my own notes" and again.new_path.exists()
    pd.testing.assert_frame_equal(pd.read_csv(again.path), original)


def test_a_damaged_case_is_left_alone(notebook):
    job = case()
    job.path.with_name(".key.json").write_text("{")
    assert solve(case()) and job.path.exists()


def test_with_progress_off_nothing_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert solve(case("plain", seed=0)) and not list(tmp_path.iterdir())


def test_a_job_can_withhold_its_verdict(tmp_path):
    received = []
    task = draw("interval", seed=0).task
    job = Job(task, tmp_path, lambda answer: received.append(answer) or Feedback("handed_in", ""))
    assert job.submit(effect=1, low=0, high=2).status == "handed_in"
    assert received == [{"effect": 1, "low": 0, "high": 2}]
    assert [file.name for file in tmp_path.iterdir()] == ["records.csv"]


@pytest.mark.parametrize(("number", "reached"), [("02", "04"), ("07", "07"), ("09b", "09")])
def test_the_lesson_reached_comes_from_the_record(number, reached):
    history = History()
    exercise = next(one for one in catalogue.exercises().values() if one.lesson == number)
    history.add("exercises", exercise.id, Try(right=False))
    assert choosing.reached(history) == reached


def test_a_second_skill_and_the_kind_come_from_no_skipped_lesson():
    chosen = Choice.parse("00-04,12")
    for seed in range(6):
        key = draw("curve", seed=seed, level=2, through="12", lessons=chosen).key
        assert {SKILLS[skill].lesson for skill in key.skills} <= {"03", "04", "12"}
        assert key.kind == "predict"


def test_skills_come_mixed_and_a_miss_comes_back():
    history, rng, given = History(), random.Random(0), []
    for seed in range(60):
        skills = choosing.next_skills(history, "09", None, rng)
        given.append(skills)
        for skill in skills:
            history.add("cases", skill, Try(right="leak" not in skills, seed=seed))
    firsts = [skills[0] for skills in given]
    assert set(firsts) == {name for name, skill in SKILLS.items() if skill.lesson <= "09"}
    assert all(not set(one) & set(other) for one, other in itertools.pairwise(given))
    assert max(firsts, key=firsts.count) == "leak"
    assert any(len(skills) == 2 for skills in given)
