"""What `check` does for every exercise, whatever its author lists."""

import pytest

from course_lib.common.safe_calls import run
from course_lib.practice import catalogue, check, diagnoses
from course_lib.practice.exercises import ByHand, Choose, Function


def each(kind):
    chosen = [item for item in catalogue.exercises().values() if isinstance(item, kind)]
    return pytest.mark.parametrize("item", chosen, ids=lambda i: f"lesson{i.lesson}-{i.id}")


@each(Function)
def test_slips_that_no_author_lists_are_named(item, monkeypatch):
    def fails(*_):
        raise KeyError("typo")

    monkeypatch.setattr(diagnoses, "find_slip", lambda *_, **__: None)  # slow; tested elsewhere
    assert "prints, but" in check(item.id, lambda *given: print(item(*given))).message
    assert 'raise KeyError("typo")' in check(item.id, fails).message
    typed_in = run(item.reference, item.cases[0]).value
    assert check(item.id, lambda *_: typed_in).status == "incorrect"


@each(ByHand)
def test_unrounded_numbers_pass_as_a_list(item):
    assert check(item.id, item.numbers.tolist()).status == "correct"


@each(Choose)
def test_each_option_gets_its_own_reason(item):
    for option in item.options:
        feedback = check(item.id, option.letter.lower())
        assert (bool(feedback), feedback.diagnosis) == (option.right, option.why)
