"""All three editions run, and each holds what it should and nothing more."""

import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbformat import v4, validate

from course_lib.lessons import lessons
from course_lib.practice import catalogue
from course_lib.publish.editions import edition
from course_lib.publish.rules import run_faults
from tests.course.helper import filled_in

pytestmark = pytest.mark.slow
each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
# A restart, without the wait for imports. Freezing spares %reset two slow collections.
FORGET = v4.new_code_cell("import gc; gc.freeze()\n%reset -f")


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    kernel = AsyncKernelManager()
    run_sync(kernel.start_kernel)(cwd=folder, extra_arguments=["--HistoryManager.enabled=False"])

    def run(cells):
        notebook = v4.new_notebook()
        notebook.cells = [FORGET, *cells]
        client = NotebookClient(notebook, kernel, timeout=120, store_widget_state=False)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()
        assert list(run_faults(notebook)) == []

    yield run
    run_sync(kernel.shutdown_kernel)(now=True)
    left = [path.name for path in folder.iterdir() if not path.match("houses_results*")]
    assert left == [], "only the capstone may leave a file behind"


def exercises(lesson):
    return [catalogue.exercises()[p.text] for p in lesson.parts() if p.kind == "exercise"]


def insisting(cells, lesson):
    """The cells, with a demand after each solved exercise that its check passes."""
    demanded = []
    for cell in cells:
        yield cell
        for one in exercises(lesson):
            if cell.source.endswith(one.check_call) or cell.source == f'fill("{one.id}")':
                demanded.append(one)
                yield v4.new_code_cell(f"assert {one.check_call}.status == 'correct'")
    assert demanded == exercises(lesson)


def text(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


@each_lesson
def test_solutions_run_and_pass_every_check(lesson, run):
    notebook = edition(lesson, "solutions")
    validate(notebook)
    run(insisting(notebook.cells, lesson))


@each_lesson
def test_live_edition_runs_filled_in(lesson, run):
    notebook = filled_in(lesson)
    validate(notebook)
    run(insisting(notebook.cells, lesson))


@each_lesson
def test_live_edition_runs_blank_with_a_restart_before_every_section(lesson, run):
    cells = []
    for cell in edition(lesson, "live").cells:
        cells += [FORGET, cell] if cell.source.startswith("## ") else [cell]
    run(cells)


def test_catch_up_keeps_what_the_instructor_typed(run):
    script = """
from course_lib.live import catch_up, fill
slope = 123
catch_up("02", "how-good-is-the-best-line")
assert slope == 123 and line(0) == intercept and "sk_model" not in globals()
fill("fit")
assert 0 < slope < 1
"""
    run([v4.new_code_cell(script)])


@each_lesson
def test_notes_and_solutions_are_in_the_solutions_edition_only(lesson):
    secrets = [
        p.text.splitlines()[1].partition(": ")[2] for p in lesson.parts() if p.kind == "teach"
    ]
    for one in exercises(lesson):
        secrets += [f"{one.solution.strip()}\n\n", one.reasoning]
    solutions = text(edition(lesson, "solutions"))
    others = text(edition(lesson, "learner")) + text(edition(lesson, "live"))
    assert [secret for secret in secrets if secret not in solutions] == []
    assert [secret for secret in secrets if secret in others] == []


@each_lesson
def test_live_edition_is_lean_and_each_section_starts_a_slide(lesson):
    live = edition(lesson, "live")
    for part in lesson.parts():
        assert not part.typed or f'# {part.prompt}\n# fill("{part.typed}")' in text(live)
    headings = [cell for cell in live.cells if cell.source.startswith("## ")]
    assert len(headings) == len({part.section for part in lesson.parts()} - {""})
    assert {cell.metadata.slideshow.slide_type for cell in headings} == {"slide"}
    assert not any(cell.get("outputs") for cell in live.cells)
