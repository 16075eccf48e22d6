"""Reading back the numbers that a matplotlib figure shows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix


def panels_of(answer: Any) -> list[Any]:
    """The Axes of a figure, of something drawn, or of a list of such things."""
    if isinstance(answer, list | tuple | np.ndarray):
        items = answer.flat if isinstance(answer, np.ndarray) else answer
        return [ax for item in items for ax in panels_of(item)]
    if hasattr(answer, "get_xlabel"):
        return [answer]
    inside = getattr(answer, "ax_", getattr(answer, "axes", None))  # seaborn's grids hold an array
    return [] if inside is None else panels_of(inside)


def drawn_on(figures: list[Any]) -> list[Any]:
    """The Axes of these figures that show some data."""
    return [ax for ax in panels_of(figures) if ax.has_data() and ax.get_label() != "<colorbar>"]


def finite(points: Any) -> Matrix:
    array: Matrix = np.ma.filled(np.ma.asarray(points, dtype=float), np.nan).reshape(-1, 2)
    return array[np.isfinite(array).all(axis=1)]


def _marked(ax: Any) -> list[Any]:
    return [line for line in ax.lines if line.get_marker() not in ("None", "", " ")]


def _dots(ax: Any) -> list[Any]:
    from matplotlib.collections import PathCollection

    return [dots for dots in ax.collections if isinstance(dots, PathCollection)]


def _is_stroked(line: Any) -> bool:
    return bool(line.get_linestyle() != "None" and line.get_linewidth() > 0)


def zigzags(ax: Any) -> list[Matrix]:
    """The corners of each line that does not move steadily across the plot."""
    lines = [finite(line.get_xydata()) for line in ax.lines if _is_stroked(line)]
    steps = [np.diff(line[:, 0]) for line in lines]
    steady = [(step > 0).all() or (step < 0).all() for step in steps]
    return [line for line, is_steady in zip(lines, steady, strict=True) if not is_steady]


def markers(ax: Any, joined: bool = True) -> list[Matrix]:
    """Each set of markers, with or without those that a line joins."""
    sets = [dots.get_offsets() for dots in _dots(ax)]
    sets += [line.get_xydata() for line in _marked(ax) if joined or not _is_stroked(line)]
    return [finite(points) for points in sets]


def colours(artist: Any) -> list[str]:
    """The colours of some markers or of a legend's symbol: one for all, or one for each."""
    from matplotlib.colors import to_hex, to_rgba_array

    if hasattr(artist, "get_markerfacecolor"):
        fill = artist.get_color() if artist.get_mfc() == "none" else artist.get_mfc()
    elif getattr(artist, "get_array", lambda: None)() is not None:
        fill = artist.to_rgba(artist.get_array())
    else:
        fill = artist.get_facecolor() if len(artist.get_facecolor()) else artist.get_edgecolor()
    return [to_hex(tuple(one)) for one in to_rgba_array(fill)]


def colours_at(ax: Any, places: Matrix) -> list[str]:
    """The colour of the topmost marker at each of these places."""
    layers = [(dots.get_offsets(), dots) for dots in _dots(ax)]
    layers += [(line.get_xydata(), line) for line in _marked(ax)]
    points = np.vstack([np.ma.filled(xy, np.nan) for xy, _ in layers])[::-1]
    shades = np.concatenate([np.resize(colours(one), len(xy)) for xy, one in layers])[::-1]
    return [shades[np.nanargmin(np.abs(points - place).sum(axis=1))] for place in places]


def lines_of(ax: Any) -> Iterator[Matrix]:
    """Each line's corners in the units of the data, even if it was drawn from edge to edge."""
    for line in ax.lines:
        if _is_stroked(line):
            yield finite((line.get_transform() - ax.transData).transform(line.get_xydata()))
    for collection in ax.collections:
        yield from map(finite, getattr(collection, "get_segments", list)())


def same_points(got: Matrix, wanted: Matrix, tolerance: float = 1e-4) -> bool:
    if got.shape != wanted.shape:
        return False
    scale = np.ptp(wanted, axis=0) + 1e-12
    # Sort by a mix of x and y, so that rounding cannot reorder points that share an x or a y.
    a, b = (p[np.argsort(p / scale @ [1, np.pi])] / scale for p in (got, wanted))
    return np.allclose(a, b, rtol=0, atol=tolerance)


def shows(sets: list[Matrix], wanted: Matrix, tolerance: float = 1e-4) -> bool:
    """Whether one set of points, or several in a row (one for each group), equals `wanted`."""
    runs = (sets[i:j] for i in range(len(sets)) for j in range(i + 1, len(sets) + 1))
    sized = (run for run in runs if sum(map(len, run)) == len(wanted))
    return any(same_points(np.vstack(run), wanted, tolerance) for run in sized)
