"""A picture of which rows each fold trains on, and which it holds out."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes

from course_lib.plots import style
from course_lib.plots.axes import Options, chart
from course_lib.plots.picture import Picture


def folds(splits: Sequence[tuple[Any, Any]], **options: Unpack[Options]) -> Picture:
    """A line of marks for each (training rows, held-out rows) pair that `selection.folds` gives.

    >>> folds([([0, 1], [2]), ([0, 1, 2], [3])])
    Picture: Rows used in 2 rounds. Round 1 trains on 2 and holds out 1. Round 2 trains on 3 and
    holds out 1.
    """
    if not splits:
        raise ValueError("There are no folds to draw. Make some with selection.folds(n).")
    options.setdefault("xlabel", "row (circles train, triangles are held out)")
    rounds = range(1, len(splits) + 1)

    def draw(ax: Axes) -> None:
        for level, (train, held) in zip(rounds, splits, strict=True):
            ax.plot(train, np.full(len(train), level), "o", color=style.DATA, markersize=4)
            ax.plot(held, np.full(len(held), level), "^", color=style.HELD_OUT, markersize=9)
        ax.set_yticks(rounds, [f"round {level}" for level in rounds])
        ax.set_ylim(len(splits) + 0.6, 0.4)
        ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])

    sentences = [
        f"Round {level} trains on {len(train)} and holds out {len(held)}."
        for level, (train, held) in zip(rounds, splits, strict=True)
    ]
    return chart(draw, f"Rows used in {len(splits)} rounds. {' '.join(sentences)}", options)
