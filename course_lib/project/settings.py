"""From the notebook's settings cell to the arguments of `read_table` and `prepare`."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from course_lib.data.features import check_not_an_id, read_column
from course_lib.data.preparation import feature_columns, prepare
from course_lib.data.reading import read_table
from course_lib.data.wording import as_list, find, quote, quoted, suggestion


def _keywords(function: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    named = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    return [name for name in named if name not in ("quiet", "like")]


OPTION_NAMES = [*_keywords(read_table), *_keywords(prepare)]


def options_for(function: Callable[..., Any], options: Any) -> dict[str, Any]:
    """Those of OPTIONS that are meant for `read_table`, or for `prepare`, and `quiet=True`.

    >>> options_for(read_table, {"decimal": ",", "day_first": True})
    {'decimal': ',', 'quiet': True}
    """
    options = options or {}
    if not isinstance(options, Mapping):
        raise ValueError('OPTIONS must be a dict, such as {"decimal": ","}, or {} for none.')
    for name in options:
        if name not in OPTION_NAMES:
            raise ValueError(
                f"There is no option called {quote(name)}.{suggestion(name, OPTION_NAMES)} "
                f"OPTIONS can hold {quoted(OPTION_NAMES, most=20)}."
            )
    return {name: options[name] for name in _keywords(function) if name in options} | {
        "quiet": True
    }


def where_to_change(message: str) -> str:
    """For a message that asks for an argument, a sentence on where in the notebook it goes."""
    value = r'"[^"]*"|\[[^\]]*\]|\w+|'
    if asked := re.search(rf"\b({'|'.join(OPTION_NAMES)})=({value})", message):
        entry = f'"{asked[1]}": {asked[2] or "..."}'
        return f" Such an argument goes in the settings cell, written like OPTIONS = {{{entry}}}."
    return " That list is FEATURES in the settings cell." if "features=" in message else ""


def usable_features(table: pd.DataFrame, target: Any, features: Any) -> list[Any]:
    """The features asked for. None means all but the target and any empty or id-like columns.

    >>> table = pd.DataFrame({"who": list("abcd"), "area": [4, 6, 5, 9], "rent": [2, 3, 3, 5]})
    >>> usable_features(table, "rent", None)
    ['area']
    """
    target = find(target, table.columns)
    if features is not None:
        return [find(name, table.columns) for name in as_list(features)]
    return [name for name in table.columns if name != target and is_usable(table[name])]


def is_usable(column: pd.Series) -> bool:
    """False for an empty column, and for text with too many different values to learn from."""
    try:
        values, meaning = read_column(column)
        kind = meaning["kind"]
    except ValueError:
        return True  # an option may settle it; if not, prepare will say what is wrong
    try:
        if kind == "category":
            check_not_an_id(values)
    except ValueError:
        return False
    return bool(values.notna().any())


def example_row(table: pd.DataFrame, X: pd.DataFrame) -> dict[Any, Any]:
    """The features of the last row of X as the file has them, in the form that NEW_ROW takes.

    >>> table = pd.DataFrame({"town": ["York", "York", "Hull"], "rent": [2, 3, 5]})
    >>> example_row(table, prepare(table, "rent", quiet=True)[0])
    {'town': 'Hull'}
    """
    row = table.loc[X.index[-1:], list(feature_columns(X))].to_dict("records")[0]
    return {name: v if isinstance(v, int | float) else str(v) for name, v in row.items()}
