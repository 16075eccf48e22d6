"""Read learners' folders and hand-in files, taking nothing in them on trust.

No link is followed, nothing is unpacked under a name that it chose, and every read is bounded.
"""

import os
import stat
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from course_lib.lessons import folder
from course_lib.practice import record
from course_tools.classroom.hand_in import PREFIX

Listing: TypeAlias = Iterator[tuple[str, Callable[[], IO[bytes]]]]  # names, and how to open each

MB = 1_000_000
MOST_RECORD, MOST_NOTEBOOK, MOST_IN_ALL = 2 * MB, 25 * MB, 200 * MB
MOST_NOTEBOOKS, MOST_FOLDERS, DEEPEST = 300, 2000, 8
CAREFULLY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def find(paths: list[Path], out: Path) -> list[tuple[str, Path]]:
    """Each learner's name and source. A folder that is not a course stands for what it holds."""
    found: list[Path] = []
    for path in (Path(os.path.abspath(path)) for path in paths):
        if not os.path.lexists(path):
            raise ValueError(f"There is no folder or file {path}.")
        inside = [] if _is_one_learners(path) else sorted(path.glob("[!.]*"))
        inside = [one for one in inside if os.path.isdir(one) or one.suffix.lower() == ".zip"]
        found += [one for one in map(_course, inside or [path]) if one != out.absolute()]
    seen: Counter[str] = Counter()
    named = []
    for path in dict.fromkeys(found):
        name = path.parent.name if path.name == folder.USUAL else path.name
        name = path.stem.removeprefix(PREFIX) if path.suffix.lower() == ".zip" else name
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] += 1
        named.append((name, path))
    return sorted(named)


def _is_one_learners(path: Path) -> bool:
    signs = (path / name for name in (folder.MARKER, record.NAME, folder.USUAL))
    if path.name == folder.USUAL or os.path.islink(path) or not os.path.isdir(path):
        return True
    return any(map(os.path.lexists, signs)) or any(path.glob("*.ipynb"))


def _course(path: Path) -> Path:
    """A home stands for the course folder in it."""
    is_home = not os.path.islink(path) and os.path.lexists(path / folder.USUAL)
    return path / folder.USUAL if is_home else path


def contents(path: Path, problems: list[str]) -> Iterator[tuple[str, bytes]]:
    """The record and the notebooks, by name. Whatever goes wrong is added to `problems`."""
    room, count = MOST_IN_ALL, 0
    try:
        if path.is_symlink():
            raise ValueError("it is a link")
        for name, opener in _in_folder(path) if path.is_dir() else _in_archive(path):
            if not (name == record.NAME or name.endswith(".ipynb")):
                continue
            if (count := count + 1) > MOST_NOTEBOOKS or room < 0:
                raise ValueError(f"it passes {MOST_NOTEBOOKS} notebooks or {MOST_IN_ALL // MB} MB")
            most = MOST_RECORD if name == record.NAME else MOST_NOTEBOOK
            try:
                with opener() as stream:
                    room -= len(data := stream.read(most + 1))
                if len(data) > most:
                    raise ValueError(f"it is larger than {most // MB} MB")
            except Exception as error:  # zipfile and zlib raise many kinds
                problems.append(f"{name[:100]} was not read: {_reason(error)}.")
            else:
                yield name, data
    except Exception as error:
        problems.append(f"Reading {path.name} stopped: {_reason(error)}.")


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)[:100].rstrip(".")


def _open_plain(path: str, directory: int | None, owner: int) -> IO[bytes]:
    if stat.S_ISLNK(os.lstat(path, dir_fd=directory).st_mode):
        raise ValueError("it is a link")
    stream = os.fdopen(os.open(path, os.O_RDONLY | CAREFULLY, dir_fd=directory), "rb")
    facts = os.fstat(stream.fileno())
    if not stat.S_ISREG(facts.st_mode) or (facts.st_nlink > 1 and facts.st_uid != owner):
        stream.close()
        raise ValueError("it is not an ordinary file of this learner's")
    return stream


def _in_folder(top: Path) -> Listing:
    """Where the system allows, each folder is held open, so none can turn into a link meanwhile."""
    os.scandir(top).close()  # walking is silent about a folder that may not be read
    walk = os.fwalk(top) if hasattr(os, "fwalk") else ((*step, None) for step in os.walk(top))
    owner = top.lstat().st_uid
    for count, (place, folders, names, held) in enumerate(walk):
        if count >= MOST_FOLDERS:
            raise ValueError(f"it has more than {MOST_FOLDERS:,} folders")
        inside = PurePosixPath(*Path(place).relative_to(top).parts)
        wanted = (name for name in folders if name[0] != "." and name != folder.EARLIER)
        folders[:] = sorted(wanted) if len(inside.parts) < DEEPEST else []
        for name in sorted(names, key=lambda name: (name != record.NAME, name)):
            path = name if held is not None else os.path.join(place, name)
            yield str(inside / name), partial(_open_plain, path, held, owner)


def _in_archive(path: Path) -> Listing:
    def open_member(member: ZipInfo) -> IO[bytes]:
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
            raise ValueError("it is packed in a way that hand-in does not use")
        return archive.open(member)

    with _open_plain(str(path), None, path.lstat().st_uid) as stream:
        if os.fstat(stream.fileno()).st_size > MOST_IN_ALL:
            raise ValueError(f"it is larger than {MOST_IN_ALL // MB} MB")
        with ZipFile(stream) as archive:
            for name, member in {one.filename: one for one in archive.infolist()}.items():
                yield name, partial(open_member, member)
