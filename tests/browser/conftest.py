import os

import pytest


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """One JupyterLab and one Chromium for all the browser tests. Put notebooks in `lab.folder`."""
    give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
    from tests.browser.lab import CHROMIUM, running_lab

    if not CHROMIUM:
        give_up("The browser tests need Chromium, and there is no `chromium` on PATH.")
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def screen(lab):
    """One page of 1280 x 720 for the tests that go through every lesson. See `switch_to`."""
    from tests.browser.lab import write_notebook

    write_notebook(lab.folder / "blank.ipynb", "")
    return lab.open("blank.ipynb", width=1280, height=720)
