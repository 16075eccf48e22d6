"""Count the frames a second of every explorer on the site, and time how soon the first is live.

Run `python -m benchmarks.explorer_frames [SITE]`. It needs Chromium on PATH, and Node.js to build
the lessons' pages unless it is given the folder of a built site.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.explorer_speed import controls_of
from course_lib.lessons import lessons
from course_tools.site import build_site
from course_tools.site.local_server import serving
from tests.browser.lab import CHROMIUM, chromium

TAUGHT = [one for one in lessons() if '"Explorer: ' in one.notebook.read_text("utf-8")]
COUNT_ANSWERS = """
window.answers = 0;
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", () => window.answers++);
    }
};"""

# Move a control at every refresh of the screen, there and back in a second. A refresh counts as
# a frame if Python has answered since the one before. With no control, every refresh counts.
DRAG = """async (control) => {
    const refresh = () => new Promise(requestAnimationFrame);
    const start = await refresh();
    let frames = 0, seen = window.answers, now = start;
    while (now - start < 1000) {
        const there = now - start < 500;
        if (control?.type === "range") {
            control.value = control.max * (1 - Math.abs(now - start - 500) / 500);
            control.dispatchEvent(new Event("input"));
        } else if (control) {
            const keys = control.dataset.move === "x" ? ["Right", "Left"] : ["Up", "Down"];
            control.dispatchEvent(new KeyboardEvent("keydown", {key: "Arrow" + keys[+there]}));
        }
        now = await refresh();
        frames += !control || window.answers > seen;
        seen = window.answers;
    }
    return 1000 * frames / (now - start);
}"""


@contextmanager
def first_visit(browser: Any) -> Iterator[Any]:
    """A page in a browser that has nothing cached."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(COUNT_ANSWERS)
        yield context.new_page()


def measure(page: Any) -> tuple[float, list[tuple[str, float]]]:
    """The seconds until the first explorer is live, and each explorer's lowest frame rate."""
    waits, rates = [], []
    page.evaluate("MathJax.startup.promise.then(() => 0)")
    for holder in page.locator(".live-explorer").all():
        start = time.perf_counter()
        holder.evaluate("(node) => node.scrollIntoView({block: 'center', behavior: 'instant'})")
        page.wait_for_function("(n) => n.dataset.state === 'live'", arg=holder.element_handle())
        waits.append(time.perf_counter() - start)
        name = holder.evaluate("async (n) => (await (await fetch(n.dataset.scene)).json())[0]")
        each = []
        for control in controls_of(holder):
            each.append(control.evaluate(DRAG))
            holder.get_by_role("button", name="Reset").click()
            holder.locator(".explorer[aria-busy=false]").wait_for()
        if each:
            rates.append((name, min(each)))
    return waits[0], rates


def main(site: Path) -> None:
    waits, rates = [], []
    with serving(site) as address, chromium() as browser:
        print("| Lesson | Explorer | Frames a second |\n|---|---|--:|")
        for lesson in TAUGHT:
            with first_visit(browser) as page:
                page.goto(f"{address}/{lesson.name}.html")
                wait, found = measure(page)
            waits.append(wait)
            rates += found
            for name, rate in found:
                print(f"| {lesson.number} | `{name}` | {rate:.0f} |", flush=True)
        with first_visit(browser) as page:
            start = time.perf_counter()
            page.goto(address)
            page.wait_for_function("document.querySelector('[data-state=live]')")
            home, screen = time.perf_counter() - start, page.evaluate(DRAG)
    slowest, least = min(rates, key=lambda pair: pair[1])
    middle = median(rate for _, rate in rates)
    print(f"""
| | Aim | Measured |
|---|--:|--:|
| Frames a second, with nothing to draw | | {screen:.0f} |
| The median of {len(rates)} explorers | 60 | {middle:.0f} |
| The slowest, `{slowest}` | 30 | {least:.0f} |
| Seconds from scrolling to live, in the median lesson | 5 | {median(waits):.1f} |
| In the slowest lesson | 5 | {max(waits):.1f} |
| From asking for the home page to its live explorer | 5 | {home:.1f} |""")


if __name__ == "__main__":
    if not (CHROMIUM and (sys.argv[1:] or shutil.which("npm"))):
        print("The site was not timed: that needs `chromium` and `npm` on PATH.")
    elif sys.argv[1:]:
        main(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            build_site(Path(folder), [lesson.number for lesson in TAUGHT])
            main(Path(folder))
