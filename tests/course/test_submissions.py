"""Telling whose work is where, in folders as instructors really get them."""

from zipfile import ZipFile, ZipInfo

import pytest

from course_lib.practice import record
from course_lib.practice.record_format import History, Try
from course_tools.classroom import safe_reading, submissions


def history(*days):
    result = History()
    for day in days:
        result.add("exercises", "mse", Try(False, when=f"2030-01-{day:02}"))
    return result.text()


def lay_out(top, files):
    """Each zip holds a record with tries on the days given, and is dated by the last of them."""
    for name, days in files.items():
        (path := top / name).parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".zip":
            with ZipFile(path, "w") as archive:
                archive.writestr(ZipInfo(record.NAME, (2030, 1, days[-1], 0, 0, 0)), history(*days))
        else:
            path.write_text(history(*days))


MOODLE = "Zoë O'Neil_81_assignsubmission_file"


@pytest.mark.parametrize(
    ("files", "counted"),
    [
        ({"hand-in-a.zip": [1], "hand-in-b.zip": [2], "loose.ipynb": []}, {"a": 0, "b": 1}),
        ({"hand-in-a.zip": [1], "hand-in-b.zip": [2], record.NAME: [1]}, {"a": 0, "b": 1}),
        ({"hand-in-a.zip": [1], "hand-in-a (1).zip": [1, 2]}, {"a": 1}),
        ({"hand-in-a.zip": [1, 2], "hand-in-a (1).zip": [1]}, {"a": 0}),
        ({"hand-in-user.zip": [3], "hand-in-user (1).zip": [2]}, {"user": 0, "user (2)": 1}),
        (
            {f"{MOODLE}/hand-in-user.zip": [1], "bo/hand-in-user.zip": [1]},
            {"Zoë O'Neil": 0, "bo": 1},
        ),
        ({f"{MOODLE}_hand-in-x.zip": [1], f"{MOODLE}_hand-in-y.zip": [2]}, {"Zoë O'Neil": 1}),
        (
            {
                "leeann_12_345_hand-in-user.zip": [1],
                "leeann_LATE_12_399_hand-in-user-1.zip": [2],
                "leeann_13_346_hand-in-user.zip": [1],
            },
            {"leeann": 1, "leeann (2)": 2},
        ),
    ],
)
def test_each_learner_is_found_once_with_their_newest_file(tmp_path, files, counted):
    lay_out(tmp_path, files)
    found = submissions.find([tmp_path])
    expected = {name: tmp_path / list(files)[place] for name, place in counted.items()}
    assert {one.name: one.source for one in found.submissions} == expected
    others = found.strays + [path for one in found.submissions for path in one.superseded]
    assert sorted([*others, *expected.values()]) == sorted(tmp_path / name for name in files)


def read_zip(path, names):
    with ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(name, name)
    problems = []
    return dict(safe_reading.contents(path, problems)), problems


def test_a_course_folder_zipped_by_hand_gives_its_own_record_and_no_backups(tmp_path):
    names = [f"c/old/{record.NAME}", f"c/{record.NAME}", "c/02.ipynb", "__MACOSX/c/._02.ipynb"]
    names += ["c/earlier-versions/x/02.ipynb", "c/.ipynb_checkpoints/02.ipynb", "c/hand-in.json"]
    files, problems = read_zip(tmp_path / "ann.zip", names)
    assert files == {record.NAME: names[1].encode(), "c/02.ipynb": b"c/02.ipynb"} and not problems


@pytest.mark.parametrize("inside", ["hand-in.zip", record.NAME])
def test_a_zip_of_a_whole_class_is_refused_with_what_to_do(tmp_path, inside):
    files, problems = read_zip(tmp_path / "all.zip", [f"ann/{inside}", f"bo/{inside}"])
    assert not files and "Unzip it first" in problems[0]
