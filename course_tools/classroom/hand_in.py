"""The one file that a learner gives their instructor."""

import io
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from course_lib.common.files import write_whole
from course_lib.lessons import folder
from course_lib.practice import record

PREFIX = "hand-in-"


def hand_in(course: Path, name: str) -> tuple[Path, list[str]]:
    """Pack a course folder's notebooks and record. Returns the file, and the names inside it."""
    files = [course / record.NAME, *folder.files(course, ".ipynb")]
    files = [file for file in files if file.is_file() and not file.is_symlink()]
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(course))
    words = re.findall(r"\w+", name[:60]) or ["learner"]
    write_whole(path := course / f"{PREFIX}{'-'.join(words)}.zip", packed.getvalue())
    return path, archive.namelist()
