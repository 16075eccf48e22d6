"""The live edition presents in jupyterlab-deck, and every slide fits 1280 x 720 once filled in."""

import nbformat
import pytest

from course_lib.lessons import lessons
from tests.browser.lab import PANEL
from tests.course.helper import filled_in

pytestmark = pytest.mark.browser

# Go to the slide of each of these cells, and report what cannot be seen.
VISIT = """async (starts) => {
    const notebook = window.jupyterapp.shell.currentWidget.content, faults = [];
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const until = async (ready) => {
        const deadline = performance.now() + 30000;
        do await frame(); while (!ready() && performance.now() < deadline);
        if (!ready()) throw new Error(`At cell ${notebook.activeCellIndex}, never ${ready}`);
    };
    for (const start of starts) {
        notebook.activeCellIndex = start;
        await until(() => notebook.activeCell.hasClass("jp-deck-mod-onscreen"));
        await until(() => !document.querySelector(".explorer[aria-busy=true]"));
        const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")];
        const view = cells[0].closest(".jp-WindowedPanel-outer");
        const top = cells[0].getBoundingClientRect().top;
        const bottom = cells.at(-1).getBoundingClientRect().bottom;
        const parts = cells.flatMap((cell) => [...cell.querySelectorAll(
            ".cm-scroller, .jp-OutputArea-output, .jp-MarkdownOutput")]);
        const fault = top < 0 || bottom > innerHeight ? `runs from ${top} to ${bottom}`
            : view.scrollHeight > view.clientHeight + 2 ? "scrolls"
            : parts.some((part) => part.scrollWidth > part.clientWidth + 2) ? "is too wide" : "";
        if (fault) faults.push(`${cells.map((c) => c.innerText).join().slice(0, 90)}: ${fault}`);
    }
    return faults;
}"""


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_every_slide_fits_with_its_code_filled_in_and_run(lab, screen, lesson):
    notebook, name = filled_in(lesson), f"live-{lesson.number}.ipynb"
    nbformat.write(notebook, lab.folder / name)
    screen.switch_to(name)
    screen.run_all()
    sources = screen.page.evaluate(f"{PANEL}.content.model.sharedModel.cells.map((c) => c.source)")
    assert not [source for source in sources if source.startswith("fill(")]

    starts = [i for i, cell in enumerate(notebook.cells) if "slideshow" in cell.metadata]
    screen.command("deck:start")
    try:
        assert screen.page.evaluate(VISIT, starts) == []
    finally:
        screen.command("deck:stop")
    assert screen.problems() == []
