"""Deal the live edition's cells onto slides of 1280 x 720, from estimates of their heights.

tests/browser/test_slides.py measures every slide in a browser.
"""

import base64
import io
import math
import re

from nbformat import NotebookNode
from PIL import Image

from course_lib.plots.picture import SHARPNESS

ROOM = 660  # pixels; the rest of the 720 is for error in the estimates
CODE_LINE, TEXT_LINE, TABLE_ROW, LETTERS_A_LINE = 21, 29, 33, 105
QUIZ, EXPLORER = 370, 600  # with room for an answer, and for the controls

# jupyterlab-deck's companion, jupyterlab-fonts, applies these styles while the deck is showing.
STYLES = {
    "&.jp-Deck": {"--jp-content-font-size1": "18px", "--jp-code-font-size": "16px"},
    # The blank space that follows a notebook would let every slide scroll out of sight.
    "&.jp-Deck .jp-WindowedPanel-outer::after": {"display": "none"},
}
METADATA = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": STYLES}}}


def height(cell: NotebookNode) -> float:
    """Roughly how many pixels a cell takes on a slide, with its output."""
    if cell.cell_type == "markdown":
        return 10 + sum(map(_paragraph_height, cell.source.split("\n\n")))
    return 14 + CODE_LINE * len(cell.source.splitlines()) + sum(map(_output_height, cell.outputs))


def _paragraph_height(text: str) -> float:
    if text.startswith("#"):
        return 55
    if text.startswith("$$"):
        return 100
    return 20 + (TABLE_ROW if "|--" in text or "|:-" in text else TEXT_LINE) * _wrapped(text)


def _output_height(output: NotebookNode) -> float:
    data = output.get("data", {})
    html, text = data.get("text/html", ""), output.get("text", data.get("text/plain", ""))
    if text.startswith("Explorer"):
        return EXPLORER
    if picture := re.search(r'base64,([^"]+)', html):
        return 10 + Image.open(io.BytesIO(base64.b64decode(picture[1]))).height / SHARPNESS
    if "<details" in html:
        return QUIZ
    if "<tr" in html:
        return 20 + TABLE_ROW * html.count("<tr")
    return 55 + TEXT_LINE * _wrapped(text) if html else 10 + CODE_LINE * _wrapped(text)


def _wrapped(text: str) -> int:
    return sum(math.ceil(len(line) / LETTERS_A_LINE) or 1 for line in text.splitlines())


def slide_types(cells: list[NotebookNode]) -> list[str]:
    """For each cell: "slide" at a section, "subslide" at a lesser heading or when full, or ""."""
    types, used = [], 0.0
    for cell in cells:
        heading = cell.source.partition(" ")[0] if cell.cell_type == "markdown" else ""
        if heading in ("#", "##"):
            types.append("slide")
        else:
            types.append("subslide" if heading == "###" or used + height(cell) > ROOM else "")
        used = height(cell) + (0 if types[-1] else used)
    return types
