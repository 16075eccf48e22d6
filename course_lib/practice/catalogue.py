"""Finds the exercises and questions in `lessons/`. An item's id is its Python name there."""

import re
import warnings
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any

from course_lib.practice.display import code
from course_lib.practice.exercises import Exercise
from course_lib.practice.keys import Item
from course_lib.practice.questions import Question

FOLDER = Path(__file__).parent / "lessons"


def files(kind: str) -> list[Path]:
    """The files of one kind, "exercises" or "questions", in course order."""
    return sorted(FOLDER.glob(f"{kind}_[0-9][0-9].py"))


def load(file: Path) -> dict[str, Any]:
    """The items of one file, by id, in the order written."""
    module = import_module(f"course_lib.practice.lessons.{file.stem}")
    items = {name: item for name, item in vars(module).items() if isinstance(item, Item)}
    for name, item in items.items():
        item.id, item.lesson = name, file.stem[-2:]
    return items


def _gather(paths: list[Path]) -> dict[str, Any]:
    items: dict[str, Any] = {}
    for path in paths:
        try:
            items = items | {id: item for id, item in load(path).items() if id not in items}
        except Exception as error:  # one lesson's fault must not take the others with it
            warnings.warn(f"{path.name} does not load and is left out: {error!r}", stacklevel=2)
    return items


def exercises() -> dict[str, Exercise]:
    """Every exercise by id, in course order.

    >>> exercises()["mse"].check_call
    'check("mse", mse)'
    """
    return _gather(files("exercises"))


def questions() -> dict[str, Question]:
    """Every quiz question by id, in course order."""
    return _gather(files("questions"))


def find(kind: str, id: Any) -> Any:
    """One item, importing only the file that defines it. An unknown id raises ValueError."""
    if not isinstance(id, str):
        raise ValueError('The id comes first, in quotes, as in `check("mse", mse)`.')
    defines = re.compile(rf"^(def )?{re.escape(id)}( =|\()", re.MULTILINE)
    likely = [path for path in files(kind) if defines.search(path.read_text(encoding="utf-8"))]
    known = _gather(likely)
    if id not in known:
        known = _gather(files(kind))
    if id in known:
        return known[id]
    nearest = get_close_matches(id.lower()[:100], known, n=1, cutoff=0)
    raise ValueError(
        f"There is no {kind[:-1]} {code(repr(id[:100]))}. Did you mean `{nearest[0]}`?"
    )
