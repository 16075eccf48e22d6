"""Rows that are the same in every column, more often than coarse values would explain."""

import numpy as np
import pandas as pd
from scipy.stats import binom

from course_lib.audit.evidence import Evidence
from course_lib.audit.results import Finding, warning

MANY = 0.01  # of the rows: fewer copies than this get only a note


def copies(data: Evidence) -> tuple[list[Finding], pd.Series]:
    """The findings, and True for each row that is a copy of an earlier one."""
    ranks = _ranks(data)
    # Each row gets one number, as a fingerprint. Raising a rank by 1 adds that column's step.
    steps = np.random.default_rng(0).integers(2**63, size=ranks.shape[1], dtype=np.uint64)
    prints = pd.Series(ranks.to_numpy(dtype=np.uint64) @ steps, ranks.index)
    is_copy = prints.duplicated()
    is_seen = data.is_test & prints.isin(prints[~data.is_test])
    if not is_copy.any():
        return [], is_copy
    if not (_is_beyond_chance(ranks, prints, steps) or _tests_on_training_rows(data, prints)):
        return [], pd.Series(False, prints.index)

    def example(rows: pd.Series) -> str:
        row = rows.idxmax()
        return f"{data.row(row)} is the same as {data.row((prints == prints[row]).idxmax())}"

    findings = []
    if (is_copy & ~is_seen).any():
        text = (
            f"{_of(is_copy.sum(), len(prints), 'rows')} another row in every column, which leaves "
            f"{(~is_copy).sum():,} distinct rows. For example, {example(is_copy & ~is_seen)}. "
            "Check whether the same record was entered more than once. If so, keep one of each."
        )
        findings.append(Finding("copies", text, bool(is_copy.mean() >= MANY)))
    if is_seen.any():
        text = (
            f"{_of(is_seen.sum(), data.is_test.sum(), 'test rows')} a training row in every "
            f"column. For example, {example(is_seen)}. A model can do better on rows that it has "
            "seen than on new ones, so check the score without them."
        )
        findings.append(warning("seen_in_training", text))
    return findings, is_copy


def _of(count: int, total: int, rows: str) -> str:
    return f"{count:,} of the {total:,} {rows} {'repeats' if count == 1 else 'repeat'}"


def _ranks(data: Evidence) -> pd.DataFrame:
    """Each value's place among the distinct values of its column. A gap is 0."""
    ranks = {}
    for name, column in data.table.items():
        values = column if pd.api.types.is_numeric_dtype(column) else column.astype(str)
        ranks[name] = pd.factorize(values, sort=True)[0] + 1
    return pd.DataFrame(ranks, data.table.index)


def _is_beyond_chance(ranks: pd.DataFrame, prints: pd.Series, steps: np.ndarray) -> bool:
    """Where rows match by chance, at least as many pairs differ by one step in one column."""
    counts = prints.value_counts()
    same = int((counts * (counts - 1) // 2).sum())
    near = max(
        int(counts.to_numpy() @ counts.reindex(counts.index + step, fill_value=0).to_numpy())
        for step in steps
    )
    if near == 0 and _expected_matches(ranks) < 1e-4:
        return True
    return bool(same > 2 * near and binom.sf(same - 1, same + near, 0.5) < 0.01)


def _expected_matches(ranks: pd.DataFrame) -> float:
    """How many pairs of rows would match if the columns were independent."""
    chances = [(column.value_counts(normalize=True) ** 2).sum() for _, column in ranks.items()]
    return float(np.prod(chances) * len(ranks) ** 2 / 2)


def _tests_on_training_rows(data: Evidence, prints: pd.Series) -> bool:
    """Whether nearly every test row is in train with the same values and the same index label."""
    train, test = data.indexes
    labels = np.array([*map(str, train), *map(str, test)])[prints.index]
    rows = pd.MultiIndex.from_arrays([labels, prints])
    return bool(rows[data.is_test].isin(rows[~data.is_test]).mean() > 0.9)
