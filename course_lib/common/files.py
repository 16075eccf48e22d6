"""Write files safely: never half a file, and no CSV cell that runs as a formula."""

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
    """Write a temporary file, then rename it, so that a crash leaves the old file or the new.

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
