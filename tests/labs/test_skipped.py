"""A cell that crashes because an earlier step was left blank."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

from course_lib.practice import catalogue
from course_lib.practice.labs import skipped_steps

LINE = 'check("engel_line", ax)'


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    """Run a cell after three blank steps, and return what it shows."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setattr(skipped_steps, "_steps", [])
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell()
    monkeypatch.setattr(skipped_steps, "shell", lambda: shell)
    shell.run_cell("from course_lib import check")
    for id in "engel_read", "engel_line", "engel_residuals":
        step = catalogue.find("exercises", id)
        shell.run_cell(f"{step.stub}\n{step.check_call}")

    def shown(cell):
        capsys.readouterr()
        shell.run_cell(cell)
        return capsys.readouterr().out

    return shown


def test_the_blank_step_is_named_once_with_the_way_on(run):
    shown = run('budgets["food_francs"]')
    assert shown.count("needs `budgets` from step 1") == 1 and 'solution("engel_read")' in shown


def test_a_steps_own_blank_is_not_blamed_on_another_step(run):
    shown = run(f"ax.scatter(1, 2)\n{LINE}")
    assert "Give `ax` a value" in shown and "from step" not in shown


@pytest.mark.parametrize("cell", [f"1 / 0\n{LINE}", "budgets = {}\nbudgets[0]", "print(budgets)"])
def test_nothing_is_said_unless_a_blank_is_to_blame(run, cell):
    assert "blank" not in run(cell)
