"""An assignment's folder: `learners/`, with a zip to send to each, and the private `key/`."""

import hmac
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from course_lib.cases import Key
from course_lib.common.files import write_whole
from course_tools.classroom.graded.plan import Options, Plan, Slot
from course_tools.classroom.graded.roster import Roster, file_name

FORMAT = 1


@dataclass(frozen=True)
class QuestionKey:
    prompt: str
    answer: float
    decimals: int
    worked_code: str

    def accepts(self, given: float) -> bool:
        """Whether a number is within one unit of the last decimal place that was asked for."""
        return abs(given - self.answer) <= 10.0**-self.decimals


@dataclass(frozen=True)
class LearnerKey:
    """The truth about one learner's tasks, by name. It is stored, and never drawn again."""

    questions: dict[str, QuestionKey]
    cases: dict[str, Key]


def private_folder(path: Path) -> None:
    """Make a folder that other users of a hub cannot read, and that git does not add."""
    path.mkdir(parents=True, exist_ok=True)
    path.chmod(0o700)
    if not (path / ".gitignore").exists():
        (path / ".gitignore").write_text("*\n", "utf-8")


def derived(plan: Plan, purpose: str, id: str) -> str:
    """A code for one learner and purpose, from which the secret cannot be worked out."""
    return hmac.new(plan.secret.encode(), f"{purpose} {id}".encode(), "sha256").hexdigest()


def token(plan: Plan, id: str) -> str:
    return derived(plan, "token", id)[:20]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self.key, self.learners = folder, folder / "key", folder / "learners"
        self._plan_file = self.key / "plan.json"

    @property
    def exists(self) -> bool:
        return self._plan_file.exists()

    def read(self) -> tuple[Plan, Roster]:
        if not self.exists:
            raise ValueError(
                f"There is no assignment in {self.folder.absolute()}. Name the folder that "
                "`assign` made, which holds `key`."
            )
        stored = json.loads(self._plan_file.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError("This assignment was made by a newer version of the course.")
        slots = [Slot(**slot) for slot in stored["slots"]]
        plan = Plan(stored["id"], stored["secret"], Options(**stored["options"]), slots)
        return plan, stored["roster"]

    def write(self, plan: Plan, roster: Roster) -> None:
        for folder in (self.key, self.learners):
            private_folder(folder)
        (self.key / "learners").mkdir(exist_ok=True)
        stored = {"format": FORMAT, **asdict(plan), "roster": roster}
        write_whole(self._plan_file, json.dumps(stored, indent=1).encode())

    def zip_to_send(self, id: str) -> Path:
        return self.learners / f"{file_name(id)}.zip"

    def zip_kept(self, id: str) -> Path:
        """A copy of the learner's zip, from which a lost one is restored."""
        return self.key / "learners" / f"{file_name(id)}.zip"

    def key_file(self, id: str) -> Path:
        return self.zip_kept(id).with_suffix(".json")

    def write_key(self, id: str, key: LearnerKey) -> None:
        stored = {
            "questions": {name: asdict(one) for name, one in key.questions.items()},
            "cases": {name: one.to_json() for name, one in key.cases.items()},
        }
        write_whole(self.key_file(id), json.dumps(stored).encode())

    def read_key(self, id: str) -> LearnerKey:
        if not self.key_file(id).exists():
            raise ValueError(f"There is no key for {id!r}. Run `assign` again, to let it finish.")
        stored = json.loads(self.key_file(id).read_bytes())
        return LearnerKey(
            {name: QuestionKey(**one) for name, one in stored["questions"].items()},
            {name: Key.from_json(one) for name, one in stored["cases"].items()},
        )
