"""A short hash of what an exercise or a question asks, so that a record can tell when it changes.

New numbers give a new fingerprint. New wording, hints, mistakes or test inputs do not.
"""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.practice import catalogue
from course_lib.practice.answer_keys import NumberKey, OptionKey
from course_lib.practice.exercises import Function, as_arguments
from course_lib.practice.values import flat

# A number, but not the digit in a name, a power or a subscript, nor that of a lesson or a step.
NUMBER = re.compile(r"(?<![\w^{.])(?<![Ll]esson\s)(?<![Ss]tep\s)\d+(?:\.\d+)?")


def _numbers_in(text: str) -> list[float]:
    return sorted({float(number) for number in NUMBER.findall(text)})


def _what_is_asked(item: Any) -> Any:
    if isinstance(item, NumberKey):
        return item.written
    if isinstance(item, Function):
        arguments = as_arguments(item.inputs[0] if item.example is None else item.example)
        result = np.round(flat(item(*arguments)), 8) + 0.0  # adding 0 turns -0.0 into 0.0
        return [f"{number:.4g}" for number in result]
    task = item.task if hasattr(item, "task") else item.text
    right_option = item.right[0] if isinstance(item, OptionKey) else ""
    return [_numbers_in(task), _numbers_in(right_option)]


def of(item: Any) -> str:
    """The fingerprint of an exercise or a question."""
    return hashlib.sha256(json.dumps(_what_is_asked(item)).encode()).hexdigest()[:6]


@cache
def current(kind: str, id: str) -> str:
    """The fingerprint of the course's item with this id, or "" if it has no such item."""
    if kind == "cases":
        return ""
    try:
        return of(catalogue.find(kind, id))
    except ValueError:
        return ""


@cache
def in_version_2(kind: str) -> dict[str, str]:
    """Records of versions 1 and 2 hold no fingerprints. These are the ones that they stand for."""
    file = Path(__file__).with_name("version_2_fingerprints.json")
    return dict(json.loads(file.read_bytes()).get(kind, {}))


def is_current(fingerprint: str, kind: str, id: str) -> bool:
    """Whether the item still asks what it did. If either fingerprint is unknown, it does."""
    return not fingerprint or current(kind, id) in ("", fingerprint)
