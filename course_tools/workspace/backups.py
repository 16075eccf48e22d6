"""Keep a file, byte for byte, before anything replaces it."""

from datetime import datetime
from itertools import count
from pathlib import Path

from course_lib.common.files import write_whole
from course_lib.lessons.folder import EARLIER


def keep(folder: Path, path: Path, data: bytes, when: datetime) -> Path:
    """Store what a file of the course folder held, under the time. Returns where it went."""
    name = f"{when:%Y-%m-%d_%H.%M.%S}"
    shelves = (folder / EARLIER / (name if n == 1 else f"{name}_{n}") for n in count(1))
    places = (shelf / path.relative_to(folder) for shelf in shelves)
    kept = next(place for place in places if not place.exists())
    kept.parent.mkdir(parents=True, exist_ok=True)
    write_whole(kept, data)
    return kept
