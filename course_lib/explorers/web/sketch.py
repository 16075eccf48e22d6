"""A stand-in for matplotlib's `Axes` that only records what is drawn, for the website."""

import re
from dataclasses import dataclass, field
from functools import partialmethod
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.common.wording import number
from course_lib.plots.artists import curves, padded
from course_lib.plots.style import Look

KEYWORD_ALIASES = {
    "c": "color",
    "ls": "linestyle",
    "lw": "linewidth",
    "ms": "markersize",
    "fc": "facecolor",
}
KEYWORD_ALIASES |= {"mew": "markeredgewidth", "mfc": "markerfacecolor", "mec": "markeredgecolor"}
KEYWORD_ALIASES |= {"ec": "edgecolor", "fontsize": "size", "fontweight": "weight"}
KEYWORD_ALIASES |= {"colors": "color", "linestyles": "linestyle", "linewidths": "linewidth"}
LAYERS = {"shape": 1, "line": 2, "text": 3}  # the usual zorder of each kind of mark
FORMAT = re.compile(r"(?P<marker>[^-:]?)(?P<linestyle>--|-\.|-|:|)(?P<after>.?)")  # as in "o-"


@dataclass
class Axis:
    """One direction. `ticks` are labels by value, and `own` if the explorer set them."""

    limits: tuple[float, float] | None = None
    scale: str = "linear"
    label: str = ""
    label_at: float = 0.5
    ticks: dict[float, str] = field(default_factory=dict)
    own: bool = False


@dataclass(frozen=True)
class Transform:
    """To fractions of the axes, from the data's units along `in_data` ("xy", "x", "y" or "")."""

    ax: "Sketch"
    in_data: str
    backwards: bool = False

    def inverted(self) -> "Transform":
        return Transform(self.ax, self.in_data, not self.backwards)

    def transform(self, points: Any) -> Matrix:
        result = np.array(points, dtype=float)
        for axis in self.in_data:
            values, (low, high) = result[..., "xy".index(axis)], self.ax.limits(axis)
            log = self.ax.along[axis].scale == "log"
            with np.errstate(all="ignore"):
                if self.backwards:
                    values[...] = (
                        low * (high / low) ** values if log else low + values * (high - low)
                    )
                elif log:
                    values[...] = np.log(values.clip(1e-300) / low) / np.log(high / low)
                else:
                    values[...] = (values - low) / (high - low)
        return result


@dataclass(eq=False)
class Mark:
    """A line, a filled shape or a text. NaN separates the pieces of its `points`."""

    kind: str
    points: Matrix
    transform: Transform
    zorder: float
    look: Look

    def remove(self) -> None:
        self.transform.ax.marks.remove(self)


