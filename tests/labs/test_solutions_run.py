"""Each lab runs from top to bottom with its solutions."""

import pytest

from course_lib.lessons import lessons
from course_lib.practice import catalogue
from course_tools.authoring.build import execute
from course_tools.authoring.editions import edition

each_lab = pytest.mark.parametrize(
    "lab", [one for one in lessons() if one.is_lab], ids=lambda lab: f"lab{lab.number}"
)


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
