"""Move a finished site into a folder that may hold other things.

A list in the folder records each file of the last build, with its hash. Only a file that still
matches its entry is replaced or removed.
"""

import hashlib
import json
import shutil
from pathlib import Path

RECORD = ".site-files.json"


def deliver(site: Path, folder: Path) -> None:
    """Copy the site into the folder, and remove the files that only the last build had."""
    record = folder / RECORD
    before = json.loads(record.read_bytes()) if record.exists() else {}
    now = {f.relative_to(site).as_posix(): _hash(f) for f in site.rglob("*") if f.is_file()}
    present = {name: _hash(folder / name) for name in before | now if (folder / name).is_file()}
    for name in sorted(now.keys() & present.keys()):
        if present[name] not in (now[name], before.get(name)):
            raise ValueError(
                f"{folder / name} is not as an earlier build left it, and the site would replace "
                "it. Move that file, or name another folder."
            )
    shutil.copytree(site, folder, dirs_exist_ok=True)
    for name in before.keys() - now.keys():
        stale = folder / name
        if present.get(name) == before[name] and stale.resolve().is_relative_to(folder.resolve()):
            stale.unlink()
    record.write_text(json.dumps(now, indent=0, sort_keys=True), "utf-8")


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
