"""Find the hand-in files of one assignment, and decide which of each learner's counts."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.assignments.hand_in_file import MARK, HandIn
from course_tools.classroom import safe_reading, submissions
from course_tools.classroom.graded.plan import Plan
from course_tools.classroom.graded.roster import Roster
from course_tools.classroom.graded.store import token

NO_ANSWERS = (
    "It holds no file of answers. The notebook's last cell makes that file, and its name starts "
    "with answers-. A notebook alone cannot be marked."
)


@dataclass(frozen=True)
class Sent:
    path: Path  # for a file in a zip, it goes on past the zip's name
    hand_in: HandIn
    late: bool
    sender: str  # the account on Moodle or Canvas, or ""


@dataclass
class Collected:
    files: dict[str, list[Sent]] = field(default_factory=dict)  # by id; the first one counts
    senders: dict[str, list[str]] = field(default_factory=dict)  # the accounts that sent them
    uncounted: list[tuple[Path, str]] = field(default_factory=list)  # each with its reason


def collect(
    plan: Plan, roster: Roster, paths: list[Path], late_paths: list[Path], ignoring: list[Path]
) -> Collected:
    collected = Collected()
    late_places = submissions.existing(late_paths)
    owners = {token(plan, id): id for id in roster}
    by_learner: defaultdict[str, list[Sent]] = defaultdict(list)
    for place in _places([*submissions.existing(paths), *late_places], ignoring):
        for path, data in _candidates(place, collected.uncounted):
            try:
                hand_in = HandIn.from_bytes(data)
                _check_owner(hand_in, plan, roster, owners)
            except ValueError as reason:
                collected.uncounted.append((path, f"It was not counted, because {reason}."))
                continue
            sender, called_late = submissions.on_platform(path.relative_to(place.parent.parent))
            late = called_late or any(map(path.is_relative_to, late_places))
            by_learner[hand_in.learner].append(Sent(path, hand_in, late, sender))
    for id, sent in by_learner.items():
        collected.files[id] = _in_order(sent)
        collected.senders[id] = sorted({one.sender for one in sent} - {""})
    return collected


def _places(paths: list[Path], ignoring: list[Path]) -> list[Path]:
    """Each named file, and each thing in a named folder. The limits apply to each by itself."""
    ours = {Path(os.path.abspath(path)) for path in ignoring}
    found = []
    for path in paths:
        is_folder = path.is_dir() and not path.is_symlink()
        found += submissions.inside(path) if is_folder else [path]
    return [place for place in dict.fromkeys(found) if place not in ours]


def _candidates(place: Path, uncounted: list[tuple[Path, str]]) -> Iterator[tuple[Path, bytes]]:
    problems: list[str] = []
    found = False
    for path, data in safe_reading.marked_files(place, MARK.encode(), problems):
        found = True
        yield path, data
    if not found and not problems:
        problems.append(NO_ANSWERS)
    uncounted += [(place, problem) for problem in problems]


def _check_owner(hand_in: HandIn, plan: Plan, roster: Roster, owners: dict[str, str]) -> None:
    """Raise ValueError unless the file comes from the zip of the learner whom it names."""
    named = repr(hand_in.learner[:60])
    if hand_in.assignment != plan.id:
        raise ValueError(f"it is {named}'s file for another assignment, {hand_in.title[:60]!r}")
    owner = owners.get(hand_in.token)
    if owner == hand_in.learner:
        return
    if owner is not None:
        raise ValueError(f"it names {named}, but it was made from the assignment of {owner!r}")
    if hand_in.learner not in roster:
        raise ValueError(f"it names {named}, who is not on the roster")
    raise ValueError(f"it names {named}, but it lacks the code from that learner's assignment")


def _in_order(sent: list[Sent]) -> list[Sent]:
    """One learner's different files: those not late come first, and then the newest.

    The learner's clock only chooses among their own files. It never decides what is late.
    """
    newest_first = sorted(sent, key=lambda one: one.hand_in.changed, reverse=True)
    different: dict[bytes, Sent] = {}
    for one in sorted(newest_first, key=lambda one: one.late):
        different.setdefault(one.hand_in.to_bytes(), one)
    return list(different.values())
