"""What holds for every explorer in `explorers.NAMES`."""

import json
import re
import traceback
from xml.etree import ElementTree

import pytest

from course_lib import explorers

every_explorer = pytest.mark.parametrize("name", explorers.NAMES)


def assert_sound(ex):
    """The frame is drawn and readable, or a sentence written for the purpose says why not."""
    if ex.error:
        where = traceback.extract_tb(ex.error.__traceback__)[-1]
        on_purpose = "course_lib" in where.filename and where.line.startswith("raise ValueError")
        if not on_purpose:
            raise ex.error
        assert ex.message
    assert ex.readout or ex.message
    assert not re.search(r"\b(nan|inf)\b", ex.summary, re.IGNORECASE)
    json.dumps([ex.frame, ex.stills], allow_nan=False)
    for svg in ex.frame["lives"]:
        ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{svg}</svg>')


def looks(ex):
    return ex.frame["lives"], ex.stills, ex.readout


@every_explorer
def test_every_control_goes_to_its_ends_and_reset_undoes_it(name):
    ex = getattr(explorers, name)()
    assert ex.error is None
    assert ex.controls
    start = looks(ex)
    changed = False
    for label, control in ex.controls.items():  # earlier controls stay at their last end
        for value in control.ends():
            assert_sound(ex.set(label, value))
            changed |= looks(ex) != start
    assert changed
    for label, control in ex.controls.items():
        assert_sound(ex.set(label, control.ends()[0]))
    ex.reset()
    assert ex.readout == start[2]
    assert ex.error is None


@every_explorer
def test_one_output_holds_the_widget_and_a_described_picture(name):
    ex = getattr(explorers, name)()
    bundle = ex._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert len(ex.description) > 40
    assert bundle["text/html"].startswith('<img alt="')
    assert bundle["text/plain"] == f"Explorer: {ex.description}"
