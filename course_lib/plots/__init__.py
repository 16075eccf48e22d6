"""Still pictures in the course's one style, each with alt text.

Every chart names its axes after the columns it is given, and takes the keywords `title`, `xlabel`,
`ylabel`, `xlim`, `ylim`, `xscale`, `yscale` and `alt`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_lib.plots.boundaries import boundary
    from course_lib.plots.charts import bars, histogram, lines
    from course_lib.plots.cost_surfaces import cost_bowl
    from course_lib.plots.diagrams import neuron
    from course_lib.plots.fits import fit, residuals, scatter
    from course_lib.plots.intervals import bands
    from course_lib.plots.labels import label, unit
    from course_lib.plots.picture import Picture, drawing, side_by_side
    from course_lib.plots.residual_examples import clinic
    from course_lib.plots.splits import folds

__all__ = [
    "Picture",
    "bands",
    "bars",
    "boundary",
    "clinic",
    "cost_bowl",
    "drawing",
    "fit",
    "folds",
    "histogram",
    "label",
    "lines",
    "neuron",
    "residuals",
    "scatter",
    "side_by_side",
    "unit",
]

# Each is imported when first used, so that `style` and `artists` can do without matplotlib.
_NAMES_BY_MODULE = {
    "boundaries": ["boundary"],
    "cost_surfaces": ["cost_bowl"],
    "charts": ["bars", "histogram", "lines"],
    "diagrams": ["neuron"],
    "fits": ["fit", "residuals", "scatter"],
    "intervals": ["bands"],
    "labels": ["label", "unit"],
    "residual_examples": ["clinic"],
    "picture": ["Picture", "drawing", "side_by_side"],
    "splits": ["folds"],
}


def __getattr__(name: str) -> Any:
    for module_name, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module_name}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
