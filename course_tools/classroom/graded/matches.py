"""Find answers that do not fit the learner's own data, and do fit another learner's.

In a large class, one number often fits someone else by chance. So a match is reported only if it
is strong by itself, or if two tasks point to the same learner.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from course_lib.cases import judge
from course_lib.cases.answers import FIELDS, LARGEST
from course_lib.common.arrays import Vector
from course_tools.classroom.graded.plan import Plan
from course_tools.classroom.graded.results import Result

ROWS = 500  # predictions are compared on this many first rows, so cutting a list hides nothing
FITS, DOES_NOT_FIT = 0.6, 0.3  # correlations with the truth; chance gives about 0.045
SAME_INTERVAL = 0.01  # of its width
TYPED_DIGITS = 6  # two learners might type the same number if it is no longer than this


class Match(NamedTuple):
    learner: str
    other: str
    strong: bool


def find_matches(plan: Plan, results: dict[str, Result]) -> dict[str, dict[str, list[str]]]:
    """For each learner with a match: the tasks that fit each other learner's data."""
    tasks: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    strong = set()
    anyone = next(iter(results.values()))
    for slot in plan.slots:
        if slot.kind == "written":
            continue
        if slot.kind == "question":
            search = _numbers
        else:
            search = _intervals if anyone.key.cases[slot.name].kind == "explain" else _predictions
        for match in search(slot.name, results):
            tasks[match.learner, match.other].append(slot.name)
            if match.strong:
                strong.add((match.learner, match.other))
    found: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for (learner, other), names in tasks.items():
        if len(names) > 1 or (learner, other) in strong:
            found[learner][other] = names
    return dict(found)


def _numbers(name: str, results: dict[str, Result]) -> Iterator[Match]:
    for id, result in results.items():
        mark = result.marks[name]
        if mark.answer is not None and not mark.points:
            for other, theirs in results.items():
                if theirs.key.questions[name].accepts(mark.answer):
                    yield Match(id, other, strong=False)


def _intervals(name: str, results: dict[str, Result]) -> Iterator[Match]:
    """Failed intervals that another learner also gave, and that do better on their data."""
    given = {id: one for id, result in results.items() if (one := result.marks[name].verdict)}
    for id, verdict in given.items():
        if verdict.passed:
            continue
        ours = verdict.answer
        room = SAME_INTERVAL * (ours["high"] - ours["low"])
        for other, theirs in given.items():
            is_near = all(abs(ours[part] - theirs.answer[part]) <= room for part in ours)
            if is_near and judge(results[other].key.cases[name], ours).credit > verdict.credit:
                is_long = len(repr(abs(ours["low"]))) > TYPED_DIGITS + 1
                yield Match(id, other, strong=is_long and ours == theirs.answer)


def _predictions(name: str, results: dict[str, Result]) -> Iterator[Match]:
    ids = list(results)
    rows = min(ROWS, *(len(result.key.cases[name].truth) for result in results.values()))
    truths = np.array([_unit(result.key.cases[name].truth[:rows]) for result in results.values()])
    for place, (id, result) in enumerate(results.items()):
        field = FIELDS[result.key.cases[name].kind][0]
        with suppress(LookupError, TypeError, ValueError, OverflowError):  # no list to compare
            correlations = truths @ _unit(result.answers[name][field][:rows])
            if correlations[place] < DOES_NOT_FIT and correlations.max() > FITS:
                yield Match(id, ids[correlations.argmax()], strong=True)


def _unit(values: Any) -> Vector:
    """The values centred, with a length of 1. The product of two such is their correlation."""
    numbers = np.array(values, dtype=float)
    if numbers.ndim != 1 or not numbers.size or not np.all(np.abs(numbers) < LARGEST):
        raise ValueError("These are not numbers that can be compared.")
    centred = numbers - numbers.mean()
    return centred / (np.linalg.norm(centred) or 1)
