"""Say how a table, an array or a list of names differs from what it was."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.wording import counted
from course_lib.practice.labs.faults import kind_of, named
from course_lib.practice.labs.value_checks import agree


def changes(before: Any, now: Any, added: bool = True) -> str:
    """The differences as a phrase, or "" if there are none. New columns count if `added`.

    >>> changes(pd.DataFrame({"a": [1, 2], "b": 0}), pd.DataFrame({"a": [1, 5], "c": 0}))
    'it no longer has `b`; it now has `c`; the values of `a` are different'
    >>> changes(["a", "b"], ["b"])
    'it no longer has `a`'
    >>> changes(np.array([1, 2]), np.array([1, 5]))
    'its values are different'
    """
    if not isinstance(before, pd.DataFrame | pd.Series | np.ndarray | list):
        return ""
    if type(now) is not type(before):
        return f"it is now {kind_of(now)}"
    if isinstance(before, pd.Series | np.ndarray):
        return "" if agree(np.ravel(now), np.ravel(before)) else "its values are different"
    found = []
    names_before, names_now = [str(name) for name in before], [str(name) for name in now]
    if gone := [name for name in names_before if name not in names_now]:
        found.append(f"it no longer has {named(gone)}")
    new = [name for name in names_now if name not in names_before]
    if new and (added or isinstance(before, list)):
        found.append(f"it now has {named(new)}")
    if isinstance(before, pd.DataFrame):
        found += _changed_rows(before, now)
    return "; ".join(found)


def _changed_rows(before: pd.DataFrame, now: pd.DataFrame) -> list[str]:
    if len(now) != len(before):
        return [f"it has {counted(len(now), 'row')}, and had {len(before):,}"]
    if now.index.is_unique and set(now.index) == set(before.index):
        now = now.loc[before.index]
    now = now.loc[:, ~now.columns.duplicated()]
    different = [name for name in before if name in now and not agree(now[name], before[name])]
    return [f"the values of {named(different)} are different"] if different else []
