"""Find rows such as "Total" or "Mean" that summarise other rows, and would distort a fit."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.data.cells import Column
from course_lib.data.errors import Doubt
from course_lib.data.wording import named_rows, quote

_TOTAL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totale|totaal|suma|somme)\b.{0,20}"
    r"|.{1,40} total",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(average|avg|mean|median|overall|all|min|max|count|std ?dev)\W*", re.I)


def find_totals(
    columns: list[Column], values: list[Vector], totals: str | None, notes: list[str]
) -> np.ndarray:
    """Which rows are totals. `values` holds the numeric columns, with NaN where there is none.

    A row is a total when its label and its numbers both say so. When only one of them does,
    and the row is the first or the last, `totals` must settle it.
    """
    n = len(columns[0].rows)
    found = np.zeros(n, dtype=bool)
    if totals == "keep" or n < 3 or not values:
        return found
    numbers = np.array(values).T
    labels, rows = _labels(columns), np.asarray(columns[0].rows)
    named = sorted(i for i, label in labels.items() if _TOTAL.fullmatch(label))
    found[_subtotals(numbers, named)] = True
    plain = np.ones(n, dtype=bool)
    plain[list(labels)] = False
    uses = Counter(labels.values())

    def is_total(i: int, others: Matrix) -> bool:
        """Whether row i summarises the others. Raises if that is unclear and `totals` is None."""
        row, label = numbers[i], labels.get(i)
        if label and uses[label] > 1 and not found.any():
            return False  # A category that happens to be called "Total" or "average".
        sums = _adds_up(row, others).sum()
        if label and (sums or _is_mean(row, others)):
            return True
        if not (label or sums):
            return False
        few = np.count_nonzero(others, axis=0).min() < 5  # Then one column may add up by chance.
        filled = np.isfinite(row).sum()
        needed = filled if few else filled / 2
        if not label and (len(others) < 3 or sums < max(1, needed)):
            return False
        if totals is None:
            reason = f"is labelled {quote(label)}" if label else "equals the sum of the rows above"
            raise Doubt(
                f"Is row {rows[i]} a total? It {reason}. "
                'Pass totals="drop" to leave it out, or totals="keep" if it is data.',
                totals="drop",
            )
        return True

    for last in range(n - 1, max(1, n - 10), -1):
        above = numbers[:last][plain[:last]] if labels else numbers[:last]
        found[last] = found[last] or is_total(last, above)
        if not found[last]:
            break
    if named[:1] == [0]:
        found[0] = is_total(0, numbers[plain])
    if found.any():
        notes.append(f"Left out {named_rows(rows[found])}: a total or summary of other rows.")
    if kept := [i for i in named if not found[i]]:
        notes.append(f"Kept {named_rows(rows[kept])} as data, despite {quote(labels[kept[0]])}.")
    return found


def _subtotals(numbers: Matrix, named: list[int]) -> list[int]:
    """The rows called "Total" that sum the rows since the last one, unless most of them do not."""
    proven = [
        i
        for previous, i in pairwise([-1, *named])
        if _adds_up(numbers[i], numbers[previous + 1 : i]).sum()
        >= max(1, np.isfinite(numbers[i]).sum() / 2)
    ]
    return proven if 2 * len(proven) >= len(named) else []


def _is_mean(row: np.ndarray, others: Matrix) -> bool:
    """Whether the row is the mean of the others, in a column that varies."""
    present = np.isfinite(others)
    varies = ((others != row) & present).any(axis=0)
    return bool((_adds_up(row * present.sum(axis=0), others) & varies).any())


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
        close = (np.abs(row - sums) <= 1e-3 * np.abs(sums)) & (sums != 0)
        if not close.any():
            return close
        whole = ~(others > np.floor(others)).any(axis=0) & (row % 1 == 0)
        exact_enough = ~whole | (row == sums)  # Whole numbers have no rounding to allow for.
        several_terms = (np.abs(others) > 0).sum(axis=0) > 1
        return close & exact_enough & several_terms
