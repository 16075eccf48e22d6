"""Explorers without matplotlib, pandas or SciPy say and show what they do with them."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from course_lib import datasets, explorers, metrics
from course_lib.explorers.web import capture, scenes


@pytest.fixture(scope="module")
def ask():
    command = [sys.executable, Path(__file__).with_name("in_the_page.py")]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as page:

        def ask(**message):
            print(json.dumps({"key": "only", **message}), file=page.stdin, flush=True)
            reply = json.loads(page.stdout.readline())
            assert "error" not in reply
            return reply

        yield ask


def example_scene(name):
    explorer = getattr(explorers, name)
    return scenes.write(
        name, explorer.complete().args if "complete" in vars(explorer) else [], {}, [], {}
    )


def some_inputs(views, random):
    """One input for each control, as the browser sends them, but for only three of many handles."""
    handles = [i for i, view in enumerate(views) if view["kind"] == "handle"]
    for i, view in enumerate(views):
        if view["kind"] == "slider":
            yield i, int(random.integers(view["stops"] + 1))
        elif view["kind"] == "choice":
            yield from ((i, option) for option in range(len(view["options"])))
        elif i not in handles[3:]:
            yield i, random.random(2).tolist() if i in handles else True


def words(frame):
    markup = "".join(frame["lives"])
    svg = ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{markup}</svg>')
    return sorted(text.text for text in svg.iter("text"))


def assert_alike(ours, theirs):
    assert not re.search(r"\b(nan|inf)\b", "".join(theirs["lives"]))
    for part in "description", "readout", "message", "trouble", "controls":
        assert theirs[part] == json.loads(json.dumps(ours[part]))
    assert words(theirs) == words(ours)


@pytest.mark.slow
@pytest.mark.parametrize("name", explorers.NAMES)
def test_the_page_gives_the_same_frames(name, ask):
    ex, first = getattr(explorers, name)(), ask(scene=example_scene(name))
    assert_alike(ex.frame, first["frame"])
    for ours, theirs in zip(ex.stills, first["stills"], strict=True):
        assert theirs["area"] == pytest.approx(ours["area"])
        assert words({"lives": theirs["svg"]}) == words({"lives": ours["svg"]})
    inputs = [*some_inputs(ex.frame["controls"], np.random.default_rng(0)), ("reset", None)]
    for count, one in enumerate(inputs):
        message = {"inputs": [one], "ticket": f"page {count}"}
        ex.receive(message)
        assert_alike(ex.frame, ask(**message)["frame"])


def test_marks_fall_where_matplotlib_puts_them(ask):
    ex, frame = explorers.descent_race(), ask(scene=example_scene("descent_race"))["frame"]
    for ax, live in zip(ex.axes, frame["lives"], strict=True):  # equal axes, and logarithmic ones
        batch = next(line for line in ex.panels.layers["live"] if line.axes is ax)
        x, y = ax.transData.transform(batch.get_xydata()).T
        expected = np.column_stack([x % ex.panels.width, ex.panels.height - y]).ravel()
        route = re.search(r'd="M([^"]*)" style="fill:none;stroke:#d55e00', live)[1]
        assert np.array(route.split(), float) == pytest.approx(expected, abs=0.06)


def cell(source, shows=False):
    output = {"output_type": "execute_result", "data": {"text/plain": "Explorer: A picture."}}
    return {"cell_type": "code", "source": source, "outputs": [output] * shows}


@pytest.mark.slow
def test_a_lesson_gives_its_data_its_state_and_the_visitors_function(ask):
    found = capture.scenes([
        cell("from course_lib import datasets, metrics\ncars = datasets.load('cars')[:50]"),
        cell("print(1)"),
        cell("metrics.mae??"),
        cell("def mae(y, p):\n    return ..."),
        cell("explorers.penalty_paths().set('method', 'lasso')", shows=True),
        cell("explorers.cost_surface(cars[['weight_lb']], cars['mpg'], cost=mae)", shows=True),
        cell("ex = explorers.cost_surface(cost=metrics.mae)\nex.set('weights', (0, 1))\nex", True),
        cell("1 / 0"),
    ])  # fmt: skip
    lasso = explorers.penalty_paths().set("method", "lasso")
    ask(scene=found[4])
    assert_alike(lasso.frame, ask(inputs=[(0, 0), ("reset", None)], ticket="a 1")["frame"])
    mapped = explorers.cost_surface(cost=metrics.mae).set("weights", (0, 1))
    assert_alike(mapped.frame, ask(scene=found[6])["frame"])

    assert "still blank" in ask(scene=found[5])["frame"]["message"]
    assert ask() == {}
    cars = datasets.load("cars")[:50]
    solved = explorers.cost_surface(cars["weight_lb"], cars["mpg"], cost=metrics.mae)
    assert_alike(solved.frame, ask(run="def mae(y, p): return np.abs(y - p).mean()")["frame"])


def test_what_a_scene_cannot_hold_is_refused():
    with pytest.raises(ValueError, match="defines with `def`"):
        scenes.write("cost_surface", [], {"cost": lambda y, p: 0}, [], {})
