"""All three editions run, and each holds what it should and nothing more."""

import pytest
from nbformat import v4, validate

from course_lib.lessons import lessons
from course_lib.practice import catalogue
from course_tools.authoring.editions import edition
from tests.course.helper import FORGET, filled_in

pytestmark = pytest.mark.slow
each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)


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
def test_live_edition_is_delivered_without_outputs(lesson):
    assert not any(cell.get("outputs") for cell in edition(lesson, "live").cells)
