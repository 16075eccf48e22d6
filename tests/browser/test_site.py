"""The site in Chromium, served under a sub-path with nothing else to reach."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from course_lib.lessons import lesson, lessons
from tests.browser.lab import Tab
from tests.site.helper import ONE_BUILD, built_site

pytestmark = [pytest.mark.browser, ONE_BUILD]
PAGES = ["index", "glossary", "formulas", "library-data", *(one.name for one in lessons())]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = built_site(tmp_path_factory)
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.fixture(scope="module")
def phone(lab):
    context = lab.browser.new_context(viewport={"width": 360, "height": 740}, color_scheme="dark")
    context.set_default_timeout(90_000)
    yield Tab(context.new_page())
    context.close()


@pytest.fixture
def visit(phone, address):
    """Opens a page and waits for its maths. Afterwards, nothing may have failed to load."""
    failed = []
    phone.page.on("response", lambda reply: reply.status < 400 or failed.append(reply.url))

    def open_page(name, query=""):
        phone.page.goto(f"{address}/{name}.html{query}")
        phone.page.evaluate(
            "MathJax.startup.promise.then(() => document.fonts.ready).then(() => 0)"
        )
        return phone.page

    yield open_page
    assert failed + phone.script_errors + phone.outside_requests == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_shows_its_maths_and_pictures_and_fits_a_dark_phone(visit, name):
    seen = visit(name).evaluate("""() => {
        const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
        all('details').forEach((fold) => { fold.open = true });
        const cut = (box) => box.getBoundingClientRect().right > innerWidth + 1;
        return {
            theme: document.documentElement.dataset.theme,
            width: document.documentElement.scrollWidth,
            faults: [
                ...all('.math:not(:has(mjx-container))'),
                ...all(':is(mjx-merror, mjx-mtext[style*=red])'),
                ...all('img').filter((picture) => !picture.naturalWidth),
                ...all(':is(img, span.math, section > *)').filter(cut).filter(
                    (box) => !box.closest('table')),
            ].map((fault) => fault.outerHTML.slice(0, 200)),
        };
    }""")
    assert seen == {"theme": "dark", "width": 360, "faults": []}


def test_a_solution_opens_on_request(visit):
    solution = visit(lesson("02").name).locator(".exercise details:last-of-type").first
    assert not solution.locator("pre").is_visible()
    solution.locator("summary").click()
    assert solution.locator("pre").is_visible()


def test_the_menu_opens_on_a_phone_and_leads_to_a_lesson(visit):
    page = visit("glossary")
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-sidebar-primary a:visible", has_text=lesson("07").title).click()
    page.wait_for_url(f"**/{lesson('07').name}.html")


def test_search_finds_the_lesson_the_glossary_and_the_library(visit):
    page = visit("search", "?q=momentum")
    for name in (lesson("06").name, "glossary", "library-solvers"):
        page.wait_for_selector(f'#search-results a[href^="{name}.html"]')


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_one_page(visit, paper):
    assert len(re.findall(rb"/Type /Page\b", visit("formulas").pdf(format=paper))) == 1
