"""Turn the marks of a `Sketch` into SVG, with matplotlib's keywords. Lengths are in points.

A keyword that is not known here is a `TypeError`, so that the tests find it before a visitor does.
"""

import html
import re
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.plots.style import COATS, DATA, INK
from course_lib.plots.ticks import FONT

THEME = {INK: "currentColor", "black": "currentColor", "white": "var(--paper)"}
DASHES = {"--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65)}  # in widths of the line
OUTLINES = {  # each marker at size 1, as the steps from its centre
    "s": "m-.5 -.5h1v1h-1z",
    "D": "m0 -.71l.71 .71l-.71 .71l-.71 -.71z",
    "^": "m0 -.5l.5 1h-1z",
    "v": "m0 .5l.5 -1h-1z",
    ">": "m.5 0l-1 .5v-1z",
    "<": "m-.5 0l1 .5v-1z",
    "x": "m-.5 -.5l1 1m0 -1l-1 1",
    "+": "m-.5 0h1m-.5 -.5v1",
    "|": "m0 -.5v1",
    "_": "m-.5 0h1",
    "P": "m-.17 -.5h.34v.33h.33v.34h-.33v.33h-.34v-.33h-.33v-.34h.33z",
    "*": "m0 -.5l.11 .35h.37l-.3 .21l.11 .35l-.29 -.22l-.29 .22l.11 -.35l-.3 -.21h.37z",
}
GAPS = re.compile("(?:nan nan )+")
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
LINE = 1.2  # the distance between lines of text, in its own size


def line(
    points: Matrix,
    color: Any = DATA,
    alpha: float | None = None,
    linestyle: Any = "-",
    linewidth: float = 2,
    solid_capstyle: str = "projecting",
    marker: str = "",
    markersize: float = 6,
    markerfacecolor: Any = None,
    markeredgecolor: Any = None,
    markeredgewidth: float = 1,
    markevery: Any = slice(None),
) -> str:
    """A line through the points, and a marker on each."""
    svg = ""
    if linestyle not in ("none", "") and len(points) > 1:
        cap = solid_capstyle.replace("projecting", "square") if linestyle == "-" else "butt"
        pen = _stroke_style(color, alpha, linewidth, linestyle)
        svg = _path(_path_data(points), f"fill:none;{pen}stroke-linecap:{cap}")
    if not (marker and markersize):
        return svg
    centres = points[markevery]
    centres = centres[~np.isnan(centres[:, 0])]
    face, edge = markerfacecolor or color, markeredgecolor or color
    if marker == "o" and face == edge:  # a round end on a stroke of no length is quickest to paint
        step, style = (
            "h0",
            _stroke_style(face, alpha, markersize + markeredgewidth) + "stroke-linecap:round",
        )
    else:
        step = _marker_path(marker, markersize)
        style = _colour("fill", face, alpha) + _stroke_style(edge, alpha, markeredgewidth)
    coats = min(len(centres), 1 if alpha in (None, 1) else COATS)
    for some in (centres[first::coats] for first in range(coats)):
        svg += _path(f"M%.1f %.1f{step}" * len(some) % tuple(some.ravel().tolist()), style)
    return svg


def shape(
    points: Matrix,
    color: Any = None,
    facecolor: Any = None,
    edgecolor: Any = None,
    alpha: float | None = None,
    linewidth: float = 1,
    linestyle: Any = "-",
) -> str:
    """A filled polygon, or several."""
    pen = _stroke_style(edgecolor or color or "none", alpha, linewidth, linestyle)
    route = _path_data(points)
    return _path(route and f"{route}z", _colour("fill", facecolor or color or DATA, alpha) + pen)


def text(
    points: Any,
    words: str,
    color: Any = INK,
    alpha: float | None = None,
    size: float = FONT,
    weight: str = "normal",
    ha: str = "left",
    va: str = "baseline",
    rotation: float = 0,
    bbox: object = None,
) -> str:
    """Words at a point. With a `bbox`, the page's own colour clears a space round them."""
    ((x, y),), rows = points, words.split("\n")
    if not words or np.isnan(x):
        return ""
    below = LINE * (len(rows) - 1)
    first = {"top": 0.8, "center": 0.33 - below / 2, "baseline": -below, "bottom": -0.2 - below}[va]
    style = f"{_colour('fill', color, alpha)}font-size:{size}px;font-weight:{weight};"
    style += f"text-anchor:{ANCHORS[ha]};"
    if bbox:
        style += _stroke_style("white", 0.8, 4) + "paint-order:stroke"
    place = f"translate({x:.1f} {y:.1f}) rotate({-rotation})"
    return "".join(
        f'<text transform="{place}" y="{size * (first + LINE * i):.1f}" style="{style}">'
        f"{html.escape(row)}</text>"
        for i, row in enumerate(rows)
    )


def _path(route: str, style: str) -> str:
    return f'<path d="{route}" style="{style}"/>' if route else ""


def _path_data(points: Matrix) -> str:
    """SVG path data through the points. A NaN starts a new piece."""
    pairs = "nan nan " + "%.1f %.1f " * len(points) % tuple(points.ravel().tolist())
    return GAPS.sub("M", pairs).removesuffix("M")


def _marker_path(marker: str, size: float) -> str:
    if marker == "o":
        r = round(size / 2, 2)
        return f"m{r} 0a{r} {r} 0 1 0 {-2 * r} 0a{r} {r} 0 1 0 {2 * r} 0"
    return re.sub(r"[.\d]+", lambda length: f"{size * float(length[0]):.2f}", OUTLINES[marker])


def _colour(part: str, colour: Any, alpha: float | None) -> str:
    colour, own = colour if isinstance(colour, tuple) else (colour, 1)
    return (
        f"{part}:{THEME.get(colour, colour)};{part}-opacity:{own if alpha is None else alpha:.3g};"
    )


def _stroke_style(colour: Any, alpha: float | None, width: float, style: Any = "-") -> str:
    if isinstance(style, tuple):
        lengths = style[1]
    elif style == "-":
        lengths = ()
    else:
        lengths = DASHES[style]
    dashes = " ".join(f"{width * length:.2f}" for length in lengths) or "none"
    return f"{_colour('stroke', colour, alpha)}stroke-width:{width:.3g};stroke-dasharray:{dashes};"
