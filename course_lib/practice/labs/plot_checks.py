"""Check a learner's plot by the numbers that it shows, whichever calls drew them."""

import re
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Matrix
from course_lib.common.wording import counted
from course_lib.practice.labs.faults import Expect, Fault, wrong_kind
from course_lib.practice.labs.legends import require_groups_apart, require_lines_apart
from course_lib.practice.labs.plot_data import (
    finite,
    lines_of,
    markers,
    panels_of,
    same_points,
    shows,
)
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.value_checks import agree, in_order

LEFT_OVER = "Could these axes be left over from an earlier cell? `plt.subplots()` makes new ones."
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

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        if not (panels := panels_of(answer)):
            raise wrong_kind(answer, "a plot's Axes, as made by `fig, ax = plt.subplots()`")
        import matplotlib.pyplot as plt

        # After `plt.scatter(...)`, the name `ax` still means the plot of an earlier cell.
        figures = [plt.figure(number) for number in plt.get_fignums()]
        shown = [ax for figure in figures[-1:] for ax in figure.axes]
        closed = panels[0].figure not in figures  # a new figure may have taken its number
        faults = []
        candidates = shown + panels if closed else panels
        for ax in candidates:
            try:
                self._compare_data(ax, lab)
            except Fault as fault:
                faults.append(fault)
            else:
                self._compare_labels(ax)
                if self.groups:
                    require_groups_apart(ax, _pairs(lab(self.points)), lab(self.groups))
                return
        most_specific = max(
            faults, key=lambda fault: fault.cause not in (None, "empty_plot", "wrong_rows")
        )
        if closed and not shown and most_specific.cause in (None, "wrong_rows"):
            raise Fault(most_specific.cause, f"{most_specific} {LEFT_OVER}")
        raise most_specific

    def _compare_data(self, ax: Any, lab: Workspace) -> None:
        if not ax.has_data():
            raise Fault("empty_plot", "Nothing is drawn on these axes. Is the plot on another?")
        if self.points:
            wanted = _pairs(lab(self.points))
            self._compare_points(ax, markers(ax), wanted, "points")
            _require_no_others(ax, wanted)
        if self.line:
            wanted = _pairs(lab(self.line))
            joined = [line for line in lines_of(ax) if len(line) > 2 or len(wanted) <= 2]
            self._compare_points(ax, joined + markers(ax), wanted, "line")
        if self.curve:
            _compare_curves(ax, lab(self.curve))
        if self.level is not None:
            slack = 1e-6 * np.ptp(ax.get_ylim())
            if not any(np.allclose(line[:, 1], self.level, 0, slack) for line in lines_of(ax)):
                message = f"Add a horizontal line at {self.level:g}, to judge the rest against."
                raise Fault("no_level", message)
        if self.quantiles:
            _compare_quantiles(ax, np.sort(lab(self.quantiles)))
        if self.bars:
            _compare_bars(ax, lab(self.bars))
        if self.histogram:
            _compare_histogram(ax, pd.Series(lab(self.histogram)).dropna().to_numpy())

    def _compare_points(self, ax: Any, sets: list[Matrix], wanted: Matrix, what: str) -> None:
        if len(sets) > 1 and self.groups and all(same_points(one, wanted) for one in sets):
            message = "Every point is drawn once for each group, so the last colour hides the rest."
            raise Fault("drawn_over", message)
        if shows(sets, wanted, self.tolerance):
            return _require_readable_size(ax, wanted)
        if shows(sets, wanted[:, ::-1], self.tolerance):
            raise Fault("axes_swapped")
        if shows(sets, wanted * [1, -1], self.tolerance):
            raise Fault("upside_down", "The vertical values have the opposite sign.")
        if what == "points" and shows(list(lines_of(ax)), wanted):
            message = "`plot` joins the rows with a line. Draw separate points, with `scatter`."
            raise Fault("joined", message)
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
        raise Fault("other_points", f"{message} {LEFT_OVER}")


def _require_readable_size(ax: Any, wanted: Matrix) -> None:
    """Raise if the points fill so little of the axes that they cannot be read."""
    spans = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
    if ax.get_xscale() == "linear" and (np.ptp(wanted, axis=0) < 0.02 * spans).all():
        raise Fault(
            "squeezed",
            "The data are right, but too small to read. The axes stretch to hold all that you "
            "draw, so give any line a point that is near the data.",
        )


