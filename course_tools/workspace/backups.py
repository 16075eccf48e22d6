"""Back up a learner's file, byte for byte, before anything replaces it."""

from datetime import datetime
from pathlib import Path

from course_lib.common.files import write_whole
from course_lib.lessons.folder import EARLIER


def keep(folder: Path, path: Path, data: bytes, when: datetime) -> Path:
    """Store `data`, which `path` held, in a subfolder named after `when`. Returns the backup."""
    name, within = f"{when:%Y-%m-%d_%H.%M.%S}", path.relative_to(folder)
    kept, attempt = folder / EARLIER / name / within, 1
    while kept.exists():
        attempt += 1
        kept = folder / EARLIER / f"{name}_{attempt}" / within
    kept.parent.mkdir(parents=True, exist_ok=True)
    write_whole(kept, data)
    return kept
