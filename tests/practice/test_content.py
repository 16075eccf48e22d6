"""The tests that every exercise and question gets. For one lesson, add `-k lesson02`."""

import re
import subprocess
import sys
from collections import Counter
from itertools import product

import numpy as np
import pytest

from course_lib.common.safe_calls import run
from course_lib.lessons import lessons
from course_lib.practice import catalogue, check, diagnoses
from course_lib.practice.answer_keys import NumberKey, OptionKey, computed
from course_lib.practice.answers import judge_numbers
from course_lib.practice.display import html
from course_lib.practice.exercises import ByHand, Choose, Function, as_arguments
from course_lib.practice.questions import Numeric
from course_lib.practice.values import flat, show
from tests.practice.helper import run_cell

KINDS = ByHand | Choose | Function  # the steps of labs have tests of their own
EXERCISES = [item for item in catalogue.exercises().values() if isinstance(item, KINDS)]
QUESTIONS = list(catalogue.questions().values())
ITEMS = EXERCISES + QUESTIONS
CHOICES = [item for item in ITEMS if isinstance(item, OptionKey)]


@pytest.fixture(autouse=True)
def no_search_for_the_line(monkeypatch):
    """It has tests of its own, and would take most of the time here."""
    monkeypatch.setattr(diagnoses, "find_slip", lambda attempt: None)


each_lesson = pytest.mark.parametrize(
    "lesson", sorted({item.lesson for item in ITEMS}), ids="lesson{}".format
)


def each(items, kind=object):
    chosen = [item for item in items if isinstance(item, kind)]
    return pytest.mark.parametrize("item", chosen, ids=lambda i: f"lesson{i.lesson}-{i.id}")


def test_every_lesson_loads_and_no_id_is_used_twice():
    kinds = "exercises", "questions"
    ids = Counter(id for one in lessons() for kind in kinds for id in catalogue.load(one, kind))
    assert [id for id, count in ids.items() if count > 1] == []


@each(EXERCISES)
def test_solution_passes(item):
    feedback = run_cell(item, item.solution)
    assert feedback.status == "correct", feedback


@each(EXERCISES)
def test_stub_is_not_attempted_even_with_a_comment_added(item):
    for source in item.stub, item.stub.replace(":\n", ":  # hmm\n\n") + "  # later":
        feedback = run_cell(item, source)
        assert feedback.status == "not_attempted", feedback


@each(EXERCISES)
def test_has_hints_reasoning_and_mistakes(item):
    assert len(set(item.hints)) == len(item.hints) >= 2
    assert item.title and item.reasoning
    assert len(item.wrong if isinstance(item, Choose) else item.mistakes) >= 2


@each(EXERCISES, Function)
def test_a_differently_written_answer_passes(item):
    assert item.alternatives, "add one with .alternative"
    for alternative in item.alternatives:
        feedback = check(item.id, alternative)
        assert feedback.status == "correct", feedback


@each(EXERCISES, Function)
def test_inputs_are_several_unseen_and_give_different_results(item):
    results = [run(item.reference, case).value for case in item.cases]
    assert len(item.cases) >= 3
    assert len(set(map(show, results))) > 1
    assert np.isfinite(flat(results)).all()
    assert show(as_arguments(item.example)) not in map(show, item.cases)


@each(EXERCISES, Function)
def test_each_mistake_gets_its_own_diagnosis(item):
    assert len({one.message for one in item.mistakes}) == len(item.mistakes), "a repeated message"
    for cause, mistake, message in item.mistakes:
        feedback = check(item.id, mistake)
        assert (feedback.status, feedback.diagnosis) == ("incorrect", message), feedback
        assert feedback.cause == cause


@each(EXERCISES, Function)
def test_slips_that_no_author_lists_are_named(item):
    def fails(*_):
        raise KeyError("typo")

    assert "prints, but" in check(item.id, lambda *given: print(item(*given))).message
    assert 'raise KeyError("typo")' in check(item.id, fails).message
    typed_in = run(item.reference, item.cases[0]).value
    assert check(item.id, lambda *_: typed_in).status == "incorrect"


