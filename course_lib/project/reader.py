"""The first step of the saved model: raw rows in, and columns like those of X out."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from sklearn.preprocessing import FunctionTransformer

from course_lib.data.features import read_like

ISO = r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?"


def as_timestamps(years: pd.Series) -> pd.Series:
    """Decimal years as dates, to the second."""
    whole = years.fillna(1970).to_numpy() // 1
    start, end = ((whole - 1970 + i).astype("datetime64[Y]").astype("M8[s]") for i in (0, 1))
    seconds = ((years.fillna(1970) - whole) * (end - start).astype(int)).round()
    return pd.Series(start + seconds.to_numpy().astype("m8[s]"), years.index).where(years.notna())


def from_text(column: pd.Series, meaning: Any) -> pd.Series:
    """Numbers or dates from text such as "1248 CC" or "30-Apr-21"."""
    values = read_like(column, meaning)
    return as_timestamps(values) if meaning["kind"] == "date" else values


def reader(X: pd.DataFrame, meanings: Mapping[Any, Any], missing: list[Any]) -> FunctionTransformer:
    """A step that knows X's names, kinds and labels, and the codes for "missing", but no row.

    cloudpickle saves nested functions whole, so the model loads without course_lib. Only text
    that pandas cannot be trusted with, such as 03/04/55, still needs the library.
    """

    def key(value: Any) -> str:
        text = " ".join(str(value).casefold().split())
        return text.removesuffix(".0").removesuffix(".")

    def spellings(column: pd.Series) -> dict[str, Any]:
        """Also as pd.read_csv spoils them: 007 becomes 7, and the label NA a gap."""
        usual = {key(label): label for label in sorted(column.dropna().unique())}
        blanks = column[column.isin(["NA", "None"]) & column.notna().all()]
        gap = blanks.mode()[0] if len(blanks) else ""
        return {"": gap, "na": ""} | {t.lstrip("0") or "0": usual[t] for t in usual} | usual

    labels = {name: spellings(X[name]) for name in X.select_dtypes(object)}
    kinds, codes = {name: meanings[name] for name in X}, {key(code) for code in missing}

    def typed(column: pd.Series, name: Any, unit: Any) -> pd.Series:
        kind = kinds[name]["kind"]
        if codes:
            column = column.mask(column.map(key).isin(codes))
        if kind == "category":
            keys = column.astype(object).map(key).mask(column.isna(), "")
            found = keys.map(labels[name]).fillna(column.astype(str)).astype(object)
            return found.mask(found == "")
        if kind == "date" and column.dropna().astype(str).str.fullmatch(ISO).all():
            return pd.to_datetime(column.astype(object), format="ISO8601").astype("M8[s]")
        is_plain = pd.api.types.is_numeric_dtype(column) or column.isna().all()
        if kind == "number" and is_plain and unit in (None, kinds[name]["unit"]):
            return column.astype(float)
        from course_lib.project.reader import from_text

        return from_text(column, kinds[name])

    def read_rows(rows: Any) -> pd.DataFrame:
        rows, units = pd.DataFrame(rows), getattr(rows, "attrs", {}).get("units", {})
        given = {key(name): name for name in rows}
        found = {name: name if name in rows else given.get(key(name)) for name in kinds}
        if absent := [name for name in found if found[name] is None]:
            raise ValueError(f"The new rows lack {absent}. Give None for a value that is unknown.")
        columns = {name: typed(rows[own], name, units.get(own)) for name, own in found.items()}
        return pd.DataFrame({name: c.reset_index(drop=True) for name, c in columns.items()})

    return FunctionTransformer(read_rows)