class Sketch:
    """Each public method does what its namesake on matplotlib's `Axes` does."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.along = {"x": Axis(), "y": Axis()}
        self.title, self.axison = "", True
        self.aspect: float | str = "auto"
        self.transData = self.transLimits = Transform(self, "xy")
        self.transAxes = Transform(self, "")

    # Drawing

    def plot(self, *data: Any, **look: Any) -> None:
        if isinstance(data[-1], str):
            marker, dashes, after = next(FORMAT.finditer(data[-1])).groups()
            look = {"marker": marker or after, "linestyle": dashes or "none"} | look
            data = data[:-1]
        y = np.atleast_1d(data[-1])
        x = np.atleast_1d(data[0]) if len(data) == 2 else np.arange(len(y))
        if max(x.ndim, y.ndim) == 2:
            curves(self, x.T, y.T, **look)  # type: ignore[arg-type]
        else:
            self._add("line", x, y, look)

    def fill(self, x: Any, y: Any, **look: Any) -> None:
        self._add("shape", x, y, look)

    def fill_between(self, x: Any, low: Any, high: Any = 0, **look: Any) -> None:
        x, low, high = np.broadcast_arrays(x, low, high)
        self.fill(np.append(x, x[::-1]), np.append(low, high[::-1]), **look)

    def bar(self, x: Any, height: Any, width: Any = 0.8, bottom: Any = 0, **look: Any) -> None:
        self._boxes(np.subtract(x, np.divide(width, 2)), bottom, width, height, look)

    def barh(self, y: Any, width: Any, height: Any = 0.8, left: Any = 0, **look: Any) -> None:
        self._boxes(left, np.subtract(y, np.divide(height, 2)), width, height, look)

    def hlines(self, y: Any, start: Any, end: Any, **look: Any) -> None:
        y, start, end = np.broadcast_arrays(np.ravel(y), start, end)
        self.plot([start, end], [y, y], solid_capstyle="butt", **look)

    def vlines(self, x: Any, start: Any, end: Any, **look: Any) -> None:
        x, start, end = np.broadcast_arrays(np.ravel(x), start, end)
        self.plot([x, x], [start, end], solid_capstyle="butt", **look)

    def axhline(self, y: float = 0, **look: Any) -> None:
        self.plot([0, 1], [y, y], transform=Transform(self, "y"), **look)

    def axvline(self, x: float = 0, **look: Any) -> None:
        self.plot([x, x], [0, 1], transform=Transform(self, "x"), **look)

    def axhspan(self, low: float, high: float, **look: Any) -> None:
        self._boxes(0, low, 1, high - low, look | {"transform": Transform(self, "y")})

    def axvspan(self, low: float, high: float, **look: Any) -> None:
        self._boxes(low, 0, high - low, 1, look | {"transform": Transform(self, "x")})

    def text(self, x: float, y: float, words: object, **look: Any) -> None:
        self._add("text", [x], [y], {"words": str(words), "clip_on": False} | look)

    def _boxes(self, left: Any, bottom: Any, width: Any, height: Any, look: Look) -> None:
        x, y, across, up = np.broadcast_arrays(np.ravel(left), bottom, width, height)
        corners = np.array([[0, 1, 1, 0, np.nan], [0, 0, 1, 1, np.nan]])
        xs, ys = x + np.outer(corners[0], across), y + np.outer(corners[1], up)
        self.fill(xs.T.ravel(), ys.T.ravel(), **{"edgecolor": "none"} | look)

    def _add(self, kind: str, x: Any, y: Any, look: Look) -> None:
        look = {
            KEYWORD_ALIASES.get(name, name): value
            for name, value in look.items()
            if name != "label"
        }
        where = look.pop("transform", self.transData), look.pop("zorder", LAYERS[kind])
        self.marks.append(Mark(kind, np.column_stack([x, y]).astype(float), *where, look))

    # The frame

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    def limits(self, axis: str) -> tuple[float, float]:
        """As set, or else wide enough for the marks."""
        if limits := self.along[axis].limits:
            return limits
        drawn = [m.points[:, "xy".index(axis)] for m in self.marks if axis in m.transform.in_data]
        values = np.concatenate([[], *drawn])
        values = values[np.isfinite(values)]
        return padded(values, 0.05) if len(values) else (0, 1)

    def _bound(self, axis: str) -> list[float]:
        return sorted(self.limits(axis))

    def _set_limits(self, axis: str, low: Any, high: Any = None) -> None:
        low, high = low if high is None else (low, high)
        self.along[axis].limits = float(low), float(high)

    def _set_label(self, axis: str, label: str, x: float = 0.5, y: float = 0.5) -> None:
        self.along[axis].label, self.along[axis].label_at = label, x if axis == "x" else y

    def _set_scale(self, axis: str, scale: str) -> None:
        self.along[axis].scale = {"linear": "linear", "log": "log"}[scale]

    def _set_ticks(self, axis: str, values: Any, labels: Any = None, **_font: Any) -> None:
        words = map(number, values) if labels is None else map(str, labels)
        self.along[axis].ticks, self.along[axis].own = dict(zip(values, words, strict=True)), True

    def _get(self, axis: str, name: str) -> Any:
        return getattr(self.along[axis], name)

    get_xlim, get_ylim = partialmethod(limits, "x"), partialmethod(limits, "y")
    get_xbound, get_ybound = partialmethod(_bound, "x"), partialmethod(_bound, "y")
    get_xlabel, get_ylabel = partialmethod(_get, "x", "label"), partialmethod(_get, "y", "label")
    get_xscale, get_yscale = partialmethod(_get, "x", "scale"), partialmethod(_get, "y", "scale")
    set_xlim, set_ylim = partialmethod(_set_limits, "x"), partialmethod(_set_limits, "y")
    set_xlabel, set_ylabel = partialmethod(_set_label, "x"), partialmethod(_set_label, "y")
    set_xscale, set_yscale = partialmethod(_set_scale, "x"), partialmethod(_set_scale, "y")
    set_xticks, set_yticks = partialmethod(_set_ticks, "x"), partialmethod(_set_ticks, "y")

    def set_title(self, title: str) -> None:
        self.title = title

    def get_title(self, _side: str) -> str:
        return self.title

    def set_aspect(self, aspect: str) -> None:
        self.aspect = 1 if aspect == "equal" else aspect

    def get_aspect(self) -> float | str:
        return self.aspect

    def set_axis_off(self) -> None:
        self.axison = False

    def has_data(self) -> bool:
        return bool(self.marks)

    def get_children(self) -> list[Mark]:
        return self.marks
