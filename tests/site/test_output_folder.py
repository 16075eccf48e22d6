"""Building again tidies up after the last build, and after nobody else."""

import pytest

from course_tools.site.output_folder import RECORD, deliver


def holding(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.name != RECORD}


def test_only_the_last_builds_unchanged_files_are_replaced_or_removed(tmp_path):
    out = holding(tmp_path / "out", mine="mine")
    deliver(holding(tmp_path / "first", page="old", dropped="old", edited="old"), out)
    holding(out, edited="mine")
    deliver(holding(tmp_path / "second", page="new"), out)
    assert contents(out) == {"mine": "mine", "edited": "mine", "page": "new"}


def test_someone_elses_file_stops_the_delivery_before_anything_is_written(tmp_path):
    out = holding(tmp_path / "out", index="mine")
    with pytest.raises(ValueError, match="name another folder"):
        deliver(holding(tmp_path / "site", about="new", index="new"), out)
    assert contents(out) == {"index": "mine"}
