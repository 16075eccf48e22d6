"""Read the files in one learner's folder or zip, which may be damaged or made to do harm.

No link is followed, nothing is unpacked under a name that it chose, and every read is bounded.
"""

import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from course_lib.lessons import folder
from course_lib.practice import record
from course_tools.classroom.hand_in import MANIFEST

Opener: TypeAlias = Callable[[], IO[bytes]]
Listing: TypeAlias = Iterator[tuple[str, Opener]]  # names, and how to open each

MB = 1_000_000
MOST_RECORD, MOST_NOTEBOOK, MOST_IN_ALL = 5 * MB, 25 * MB, 200 * MB
MOST_NOTEBOOKS, MOST_FOLDERS, DEEPEST = 300, 2000, 8
MOST_FILES, OPENING_BYTES = 5000, 200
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
                _check_size(len(data), most)
            except Exception as error:  # zipfile and zlib raise many kinds
                problems.append(f"{name[:100]} was not read: {_reason(error)}.")
            else:
                yield name, data
    except Exception as error:
        problems.append(f"Reading {path.name} stopped: {_reason(error)}.")


def marked_files(path: Path, mark: bytes, problems: list[str]) -> Iterator[tuple[Path, bytes]]:
    """The path and bytes of each JSON file that holds `mark`, and of any other that opens with it.

    `path` is a file, a zip, or a folder of either. Whatever goes wrong is added to `problems`.
    """
    room = MOST_IN_ALL
    try:
        for count, (file, opener) in enumerate(_every_file(path, problems)):
            if count >= MOST_FILES or room < 0:
                raise ValueError(f"it passes {MOST_FILES:,} files or {MOST_IN_ALL // MB} MB")
            try:
                with opener() as stream:
                    data = stream.read(OPENING_BYTES)
                    if mark in data or file.suffix == ".json":
                        data += stream.read(MOST_RECORD)
                room -= len(data)
                if mark in data:
                    _check_size(len(data), MOST_RECORD)
                    yield file, data
            except Exception as error:  # zipfile and zlib raise many kinds
                problems.append(f"{file.name[:100]} was not read: {_reason(error)}.")
    except Exception as error:
        problems.append(f"Reading {path.name} stopped: {_reason(error)}.")


def _every_file(path: Path, problems: list[str]) -> Iterator[tuple[Path, Opener]]:
    """The files at a path that are not hidden. A zip is looked into, unless it is in a zip."""
    files: Iterable[tuple[Path, Opener]]
    if path.is_dir() and not path.is_symlink():
        files = ((path / name, opener) for name, opener in _in_folder(path))
    else:
        files = [(path, partial(_open_plain, str(path), None, path.lstat().st_uid))]
    for file, opener in files:
        if file.name.startswith("."):
            continue
        if file.suffix.lower() != ".zip":
            yield file, opener
            continue
        try:
            for name, member in _in_archive(file):
                if not PurePosixPath(name).name.startswith("."):
                    yield Path(f"{file}/{name}"), member
        except Exception as error:
            problems.append(f"{file.name[:100]} was not read: {_reason(error)}.")


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise ValueError(f"it is larger than {most // MB} MB")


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
        _check_size(os.fstat(stream.fileno()).st_size, MOST_IN_ALL)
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
