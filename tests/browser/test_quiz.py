"""Quizzes in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib.practice import catalogue, quiz, record
from course_lib.practice.record_format import History
from tests.browser.lab import write_notebook

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def test_a_quiz_is_answered_from_the_keyboard_and_shows_maths(lab):
    (folder := lab.folder / "quiz").mkdir()
    setup = "import os; os.environ['COURSE_PROGRESS'] = 'on'; from course_lib import quiz"
    cells = setup, "quiz('leverage_predict', 'line_through_means')"
    write_notebook(folder / "live.ipynb", *cells)
    tab = lab.open("quiz/live.ipynb", height=720)
    tab.run_all()
    choice, number = (tab.page.locator(".quiz-question").nth(place) for place in (0, 1))
    keyboard = tab.page.keyboard
    expect(choice.locator(".quiz-option math")).to_have_count(4)
    assert not (folder / record.NAME).exists()

    choice.get_by_role("button").first.focus()
    for place, option in enumerate(catalogue.find("questions", "leverage_predict").options):
        keyboard.press("Space" if place % 2 else "Enter")
        expect(choice).to_contain_text("Correct." if option.right else f"Not yet. {option.why}")
        if option.right:
            expect(choice.locator("p:has-text('Correct.') math")).to_have_count(2)
            assert choice.bounding_box()["height"] < 300  # leaves room on a slide
        keyboard.press("Tab")

    for _ in range(10):
        if number.get_by_role("textbox").evaluate("box => box === document.activeElement"):
            break
        keyboard.press("Tab")
    keyboard.type("35\n")
    expect(number).to_contain_text("the sign is not")
    keyboard.press("Home")
    keyboard.type("-\n")
    expect(number).to_contain_text("Correct. -35 kg.")
    done = History((folder / record.NAME).read_text()).entries("questions")
    assert [entry.done for entry in done.values()] == [True, True]
    expect(number.get_by_role("alert")).to_contain_text("Correct.")
    assert tab.problems() == []
    tab.close()


def test_a_quiz_reads_in_an_untrusted_notebook_that_has_not_run(lab):
    output = nbformat.v4.new_output("display_data", {"text/html": quiz("r2_meaning")._repr_html_()})
    write_notebook(path := lab.folder / "stored_quiz.ipynb", "quiz('r2_meaning')")
    notebook = nbformat.read(path, 4)
    notebook.cells[0].outputs = [output]
    nbformat.write(notebook, path)
    tab = lab.open(path.name)
    expect(tab.page.locator(".jp-OutputArea mjx-container").first).to_be_visible()
    answer = tab.page.get_by_text("is right.")
    expect(answer).to_be_hidden()
    tab.page.get_by_text("Show the answer").press("Enter")
    expect(answer).to_be_visible()
    tab.close()
