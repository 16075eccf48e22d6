"""The tests that every step of every lab gets. For one lab, add `-k lab02b`."""

import ast
import re
from inspect import cleandoc

import pytest

from course_lib.lessons import lessons
from course_lib.practice import catalogue
from course_lib.practice.display import html
from course_lib.practice.labs import Challenge, Step
from course_tools.authoring.build import execute
from course_tools.authoring.editions import edition
from tests.labs.helper import attempt

STEPS = [item for item in catalogue.exercises().values() if isinstance(item, Step)]
ALLOWED = {"check", "hint", "solution", "quiz", "review", "progress", "datasets"}


def each(steps):
    """The pattern lab is in the quick suite, and stands for the rest."""
    marked = [pytest.param(s, marks=[pytest.mark.slow] * (s.lesson != "02b")) for s in steps]
    return pytest.mark.parametrize("step", marked, ids=lambda s: f"lab{s.lesson}-{s.id}")


each_lab = pytest.mark.parametrize(
    "lab", [one for one in lessons() if one.is_lab], ids=lambda lab: f"lab{lab.number}"
)


@each(STEPS)
def test_sound_routes_pass_and_each_mistake_gets_its_own_message(step):
    assert attempt(step, step.stub).status == "not_attempted"
    for code in step.solution, *step.alternatives:
        feedback = attempt(step, code)
        assert feedback.status == "correct", f"{feedback}\n\n{code}"
    said = []
    for cause, code, message in step.mistakes:
        feedback = attempt(step, code)
        assert (feedback.status, feedback.cause) == ("incorrect", cause), f"{feedback}\n\n{code}"
        assert feedback.diagnosis == message or not message
        said.append(feedback.diagnosis)
    assert len(set(said)) == len(said), "two mistakes share their words"


@each([step for step in STEPS if isinstance(step, Challenge)])
def test_each_of_three_marks_is_harder_than_the_last(step):
    results = [attempt(step, cleandoc(code)) for code in step.marks.values()]
    assert [result.diagnosis.count(", reached") for result in results] == [1, 2, 3]


@pytest.mark.parametrize("step", STEPS, ids=lambda s: f"lab{s.lesson}-{s.id}")
def test_step_is_complete_and_its_text_renders(step):
    assert len(set(step.hints)) >= 2 and step.alternatives and len(step.mistakes) >= 2
    assert max(map(len, step.solution.splitlines())) <= 100
    for text in step.prompt, step.reasoning, *step.hints, *(m.message for m in step.mistakes):
        assert not re.search(r"[\a\b\f\r\t\v]", text), "LaTeX needs a raw string"
        prose = re.sub(r"<code.*?</code>|\$\$.*?\$\$", "", html(text), flags=re.DOTALL)
        assert "$" not in prose, f'unpaired $ (for money, write "dollars"): {text}'


@each_lab
def test_the_standard_tools_do_the_work(lab):
    code = [part.text for part in lab.parts() if part.kind == "code"]
    code += [step.solution for step in catalogue.load(lab, "exercises").values()]
    for node in ast.walk(ast.parse("\n".join(code))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("course_lib"):
            assert node.module == "course_lib" and {n.name for n in node.names} <= ALLOWED
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "datasets":
            assert node.attr in ("path", "card")


@pytest.mark.slow
@each_lab
def test_solutions_edition_runs_clean_and_passes_every_check(lab):
    notebook = edition(lab, "solutions")
    execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    shown = [output.get("data", {}).get("text/plain", "") for output in outputs]
    assert sum(text.startswith("Correct.") for text in shown) == len(
        catalogue.load(lab, "exercises")
    )
