"""A check does nothing to the learner's files, data or screen that their own code does not do."""

import builtins
import os
import re
import shutil

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from IPython import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from traitlets.config import Config

from course_lib import LinearRegression
from course_lib.practice import catalogue, check, trials
from course_lib.practice.exercises import Function
from course_lib.practice.slips import limits, search
from course_lib.practice.slips.editable import editable
from tests.practice.helper import define

WRONG_MSE = """
{above}
def mse(y_true, y_pred{more}):
    errors = y_true * y_pred
    if {condition}:
        {statement}
    return np.mean(errors**2)
"""
# An edited comparison enters the first branch, and an argument in place of `SAVE` the second.
each_condition = pytest.mark.parametrize("condition", ["len(errors) < 0", "SAVE"])


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 30)


def checked(statement, condition="True", above="", more="", **notebook):
    source = WRONG_MSE.format(above=above, more=more, condition=condition, statement=statement)
    feedback = check("mse", define(source, "mse", SAVE=False, os=os, shutil=shutil, **notebook))
    assert feedback.status == "incorrect"
    return feedback


@each_condition
@pytest.mark.parametrize(
    ("statement", "above", "more"),
    [
        ("np.savetxt('notes.csv', errors)", "", ""),
        ("os.remove('notes.csv')", "", ""),
        ("open('notes.csv', 'w').close()", "", ""),
        ("errors.tofile('notes.csv')", "", ""),
        ("import os as np2; np2.remove('notes.csv')", "", ""),
        ("from os import remove; remove('notes.csv')", "", ""),
        ("mean('notes.csv', errors)", "mean = np.savetxt", ""),
        ("tools[0]('notes.csv', errors)", "tools = [np.savetxt]", ""),
        ("save('notes.csv', errors)", "", ", save=np.savetxt"),
        ("save('notes.csv', errors)", "", ", *, save=np.savetxt"),
        ("keep(errors)", "def keep(e): np.savetxt('notes.csv', e)", ""),
        ("keep(errors)", "keep = (lambda f: lambda e: f('notes.csv', e))(np.savetxt)", ""),
        ("os.remove('notes.csv')", "def wrap(f): return lambda y, p: f(y, p)\n@wrap", ""),
        ("disk[:] = 0", "disk = np.memmap('notes.csv')", ""),
        ("table.to_csv('notes.csv')", "import pandas; table = pandas.Series([1])", ""),
    ],
)
def test_a_branch_that_the_learner_never_takes_leaves_their_file_alone(
    statement, above, more, condition, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text("mine")
    checked(statement, condition, above, more)
    assert (tmp_path / "notes.csv").read_text() == "mine"


def test_file_names_are_not_swapped(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("mine")
    checked("shutil.copy('a', 'b'); open('b', 'w').close()")
    assert (tmp_path / "a").read_text() == "mine"


@each_condition
@pytest.mark.parametrize(
    "statement",
    [
        "table.drop(columns='a', inplace=True)",
        "del table['a']",
        "table.clip(5, 6, inplace=True)",
        "model.fit([[0], [1]], [5, 0])",
        "np.negative(kept, out=kept)",
        "nested['kept'][0][:] = 0",
        "default.fill(0)",
        "elsewhere()",
        "np.pi = 3",
    ],
)
def test_the_notebooks_values_are_left_alone(statement, condition):
    table, kept = pd.DataFrame({"a": [1.0, 2.0]}), np.array([1.0, 2.0])
    model = LinearRegression().fit([[0], [1]], [0, 1])
    elsewhere = define("def f(): kept.fill(0)", "f", kept=kept)
    notebook = {"table": table, "kept": kept, "model": model, "nested": {"kept": (kept,)}}
    checked(statement, condition, more=", default=kept", elsewhere=elsewhere, **notebook)
    assert table["a"].tolist() == kept.tolist() == [1, 2]
    assert model.coef_ == pytest.approx([1]) and np.pi > 3


@each_condition
def test_a_list_in_a_cell_of_a_table_is_left_alone(condition):
    cell = [1]
    checked("column.iloc[0].append(2)", condition, column=pd.Series([cell]))
    assert cell == [1]


def test_the_line_is_still_found_through_aliases_helpers_and_decorators():
    helper = define("def f(e): return root(e * e)", "f", root=np.sqrt)
    above = "def wrap(f): return lambda y, p: f(y, p)\n@wrap"
    feedback = checked("errors = size(errors)", above=above, size=helper)
    assert feedback.evidence.startswith("line 5: errors = y_true * y_pred")


def test_every_right_answer_in_numpy_may_be_edited_and_its_copy_is_right():
    other_library = re.compile("pandas|scipy|sklearn|statsmodels")
    for exercise in catalogue.exercises().values():
        if isinstance(exercise, Function) and not other_library.search(exercise.solution):
            for right in exercise.reference, *exercise.alternatives:
                assert (found := editable(right)), exercise.id
                assert trials.Attempt(exercise, found.copy({})).correct, exercise.id


def test_input_never_prompts(monkeypatch):
    prompts = []
    monkeypatch.setattr(builtins, "input", prompts.append)
    assert "`input` during a check" in checked("input('Go on?')").diagnosis
    input("Afterwards it works again.")
    assert prompts == ["Afterwards it works again."]


def test_no_figure_is_shown_or_left_open(monkeypatch):
    shown, before = [], plt.get_fignums()
    monkeypatch.setattr(plt, "show", lambda: shown.append("figure"))
    checked("plt.figure(); plt.show()", plt=plt)
    assert (shown, plt.get_fignums()) == ([], before)


def test_nothing_is_displayed_in_a_notebook():
    InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    try:
        with capture_output() as shown:
            checked("display('an error')", display=display)
            display("afterwards")
    finally:
        InteractiveShell.clear_instance()
    assert [one.data["text/plain"] for one in shown.outputs] == ["'afterwards'"]


def test_a_loop_that_fills_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(trials, "MEGABYTES", 20)
    source = (
        "import time\ndef f(y, p):\n    kept = []\n    while True:\n"
        "        kept.append(np.ones(200_000))\n        time.sleep(0.005)"
    )
    assert "MB of memory, so it was stopped" in check("mse", define(source, "f")).diagnosis


@pytest.mark.parametrize(
    "step", ["np.ones((n, n))", "np.eye(n)", "np.arange(n)[:, None] - np.arange(n)"]
)
def test_a_copy_is_stopped_before_it_makes_a_huge_table(step):
    copy = editable(define(f"def f(n): return {step}", "f")).copy({})
    assert copy(3).shape == (3, 3)
    with pytest.raises(limits.Runaway):
        copy(6000)
