"""The residuals against the predictions. The worst miss is always in view, and is named."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from course_lib.audit.evidence import Evidence
from course_lib.common.wording import rough
from course_lib.plots import Picture, style
from course_lib.plots.artists import dots

MOST_POINTS = 2000  # of each table
FAR = 5  # times the size that 90% of the residuals stay within


def residual_picture(data: Evidence) -> Picture:
    """One panel with every row, and a closer view beside it if a few rows flatten the rest."""
    sizes = data.residuals.abs()
    worst = sizes.idxmax()
    alt = (
        "Residuals (actual minus predicted) against the predictions, for the training and test "
        f"rows. The worst miss, {rough(sizes[worst])}, is in {data.row(worst)}."
    )
    whole = partial(_draw_with_worst, data, worst)
    limit = FAR * max(side.quantile(0.9) for _, side in sizes.groupby(data.is_test))
    if data.classifies or not 0 < 2 * limit < sizes[worst]:
        return Picture((whole,), alt)
    title = f"Only the misses up to {rough(limit)}"
    closer = partial(_draw, data.only(sizes <= limit), title)
    return Picture((whole, closer), f"{alt} Second panel: {title.lower()}.", (9.0, 3.5), columns=2)


def _draw(data: Evidence, title: str, ax: Axes) -> None:
    ax.axhline(0, color=style.FIT, linewidth=1.5)
    for label, side, colour, marker in (
        ("training rows", ~data.is_test, style.DATA, "o"),
        ("test rows", data.is_test, style.HELD_OUT, "^"),
    ):
        shown = _thinned(data.residuals[side])
        x = data.predicted[shown.index].to_numpy()
        dots(ax, x, shown.to_numpy(), color=colour, marker=marker, label=label)
    across = "predicted probability" if data.model.gives_probabilities else "prediction"
    ax.set(title=title, xlabel=across, ylabel="residual (actual − predicted)")
    ax.locator_params(axis="x", nbins=4)


def _draw_with_worst(data: Evidence, worst: int, ax: Axes) -> None:
    residual = data.residuals[worst]
    _draw(data, f"Worst miss (circled): {data.row(worst)}", ax)
    ax.plot(data.predicted[worst], residual, **style.CIRCLED)
    ax.margins(0.08)
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)


def _thinned(residuals: pd.Series) -> pd.Series:
    """As many rows as a picture can show, always with the largest residuals."""
    if len(residuals) <= MOST_POINTS:
        return residuals
    largest = residuals.abs().nlargest(20).index
    return residuals[largest.union(residuals.sample(MOST_POINTS, random_state=0).index)]
