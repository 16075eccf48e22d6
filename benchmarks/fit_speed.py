"""Time and memory of the default fit, beside NumPy, statsmodels and scikit-learn.

    python -m benchmarks.fit_speed

The tools take turns on the same arrays, on one BLAS thread, and each keeps its best time. Memory is
the peak that `tracemalloc` sees during a fit, which includes NumPy's arrays.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.memory import peak_bytes
from benchmarks.other_libraries import RIVALS, print_table, print_versions
from course_lib import LinearRegression
from course_lib.common.arrays import Matrix, Vector

USUAL = [(100, 1, 300), (20_000, 8, 60), (1_000_000, 20, 3)]  # rows, features, turns
SIZES = {
    "ordinary": USUAL,
    "intercept of 0": USUAL,
    "no noise": USUAL,
    "nearly collinear": [(100, 2, 100), (10_000, 20, 10), (100_000, 20, 3), (1_000_000, 20, 2)],
}


def make_data(n: int, p: int, kind: str) -> tuple[Matrix, Vector]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    if kind == "nearly collinear":
        X[:, 1] = X[:, 0] + 1e-9 * X[:, 1]
    intercept = 0 if kind == "intercept of 0" else 3
    noise = 0 if kind == "no noise" else 1
    return X, intercept + X @ rng.normal(size=p) + noise * rng.normal(size=n)


def best_times(jobs: list[Callable[[], object]], turns: int) -> list[float]:
    times = np.empty((turns, len(jobs)))
    for turn, j in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[j]()
        times[turn, j] = time.perf_counter() - start
    return times.min(axis=0).tolist()


def measure(n: int, p: int, turns: int, kind: str) -> list[str]:
    X, y = make_data(n, p, kind)

    def fit() -> LinearRegression:
        return LinearRegression().fit(X, y)

    times = best_times([fit, *(partial(rival, X, y) for rival in RIVALS.values())], turns)
    return [
        f"{n:,} x {p}, {kind}",
        *(f"{1e3 * seconds:,.{2 if seconds < 0.1 else 0}f}" for seconds in times),
        f"{times[-1] / times[0]:.1f}",
        f"{peak_bytes(fit) / 1e6:.2f}",
        f"{X.nbytes / 1e6:.2f}",
    ]


def main() -> None:
    with threadpool_limits(1):
        rows = [measure(*size, kind) for kind, sizes in SIZES.items() for size in sizes]
    print("Milliseconds a fit, best of several turns, on one BLAS thread.\n")
    header = ["Data", "course_lib", *RIVALS, "scikit-learn / course_lib", "Extra MB", "X in MB"]
    print_table(header, rows)

    imports = ["import course_lib", "from course_lib import LinearRegression", "import numpy"]
    jobs = [[sys.executable, "-c", line] for line in imports]
    times = best_times([partial(subprocess.check_call, job) for job in jobs], turns=7)
    rows = [
        [f"`{line}`", f"{1e3 * seconds:.0f}", f"{seconds / times[-1]:.2f}"]
        for line, seconds in zip(imports, times, strict=True)
    ]
    print_table(["A new Python process", "Milliseconds", "Beside NumPy"], rows)
    print_versions()


if __name__ == "__main__":
    main()
