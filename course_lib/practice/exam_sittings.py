"""What the record holds for one sitting of the exam, and how two copies of a sitting join."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, astuple, dataclass, field
from typing import Any

from course_lib.practice.tries import as_text, from_json


@dataclass(frozen=True)
class Verdict:
    """What the check made of one answer that was handed in."""

    when: str = ""
    right: bool = False
    cause: str | None = None
    fingerprint: str = ""
    said: str = ""
    marks: int = 0


@dataclass
class Sitting:
    """The latest verdict on each task and, once it is marked, the verdicts that counted."""

    answers: dict[str, Verdict] = field(default_factory=dict)
    result: dict[str, Verdict] | None = None
    marked_at: str = ""  # "" if it is not marked, or the time is not known
    seed: int = 0  # of its cases; 0 until one is opened

    @classmethod
    def from_json(cls, stored: Any) -> "Sitting":
        stored = stored if isinstance(stored, dict) else {}
        sitting = cls(verdicts(stored.get("answers")))
        if isinstance(stored.get("seed"), int):
            sitting.seed = stored["seed"]
        if isinstance(stored.get("result"), dict):
            sitting.result = verdicts(stored["result"])
            sitting.marked_at = str(stored.get("marked_at", ""))
        return sitting

    def to_json(self) -> dict[str, Any]:
        """The answers are in Base64, so that opening the file does not show what was right."""
        stored: dict[str, Any] = {
            "answers": b64encode(as_text(_as_json(self.answers)).encode()).decode()
        }
        if self.seed:
            stored["seed"] = self.seed
        if self.result is not None:
            stored |= {"result": _as_json(self.result), "marked_at": self.marked_at}
        return stored

    def joined(self, other: "Sitting") -> "Sitting":
        """Each task's latest answer is kept. Marking is final, so the first result stands."""
        both = [*self.answers.items(), *other.answers.items()]
        answers = dict(sorted(both, key=lambda pair: _recency(pair[1])))
        seed = min(filter(None, [self.seed, other.seed]), default=0)
        marked = [one for one in (self, other) if one.result is not None]
        if not marked:
            return Sitting(answers, seed=seed)
        first = min(marked, key=_precedence)
        return Sitting(answers, first.result, first.marked_at, seed)


def _recency(verdict: Verdict) -> tuple[str, int, str]:
    """Of two copies of one verdict, the one that still has its words counts as the later."""
    return verdict.when, len(verdict.said), as_text(astuple(verdict))


def _precedence(marked: Sitting) -> tuple[str, int, str]:
    """The first marking comes first. Of two copies of it, the fuller one does."""
    result = as_text(_as_json(marked.result or {}))
    return marked.marked_at, -len(result), result


def _as_json(found: dict[str, Verdict]) -> dict[str, Any]:
    return {id: asdict(verdict) for id, verdict in found.items()}


def verdicts(stored: Any) -> dict[str, Verdict]:
    """Each task's verdict, from a JSON object or its Base64. Anything else holds none."""
    if isinstance(stored, str):
        try:
            stored = json.loads(b64decode(stored))
        except (ValueError, RecursionError):
            return {}
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {id: from_json(Verdict, one) for id, one in pairs if isinstance(one, dict)}
