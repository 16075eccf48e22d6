"""`prepare`: turn a table into the X and y that a model takes."""

from collections.abc import Iterable, Mapping
from typing import Any, overload

import numpy as np
import pandas as pd

from course_lib.common.positive_class import positive_class
from course_lib.common.wording import counted, listed
from course_lib.data.errors import UnknownName
from course_lib.data.features import (
    Feature,
    check_not_an_id,
    encode,
    merge_spellings,
    read_column,
    read_like,
)
from course_lib.data.grid import MAX_CELLS
from course_lib.data.wording import as_list, find, named_rows, quote, quoted


@overload
def prepare(
    table: Any,
    target: str,
    features: Iterable[str] | None = None,
    *,
    categories: Iterable[str] = (),
    baselines: Mapping[str, object] | None = None,
    positive: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
    last_year: int | None = None,
    quiet: bool = False,
) -> tuple[pd.DataFrame, pd.Series]: ...
@overload
def prepare(table: Any, *, like: pd.DataFrame) -> pd.DataFrame: ...
def prepare(
    table: Any,
    target: str | None = None,
    features: Iterable[str] | None = None,
    *,
    categories: Iterable[str] = (),
    baselines: Mapping[str, object] | None = None,
    positive: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
    last_year: int | None = None,
    quiet: bool = False,
    like: pd.DataFrame | None = None,
) -> tuple[pd.DataFrame, pd.Series] | pd.DataFrame:
    """Turn a table into X, a DataFrame of floats, and y, a Series, keeping the table's index.

    Incomplete rows are dropped, categories become dummy variables and dates become decimal
    years. It prints what it did, and keeps those sentences in `X.attrs["notes"]`.

    - `target`, `features`: column names, in any case. No `features` means every other column.
    - `categories`: features to treat as categories even though they are numbers.
    - `baselines`: the category that a feature's others are compared with, as in
      {"town": "York"}. The default is the commonest.
    - `positive`: which of a target's two labels becomes 1. The default is the one that means
      "yes", or else the rarer one.
    - `day_first`: whether 01/02/2024 is in February, where the other dates do not show it.
    - `year_first`: True if 21-04-30 is in 2021.
    - `last_year`: the latest year that a two-digit year can mean. With 2030, 31 is 1931.
    - `quiet`: do not print the notes.
    - `like`: an X from an earlier call, or some of its rows. The table (a DataFrame, a dict or
      a list of dicts) then holds new rows to predict for, and the result is their X alone.

    >>> from course_lib import datasets
    >>> X, y = prepare(datasets.load("cars"), target="mpg", features=["weight_lb", "origin"])
    Kept all 392 rows.
    'origin' became 2 dummy variables; the baseline category is 'USA'.
    >>> prepare({"weight_lb": 2500, "origin": "Japan"}, like=X)
       weight_lb  origin=Europe  origin=Japan
    0     2500.0            0.0           1.0
    """
    table = _as_table(table)
    if last_year is not None and last_year not in range(1000, 10_000):
        raise ValueError("last_year must be a year in four digits, such as 2030.")
    if like is not None:
        if target is not None or features is not None:
            raise ValueError("With like=, leave out target and features: they come from that X.")
        dates = {"day_first": day_first, "year_first": year_first, "last_year": last_year}
        return _new_rows(table, like, {k: v for k, v in dates.items() if v is not None})
    if target is None:
        raise ValueError(f"Name the column to predict with target=: {quoted(table.columns, 100)}.")
    target = find(target, table.columns)
    names = _feature_names(table, target, features)
    forced = {find(name, names, "feature") for name in as_list(categories)}
    chosen = {find(name, names, "feature"): level for name, level in (baselines or {}).items()}
    notes: list[str] = []
    columns, recipe = {target: _target(table[target], positive, notes)}, {}
    for name in names:
        column = table[name].astype("category") if name in forced else table[name]
        values, meaning = read_column(column, day_first, last_year, notes, year_first)
        if meaning["kind"] == "category":
            values = merge_spellings(values, notes)
            check_not_an_id(values)
        elif meaning["kind"] == "date":
            notes.append(f"{quote(name)} is in years: the middle of 2023 is 2023.5.")
        columns[name] = values
        recipe[name] = Feature(**meaning, levels=[], columns=[name])
    columns = _complete_rows(columns, notes)
    for name, feature in list(recipe.items()):
        optional = features is None or feature["kind"] == "category"
        if optional and columns[name].nunique() == 1:
            notes.append(f"Left out {quote(name)}: it is the same in every row.")
            del recipe[name]
        elif feature["kind"] == "category":
            _choose_levels(columns[name], feature, chosen.get(name), notes)
        elif name in chosen:
            raise ValueError(f"{quote(name)} has no baseline unless you list it in categories=.")
    X = _assemble(columns, recipe, columns[target].index)
    X.attrs["notes"] = notes
    if not quiet:
        print("\n".join(notes))
    return X, pd.Series(columns[target].to_numpy(copy=True), index=X.index, name=target)


