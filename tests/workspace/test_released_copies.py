"""Copies that the releases made are updated rightly, whatever another editor has done to them."""

import json
import tarfile
from functools import cache
from pathlib import Path

import nbformat
import pytest

from course_lib import lessons
from course_lib.lessons import folder, notebook_format
from course_tools.classroom import privacy
from course_tools.cli import main
from course_tools.workspace import copying
from tests.course.helper import released

delivered = cache(copying.delivered)


@pytest.fixture(params=["format 1", "format 2"])
def old_copy(request, tmp_path, monkeypatch):
    """A function that gives one lesson's file, in a folder that a release made."""
    course = tmp_path / "course"
    if request.param == "format 1":
        released("learner", course)
    else:  # lessons 02 and 11, byte for byte as `regression-course copy` made them at 3f4262f
        course.mkdir()
        with tarfile.open(Path(__file__).with_name("released_format_2.tar.xz")) as archive:
            for member in archive:
                (course / Path(member.name).name).write_bytes(archive.extractfile(member).read())

    def old_copy(number):
        monkeypatch.setattr(copying, "lessons", lambda: [lessons.lesson(number)])
        monkeypatch.setattr(copying, "delivered", delivered)
        return next(course.glob(f"{number}_*"))

    return old_copy


def load(file):
    return notebook_format.tidied(json.loads(file.read_bytes()))


def updated(file, notebook):
    notebook_format.stamp(notebook)["fingerprint"] = "out of date, even if the lesson is the same"
    file.write_text(json.dumps(notebook))
    assert main(["update", str(file.parent)]) == 0
    nbformat.validate(json.loads(file.read_bytes()))
    return load(file)["cells"]


def with_role(cells, role):
    return next(cell for cell in cells if notebook_format.role(cell).startswith(role))


def renumber(notebook):
    for place, cell in enumerate(notebook["cells"]):
        cell["id"] = f"{place:08x}"


def strip(notebook):
    for part in [notebook, *notebook["cells"]]:
        part["metadata"] = {}


@pytest.mark.parametrize("editors", [[], [renumber], [strip], [renumber, strip]])
def test_only_the_learners_work_is_carried_over(old_copy, editors):
    notebook = load(file := old_copy("02"))
    exercise = with_role(notebook["cells"], "exercise")
    exercise["source"] = answer = exercise["source"].replace("...", "4242")
    notebook["cells"][0]["source"] += "\n\nMy remark."
    own = nbformat.v4.new_code_cell("from math import *\nsqrt(my_number)", id="0badcafe")
    notebook["cells"].append(own)
    for editor in editors:
        editor(notebook)
    cells = updated(file, notebook)
    work = [cell for cell in cells if notebook_format.is_work(cell)]
    assert [cell["source"].endswith("My remark.") for cell in work] == [True, False, False]
    assert [(cell["cell_type"], cell["source"]) for cell in work[1:]] == [
        ("code", answer),
        ("code", own["source"]),
    ]
    today = delivered(lessons.lesson("02"), "learner")["cells"]
    assert [cell["id"] for cell in cells if len(cell["id"]) == 8] == [c["id"] for c in today]


def test_no_stored_output_stands_under_the_learners_own_file(old_copy):
    notebook = load(file := old_copy("11"))
    settings = with_role(notebook["cells"], "settings")
    settings["source"] = settings["source"].replace('datasets.path("houses")', '"rents.csv"')
    cells = updated(file, notebook)
    start = next(place for place, cell in enumerate(cells) if "rents.csv" in cell["source"])
    below = [cell for cell in cells[start:] if not notebook_format.role(cell).startswith("quiz")]
    assert len(below) > 10 and not any(cell.get("outputs") for cell in below)


def test_copy_leaves_a_stripped_lesson_with_work_and_offers_update(old_copy, capsys):
    notebook = load(file := old_copy("02"))
    with_role(notebook["cells"], "exercise")["source"] = "half = ("
    strip(notebook)
    file.write_text(before := json.dumps(notebook))
    assert main(["copy", str(file.parent)]) == 0
    assert file.read_text() == before and "An update is waiting" in capsys.readouterr().out


def test_a_notebook_that_borrows_a_few_cells_is_not_a_lesson(old_copy):
    notebook = load(file := old_copy("02"))
    strip(notebook)
    file.write_text(json.dumps(notebook | {"cells": notebook["cells"][:8]}))
    assert folder.read(file) is None


@pytest.mark.parametrize("edition", ["learner", "solutions", "live"])
def test_a_stripped_lessons_cells_tell_its_edition(tmp_path, edition):
    for file in released(edition, tmp_path / "course").iterdir():
        strip(notebook := load(file))
        renumber(notebook)
        stamp = notebook_format.stamp_from_cells(notebook["cells"])
        assert (stamp["lesson"], stamp["edition"]) == (file.name[:2], edition)


def with_project(file, name="rents.csv"):
    """The released capstone, with the learner's own file and, where it has a cell, conclusions."""
    notebook = load(file)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace(
            'FILE = datasets.path("houses")', f"FILE = {name!r}"
        )
        cell["source"] = cell["source"].replace('conclusions = """\n', 'conclusions = """\nGood.\n')
    notebook["cells"].append(nbformat.v4.new_markdown_cell("My own write-up."))
    return notebook


@pytest.mark.parametrize("editors", [[], [renumber, strip]])
def test_the_capstones_project_moves_into_the_template(old_copy, editors, capsys):
    notebook = with_project(file := old_copy("11"))
    has_conclusions = "Good." in json.dumps(notebook["cells"])
    for editor in editors:
        editor(notebook)
    lesson = "\n".join(cell["source"] for cell in updated(file, notebook))
    assert "19_project_template.ipynb, with your settings" in capsys.readouterr().out
    assert "My own write-up." in lesson and "Your project is now in" in lesson
    cells = load(template := file.with_name("19_project_template.ipynb"))["cells"]
    variables = {}
    for cell in filter(notebook_format.is_work, cells):
        exec(cell["source"], variables)
    assert (variables["FILE"], variables["GROUP"], variables["TIME"]) == ("rents.csv", None, None)
    assert variables.get("conclusions") == ("\nGood.\n" if has_conclusions else None)
    assert not any(cell.get("outputs") for cell in cells)

    updated(file, load(file))
    assert list(file.parent.glob("19_*")) == [template]
    for path in file, template:
        sent = json.dumps(privacy.without_own_data(load(path), "renamed.ipynb"))
        assert "FILE = 'rents" not in sent and "Good." not in sent and "My own" not in sent


def test_it_takes_an_unused_template_and_leaves_one_that_holds_work(old_copy):
    file = old_copy("11")
    template = file.with_name("19_project_template.ipynb")
    template.write_bytes(copying.as_bytes(delivered(lessons.lesson("19"), "learner")))
    first, second = with_project(file), with_project(file, "cars.csv")
    updated(file, first)
    updated(file, second)
    for path, name in (template, "rents"), (file.with_name(f"{template.stem}_2.ipynb"), "cars"):
        assert name in with_role(load(path)["cells"], "settings")["source"]
