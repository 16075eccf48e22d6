"""What holds for every explorer in `explorers.NAMES`."""

import json
import re
from xml.etree import ElementTree

import pytest

from course_lib import explorers
from course_lib.explorers.kit import Explorer, Trouble

every_explorer = pytest.mark.parametrize("name", explorers.NAMES)


def assert_sound(ex):
    """The frame is drawn and readable, or a sentence written for the purpose says why not."""
    if ex.error and not isinstance(ex.error, Trouble):
        raise ex.error
    assert ex.readout or ex.message
    assert not re.search(r"\b(nan|inf)\b", ex.summary, re.IGNORECASE)
    json.dumps([ex.frame, ex.stills], allow_nan=False)
    for svg in ex.frame["lives"]:
        ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{svg}</svg>')


def looks(ex):
    return ex.frame["lives"], ex.stills, ex.readout


def dead_controls(ex):
    """Those that change nothing, neither at the start nor with any other control at an end."""

    def acts(label):
        before = looks(ex)
        for value in ex.controls[label].ends():
            assert_sound(ex.set(label, value))
            if looks(ex) != before:
                return True
        return False

    def acts_after_another(label):
        for other, control in reversed(ex.controls.items()):
            for value in control.ends() if other != label else []:
                ex.reset().set(other, value)
                if acts(label):
                    return True
        return False

    return [
        name
        for name in ex.controls
        if not (ex.reset() and (acts(name) or acts_after_another(name)))
    ]


def test_one_dead_control_among_live_ones_is_found():
    with Explorer("A switch, a slider that needs it, and two controls that do nothing.") as ex:
        ex.ax.set(xlim=(0, 1), ylim=(0, 1))
        size, on = ex.slider("size", 0, 1), ex.toggle("on")
        ex.button("idle"), ex.handle(ex.ax, "loose", 0, 0)
        ex.draw(lambda: ex.show("size", size.value if on.value else None))
    assert dead_controls(ex) == ["idle", "loose"]


@every_explorer
def test_every_control_acts_and_goes_to_its_ends_and_reset_undoes_it(name):
    ex = getattr(explorers, name)()
    assert ex.error is None
    assert ex.controls
    start = looks(ex)
    assert dead_controls(ex) == []
    for label, control in ex.controls.items():  # earlier controls stay at their last end
        for value in control.ends():
            assert_sound(ex.set(label, value))
    for label, control in ex.controls.items():
        assert_sound(ex.set(label, control.ends()[0]))
    assert looks(ex.reset()) == start


@every_explorer
def test_one_output_holds_the_widget_and_a_described_picture(name):
    ex = getattr(explorers, name)()
    bundle = ex._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert len(ex.description) > 40
    assert bundle["text/html"].startswith('<img alt="')
    assert bundle["text/plain"] == f"Explorer: {ex.description}"
