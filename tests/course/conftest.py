import pytest


@pytest.fixture(autouse=True)
def no_running_servers(tmp_path, monkeypatch):
    """Keep the tests away from any JupyterLab that their user has running."""
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
