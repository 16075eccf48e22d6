"""Points of two classes, as the explorers of classifiers show them."""

from typing import Any

from course_lib.common.inputs import require_same_rows
from course_lib.explorers.kit.xy_data import Rows
from course_lib.models.labels import as_labels, two_classes
from course_lib.plots.style import CLASS_LOOKS, Look


class Classes:
    """The classes of some rows: the two `names`, and the mask `second` of rows in the second."""

    def __init__(self, data: Rows, labels: Any) -> None:
        if labels is None:
            raise ValueError(
                "Give x, y and each row's class, or none of them to use the example data."
            )
        given = as_labels(labels)
        require_same_rows(data.points, given)
        names = two_classes(given)
        self.names, self.second = [str(name) for name in names], given == names[1]
        self.about = f"{names[0]} (circles) and {names[1]} (squares)"
        self.looks: list[Look] = [
            {"color": colour, "marker": marker, "linestyle": "none"}
            for colour, marker in CLASS_LOOKS
        ]
        self.legend = dict(zip(self.names, self.looks, strict=True))
