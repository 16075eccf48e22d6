"""Nothing of a learner's own data reaches an instructor, unless the learner asks."""

import json
from zipfile import ZipFile

import pytest
from nbformat import v4

from course_lib.practice import catalogue, record
from course_lib.practice.labs.plot_checks import Plot
from course_tools.classroom import privacy, results
from course_tools.cli import main
from tests.course.helper import released

SECRET = "ann@example.org"


def showing(**data):
    return v4.new_output("display_data", {kind.replace("_", "/"): v for kind, v in data.items()})


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course folder with the secret in every place that a learner's data can reach."""
    monkeypatch.setattr(results, "items", list)
    folder = released("learner", tmp_path / "my-course")
    for file in folder.glob("*.ipynb"):
        notebook = v4.reads(file.read_text("utf-8"))
        notebook.metadata["widgets"] = {"state": SECRET}
        for cell in notebook.cells:
            cell.metadata["added by an extension"] = SECRET
            cell.source = cell.source.replace("return ...", "return 4242")
            if cell.cell_type == "markdown":
                cell["attachments"] = {"rows.png": {"image/png": SECRET}}
                continue
            cell.source = cell.source.replace('TARGET = "', f'TARGET = "{SECRET}')
            cell.outputs = [
                v4.new_output("stream", text=SECRET),
                v4.new_output("error", ename="KeyError", evalue=SECRET, traceback=[SECRET]),
                showing(text_plain=f"Correct. {SECRET}", text_html=SECRET, image_png=SECRET),
            ]
        if file.name.startswith("11"):
            notebook.cells.append(v4.new_markdown_cell(f"The odd row is {SECRET}."))
        file.write_text(json.dumps(notebook))
    (folder / "diary.ipynb").write_text(
        v4.writes(v4.new_notebook(cells=[v4.new_code_cell(SECRET)]))
    )
    exam = {"marked": True, "answers": {"exam_line": {"right": False, "said": SECRET}}}
    (folder / record.NAME).write_text(json.dumps({"version": 2, "exam": exam}))
    return folder


def overview_of(source, out):
    assert main(["class", str(source), "--out", str(out)]) == 0
    return "".join(file.read_text("utf-8") for file in out.rglob("*") if file.is_file())


def test_a_hand_in_holds_the_work_and_none_of_the_learners_data(course, capsys):
    main(["hand-in", str(course), "--name", "ann"])
    with ZipFile(course / "hand-in-ann.zip") as archive:
        sent = "".join(name + archive.read(name).decode() for name in archive.namelist())
    assert "return 4242" in sent and SECRET not in sent and "diary" not in sent
    assert "diary.ipynb" in capsys.readouterr().out


def test_the_overview_shows_none_of_it_from_a_folder_or_a_released_hand_in(course, tmp_path):
    with ZipFile(old := tmp_path / "hand-in-ann.zip", "w") as archive:
        for file in course.iterdir():
            archive.write(file, file.name)
    for source in course, old:
        shown = overview_of(source, tmp_path / "out")
        assert "return 4242" in shown and "Correct." in shown
        assert SECRET not in shown and "diary" not in shown


def test_a_learner_can_ask_to_send_it_but_other_notebooks_still_stay(course, tmp_path):
    main(["hand-in", str(course), "--name", "ann", "--include-my-data"])
    shown = overview_of(course / "hand-in-ann.zip", tmp_path / "out")
    assert f"The odd row is {SECRET}" in shown and "diary" not in shown


@pytest.mark.parametrize(
    ("verdict", "drawn", "kept"), [("Correct.", 1, 1), ("Not yet.", 1, 0), ("Correct.", 2, 0)]
)
def test_a_plot_is_sent_only_if_the_check_has_passed_it(verdict, drawn, kept):
    steps = catalogue.exercises().values()
    step = next(one for one in steps if isinstance(getattr(one, "expect", None), Plot))
    outputs = [showing(text_plain=verdict), *[showing(image_png="picture")] * drawn]
    notebook = v4.new_notebook(cells=[v4.new_code_cell(step.check_call, outputs=outputs)])
    sent = privacy.without_own_data(notebook, "02b_lab.ipynb")
    assert json.dumps(sent).count("picture") == kept
    assert privacy.without_own_data(sent, "02b_lab.ipynb") == sent
