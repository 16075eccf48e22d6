"""Lesson 09: raise the penalty, and watch every weight travel along its path."""

import math
from functools import cache
from typing import Any

import numpy as np

from course_lib import datasets, solvers
from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, column_names
from course_lib.explorers.kit import Explorer, padded, rows
from course_lib.plots.axes import legend_name, readable_ticks
from course_lib.plots.labels import label
from course_lib.plots.style import ACCENT, DASHES, DATA, FIT, GUIDE, INK

MAX_FEATURES, MOST_DRAWN = 100, 12
DECADES = {"ridge": 5, "lasso": 4}  # how many powers of ten the slider spans
NAMED = (DATA, FIT, ACCENT)  # the colours of the three largest weights


def penalty_paths(X: Any = None, y: Any = None, ylabel: str | None = None) -> Explorer:
    """Standardise the features X, and fit ridge or lasso to y at every penalty.

    With no data, it uses 30 houses. The penalty is the `alpha` of `Ridge` and `Lasso`.

    >>> penalty_paths().set("method", "lasso").set("penalty λ", 100_000).readout["weights at zero"]
    '10 of 10'
    """
    if X is None and y is None:
        houses = datasets.load("houses").sample(30, random_state=2).select_dtypes("number")
        X, y = houses.drop(columns="price_usd"), houses["price_usd"]
    unit = rows(y if X is not None else None, y, ylabel=ylabel).y_unit
    features, target = as_data(X, y)
    n, p = features.shape
    if p > MAX_FEATURES:
        raise ValueError(f"This explorer takes up to {MAX_FEATURES} features, and X has {p:,}.")
    names = [_short(name) for name in column_names(X) or [f"x{j + 1}" for j in range(p)]]
    # Rotating the centred rows keeps the RSS, and packs any number of them into p + 1.
    centred = target - target.mean() if np.ptp(target) else np.zeros(n)
    columns = np.column_stack([solvers.standardize(features, features)[0], centred])
    packed = np.asarray(np.linalg.qr(columns, mode="r"))
    Z, t = packed[:, :-1], packed[:, -1]
    all_zero_from = float(np.abs(Z.T @ t).max()) / n

    def bounds(method: str) -> tuple[float, float]:
        top = math.ceil(math.log10(30 * n if method == "ridge" else all_zero_from or 1))
        return 10.0 ** (top - DECADES[method]), 10.0**top

    def slopes(method: str, penalties: Vector) -> Matrix:
        if method == "ridge":
            return solvers.ridge_path(Z, t, penalties, fit_intercept=False)[:, 1:]
        return solvers.lasso_path(Z, t, penalties * n / len(t), fit_intercept=False)[:, 1:]

    @cache
    def path(method: str) -> tuple[Vector, Matrix]:
        penalties = np.geomspace(*bounds(method), 81)
        return penalties, slopes(method, penalties)

    start = path("ridge")[1][0]
    drawn = np.argsort(-np.abs(start).round(9), kind="stable")[:MOST_DRAWN]
    places = np.arange(len(drawn))
    description = (
        f"The weights of {p} standardised features, fitted to {n:,} rows. First: each weight at "
        "the chosen penalty; a cross means exactly zero. Second: each weight at every penalty."
    )
    if p > MOST_DRAWN:
        description += f" The {MOST_DRAWN} largest are drawn; all are used."

    with Explorer(description, panels=2, size=(4.3, 3.3)) as ex:
        bars, paths = ex.axes
        per = f"weight ({unit} per standard deviation)" if unit else "weight"
        limits = padded([0, *np.ravel([path(method)[1] for method in DECADES])], 0.06)
        bars.set(xlabel=per, xlim=limits, ylim=(len(drawn) - 0.4, -0.6))
        bars.set_yticks(places, [names[j] for j in drawn], fontsize=9.5)
        bars.xaxis.label.set(x=1, ha="right")
        bars.axvline(0, color=GUIDE, linewidth=0.8)
        paths.set(xlabel="penalty λ", ylabel="weight", xscale="log", ylim=limits)
        looks: list[dict[str, Any]]
        looks = [{"color": c, "linestyle": d} for c, d in zip(NAMED, DASHES, strict=False)]
        for j, look in zip(drawn, looks, strict=False):
            paths.plot([], [], label=legend_name(names[j]), **look)
        room_below = -limits[0] > limits[1] / 2
        paths.legend(loc="lower right" if room_below else "upper right")

        def keep_place() -> None:
            """The two methods need different ranges. The slider stays where it is."""
            low, high = bounds(method.value)
            place = math.log(penalty.value / penalty.low, penalty.high / penalty.low)
            penalty.value = float(f"{low * (high / low) ** place:.3g}")

        method = ex.choice("method", DECADES, on_change=keep_place)
        penalty = ex.slider("penalty λ", *bounds("ridge"), log=True)

        @ex.backdrop(method)
        def backdrop() -> None:
            penalty.low, penalty.high = bounds(method.value)
            paths.set_xlim(penalty.low / 1.3, penalty.high * 1.8)
            readable_ticks(paths)
            penalties, weights = path(method.value)
            paths.plot(penalties, weights[:, drawn[len(looks) :]], color=GUIDE, linewidth=1)
            for j, look in zip(drawn, looks, strict=False):
                paths.plot(penalties, weights[:, j], **look)

        @ex.draw
        def draw() -> None:
            weights = slopes(method.value, np.array([penalty.value]))[0]
            now = weights[drawn]
            strokes = np.column_stack([0 * now, now, np.nan * now])
            for part, colour in zip(np.split(places, [1, 2, 3]), (*NAMED, GUIDE), strict=True):
                bar: dict[str, Any] = {"color": colour, "linewidth": 9, "solid_capstyle": "butt"}
                bars.plot(strokes[part].ravel(), part.repeat(3), **bar)
            bars.plot(now[now == 0], places[now == 0], "x", color=INK)
            clear_of_legend = (now.min(), limits[1]) if room_below else (limits[0], now.max())
            paths.plot([penalty.value] * 2, clear_of_legend, color=INK, linewidth=0.8)
            paths.plot(np.full(len(now), penalty.value), now, "o", color=INK, markersize=3)
            ex.show("training RMSE", math.hypot(*(t - Z @ weights)) / math.sqrt(n), unit)
            ex.show("largest weight", float(weights[np.abs(weights).argmax()]), unit)
            ex.show("weights at zero", f"{np.sum(weights == 0)} of {p}")
            if not all_zero_from:
                ex.say("No feature moves with the target, so every weight is zero at any penalty.")

    return ex


def _short(name: str) -> str:
    """A column's name without its unit, which standardising removes, and cut to fit the axis."""
    text = label(name) if "(" in name else label(name).partition(" (")[0]
    return text if len(text) <= 16 else f"{text[:15]}…"
