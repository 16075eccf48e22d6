"""Refusing tables that cannot be audited, with a message that says what to change."""

from collections.abc import Hashable, Mapping
from difflib import get_close_matches
from typing import Any

import pandas as pd

from course_lib.data.wording import quote, quoted


def require_tables(tables: Mapping[str, Any], named: Mapping[str, Any]) -> None:
    """Each table must be a DataFrame with the `named` columns, and some rows with a target."""
    for side, table in tables.items():
        if not isinstance(table, pd.DataFrame):
            raise TypeError(
                f"{side} must be a DataFrame with the features and the target, not a "
                f"{type(table).__name__}. To join them, use X.assign(price=y), with your target's "
                "name in place of price."
            )
        if len(twice := table.columns[table.columns.duplicated()]):
            raise ValueError(f"{side} has more than one column named {quote(twice[0])}.")
        for role, name in named.items():
            _require_column(table, side, role, name)
        if table[named["target"]].isna().all():
            raise ValueError(f"{side} has no row with a value of {quote(named['target'])}.")
    for role, name in named.items():
        if role != "target" and name == named["target"]:
            raise ValueError(f"{quote(name)} is the target, so it cannot also be the {role}.")


def require_features(tables: Mapping[str, pd.DataFrame], features: list[Hashable]) -> None:
    for side, table in tables.items():
        if absent := [name for name in features if name not in table.columns]:
            raise ValueError(
                f"The model was fitted to columns that {side} does not have: {quoted(absent)}. "
                "Give audit the tables in the form that the model was fitted to."
            )


def _require_column(table: pd.DataFrame, side: str, role: str, name: Any) -> None:
    if not isinstance(name, Hashable):
        raise TypeError(f"{role} must be the name of one column, not a {type(name).__name__}.")
    if name not in table.columns:
        nearest = get_close_matches(str(name), list(map(str, table.columns)), n=1)
        advice = f"Its columns are {quoted(table.columns, 12)}."
        if nearest:
            advice = f"Did you mean {quote(nearest[0])}?"
        raise ValueError(f"{side} has no column {quote(name)} to use as the {role}. {advice}")
