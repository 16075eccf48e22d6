"""One build of the site, shared by the tests of its files and those in the browser."""

import os
from pathlib import Path

import pytest

from course_tools.cli import main

ONE_BUILD = pytest.mark.xdist_group("site")


def built_site(tmp_path_factory):
    """The site, in a sub-folder as on GitHub Pages. SITE=build/site names one already built."""
    if "SITE" in os.environ:
        return Path(os.environ["SITE"]).resolve()
    folder = tmp_path_factory.getbasetemp() / "pages" / "course"
    if not folder.exists():
        folder.mkdir(parents=True)
        main(["site", str(folder)])
    assert (folder / "index.html").exists(), "The site did not build; `make site` says why."
    return folder
