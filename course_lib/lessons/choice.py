"""Which lessons a course folder is to hold: those chosen for it, or else those released so far."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from course_lib.common.files import write_whole
from course_lib.lessons import FOLDER, folder, lessons

# Where an instructor names the lessons released so far. The tests name a file of their own.
RELEASED = Path(os.environ.get("COURSE_RELEASED_FILE") or FOLDER / "released.txt")
NAME = f"{folder.MARKER}.lessons"  # where a course folder remembers its lessons
FOLLOW = "released"  # in place of a choice: forget the folder's own, and follow the course
COMES_WITH = {19: 11, 20: 4}  # the project template and the cases, each with the lesson it needs
RANGE = re.compile(r"(\d{1,3})b?(?:-(\d{1,3})b?)?")


@dataclass(frozen=True)
class Choice:
    """Some lessons, each with its lab. With no ranges, it is the whole course.

    >>> choice = Choice.parse("0-4, 7")
    >>> str(choice), "04b" in choice, "05" in choice
    ('00-04,07', True, False)
    """

    ranges: tuple[tuple[int, int], ...] = ()  # the first and the last lesson of each

    @classmethod
    def parse(cls, text: str) -> "Choice":
        """Read numbers and ranges, with commas or spaces between them, or the word "all"."""
        words = re.sub(r" *[-–] *", "-", text.lower()).replace(",", " ").split()
        if words == ["all"]:
            return cls()
        matches = [match for word in words if (match := RANGE.fullmatch(word))]
        ranges = tuple((int(match[1]), int(match[2] or match[1])) for match in matches)
        if not words or len(ranges) < len(words) or any(first > last for first, last in ranges):
            raise ValueError(
                f"{text.strip()[:100]!r} is not a choice of lessons. Write a range from low to "
                "high such as 00-04, a list such as 00-04,07, or all."
            )
        return cls(ranges)

    def __str__(self) -> str:
        written = (
            f"{first:02}" if first == last else f"{first:02}-{last:02}"
            for first, last in self.ranges
        )
        return ",".join(written) or "all"

    def __contains__(self, number: object) -> bool:
        """Whether it has the lesson or lab with this number, such as "02" or "02b"."""
        if not self.ranges:
            return True
        lesson = int(str(number).removesuffix("b"))
        wanted = lesson, COMES_WITH.get(lesson, lesson)
        return any(first <= one <= last for one in wanted for first, last in self.ranges)


ALL = Choice()


def typed(text: str) -> Choice:
    """A choice that someone has written. Each number in it must be a lesson of today's course."""
    choice = Choice.parse(text)
    known = [lesson.number for lesson in lessons() if not lesson.is_lab]
    for end in (end for ends in choice.ranges for end in ends):
        if end not in map(int, known):
            raise ValueError(f"There is no lesson {end:02}. The lessons are {', '.join(known)}.")
    return choice


def released(edition: str) -> Choice:
    """The lessons released so far. An instructor's editions have them all, to prepare from."""
    if edition != "learner" or not RELEASED.exists():
        return ALL
    data = RELEASED.read_bytes()
    text = data.decode(json.detect_encoding(data), errors="replace")  # PowerShell writes UTF-16
    try:
        return typed(re.sub("#.*", "", text))
    except ValueError as error:
        raise ValueError(f"{RELEASED}: {error}") from None


class Remembered(NamedTuple):
    """What a course folder remembers about its lessons."""

    in_use: Choice = ALL
    is_own: bool = False  # chosen for this folder, so the course's release does not change it


def recall(inside: Path) -> Remembered:
    """What the course folder that holds this folder remembers."""
    try:
        stored = json.loads((folder.root(inside) / NAME).read_bytes())
        return Remembered(Choice.parse(stored["lessons"]), stored["own"] is True)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Remembered()


def remember(course: Path, now: Remembered) -> None:
    """Store it in the course folder, unless it is what the folder remembers already."""
    if now != recall(course):
        stored = {"lessons": str(now.in_use), "own": now.is_own}
        write_whole(course / NAME, json.dumps(stored).encode())


def decide(course: Path, edition: str, asked: str | None) -> Remembered:
    """A folder's lessons: those asked for now, or else earlier, or else those released."""
    if asked not in (None, FOLLOW):
        return Remembered(typed(str(asked)), is_own=True)
    if asked is None and (course / NAME).exists() and (earlier := recall(course)).is_own:
        return earlier
    return Remembered(released(edition))
