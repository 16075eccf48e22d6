"""Results that are plots. They are judged by the numbers drawn, whichever call drew them."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.arrays import Matrix
from course_lib.practice.labs.drawn import finite, lines_of, markers, panels_of, same_points, shows
from course_lib.practice.labs.faults import Expect, Fault, wrong_kind
from course_lib.practice.labs.results import agree, in_order
from course_lib.practice.labs.workspace import Workspace

LEFT_OVER = "Could these axes be left over from an earlier cell? `plt.subplots()` makes new ones."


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
    groups: int = 0  # how many colours the markers have, with a legend
    words: tuple[str, str] = ("", "")  # a word that suits only the x label, and one for the y label

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        if not (panels := panels_of(answer)):
            raise wrong_kind(answer, "a plot's Axes, as made by `fig, ax = plt.subplots()`")
        import matplotlib.pyplot as plt

        # After `plt.scatter(...)`, the name `ax` still means the plot of an earlier cell.
        shown = [ax for number in plt.get_fignums()[-1:] for ax in plt.figure(number).axes]
        closed = not plt.fignum_exists(getattr(panels[0].figure, "number", -1))
        faults = []
        for ax in shown * closed + panels:
            try:
                self._compare_data(ax, lab)
            except Fault as fault:
                faults.append(fault)
            else:
                return self._compare_labels(ax)
        telling = max(
            faults, key=lambda fault: fault.cause not in (None, "empty_plot", "wrong_rows")
        )
        if closed and not shown and telling.cause in (None, "wrong_rows"):
            raise Fault(telling.cause, f"{telling} {LEFT_OVER}")
        raise telling

    def _compare_data(self, ax: Any, lab: Workspace) -> None:
        if not ax.has_data():
            raise Fault("empty_plot", "Nothing is drawn on these axes. Is the plot on another?")
        if self.points:
            self._compare_points(ax, markers(ax), lab(self.points), "points")
        if self.line:
            self._compare_points(ax, list(lines_of(ax)), lab(self.line), "line")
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

    def _compare_points(self, ax: Any, sets: list[Matrix], xy: Any, what: str) -> None:
        wanted = finite(np.column_stack([np.asarray(values, dtype=float) for values in xy]))
        if len(sets) > 1 and self.groups and all(same_points(one, wanted) for one in sets):
            message = "Every point is drawn once for each group, so the last colour hides the rest."
            raise Fault("drawn_over", message)
        if shows(sets + markers(ax) * (what == "line"), wanted, self.tolerance):
            return
        if shows(sets, wanted[:, ::-1]):
            raise Fault("axes_swapped")
        if shows(sets, wanted * [1, -1]):
            raise Fault("upside_down", "The vertical values have the opposite sign.")
        if what == "points" and shows(list(lines_of(ax)), wanted):
            message = "`plot` joins the rows with a line. Draw separate points, with `scatter`."
            raise Fault("joined", message)
        if not sets:
            raise Fault(f"no_{what}", f"The plot does not show the {what} that the step asks for.")
        got = next((points for points in sets if len(points) == len(wanted)), np.vstack(sets))
        if len(got) != len(wanted):
            counts = f"{len(got):,} points, and should have {len(wanted):,}"
            raise Fault("wrong_rows", f"The plot has {counts}.")
        right = [agree(np.sort(got[:, i]), np.sort(wanted[:, i])) for i in (0, 1)]
        if all(right):
            raise Fault("misaligned")
        if not any(right):
            raise Fault(None, "Neither axis shows the values that the step asks for.")
        good, bad = ("horizontal", "vertical") if right[0] else ("vertical", "horizontal")
        raise Fault(f"wrong_{bad}", f"The {good} values are right, but the {bad} ones are not.")

    def _compare_labels(self, ax: Any) -> None:
        x = (ax.get_xlabel() or ax.figure.get_supxlabel()).strip().casefold()
        y = (ax.get_ylabel() or ax.figure.get_supylabel()).strip().casefold()
        missing = [f"`ax.set_{axis}label`" for axis, text in [("x", x), ("y", y)] if not text]
        if len(missing) > bool(self.bars):  # the names under the bars label that axis
            raise Fault(
                "unlabelled",
                "The data are right. Now tell the reader what each axis shows, and in what unit: "
                f"use {' and '.join(missing)}.",
            )
        for_x, for_y = (word.casefold() for word in self.words)
        if for_x in y and for_y in x and for_x not in x and for_y not in y:
            raise Fault("labels_swapped", "The data are right, but the two labels are swapped.")
        if self.groups:
            colours = {tuple(c) for dots in ax.collections for c in _colours(dots)}
            if max(len(colours), len(markers(ax)) * bool(ax.lines)) < self.groups:
                raise Fault("one_colour", "The points are right. Give each group its own colour.")
            if not any(dots.colorbar for dots in ax.collections):
                _require_legend(ax, self.groups, "colour")


def _require_legend(ax: Any, count: int, what: str) -> None:
    legend = ax.get_legend() or next(iter(ax.figure.legends), None)
    if legend is None or len(legend.get_texts()) < count:
        message = f"Say which {what} is which: give each a `label=`, then call `ax.legend()`."
        raise Fault("no_legend", message)


def _colours(dots: Any) -> Any:
    return dots.get_facecolor() if dots.get_array() is None else dots.to_rgba(dots.get_array())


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
    _require_legend(ax, len(functions), "line")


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
    """Libraries differ in where they put the normal quantiles, and in whether they standardise."""
    normal = [NormalDist().inv_cdf((i + 0.5) / len(values)) for i in range(len(values))]
    for points in markers(ax):
        for x, y in (points.T, points.T[::-1]) if len(points) == len(values) else ():
            order = np.argsort(x)
            rising = (np.diff(y[order]) >= 0).all()
            if rising and np.corrcoef(x[order], normal)[0, 1] > 0.995:
                if np.corrcoef(y[order], values)[0, 1] > 1 - 1e-6:
                    return
                raise Fault("other_values", "This is a Q-Q plot, but not of the values asked for.")
    raise Fault("not_quantiles", "This is not a Q-Q plot, with a point for each value.")
