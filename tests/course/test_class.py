"""`hand-in` and `class`, on learners whose results are known, and on files that mean harm."""

import csv
import json
import os
import re
import shutil
import sys
from html.parser import HTMLParser
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import nbformat
import pytest

from course_lib import lessons
from course_lib.practice import catalogue, record
from course_lib.practice.record_format import History, Try
from course_tools.classroom import page_frame, results, safe_reading
from course_tools.cli import main
from tests.course.helper import released

NAME = "02_simple_linear_regression.ipynb"
EXAM_TASKS = ["exam_line", "exam_cost", "exam_twins"]
NASTY = '=1+1<script>alert(1)</script><img src="x" onerror="alert(1)">'
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


@pytest.fixture(autouse=True)
def one_lesson(monkeypatch):
    items = [("exercises", "mse"), ("exercises", "fit_line"), ("questions", "slope_units")]
    known = [results.Item(kind, catalogue.find(kind, id)) for kind, id in items]
    monkeypatch.setattr(results, "items", lambda: known)


def learner(home, *tries, code="return 4242"):
    folder, history = released("learner", home / "my-course"), History()
    text = (folder / NAME).read_text("utf-8")
    (folder / NAME).write_text(text.replace("return ...", json.dumps(code)[1:-1], 1), "utf-8")
    for one in tries:
        history.add(*one)
    (folder / record.NAME).write_text(history.text())
    return folder


def overview(out, *paths):
    assert main(["class", *map(str, paths), "--out", str(out)]) == 0
    with (out / "class.csv").open(encoding="utf-8-sig", newline="") as table:
        return (out / "index.html").read_text("utf-8"), list(csv.DictReader(table))


def everything(out):
    return b"".join(file.read_bytes() for file in out.rglob("*") if file.is_file())


def counts(page, id):
    """Done, stuck, not started and wrong at first, from an item's row."""
    row = page.split(f" {id}</small>")[-1].split("</tr>")[0]
    return [int(n) for n in re.findall(r"<td>(?:<details><summary>)?(\d+)<", row)]


