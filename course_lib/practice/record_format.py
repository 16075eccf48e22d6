"""The contents of the progress record: reading any version, adding to it, and joining two.

Nothing here opens the record's file. docs/maintainer/stored-formats.md describes the format.
"""

import json
from dataclasses import asdict, fields, replace
from typing import Any

from course_lib.practice import fingerprints
from course_lib.practice.exam_sittings import Sitting, verdicts
from course_lib.practice.tries import Entry, Help, ItemHistory, Summary, Try, as_text, timestamp

__all__ = ["KINDS", "Damaged", "Entry", "History", "Newer", "Try"]

VERSION = 3
KINDS = ("exercises", "questions")
SECTIONS = (*KINDS, "cases")  # each holds an ItemHistory for each id. A case's id is its skill
ITEM_FIELDS = {one.name for one in fields(ItemHistory)}


class Damaged(Exception):
    """The text is not a progress record."""


class Newer(Exception):
    """A later version of the course wrote the record, so this one must not touch it."""


class History:
    """A whole record. Ids and fields that it does not know are kept.

    >>> history = History('{"version": 1, "exercises": {"mse": "tried"}}')
    >>> history.add("exercises", "mse", Try(right=True))
    >>> entry = history.entry("exercises", "mse")
    >>> entry.done, entry.tries, entry.right_first
    (True, 2, False)
    """

    def __init__(self, text: str | bytes = '{"version": 3}') -> None:
        try:
            self._stored = stored = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise Damaged from error
        if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
            raise Damaged
        if stored["version"] > VERSION:
            raise Newer
        if not all(isinstance(stored.setdefault(section, {}), dict) for section in SECTIONS):
            raise Damaged
        if stored["version"] < VERSION:
            _migrate(stored)
        if not isinstance(stored.get("exam"), dict):
            stored["exam"] = {}
        if not all(isinstance(item, dict) for one in SECTIONS for item in stored[one].values()):
            raise Damaged

    def text(self) -> str:
        return as_text(self._stored) + "\n"

    # Reading

    def ids(self, kind: str) -> list[str]:
        """The items that the record mentions. Unlike `entries`, this loads no lesson."""
        return list(self._stored[kind])

    def entry(self, kind: str, id: str) -> Entry:
        """What is known of one item. Tries made before its numbers changed are left out."""
        return self._current(kind, id).entry() if id in self._stored[kind] else Entry()

    def entries(self, kind: str) -> dict[str, Entry]:
        """The entry of every item that was tried, by id."""
        found = {id: self.entry(kind, id) for id in self._stored[kind]}
        return {id: entry for id, entry in found.items() if entry.tries or entry.done}

    def latest(self, *kinds: str) -> list[tuple[str, str, Entry]]:
        """(kind, id, entry) for each item whose time is known, the last tried first."""
        items = [(kind, *item) for kind in kinds for item in self.entries(kind).items()]
        timed = [item for item in items if item[2].time]
        return sorted(timed, key=lambda item: item[2].when or "", reverse=True)

    def sittings(self) -> dict[int, Sitting]:
        """Each sitting of the exam by its number, in order. The first is number 1."""
        stored = self._stored["exam"]
        numbers = [name for name in stored if name.isdecimal() and len(name) < 6]
        return {int(name): Sitting.from_json(stored[name]) for name in sorted(numbers, key=int)}

    def continues(self, other: "History") -> bool:
        """Whether this could be a later state of the other record: each item began the same way."""
        for section in SECTIONS:
            for id in other.ids(section):
                ours, theirs = self._item(section, id), other._item(section, id)
                if theirs.tries and theirs.tries[0] not in ours.tries:
                    return False
                if theirs.earlier and not (
                    ours.earlier and ours.earlier.right_first == theirs.earlier.right_first
                ):
                    return False
        return True

    # Changing. Every change is a join with what is new.

    def add(self, kind: str, id: str, new: Try) -> None:
        """Count a try, unless it checks the same work as the last one did."""
        item = self._current(kind, id)
        if not new.digest or new.digest != item.entry().digest:
            new = replace(item.numbered(new), fingerprint=fingerprints.current(kind, id))
            self._join_item(kind, id, ItemHistory(tries=[new]))

    def add_help(self, kind: str, id: str, what: str, when: str = "") -> None:
        """Note that the learner has seen a "hint" or the "solution"."""
        seen = Help(what, when or timestamp(), fingerprints.current(kind, id))
        self._join_item(kind, id, ItemHistory(help=[seen]))

    def forget_answers(self, ids: list[str], when: str = "") -> None:
        """Let these questions show blank again. Their results stay."""
        for id in self._stored["questions"].keys() & ids:
            self._join_item("questions", id, ItemHistory(cleared=when or timestamp()))

    def add_to_sitting(self, number: int, new: Sitting) -> None:
        """Add answers or a result to a sitting of the exam. A new number begins a new sitting."""
        known = Sitting.from_json(self._stored["exam"].get(str(number)))
        self._stored["exam"][str(number)] = known.joined(new).to_json()

    def absorb(self, other: "History") -> None:
        """Join another record to this one. Doing so again, or in another order, gives the same."""
        for section in SECTIONS:
            for id, stored in other._stored[section].items():
                self._join_item(section, id, ItemHistory.from_json(stored))
                _join_unknown_fields(self._stored[section][id], stored, ITEM_FIELDS)
        for number, sitting in other.sittings().items():
            self.add_to_sitting(number, sitting)
        _join_unknown_fields(self._stored, other._stored, {*SECTIONS, "exam"})

    def without_diagnoses(self) -> "History":
        """A copy without the words of the exam's verdicts, which can quote a learner's data."""
        copy = History(self.text())
        for number, sitting in self.sittings().items():
            for found in (sitting.answers, sitting.result or {}):
                found.update({id: replace(verdict, said="") for id, verdict in found.items()})
            copy._stored["exam"][str(number)] = sitting.to_json()
        return copy

    def _item(self, kind: str, id: str) -> ItemHistory:
        return ItemHistory.from_json(self._stored[kind].get(id, {}))

    def _current(self, kind: str, id: str) -> ItemHistory:
        """The part of an item's history that is about the item as the course asks it today."""
        item = self._item(kind, id)
        item.tries = [t for t in item.tries if fingerprints.is_current(t.fingerprint, kind, id)]
        item.help = [h for h in item.help if fingerprints.is_current(h.fingerprint, kind, id)]
        if item.earlier and not fingerprints.is_current(_old_fingerprint(kind, id), kind, id):
            item.earlier = None
        return item

    def _join_item(self, kind: str, id: str, new: ItemHistory) -> None:
        joined = self._item(kind, id).joined(new)
        self._stored[kind].setdefault(id, {}).update(joined.to_json())


