"""The notebook's OPTIONS, and the files that its settings name."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from course_lib.data.preparation import prepare
from course_lib.data.reading import read_table
from course_lib.data.wording import as_list, find, folded


def _keywords(function: Callable[..., Any]) -> list[str]:
    keywords = inspect.getfullargspec(function).kwonlyargs
    return [name for name in keywords if name not in ("quiet", "like")]


def read(file: Any, options: Any) -> pd.DataFrame:
    """The table in a file, read with those of the options that are meant for `read_table`."""
    known = [*_keywords(read_table), *_keywords(prepare)]
    if not isinstance(options, Mapping):
        raise ValueError('OPTIONS must be a dict, such as {"decimal": ","}, or {} for none.')
    for name in options:
        if (right := find(name, known, "option")) != name:
            raise ValueError(f"In OPTIONS, write {name!r} as {right!r}.")
    chosen = {name: options[name] for name in _keywords(read_table) if name in options}
    return read_table(file, quiet=True, **chosen)


def new_rows(new_row: Any, options: Mapping[str, Any], X: pd.DataFrame) -> pd.DataFrame:
    """NEW_ROW as a table: from a file's name, a DataFrame, a dict or a list of dicts."""
    if isinstance(new_row, Mapping | pd.Series):
        is_one = all(map(pd.api.types.is_scalar, dict(new_row).values()))
        new_row = [dict(new_row)] if is_one else pd.DataFrame(new_row)
    if isinstance(new_row, pd.DataFrame | list | tuple):
        return pd.DataFrame(new_row)
    same = {name: options[name] for name in ("decimal", "missing", "encoding") if name in options}
    for kind in ("numbers", "dates"):
        same[kind] = [name for name in X if folded(name) in map(folded, as_list(options.get(kind)))]
    return read(new_row, same | {"totals": "keep", "text": list(X.select_dtypes(object))})
