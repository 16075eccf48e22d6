"""One build of the site, shared by the tests of its files and those in the browser."""

import pytest

from course_lib.cli import main

ONE_BUILD = pytest.mark.xdist_group("site")
BYSTANDER = "A file that was here first."


def built_site(tmp_path_factory):
    """The site, in a sub-folder as on GitHub Pages, and beside a file that is not its own."""
    folder = tmp_path_factory.getbasetemp() / "pages" / "course"
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / "mine.txt").write_text(BYSTANDER)
        main(["site", str(folder)])
    assert (folder / "index.html").exists(), "The site did not build; `make site` says why."
    return folder
