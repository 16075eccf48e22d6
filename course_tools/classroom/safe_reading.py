"""Read the files in one learner's folder or zip, which may be damaged or made to do harm.

No link is followed, nothing is unpacked under a name that it chose, and every read is bounded.
"""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from course_lib.lessons import folder
from course_lib.practice import record
from course_tools.classroom.hand_in import MANIFEST

Listing: TypeAlias = Iterator[tuple[str, Callable[[], IO[bytes]]]]  # names, and how to open each

MB = 1_000_000
MOST_RECORD, MOST_NOTEBOOK, MOST_IN_ALL = 5 * MB, 25 * MB, 200 * MB
MOST_NOTEBOOKS, MOST_FOLDERS, DEEPEST = 300, 2000, 8
CAREFULLY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def contents(path: Path, problems: list[str], suffix: str = "") -> Iterator[tuple[str, bytes]]:
    """The name and bytes of the manifest, the record and each notebook, or those with a `suffix`.

    The record comes under its bare name, from the least deep folder that has one. The manifest
    counts only at the top of a zip: anywhere else, it is left over from an earlier hand-in.
    Whatever goes wrong is added to `problems`.
    """
    room, count, seen = MOST_IN_ALL, 0, set()
    try:
        if path.is_symlink():
            raise ValueError("it is a link")
        for name, opener in _in_folder(path) if path.is_dir() else _in_archive(path):
            bare = PurePosixPath(name).name
            name = bare if bare == record.NAME else name
            is_notebook = name.endswith(".ipynb") and not bare.startswith(".")
            is_manifest = name == MANIFEST and path.is_file()
            if not (is_notebook or is_manifest or name == record.NAME):
                continue
            if name in seen or not name.endswith(suffix):
                continue
            seen.add(name)
            if (count := count + 1) > MOST_NOTEBOOKS or room < 0:
                raise ValueError(f"it passes {MOST_NOTEBOOKS} notebooks or {MOST_IN_ALL // MB} MB")
            most = MOST_NOTEBOOK if is_notebook else MOST_RECORD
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


def made_at(path: Path) -> tuple[int, ...]:
    """The date and time of the newest file in a zip, or of a folder's record. () if unknown."""
    try:
        if path.is_dir():
            return time.localtime((path / record.NAME).lstat().st_mtime)[:6]
        with _open_archive(path) as archive:
            return max(member.date_time for member in archive.infolist())
    except Exception:  # `contents` says what is wrong with it
        return ()


def _is_read(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name not in (folder.EARLIER, "__MACOSX")


def _order(name: str) -> tuple[int, bool, str]:
    """Least deep first, and within a folder the manifest and the record before the notebooks."""
    return name.count("/"), name.endswith(".ipynb"), name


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
    """List a folder. Where possible each subfolder is held open, so it cannot become a link."""
    os.scandir(top).close()  # walking is silent about a folder that may not be read
    walk = os.fwalk(top) if hasattr(os, "fwalk") else ((*step, None) for step in os.walk(top))
    owner = top.lstat().st_uid
    for count, (place, folders, names, held) in enumerate(walk):
        if count >= MOST_FOLDERS:
            raise ValueError(f"it has more than {MOST_FOLDERS:,} folders")
        inside = PurePosixPath(*Path(place).relative_to(top).parts)
        wanted = (name for name in folders if _is_read(name))
        folders[:] = sorted(wanted) if len(inside.parts) < DEEPEST else []
        for name in sorted(names, key=_order):
            path = name if held is not None else os.path.join(place, name)
            yield str(inside / name), partial(_open_plain, path, held, owner)


@contextmanager
def _open_archive(path: Path) -> Iterator[ZipFile]:
    with _open_plain(str(path), None, path.lstat().st_uid) as stream:
        if os.fstat(stream.fileno()).st_size > MOST_IN_ALL:
            raise ValueError(f"it is larger than {MOST_IN_ALL // MB} MB")
        with ZipFile(stream) as archive:
            yield archive


def _in_archive(path: Path) -> Listing:
    def open_member(member: ZipInfo) -> IO[bytes]:
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
            raise ValueError("it is packed in a way that hand-in does not use")
        return archive.open(member)

    with _open_archive(path) as archive:
        members = {one.filename.replace("\\", "/"): one for one in archive.infolist()}
        names = [name for name in members if all(map(_is_read, name.split("/")[:-1]))]
        if _holds_a_class(names):
            raise ValueError("it holds other zip files or several courses. Unzip it first")
        for name in sorted(names, key=_order):
            yield name, partial(open_member, members[name])


def _holds_a_class(names: list[str]) -> bool:
    """Whether a zip is a download of many submissions, and not one learner's."""
    depths = [name.count("/") for name in names if PurePosixPath(name).name == record.NAME]
    if depths:
        return depths.count(min(depths)) > 1
    suffixes = {PurePosixPath(name).suffix.lower() for name in names}
    return ".zip" in suffixes and ".ipynb" not in suffixes
