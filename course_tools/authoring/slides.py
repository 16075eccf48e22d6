"""Deal the live edition's cells onto slides, for jupyterlab-deck to present.

As a typesetter breaks lines, this finds the breaks with the least total cost. It costs to part a
cell from the next, to use smaller letters, to squeeze a figure and to leave a slide empty.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from nbformat import NotebookNode

from course_lib.lessons.notebook_format import add_tags
from course_tools.authoring import slide_sizes as sizes
from course_tools.authoring.cells import markdown

APART, FREE, NEAR, CLOSE, BOUND = -1, 0, 0.8, 3, 50  # the cost of a break; APART forces one
# Shift+Enter goes on to the next cell. Without this one, it would turn the page on a new result.
REST = "<!-- The cursor rests here, while slide {} shows its result. -->\n\n---"


@dataclass
class Piece:
    """A cell as it is delivered, and what it will hold once it is filled in and run."""

    cell: NotebookNode
    bond: float = FREE  # with the next piece
    code: str = ""
    outputs: list[NotebookNode] = field(default_factory=list)
    figure: sizes.Figure | None = None
    spare: bool = False  # it may be left out, for want of room
    folds: bool = False  # its code gives way to its result
    may_fold: bool = False  # it does so rather than squeeze its picture
    aside: bool = False  # it must be run, but the room need not read it


class Setting(NamedTuple):
    """One way to set a slide, and its cost."""

    cost: float
    size: sizes.Type
    lean: bool = False  # without its spare pieces
    folded: Literal["", "pictures", "all"] = ""  # which more code gives way to its result


SETTINGS = [
    Setting(0, sizes.LARGE),
    Setting(0.6, sizes.SMALL),
    Setting(3.2, sizes.LARGE, folded="pictures"),
    Setting(3.4, sizes.LARGE, lean=True),
    Setting(3.8, sizes.SMALL, lean=True),
    Setting(5, sizes.LEAST, lean=True),
    Setting(6, sizes.SMALL, lean=True, folded="all"),
    Setting(8, sizes.LEAST, lean=True, folded="all"),
]


def deal(pieces: list[Piece]) -> Iterator[NotebookNode]:
    """The cells, marked for the deck."""
    best: list[tuple[float, list[list[Piece]]]] = [(0, [])]  # for the first 0, 1, 2 ... pieces
    earliest = 0
    for end, piece in enumerate(pieces):
        ways = [
            (cost + piece.bond + _setting(slide).cost, [*slides, slide])
            for start, (cost, slides) in enumerate(best[earliest:], earliest)
            if (slide := pieces[start : end + 1])
        ]
        best.append(min(ways, key=lambda way: way[0]))
        earliest = end + 1 if piece.bond == APART else earliest
    for number, slide in enumerate(best[-1][1], start=1):
        for place, cell in enumerate(_cells(slide, number)):
            cell.metadata.slideshow = {"slide_type": "" if place else "slide"}
            yield cell


def _setting(slide: list[Piece]) -> Setting:
    return min(way._replace(cost=way.cost + _misfit(slide, way)) for way in SETTINGS)


def _misfit(slide: list[Piece], way: Setting) -> float:
    left = sizes.ROOM - sum(_height(piece, way) for piece in slide)
    figures = [piece.figure for piece in slide if piece.figure]
    least, full = sum(f.least for f in figures), sum(f.full for f in figures)
    unrun = [replace(piece, outputs=[], folds=False, may_fold=False) for piece in slide]
    typing = sum(_height(piece, way) for piece in unrun)
    if (excess := max(least - left, typing - sizes.ROOM)) > 0:
        return 100 + excess
    return 1 + max(full - left, 0) / 60 + (max(left - full, 0) / sizes.ROOM) ** 2


def _height(piece: Piece, way: Setting) -> float:
    if piece.spare and way.lean:
        return 0
    if piece.cell.cell_type == "markdown":
        return sizes.of_text(piece.cell.source, way.size)
    if piece.aside:
        return 8 + 17 * len(piece.code.splitlines())
    code = 0 if _folds(piece, way) else sizes.of_code(piece.code, way.size)
    return code + sum(sizes.of_output(output, way.size) for output in piece.outputs)


def _folds(piece: Piece, way: Setting) -> bool:
    also = {"": False, "pictures": piece.may_fold, "all": bool(piece.outputs)}
    return piece.folds or also[way.folded]


def _cells(slide: list[Piece], number: int) -> Iterator[NotebookNode]:
    """Neighbouring texts become one cell, since each cell takes a press of Shift+Enter."""
    way = _setting(slide)
    small = list(way.size.tags)
    shown = [piece for piece in slide if not (piece.spare and way.lean)]
    for kind, run in groupby(shown, lambda piece: piece.cell.cell_type):
        if kind == "markdown":
            text = markdown("\n\n".join(piece.cell.source for piece in run))
            add_tags(text, small)
            yield text
            continue
        for piece in run:
            looks = {"slide-aside": piece.aside, "slide-folds": _folds(piece, way)}
            add_tags(piece.cell, small + [tag for tag, applies in looks.items() if applies])
            yield piece.cell
    if shown[-1].cell.cell_type == "code":
        add_tags(rest := markdown(REST.format(number)), ["slide-rest"])
        yield rest


def metadata() -> dict[str, Any]:
    """slides.css, in the form that jupyterlab-fonts reads from a notebook and applies to it."""
    css = re.sub(r"(?s)/\*.*?\*/", "", Path(__file__).with_name("slides.css").read_text("utf-8"))
    css = re.sub(r"\.(slide-\w+)", r'[data-jpf-cell-tags*="\1"]', css)
    css = re.sub(r"([\d.]+)pt\b", r"calc(\1 * var(--point))", css)
    styles = {}
    for place, (selectors, rules) in enumerate(re.findall(r"([^{}]+)\{([^}]*)\}", css)):
        deck = f"&/*{place:03}*/.jp-Deck"  # keys are sorted on saving, and order matters in CSS
        wholes = (one.strip() if "&" in one else f"& {one.strip()}" for one in selectors.split(","))
        styles[", ".join(wholes).replace("&", deck)] = dict(
            re.findall(r"([\w-]+): ([^;]+);", rules)
        )
    return {"@deathbeds/jupyterlab-fonts": {"styles": {":root": styles}}}
