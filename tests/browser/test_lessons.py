"""Every lesson reads well unrun, and runs from top to bottom, in real JupyterLab."""

import shutil

import pytest

from course_lib.lessons import lessons
from tests.course.helper import stored_pictures

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_lesson_shows_pictures_then_runs_with_no_error_or_outside_request(lab, screen, lesson):
    stored = lesson.notebook.read_text("utf-8")
    shutil.copy(lesson.notebook, lab.folder)
    screen.switch_to(lesson.notebook.name)
    pictures = ".jp-OutputArea-output img[alt][src^='data:image/png']"
    count = f'document.querySelectorAll("{pictures}").length'
    screen.page.wait_for_function(f"{count} === {stored_pictures(lesson)}")
    assert screen.problems() == []

    screen.run_all()
    assert screen.problems() == []
    assert screen.page.locator(".explorer").count() == stored.count('"Explorer: ')
    assert screen.page.locator("mjx-merror").count() == 0
    assert screen.page.locator(".jp-InputPrompt:text-matches('^\\\\[[ *]\\\\]')").count() == 0
