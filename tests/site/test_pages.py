"""What the built site holds."""

import re
import sys
import tempfile
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

import course_lib
from course_lib import lessons
from course_lib.practice import catalogue
from course_lib.publish.site import run_sphinx
from tests.site.helper import BYSTANDER, ONE_BUILD, built_site

pytestmark = [pytest.mark.slow, ONE_BUILD]
every_lesson = pytest.mark.parametrize("lesson", lessons.lessons(), ids=lambda one: one.number)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture(scope="module")
def pages(site):
    return {
        page.stem: BeautifulSoup(page.read_bytes(), "html.parser") for page in site.glob("*.html")
    }


def test_every_link_and_anchor_leads_somewhere_inside_the_site(site, pages):
    anchors = {f"{name}.html": {t["id"] for t in page(id=True)} for name, page in pages.items()}
    addresses = {
        (f"{name}.html", tag.name, tag.get("href") or tag.get("src"))
        for name, page in pages.items()
        for tag in page.select("[href], [src]")
    }
    assert len(addresses) > 500
    for page, tag, address in addresses:
        link = urlsplit(address)
        if link.netloc:
            assert tag == "a", f"{page} loads {address}"
            continue
        target = unquote(link.path) or page
        assert not target.startswith(("/", "..")) and (site / target).is_file(), (page, address)
        assert not link.fragment or unquote(link.fragment) in anchors[target], (page, address)


def test_no_path_of_this_machine_is_published(site):
    private = [str(lessons.FOLDER.parent), sys.prefix, f"{tempfile.gettempdir()}/"]
    for file in [*site.glob("*.*"), *site.glob("_static/*.js"), *site.rglob("*.ipynb")]:
        text = re.sub(rb"base64,[\w+/]+", b"", file.read_bytes())
        assert not [path for path in private if path.encode() in text], file.name


def test_the_folder_keeps_its_other_contents(site):
    assert (site / "mine.txt").read_text() == BYSTANDER


@every_lesson
def test_a_lesson_has_every_picture_and_its_notebook(site, pages, lesson):
    article = pages[lesson.name].article
    notebook = lesson.notebook.read_text("utf-8")
    assert len(article.select('img[alt]:not([alt=""])')) == notebook.count("<img ")
    assert article.text.count("In JupyterLab it is live") == notebook.count('"Explorer: ')
    download = site / article.select_one("a[download]")["href"]
    assert download.read_bytes() == lesson.notebook.read_bytes()
    card = pages["index"].select_one(f'.lessons a[href="{lesson.name}.html"]')
    assert bool(card.img) == ("<img " in notebook)


@every_lesson
def test_every_hint_solution_and_answer_is_there_and_folded(pages, lesson):
    article = pages[lesson.name].article
    parts = lesson.parts()
    exercises = [catalogue.exercises()[part.text] for part in parts if part.kind == "exercise"]
    for exercise, box in zip(exercises, article.select(".exercise"), strict=True):
        *hints, solution = box("details")
        assert len(hints) == len(exercise.hints)
        assert solution.pre.text.strip() == exercise.solution.strip()
    questions = [part for part in parts if part.kind == "quiz"]
    assert len(article.select(".quiz-output details")) == len(questions)
    assert not article.select("details[open]")


@every_lesson
def test_what_only_makes_sense_in_jupyterlab_is_left_out(pages, lesson):
    text = pages[lesson.name].article.text
    notes = [part.text.splitlines()[1] for part in lesson.parts() if part.kind == "teach"]
    noise = ["Not attempted.", 'quiz("', "ExercisesQuestions", "to make the picture live"]
    assert [words for words in [*noise, *notes, "Expect:", "$$", "{{ "] if words in text] == []


def test_the_reference_has_every_public_name_with_its_example(pages):
    listed = {tag["id"] for page in pages.values() for tag in page.select("dt.sig[id]")}
    for name in course_lib.__all__:
        assert f"course_lib.{name}" in listed or f"library-{name}" in pages
    assert {f"course_lib.solvers.{name}" for name in course_lib.solvers.__all__} <= listed
    assert {"course_lib.Ridge.predict", "course_lib.explorers.descent_path"} <= listed
    examples = [block.text for block in pages["library-metrics"].select(".highlight-pycon")]
    assert any(">>> mse(" in example for example in examples)


def test_a_broken_link_fails_the_build(tmp_path):
    (tmp_path / "source" / "files").mkdir(parents=True)
    (tmp_path / "source" / "index.md").write_text("# Home\n\n[Lost](12_lost.md)\n")
    with pytest.raises(ValueError, match="12_lost"):
        run_sphinx(tmp_path / "source", tmp_path / "site")