@each(ITEMS, NumberKey)
def test_key_passes_rounded_or_not_and_each_wrong_value_gets_its_diagnosis(item):
    assert item.numbers.size == (len(getattr(item, "names", ())) or 1)
    assert item.mistakes
    assert len({one.message for one in item.mistakes}) == len(item.mistakes), "a repeated message"
    for written in np.array, item.rounded:
        assert judge_numbers(item, written(item.numbers)).status == "correct"
        for cause, value, message in item.mistakes:
            feedback = judge_numbers(item, written(computed(value)))
            assert (feedback.cause, feedback.diagnosis) == (cause, message)


@each(QUESTIONS, Numeric)
def test_fresh_numbers_change_the_answer_and_no_mistake_comes_out_right(item):
    draws = [dict(zip(item.givens, v, strict=True)) for v in product(*item.givens.values())]
    variants = [item.with_givens(values) for values in draws]
    assert len({variant.written for variant in variants}) > 1
    for variant in variants:
        for _, value, _ in variant.mistakes:
            assert not judge_numbers(variant, value), variant.prompt


@each(EXERCISES, ByHand)
def test_numbers_pass_as_a_list(item):
    assert check(item.id, item.numbers.tolist()).status == "correct"


@each(CHOICES)
def test_every_option_explains_itself(item):
    assert 3 <= len(item.options) <= 5
    assert len({o.text for o in item.options}) == len({o.why for o in item.options})
    for option in item.options:
        assert len(option.why.split()) >= 5
        assert not re.search(r"(all|none|both) of the above", option.text, re.IGNORECASE)
        if isinstance(item, Choose):
            feedback = check(item.id, option.letter.lower())
            assert (bool(feedback), feedback.diagnosis) == (option.right, option.why)


def lengths(item):
    return len(item.right[0]), [len(text) for text, _ in item.wrong]


@each(CHOICES)
def test_right_option_does_not_stand_out_by_length(item):
    right, wrong = lengths(item)
    assert 0.7 * min(wrong) - 5 <= right <= 1.2 * max(wrong) + 5


@each_lesson
def test_picking_the_longest_or_shortest_option_does_not_pay(lesson):
    sizes = [lengths(item) for item in CHOICES if item.lesson == lesson]
    allowed = max(1, 0.4 * len(sizes))
    assert sum(right > max(wrong) for right, wrong in sizes) <= allowed, "too often the longest"
    assert sum(right < min(wrong) for right, wrong in sizes) <= allowed, "too often the shortest"


@pytest.mark.parametrize(
    "measure",
    [lambda o: o.letter, lambda o: -ord(o.letter), lambda o: len(o.text), lambda o: -len(o.text)],
    ids=["from the top", "from the bottom", "from the shortest", "from the longest"],
)
def test_no_position_and_no_rank_by_length_wins_over_a_third_of_the_time(measure):
    wins = Counter()
    for item in CHOICES:
        ranked = sorted(map(measure, item.options))
        tied = [rank for rank, value in enumerate(ranked) if value == measure(item.right_option)]
        wins.update(dict.fromkeys(tied, 1 / len(tied)))
    assert max(wins.values()) <= len(CHOICES) / 3, wins


@each(ITEMS)
def test_text_renders(item):
    texts = [item.key()] if item in QUESTIONS else [item.prompt, item.reasoning, *item.hints]
    for text in texts + [one.message for one in getattr(item, "mistakes", [])]:
        assert not re.search(r"[\a\b\f\r\t\v]| {8}\\", text), "LaTeX needs a raw string"
        assert "{answer}" not in text
        prose = re.sub(r"<code.*?</code>|\$\$.*?\$\$", "", html(text), flags=re.DOTALL)
        assert "$" not in prose, f'unpaired $ (for money, write "dollars"): {text}'


@each_lesson
def test_stubs_and_solutions_pass_ruff(lesson, tmp_path):
    for item in EXERCISES:
        for part in ("stub", "solution") * (item.lesson == lesson):
            cell = f"import numpy as np\n{getattr(item, part)}\nprint(np)\n"
            (tmp_path / f"{item.id}_{part}.py").write_text(cell, encoding="utf-8")
    rules = [
        "--isolated",
        "--no-cache",
        "--line-length=100",
        "--select=E,F,B",
        "--ignore=E402,B905",
    ]
    ruff = [sys.executable, "-m", "ruff", "check", *rules, tmp_path]
    result = subprocess.run(ruff, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
