"""Render matplotlib artists as compact SVG that uses the page's colours."""

import io
from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from course_lib.plots.style import COATS, INK

THEME = {INK: "currentColor", "#000000": "currentColor", "#ffffff": "var(--paper)"}
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Renderer(RendererSVG):
    """Matplotlib's SVG renderer, changed to write fewer elements so that browsers draw faster."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Leave out the named group round each artist. Its id would recur across the page."""

    def close_group(self, s: str) -> None:
        """There is no group to close."""

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        """Draw round dots of one colour as one path of very short strokes with round ends."""
        outlined = rgbFace is None or (gc.get_linewidth() and tuple(rgbFace) != gc.get_rgb())
        if outlined or marker_path is not Path.unit_circle():
            super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
            return
        centres = trans.transform(path.vertices)
        centres = centres[(np.abs(centres) < 1e5).all(axis=1)].round(2)
        pen = self.new_gc()
        pen.copy_properties(gc)
        pen.set_foreground(rgbFace)
        pen.set_capstyle("round")
        pen.set_dashes(0, None)
        pen.set_linewidth(2 * marker_trans.get_matrix()[0, 0] + gc.get_linewidth())
        coats = min(len(centres), 1 if pen.get_rgb()[3] == 1 else COATS)
        for some in (centres[first::coats] for first in range(coats)):
            ends = np.hstack([some, some + np.array([0.01, 0])]).reshape(-1, 2)
            strokes = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(some)))
            strokes.should_simplify = False
            self.draw_path(pen, strokes, IdentityTransform())


def to_svg(artists: Iterable[Artist], width: float, height: float, salt: str) -> str:
    """The inside of an `<svg>` element, with ids made from `salt`. Call it within `styled()`."""
    mpl.rcParams["svg.hashsalt"] = salt
    mpl.rcParams["svg.fonttype"] = "none"  # text stays text
    mpl.rcParams["svg.image_inline"] = True
    out = io.StringIO()
    renderer = Renderer(width, height, out, metadata=NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # The first <defs> holds a rule for `*`, which would restyle the whole page.
    svg = out.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]
    for fixed, themed in THEME.items():
        for paint in ("fill", "stroke"):
            svg = svg.replace(f"{paint}: {fixed}", f"{paint}: {themed}")
    return svg
