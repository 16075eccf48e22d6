"""Match the columns of new rows, by name, to the columns that a model was fitted on."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from course_lib.common.inputs import column_names
from course_lib.common.wording import listed


def matched_by_name(X: Any, wanted: list[str] | None, named: bool) -> Any:
    """The fit's columns picked out of a table, or out of one row of it, where names allow.

    `wanted` are the labels of the fit's columns, and `named` says that they were real names.
    """
    names = column_names(X)
    if wanted is None:
        return X
    if names is None and set(wanted) <= set(column_labels(X) or []):
        names = column_labels(X)
    is_series = getattr(X, "ndim", 0) == 1 and hasattr(X, "iloc")
    if is_series and set(wanted) <= set(map(str, X.index[:10_000])):  # one row: table.iloc[0]
        X, names = X.to_frame().T, [str(label) for label in X.index]
    if names is None or names == wanted:
        return X
    if not named and not set(wanted) & set(names):
        return X  # the fit had no real names to match
    if missing := [repr(name) for name in wanted if name not in names]:
        raise ValueError(
            f"X lacks {listed(missing)}, which the model was fitted on. "
            f"Its columns are {listed([repr(name) for name in names])}."
        )
    require_unique([name for name in names if name in wanted])
    if isinstance(X, Mapping):
        columns = dict(zip(names, X.values(), strict=True))
        return {name: columns[name] for name in wanted}
    return X.iloc[:, [names.index(name) for name in wanted]] if hasattr(X, "iloc") else X[wanted]


def column_labels(X: Any) -> list[str] | None:
    """A table's column labels as text, even if they are only 0, 1, 2."""
    return [str(label) for label in X.columns] if hasattr(X, "columns") else None


def require_unique(names: list[str]) -> None:
    """Raise if a name is given to two columns."""
    if repeated := [repr(name) for name, count in Counter(names).items() if count > 1]:
        raise ValueError(
            f"X has more than one column called {listed(repeated)}. Drop or rename the repeats."
        )