def test_hand_in_holds_the_notebooks_and_the_record_and_no_data(tmp_path):
    folder = learner(tmp_path / "ann")
    for name in ["rents.csv", "earlier-versions/x/a.ipynb", ".ipynb_checkpoints/a.ipynb"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("private")
    for _ in range(2):
        assert main(["hand-in", str(folder), "--name", "../Zoë Ng"]) == 0
    with ZipFile(folder / "hand-in-Zoë-Ng.zip") as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
    assert set(held) == {"hand-in.json", record.NAME, *(f.name for f in folder.glob("*.ipynb"))}
    assert main(["hand-in", str(tmp_path / "typo")]) == 1


def test_the_overview_counts_what_learners_did_in_folders_and_hand_ins_alike(tmp_path):
    cause, _, message = catalogue.find("exercises", "mse").mistakes[0]
    slip = "exercises", "mse", Try(False, cause)
    right = "exercises", "mse", Try(True)
    homes = tmp_path / "home"
    learner(homes / "ann", slip, slip, ("questions", "slope_units", Try(False, option="kg")))
    learner(homes / "bo", slip, right)
    (learner(homes / "cy") / record.NAME).write_text('{"version":1,"exercises":{"mse":"done"}}')
    (learner(homes / "di") / record.NAME).write_text("{")
    (learner(homes / "ed") / record.NAME).unlink()
    (files := tmp_path / "handed in").mkdir()
    for home in homes.iterdir():
        main(["hand-in", str(home / "my-course"), "--name", home.name])
        (file := home / "my-course" / f"hand-in-{home.name}.zip").rename(files / file.name)

    for paths in [homes], homes.glob("*/my-course"), [files], files.iterdir():
        page, rows = overview(out := tmp_path / "out", *paths)
        assert counts(page, "mse") == [2, 1, 2, 2] and counts(page, "fit_line") == [0, 0, 5, 0]
        assert f"2: {message[:20]}" in page and "1 chose “kg”" in page and "self-reported" in page
        assert re.search("di</a>: The record of progress is damaged.*ed</a>: There is no", page)
        assert [(r["learner"], r["item"], r["status"], r["tries"]) for r in rows] == [
            ("ann", "mse", "stuck", "2"),
            ("ann", "slope_units", "stuck", "1"),
            ("bo", "mse", "done", "2"),
            ("cy", "mse", "done", "1"),
        ]
        assert all((out / link).exists() for link in re.findall('href="([^"#]+)', page))
        work = (out / "learners/001/index.html").read_text("utf-8")
        assert "return 4242" in work and 'id="lesson-02"' in work
        nbformat.validate(nbformat.read(out / "learners/001/001.ipynb", 4))


def test_learners_text_stays_text(tmp_path):
    tries = [
        ("exercises", id, Try(False, NASTY, option=NASTY, when=NASTY)) for id in ("mse", NASTY)
    ]
    folder = learner(tmp_path / "@ann&b", *tries, code=f"{NASTY}\ud800")
    _, rows = overview(out := tmp_path / "out", folder)
    assert len(rows) == 2 and not [v for row in rows for v in row.values() if v[:1] in ("=", "@")]
    tags = set()
    for page in out.rglob("*.html"):
        (parser := HTMLParser()).handle_starttag = lambda tag, _: tags.add(tag)
        parser.feed(page.read_text("utf-8"))
    assert "pre" in tags and not tags & {"script", "img"}


@posix_only
def test_no_link_is_followed_and_no_pipe_is_waited_on(tmp_path):
    other = learner(tmp_path / "other", ("exercises", "secret", Try(True)), code="secret")
    (folder := tmp_path / "home/ann/my-course").mkdir(parents=True)
    for name in (NAME, record.NAME):
        (folder / name).symlink_to(other / name)
    (folder / "inside").symlink_to(other)
    os.mkfifo(folder / "pipe.ipynb")
    (tmp_path / "home/bo").mkdir()
    (tmp_path / "home/bo/my-course").symlink_to(other)
    for paths in [tmp_path / "home"], tmp_path.glob("home/*/my-course"):
        page, _ = overview(out := tmp_path / "out", *paths)
        assert b"secret" not in everything(out)
        assert page.count("it is a link") == 3 and "not an ordinary file" in page


def test_a_hand_in_cannot_choose_paths_or_sizes_and_a_bad_one_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(safe_reading, "MOST_NOTEBOOK", safe_reading.MB)
    work = (learner(tmp_path / "ann") / NAME).read_bytes()
    (files := tmp_path / "in").mkdir()
    with ZipFile(files / "odd.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("../../../escaped.ipynb", work)
        archive.writestr("huge.ipynb", b" " * 3 * safe_reading.MB)
        archive.writestr("packed.ipynb", work, ZIP_BZIP2)
        archive.writestr("list.ipynb", "[1]")
        archive.writestr("cells.ipynb", '{"cells": [{"cell_type": "code", "source": 3}]}')
    with ZipFile(files / "many.zip", "w") as archive:
        for number in range(safe_reading.MOST_NOTEBOOKS + 1):
            archive.writestr(f"{number}.ipynb", '{"cells": []}')
    (files / "cut.zip").write_bytes(b"PK\x03\x04")
    page, _ = overview(tmp_path / "out", files)
    for words in ["larger than 1 MB", "packed in a way", "list.ipynb is not", "cells.ipynb is not"]:
        assert words in page
    assert "passes 300 notebooks" in page and "cut</a>: Reading" in page
    assert not list(tmp_path.rglob("escaped*"))


def test_the_exam_counts_as_it_was_handed_in_or_marked(tmp_path, monkeypatch):
    known = [results.Item("exercises", catalogue.find("exercises", id)) for id in EXAM_TASKS]
    monkeypatch.setattr(results, "items", lambda: known)
    states = lessons.FOLDER.parent / "tests/practice/released"
    shutil.copy(states / "5_tries.json", learner(tmp_path / "in/ann") / record.NAME)
    marked = History((states / "6_tries_marked.json").read_text())
    for id in EXAM_TASKS:
        marked.add("exercises", id, Try(True))  # the solution, pasted
    (learner(tmp_path / "in/bo") / record.NAME).write_text(marked.text())
    page, rows = overview(tmp_path / "out", tmp_path / "in")
    assert "2/27 handed in, not marked" in page
    assert "Sitting 1: 1 of 27 tasks right in the earlier exam" in page
    assert counts(page, "exam_line") == [1, 0, 0, 0] and counts(page, "exam_twins") == [0, 0, 2, 0]
    statuses = [row["status"] for row in rows if row["item"] == "exam_cost"]
    assert statuses == ["handed in", "stuck"]


def test_what_most_got_wrong_at_first_is_taught_again_first(tmp_path):
    corrected = [("questions", "slope_units", Try(right)) for right in (False, True)]
    learner(tmp_path / "in/ann", *corrected, ("exercises", "mse", Try(False)))
    learner(tmp_path / "in/bo", *corrected)
    page, _ = overview(tmp_path / "out", tmp_path / "in")
    assert page.index(" slope_units</small>") < page.index(" mse</small>")


def test_every_formula_in_a_question_is_typeset():
    for question in catalogue.questions().values():
        for words in [question.text, *results.Item("questions", question).options]:
            page = page_frame.course_text(words)
            assert "\\" not in page and 'class="math"' not in page, words
    assert "<msup>" in page_frame.course_text("$R^2$")


def test_the_overview_replaces_only_its_own_files(tmp_path, capsys):
    (out := tmp_path / "site").mkdir()
    (out / "index.html").write_text("mine")
    assert main(["class", str(learner(tmp_path / "ann")), "--out", str(out)]) == 1
    assert main(["class", str(tmp_path / "typo"), "--out", str(tmp_path / "new")]) == 1
    assert everything(out) == b"mine" and "typo" in capsys.readouterr().err
