"""Error messages for columns that depend on each other, which leave a fit with no unique answer."""

from collections.abc import Sequence

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.common.wording import counted, listed
from course_lib.numerics.accurate import DependentColumns, require_full_rank

PENALTY = "use a model with a penalty, such as Ridge"


def require_independent(X: Matrix, names: Sequence[str], fit_intercept: bool = True) -> None:
    """Raise if the rows are too few, or a column is constant or a weighted sum of others.

    >>> require_independent(np.array([[1.0, 2], [2, 4], [4, 8]]), ["radius", "width"])
    Traceback (most recent call last):
    ValueError: Column 'width' repeats 'radius', apart from its units, so ...
    """
    require_enough_rows(len(X), X.shape[1], fit_intercept)
    try:
        require_full_rank(X, fit_intercept)
    except DependentColumns as fault:
        raise ValueError(explain(fault, X, names)) from None


def require_enough_rows(n: int, columns: int, fit_intercept: bool) -> None:
    """Raise unless there is a row for each weight."""
    if n < columns + fit_intercept:
        raise ValueError(
            f"X has {counted(n, 'row')}, but {counted(columns, 'feature')}"
            f"{' and an intercept' if fit_intercept else ''} need at least "
            f"{columns + fit_intercept:,}. Add rows, drop features, or {PENALTY}."
        )


def explain(fault: DependentColumns, X: Matrix, names: Sequence[str]) -> str:
    """The message for dependent columns. `names` has a name for each term but the intercept."""
    column = repr(names[fault.column - 1])
    sources = [repr(names[term - 1]) for term in fault.sources if term]
    if not sources:
        return (
            f"Column {column} is constant, so no weight can be learned for it. Drop it, or "
            f"{PENALTY}. The intercept needs no column of ones from you."
        )
    involved = [term - 1 for term in [*fault.sources, fault.column] if term]
    values = X[:, involved] if len(names) == X.shape[1] else np.empty(0)
    if values.size and np.isin(values, [0, 1]).all() and (values.sum(axis=1) == 1).all():
        return (
            f"Columns {listed([*sources, column])} add up to 1 in every row, as a full set of "
            "dummy variables does, so they repeat the intercept. Drop one of them to be the "
            f"baseline, or {PENALTY}."
        )
    relation = (
        f"repeats {sources[0]}, apart from its units"
        if len(sources) == 1
        else f"is a weighted sum of {listed(sources)}, to within rounding"
    )
    powers = (
        values.size and len(sources) > 1 and np.allclose(values[:, 0], abs(values[:, 1]) ** 0.5)
    )
    return (
        f"Column {column} {relation}, so many different weights fit equally well. "
        f"Drop {column}, or {PENALTY}."
        + (" For powers of one feature, use PolynomialRegression." if powers else "")
    )
