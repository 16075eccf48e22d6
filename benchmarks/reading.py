"""Time and memory of read_table beside pandas.read_csv: python -m benchmarks.reading"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.memory import peak_bytes
from course_lib.data.reading import read_table


def sales(rows: int, seed: int = 0) -> pd.DataFrame:
    """Four columns of decimals, three of whole numbers and one of labels."""
    rng = np.random.default_rng(seed)
    columns = {f"x{i}": rng.normal(500, 200, rows).round(2) for i in range(4)}
    counts = {f"n{i}": rng.integers(0, 5000, rows) for i in range(3)}
    return pd.DataFrame({**columns, **counts, "town": rng.choice(["Leeds", "York", "Hull"], rows)})


def seconds(read: Callable[[], object]) -> float:
    start = time.process_time()
    read()
    return time.process_time() - start


def main() -> None:
    print("| rows | style | file MB | read_table s | read_csv s | ratio | peak memory / file |")
    print("|--:|:--|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "sales.csv"
        for rows, separator, mark in [(10**5, ",", "."), (10**6, ",", "."), (10**6, ";", ",")]:
            sales(rows).to_csv(file, index=False, sep=separator, decimal=mark)
            ours = partial(read_table, file, quiet=True)
            theirs = partial(pd.read_csv, file, sep=separator, decimal=mark)
            best, rival = np.min([(seconds(ours), seconds(theirs)) for _ in range(3)], axis=0)
            size = file.stat().st_size
            memory = f"{peak_bytes(ours) / size:.1f}" if mark == "." else ""
            print(
                f"| {rows:,} | `1{mark}5{separator}2` | {size / 1e6:.0f} | {best:.2f} "
                f"| {rival:.2f} | {best / rival:.1f} | {memory} |"
            )


if __name__ == "__main__":
    main()
