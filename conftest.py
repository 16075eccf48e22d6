"""Settings for every test, doctest and notebook; kernels inherit the environment."""

import os
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import settings

from course_tools.authoring.sockets import own_sockets

collect_ignore = ["notebooks/source"]

os.environ["COURSE_PROGRESS"] = "off"
# A fork may have released only some lessons, and the tests need them all.
os.environ["COURSE_RELEASED_FILE"] = str(Path(__file__).parent / "tests" / "released.txt")
for threads in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(threads, "1")  # the tests already run one to a core

settings.register_profile("course", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("course")


def pytest_configure(config):
    # nbval would look for this file from the working folder, which may be notebooks/.
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")

    # nbval has no option for its kernels' sockets.
    stack = ExitStack()
    config.add_cleanup(stack.close)
    sockets = stack.enter_context(own_sockets())
    nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, config=sockets)


def pytest_sessionstart(session):
    """The project template leaves a folder of results where nbval runs it. Remove this run's."""
    notebooks = session.config.rootpath / "notebooks"
    before = set(notebooks.glob("houses_results*"))

    def tidy():
        for folder in set(notebooks.glob("houses_results*")) - before:
            shutil.rmtree(folder)

    if not hasattr(session.config, "workerinput"):
        session.config.add_cleanup(tidy)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests are slow. In parallel runs, a notebook's cells stay together, on one kernel."""
    for item in items:
        if item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.slow)
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
