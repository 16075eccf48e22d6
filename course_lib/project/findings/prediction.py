"""Findings on the intervals, the final model and the new rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.wording import counted, decimals_for, fixed, listed, rough
from course_lib.data.wording import quote
from course_lib.project.columns import Data
from course_lib.project.display import Finding, Shown, Table, names, short, warning
from course_lib.project.findings.effects import precision


def on_intervals(data: Data, checked: pd.DataFrame | None) -> Iterator[Shown]:
    if checked is None:
        yield Finding("The predictions are probabilities, so there are no intervals.", "aside")
        return
    checked = checked.sort_values("prediction", kind="stable")
    caught = data.y[checked.index].between(checked["low"], checked["high"]).to_numpy()
    text = f"The 90% intervals catch {caught.sum():,} of the {len(caught):,} test rows"
    parts = np.array_split(caught, 3) if len(caught) >= 60 and np.ptp(checked["high"]) else []
    if parts:
        shares = listed(f"{part.mean():.0%}" for part in parts)
        widths = np.array_split((checked["high"] - checked["low"]).to_numpy(), 3)
        text += f": {shares} of the lowest, middle and highest third of the predictions, where "
        text += f"they are on average {listed(rough(width.mean()) for width in widths)} wide"
    yield Finding(f"{text}.")
    if any(map(_falls_short, [caught, *parts])):
        yield warning("On the test rows, some intervals fall clearly short of their 90%.")
        return
    for name, column in data.X.loc[checked.index].items():
        sides = column if column.dtype == object else column > column.quantile(0.75)
        for side, part in pd.Series(caught, checked.index).groupby(sides):
            if len(part) >= 20 and part.mean() < 0.8 and _falls_short(part, 4):
                where = quote(side) if column.dtype == object else "high" if side else "not high"
                yield warning(f"Where {quote(name)} is {where}, intervals catch {part.mean():.0%}.")
                return


def _falls_short(caught: Any, errors: float = 2.5) -> bool:
    return bool(caught.mean() < 0.9 - max(0.05, errors * np.sqrt(0.9 * 0.1 / len(caught))))


def on_final(data: Data, memory: int, choice: str) -> Iterator[Shown]:
    text = f"The final model is the {choice} model, refitted to all {memory:,} rows."
    if memory < len(data.y):
        text = f"The final {choice} model has learned from the latest {memory:,} rows alone, as a "
        text += "short memory did better lately. The test score and curves are for a long one."
    yield Finding(text)


def on_predictions(
    data: Data, new_rows: pd.DataFrame, predictions: pd.DataFrame, floor: float, NEW_ROW: Any
) -> Iterator[Shown]:
    if NEW_ROW is None:
        cells = new_rows.astype(object).iloc[0]
        row = {name: v if isinstance(v, float) else str(v) for name, v in cells.items()}
        row |= dict.fromkeys(cells.index[cells.isna()])
        text = "NEW_ROW is None, so a row that the model has seen stands in. For your own, edit"
        yield Finding(f"{text} this and put it in the settings: NEW_ROW = {row}", "aside")
    first, target = predictions.iloc[0], quote(data.target)
    if len(predictions) > 1:
        yield Table(predictions.head().map(rough))
    which = f"For the first of the {len(predictions):,} new rows" if len(predictions) > 1 else ""
    which = which or ("For a row of the file" if NEW_ROW is None else "For the new row")
    if data.yes_no:
        chance = "under 0.001" if first.iloc[0] < 0.001 else f"{min(first.iloc[0], 0.999):.3g}"
        yield Finding(f"{which}, the probability that {target} is {data.yes} is {chance}.")
    else:
        places = min(decimals_for(first["high"] - first["prediction"], 2), 10)
        value, low, high = (fixed(number, places) for number in first)
        unit = f" ({data.unit})" if data.unit else ""
        text = f"{which}, the prediction of {target}{unit} is {value}."
        yield Finding(f"{text} Its 90% interval runs from {low} to {high}.")
        yield from _limits(data, predictions, floor)
    yield from _strangers(data, data.reader.transform(new_rows))


def _limits(data: Data, predictions: pd.DataFrame, floor: float) -> Iterator[Finding]:
    y, target = data.y, quote(data.target)
    if data.ordered:
        text = f"The last value of {target} is {short(float(y.iloc[-1]))}. The 90% holds only if "
        yield warning(f"{text}the future is missed as the past was. Far ahead, expect worse.")
    if cut := (predictions["low"] <= floor).sum():
        raised = (predictions["prediction"] <= floor).sum()
        text = f"{target} is never below {floor} in the file, so {counted(cut, 'interval')} "
        text += f"and {counted(raised, 'prediction')} " * bool(raised)
        text += "had to be cut off there. If it can be lower, change floor in the notebook."
        yield warning(text) if raised else Finding(text)
    for top in (0, 1, 100):  # a loss, a share or a percentage
        is_ceiling = y.max() <= top and (not top or y.max() > 0.8 * top or data.unit == "%")
        if is_ceiling and (over := (predictions["high"] > top).sum()):
            text = f"{target} is never above {top} in the file, but {counted(over, 'interval')} "
            yield warning(f"{text}went past that. If that is impossible, cut them off there.")
            break
    reach = 0.5 * np.ptp(y) if data.ordered else 0
    if beyond := (~predictions["prediction"].between(y.min() - reach, y.max() + reach)).sum():
        yield warning(f"Predictions outside the range of {target} in the file: {beyond:,}.")


def _strangers(data: Data, new: pd.DataFrame) -> Iterator[Finding]:
    """New rows with gaps, unseen labels, or values or mixtures of values beyond the file's."""
    X, odd = data.X, []
    if gaps := new.isna().any(axis=1).sum():
        where = names(new.columns[new.isna().any()], 4)
        yield Finding(f"The pipeline imputed gaps in {counted(gaps, 'new row')}, in {where}.")
    for name in X.columns.drop(data.clocks if data.ordered else [], errors="ignore"):
        values, seen = new[name].dropna(), X[name].dropna()
        if seen.dtype == object:
            strange, usual = values[~values.isin(seen)], "a label that the file lacks"
        else:
            low, high = seen.sort_values().iloc[[0, -1]].tolist()
            strange = values[~values.between(low, high)]
            usual = f"the file has {short(low)} to {short(high)}"
        if len(strange):
            odd.append((strange.index, f"{quote(name)} is {short(strange.tolist()[0])} ({usual})"))
    rows, why = set().union(*(index for index, _ in odd)), listed((text for _, text in odd), 3)
    inverse = precision(X.drop(columns=data.clocks, errors="ignore"))
    if not rows and len(inverse) > 1:
        mean, sd = X[inverse.columns].mean(), X[inverse.columns].std()
        z = [((part[inverse.columns] - mean) / sd).fillna(0) for part in (X, new)]
        seen, far = ((part * (part @ inverse)).sum(axis=1) for part in z)  # leverage
        rows, why = set(new.index[far > 1.001 * seen.max()]), "the combination of values is new"
    if rows:
        text = f"This is extrapolation for {counted(len(rows), 'new row')}: {why}. "
        yield warning(f"{text}Do not rely on such a prediction.")
