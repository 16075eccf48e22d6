"""What the checks look at: both tables as one, with the model's prediction for each row."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from course_lib.audit.arguments import require_features, require_tables
from course_lib.audit.predictor import Predictor
from course_lib.common.positive_class import positive_class
from course_lib.common.wording import listed, number
from course_lib.data.wording import quote, quoted

EPOCH, DAY = pd.Timestamp("1970-01-01", tz="UTC").as_unit("s"), np.timedelta64(1, "D")
MOST_ROWS_NAMED = 3
TOO_LARGE = 1e100  # for a prediction: its squared errors could overflow


@dataclass(frozen=True)
class Evidence:
    """The rows that have a target. They are numbered from 0, and keep their numbers in a subset."""

    table: pd.DataFrame
    numbers: pd.DataFrame  # its numbers, dates (in days) and target (a class is 0 or 1), as floats
    is_test: pd.Series
    predicted: pd.Series  # a gap where the model gives no usable number
    dates: list[Hashable]
    target: Hashable
    group: Hashable | None
    time: Hashable | None
    positive: Any  # the class that counts as 1, or None for a regressor
    model: Predictor
    indexes: tuple[pd.Index, pd.Index]  # the user's own, of train and of test

    @property
    def y(self) -> pd.Series:
        return self.numbers[self.target]

    @property
    def residuals(self) -> pd.Series:
        return self.y - self.predicted

    @property
    def classifies(self) -> bool:
        return self.positive is not None

    @property
    def labels(self) -> list[Hashable]:
        """The columns that hold neither numbers nor dates."""
        return [name for name in self.table if name not in self.numbers]

    @property
    def clocks(self) -> list[Hashable]:
        """The columns that could order the rows: `time`, or dates, or one year for each row."""
        if self.time is not None:
            return [self.time]
        numbers = self.numbers.drop(columns=[self.target])
        is_year = (numbers.ge(1800) & numbers.le(2100) & (numbers % 1 == 0)).all()
        years = [name for name in numbers.columns[is_year] if numbers[name].is_unique]
        return [*self.dates, *years]

    def inputs(self, names: Iterable[Hashable]) -> list[Hashable]:
        """Those of these columns that the model or its test depends on."""
        wanted = {self.target, self.time, *self.model.features}
        return [name for name in names if name in wanted]

    def only(self, keep: pd.Series) -> "Evidence":
        """The rows where `keep` is True."""
        return replace(
            self,
            table=self.table[keep],
            numbers=self.numbers[keep],
            is_test=self.is_test[keep],
            predicted=self.predicted[keep],
        )

    def without_values(self, suspect: pd.DataFrame) -> "Evidence":
        """These numbers become gaps, and the rows that lose their target are left out."""
        return replace(self, numbers=self.numbers.mask(suspect)).only(~suspect[self.target])

    def value(self, name: Hashable, value: float) -> str:
        """One of `numbers`, as the user knows it."""
        if name in self.dates:
            return str(np.datetime64(int(np.floor(value)), "D"))
        return number(value, 6)

    def row(self, row: int) -> str:
        """A row by its label in the user's index, or by its position if the labels repeat."""
        train, test = self.indexes
        side, index = ("training", train) if row < len(train) else ("test", test)
        position = row if row < len(train) else row - len(train)
        if not index.is_unique:
            return f"the {side} row at position {position}"
        label = index[position : position + 1].tolist()[0]
        shown = quote(label) if isinstance(label, str) else str(label).removesuffix(" 00:00:00")
        return f"{side} row {shown}"

    def rows(self, rows: Iterable[int]) -> str:
        return listed(map(self.row, rows), MOST_ROWS_NAMED)


def gather(
    model: Any, train: Any, test: Any, target: Hashable, group: Hashable, time: Hashable
) -> Evidence:
    """Check the arguments, and ask the model for its predictions."""
    tables = {"train": train, "test": test}
    others = {role: name for role, name in [("group", group), ("time", time)] if name is not None}
    require_tables(tables, {"target": target, **others})
    predictor = Predictor(model, train[train[target].notna()], target, list(others.values()))
    require_features(tables, predictor.features)

    table = pd.concat([train, test], join="inner", ignore_index=True)
    table = table[table[target].notna()]
    predicted = np.concatenate([predictor(one[one[target].notna()]) for one in (train, test)])
    predicted[~(np.abs(predicted) < TOO_LARGE)] = np.nan
    is_test = table.index >= len(train)
    if np.isnan(predicted[is_test]).all() or np.isnan(predicted[~is_test]).all():
        raise ValueError("The model's predictions are infinite or missing for a whole table.")
    y, positive = _target(table[target], predictor.classes)
    if predictor.classes and positive != predictor.classes[1]:
        predicted = 1 - predicted

    numbers, dates = _numbers_and_dates(table.drop(columns=[target]))
    if time is not None and time not in numbers:
        raise ValueError(
            f"The time column {quote(time)} must hold dates or numbers. Convert it with "
            "pd.to_datetime, and give the format that its dates are written in."
        )
    return Evidence(
        table=table,
        numbers=pd.DataFrame({target: y} | numbers),
        is_test=pd.Series(is_test, table.index),
        predicted=pd.Series(predicted, table.index),
        dates=dates,
        target=target,
        group=group,
        time=time,
        positive=positive,
        model=predictor,
        indexes=(train.index, test.index),
    )


def _target(column: pd.Series, classes: list[Any]) -> tuple[pd.Series, Any]:
    """The target as numbers, and the class that counts as 1."""
    name = quote(column.name)
    if not classes:
        y = pd.to_numeric(column, errors="coerce").astype(float)
        if len(odd := column[~np.isfinite(y)]):
            raise ValueError(f"The model predicts numbers, but {name} holds {quote(odd.iloc[0])}.")
        return y, None
    counts = {label: int((column == label).sum()) for label in classes}
    if sum(counts.values()) < len(column):
        raise ValueError(
            f"The model's classes are {quoted(classes)}, but {name} holds "
            f"{quoted(column.unique())}. Give audit the target that the model was fitted to."
        )
    positive = positive_class(counts)
    return (column == positive).astype(float), positive


def _numbers_and_dates(table: pd.DataFrame) -> tuple[dict[Hashable, pd.Series], list[Hashable]]:
    numbers, dates = {}, []
    for name, column in table.infer_objects().items():
        if is_numeric_dtype(column):
            numbers[name] = column.astype(float)
        elif (moments := _as_dates(column)) is not None:
            numbers[name] = (moments.dt.as_unit("ms") - EPOCH) / DAY
            dates.append(name)
    return numbers, dates


def _as_dates(column: pd.Series) -> pd.Series | None:
    """Dates, or text such as 2024-03-31. In any other order, the day and month are ambiguous."""
    if is_datetime64_any_dtype(column):
        return pd.to_datetime(column, utc=True)
    if isinstance(column.dtype, pd.PeriodDtype):
        return pd.to_datetime(column.dt.start_time, utc=True)
    text = column.dropna().astype(str)
    if text.empty or not text.head(100).str.match(r"\d{4}-\d\d(-\d\d|$)").all():
        return None
    moments = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    return moments.reindex(column.index) if moments.notna().mean() > 0.9 else None
