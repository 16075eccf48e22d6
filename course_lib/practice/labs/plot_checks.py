"""Check a learner's plot by the numbers that it shows, whichever calls drew them."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Matrix
from course_lib.common.wording import counted
from course_lib.practice import current_cell
from course_lib.practice.labs import plot_shapes
from course_lib.practice.labs.faults import Expect, Fault, wrong_kind
from course_lib.practice.labs.legends import require_groups_apart
from course_lib.practice.labs.plot_data import (
    drawn_on,
    finite,
    lines_of,
    markers,
    panels_of,
    same_points,
    shows,
    zigzags,
)
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.value_checks import agree

EARLIER = "This cell showed no plot, so the check looked at `ax`, which is from an earlier cell."
EMPTY = (
    "Nothing is drawn on the axes that you handed in. Start with `fig, ax = plt.subplots()`, and "
    "draw on that `ax`. After `plt.show()`, `plt.gca()` gives new, empty axes."
)
JOINED = "A line joins the rows to each other. Draw separate points, with `scatter`."
CARS = re.compile(r"per gallon|\bmpg\b|\blb\b")  # the units of the labs' worked examples


@dataclass
class Plot(Expect):
    """A plot with both axes labelled. The fields that hold code are expressions."""

    points: str = ""  # "x, y", drawn as markers
    line: str = ""  # "x, y", joined by a line
    curve: str = ""  # a function of x that some line follows; or a list of them, with a legend
    bars: str = ""  # the lengths of bars
    histogram: str = ""  # the values that a histogram counts
    quantiles: str = ""  # the values of a Q-Q plot against the normal distribution
    tolerance: float = 1e-4  # for `points` and `line`, as a share of their range
    level: float | None = None  # a horizontal line
    groups: str = ""  # each point's group, to be shown by colour and named in a legend
    words: tuple[str, str] = ("", "")  # a word that suits only the x label, and one for the y label
    refuse_empty: bool = False  # whether empty axes are refused even if the cell drew on others

    @property
    def comparable(self) -> bool:
        return bool(self.points)

    def found(self, answer: Any) -> Any:
        """The axes that this cell drew on, with any that were handed in first; or else the answer.

        After `plt.scatter(...)` or seaborn's `relplot`, `ax` may still mean an earlier plot.
        """
        given, drawn = panels_of(answer), drawn_on(current_cell.figures())
        if self.refuse_empty and given and not any(ax.has_data() for ax in given):
            raise Fault("empty_plot", EMPTY)
        return sorted(drawn, key=lambda ax: ax not in given) or answer

    def remark(self, answer: Any) -> str:
        return (
            EARLIER if any(current_cell.is_earlier(ax.figure) for ax in panels_of(answer)) else ""
        )

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        if not (panels := panels_of(answer)):
            raise wrong_kind(answer, "a plot's Axes, as made by `fig, ax = plt.subplots()`")
        faults, with_right_data = [], []
        for ax in panels:
            try:
                self._compare_data(ax, lab)
            except Fault as fault:
                faults.append(fault)
                continue
            try:
                return self._compare_presentation(ax, lab)
            except Fault as fault:
                with_right_data.append(fault)
        faults.sort(key=lambda fault: fault.cause in (None, "empty_plot", "wrong_rows"))
        raise [*with_right_data, *faults][0]

    def matches(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        wanted = np.vstack(markers(panels_of(expected)[0]))
        return any(shows(markers(ax), wanted) for ax in panels_of(answer))

    def _compare_presentation(self, ax: Any, lab: Workspace) -> None:
        self._compare_labels(ax)
        if self.groups:
            require_groups_apart(ax, _pairs(lab(self.points)), lab(self.groups))

    def _compare_data(self, ax: Any, lab: Workspace) -> None:
        if not ax.has_data():
            raise Fault("empty_plot", EMPTY)
        if self.points:
            wanted = _pairs(lab(self.points))
            self._compare_points(ax, markers(ax), wanted, "points")
            _require_no_others(ax, wanted)
        if self.line:
            wanted = _pairs(lab(self.line))
            joined = [line for line in lines_of(ax) if len(line) > 2 or len(wanted) <= 2]
            self._compare_points(ax, joined + markers(ax), wanted, "line")
        if self.curve:
            plot_shapes.compare_curves(ax, lab(self.curve))
        if self.level is not None:
            slack = 1e-6 * np.ptp(ax.get_ylim())
            if not any(np.allclose(line[:, 1], self.level, 0, slack) for line in lines_of(ax)):
                message = f"Add a horizontal line at {self.level:g}, to judge the rest against."
                raise Fault("no_level", message)
        if self.quantiles:
            plot_shapes.compare_quantiles(ax, np.sort(lab(self.quantiles)))
        if self.bars:
            plot_shapes.compare_bars(ax, lab(self.bars))
        if self.histogram:
            plot_shapes.compare_histogram(ax, pd.Series(lab(self.histogram)).dropna().to_numpy())

    def _compare_points(self, ax: Any, sets: list[Matrix], wanted: Matrix, what: str) -> None:
        if len(sets) > 1 and self.groups and all(same_points(one, wanted) for one in sets):
            message = "Every point is drawn once for each group, so the last colour hides the rest."
            raise Fault("drawn_over", message)
        if what == "points" and shows(zigzags(ax), wanted, self.tolerance):
            raise Fault("joined", JOINED)
        if shows(sets, wanted, self.tolerance):
            return _require_readable_size(ax, wanted)
        if shows(sets, wanted[:, ::-1], self.tolerance):
            raise Fault("axes_swapped")
        if shows(sets, wanted * [1, -1], self.tolerance):
            raise Fault("upside_down", "The vertical values have the opposite sign.")
        if what == "points" and shows(list(lines_of(ax)), wanted):
            raise Fault("joined", JOINED)
        if not sets:
            raise Fault(f"no_{what}", f"The plot does not show the {what} that the step asks for.")
        drawn = np.vstack(sets) if what == "points" else max(sets, key=len)
        got = next((points for points in sets if len(points) == len(wanted)), drawn)
        if len(got) != len(wanted):
            counts = f"{counted(len(got), 'point')}, and should have {len(wanted):,}"
            raise Fault("wrong_rows", f"The plot has {counts}.")
        right = [agree(np.sort(got[:, i]), np.sort(wanted[:, i]), self.tolerance) for i in (0, 1)]
        if all(right):
            raise Fault("misaligned")
        if not any(right):
            raise Fault(None, "Neither axis shows the values that the step asks for.")
        good, bad = ("horizontal", "vertical") if right[0] else ("vertical", "horizontal")
        yours, ours = (np.sort(points[:, right.index(False)]) for points in (got, wanted))
        for change, words in (np.log, "the logarithms"), (np.exp, "`np.exp`"):
            if agree(yours, change(ours), self.tolerance):
                message = f"The {bad} values are {words} of those that the step asks for."
                raise Fault(f"wrong_{bad}", message)
        raise Fault(f"wrong_{bad}", f"The {good} values are right, but the {bad} ones are not.")

    def _compare_labels(self, ax: Any) -> None:
        x = (ax.get_xlabel() or ax.figure.get_supxlabel()).strip().casefold()
        y = (ax.get_ylabel() or ax.figure.get_supylabel()).strip().casefold()
        missing = [
            f'`ax.set_{axis}label("...")`' for axis, text in [("x", x), ("y", y)] if not text
        ]
        labels_optional = 1 if self.bars else 0  # the names under the bars label that axis
        if len(missing) > labels_optional:
            raise Fault(
                "unlabelled",
                "The data are right. Now tell the reader what each axis shows, and in what unit: "
                f"use {' and '.join(missing)}.",
            )
        if CARS.search(f"{x} {y}") and "cars" not in f"{self.points} {self.line} {self.bars}":
            message = "The data are right, but a label still describes the cars of the example."
            raise Fault("labels_copied", message)
        for_x, for_y = (word.casefold() for word in self.words)
        if for_x in y and for_y in x and for_x not in x and for_y not in y:
            raise Fault("labels_swapped", "The data are right, but the two labels are swapped.")


def _pairs(xy: Any) -> Matrix:
    return finite(np.column_stack([np.asarray(values, dtype=float) for values in xy]))


def _require_no_others(ax: Any, wanted: Matrix) -> None:
    """Raise if many other points are drawn. A few are allowed, since they may be annotations."""
    across = np.concatenate([[], *(dots[:, 0] for dots in markers(ax, joined=False))])
    others = min(len(across) - len(wanted), (~np.isin(across, wanted[:, 0])).sum())
    if others > max(100, len(wanted) / 2):
        message = "Your points are right, but they are drawn among those of some other data."
        raise Fault("other_points", f"{message} `plt.subplots()` makes new, empty axes.")


def _require_readable_size(ax: Any, wanted: Matrix) -> None:
    """Raise if the points fill so little of the axes that they cannot be read."""
    spans = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
    if ax.get_xscale() == "linear" and (np.ptp(wanted, axis=0) < 0.02 * spans).all():
        raise Fault(
            "squeezed",
            "The data are right, but too small to read. The axes stretch to hold all that you "
            "draw, so keep any line, and any limits that you set, near the data.",
        )
