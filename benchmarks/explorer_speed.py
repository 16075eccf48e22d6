"""Time every explorer against `interact`, from input to painted frame, in one JupyterLab run.

Run `python -m benchmarks.explorer_speed [NAME ...]`. It needs Chromium on PATH.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from course_lib import explorers
from tests.browser.lab import CHROMIUM, running_lab, write_notebook

ROUNDS, MOVES = 3, 5  # each round visits every picture in turn, so that noise falls on all alike
BURST = 60  # inputs in the backlog check, about 4 ms apart

INTERACT = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from course_lib import explorers, solvers

random = np.random.default_rng(0)
x = random.uniform(0, 5, 100)
y = 1 + 2 * x + random.normal(size=100)
intercepts, slopes = np.linspace(-4, 6, 60), np.linspace(0, 4, 60)
costs = solvers.cost_surface(x, y, intercepts, slopes)

@interact(slope=(0.0, 4.0, 0.05))
def draw(slope=1.0):
    _, (left, right) = plt.subplots(1, 2, figsize=(8.2, 3.3))
    left.plot(x, y, "o")
    left.vlines(x, y, 1 + slope * x)
    left.plot([0, 5], [1, 1 + 5 * slope])
    right.contour(intercepts, slopes, costs)
    right.plot(1, slope, "o")
    plt.show()
"""

# Give a control some inputs. Returns the milliseconds from the last one to the painted answer.
TIME_INPUTS = """async (control, {turn, count}) => {
    const output = control.closest(".jp-Cell-outputArea");
    const explorer = control.closest(".explorer");
    const oldPicture = output.querySelector("img")?.src;
    const answered = () => explorer
        ? explorer.ariaBusy === "false"
        : ![undefined, oldPicture].includes(output.querySelector("img")?.src);
    let start;
    for (let i = turn; i < turn + count; i++) {
        await new Promise((done) => setTimeout(done, count > 1 ? 4 : 30 + 17 * Math.random()));
        start = performance.now();
        if (control.type === "range") {
            control.value = Math.round(control.max * ((0.618 * i) % 1));  // all over its range
            control.dispatchEvent(new Event("input"));
        } else {
            const keys = control.dataset.move === "y" ? ["Up", "Down"] : ["Right", "Left"];
            const key = "Arrow" + keys[(i >> 2) % 2];
            control.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        }
    }
    await new Promise((done, fail) => {
        setTimeout(() => fail(new Error("No answer in a minute.")), 60000);
        const watcher = new MutationObserver(() => answered() && done(watcher.disconnect()));
        watcher.observe(output, {subtree: true, childList: true, attributes: true});
    });
    await output.querySelector("img")?.decode();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def controls_of(picture: Any) -> list[Any]:
    """Every slider of an explorer, and one of its handles."""
    return (
        picture.locator("input[type=range]").all() + picture.locator(".ex-handle:visible").all()[:1]
    )


def measure(tab: Any, names: list[str]) -> tuple[dict[str, float], dict[str, float]]:
    """The median time of each picture's slowest control, and its lag after a burst of inputs."""
    shown = zip(names, tab.page.locator(".explorer").all(), strict=True)
    pictures = {name: picture for name, picture in shown if controls_of(picture)}
    controls = {"interact": [tab.page.locator(".noUi-handle")]}
    controls |= {name: controls_of(picture) for name, picture in pictures.items()}
    controls = {name: [c.element_handle() for c in found] for name, found in controls.items()}
    pictures["interact"] = tab.page.locator(".widget-interact")
    times: dict[str, list[float]] = defaultdict(list)
    lags = {}

    def moves(control: Any, first: int, count: int) -> list[float]:
        turns = range(first, first + count)
        return [control.evaluate(TIME_INPUTS, {"turn": turn, "count": 1}) for turn in turns]

    for lap in range(1, ROUNDS + 1):
        print(f"Round {lap} of {ROUNDS}", file=sys.stderr)
        for name, picture in pictures.items():
            picture.evaluate("(node) => node.scrollIntoView({block: 'center'})")
            tab.page.wait_for_timeout(150)
            if len(controls[name]) > 1:  # a few trial moves pick the slowest control
                controls[name] = [max(controls[name], key=lambda c: median(moves(c, 1, 3)))]
            (control,) = controls[name]
            times[name] += moves(control, lap * MOVES, MOVES)
            if lap == ROUNDS and name != "interact":
                lags[name] = control.evaluate(TIME_INPUTS, {"turn": 100, "count": BURST})
    return {name: median(values) for name, values in times.items()}, lags


def report(times: dict[str, float], lags: dict[str, float]) -> None:
    """Print a Markdown table, and the median and worst ratios."""
    ratios = {name: times["interact"] / times[name] for name in lags}
    print(f"| Picture | Input to paint, ms | Times faster | Lag after {BURST} quick inputs, ms |")
    print("|---|--:|--:|--:|")
    print(f"| `interact`, 100 points beside a contour | {times['interact']:.0f} | 1.0 | |")
    for name, ratio in ratios.items():
        print(f"| `{name}` | {times[name]:.0f} | {ratio:.1f} | {lags[name]:.0f} |")
    print(f"\nThe median explorer is {median(ratios.values()):.1f} times faster than interact,")
    print(f"and the slowest {min(ratios.values()):.1f} times.")


def main(names: list[str]) -> None:
    if not CHROMIUM:
        print("Explorers were not timed: there is no `chromium` on PATH.")
        return
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        cells = [f"explorers.{name}()" for name in names]
        all_live = f"from course_lib.explorers.kit import canvas\ncanvas.MOST_LIVE = {len(names)}"
        write_notebook(Path(folder, "speed.ipynb"), INTERACT, all_live, *cells)
        tab = lab.open("speed.ipynb")
        tab.run_all()
        if problems := tab.problems():
            raise SystemExit("\n".join(problems))
        report(*measure(tab, names))


if __name__ == "__main__":
    main(sys.argv[1:] or explorers.NAMES)
