"""The advice under a failed cell, in one live shell that keeps what earlier cells left."""

import json
import sys

import pytest
from IPython import InteractiveShell
from traitlets.config import Config

from course_tools.workspace import kernel_extension, last_place

CELLS = {
    "step": "def step(w):\n    return (w -",
    "scratch": "pritn(1)",
    "moved": "moved = step(1)",
    "shown": "print(moved)",
    "gone": "gone = 1\ndel gone",
    "uses_gone": "gone",
    "review": "asked = review()",
}
SAVED = [{"id": id, "cell_type": "code", "source": code} for id, code in CELLS.items()]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a cell by its id, and returns the advice that it got."""
    stamp = {"regression_course": {"edition": "learner", "lesson": "06"}}
    (file := tmp_path / "06.ipynb").write_text(json.dumps({"cells": SAVED, "metadata": stamp}))
    monkeypatch.setenv("JPY_SESSION_NAME", str(file))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("OMP_WAIT_POLICY", "PASSIVE")
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    said = []
    monkeypatch.setattr(kernel_extension, "RUNS", kernel_extension.Runs())
    monkeypatch.setattr(kernel_extension, "get_ipython", lambda: shell)
    monkeypatch.setattr(kernel_extension, "display", lambda advice: said.append(advice.data))
    kernel_extension.load_ipython_extension(shell)

    def run(id, code=None):
        said.clear()
        run.succeeded = shell.run_cell(code or CELLS[id], cell_id=id).success
        return "".join(said)

    return run


def test_advice_leads_to_the_first_cell_that_failed_and_never_in_a_circle(run):
    assert "must run first" in run("moved") and "must run first" in run("shown")
    assert run("step") == run("scratch") == ""
    assert "#cell-id=step" in run("moved") and "#cell-id=step" in run("shown")
    run("step", "def step(w):\n    return w - 1")
    assert run("moved") == run("shown") == "" and run.succeeded
    assert kernel_extension.RUNS.blocked == {}
    assert run("gone") == run("uses_gone") == ""


def test_review_needs_no_import(run):
    run("review")
    assert run.succeeded


def test_run_all_does_not_move_the_place():
    cells = [cell | {"execution_count": count} for count, cell in enumerate(SAVED, 1)]
    assert last_place.place_now(cells, None).cell == "review"
    assert last_place.place_now(cells, None, "moved").cell == "moved"
