"""What a delivered notebook says about itself. docs/learner/your-work.md describes the marks.

Notebooks and cells are plain dicts here, each cell's source being one string.
"""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias
from uuid import uuid4

Cell: TypeAlias = dict[str, Any]
Notebook: TypeAlias = dict[str, Any]

KEY = "regression_course"  # in the metadata of a notebook, and of a cell that has a role
FORMAT = 2
MOST_TWINS = 10  # cells of one lesson that have the very same text
CALL = re.compile(r"""^(check|quiz)\(\s*["'](\w+)["']""", re.MULTILINE)
TITLE = re.compile(r"^# (\d+)\. ", re.MULTILINE)


def cell_id(source: str, occurrence: int = 1) -> str:
    """The id that a cell is delivered with: a hash of its text, and so a witness to any edit."""
    return hashlib.sha256(f"{occurrence}{source}".encode(errors="replace")).hexdigest()[:8]


def as_delivered(cell: Cell) -> bool:
    """Whether this is a lesson's own cell, of any release, with the text that it came with."""
    texts = {cell["source"], cell["source"].strip()}
    return any(cell_id(t, n) == cell.get("id") for n in range(1, MOST_TWINS + 1) for t in texts)


def is_work(cell: Cell) -> bool:
    """Whether a learner wrote or changed this cell."""
    return bool(cell["source"].strip()) and not as_delivered(cell)


def outline(cells: list[Cell]) -> str:
    """A hash of which cells there are, and in what order. Empty ones do not count."""
    return cell_id(" ".join(cell["id"] for cell in cells if cell["source"].strip()))


def fingerprint(notebook: Notebook) -> str:
    """A hash of everything in a notebook's file but the course's own stamp."""
    content = notebook | {"metadata": notebook["metadata"] | {KEY: None}}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def tidied(notebook: Notebook) -> Notebook:
    """The same notebook, once each cell has an id, metadata, and its source as one string."""
    for cell in notebook["cells"]:
        cell["id"], cell["cell_type"] = str(cell.get("id") or uuid4()), str(cell["cell_type"])
        cell["source"], cell["metadata"] = "".join(cell["source"]), dict(cell.get("metadata", {}))
    return notebook


def add_tags(cell: Cell, tags: list[str]) -> None:
    """Give a cell these tags, after those that it has."""
    if tags:
        cell["metadata"]["tags"] = list(dict.fromkeys(cell["metadata"].get("tags", []) + tags))


def clear_counts(cells: list[Cell]) -> None:
    """Remove the numbers that would make cells look run to someone whose kernel is new."""
    for cell in cells:
        for part in [cell, *cell.get("outputs", [])]:
            if "execution_count" in part:
                part["execution_count"] = None


@cache
def _format_1() -> dict[str, dict[str, str]]:
    """Format 1 had no marks. This lists, for each lesson, the ids of its cells that have roles."""
    return dict(json.loads(Path(__file__).with_name("format_1.json").read_bytes()))


def given_role(cell: Cell) -> str:
    """The role that a cell was delivered with, such as "exercise mse" or "typed fit", or ""."""
    if isinstance(mark := cell["metadata"].get(KEY), str):
        return mark
    return next((roles[cell["id"]] for roles in _format_1().values() if cell["id"] in roles), "")


def evident_role(cell: Cell) -> str:
    """The role that a cell's code shows: "exercise ID", "quiz ID", "settings" or ""."""
    if cell["cell_type"] != "code":
        return ""
    if call := CALL.search(cell["source"]):
        return f"{'exercise' if call[1] == 'check' else 'quiz'} {call[2]}"
    settings = re.findall(r"^(FILE|TARGET) *=", cell["source"], re.MULTILINE)
    return "settings" if len(set(settings)) == 2 else ""


def role(cell: Cell) -> str:
    return given_role(cell) or evident_role(cell)


def stamp(notebook: Any) -> dict[str, Any]:
    """The course's entry in a notebook's metadata. It is empty for any other notebook."""
    try:
        found = notebook["metadata"][KEY]
    except (LookupError, TypeError):
        return {}
    return found if isinstance(found, dict) and "edition" in found else {}


def number(notebook: Notebook, file_name: str) -> str:
    """Which lesson a notebook is. Format 1 does not say, but its cells or its name do."""
    if "lesson" in stamp(notebook):
        return str(stamp(notebook)["lesson"])
    ids = {cell["id"] for cell in notebook["cells"]}
    shared, lesson = max((len(ids & roles.keys()), n) for n, roles in _format_1().items())
    if shared:
        return lesson
    titles = (TITLE.match(cell["source"]) for cell in notebook["cells"] if as_delivered(cell))
    return next((title[1].zfill(2) for title in titles if title), file_name.partition("_")[0])
