"""The hours that the README and lesson 00 promise are those of the teaching notes."""

import re

import pytest

from course_lib import lessons


def hours_before(number):
    parts = [part for one in lessons.lessons() if one.number < number for part in one.parts()]
    return sum(int(part.text.split()[0]) for part in parts if part.kind == "teach") / 60


@pytest.mark.parametrize("page", [lessons.FOLDER.parent / "README.md", lessons.lesson("00").source])
def test_the_paths_take_as_long_as_their_lessons_and_labs(page):
    stated = re.findall(r"(?:short|full) path.*?about (\d+) hours", page.read_text("utf-8"))
    assert list(map(int, stated)) == pytest.approx(
        [hours_before("08"), hours_before("19")], rel=0.05
    )
