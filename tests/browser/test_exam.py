import json

import pytest

from course_lib import lessons
from course_tools.workspace.delivery import delivered

pytestmark = pytest.mark.browser


def test_a_link_in_the_result_opens_its_section(lab):
    from tests.browser.lab import write_notebook

    (folder := lab.folder / "exam").mkdir()
    (folder / "mine.ipynb").write_text(json.dumps(delivered(lessons.lesson("15"), "learner")))
    write_notebook(
        folder / "exam.ipynb",
        "%env COURSE_PROGRESS=on\nfrom course_lib import check, mark_exam",
        'check("exam_garden", 290)',
        "mark_exam(finished=True)",
    )
    tab = lab.open("exam/exam.ipynb")
    tab.run_all()
    assert not tab.problems()
    tab.page.get_by_role("link", name="Lesson 15: A mediator").click()
    tab.page.wait_for_function("""() => [...document.querySelectorAll('h2')].some((heading) => {
        const {top, height} = heading.getBoundingClientRect();
        const inView = height && top > 0 && top < innerHeight;
        return inView && heading.textContent.startsWith('A mediator');
    })""")
    tab.close()
