"""A wrong answer in a notebook whose variables differ from those of the solved lab."""

import pytest

from course_lib.practice import catalogue, current_cell
from course_lib.practice.labs.reference_run import Workspace
from tests.labs.helper import attempt


@pytest.fixture
def judged(monkeypatch):
    """The feedback on a cell, where `names` are first taken from the solved lab."""

    def judge(id, names, cell):
        step = catalogue.find("exercises", id)
        notebook = Workspace(step.earlier).run(f"{names}\n{cell}")
        monkeypatch.setattr(current_cell, "variables", lambda: notebook)
        handed_in = tuple(notebook[name] for name in step.handed_in)
        return step.judge(handed_in if len(handed_in) > 1 else handed_in[0])

    return judge


def solution(id):
    return catalogue.find("exercises", id).solution


def test_right_code_on_a_wrong_table_is_sent_to_the_earlier_step(judged):
    cell = f"standard = concrete[concrete.age_days <= 28]\n{solution('concrete_ash_alone')}"
    feedback = judged("concrete_ash_alone", "concrete", cell)
    assert feedback.cause == "earlier_step" and "does not pass step 1" in feedback.message


def test_wrong_code_on_a_wrong_table_is_not_excused(judged):
    cell = "standard = concrete[concrete.age_days <= 28]\nash_slope = 7.0"
    feedback = judged("concrete_ash_alone", "concrete", cell)
    assert feedback.cause is None and "does not pass step 1" in feedback.message


def test_a_change_that_makes_no_difference_is_not_mentioned(judged):
    cell = "standard['guess'] = 30\nash_slope = 7.0"
    feedback = judged("concrete_ash_alone", "standard", cell)
    assert not feedback and "`standard`" not in feedback.message


@pytest.mark.slow
def test_a_changed_array_of_the_lab_is_named(judged):
    cell = f"estimates[:] += 1\n{solution('airport_warnings')}"
    feedback = judged("airport_warnings", "estimates", cell)
    assert feedback.cause == "earlier_step" and "`estimates` has changed" in feedback.message


def test_checkpoints_come_from_the_learners_own_split(judged):
    split = "train, test = train_test_split(hours, test_size=600, random_state=1)"
    cell = f"{split}\nfeatures = list('abcdef')"
    assert "2,222 rows" in judged("hire_leak", "hours", cell).message


def test_another_number_of_folds_is_recognised():
    feedback = attempt("hire_line", solution("hire_line").replace("cv=folds", "cv=10"))
    assert feedback.cause == "other_folds" and "`cv=10`" in feedback.message


def test_a_step_that_needs_labelled_axes_asks_for_them():
    plots = [one for one in catalogue.exercises().values() if getattr(one, "makes", "") == "ax"]
    assert plots and [one.id for one in plots if "label" not in one.prompt.lower()] == []
