"""Put an edition in someone's folder without ever overwriting their work.

Each copied notebook carries a fingerprint of itself in its metadata. While the two still match,
nobody has changed the file, and a newer lesson may replace it.
"""

import hashlib
import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.lessons import lessons
from course_lib.publish import editions
from course_lib.publish.build import to_text

KEY = "regression_course"


@dataclass
class Outcome:
    """The names of the files that a copy added, updated, or kept although a newer lesson exists."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    behind: list[str] = field(default_factory=list)


def copy(folder: Path, edition: str, beside: bool = False) -> Outcome:
    """Bring `folder` up to date. `beside` puts newer lessons next to the ones someone changed."""
    for path in sorted(folder.glob("*.ipynb")):
        if (held := _stamp(_read(path)).get("edition", edition)) != edition:
            raise ValueError(
                f"{folder} holds the {held} edition ({path.name}), and a folder holds one edition. "
                f"Name another folder for the {edition} edition, or pass --edition {held}."
            )
    fresh = {one.notebook.name: editions.edition(one, edition) for one in lessons()}
    folder.mkdir(parents=True, exist_ok=True)
    outcome = Outcome()
    for name, notebook in fresh.items():
        newest = _fingerprint(json.loads(to_text(notebook)))
        notebook.metadata[KEY]["fingerprint"] = newest
        path = folder / name
        neighbour = path.with_suffix(f".new-{newest[:6]}.ipynb")
        theirs = _read(path)
        delivered = _stamp(theirs).get("fingerprint")
        if not path.exists():
            outcome.added.append(_write(path, to_text(notebook)))
        elif newest in (delivered, _fingerprint(theirs)):
            continue
        elif delivered == _fingerprint(theirs):
            outcome.updated.append(_write(path, to_text(notebook)))
        elif not neighbour.exists():
            if beside:
                outcome.added.append(_write(neighbour, to_text(notebook)))
            else:
                outcome.behind.append(name)
    return outcome


def _read(path: Path) -> dict[str, Any]:
    """A notebook's JSON. A file that is missing or damaged reads as empty, and so as changed."""
    try:
        notebook = json.loads(path.read_bytes())
        return notebook if isinstance(notebook["metadata"][KEY], dict) else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _stamp(notebook: dict[str, Any]) -> dict[str, Any]:
    return notebook.get("metadata", {}).get(KEY, {})


def _fingerprint(notebook: dict[str, Any]) -> str:
    """A hash of everything in the notebook but the course's own stamp."""
    content = notebook | {"metadata": notebook.get("metadata", {}) | {KEY: None}}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _write(path: Path, text: str) -> str:
    """Write the whole file or none of it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(text.encode())
        draft.replace(path)
    return path.name