def _join_unknown_fields(ours: dict[str, Any], theirs: dict[str, Any], known: set[str]) -> None:
    """Copy their other fields. Where we have one too, choose in a way that ignores the order."""
    for name in theirs.keys() - known:
        ours[name] = max(ours.get(name, theirs[name]), theirs[name], key=as_text)


def _old_fingerprint(kind: str, id: str) -> str:
    return fingerprints.in_version_2(kind).get(id, "")


# Version 1 kept one word for each item.
DONE_IN_VERSION_1 = Summary(done=True, tries=1, right_last=True, answer=None)
TRIED_IN_VERSION_1 = Summary(tries=1, right_first=False, right_last=False)


def _migrate(stored: dict[str, Any]) -> None:
    """Turn a record of version 1 or 2 into version 3. Each item's summary becomes `earlier`."""
    summary_fields = {one.name for one in fields(Summary)}
    last_try = ""
    for kind in SECTIONS:
        for id, old in stored[kind].items():
            if not isinstance(old, dict):
                old = asdict(DONE_IN_VERSION_1 if old == "done" else TRIED_IN_VERSION_1)
            item = ItemHistory.from_json({"earlier": old})
            unknown = {name: old[name] for name in old.keys() - summary_fields - ITEM_FIELDS}
            stored[kind][id] = unknown | item.to_json()
            last_try = max(last_try, (item.earlier and item.earlier.when) or "")
    exam = stored["exam"] if isinstance(stored.get("exam"), dict) else {}
    # Exam answers had no times. The record's last try tells a later copy from an earlier one.
    answers = {
        id: replace(verdict, when=last_try, fingerprint=_old_fingerprint("exercises", id))
        for id, verdict in verdicts(exam.get("answers")).items()
    }
    result = verdicts(exam.get("answers")) if exam.get("marked") is True else None
    begun = answers or result is not None
    stored["exam"] = {"1": Sitting(answers, result).to_json()} if begun else {}
    stored["version"] = VERSION
