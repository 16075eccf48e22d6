"""Which of two labels is the positive class: the one that is coded as 1 and looked for."""

from collections.abc import Mapping, Sequence
from typing import Any

NO_AND_YES = [(0, 1), (-1, 1), ("0", "1"), ("no", "yes"), ("n", "y"), ("false", "true")]


def evident_positive(labels: Sequence[Any]) -> Any:
    """The label that means "yes", if the labels are a pair such as no and yes. Otherwise None.

    >>> evident_positive(["Yes", "no"]), evident_positive([0]), evident_positive(["ok", "fraud"])
    ('Yes', 1, None)
    """
    plain = {
        label.strip().casefold() if isinstance(label, str) else label: label for label in labels
    }
    for no, yes in NO_AND_YES:
        if set(plain) <= {no, yes} and len(plain) == len(labels):
            return plain.get(yes, True if isinstance(labels[0], bool) else yes)
    return None


def positive_class(counts: Mapping[Any, int]) -> Any:
    """The positive one of two labels, given how many rows have each.

    It is the label that means "yes", or else the rarer one. In a tie, the one that sorts last.

    >>> positive_class({"ok": 95, "fraud": 5}), positive_class({"yes": 95, "no": 5})
    ('fraud', 'yes')
    """
    evident = evident_positive(list(counts))
    if evident is not None:
        return evident
    earlier, later = sorted(counts, key=lambda label: str(label).casefold())
    return earlier if counts[earlier] < counts[later] else later
