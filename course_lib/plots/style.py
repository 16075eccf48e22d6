"""One look for every figure and explorer. A colour means the same thing throughout the course.

The hues follow Okabe and Ito's palette for colour-blind readers, at a lightness that shows on both
white and black. Colour never works alone: each role also has its own marker or dash.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:
    Axes = Any  # on the site, explorers run without matplotlib
Look = dict[str, Any]  # keywords for `ax.plot`

INK = "#222222"  # text and axes; an explorer swaps it for the page's own text colour
DATA = "#2383c4"  # rows that the model learns from: circles
FIT = "#d55e00"  # what the model predicts: a solid line
ERROR = "#c0669b"  # residuals and costs
HELD_OUT = "#009e73"  # rows that the model has not seen: triangles
ACCENT = "#c48a00"  # a second model, or the thing to look at
GUIDE = "#888888"  # baselines, contours, the true curve: dashed or thin

COLOURS = (DATA, FIT, HELD_OUT, ERROR, ACCENT, GUIDE)
MARKERS = ("o", "s", "^", "D", "v", "P")
DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (1, 3)))
COATS = 6  # faint dots are split among this many SVG paths, so that overlaps look darker
CLASS_LOOKS = ((DATA, "o"), (ACCENT, "s"))
BEST: Look = {"color": INK, "linestyle": "--", "linewidth": 1.3}  # the best line, or the true one
CIRCLED: Look = {"color": INK, "marker": "o", "ls": "none", "ms": 14, "markerfacecolor": "none"}

SETTINGS: dict[Any, Any] = {
    "font.size": 10.5,
    "text.color": INK,
    "text.parse_math": False,  # a column called "$ per $1000" is text, not a formula
    "axes.edgecolor": INK,
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 8),
    "xtick.color": INK,
    "ytick.color": INK,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "svg.hashsalt": "course_lib",
}

_SETTINGS_LOCK = RLock()  # the settings are global, and explorers draw on a second thread


@contextmanager
def styled() -> Iterator[None]:
    """Use the course's style inside a `with` block, leaving your own settings alone."""
    import matplotlib as mpl
    from cycler import cycler

    with _SETTINGS_LOCK, mpl.rc_context(SETTINGS):
        mpl.rcParams["axes.prop_cycle"] = cycler(color=COLOURS)
        yield
