"""The widget that shows an explorer, and the closing of widgets that nobody can see any more."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from IPython import get_ipython

if TYPE_CHECKING:
    from course_lib.explorers.kit.explorer import Explorer

MOST_OPEN = 24  # showing one more than this closes the oldest


class Canvas(anywidget.AnyWidget):
    """One display of an explorer. The browser sends inputs, and each message earns one frame."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    stills: Any = traitlets.List().tag(sync=True)
    frame: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, explorer: "Explorer") -> None:
        request = getattr(get_ipython(), "parent_header", {})
        code = request.get("content", {}).get("code")  # for front ends that do not name cells
        self.cell = request.get("metadata", {}).get("cellId") or code
        self.run = request.get("header", {}).get("msg_id")
        self.explorer = explorer
        # Running a cell again has wiped its earlier outputs from the page.
        for old in OPEN.copy():
            if self.cell and old.cell == self.cell and old.run != self.run:
                old.retire()
        if len(OPEN) >= MOST_OPEN:
            OPEN[0].retire()
        super().__init__(stills=explorer.stills, frame=explorer.frame)
        self.on_msg(_receive)
        OPEN.append(self)

    def retire(self) -> None:
        """Close the widget, and let go of everything that would keep its figure in memory."""
        OPEN.remove(self)
        self.layout.close()
        self.close()
        if shell := get_ipython():
            results = shell.user_ns.get("_oh", {})
            for count in [count for count, result in results.items() if result is self.explorer]:
                shell.drop_by_id({f"_{count}": results.pop(count)})


OPEN: list[Canvas] = []


def publish(explorer: "Explorer") -> None:
    """Send the explorer's newest frame to each of its displays."""
    for canvas in OPEN.copy():
        if canvas.explorer is explorer:
            with canvas.hold_sync():
                canvas.stills, canvas.frame = explorer.stills, explorer.frame


def _receive(canvas: Canvas, message: dict[str, Any], _buffers: object) -> None:
    canvas.explorer.receive(message)
