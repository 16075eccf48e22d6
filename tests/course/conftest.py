import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbformat import v4

from course_tools.authoring.rules.outputs import run_faults
from course_tools.authoring.sockets import own_sockets
from tests.course.helper import FORGET


@pytest.fixture(autouse=True)
def no_running_servers(tmp_path, monkeypatch):
    """Keep the tests away from any JupyterLab that their user has running."""
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))


@pytest.fixture(scope="session")
def sockets():
    with own_sockets() as settings:
        yield settings


@pytest.fixture(scope="session")
def run(tmp_path_factory, sockets):
    folder = tmp_path_factory.mktemp("kernel")
    kernel = AsyncKernelManager(config=sockets)
    run_sync(kernel.start_kernel)(cwd=folder, extra_arguments=["--HistoryManager.enabled=False"])

    def run(cells):
        notebook = v4.new_notebook()
        notebook.cells = [FORGET, *cells]
        client = NotebookClient(notebook, kernel, timeout=120, store_widget_state=False)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()
        assert [(cell.source, fault) for cell in notebook.cells for fault in run_faults(cell)] == []

    yield run
    run_sync(kernel.shutdown_kernel)(now=True)
    left = [path.name for path in folder.iterdir() if not path.match("houses_results*")]
    assert left == [], "only the project template may leave a file behind"
