"""Findings on the table: what was read, which rows can be used, and how they were split."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pandas as pd

from course_lib.common.inputs import counted
from course_lib.data.features import read_column
from course_lib.data.wording import quote
from course_lib.project.report import Finding, warning
from course_lib.project.settings import is_usable
from course_lib.project.wording import as_value, in_full, names

FEWEST_ROWS = 20
FEW_ROWS = 100
MOST_COLUMNS = 1000


def on_table(table: pd.DataFrame, ordered: bool) -> Iterator[Finding]:
    """What `read_table` assumed, repeated rows, and whether the rows seem to be in time order."""
    if ordered not in (True, False):
        raise ValueError("IN_TIME_ORDER must be True or False, without quotation marks.")
    yield Finding(" ".join(table.attrs["notes"]))
    repeats = int(table.duplicated().sum())
    if repeats > 0.02 * len(table):
        yield warning(
            f"Some rows repeat an earlier row in every column: {repeats:,} of {len(table):,}. If "
            "they are copies and not separate cases, remove them from the file. A test row with "
            "a twin among the training rows flatters the score."
        )
    yield from _time_order(_clocks(table), ordered)


def _clocks(table: pd.DataFrame) -> dict[Any, pd.Series]:
    """The columns that hold dates or calendar years."""
    clocks = {}
    for name, column in table.items():
        with suppress(ValueError):
            values, meaning = read_column(column)
            kind = meaning["kind"]
            values = values.dropna()
            is_named = kind == "number" and re.search("year|date", str(name), re.IGNORECASE)
            is_time = kind == "date" or (is_named and values.between(1000, 2200).all())
            if is_time and values.nunique() > 2:
                clocks[name] = values
    return clocks


def _time_order(clocks: dict[Any, pd.Series], ordered: bool) -> Iterator[Finding]:
    rising = [name for name, times in clocks.items() if times.is_monotonic_increasing]
    falling = [name for name, times in clocks.items() if times.is_monotonic_decreasing]
    if ordered and falling and not rising:
        raise ValueError(
            f"Going by {quote(falling[0])}, the newest row comes first, so the model would learn "
            "from the future and be tested on the past. Sort the file with the oldest row first."
        )
    if ordered and clocks and not rising:
        yield warning(
            f"IN_TIME_ORDER is True, but the rows are not sorted by {names(clocks)}. The split "
            "follows the order of the file, so make sure that the oldest row is first."
        )
    if not ordered and rising + falling:
        first = "" if rising else "sort the file with the oldest row first, and "
        yield warning(
            f"The rows are sorted by {quote((rising + falling)[0])}. To predict later rows from "
            f"earlier ones, {first}set IN_TIME_ORDER = True: shuffling flatters a forecast."
        )


def on_rows(
    table: pd.DataFrame, features: list[Any], X: pd.DataFrame, y: pd.Series, unit: str
) -> Iterator[Finding]:
    """What `prepare` did, and whether enough is left for a project."""
    notes, n, lost = X.attrs["notes"], len(y), len(table) - len(y)
    if n < FEWEST_ROWS:
        regain = (
            f" {notes[0]} Fill the gaps, or leave out a feature that has many, to win some back."
        )
        raise ValueError(
            f"There are too few rows: {n} can be used, and the project needs at least "
            f"{FEWEST_ROWS}. With fewer, a score would depend more on which rows were held out "
            f"than on the model. Collect more rows, {FEW_ROWS} or "
            f"more if you can.{regain if lost else ''}"
        )
    if y.nunique() == 1:
        raise ValueError(
            f"{quote(y.name)} is {in_full(y.iloc[0])} in every usable row, so there is nothing "
            "to predict. Choose another TARGET."
        )
    if X.shape[1] > MOST_COLUMNS:
        raise ValueError(
            f"The features make {X.shape[1]:,} columns, and the project's limit is "
            f"{MOST_COLUMNS:,}. List fewer in FEATURES."
        )
    yield Finding(" ".join(notes))
    yield from _choice_of_columns(table.drop(columns=y.name), features)
    yield Finding(
        f"The target runs from {in_full(y.min())} to {in_full(y.max())} {as_value(unit)}. "
        f"X has {counted(X.shape[1], 'column')}: {names(X.columns, most=20)}."
    )
    if lost > 0.2 * len(table):
        yield warning(
            f"Missing values cost {lost / len(table):.0%} of the rows, and the rest may not be "
            "typical. Try leaving the feature with the most gaps out of FEATURES."
        )
    if n < FEW_ROWS:
        yield warning(
            f"With only {n} rows, every score below is rough: another split could change it, and "
            "change which model wins. More rows will help more than a cleverer model."
        )
    if y.nunique() == 2:
        yield warning(
            f"{quote(y.name)} takes only two values, so this is really classification. These "
            "models can predict beyond both values; logistic regression (lesson 10) will not."
        )


def _choice_of_columns(table: pd.DataFrame, features: list[Any]) -> Iterator[Finding]:
    unused = [name for name in table.columns if name not in features]
    if unusable := [name for name in unused if not is_usable(table[name])]:
        yield Finding(f"Passed over {names(unusable)}: empty, or text with too many values.")
    if others := [name for name in unused if name not in unusable]:
        yield Finding(f"Not in FEATURES: {names(others, most=8)}.")
    for name in features:
        if re.search(r"(^|[ _])(id|ID|Id)$", str(name)) and table[name].is_unique:
            yield warning(
                f"{quote(name)} looks like a label for the row. Leave it out of FEATURES."
            )


def on_split(y_train: pd.Series, y_test: pd.Series, ordered: bool) -> Iterator[Finding]:
    """Which rows are for training, and which for the test."""
    if y_train.nunique() == 1:
        raise ValueError(
            f"{quote(y_train.name)} is {in_full(y_train.iloc[0])} in all the training rows, so "
            "there is nothing to learn from. Collect more rows in which it differs."
        )
    train, test = f"{len(y_train):,} rows", f"{len(y_test):,}"
    yield Finding(
        f"The first {train} are for training, and the last {test} are kept for the test."
        if ordered
        else f"{train} are for training. The other {test}, picked at random, are kept for the test."
    )
