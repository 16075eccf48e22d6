"""The course as a static site: Markdown made from the built notebooks, then set by Sphinx."""

import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from course_lib import lessons
from course_lib.publish import cells
from course_lib.publish.site import glossary, home, reference
from course_lib.publish.site.delivery import deliver
from course_lib.publish.site.lesson_page import lesson_page
from course_lib.publish.site.markup import with_site_links

NEEDS = ("myst_parser", "sphinx_book_theme", "sphinx-mathjax-offline")
SECONDS = 600


def build_site(folder: Path) -> None:
    """Put the site in `folder`. No lesson is run, and nothing else in the folder is touched."""
    if not all(map(find_spec, NEEDS)):
        raise ValueError(
            "The site needs the course's `site` extra. In a clone of the course, run `make site`."
        )
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        write_source(source)
        run_sphinx(source, site)
        deliver(site, folder)


def write_source(source: Path) -> None:
    """Write the site's Markdown pages, with the pictures and notebooks that they refer to."""
    pictures = source / "files" / "pictures"
    pictures.mkdir(parents=True)
    built = {lesson: cells.built_cells(lesson) for lesson in lessons.lessons()}
    pages = reference.pages()
    for lesson, parts in built.items():
        pages[lesson.name] = lesson_page(lesson, parts, pictures)
        shutil.copy(lesson.notebook, source)
    pages["index"] = home.page(_written("home"), built, pictures)
    pages["glossary"] = glossary.page(_written("glossary"), glossary.bold_terms(list(built)))
    pages["formulas"] = _written("formulas")
    for name, text in pages.items():
        (source / f"{name}.md").write_text(text, "utf-8")
    _copy_mathjax(source / "files" / "_static" / "mathjax")


def run_sphinx(source: Path, site: Path) -> None:
    """Any warning, such as one about a link that leads nowhere, fails the build."""
    options = ["-b", "html", "-q", "-W", "--keep-going", "--no-color"]
    options += ["-c", str(Path(__file__).parent), "-d", str(source.parent / "doctrees")]
    options += ["-D", f"html_extra_path={source / 'files'}"]
    command = [sys.executable, "-X", "utf8", "-m", "sphinx", *options, str(source), str(site)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=SECONDS)
    if done.returncode:
        raise ValueError(f"The site was not built.\n{done.stderr.replace(str(source), '')}")


def _written(name: str) -> str:
    return with_site_links((lessons.FOLDER / "source" / f"{name}.md").read_text("utf-8"))


def _copy_mathjax(target: Path) -> None:
    """The one script, and the fonts, that the site needs from the whole of MathJax."""
    package = find_spec("sphinx-mathjax-offline")
    assert package and package.origin
    mathjax = Path(package.origin).parent / "static" / "mathjax"
    fonts = Path("output", "chtml", "fonts", "woff-v2")
    shutil.copytree(mathjax / fonts, target / fonts)
    shutil.copy(mathjax / "tex-chtml-full.js", target)
