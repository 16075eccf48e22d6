"""`read_project`: read a file for a scikit-learn pipeline, and later read new rows in the same way.

Unlike `prepare`, it leaves missing values and categories for the pipeline to deal with.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from course_lib.data.dates import as_timestamps
from course_lib.data.errors import Doubt
from course_lib.data.features import (
    Meaning,
    merge_spellings,
    read_column,
    read_like,
    without_misfits,
)
from course_lib.data.numerals import MISSING
from course_lib.data.preparation import prepare
from course_lib.data.reading import read_table
from course_lib.data.wording import as_list, find, folded, quote

Options = Mapping[str, Any]
RowReader = Callable[[Any, list[Any]], pd.DataFrame]

DATE_OPTIONS = ("day_first", "year_first", "last_year")
ISO_DATE = r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?"


def read_project(
    file: str | os.PathLike[str],
    options: Options | None = None,
    *,
    needed: Iterable[Any] = (),
    needs_dates: bool = False,
) -> tuple[pd.DataFrame, RowReader]:
    """A file's table of numbers, dates and labels, and a function that reads new rows like it.

    - `options`: arguments of `read_table` or `prepare`, such as {"decimal": ","}.
    - `needed`: columns that must be read. Any other column that is in doubt is left out.
    - `needs_dates`: True if every column of dates must be read too.

    The table's index holds the file's row numbers. The function takes a DataFrame or the name
    of a file, and the columns to convert.

    >>> from course_lib import datasets
    >>> cars, read_like_file = read_project(datasets.path("cars"))
    Read 392 rows and 9 columns from 'cars.csv'.
    In 'name', read 'audi 100 ls' as 'audi 100ls'.
    >>> read_like_file(pd.DataFrame({"Weight_lb": ["2500 lb"]}), ["weight_lb"])
       weight_lb
    0     2500.0
    """
    options = _checked(options or {})
    table = read_table(file, quiet=True, row_numbers=True, **_for_read_table(options))
    must_read = {find(name, table.columns) for name in needed if name is not None}
    categories = {find(name, table.columns) for name in as_list(options.get("categories"))}
    date_options = {name: options.get(name) for name in DATE_OPTIONS}
    doubts = [doubt["message"] for doubt in table.attrs["doubts"].values()]
    notes = [note for note in table.attrs["notes"] if not note.startswith(tuple(doubts))]

    columns, meanings = {}, {}
    for name in table:
        column = table[name].astype("category") if name in categories else table[name]
        try:
            values, meanings[name] = read_column(column, **date_options, notes=notes)
        except Doubt as doubt:
            is_about_dates = bool(doubt.options.keys() & {"dates", *DATE_OPTIONS})
            if name in must_read or (needs_dates and is_about_dates):
                raise Doubt(_explained(doubt), **doubt.options) from None
            notes.append(f"Left out {quote(name)}. {_explained(doubt)}")
            continue
        if meanings[name]["kind"] == "category":
            values = merge_spellings(values, notes)
        columns[name] = as_timestamps(values) if meanings[name]["kind"] == "date" else values
    print("\n".join(notes))
    result = pd.DataFrame(columns)
    result.attrs = {"units": table.attrs["units"]}
    return result, _row_reader(Path(file).name, options, meanings, table.attrs["decimal_marks"])


def _keywords(function: Callable[..., Any]) -> list[str]:
    keywords = inspect.getfullargspec(function).kwonlyargs
    return [name for name in keywords if name not in ("quiet", "like", "row_numbers")]


def _checked(options: Options) -> dict[str, Any]:
    if not isinstance(options, Mapping):
        raise ValueError('OPTIONS must be a dict, such as {"decimal": ","}, or {} for none.')
    for name in options:
        if (right := find(name, _keywords(read_table) + _keywords(prepare), "option")) != name:
            raise ValueError(f"In OPTIONS, write {name!r} as {right!r}.")
    return dict(options)


def _for_read_table(options: Options) -> dict[str, Any]:
    return {name: options[name] for name in _keywords(read_table) if name in options}


def _explained(doubt: Doubt) -> str:
    """A doubt's message and, if an argument settles it, where in the notebook that goes."""
    where = f" Such an argument goes in OPTIONS, as in {doubt.options}." if doubt.options else ""
    return f"{doubt}{where}"


