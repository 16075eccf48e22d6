"""The check that pandas objects which are paired by position have their rows in the same order."""

from collections.abc import Mapping
from typing import Any


def require_same_order(inputs: Mapping[str, Any]) -> None:
    """Raise if two of the named inputs have the same index labels in different orders.

    That happens when only one of them was sorted or shuffled. Lists and arrays have no index,
    so they always pass. A dict of columns counts as each of its columns.

    >>> import pandas as pd
    >>> x = pd.Series([3, 1, 2])
    >>> require_same_order({"x": x.sort_values(), "y": 2 * x})
    Traceback (most recent call last):
    ValueError: x and y have the same index labels in different orders, ...
    """
    different: dict[str, Any] = {}
    for name, index in _indexes(inputs).items():
        if any(index.equals(known) for known in different.values()):
            continue
        for earlier, known in different.items():
            if _same_labels(known, index):
                raise ValueError(
                    f"{earlier} and {name} have the same index labels in different orders, and "
                    "rows are paired by position. If you sorted or shuffled only one, put the "
                    "other in the same order, as in `y.loc[X.index]`. If the positions are "
                    "right, call `.reset_index(drop=True)` on both."
                )
        different[name] = index


def _indexes(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The index of each pandas object among the inputs, by name."""
    indexes = {}
    for name, value in inputs.items():
        if hasattr(value, "iloc"):
            indexes[name] = value.index
        elif isinstance(value, Mapping):
            indexes |= _indexes({f"{name}[{key!r}]": column for key, column in value.items()})
    return indexes


def _same_labels(first: Any, second: Any) -> bool:
    if len(first) != len(second) or first.nlevels != second.nlevels:
        return False
    return bool(first.isin(second).all() and second.isin(first).all())