def feature_columns(X: pd.DataFrame) -> dict[Any, list[Any]]:
    """For each original feature, the columns of X that came from it.

    >>> table = {"town": ["York", "York", "Hull"], "area": [5, 7, 6], "price": [1, 3, 2]}
    >>> feature_columns(prepare(table, target="price", quiet=True)[0])
    {'town': ['town=Hull'], 'area': ['area']}
    """
    if not isinstance(X, pd.DataFrame) or "features" not in X.attrs:
        raise ValueError("X must be the DataFrame that prepare returned, or some of its rows.")
    sources = {
        name: [column for column in feature["columns"] if column in X.columns]
        for name, feature in X.attrs["features"].items()
    }
    return {name: columns for name, columns in sources.items() if columns}


def _as_table(table: Any) -> pd.DataFrame:
    if isinstance(table, pd.Series):
        table = table.to_dict()
    if isinstance(table, Mapping):
        one_row = all(np.ndim(value) == 0 for value in table.values())
        table = pd.DataFrame([table] if one_row else dict(table))
    elif isinstance(table, list | tuple) and all(isinstance(row, Mapping) for row in table):
        table = pd.DataFrame(list(table))
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            "prepare needs a table with named columns: a DataFrame (read_table makes one from "
            f"a file), a dict or a list of dicts. This is a {type(table).__name__}."
        )
    if not len(table):
        raise ValueError("The table has no rows.")
    return table


def _feature_names(table: pd.DataFrame, target: Any, features: Iterable[str] | None) -> list[Any]:
    wanted = [c for c in table.columns if c != target] if features is None else as_list(features)
    names = list(dict.fromkeys(find(name, table.columns) for name in wanted))
    if target in names:
        raise ValueError(
            f"{quote(target)} is the target, so it cannot be a feature too: the model would "
            "only copy the answer. Take it out of features."
        )
    if not names:
        raise ValueError("There are no features. Name at least one column besides the target.")
    return names


def _target(column: pd.Series, positive: str | None, notes: list[str]) -> pd.Series:
    """The target as floats. Two labels become 1, for the positive class, and 0."""
    values, meaning = read_column(column)
    if meaning["kind"] == "number":
        if positive is not None:
            raise ValueError(f"{quote(column.name)} holds numbers, so leave out positive=.")
        return values
    if meaning["kind"] == "category":
        values = merge_spellings(values, notes)
        if values.nunique() > 2:
            values = values.mask(values == "NA")  # Beside "yes" and "no" it is no third answer.
        counts = values.value_counts().to_dict()
        if len(counts) == 2:
            one = positive_class(counts) if positive is None else find(positive, counts, "label")
            (zero,) = counts.keys() - {one}
            notes.append(
                f"The target is 1 for {quote(one)} and 0 for {quote(zero)}; positive= changes that."
            )
            return values.map({zero: 0.0, one: 1.0})
    raise ValueError(
        f"The target must hold numbers or exactly two labels, but {quote(column.name)} holds "
        f"{quoted(column.dropna().unique(), most=4)}. Choose another column."
    )


