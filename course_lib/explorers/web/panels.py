"""Panels drawn without matplotlib, for the website."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.explorers.kit.panels import Panels
from course_lib.explorers.web import paint
from course_lib.explorers.web.sketch import Mark, Sketch
from course_lib.plots.style import INK
from course_lib.plots.ticks import text_width

TICK = 3.5  # the length of a tick, and the gap between that and its label
FAR = 1e6  # browsers cannot draw points much further out
TICK_ALIGNMENTS: list[dict[str, Any]] = [
    {"ha": "center", "va": "top"},  # on the x axis
    {"ha": "right", "va": "center"},  # on the y axis
]


class SketchPanels(Panels):
    """`count` sketches, each with SVGs of its own."""

    def __init__(self, count: int, size: tuple[float, float]) -> None:
        super().__init__([Sketch() for _ in range(count)], size)

    def own_ticks(self, ax: Any, axis: str) -> list[str] | None:
        return list(ax.along[axis].ticks.values()) if ax.along[axis].own else None

    def put_ticks(self, ax: Any, axis: str, labels: dict[float, str]) -> None:
        ax.along[axis].ticks = labels

    def still(self, ax: Any) -> dict[str, Any]:
        live = set(self.layers["live"])
        svg = self._marks_svg(ax, "still", (mark for mark in ax.marks if mark not in live))
        area = np.divide(self.areas[ax][:4], [self.width, self.height] * 2).tolist()
        view = [0, 0, self.width, self.height]
        return {"svg": svg + (self._axes_svg(ax) if ax.axison else ""), "view": view, "area": area}

    def live(self, ax: Any) -> str:
        marks = (mark for mark in self.layers["live"] if mark.transform.ax is ax)
        corner = self._on_page(ax, [[0, 1]]) - [0, 6 + self.areas[ax].lift]
        return self._marks_svg(ax, "live", marks) + paint.text(corner, ax.title, size=11)

    def _on_page(self, ax: Any, fractions: Any) -> Matrix:
        left, bottom, width, height, _ = self.areas[ax]
        points = np.clip(fractions, -FAR, FAR) * [width, -height] + [left, self.height - bottom]
        points[np.isnan(points).any(axis=1)] = np.nan
        return points

    def _marks_svg(self, ax: Any, layer: str, marks: Iterable[Mark]) -> str:
        inside: list[str] = []
        free: list[str] = []
        for mark in sorted(marks, key=lambda mark: mark.zorder):
            look, points = dict(mark.look), self._on_page(ax, mark.transform.transform(mark.points))
            pile = inside if look.pop("clip_on", True) else free
            pile.append(getattr(paint, mark.kind)(points, **look))
        name = f"{layer}{self.axes.index(ax)}{self.salt}"
        edge = paint.shape(self._on_page(ax, [[0, 0], [1, 0], [1, 1], [0, 1]]))
        clipped = f'<g clip-path="url(#{name})">{"".join(inside)}</g>'
        return f'<clipPath id="{name}">{edge}</clipPath>{clipped}{"".join(free)}'

    def _axes_svg(self, ax: Any) -> str:
        """The two axes, with their ticks and labels."""
        strokes, svg = [*self._on_page(ax, [[0, 1], [0, 0], [1, 0]])], ""
        for j, axis in enumerate(ax.along.values()):
            along, out = np.eye(2)[j], np.array([[0, TICK], [-TICK, 0]][j])
            values = np.outer(list(axis.ticks), [1, 1])
            sides = TICK_ALIGNMENTS[j]
            for at, label in zip(
                ax.transData.transform(values)[:, j], axis.ticks.values(), strict=True
            ):
                if -1e-9 <= at <= 1 + 1e-9:
                    (foot,) = self._on_page(ax, [at * along])
                    strokes += [np.full(2, np.nan), foot, foot + out]
                    svg += paint.text([foot + 2 * out], label, **sides)
            middle = self._on_page(ax, [axis.label_at * along]) + 2 * out
            if j == 0:
                rows = max((label.count("\n") + 1 for label in axis.ticks.values()), default=0)
                svg += paint.text(middle + np.array([0, 4 + 12 * rows]), axis.label, **sides)
            else:
                widest = max(map(text_width, axis.ticks.values()), default=0)
                middle[0, 0] = max(middle[0, 0] - 6 - widest, 11)
                svg += paint.text(middle, axis.label, ha="center", rotation=90)
        return paint.line(np.array(strokes), INK, linewidth=0.8) + svg
