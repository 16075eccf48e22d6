"""Check the shapes on a plot other than its points: curves, bars, histograms and Q-Q plots."""

from statistics import NormalDist
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.practice.labs.faults import Fault
from course_lib.practice.labs.legends import require_lines_apart
from course_lib.practice.labs.plot_data import lines_of, markers
from course_lib.practice.labs.value_checks import agree, in_order


def compare_curves(ax: Any, functions: Any) -> None:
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
        raise Fault("no_curve", "The sloping line is missing. `ax.plot` draws a line.")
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
    raise Fault("wrong_curve", "There is a line, but not the one that the step asks for.")


def _bar_sets(ax: Any) -> list[Any]:
    return [bars for bars in ax.containers if getattr(bars, "datavalues", None) is not None]


def compare_bars(ax: Any, lengths: Any) -> None:
    if not (sets := [bars.datavalues for bars in _bar_sets(ax)]):
        raise Fault("no_bars", "The plot has no bars. `ax.bar` and `ax.barh` draw them.")
    wanted = in_order(np.ravel(lengths))
    if not any(agree(in_order(got), wanted) for got in [*sets, np.concatenate(sets)]):
        raise Fault(None, "The bars do not have the lengths that the step asks for.")


def compare_histogram(ax: Any, values: Any) -> None:
    if not (sets := _bar_sets(ax)):
        raise Fault("no_bars", "The plot has no histogram. `ax.hist` draws one.")
    for bars in sets:
        edges = [bar.get_x() for bar in bars] + [bars[-1].get_x() + bars[-1].get_width()]
        counts, heights = np.histogram(values, edges)[0], np.asarray(bars.datavalues)
        # A value on an edge may fall either side of it.
        if np.abs(counts / len(values) - heights / heights.sum()).cumsum()[-1] < 0.1:
            return
    raise Fault(None, "The histogram does not count the values that the step asks for.")


def compare_quantiles(ax: Any, values: Any) -> None:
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
