"""The ids of listed mistakes, and the words that a stored cause is given."""

import pytest

from course_lib.practice import catalogue
from course_lib.practice.authoring import ByHand, function
from course_lib.practice.causes import describe_cause
from course_lib.practice.labs.step import Step

TEXTS = {"hints": [], "why": ""}


@pytest.mark.parametrize(
    ("exercise", "wrong"),
    [
        (function("", "", inputs=[1], **TEXTS)(abs), round),
        (ByHand("", "", answer=1, decimals=0, **TEXTS), 2),
        (Step("", "", makes="a", code="a = 1", **TEXTS), "a = 2"),
    ],
)
def test_every_kind_takes_an_id_first_and_refuses_it_twice(exercise, wrong):
    exercise.mistake("doubled", wrong, "That is twice too much.")
    with pytest.raises(ValueError, match="Two mistakes have the id 'doubled'"):
        exercise.mistake("doubled", wrong, "Other words.")
    with pytest.raises(ValueError, match="starts with an id"):
        exercise.mistake("That is a message.", wrong, "doubled")
    assert exercise.mistakes == [("doubled", wrong, "That is twice too much.")]


def test_mistakes_that_start_with_the_same_words_are_told_apart():
    said = {one.cause: one.message for one in catalogue.find("exercises", "fit_line").mistakes}
    for cause in "intercept_sign", "means_swapped":
        assert said[cause].startswith("The slope is right.")
        assert describe_cause("fit_line", cause) == said[cause]


@pytest.mark.parametrize("id", ["fit_line", "no_longer_in_the_course"])
def test_a_cause_from_an_older_record_is_read_as_its_own_words(id):
    assert describe_cause(id, "the_slope_is_right") == "the slope is right"
