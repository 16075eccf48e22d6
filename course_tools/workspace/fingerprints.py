"""Remember the fingerprints of today's lessons, so that `start` need not prepare them every day.

They are remembered with a hash of all that a lesson is prepared from, and are used only while that
hash is the same. The contents of files are hashed, since sizes and dates can miss a change.
"""

import hashlib
import json
import sys
from contextlib import suppress
from pathlib import Path

import course_lib
import course_tools
from course_lib.common.files import write_whole
from course_lib.lessons import FOLDER, folder

NAME = f"{folder.MARKER}.cache"
SOURCES = [FOLDER, Path(course_lib.__file__).parent, Path(course_tools.__file__).parent]


def sources_hash(edition: str) -> str:
    """A hash of the lessons, the course's code, and the versions of Python and of its packages."""
    packages = sorted(found.name for place in sys.path for found in Path(place).glob("*.dist-info"))
    digest = hashlib.sha256(repr([edition, sys.version, packages]).encode())
    for file in sorted({file for top in SOURCES for file in top.rglob("*")}):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(bytes(file) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def recall(course: Path, sources: str) -> dict[str, str]:
    """Each lesson's fingerprint, by its number. It is empty if the sources have changed."""
    try:
        return dict(json.loads((course / NAME).read_bytes())[sources])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def remember(course: Path, sources: str, fingerprints: dict[str, str]) -> None:
    """Store the fingerprints. If that fails, the next command is only slower."""
    with suppress(OSError):
        write_whole(course / NAME, json.dumps({sources: fingerprints}).encode())
