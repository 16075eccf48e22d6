"""Writing a file so that no crash can leave half of it."""

import os
import shutil
from pathlib import Path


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
