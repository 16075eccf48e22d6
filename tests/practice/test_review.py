import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from course_lib import review
from course_lib.lessons import lessons
from course_lib.practice import catalogue, record
from course_lib.practice.record_format import History, Try
from course_lib.practice.spaced_review import choose

NOW = datetime(2030, 1, 31, tzinfo=UTC)
EARLY = [id for id, question in catalogue.questions().items() if question.lesson < "03"]


def answered(history, id, right, days_ago):
    history.add("questions", id, Try(right, when=(NOW - timedelta(days_ago)).isoformat()))


def chosen(history, before="03"):
    return [question.id for question in choose(history, before, NOW)]


def test_still_wrong_comes_first_then_once_missed_then_longest_ago():
    history = History()
    answered(history, "x_on_y", False, 5)
    for id in EARLY:
        answered(history, id, True, {"x_on_y": 4, "axis_shape": 10}.get(id, 1))
    answered(history, "slope_units", False, 0)
    assert chosen(history) == ["slope_units", "x_on_y", "axis_shape"]
    answered(history, "slope_units", True, 0)
    assert "slope_units" not in chosen(history)


def test_a_lesson_asks_only_about_earlier_ones():
    history = History()
    answered(history, "r2_negative", False, 30)
    assert set(chosen(history)) <= set(EARLY)
    assert chosen(history, "08")[0] == chosen(history, None)[0] == "r2_negative"
    assert {question.lesson for question in choose(history, None, NOW)} == {"07"}


def test_a_record_of_version_1_brings_back_what_was_never_got_right():
    words = dict.fromkeys(EARLY, "done") | {"r2_meaning": "tried"}
    assert chosen(History(json.dumps({"version": 1, "questions": words})))[0] == "r2_meaning"


def test_fresh_numbers_have_their_own_right_answer():
    original = catalogue.find("questions", "line_through_means")
    for seed in range(10):
        fresh = original.afresh(Random(seed))
        height, weight = (int(word) for word in fresh.text.split() if word.isdigit())
        assert fresh.answer == weight - height / 2 != original.answer
        assert fresh.id == original.id


def test_answering_a_review_is_recorded_and_the_next_one_moves_on(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS")
    monkeypatch.chdir(tmp_path)
    first = review()
    for asked in first.asked:
        question = asked.question
        asked.give(getattr(question, "written", None) or question.right_option.letter)
    entries = record.load()[0].entries("questions")
    assert {id for id, entry in entries.items() if entry.done} == {q.id for q in first.questions}
    assert len(entries) == 3 and not entries.keys() & {q.id for q in review(before="03").questions}


def test_nothing_comes_before_the_first_lesson():
    with pytest.raises(ValueError, match="no number"):
        review(before="00")


@pytest.mark.parametrize(
    "lesson",
    [one for one in lessons() if "03" <= one.number <= "16" and not one.is_lab],
    ids=lambda one: one.number,
)
def test_each_lesson_from_03_opens_with_a_review(lesson):
    opening = [part.text for part in lesson.parts() if not part.section]
    assert f'review(before="{lesson.number}")' in opening
