"""Joining records, and opening old ones. The release of version 2 wrote the files in released/."""

import json
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib.practice import catalogue, exam, fingerprints, tries
from course_lib.practice.exam_sittings import Sitting, Verdict
from course_lib.practice.exercises import ByHand, Choose, function
from course_lib.practice.record_format import History, Try

RELEASED = [file.read_text() for file in sorted(Path(__file__).with_name("released").iterdir())]
VERSION_1 = '{"version": 1, "exercises": {"read_slope": "tried"}, "questions": {"x_on_y": "done"}}'
quickly = settings(max_examples=40, derandomize=True, deadline=None)


def at(minutes):
    return tries.timestamp(datetime(2030, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes))


def joined(*texts):
    history = History(texts[0])
    for text in texts[1:]:
        history.absorb(History(text))
    return history.text()


@st.composite
def records(draw):
    history = History(draw(st.sampled_from(['{"version": 3}', VERSION_1, *RELEASED])))
    acts = st.tuples(st.integers(0, 9), st.booleans(), st.integers(0, 12).map(lambda n: at(20 * n)))
    for act, right, when in draw(st.lists(acts, max_size=14)):
        answers = {"exam_line": Verdict(when, right)}
        if act < 4:
            history.add("exercises", "read_slope", Try(right, when=when))
        elif act < 6:
            history.add("questions", "slope_units", Try(right, None, "kg", when[14], when=when))
        elif act == 6:
            history.add_help("exercises", "read_slope", "hint" if right else "solution", when)
            history.forget_answers(["slope_units"], when)
        elif act == 7:
            history.add("cases", "leak", Try(right, seed=int(right), when=when))
        else:
            sitting = Sitting(answers) if act == 8 else Sitting(answers, answers, when)
            history.add_to_sitting(1 + right, sitting)
    return history.text()


def test_joining_is_idempotent_commutative_and_associative(monkeypatch):
    monkeypatch.setattr(tries, "LATEST_KEPT", 1)  # so that many examples drop tries

    @quickly
    @given(records(), records(), records())
    def holds(a, b, c):
        assert joined(a, a) == a
        assert joined(a, b) == joined(b, a) == joined(a, b, b, a)
        assert joined(joined(a, b), c) == joined(a, joined(b, c))

    holds()


@quickly
@given(st.lists(st.booleans(), min_size=1, max_size=60))
def test_the_summary_of_a_bounded_history_is_that_of_every_try(results):
    history, states = History(), []
    for number, right in enumerate(results):
        history.add("exercises", "mse", Try(right, f"cause {number}", when=at(number**2)))
        states.append(history.text())
    entry = History(joined(*states[::-7])).entry("exercises", "mse")
    causes = [None] + [f"cause {number}" for number, right in enumerate(results) if not right]
    assert (entry.tries, entry.done, entry.cause) == (len(results), any(results), causes[-1])
    assert (entry.right_first, entry.right_last) == (results[0], results[-1])
    assert len(entry.log) <= 2 * tries.LATEST_KEPT + 3


def test_tries_made_in_two_places_add_up():
    here, there = History(RELEASED[0]), History(RELEASED[0])
    here.add("exercises", "read_slope", Try(False, when=at(0)))
    there.add("exercises", "read_slope", Try(True, when=at(1)))
    assert History(joined(here.text(), there.text())).entry("exercises", "read_slope").tries == 6


def test_a_released_record_opens_whole():
    old = json.loads(RELEASED[2])
    history = History(History(RELEASED[2]).text())
    for kind in ("exercises", "questions"):
        for id, fields in old[kind].items():
            assert {name: getattr(history.entry(kind, id), name) for name in fields} == fields
    for id, fields in old["exam"]["answers"].items():
        assert {name: getattr(history.sittings()[1].result[id], name) for name in fields} == fields


def test_later_states_of_a_released_record_double_nothing_and_keep_the_exams_answers():
    states = [History(joined('{"version": 3}', *RELEASED[:count])) for count in (1, 2, 3)]
    assert [state.entry("exercises", "read_slope").tries for state in states] == [4, 5, 6]
    assert [exam.waiting(state) for state in states] == [1, 2, 0]
    assert [state.sittings()[1].answers["exam_line"].right for state in states] == [0, 1, 1]
    assert {joined(*order) for order in permutations(RELEASED)} == {states[2].text()}


def test_the_first_try_of_a_sitting_and_the_first_submission_of_a_case_are_told_apart():
    history = History()
    for minutes, seed in [(0, 7), (1, 8), (2000, 7)]:
        history.add("questions", "x_on_y", Try(True, when=at(minutes)))
        history.add("cases", "leak", Try(True, seed=seed, when=at(minutes)))
    assert [one.follow_up for one in history.entry("questions", "x_on_y").log] == [0, 1, 0]
    assert [one.follow_up for one in history.entry("cases", "leak").log] == [0, 0, 1]


def test_work_on_other_numbers_is_not_done_in_new_records_or_released_ones(monkeypatch):
    new = History()
    new.add("exercises", "read_slope", Try(True, digest="same"))
    monkeypatch.setattr(fingerprints, "current", lambda kind, id: "other")
    for history in new, History(RELEASED[2]):
        assert not history.entry("exercises", "read_slope").done
        history.add("exercises", "read_slope", Try(False, digest="same"))
        entry = history.entry("exercises", "read_slope")
        assert (entry.done, entry.tries) == (False, 1)
    assert exam.waiting(History(RELEASED[1])) == 0
    assert History(RELEASED[2]).sittings()[1].result["exam_line"].right


def test_a_fingerprint_follows_the_numbers_and_not_the_wording():
    rest = {"hints": [], "why": ""}

    def by_hand(task, answer):
        return fingerprints.of(ByHand("T", task, answer=answer, decimals=1, **rest))

    def choose(task, right):
        return fingerprints.of(Choose("T", task, right=(right, ""), wrong=[("No", "")], **rest))

    def code(reference, inputs):
        return fingerprints.of(function("T", "", inputs=inputs, example=3, **rest)(reference))

    assert by_hand("Add 1 and 2.", 3) == by_hand("What is 1 + 2?", 3) != by_hand("Add 1 and 3.", 4)
    same = choose("In lesson 02, R^2 was 0.50. Good?", "It is")
    assert same == choose("Is 0.5 good?", "Yes") != choose("Is 0.9 good?", "Yes")
    assert same == choose("Is the 0.5 of step 2 good?", "Yes")
    assert code(lambda x: x + x, [1]) == code(lambda x: 2 * x, [5, 6]) != code(abs, [1])


def test_every_item_has_a_fingerprint():
    items = [*catalogue.exercises().values(), *catalogue.questions().values()]
    assert all(len(fingerprints.of(item)) == 6 for item in items)


def test_released_items_still_exist_and_only_new_numbers_undo_them():
    """Add an id here only if its learners should do it again."""
    changed = {
        id
        for kind in ("exercises", "questions")
        for id, released in fingerprints.in_version_2(kind).items()
        if fingerprints.of(catalogue.find(kind, id)) != released
    }
    assert changed == {"tree_beyond_predict"}
