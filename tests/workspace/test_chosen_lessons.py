"""`--lessons` and released.txt: a folder holds the chosen lessons, and its links follow them."""

import json
import random
import re
from functools import cache

import nbformat
import pytest

from course_lib import lessons, progress, review
from course_lib.cases import choosing
from course_lib.lessons import choice, folder, links, notebook_format
from course_lib.lessons.choice import Choice
from course_lib.lessons.skills import SKILLS
from course_lib.practice import catalogue, record
from course_lib.practice.record_format import History, Try
from course_tools.cli import main
from course_tools.workspace import copying, fingerprints

SMALL = [lessons.lesson(number) for number in ("00", "01", "02", "02b")]
START, SECOND, THIRD, LAB = (lesson.notebook.name for lesson in SMALL)
TABLE = "| Lesson | Its question |"
delivered = cache(copying.delivered)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command on the folder `mine` of a small course, and return what it printed."""
    monkeypatch.setattr(copying, "lessons", lambda: SMALL)
    monkeypatch.setattr(copying, "delivered", delivered)
    monkeypatch.setattr(fingerprints, "sources_hash", lambda edition: edition)
    monkeypatch.setattr(choice, "RELEASED", tmp_path / "released.txt")

    def command(words, status=0):
        assert main([*words.split(), str(tmp_path / "mine")]) == status
        return "".join(capsys.readouterr())

    return command


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "mine"


def names(course):
    return sorted(file.name for file in course.glob("*.ipynb"))


def texts(file):
    return [cell.source for cell in nbformat.read(file, 4).cells]


def linked(file):
    return set(re.findall(r"\]\((\w+\.ipynb)", "".join(texts(file))))


def write_in_the_map(file, renumber=False):
    """Add a line to the cell with lesson 00's table, and a note with a link of the learner's."""
    notebook = nbformat.read(file, 4)
    for cell in (cell for cell in notebook.cells if TABLE in cell.source):
        cell.source += "\n\nMine."
    notebook.cells.append(nbformat.v4.new_markdown_cell("Ask about [this](09_notes.ipynb)."))
    for number, cell in enumerate(notebook.cells if renumber else []):
        cell.id = f"cell-{number}"
    nbformat.write(notebook, file)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("00-03", "00 00b 01 02 02b 03 03b"),
        ("3 – 4", "03 03b 04 04b 20"),
        ("1, 07b\n17", "01 07 07b 17"),
        ("11", "11 19"),
    ],
)
def test_a_lesson_brings_its_lab_and_the_notebooks_that_go_with_it(text, expected):
    numbers = sorted({"19", *lessons.titles()})
    assert [number for number in numbers if number in choice.typed(text)] == expected.split()


@pytest.mark.parametrize("text", ["04-00", "00-", "four", "all,02", "00-44", ","])
def test_a_bad_choice_is_refused_before_anything_is_written(run, mine, text):
    assert "lesson" in run(f"copy --lessons {text}", status=1)
    assert not mine.exists()


def test_every_link_of_the_course_can_be_hidden_and_restored_exactly():
    for lesson in lessons.lessons():
        for cell in notebook_format.tidied(json.loads(lesson.notebook.read_bytes()))["cells"]:
            hidden = links.only_to(set(), cell["source"])
            assert ".ipynb)" not in hidden and ".ipynb#" not in hidden
            assert links.restored(hidden) == cell["source"]
            assert notebook_format.as_delivered(cell | {"source": hidden})


def test_the_folder_remembers_its_choice_and_needs_no_lesson_prepared(run, mine, monkeypatch):
    run("copy --lessons 00-01")
    monkeypatch.setattr(copying, "delivered", lambda *_: pytest.fail("A lesson was prepared."))
    assert "Every lesson is up to date." in run("update")
    assert "is for lessons 00-01" in run("reset 02", status=1)
    assert names(mine) == [START, SECOND]
    assert linked(mine / START) == {START, "00b_lab_penguins.ipynb", SECOND}


@pytest.mark.parametrize("renumber", [False, True])
@pytest.mark.parametrize("command", ["copy", "update"])
def test_widening_restores_links_around_work_and_says_nothing_false(run, mine, command, renumber):
    run("copy --lessons 00")
    write_in_the_map(mine / START, renumber)
    saved_at = (mine / START).stat().st_mtime_ns
    said = run(f"{command} --lessons 00-02")
    assert "waiting" not in said and "Kept from" not in said and f"relinked {START}" in said
    assert THIRD in linked(mine / START) and "17_final_exam.ipynb" not in linked(mine / START)
    assert "09_notes.ipynb" in linked(mine / START)
    run(f"{command} --lessons all")
    whole = [cell["source"] for cell in delivered(SMALL[0], "learner")["cells"]]
    expected = [text + "\n\nMine." if TABLE in text else text for text in whole]
    assert texts(mine / START)[:-1] == expected
    assert (mine / START).stat().st_mtime_ns == saved_at


def test_a_real_update_and_a_wider_choice_at_once_cause_no_clash(run, mine):
    run("copy --lessons 00")
    write_in_the_map(mine / START)
    notebook = nbformat.read(mine / START, 4)
    notebook_format.stamp(notebook)["fingerprint"] = "of an earlier version"
    nbformat.write(notebook, mine / START)
    assert "waiting" in run("copy --lessons 00-01") and SECOND in linked(mine / START)
    assert "Kept from" not in run("update --lessons 00-02")
    assert len(texts(mine / START)) == len(notebook.cells)
    assert THIRD in linked(mine / START) and "17_final_exam.ipynb" not in linked(mine / START)


def test_narrowing_keeps_work_in_place_and_the_rest_in_the_backups(run, mine):
    run("copy")
    assert not (mine / choice.NAME).exists()
    notebook = nbformat.read(mine / LAB, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("mine = 1"))
    nbformat.write(notebook, mine / LAB)
    untouched = (mine / THIRD).read_bytes()
    run("update --lessons 00")
    assert names(mine) == [START, LAB] and texts(mine / LAB)[-1] == "mine = 1"
    assert [one.read_bytes() for one in (mine / folder.EARLIER).rglob(THIRD)] == [untouched]
    assert "Every lesson is up to date." in run("update")


def test_the_course_releases_lessons_unless_the_folder_has_its_own_choice(run, mine):
    choice.RELEASED.write_text("# week 1\n00\n", "utf-16")
    assert "Lessons 00, which the course has released" in run("copy") and names(mine) == [START]
    choice.RELEASED.write_text("00\r\n01 # week 2\r\n", "utf-8-sig")
    run("copy")
    assert names(mine) == [START, SECOND]
    assert "The course has released 00,01" in run("copy --lessons 00")
    choice.RELEASED.write_text("00-02")
    run("update")
    assert names(mine) == [START]
    run("update --lessons released")
    assert names(mine) == [START, SECOND, THIRD, LAB]
    choice.RELEASED.write_text("week 3")
    assert "released.txt: 'week 3' is not a choice" in run("update", status=1)


def test_the_release_does_not_hold_back_an_instructors_editions(run, mine):
    choice.RELEASED.write_text("00")
    run("copy --edition solutions")
    assert len(names(mine)) == len(SMALL)


def test_cases_come_only_from_the_chosen_lessons():
    history, chosen = History(), Choice.parse("00-04,07")
    for number in ("07", "09"):
        first = next(iter(catalogue.load(lessons.lesson(number), "exercises")))
        history.add("exercises", first, Try(True))
    assert (choosing.reached(history), choosing.reached(history, chosen)) == ("09", "07")
    drawn = [choosing.next_skills(history, "07", 1, random.Random(n), chosen) for n in range(50)]
    assert {SKILLS[skill].lesson for (skill,) in drawn} == {"03", "04", "07"}


def test_progress_and_review_leave_out_other_lessons_even_in_a_subfolder(run, mine, monkeypatch):
    run("copy --lessons 00-02")
    history = History()
    for number, right in ("02", True), ("07", False):
        for id in catalogue.load(lessons.lesson(number), "questions"):
            history.add("questions", id, Try(right, when="2020-01-01T00:00:00+00:00"))
    (mine / record.NAME).write_text(history.text())
    (mine / "week 1").mkdir()
    monkeypatch.chdir(mine / "week 1")
    monkeypatch.delenv("COURSE_PROGRESS")
    monkeypatch.setattr("IPython.get_ipython", lambda: None)

    def lessons_shown():
        rows = re.findall(r"^(\d\db?) ", progress().message, re.MULTILINE)
        return rows[-1], {question.lesson for question in review().questions}

    assert lessons_shown() == ("02b", {"02"}) and "Skills" not in progress().message
    run("copy --lessons 00-07")
    assert lessons_shown() == ("07b", {"07"}) and "6 untried" in progress().message
