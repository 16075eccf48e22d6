"""Rows that sum up other rows. One of them among the data would dominate any fit."""

import re

import numpy as np

from course_lib.arrays import Matrix
from course_lib.data.numerals import Column
from course_lib.data.wording import named_rows, quote

_TOTAL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totale|totaal|suma|somme)\b.{0,20}|.{1,40} total",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(average|avg|mean|median|overall|all|min|max|count|std ?dev)\W*", re.I)


def find_totals(
    columns: list[Column], numbers: Matrix, totals: str | None, notes: list[str]
) -> np.ndarray:
    """Which rows are totals. `numbers` holds the numeric columns, with NaN where there is none.

    A row is a total when its label and its numbers both say so. When only one of them does,
    and the row is the last, `totals` must settle it.
    """
    n = len(numbers)
    found = np.zeros(n, dtype=bool)
    if totals == "keep" or n < 3 or not numbers.size:
        return found
    labels = _labels(columns)
    previous = -1
    for i in sorted(i for i, label in labels.items() if _TOTAL.fullmatch(label)):
        others = numbers[1:] if i == 0 else numbers[previous + 1 : i]
        found[i] = _adds_up(numbers[i], others).any()
        previous = i
    for last in range(n - 1, max(1, n - 10), -1):
        if found[last]:
            continue
        above = numbers[:last][[i for i in range(last) if i not in labels] if labels else ...]
        row, label = numbers[last], labels.get(last)
        sums = _adds_up(row, above)
        if label:
            certain = sums.any() or _adds_up(row * len(above), above).any()
            if not certain and list(labels.values()).count(label) > 1:
                break  # A category that happens to be called "Total" or "average".
        elif sums.sum() >= max(1, np.isfinite(row).sum() / (2 if last > 4 else 1)) and last > 2:
            certain = False
        else:
            break
        if not certain and totals is None:
            reason = f"is labelled {quote(label)}" if label else "equals the sum of the rows above"
            raise ValueError(
                f"Is row {columns[0].rows[last]} a total? It {reason}. "
                'Pass totals="drop" to leave it out, or totals="keep" if it is data.'
            )
        found[last] = True
    if found.any():
        rows = np.asarray(columns[0].rows)[found]
        notes.append(f"Left out {named_rows(rows)}, which only sums up other rows.")
    return found


def _labels(columns: list[Column]) -> dict[int, str]:
    """The rows with a word such as "Total" or "Mean" in them, and that word."""
    labels: dict[int, str] = {}
    for column in columns:
        telling = [bool(_TOTAL.fullmatch(s) or _SUMMARY.fullmatch(s)) for s in column.shapes]
        labels |= {i: column.cells[i] for i in np.flatnonzero(column.where(telling)).tolist()}
    return labels


def _adds_up(row: np.ndarray, others: Matrix) -> np.ndarray:
    """For each column, whether the row is the sum of the others, give or take rounding."""
    with np.errstate(all="ignore"):
        sums = np.nansum(others, axis=0)
        whole = (np.nan_to_num(others) % 1 == 0).all(axis=0) & (row % 1 == 0)
        close = np.abs(row - sums) <= np.where(whole, 0, 1e-3 * np.abs(sums))
        return close & (sums != 0) & ((np.abs(others) > 0).sum(axis=0) > 1)
