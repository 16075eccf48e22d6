"""Check a classifier's target, whose labels may be text, booleans, numbers or categories."""

from collections.abc import Sized
from typing import Any

import numpy as np

from course_lib.common.inputs import is_missing
from course_lib.common.wording import listed


def as_labels(y: Any) -> np.ndarray:
    """One column of labels, shape (n,), each of the type it came in. None may be missing."""
    labels: np.ndarray = np.ma.filled(np.ma.asarray(y, dtype=object), np.nan)
    if labels.ndim == 0 or labels.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"y must be one column of labels, such as ['no', 'yes'], but has shape {labels.shape}."
        )
    labels = np.asarray(labels).ravel()
    _refuse(np.array(list(map(is_missing, labels))), "missing labels (NaN)")
    _refuse((labels == np.inf) | (labels == -np.inf), "infinite values")
    if any(isinstance(label, Sized) and not isinstance(label, str | bytes) for label in labels):
        raise ValueError("y must hold one label for each row, such as a word or a number.")
    # Among text, NumPy would turn a number into text too, so a mixture stays as it is.
    uniform = np.array(labels.tolist(), dtype=y.dtype if isinstance(y, np.ndarray) else None)
    return uniform if uniform.tolist() == labels.tolist() else labels


def two_classes(labels: np.ndarray) -> np.ndarray:
    """The two different labels, in sorted order. The second is the positive class."""
    found = sorted(set(labels.tolist()), key=lambda label: (isinstance(label, str | bytes), label))
    if len(found) == 1:
        raise ValueError(
            f"y has only one class, {found[0]!r}. A classifier needs rows of both classes. "
            "If you split sorted rows, shuffle them first."
        )
    if len(found) > 2:
        raise ValueError(
            f"y has {len(found):,} different labels ({quoted(found)}), and this model tells two "
            f"classes apart. Keep two, or set one against the rest with `y == {found[0]!r}`. "
            "To predict a quantity, use LinearRegression."
        )
    return np.array(found, dtype=labels.dtype)


def quoted(labels: list[Any]) -> str:
    """The first few labels as a phrase, for messages."""
    return listed([repr(label) for label in labels], most=5)


def _refuse(faulty: np.ndarray, fault: str) -> None:
    if rows := np.flatnonzero(faulty).tolist():
        raise ValueError(
            f"y has {fault} in {'row' if len(rows) == 1 else 'rows'} {listed(rows, most=5)} "
            "(counting from 0). Drop those rows or label them."
        )