def _compare_curves(ax: Any, functions: Any) -> None:
    if callable(functions):
        return _compare_curve(ax, functions)
    missing = 0
    for function in functions:
        try:
            _compare_curve(ax, function)
        except Fault as fault:
            if fault.cause not in ("no_curve", "wrong_curve"):
                raise
            missing += 1
    if missing:
        shown = f"{len(functions) - missing} of the {len(functions)}"
        raise Fault("missing_curves", f"The plot shows {shown} models' lines.")
    require_lines_apart(ax, len(functions))


def _compare_curve(ax: Any, function: Any) -> None:
    lines = [line for line in lines_of(ax) if len(line) > 1 and np.ptp(line[:, 0]) > 0]
    if not lines:
        raise Fault("no_curve", "The model's line is missing. `ax.plot` draws a line.")
    for x, y in (line.T for line in lines):
        wanted = np.ravel(function(x))
        if not np.allclose(y, wanted, rtol=0, atol=0.01 * np.ptp(wanted) + 1e-9):
            continue
        between = np.ravel(function((x[1:] + x[:-1]) / 2))
        if np.allclose((y[1:] + y[:-1]) / 2, between, rtol=0, atol=0.05 * np.ptp(wanted) + 1e-9):
            return
        if (np.diff(x) < 0).any() and (np.diff(x) > 0).any():
            message = "The line doubles back, because `plot` joins points in the order given."
            raise Fault("unsorted", f"{message} Predict at sorted values, as from `np.linspace`.")
        message = "The corners of your line are right, but too few to show how the model bends."
        raise Fault("coarse_curve", f"{message} Predict at more values, as from `np.linspace`.")
    raise Fault("wrong_curve", "There is a line, but it does not follow the model's predictions.")


def _bar_sets(ax: Any) -> list[Any]:
    return [bars for bars in ax.containers if getattr(bars, "datavalues", None) is not None]


def _compare_bars(ax: Any, lengths: Any) -> None:
    if not (sets := [bars.datavalues for bars in _bar_sets(ax)]):
        raise Fault("no_bars", "The plot has no bars. `ax.bar` and `ax.barh` draw them.")
    wanted = in_order(np.ravel(lengths))
    if not any(agree(in_order(got), wanted) for got in [*sets, np.concatenate(sets)]):
        raise Fault(None, "The bars do not have the lengths that the step asks for.")


def _compare_histogram(ax: Any, values: Any) -> None:
    if not (sets := _bar_sets(ax)):
        raise Fault("no_bars", "The plot has no histogram. `ax.hist` draws one.")
    for bars in sets:
        edges = [bar.get_x() for bar in bars] + [bars[-1].get_x() + bars[-1].get_width()]
        counts, heights = np.histogram(values, edges)[0], np.asarray(bars.datavalues)
        # A value on an edge may fall either side of it.
        if np.abs(counts / len(values) - heights / heights.sum()).cumsum()[-1] < 0.1:
            return
    raise Fault(None, "The histogram does not count the values that the step asks for.")


def _compare_quantiles(ax: Any, values: Any) -> None:
    """Check a Q-Q plot. Libraries differ in their choice of axes and scale, so accept any."""
    for points in (points for points in markers(ax) if len(points) > 2):
        normal = [NormalDist().inv_cdf((i + 0.5) / len(points)) for i in range(len(points))]
        for x, y in (points.T, points.T[::-1]):
            order = np.argsort(x)
            rising = (np.diff(y[order]) >= 0).all()
            if rising and np.corrcoef(x[order], normal)[0, 1] > 0.995:
                if len(y) == len(values) and np.corrcoef(y[order], values)[0, 1] > 1 - 1e-6:
                    return _require_reference_line(ax, points)
                raise Fault("other_values", "This is a Q-Q plot, but not of the values asked for.")
    raise Fault("not_quantiles", "This is not a Q-Q plot, with a point for each value.")


def _require_reference_line(ax: Any, points: Matrix) -> None:
    """Raise unless the Q-Q plot has a reference line with roughly the slope of its points."""
    reaches = (np.ptp(line, axis=0) / points.std(axis=0) for line in lines_of(ax) if len(line))
    if not any(across / 4 < up < 4 * across for across, up in reaches):
        message = 'The points are right. Add the line that normal values would follow: `line="s"`.'
        raise Fault("no_guide", message)
