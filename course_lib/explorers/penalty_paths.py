"""Lesson 09: raise the penalty, and watch every weight travel along its path."""

import math
from typing import Any

import numpy as np

from course_lib import datasets, solvers
from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, column_names
from course_lib.explorers import kit
from course_lib.plots.labels import label
from course_lib.plots.style import ACCENT, DATA, FIT, GUIDE, INK, Look
from course_lib.plots.ticks import shortened

MAX_FEATURES, MOST_DRAWN = 100, 12
DECADES = {"ridge": 5, "lasso": 4}  # how many powers of ten the slider spans
NAMED: list[Look] = [{"color": DATA}, {"color": FIT, "ls": "--"}, {"color": ACCENT, "ls": ":"}]


def _houses() -> tuple[Any, Any]:
    houses = datasets.load("houses").sample(30, random_state=2).select_dtypes("number")
    return houses.drop(columns="price_usd"), houses["price_usd"]


@kit.example(_houses)
def penalty_paths(X: Any = None, y: Any = None, ylabel: str | None = None) -> kit.Explorer:
    """Standardise the features X, and fit ridge or lasso to y at every penalty.

    With no data, it uses 30 houses. The penalty is the `alpha` of `Ridge` and `Lasso`.

    >>> penalty_paths().set("method", "lasso").set("penalty λ", 100_000).readout["weights at zero"]
    '10 of 10'
    """
    kit.require_both(X=X, y=y)
    unit, (features, target) = kit.rows(y, y, ylabel=ylabel).y_unit, as_data(X, y)
    n, p = features.shape
    if p > MAX_FEATURES:
        raise ValueError(f"This explorer takes up to {MAX_FEATURES} features, and X has {p:,}.")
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

    along = {method: slopes(method, np.geomspace(*bounds(method), 81)) for method in DECADES}
    drawn = np.argsort(-np.abs(along["ridge"][0]).round(9), kind="stable")[:MOST_DRAWN]
    called, places = column_names(X) or [f"x{j + 1}" for j in range(p)], np.arange(len(drawn))
    names = [
        label(called[j]) if "(" in called[j] else label(called[j]).split(" (")[0] for j in drawn
    ]
    description = f"""The weights of {p} standardised features, fitted to {n:,} rows. First: each
        weight at the chosen penalty; a cross means exactly zero. Second: each weight at every
        penalty."""
    if p > MOST_DRAWN:
        description += f" The {MOST_DRAWN} largest are drawn; all are used."
    with kit.Explorer(description, panels=2, size=(4.3, 3.3)) as ex:
        bars, paths = ex.axes
        limits = kit.padded([0, *np.ravel(list(along.values()))], 0.06)
        per = kit.in_unit("weight", unit and f"{unit} per standard deviation")
        bars.set(xlabel=per, xlim=limits, ylim=(len(drawn) - 0.4, -0.6))
        bars.set_yticks(places, [shortened(name, 90) for name in names])
        bars.axvline(0, color=GUIDE, linewidth=0.8)
        paths.set(xlabel="penalty λ", ylabel="weight", xscale="log", ylim=limits)
        paths.axhline(0, color=GUIDE, linewidth=0.5)
        ex.legend(paths, dict(zip(names, NAMED, strict=False)))

        def keep_place() -> None:
            """On a change of method, move the penalty to the same place in the new range."""
            low, high = bounds(method.value)
            place = math.log(penalty.value / penalty.low, penalty.high / penalty.low)
            penalty.value = float(f"{low * (high / low) ** place:.3g}")

        method = ex.choice("method", DECADES, on_change=keep_place)
        penalty = ex.slider("penalty λ", *bounds("ridge"), log=True)

        @ex.backdrop(method)
        def draw_paths() -> None:
            penalty.low, penalty.high = bounds(method.value)
            paths.set_xlim(penalty.low / 1.3, penalty.high * 1.8)
            penalties, weights = np.geomspace(*bounds(method.value), 81), along[method.value].T
            kit.curves(paths, penalties, weights[drawn[3:]], color=GUIDE, linewidth=1)
            for j, look in zip(drawn, NAMED, strict=False):
                paths.plot(penalties, weights[j], **look)

        @ex.draw
        def draw() -> None:
            weights = slopes(method.value, np.array([penalty.value]))[0]
            now = weights[drawn]
            for i, colour in zip(
                np.split(places, [1, 2, 3]), (DATA, FIT, ACCENT, GUIDE), strict=True
            ):
                kit.level_bars(bars, i, now[i], color=colour, linewidth=9)
            bars.plot(now[now == 0], places[now == 0], "x", color=INK)
            paths.axvline(penalty.value, color=INK, linewidth=0.8)
            paths.plot(np.full(len(now), penalty.value), now, "o", color=INK, markersize=3)
            ex.show("training RMSE", math.hypot(*(t - Z @ weights)) / math.sqrt(n), unit)
            ex.show("largest weight", weights[np.abs(weights).argmax()], unit)
            ex.show("weights at zero", f"{np.sum(weights == 0)} of {p}")
            if not all_zero_from:
                ex.say("No feature moves with the target, so every weight is zero at any penalty.")

    return ex
