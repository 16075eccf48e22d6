"""A row of matplotlib axes, each rendered as two SVG layers: a still one and a live one.

Axes, ticks and whatever else stays put are slow to draw, so they are drawn only when they change.
Each panel has SVGs of its own, so that a narrow window can stack them.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from course_lib.explorers.kit.svg import to_svg

POINTS = 72  # to the inch; the unit of everything here
TOP, RIGHT, BOTTOM = 24, 14, 40  # margins; the left one depends on the tick labels


class Panels:
    """One figure, cut into panels of equal `size` (in inches)."""

    def __init__(self, count: int, size: tuple[float, float]) -> None:
        self.full_width, self.height = size[0] * POINTS, size[1] * POINTS
        self.width = self.full_width
        self.figure = Figure(figsize=(size[0] * count, size[1]), dpi=POINTS)
        self.figure.set_layout_engine("none")
        self.axes = [self.figure.add_subplot(1, count, place + 1) for place in range(count)]
        self.live: list[Artist] = []
        self._stills: dict[Axes, tuple[object, dict[str, Any]]] = {}
        self._salt = uuid.uuid4().hex  # SVG ids come from this, so no two explorers share one

    @contextmanager
    def replacing(self, artists: list[Artist]) -> Iterator[None]:
        """Remove `artists` from the figure, then refill the list with what the block draws."""
        self.wipe(artists)
        before = set(self._artists())
        try:
            yield
        finally:
            artists.extend(artist for artist in self._artists() if artist not in before)

    def wipe(self, artists: list[Artist]) -> None:
        """Remove these artists from the figure, and empty the list."""
        for artist in set(artists).intersection(self._artists()):
            artist.remove()
        artists.clear()
        for ax in self.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)

    def freeze(self) -> None:
        """Keep the limits that the axes have now, so that they hold still while things move."""
        for ax in self.axes:
            if ax.has_data():
                ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())

    def stills(self, version: object) -> list[dict[str, Any]]:
        """Each panel's still layer and geometry, redrawn if its axes or `version` have changed."""
        for ax in self.axes:
            state = (version, self.width, ax.get_xlim(), ax.get_ylim(), ax.axison)
            key = (state, ax.get_xlabel(), ax.get_ylabel(), ax.get_xscale(), ax.get_yscale())
            if ax not in self._stills or self._stills[ax][0] != key:
                self._stills[ax] = key, self._still(ax)
        return [self._stills[ax][1] for ax in self.axes]

    def lives(self) -> list[str]:
        """Each panel's live layer."""
        return [self._svg(ax, "live", self._moving(ax)) for ax in self.axes]

    def _artists(self) -> list[Artist]:
        return [artist for ax in self.axes for artist in ax.get_children()]

    def _moving(self, ax: Axes) -> list[Artist]:
        """What was drawn for this frame, and the titles, which may change with it."""
        drawn = [artist for artist in self.live if artist.axes is ax]
        return sorted([*drawn, *self._titles(ax)], key=lambda artist: artist.get_zorder())

    def _titles(self, ax: Axes) -> list[Text]:
        texts = set(ax.texts)
        return [a for a in ax.get_children() if isinstance(a, Text) and a not in texts]

    def _still(self, ax: Axes) -> dict[str, Any]:
        start, total = self.axes.index(ax) * self.width, len(self.axes) * self.width
        self.figure.set_size_inches(total / POINTS, self.height / POINTS)
        longest = max((len(label.get_text()) for label in ax.get_yticklabels()), default=0)
        left = min(28 + 6.4 * max(longest, 3), self.width / 2) if ax.axison else RIGHT
        bottom = BOTTOM if ax.axison else RIGHT
        width, height = self.width - left - RIGHT, self.height - bottom - TOP
        ax.set_position(
            ((start + left) / total, bottom / self.height, width / total, height / self.height)
        )
        hidden = [artist for artist in (*self._moving(ax), ax.patch) if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        try:
            svg = self._svg(ax, "still", [ax])
        finally:
            for artist in hidden:
                artist.set_visible(True)
        for title in self._titles(ax):
            title.set_y(1)  # matplotlib misplaces a title that it could not see
        x, y, width, height = ax.bbox.bounds
        area = [(x - start) / self.width, y / self.height, width / self.width, height / self.height]
        view = [start, 0, self.width, self.height]
        return {"svg": svg, "view": view, "area": area, "full": self.full_width}

    def _svg(self, ax: Axes, layer: str, artists: list[Artist]) -> str:
        salt = f"{self._salt} {self.axes.index(ax)} {layer}"
        return to_svg(artists, self.figure.bbox.width, self.height, salt)