def _complete_rows(columns: dict[Any, pd.Series], notes: list[str]) -> dict[Any, pd.Series]:
    """The columns without the rows in which any of them is missing."""
    gaps = {name: values.isna().to_numpy() for name, values in columns.items()}
    incomplete = np.any(list(gaps.values()), axis=0)
    n, lost = len(incomplete), int(incomplete.sum())
    worst_first = sorted(gaps, key=lambda name: -gaps[name].sum())
    counts = [f"{quote(name)} in {gaps[name].sum():,}" for name in worst_first if gaps[name].any()]
    why = listed(counts, most=6, last=", ")
    if lost == n:
        raise ValueError(
            f"None of the {n:,} rows is complete. Missing: {why}. Leave out the emptiest feature."
        )
    dropped = f"Dropped {lost:,} of {n:,} rows for missing values: {why}."
    notes.insert(0, dropped if lost else f"Kept all {counted(n, 'row')}.")
    return {name: values[~incomplete] for name, values in columns.items()}


def _choose_levels(labels: pd.Series, feature: Feature, baseline: object, notes: list[str]) -> None:
    """Fill in the feature's categories, with the baseline first, and its dummy variables' names."""
    counts = labels.value_counts()
    levels = sorted(counts.index, key=str.casefold)
    if baseline is None:
        baseline = max(levels, key=lambda level: counts[level])
    first = find(baseline, levels, f"category of {quote(labels.name)}")
    levels.remove(first)
    feature["levels"] = [first, *levels]
    feature["columns"] = [f"{labels.name}={level}" for level in levels]
    notes.append(
        f"{quote(labels.name)} became {counted(len(levels), 'dummy variable')}; "
        f"the baseline category is {quote(first)}."
    )


def _assemble(
    columns: dict[Any, pd.Series], recipe: dict[Any, Feature], index: pd.Index
) -> pd.DataFrame:
    """X, with the recipe kept in `attrs["features"]` so that new rows can be prepared alike."""
    names = pd.Index([name for feature in recipe.values() for name in feature["columns"]])
    if names.empty:
        raise ValueError("Every feature is the same in all the complete rows. Choose others.")
    if names.has_duplicates:
        raise ValueError(
            f"Rename {quoted(names[names.duplicated()])}: a dummy variable has that name."
        )
    if len(index) * len(names) > MAX_CELLS:
        raise ValueError(
            f"X would have {len(index):,} rows and {len(names):,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Use fewer rows, features or categories."
        )
    encoded = {}
    for name, feature in recipe.items():
        encoded.update(encode(columns[name], feature))
    X = pd.DataFrame(encoded, index=index)
    X.attrs["features"] = recipe
    return X


def _new_rows(
    table: pd.DataFrame, like: pd.DataFrame, date_options: dict[str, Any]
) -> pd.DataFrame:
    """New rows in the columns of `like`. None is dropped, so predictions line up with rows."""
    recipe = {name: like.attrs["features"][name] for name in feature_columns(like)}
    columns = {}
    for name, feature in recipe.items():
        try:
            column = table[find(name, table.columns)]
        except UnknownName as error:
            raise UnknownName(f"New rows need {quoted(recipe, most=100)}. {error}") from None
        values = read_like(column, feature | date_options)
        if values.isna().any():
            raise ValueError(
                f"{quote(name)} is missing in {named_rows(table.index[values.isna()])} of the new "
                "rows. A prediction needs every feature: fill it in or remove the row."
            )
        columns[name] = values
    X = _assemble(columns, recipe, table.index)
    if added := [name for name in like.columns if name not in X.columns]:
        raise ValueError(
            f"{quoted(added)} did not come from prepare. Add it to the table first, not to X."
        )
    return X[like.columns]
