"""The build's kernels and nbval's start even if another program takes the port chosen for them."""

import socket

import nbval.kernel
import pytest
from jupyter_client.connect import LocalPortCache
from nbformat import v4

from course_tools.authoring.build import execute
from course_tools.authoring.sockets import TRANSPORT

pytestmark = pytest.mark.skipif(TRANSPORT == "tcp", reason="this system has no socket files")


@pytest.fixture(autouse=True)
def every_port_is_taken_first(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as rival:
        port = rival.getsockname()[1]
        monkeypatch.setattr(LocalPortCache, "find_available_port", lambda self, ip: port)
        yield


def test_the_build_runs_a_lesson_and_its_folder_stays_empty():
    notebook = v4.new_notebook(cells=[v4.new_code_cell("import os; print(os.listdir())")])
    execute(notebook)
    assert notebook.cells[0].outputs[0].text == "[]\n"


def test_nbval_starts_its_kernel():
    kernel = nbval.kernel.RunningKernel(nbval.kernel.CURRENT_ENV_KERNEL_NAME)
    try:
        assert kernel.is_alive()
    finally:
        kernel.stop()
