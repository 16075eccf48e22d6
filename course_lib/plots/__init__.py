"""Still pictures in the course's one style, each with alt text.

Every chart names its axes after the columns it is given, and takes the keywords `title`, `xlabel`,
`ylabel`, `xlim`, `ylim`, `xscale`, `yscale` and `alt`.
"""

from course_lib.plots.charts import bars, histogram, lines
from course_lib.plots.diagrams import neuron
from course_lib.plots.fits import fit, residuals, scatter
from course_lib.plots.labels import label, unit
from course_lib.plots.picture import Picture, drawing, side_by_side

__all__ = [
    "Picture",
    "bars",
    "drawing",
    "fit",
    "histogram",
    "label",
    "lines",
    "neuron",
    "residuals",
    "scatter",
    "side_by_side",
    "unit",
]
