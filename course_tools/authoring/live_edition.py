"""The live edition: a lesson's slides, as a notebook that jupyterlab-deck presents."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_lib.lessons import Lesson
from course_lib.lessons.notebook_format import add_tags
from course_tools.authoring import cells
from course_tools.authoring.slides import Slide, slides

# Shift+Enter goes on to the next cell. Without this one, it would turn the page on a new result.
REST = "<!-- The cursor rests here, while slide {} shows its result. -->\n\n---"
SIZE_TAGS = {"small": "slide-small", "smallest": "slide-least"}


def notebook(lesson: Lesson) -> NotebookNode:
    deck, faults = slides(lesson, cells.built_cells(lesson))
    lesson.refuse(faults)
    all_cells = []
    for number, slide in enumerate(deck, start=1):
        for place, cell in enumerate(_cells(slide, number)):
            cell.metadata.slideshow = {"slide_type": "slide" if place == 0 else ""}
            all_cells.append(cell)
    made = cells.notebook(all_cells, "live")
    made.metadata.update(_style_metadata())
    return made


def _cells(slide: Slide, number: int) -> Iterator[NotebookNode]:
    """Neighbouring texts become one cell, since each cell takes a press of Shift+Enter."""
    size = [tag for setting, tag in SIZE_TAGS.items() if setting in slide.settings]
    for kind, group in groupby(slide.cells, lambda cell: cell.cell_type):
        neighbours = list(group)
        if kind == "markdown":
            neighbours = [cells.markdown("\n\n".join(cell.source for cell in neighbours))]
        for cell in neighbours:
            add_tags(cell, size)
            yield cell
    if slide.cells[-1].cell_type == "code":
        rest = cells.markdown(REST.format(number))
        add_tags(rest, ["slide-rest"])
        yield rest


def _style_metadata() -> dict[str, Any]:
    """slides.css, in the form that jupyterlab-fonts reads from a notebook and applies to it."""
    css = Path(__file__).with_name("slides.css").read_text("utf-8")
    css = re.sub(r"(?s)/\*.*?\*/", "", css)  # comments
    css = re.sub(r"\.(slide-\w+)", r'[data-jpf-cell-tags*="\1"]', css)
    css = re.sub(r"([\d.]+)pt\b", r"calc(\1 * var(--point))", css)
    styles = {}
    for place, (selectors, rules) in enumerate(re.findall(r"([^{}]+)\{([^}]*)\}", css)):
        deck = f"&/*{place:03}*/.jp-Deck"  # keys are sorted on saving, and order matters in CSS
        written = [selector.strip() for selector in selectors.split(",")]
        in_deck = ", ".join(one if "&" in one else f"& {one}" for one in written)
        styles[in_deck.replace("&", deck)] = dict(re.findall(r"([\w-]+): ([^;]+);", rules))
    return {"@deathbeds/jupyterlab-fonts": {"styles": {":root": styles}}}
