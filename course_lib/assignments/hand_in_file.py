"""The file that a learner hands in: whose it is, and their answers as plain data."""

import json
from dataclasses import dataclass
from typing import Any

from course_lib.cases.answers import Unreadable, one_number

MARK = "regression-course answers"  # the first key of the file; its value is the format
FORMAT = 1
MOST_CHARACTERS = 10_000  # of a written answer


@dataclass(frozen=True)
class HandIn:
    assignment: str  # a random id
    title: str
    learner: str
    token: str  # a random code from the learner's zip, so that nobody else can use their id
    changed: str  # when an answer last changed, in UTC, by the learner's clock
    answers: dict[str, Any]  # by the name of the task

    def to_bytes(self) -> bytes:
        return json.dumps({MARK: FORMAT, **vars(self)}).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "HandIn":
        """Raises ValueError, with a reason that can follow "because"."""
        damaged = ValueError("it is damaged")
        try:
            fields = json.loads(data)
            version = fields.pop(MARK)
            if version == FORMAT:
                found = cls(**fields)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise damaged from None
        if version != FORMAT:
            raise ValueError("it was made by a newer version of the course")
        texts = (found.assignment, found.title, found.learner, found.token, found.changed)
        if not (all(isinstance(text, str) for text in texts) and isinstance(found.answers, dict)):
            raise damaged
        return found


def read_number(value: Any) -> float:
    """The answer to a numeric question. Raises `Unreadable`."""
    if isinstance(value, str):
        raise Unreadable("The answer is text. Give one number, with no quotes and no unit.")
    if isinstance(value, tuple):
        raise Unreadable("Give one number, with a decimal point and no comma, such as `1250.5`.")
    return one_number("answer", value)


def read_written(value: Any) -> str:
    """The answer to a written question. Raises `Unreadable`."""
    if not isinstance(value, str) or not value.strip():
        raise Unreadable("Write your answer between the two lines that have three quotes.")
    if len(value) > MOST_CHARACTERS:
        raise Unreadable(
            f"The answer has {len(value):,} characters, and the limit is {MOST_CHARACTERS:,}."
        )
    return value.strip()
