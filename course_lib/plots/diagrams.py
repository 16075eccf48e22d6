"""A weighted sum, drawn as a neuron."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib.common.wording import rough
from course_lib.plots import style
from course_lib.plots.picture import Picture, drawing


def neuron(weights: Mapping[str, float], output: str, activation: str = "") -> Picture:
    """Inputs by name, each multiplied by its weight, added, and passed through any `activation`.

    >>> neuron({"1": 0.4, "x": 0.8}, "prediction")
    Picture: A neuron adds 1 × 0.4 and x × 0.8, and outputs prediction.
    """

    def box(ax: Axes, x: float, y: float, text: str, colour: str) -> Any:
        frame = {"boxstyle": "round,pad=0.6", "fc": "white", "ec": colour, "lw": 2}
        return ax.text(x, y, text, ha="center", va="center", bbox=frame)

    def arrow(ax: Axes, start: Any, end: Any) -> None:
        ends = {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
        look = {"arrowstyle": "-|>", "color": style.INK, "shrinkA": 3, "shrinkB": 3}
        ax.annotate("", end.get_position(), start.get_position(), arrowprops=look | ends, zorder=4)

    def draw(ax: Axes) -> None:
        ax.set(xlim=(-1.2, 9.4), ylim=(-1.4, 1.4))
        ax.set_axis_off()
        chain = [box(ax, 3.8 if activation else 4.3, 0, "add", style.INK)]
        heights = np.linspace(1, -1, len(weights))
        for (name, weight), y in zip(weights.items(), heights, strict=True):
            arrow(ax, box(ax, 0, y, name, style.DATA), chain[0])
            plate = {"fc": "white", "ec": "none", "pad": 2}
            ax.text(
                2.2, y * 0.46, f"× {rough(weight)}", ha="center", va="center", bbox=plate, zorder=5
            )
        if activation:
            chain.append(box(ax, 5.6, 0, activation, style.ACCENT))
        chain.append(box(ax, 8, 0, output, style.FIT))
        for start, end in pairwise(chain):
            arrow(ax, start, end)

    terms = " and ".join(f"{name} × {rough(weight)}" for name, weight in weights.items())
    then = f" applies {activation}," if activation else ""
    alt = f"A neuron adds {terms},{then} and outputs {output}."
    return drawing(draw, alt.replace("\n", " "), size=(6.8, 0.8 + 0.6 * len(weights)))
