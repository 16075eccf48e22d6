"""Return a result as a DataFrame, or as plain arrays where pandas is not installed."""

from typing import Any

import numpy as np


def labelled(values: np.ndarray, rows: Any, columns: list[Any], names: Any = (None, None)) -> Any:
    """A DataFrame of the values. Without pandas, as in a browser, a dict of its columns.

    For a cross table, `names` are the headings of the rows and of the columns. Without pandas,
    a cross table stays an array.

    >>> labelled(np.array([[1, 2]]), ["a"], ["low", "high"])
       low  high
    a    1     2
    """
    try:
        import pandas as pd
    except ImportError:
        return values if any(names) else dict(zip(columns, values.T, strict=True))
    table = pd.DataFrame(values, index=rows, columns=columns)
    return table.rename_axis(index=names[0], columns=names[1]) if any(names) else table
