"""Live pictures to drag, slide and play. End a cell with one, such as `explorers.fit_by_hand()`.

Each explorer is a function in a file of the same name, imported when it is first used.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

NAMES = [
    # 01
    "draw_boundary",
    "kmeans_steps",
    "maze_learning",
    # 02
    "fit_by_hand",
    "drag_points",
    "resample",
    # 03
    "turn_plane",
    "swinging_weights",
    # 04
    "polynomial_degree",
    "many_curves",
    # 05
    "cost_surface",
    "outlier_costs",
    "grid_search",
    # 06
    "ball_on_curve",
    "descent_path",
    "descent_race",
    # 07
    "metrics_under_drag",
    "split_luck",
    # 08
    "interval_coverage",
    # 09
    "penalty_paths",
    "lasso_corner",
    # 10
    "decision_threshold",
    "svm_margin",
    # 12
    "two_slopes",
    "spline_knots",
    # 13
    "missing_values",
    "tree_against_line",
    # 14
    "cluster_coverage",
    # 15
    "choose_adjustment",
    # 16
    "line_likelihood",
    "prior_lines",
    # 18
    "rolling_origin",
    "spurious_correlation",
]


def __getattr__(name: str) -> Any:
    if name in NAMES:
        return getattr(import_module(f"{__name__}.{name}"), name)
    raise AttributeError(f"There is no explorer called {name!r}. Try one of: {', '.join(NAMES)}.")


def __dir__() -> list[str]:
    return NAMES


class _Package(ModuleType):
    """Keeps `explorers.NAME` a function. Importing its file would replace it with the module."""

    def __setattr__(self, name: str, value: object) -> None:
        if not (name in NAMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
