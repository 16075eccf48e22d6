import json
import re
from urllib.parse import unquote

import nbformat
import pytest
from nbclient import NotebookClient

from course_lib import check, hint, lessons, mark_exam, progress, solution
from course_lib.practice import catalogue, exam, record
from course_tools.authoring.editions import edition
from course_tools.authoring.sockets import own_sockets
from course_tools.workspace.copying import delivered

EXAM = lessons.lesson(exam.LESSON)
TASKS = catalogue.load(EXAM, "exercises")


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    monkeypatch.chdir(tmp_path)
    return tmp_path / record.NAME


def test_every_task_names_sections_that_exist_and_rests_on_no_other():
    for task in TASKS.values():
        assert exam.TASKS[task].sections and not getattr(task, "using", "")
        assert "solution(" not in task.prompt
        for section in exam.TASKS[task].sections:
            number, _, heading = section.partition(": ")
            assert f"\n## {heading}\n" in lessons.lesson(number).source.read_text("utf-8"), section


def test_nothing_tells_right_from_wrong_until_the_marking():
    before = progress().message.splitlines()
    right, wrong = check("exam_line", 48), check("exam_line", 60)
    assert right == wrong and right.status == "handed_in"
    assert check("exam_twins", "A") == check("exam_twins", "B") == right
    new = [line for line in progress().message.splitlines() if line not in before]
    assert new == ["Exam: 2 answers handed in, to be counted once it is marked."]
    assert hint("exam_line").message == solution("exam_line").message == exam.NO_HELP
    assert "handed in 2 of" in mark_exam().message
    assert check("residual_by_hand", 0).status == "incorrect"


def test_the_progress_file_shows_no_verdict_until_the_marking(file):
    check("exam_line", 48), check("exam_cost", (8, 8))
    assert not re.search("right|The answer is|The mean is", file.read_text())
    mark_exam(finished=True)
    assert json.loads(file.read_text())["exam"]["1"]["result"]["exam_line"]["right"] is True


@pytest.mark.parametrize(("id", "answer"), [("exam_line", "48"), ("exam_twins", 2)])
def test_an_unreadable_answer_is_refused_with_its_reason(file, id, answer):
    feedback = check(id, answer)
    assert "quotes" in feedback.message and "not been handed in" in feedback.footer
    assert not file.exists()


def test_the_last_answer_counts_and_a_blank_takes_nothing_back():
    check("exam_line", 60), check("exam_line", 48), check("exam_line", ...)
    check("exam_cost", (8, 4)), check("exam_cost", (8, 8))
    result = mark_exam(finished=True)
    assert f"Marked: 1 of {len(TASKS)} tasks right" in result.message
    assert "The mean is best for squares only" in result.page
    assert "Other prices for a miss" in result.message
    assert "The least-squares line" not in result.message


def test_marking_opens_the_help_and_is_final():
    check("exam_line", 60)
    result = mark_exam(finished=True)
    assert not record.load()[0].entry("exercises", "exam_line").right_first
    assert "Hint" in hint("exam_line").message and "48" in solution("exam_line").message
    assert check("exam_line", 48).status == "correct"
    assert mark_exam() == mark_exam(finished=True) == result
    assert record.tries("exam_line") == 2


def test_a_blank_exam_cannot_be_marked():
    assert "nothing to mark" in mark_exam(finished=True).message
    assert hint("exam_line").message == exam.NO_HELP


@pytest.mark.parametrize(
    "stored", [7, {"answers": []}, {"answers": {"exam_line": 1}}, {"answers": "né"}]
)
def test_a_mangled_entry_counts_as_no_answers(file, stored):
    file.write_text(json.dumps({"version": 2, "exam": stored}))
    assert "nothing to mark" in mark_exam(finished=True).message
    assert check("exam_line", 48).status == "handed_in"


def test_a_skill_is_shown_only_when_all_its_tasks_are_right():
    check("exam_line", 48), check("exam_update", 2.44)
    check("exam_penalty", TASKS["exam_penalty"].right_option.letter), check("exam_cost", (8, 4))
    can, revisit = mark_exam(finished=True).message.split("What to revisit")
    assert re.findall("^- (.+)", can, re.MULTILINE) == ["explain how a model is fitted"]
    assert "suit the target (1 of 3 right)" in revisit and "is fitted" not in revisit


def test_a_skill_with_most_of_its_tasks_right_is_named_and_still_revisited():
    check("exam_line", 48), check("exam_update", 2.44), check("exam_cost", (8, 4))
    can, revisit = mark_exam(finished=True).message.split("What to revisit")
    assert can.strip().endswith("More often than not, you can:\n\n- explain how a model is fitted")
    assert "You have shown" not in can and "is fitted (2 of 3 right)" in revisit


def test_a_link_leads_to_its_heading_in_the_learners_renamed_copy(tmp_path):
    notebook = delivered(lessons.lesson("14"), "learner")
    (tmp_path / "my notes (2).ipynb").write_text(json.dumps(notebook))
    check("exam_line", 48)
    page = mark_exam(finished=True).page
    path, cell = re.search(r'href="([^"#]+)#cell-id=(\w+)">Lesson 14: Many', page).groups()
    (source,) = [one["source"] for one in notebook["cells"] if one["id"] == cell]
    assert unquote(path) == "my notes (2).ipynb"
    assert source.startswith("## Many tests")
    assert 'href="07_evaluation.ipynb"' in page


def run(cells, folder):
    """What a new kernel shows for these cells."""
    notebook = nbformat.v4.new_notebook(cells=cells)
    with own_sockets() as sockets:
        NotebookClient(notebook, config=sockets, timeout=300).execute(cwd=folder)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    return [output.get("data", {}).get("text/plain", "") for output in outputs]


@pytest.mark.slow
def test_run_all_on_the_blank_exam_marks_and_reveals_nothing(file):
    shown = run(edition(EXAM, "learner").cells, file.parent)
    assert sum(text.startswith("Not attempted") for text in shown) == len(TASKS)
    assert shown[-1].startswith("Not marked yet") and not file.exists()
    assert not re.search(r"hint\(|solution\(", " ".join(shown) + EXAM.notebook.read_text("utf-8"))


@pytest.mark.slow
def test_the_solutions_get_full_marks_in_a_later_kernel(file):
    shown = run(edition(EXAM, "solutions").cells, file.parent)
    assert sum(text.startswith("Handed in") for text in shown) == len(TASKS)
    marking = "from course_lib import mark_exam\nmark_exam(finished=True)"
    (result,) = run([nbformat.v4.new_code_cell(marking)], file.parent)
    assert result.startswith(f"Marked: {len(TASKS)} of {len(TASKS)}") and "revisit" not in result
