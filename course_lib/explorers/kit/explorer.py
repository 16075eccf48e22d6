"""The base of every explorer: matplotlib axes, some controls, and a function that draws a frame."""

import html
import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from typing import Any, Self, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from course_lib.common.wording import fixed, number
from course_lib.explorers.kit.canvas import Canvas, publish
from course_lib.explorers.kit.controls import (
    Button,
    Choice,
    Control,
    Handle,
    Points,
    Slider,
    with_unit,
)
from course_lib.explorers.kit.panels import Panels
from course_lib.explorers.kit.trouble import explain
from course_lib.explorers.saving import WIDGET
from course_lib.plots.axes import readable_ticks
from course_lib.plots.picture import to_bundle
from course_lib.plots.style import DATA, FIT, styled

Action = Callable[[], object]
C = TypeVar("C", bound=Control)
NO_VALUE = "–"


class Explorer:
    """Build one in a `with` block. What the block draws stays put; what `draw` draws is redone.

    >>> with Explorer("A line through the origin.") as ex:
    ...     slope = ex.slider("slope", -2, 2, value=1)
    ...     @ex.draw
    ...     def draw():
    ...         ex.ax.plot([0, 1], [0, slope.value])
    ...         ex.show("height at 1", slope.value, "m")
    >>> ex.set("slope", 2).readout
    {'height at 1': '2 m'}
    """

    def __init__(
        self, description: str, panels: int = 1, size: tuple[float, float] | None = None
    ) -> None:
        self.description = description.strip()
        self.controls: dict[str, Control] = {}
        self.numbers: dict[str, Any] = {}  # what `show` was given for this frame
        self.readout: dict[str, str] = {}  # the same, as the learner reads it
        self.message = ""
        self.error: BaseException | None = None
        self.stills: list[dict[str, Any]] = []
        self.frame: dict[str, Any] = {}
        with styled():
            self._panels = Panels(panels, size or ((6.2, 3.4) if panels == 1 else (4.1, 3.3)))
        self.axes: list[Axes] = self._panels.axes
        self.ax = self.axes[0]
        self._draw: Action = lambda: None
        self._backdrop: Action = lambda: None
        self._watched: Sequence[Control] = ()
        self._backdrop_artists: list[Artist] = []
        self._backdrop_for: object = None
        self._style = ExitStack()

    def __enter__(self) -> Self:
        self._style.enter_context(styled())
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._style:
            if failure is None:
                self._panels.freeze()
                self._update(first=True)
                self._start = {c: c.value for c in self.controls.values()}

    # Controls

    def slider(
        self, label: str, low: float, high: float, value: float | None = None, **options: Any
    ) -> Slider:
        """Options: `step`, `log=True`, `unit`, `mark=(value, "label")`, `on_change`."""
        if not low < high or (options.get("log") and low <= 0):
            raise ValueError(f"The slider {label!r} needs low < high, and low > 0 if it is log.")
        return self._add(Slider(label, low if value is None else value, low, high, **options))

    def player(
        self, label: str, last: int, value: int = 0, first: int = 0, per_second: float = 8
    ) -> Slider:
        """A whole number from `first` to `last`, with buttons to play, pause and step."""
        return self._add(Slider(label, value, first, last, step=1, per_second=per_second))

    def choice(
        self, label: str, options: Iterable[Any], value: Any = None, on_change: Action | None = None
    ) -> Choice:
        """One of a few options; the first, unless `value` says otherwise."""
        listed = list(options)
        chosen = listed[0] if value is None else value
        return self._add(Choice(label, chosen, listed, on_change=on_change))

    def toggle(self, label: str, value: bool = False, on_change: Action | None = None) -> Control:
        """A tick box."""
        return self._add(Control(label, value, on_change=on_change))

    def button(self, label: str, on_change: Action | None = None) -> Button:
        """A button. Its value counts the presses."""
        return self._add(Button(label, 0, on_change=on_change))

    def handle(self, ax: Axes, label: str, x: float, y: float, **options: Any) -> Handle:
        """A point to drag. Options: `move="x"` or `"y"`, `colour`, `marker`, `on_change`."""
        usual: dict[str, Any] = {"move": "xy", "colour": FIT, "marker": "o"}
        return self._add(Handle(label, (float(x), float(y)), ax, **usual | options))

    def points(
        self, ax: Axes, x: Iterable[float], y: Iterable[float], label: str = "point", **options: Any
    ) -> Points:
        """Rows of data to drag, called "point 1", "point 2" and so on. Options as for `handle`."""
        options = {"colour": DATA, "filled": True} | options
        pairs = enumerate(zip(x, y, strict=True), start=1)
        return Points(self.handle(ax, f"{label} {i}", a, b, **options) for i, (a, b) in pairs)

    def _add(self, control: C) -> C:
        if control.label in self.controls:
            raise ValueError(f"Two controls are called {control.label!r}. Give each its own label.")
        self.controls[control.label] = control
        return control

    # Drawing

    def draw(self, function: Action) -> None:
        """Decorate the function that draws each frame. Its last frame is wiped for you."""
        self._draw = function

    def backdrop(self, *controls: Control) -> Callable[[Action], None]:
        """Decorate a function for slow drawing, redone only when one of these controls changes."""

        def keep(function: Action) -> None:
            self._backdrop, self._watched = function, controls

        return keep

    def show(self, label: str, value: Any, unit: str = "", decimals: int | None = None) -> None:
        """Put a number, or a word or two, in this frame's readout."""
        self.numbers[label] = value.item() if isinstance(value, np.generic) else value
        if value is None or isinstance(value, str):
            self.readout[label] = value or NO_VALUE
        elif not math.isfinite(value):
            self.readout[label] = "undefined" if math.isnan(value) else "too large"
        elif decimals is None or abs(value) >= 1e10:
            self.readout[label] = with_unit(number(value), unit)
        else:
            self.readout[label] = with_unit(fixed(value, decimals), unit)

    def say(self, sentence: str) -> None:
        """Add a sentence under this frame."""
        self.message = f"{self.message} {sentence}".strip()

    # Moving the controls, from Python or from the browser

    def set(self, label: str, value: Any = None) -> Self:
        """Move a control as a learner would. A handle takes (x, y); a button needs no value."""
        control = self.controls[label]
        return self._update(lambda: self._move(control, value))

    def reset(self) -> Self:
        """Put every control back where it began."""
        return self._update(self._restore)

    def receive(self, message: dict[str, Any]) -> None:
        """Apply the inputs that the browser has gathered, and answer with one frame."""

        def apply() -> None:
            for target, sent in message["inputs"]:
                if target == "reset":
                    self._restore()
                elif target == "room":
                    self._panels.width = min(max(sent, 220), self._panels.full_width)
                else:
                    control = list(self.controls.values())[target]
                    self._move(control, control.decode(sent))

        self._update(apply, answers=message["ticket"])

    def _move(self, control: Control, value: Any) -> None:
        control.accept(value)
        if control.on_change:
            control.on_change()

    def _restore(self) -> None:
        for control, value in self._start.items():
            control.value = value

    def _update(
        self, change: Action = lambda: None, answers: str = "", first: bool = False
    ) -> Self:
        with styled():
            self.numbers, self.readout = {}, {}
            self.message, self.error = "", None
            self._try(change)
            self._panels.wipe(self._panels.live)
            self._try(self._paint_backdrop)
            with self._panels.replacing(self._panels.live):
                self._try(self._draw)
            if first:
                self._panels.freeze()
                for ax in self.axes:
                    readable_ticks(ax)
            layers = self._render() if first else self._try(self._render)
        if self.error:  # keep the readout's places, so that the page does not jump
            self.readout = (
                dict.fromkeys(dict(self.frame.get("readout", [])), NO_VALUE) | self.readout
            )
        self.frame = {
            **self.frame,
            **(layers or {}),
            "description": self.description,
            "readout": list(self.readout.items()),
            "message": self.message,
            "trouble": self.error is not None,
            "answers": answers,
        }
        publish(self)
        return self

    def _try(self, action: Callable[[], Any]) -> Any:
        try:
            return action()
        except (Exception, SystemExit) as error:
            if self.error is None:  # later ones are usually the same trouble again
                self.error = error
                self.say(explain(error))

    def _paint_backdrop(self) -> None:
        wanted = [control.value for control in self._watched]
        if wanted != self._backdrop_for:
            self._backdrop_for = None
            with self._panels.replacing(self._backdrop_artists):
                self._backdrop()
            self._backdrop_for = wanted

    def _render(self) -> dict[str, Any]:
        self.stills = self._panels.stills(self._backdrop_for)
        views = [control.view() for control in self.controls.values()]
        return {"lives": self._panels.lives(), "controls": views}

    # Display

    @property
    def summary(self) -> str:
        """The readout and the message, as sentences."""
        numbers = "; ".join(f"{label}: {text}" for label, text in self.readout.items())
        return f"{numbers and numbers + '.'} {self.message}".strip()

    def __repr__(self) -> str:
        return f"Explorer: {self.description}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """One output: the widget, and a still picture for wherever the widget cannot run."""
        rings: list[Artist] = []
        with styled():
            with self._panels.replacing(rings):
                for control in self.controls.values():
                    if isinstance(control, Handle) and control.visible:
                        control.draw()
            bundle = to_bundle(self._panels.figure, f"{self.description} {self.summary}".strip())
            self._panels.wipe(rings)
        caption = f"{html.escape(self.summary)} <em>Run this cell to make the picture live.</em>"
        bundle["text/html"] += f'<p class="tex2jax_ignore mathjax_ignore">{caption}</p>'
        bundle["text/plain"] = repr(self)
        bundle[WIDGET] = {"version_major": 2, "version_minor": 0, "model_id": Canvas(self).model_id}
        return bundle
