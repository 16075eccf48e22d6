import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from course_lib import quiz, review
from course_lib.lessons import lesson, lessons
from course_lib.practice import catalogue, record, review_schedule
from course_lib.practice.display import html, with_mathml
from course_lib.practice.exercises import ByHand
from course_lib.practice.question_state import Asked
from course_lib.practice.record_format import History, Try
from course_lib.practice.review_schedule import by_hand_again, choose, planned_wait

NOW = datetime(2030, 1, 31, tzinfo=UTC)
EARLY = [id for id, question in catalogue.questions().items() if question.lesson < "03"]


@pytest.fixture
def recording(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS")
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    monkeypatch.chdir(tmp_path)


def answered(history, id, right, days_ago, kind="questions"):
    history.add(kind, id, Try(right, when=(NOW - timedelta(days_ago)).isoformat()))


def chosen(history, before="03"):
    return [question.id for question in choose(history, before, NOW)]


def right_answer(question):
    return getattr(question, "written", None) or question.right_option.letter


def test_a_miss_comes_first_although_the_right_option_was_clicked_next():
    history = History()
    for id in EARLY:
        if id != "slope_units":
            answered(history, id, True, 10 if id == "x_on_y" else 2)
    answered(history, "slope_units", False, 0.01)
    answered(history, "slope_units", True, 0.009)
    first, second, by_hand = choose(history, "03", NOW)
    assert (first.id, second.id) == ("slope_units", "x_on_y") and by_hand.givens


def test_the_wait_grows_with_spaced_right_answers_and_a_miss_ends_it():
    history, waits = History(), []
    for right, days_ago in [(0, 60), (1, 59), (1, 58), (1, 57.9), (1, 55), (1, 48), (0, 9), (1, 8)]:
        answered(history, "slope_units", bool(right), days_ago)
        waits.append(planned_wait(history.entry("questions", "slope_units")).days)
    assert waits == [0, 1, 3, 3, 7, 16, 0, 1]


def test_nothing_is_asked_from_below_the_last_thing_tried_or_from_other_lessons():
    assert chosen(History()) == chosen(History(), None) == []
    ids = [part.text for part in lesson("07").parts() if part.kind == "quiz"]
    history = History()
    answered(history, ids[1], True, 30)
    assert sorted(chosen(history, None)) == sorted(chosen(history, "08")) == sorted(ids[:2])
    assert chosen(history, "07") == []


def test_a_record_of_version_1_brings_back_what_was_never_got_right():
    words = dict.fromkeys(EARLY, "done") | {"r2_meaning": "tried"}
    assert chosen(History(json.dumps({"version": 1, "questions": words})))[0] == "r2_meaning"


def test_a_missed_by_hand_exercise_comes_back():
    history = History()
    answered(history, "residual_by_hand", False, 1, "exercises")
    assert chosen(history)[0] == "residual_by_hand_again"


def test_each_by_hand_task_has_an_exercise_and_tells_its_mistakes_from_its_answer():
    assert len(by_hand_again()) >= 12
    for id, question in by_hand_again().items():
        assert isinstance(catalogue.find("exercises", id.removesuffix("_again")), ByHand)
        for other in map(question.with_givens, question.combinations()):
            assert Asked(other, other.written).feedback, other.text
            for _, value, _ in other.mistakes:
                assert not Asked(other, str(value)).feedback, other.text


def test_now_and_then_a_function_is_to_be_written_from_memory(recording, monkeypatch):
    history = History()
    answered(history, "mse", True, 5, "exercises")
    days = [NOW + timedelta(day) for day in range(90)]
    assert 15 < sum(bool(review_schedule.function_to_recall(history, None, d)) for d in days) < 45

    monkeypatch.setattr(review_schedule, "FUNCTION_CHANCE", 1)
    record.save("exercises", "mse", Try(True, when="2020-01-01T00:00:00+00:00"))
    cell = review().note.split("```")[1]
    exec(cell.replace("...", "np.mean((y_true - y_pred) ** 2)"), variables := {})
    assert "mse" not in variables and record.tries("mse") == 2
    assert "From memory" not in review().note


def test_every_formula_in_a_question_becomes_mathml():
    for question in [*catalogue.questions().values(), *by_hand_again().values()]:
        page = with_mathml(html(question.key()))
        assert not re.search(r"\\[a-z(]", re.sub(r"<code>.*?</code>", "", page)), question.id


@pytest.mark.slow
def test_choosing_needs_no_widgets_tables_or_plots():
    script = """import sys, datetime
from course_lib.practice import record_format, review_schedule
history = record_format.History('{"version": 1, "questions": {"line_through_means": "done"}}')
assert review_schedule.choose(history, None, datetime.datetime.now(datetime.UTC))
assert not {"anywidget", "ipywidgets", "pandas", "matplotlib"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_fresh_numbers_have_their_own_right_answer():
    original = catalogue.find("questions", "line_through_means")
    for seed in range(10):
        fresh = original.afresh(Random(seed))
        height, weight = (int(word) for word in fresh.text.split() if word.isdigit())
        assert fresh.answer == weight - height / 2 != original.answer
        assert fresh.id == original.id


def test_the_opening_review_keeps_its_answers_and_a_plain_one_moves_on(recording):
    for id in EARLY:
        record.save("questions", id, Try(True, when="2020-01-01T00:00:00+00:00"))
    first = review(before="03")
    for asked in first.asked[1:]:
        asked.give(right_answer(asked.question))
    again = review(before="03")
    assert [q.prompt for q in again.questions] == [q.prompt for q in first.questions]
    assert [asked.answer for asked in again.asked] == [asked.answer for asked in first.asked]
    ids = {question.id for question in first.questions[1:]}
    assert len(ids) == 2 and not ids & {question.id for question in review().questions}
    assert [asked.answer for asked in quiz(*ids).asked] == ["", ""]


def test_two_lessons_do_not_share_their_kept_answers(recording):
    for id in EARLY:
        record.save("questions", id, Try(True, when="2020-01-01T00:00:00+00:00"))
    for asked in review(before="14").asked:
        asked.give(right_answer(asked.question))
    assert [asked.answer for asked in review(before="18").asked] == ["", "", ""]


def test_an_unreadable_number_is_refused_but_is_not_a_miss(recording):
    (asked,) = quiz("line_through_means").asked
    reply = asked.give("-3,5")
    assert "Not yet" in reply and "could not be read as a number" in reply
    assert not record.load()[0].entry("questions", "line_through_means").tries


def test_nothing_comes_before_the_first_lesson():
    with pytest.raises(ValueError, match="no number"):
        review(before="00")


@pytest.mark.parametrize(
    "lesson",
    [one for one in lessons() if "03" <= one.number <= "18" and not (one.is_lab or one.is_exam)],
    ids=lambda one: one.number,
)
def test_each_lesson_from_03_opens_with_a_review(lesson):
    opening = [part.text for part in lesson.parts() if not part.section]
    assert f'review(before="{lesson.number}")' in opening
