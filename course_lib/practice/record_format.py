"""What the progress record holds, and how a try changes it.

Nothing here touches a file, so a web page or an instructor's overview can use it as it is.
"""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from typing import Any

VERSION = 2
KINDS = ("exercises", "questions")


class Damaged(Exception):
    """The text is not a progress record."""


class Newer(Exception):
    """A later version of the course wrote the record, so this one must not touch it."""


@dataclass(frozen=True)
class Try:
    """One check of an exercise, or one answer to a question."""

    right: bool
    cause: str | None = None  # the id of the diagnosis
    answer: str | None = None  # a quiz answer, to be shown again
    option: str | None = None  # the text of the option chosen
    digest: str = ""  # of what was checked: running the same work again is not a new try
    when: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))


@dataclass(frozen=True)
class Entry:
    """All that is known of one exercise or question. None means that it is not known."""

    done: bool = False  # right at least once
    tries: int = 0
    right_first: bool | None = None
    right_last: bool | None = None
    cause: str | None = None  # of the last wrong try
    when: str | None = None  # of the last try
    answer: str | None = ""
    wrong_options: list[str] = field(default_factory=list)
    digest: str = ""

    @property
    def time(self) -> datetime | None:
        """When it was last tried."""
        try:
            return datetime.fromisoformat(self.when or "").astimezone(UTC)
        except (ValueError, OverflowError):
            return None

    def after(self, new: Try) -> "Entry":
        """The entry once one more try is counted. "Done" is never undone."""
        if new.digest and new.digest == self.digest:
            return self
        wrong = [new.option] if new.option and not new.right else []
        return Entry(
            done=self.done or new.right,
            tries=self.tries + 1,
            right_first=self.right_first if self.tries else new.right,
            right_last=new.right,
            cause=self.cause if new.right else new.cause,
            when=new.when,
            answer=self.answer if new.answer is None else new.answer,
            wrong_options=list(dict.fromkeys(self.wrong_options + wrong)),
            digest=new.digest,
        )

    def joined(self, other: "Entry") -> "Entry":
        """One entry from two that were kept apart."""
        older, newer = sorted([self, other], key=lambda entry: (entry.when or "", entry.done))
        return replace(
            newer,
            done=older.done or newer.done,
            tries=older.tries + newer.tries,
            right_first=older.right_first if older.tries else newer.right_first,
            wrong_options=list(dict.fromkeys(older.wrong_options + newer.wrong_options)),
        )


# Version 1 kept one word for each item.
FROM_VERSION_1 = {
    "done": Entry(done=True, tries=1, right_last=True, answer=None),
    "tried": Entry(tries=1, right_first=False, right_last=False),
}


def _entry(stored: Any) -> Entry:
    """An entry from the file. A value of the wrong type counts as absent."""
    if not isinstance(stored, dict):
        return FROM_VERSION_1["done" if stored == "done" else "tried"]
    values = {}
    for one in fields(Entry):
        value = stored.get(one.name, ...)
        if one.name == "wrong_options":
            if isinstance(value, list):
                values[one.name] = [text for text in value if isinstance(text, str)]
        elif isinstance(value, one.type):  # type: ignore[arg-type]
            values[one.name] = value
    return Entry(**values)  # type: ignore[arg-type]


class History:
    """A whole record. Fields that it does not know are kept.

    >>> history = History('{"version": 1, "exercises": {"mse": "tried"}}')
    >>> history.add("exercises", "mse", Try(right=True))
    >>> entry = history.entry("exercises", "mse")
    >>> entry.done, entry.tries, entry.right_first
    (True, 2, False)
    """

    def __init__(self, text: str | bytes = '{"version": 2}') -> None:
        try:
            self._stored = stored = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise Damaged from error
        if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
            raise Damaged
        if stored["version"] > VERSION:
            raise Newer
        if not all(isinstance(stored.setdefault(kind, {}), dict) for kind in KINDS):
            raise Damaged
        stored["version"] = VERSION
        for kind in KINDS:
            for id in [id for id, item in stored[kind].items() if not isinstance(item, dict)]:
                stored[kind][id] = asdict(_entry(stored[kind][id]))

    def entry(self, kind: str, id: str) -> Entry:
        """What is known of one item: `Entry()` if it was never tried."""
        return _entry(self._stored[kind].get(id, {}))

    def entries(self, kind: str) -> dict[str, Entry]:
        """Every item of "exercises" or "questions" that was tried, by id."""
        return {id: _entry(item) for id, item in self._stored[kind].items()}

    @property
    def exam(self) -> dict[str, Any]:
        """The final exam's part of the record, to read or to change."""
        if not isinstance(self._stored.get("exam"), dict):
            self._stored["exam"] = {}
        return self._stored["exam"]

    def _put(self, kind: str, id: str, entry: Entry) -> None:
        self._stored[kind].setdefault(id, {}).update(asdict(entry))

    def add(self, kind: str, id: str, new: Try) -> None:
        self._put(kind, id, self.entry(kind, id).after(new))

    def forget_answers(self, ids: list[str]) -> None:
        """Let these questions show blank again. Their results stay."""
        for id in self._stored["questions"].keys() & ids:
            self._put("questions", id, replace(self.entry("questions", id), answer=""))

    def absorb(self, other: "History") -> None:
        """Take in the tries of another record."""
        for kind in KINDS:
            for id, entry in other.entries(kind).items():
                self._put(kind, id, self.entry(kind, id).joined(entry))

    def latest(self, *kinds: str) -> list[tuple[str, str, Entry]]:
        """(kind, id, entry) for each item whose time is known, the last tried first."""
        items = [(kind, *item) for kind in kinds for item in self.entries(kind).items()]
        timed = [item for item in items if item[2].time]
        return sorted(timed, key=lambda item: item[2].when or "", reverse=True)

    def text(self) -> str:
        return json.dumps(self._stored, indent=1) + "\n"
