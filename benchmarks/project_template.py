"""The template's cost by number of rows: python -m benchmarks.project_template [ROWS ...]"""

import contextlib
import io
import sys
import tempfile
import time
from typing import Any

import matplotlib
import numpy as np
import pandas as pd

from course_lib.lessons import lesson


def invented(n: int) -> pd.DataFrame:
    """Eight numbers with 5% gaps, two categories, a date, and a positive target."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, 8)).round(3)
    table = pd.DataFrame(np.where(rng.random(x.shape) < 0.05, np.nan, x)).add_prefix("x")
    table["kind"] = rng.choice(list("abcde"), n)
    table["town"] = rng.choice([f"town {letter}" for letter in "abcdefghijklmnopqrst"], n)
    table["day"] = pd.Timestamp("2020") + pd.to_timedelta(rng.integers(0, 1500, n), "D")
    signal = 0.3 * x[:, 0] + 0.2 * x[:, 1] * x[:, 2] + 0.2 * np.sin(2 * x[:, 3])
    return table.assign(price=np.exp(5 + signal + rng.normal(0, 0.2, n)).round(2))


def seconds(n: int) -> float:
    """The CPU time of all the template's cells, from reading the file to the report."""
    cells = [part.text for part in lesson("19").parts() if part.kind == "code"]
    variables: dict[str, Any] = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        invented(n).to_csv("rows.csv", index=False)
        start = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in cells:
                exec(cell, variables)
                if cell.startswith("FILE ="):
                    variables.update(FILE="rows.csv", TARGET="price", FEATURES=None)
        return time.process_time() - start


if __name__ == "__main__":
    matplotlib.use("template")  # no window
    seconds(50)  # imports
    times = {n: seconds(n) for n in map(int, sys.argv[1:] or ["2000", "20000"])}
    for n, taken in times.items():
        print(f"{n:>9,} rows {taken:7.1f} s {taken / min(times.values()):6.1f} times the first")
