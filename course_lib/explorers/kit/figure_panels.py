"""Panels drawn by matplotlib, as they are in notebooks and in still pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator, NullFormatter

from course_lib.explorers.kit.panels import POINTS, Panels
from course_lib.explorers.kit.svg import to_svg
from course_lib.plots.style import styled


class _AutomaticTicks(FixedLocator):
    """Ticks that the layout chose, and may choose again."""


class FigurePanels(Panels):
    """One figure, cut into `count` panels."""

    def __init__(self, count: int, size: tuple[float, float]) -> None:
        with self.styled():
            self.figure = Figure(figsize=(size[0] * count, size[1]), dpi=POINTS)
            self.figure.set_layout_engine("none")
            axes = [self.figure.add_subplot(1, count, place + 1) for place in range(count)]
        super().__init__(axes, size)

    @contextmanager
    def styled(self) -> Iterator[None]:
        with styled():
            mpl.rcParams["axes.titley"] = 1  # or matplotlib would move the titles about
            yield

    def wipe(self, layer: object) -> None:
        super().wipe(layer)
        for ax in self.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)

    def own_ticks(self, ax: Axes, axis: str) -> list[str] | None:
        line = getattr(ax, f"{axis}axis")
        plain = line.isDefault_majloc and line.isDefault_majfmt and not line.have_units()
        if isinstance(line.get_major_locator(), _AutomaticTicks) or (
            plain and line.get_scale() in ("linear", "log")
        ):
            return None
        return [label.get_text() for label in line.get_ticklabels()]

    def put_ticks(self, ax: Axes, axis: str, labels: dict[float, str]) -> None:
        line = getattr(ax, f"{axis}axis")
        line.set_major_locator(_AutomaticTicks(list(labels)))
        line.set_major_formatter(FixedFormatter(list(labels.values())))
        line.set_minor_formatter(NullFormatter())

    def still(self, ax: Axes) -> dict[str, Any]:
        start, total = self.axes.index(ax) * self.width, len(self.axes) * self.width
        self.figure.set_size_inches(total / POINTS, self.height / POINTS)
        left, bottom, width, height, _ = self.areas[ax]
        ax.set_position(
            ((start + left) / total, bottom / self.height, width / total, height / self.height)
        )
        hidden = [artist for artist in (*self._live_artists(ax), ax.patch) if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        try:
            svg = self._svg(ax, "still", [ax])
        finally:
            for artist in hidden:
                artist.set_visible(True)
        x, y, width, height = ax.bbox.bounds
        area = [(x - start) / self.width, y / self.height, width / self.width, height / self.height]
        return {"svg": svg, "view": [start, 0, self.width, self.height], "area": area}

    def live(self, ax: Axes) -> str:
        for title in self._titles(ax):
            title.set_y(1 + self.areas[ax].lift / self.areas[ax].height)
        return self._svg(ax, "live", self._live_artists(ax))

    def _live_artists(self, ax: Axes) -> list[Artist]:
        drawn = [artist for artist in self.layers["live"] if artist.axes is ax]
        return sorted([*drawn, *self._titles(ax)], key=lambda artist: artist.get_zorder())

    def _titles(self, ax: Axes) -> list[Text]:
        texts = set(ax.texts)
        return [a for a in ax.get_children() if isinstance(a, Text) and a not in texts]

    def _svg(self, ax: Axes, layer: str, artists: list[Artist]) -> str:
        salt = f"{self.salt} {self.axes.index(ax)} {layer}"
        return to_svg(artists, self.figure.bbox.width, self.height, salt)