def read_new_file(file: Any, options: Options, meanings: Mapping[Any, Meaning]) -> pd.DataFrame:
    """A file of new rows. Its cells are like the first file's, but its layout may differ."""
    same = {name: options[name] for name in ("decimal", "missing", "encoding") if name in options}
    same |= {"totals": "keep", "quiet": True}
    present = {folded(name) for name in read_table(file, **same)}
    labels = [name for name in meanings if meanings[name]["kind"] == "category"]
    lists = {"text": labels, "numbers": options.get("numbers"), "dates": options.get("dates")}
    for option, names in lists.items():
        same[option] = [name for name in as_list(names) if folded(name) in present]
    return read_table(file, **same)


def from_text(column: pd.Series, meaning: Meaning, mark: str | None, options: Options) -> pd.Series:
    """Numbers or dates from text such as "1248 CC" or "30-Apr-21"."""
    listed = as_list(options.get("dates" if meaning["kind"] == "date" else "numbers"))
    if folded(column.name) in map(folded, listed):
        column = without_misfits(column, meaning)
    values = read_like(column, meaning, mark)
    return as_timestamps(values) if meaning["kind"] == "date" else values


def _row_reader(
    file_name: str, options: Options, meanings: Mapping[Any, Meaning], marks: Mapping[Any, str]
) -> RowReader:
    """A function that knows the options, and each column's name, kind and unit, but no row.

    cloudpickle saves a nested function whole, so a saved model loads without course_lib. That is
    why the imports are inside it: only a file, or text such as "1248 CC", needs the library.
    """
    layout = _for_read_table(options)

    def key(value: Any) -> str:
        return " ".join(str(value).casefold().split()).removesuffix(".0")

    codes = {key(code) for code in as_list(options.get("missing"))}

    def converted(column: pd.Series, unit: str | None) -> pd.Series:
        meaning = meanings[column.name]
        is_plain = pd.api.types.is_numeric_dtype(column)
        if codes or not is_plain:
            gaps = [v for v in column.unique() if key(v) in codes or MISSING.fullmatch(key(v))]
            column = column.mask(column.isin(gaps))
        if meaning["kind"] == "category":
            return column.astype(object)
        if meaning["kind"] == "date":
            if column.dropna().astype(str).str.fullmatch(ISO_DATE).all():
                return pd.to_datetime(column.astype(object), format="ISO8601")
        elif (is_plain or column.isna().all()) and unit in (None, meaning["unit"]):
            return column.astype(float)
        from course_lib.data.projects import from_text

        return from_text(column, meaning, marks.get(column.name), options)

    def read_like_file(rows: Any, columns: list[Any]) -> pd.DataFrame:
        if isinstance(rows, str | os.PathLike):
            from course_lib.data.projects import read_new_file, read_table

            is_first_file = Path(rows).name == file_name
            if is_first_file:
                rows = read_table(rows, quiet=True, **layout)
            else:
                rows = read_new_file(rows, options, meanings)
        elif not isinstance(rows, pd.DataFrame):
            rows = pd.DataFrame(rows)
        units = {key(name): unit for name, unit in rows.attrs.get("units", {}).items()}
        spelling = {key(name): name for name in columns if name not in rows}
        rows = rows.rename(columns=lambda name: spelling.get(key(name), name))
        if absent := [name for name in columns if name not in rows]:
            raise ValueError(f"The new rows lack {absent}. Give None for a value that is unknown.")
        for name in columns:
            rows[name] = converted(rows[name], units.get(key(name)))
        return rows

    return read_like_file
