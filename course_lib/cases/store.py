"""The cases that a learner has opened: a numbered folder for each, in their course folder."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from course_lib.cases.key import Case, Key, Task
from course_lib.common.files import write_whole
from course_lib.practice import record

FOLDER = "cases"
STATE, TASK, KEY = ".state.json", ".task.json", ".key.json"
UNREADABLE = (OSError, ValueError, LookupError, TypeError)


@dataclass
class State:
    request: str  # the arguments that `case` was called with
    cells: list[str]  # the notebook cells, or the calls in a script, that this case belongs to
    submitted: list[str] = field(default_factory=list)  # a digest of each different answer


@dataclass(frozen=True)
class Stored:
    """One opened case. Its task and key are stored whole, so an update cannot change it."""

    folder: Path

    def state(self) -> State:
        return State(**json.loads((self.folder / STATE).read_bytes()))

    def save(self, state: State) -> None:
        write_whole(self.folder / STATE, json.dumps(asdict(state)).encode())

    def case(self) -> Case:
        task, key = ((self.folder / name).read_bytes() for name in (TASK, KEY))
        return Case(Task.from_json(task), Key.from_json(key))


@cache
def _temporary() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="regression-cases-")


def home() -> Path:
    """Where cases are kept. If progress is off or cannot be saved, they last until a restart."""
    if not record.switched_off():
        folder = record.location().with_name(FOLDER)
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return Path(_temporary().name)


def _number(folder: Path) -> int:
    start = folder.name.partition("-")[0]
    return int(start) if start.isdecimal() else 0


def opened() -> dict[Stored, State]:
    """Every case that can be read, the latest first."""
    found = {}
    for folder in sorted(home().iterdir(), key=_number, reverse=True):
        with suppress(*UNREADABLE):
            found[Stored(folder)] = Stored(folder).state()
    return found


def add(case: Case, state: State) -> Stored:
    """Store a case in a folder that did not exist before."""
    for number in count(max(map(_number, home().iterdir()), default=0) + 1):
        folder = home() / f"{number:03}-{case.key.setting}"
        with suppress(FileExistsError):
            folder.mkdir()
            break
    write_whole(folder / TASK, case.task.to_json().encode())
    write_whole(folder / KEY, case.key.to_json().encode())
    Stored(folder).save(state)
    return Stored(folder)
