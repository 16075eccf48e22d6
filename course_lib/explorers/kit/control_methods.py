"""The methods of `Explorer` that add controls, such as `slider`, `choice` and `handle`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from course_lib.explorers.kit.controls import Button, Choice, Control, Ends, Handle, Points, Slider
from course_lib.plots.artists import place
from course_lib.plots.style import DATA, FIT, Axes

Action = Callable[[], object]
C = TypeVar("C", bound=Control)


class Inputs:
    """Each method adds a control and returns it."""

    controls: dict[str, Control]
    axes: list[Axes]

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
        return self._add(
            Handle(label, (float(x), float(y)), ax, self.axes.index(ax), **usual | options)
        )

    def points(
        self, ax: Axes, x: Iterable[float], y: Iterable[float], label: str = "point", **options: Any
    ) -> Points:
        """Rows of data to drag, called "point 1", "point 2" and so on. Options as for `handle`."""
        options = {"colour": DATA, "filled": True} | options
        pairs = enumerate(zip(x, y, strict=True), start=1)
        return Points(self.handle(ax, f"{label} {i}", a, b, **options) for i, (a, b) in pairs)

    def line(self, ax: Axes, height: float, **options: Any) -> Ends:
        """A level line, with a "left end" and a "right end" to drag up and down."""
        ends = {"left end": place(ax, 0.07, 0)[0], "right end": place(ax, 0.93, 0)[0]}
        return Ends(self.handle(ax, end, x, height, move="y", **options) for end, x in ends.items())

    def link(self, first: Control, second: Control) -> None:
        """Keep two controls at one value, whichever of them the learner moves."""
        first.on_change = lambda: second.accept(first.value)
        second.on_change = lambda: first.accept(second.value)

    def _add(self, control: C) -> C:
        if control.label in self.controls:
            raise ValueError(f"Two controls are called {control.label!r}. Give each its own label.")
        self.controls[control.label] = control
        return control
