"""The history of one exercise or question: its tries, how two histories join, and their summary.

A join takes the union of the tries, and then drops old ones by rules that each choose "the first"
or "the latest few" of some kind. So the order of joins does not matter, and nor does repeating one.
"""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, TypeVar, get_origin

Stored = TypeVar("Stored")

LATEST_KEPT = 10  # of the tries that opened a sitting, and again of those that followed one
SITTING = timedelta(minutes=30)  # a try this soon after the last is in the same sitting


def timestamp(time: datetime | None = None) -> str:
    """A time, by default the present, as text that sorts in order of time."""
    return (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


def parse_time(when: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(when or "").astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None


def as_text(value: Any) -> str:
    """JSON that is the same for equal values. Joins use it to break ties."""
    return json.dumps(value, sort_keys=True)


@cache
def _field_types(cls: Any) -> dict[str, Any]:
    """Each field's type, in a form that `isinstance` takes."""
    origins = {one.name: (get_origin(one.type), one.type) for one in fields(cls)}
    return {name: bare if bare in (list, dict) else full for name, (bare, full) in origins.items()}


def from_json(cls: type[Stored], stored: dict[str, Any], **defaults: Any) -> Stored:
    """A dataclass from a JSON object. A value of the wrong type counts as absent."""
    types = _field_types(cls)  # type: ignore[arg-type]
    usable = {
        name: value for name, value in stored.items() if isinstance(value, types.get(name, ()))
    }
    return cls(**defaults | usable)


@dataclass(frozen=True)
class Try:
    """One check of an exercise, one answer to a question, or one submission of a case."""

    right: bool
    cause: str | None = None  # the id of the diagnosis
    answer: str | None = None  # a quiz answer, to be shown again
    option: str | None = None  # the text of the option chosen
    digest: str = ""  # of what was checked: running the same work again is not a new try
    when: str = field(default_factory=timestamp)
    seed: int | None = None  # of a case
    details: dict[str, Any] = field(default_factory=dict)  # anything else that is worth keeping
    # The record fills in the rest.
    fingerprint: str = ""  # of the item, as it was asked
    number: int = 0  # 1 for the first try. It keeps the count when old tries are dropped
    follow_up: bool = False  # not the first try of its sitting, or first submission of its case

    def to_json(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        defaults = vars(Try(False, when=""))
        changed = {name: value for name, value in vars(self).items() if value != defaults[name]}
        return {"right": self.right} | changed


@dataclass(frozen=True)
class Help:
    """The first time that a learner saw one kind of help, such as "hint" or "solution"."""

    what: str
    when: str
    fingerprint: str = ""


@dataclass(frozen=True)
class Summary:
    """An item's results in brief, which is all that version 2 kept. None means not known."""

    done: bool = False  # right at least once
    tries: int = 0
    right_first: bool | None = None
    right_last: bool | None = None
    cause: str | None = None  # of the last wrong try
    when: str | None = None  # of the last try
    answer: str | None = ""
    wrong_options: list[str] = field(default_factory=list)
    digest: str = ""

    def joined(self, other: "Summary") -> "Summary":
        """One summary from two. They may count the same tries, so the larger count stands."""

        def recency(one: Summary) -> tuple[str, bool, str]:
            last_try = [one.when, one.right_last, one.cause, one.answer, one.digest]
            return one.when or "", bool(one.right_last), as_text(last_try)

        return replace(
            max(self, other, key=recency),
            done=self.done or other.done,
            tries=max(self.tries, other.tries),
            right_first=max(self.right_first, other.right_first, key=[None, True, False].index),
            wrong_options=sorted({*self.wrong_options, *other.wrong_options}),
        )


@dataclass(frozen=True)
class Entry(Summary):
    """All that is known of an item as the course asks it today."""

    log: list[Try] = field(default_factory=list)  # the tries that are kept, oldest first
    help_seen: list[str] = field(default_factory=list)
    help_before_right: list[str] = field(default_factory=list)  # seen before the first right try

    @property
    def time(self) -> datetime | None:
        """When it was last tried."""
        return parse_time(self.when)


@dataclass
class ItemHistory:
    """What the record stores for one item."""

    tries: list[Try] = field(default_factory=list)  # oldest first
    help: list[Help] = field(default_factory=list)
    earlier: Summary | None = None  # from a record of version 1 or 2
    cleared: str = ""  # when the learner last asked for the question to be blank again

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "ItemHistory":
        def objects(name: str) -> list[dict[str, Any]]:
            found = stored.get(name)
            return [o for o in found if isinstance(o, dict)] if isinstance(found, list) else []

        item = cls(
            [from_json(Try, one, right=False, when="") for one in objects("tries")],
            [from_json(Help, one, what="", when="") for one in objects("help")],
        )
        if isinstance(stored.get("earlier"), dict):
            summary = from_json(Summary, stored["earlier"])
            options = {text for text in summary.wrong_options if isinstance(text, str)}
            item.earlier = replace(summary, wrong_options=sorted(options))
        if isinstance(stored.get("cleared"), str):
            item.cleared = stored["cleared"]
        return item

    def to_json(self) -> dict[str, Any]:
        stored = {
            "tries": [one.to_json() for one in self.tries],
            "help": [asdict(one) for one in self.help],
            "earlier": self.earlier and asdict(self.earlier),
            "cleared": self.cleared,
        }
        return {name: value for name, value in stored.items() if value}

    def joined(self, other: "ItemHistory") -> "ItemHistory":
        first_help: dict[tuple[str, str], Help] = {}
        for one in sorted(self.help + other.help, key=lambda h: (h.when, h.what, h.fingerprint)):
            first_help.setdefault((one.what, one.fingerprint), one)
        earlier = self.earlier or other.earlier
        if self.earlier and other.earlier:
            earlier = self.earlier.joined(other.earlier)
        tries = _worth_keeping(self.tries + other.tries)
        cleared = max(self.cleared, other.cleared)
        return ItemHistory(tries, list(first_help.values()), earlier, cleared)

    def numbered(self, new: Try) -> Try:
        """A new try, with its `number` and `follow_up` worked out from the tries before it."""
        if new.seed is not None:
            follows = any(one.seed == new.seed for one in self.tries)
        else:
            last = parse_time(self.tries[-1].when) if self.tries else None
            now = parse_time(new.when)
            follows = bool(last and now and abs(now - last) < SITTING)
        return replace(new, number=_count(self.tries) + 1, follow_up=new.follow_up or follows)

    def entry(self) -> Entry:
        """The summary of these tries, and of any results from before version 3."""
        earlier, tries = self.earlier or Summary(), self.tries
        right = [one for one in tries if one.right]
        wrong = [one for one in tries if not one.right]
        answered = [one for one in tries if one.answer is not None]
        known: dict[str, Any] = vars(earlier) | {
            "done": earlier.done or bool(right),
            "tries": earlier.tries + _count(tries),
            "wrong_options": list(
                dict.fromkeys(earlier.wrong_options + [one.option for one in wrong if one.option])
            ),
        }
        if tries and not earlier.tries:
            known["right_first"] = tries[0].right
        if tries and tries[-1].when >= (earlier.when or ""):
            known |= {"right_last": tries[-1].right, "when": tries[-1].when}
            known["digest"] = tries[-1].digest
        if wrong:
            known["cause"] = wrong[-1].cause
        answered_at = earlier.when or ""
        if answered and answered[-1].when >= answered_at:
            known["answer"], answered_at = answered[-1].answer, answered[-1].when
        if self.cleared and self.cleared >= answered_at:
            known["answer"] = ""
        solved_with_help = right and not earlier.done
        before = [one.what for one in self.help if solved_with_help and one.when <= right[0].when]
        seen = [one.what for one in self.help]
        return Entry(**known, log=tries, help_seen=seen, help_before_right=before)


def _count(tries: list[Try]) -> int:
    """How many tries were made, including those that are no longer kept."""
    return max([len(tries), *(one.number for one in tries)])


def _worth_keeping(tries: list[Try]) -> list[Try]:
    """Each try once, oldest first, without the old ones that no summary needs."""
    unique = {(one.when, one.number, as_text(one.to_json())): one for one in tries}
    ordered = [unique[key] for key in sorted(unique)]
    kept: list[Try] = []
    for fingerprint in {one.fingerprint for one in ordered}:
        own = [one for one in ordered if one.fingerprint == fingerprint]
        wrong = [one for one in own if not one.right]
        kept += [own[0], max(own, key=lambda one: one.number), *wrong[-1:]]
        kept += [one for one in own if one.right][:1]
        kept += [one for one in own if one.answer is not None][-1:]
        kept += [one for one in own if one.follow_up][-LATEST_KEPT:]
        kept += [one for one in own if not one.follow_up][-LATEST_KEPT:]
        kept += {one.option: one for one in wrong if one.option}.values()
    return [one for one in ordered if one in kept]
