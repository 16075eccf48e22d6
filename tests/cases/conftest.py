from types import SimpleNamespace

import pytest

from course_lib.cases import practising


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """A learner's folder with progress on. Set `.cell` to run in a cell; `.restart()` restarts."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COURSE_PROGRESS", "on")
    state = SimpleNamespace(
        folder=tmp_path, cell="", restart=practising._submitted_since_start.clear
    )
    monkeypatch.setattr(practising, "running_cell", lambda request: state.cell)
    return state
