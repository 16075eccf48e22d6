"""Writing files safely: whole or not at all, and with text that stays text."""

import os
import re
import shutil
from pathlib import Path
from typing import Any


def inert(value: Any) -> Any:
    """A value for a CSV file. Text that a spreadsheet would run as a formula gets a ' first.

    >>> inert("=1+1"), inert(-1)
    ("'=1+1", -1)
    """
    is_formula = isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]", value)
    return f"'{value}" if is_formula else value


def write_whole(path: Path, data: bytes) -> None:
    """Write a draft, then rename it: a kill or a full disk leaves the old file or the new.

    Writers of one file must take turns, because they share the draft's name.
    """
    path = path.resolve()  # through a link, which stays a link
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
