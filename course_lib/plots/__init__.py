"""Still pictures in the course's one style, each with alt text.

Every chart names its axes after the columns it is given, and takes the keywords `title`, `xlabel`,
`ylabel`, `xlim`, `ylim`, `xscale`, `yscale` and `alt`.
"""

from course_lib.plots.boundaries import boundary
from course_lib.plots.bowls import cost_bowl
from course_lib.plots.charts import bars, histogram, lines
from course_lib.plots.diagrams import neuron
from course_lib.plots.fits import fit, residuals, scatter
from course_lib.plots.intervals import bands
from course_lib.plots.labels import label, unit
from course_lib.plots.patients import clinic
from course_lib.plots.picture import Picture, drawing, side_by_side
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
