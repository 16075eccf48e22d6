"""The progress file: what is done and what was tried. docs/practice.md gives its format."""

import json
import os
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

from course_lib.practice.display import code

NAME = "course-progress.json"
VERSION = 1
KINDS = ("exercises", "questions")
LOCK_SECONDS = 3

# Attempts that could not be written yet, for each file. They last until the kernel stops.
_unsaved: defaultdict[Path, dict[tuple[str, str], bool]] = defaultdict(dict)


class Damaged(Exception):
    """The file is not a progress file."""


class Newer(Exception):
    """A later version of the course wrote the file, so this one must not touch it."""


def location() -> Path:
    """The file beside the notebook, even if the notebook has changed directory since it began."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return Path(shell.starting_dir if shell else os.curdir).absolute() / NAME


def _switched_off() -> bool:
    return os.environ.get("COURSE_PROGRESS") == "off"


def _empty() -> dict[str, Any]:
    return {"version": VERSION} | {kind: {} for kind in KINDS}


def _read(file: Path) -> dict[str, Any]:
    try:
        record = json.loads(file.read_bytes())
    except FileNotFoundError:
        return _empty()
    except (ValueError, RecursionError) as error:
        raise Damaged from error
    if not isinstance(record, dict) or not isinstance(record.get("version"), int):
        raise Damaged
    if record["version"] > VERSION:
        raise Newer
    if not all(isinstance(record.setdefault(kind, {}), dict) for kind in KINDS):
        raise Damaged
    return record


def _write(file: Path, record: dict[str, Any]) -> None:
    """Write a draft, then rename it: a crash leaves the old file or the new, never half of one."""
    draft = file.with_name(f".{NAME}.draft")
    with draft.open("w", encoding="utf-8") as stream:
        stream.write(json.dumps(record, indent=1) + "\n")
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def _set_aside(file: Path) -> str:
    names = (file.with_suffix(f".damaged-{number}.json") for number in count(1))
    aside = next(name for name in names if not name.exists())
    file.rename(aside)
    return f"Your progress file was damaged. It is kept as `{aside.name}`, and a new one begins."


def _merge(record: dict[str, Any], attempts: dict[tuple[str, str], bool]) -> bool:
    """Add attempts to a record, never undoing "done". Says whether anything changed."""
    changed = False
    for (kind, id), done in attempts.items():
        if id not in record[kind] or (done and record[kind][id] != "done"):
            record[kind][id], changed = "done" if done else "tried", True
    return changed


def _synchronize(file: Path) -> tuple[dict[str, Any], str]:
    """The whole record, once unsaved attempts are written, and anything the learner should know."""
    from filelock import FileLock

    attempts, record, remark = _unsaved[file], _empty(), ""
    try:
        try:
            record = _read(file)
            if not _merge(record, attempts):
                attempts.clear()
                return record, remark
        except Damaged:
            pass  # dealt with below, under the lock
        with FileLock(file.with_name(f".{NAME}.lock"), timeout=LOCK_SECONDS):
            try:
                record = _read(file)  # again: another notebook may have written since
            except Damaged:
                remark = _set_aside(file)
            if _merge(record, attempts):
                _write(file, record)
            attempts.clear()
    except Newer:
        remark = f"`{NAME}` is from a newer version of the course. Update yours to save progress."
    except (OSError, NotImplementedError) as error:
        reason = code(getattr(error, "strerror", None) or "the file cannot be locked")
        remark += f" Progress cannot be saved in this folder ({reason}); it lasts until a restart."
    _merge(record, attempts)
    return record, remark.strip()


def save(kind: str, id: str, done: bool) -> str:
    """Record an attempt. Returns a remark for the learner, in Markdown, if there was trouble."""
    if _switched_off():
        return ""
    file = location()
    _unsaved[file][kind, id] = done or _unsaved[file].get((kind, id), False)
    return _synchronize(file)[1]


def load() -> tuple[dict[str, Any], str]:
    """The record, and a remark as for `save`."""
    return (_empty(), "") if _switched_off() else _synchronize(location())
