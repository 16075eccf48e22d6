"""Estimate how tall a cell will be on a slide of 1280 x 720, as slides.css sets it.

tests/browser/test_slides.py measures every slide in a browser.
"""

import re
import textwrap
from functools import cache
from typing import NamedTuple

from nbformat import NotebookNode

WIDTH = 1190  # pixels
ROOM = 685  # of the 720; the rest is for margins, and for error in the estimates


class Type(NamedTuple):
    """Sizes of letters, in pixels."""

    text: int
    code: int
    tags: tuple[str, ...] = ()  # by which slides.css knows them


LARGE, SMALL, LEAST = Type(28, 22), Type(24, 20, ("slide-small",)), Type(20, 20, ("slide-least",))


class Figure(NamedTuple):
    """A figure takes whatever height is left. It needs the `least`, and fills the `full`."""

    least: int
    full: int


PICTURE, EXPLORER = Figure(240, 500), Figure(470, 560)


def figure(output: NotebookNode) -> Figure | None:
    data = output.get("data", {})
    if data.get("text/plain", "").startswith("Explorer"):
        return EXPLORER
    return PICTURE if "<img" in data.get("text/html", "") else None


@cache
def of_text(markdown: str, size: Type) -> float:
    return sum(_of_block(block, size) for block in markdown.split("\n\n"))


def of_code(code: str, size: Type) -> float:
    letters = int(WIDTH / (0.605 * size.code))
    lines = sum(1 + max(len(line) - 1, 0) // letters for line in code.split("\n"))
    return 14 + 1.25 * size.code * lines


def of_output(output: NotebookNode, size: Type) -> float:
    """Nothing for a figure, which adapts."""
    data = output.get("data", {})
    html, text = data.get("text/html", ""), output.get("text", data.get("text/plain", "")).rstrip()
    if figure(output) or not (html or text):
        return 0
    if "<tr" in html:
        words = re.sub(r"<(table|style).*?</\1>|<[^>]+>", "", html, flags=re.DOTALL).strip()
        rows = html.count("<tr")
        return 16 + 1.55 * size.code * rows + (of_text(words, size) if words else 0)
    if "<summary" in html:  # findings: a title, and a paragraph for each line
        return of_text(f"Title\n{text}".replace("\n", "\n\n"), Type(size.code, size.code)) - 24
    return 10 + of_text(text, size) if html else of_code(text, size)


def _of_block(block: str, size: Type) -> float:
    line = 1.35 * size.text
    if block.startswith("#"):
        return 2.1 * size.text
    if block.startswith("```"):
        return of_code(block, size)
    if block.startswith("$$"):
        on_one_level = not re.search(r"\\frac|\\\\", block)
        if on_one_level and 0.49 * size.text * len(_shown(block)) > WIDTH:
            return ROOM  # a formula cannot wrap, so it needs smaller letters
        tall = bool(re.search(r"\\(frac|sum|sqrt)", block))
        return size.text * (2.4 + 2 * tall + 1.5 * block.count("\\\\"))
    if block.startswith("|"):
        rows = [row for row in block.splitlines() if re.search(r"[^-|: ]", row)]
        return 16 + sum(10 + line * _lines(row, size.text * 1.15) for row in rows)
    indented = block.startswith((">", "- ", "1. "))
    return 12 + line * _lines(block, size.text * (1.06 if indented else 1))


def _shown(markdown: str) -> str:
    return re.sub(r"\\[a-z]+|[*${}^_]", "", markdown)


def _lines(markdown: str, size: float) -> int:
    shown = _shown(markdown)
    letters = int(WIDTH / (0.53 * size))
    return sum(len(textwrap.wrap(line, letters)) for line in re.split(r"\n(?=[-\d>])", shown))
