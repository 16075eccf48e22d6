"""The lasso on more features than rows, and the perceptron on many rows, beside scikit-learn.

    python -m benchmarks.penalized_speed

Times are CPU seconds on one BLAS thread. scikit-learn's lasso may stop short of the minimum, so
its cost is shown too, as a multiple of ours.
"""

import time
import warnings
from typing import Any

import numpy as np
from sklearn import linear_model
from threadpoolctl import threadpool_limits

from benchmarks.other_libraries import print_table, print_versions
from course_lib import Lasso, Perceptron
from course_lib.common.arrays import Matrix, Vector


def seconds(model: Any, X: Matrix, y: np.ndarray, turns: int = 3) -> float:
    times = []
    for _ in range(turns):
        start = time.process_time()
        model.fit(X, y)
        times.append(time.process_time() - start)
    return min(times)


def lasso_row(name: str, X: Matrix, y: Vector) -> list[str]:
    def cost(model: Any) -> float:
        return np.mean((y - model.predict(X)) ** 2) / 2 + np.abs(model.coef_).sum()

    ours, theirs = Lasso(), linear_model.Lasso()
    our_time, their_time = seconds(ours, X, y), seconds(theirs, X, y)
    ratios = our_time / their_time, cost(theirs) / cost(ours)
    return [name, f"{our_time:.3f}", f"{their_time:.3f}", *(f"{ratio:.2f}" for ratio in ratios)]


def main() -> None:
    warnings.filterwarnings("ignore", module="sklearn")
    random = np.random.default_rng(0)
    X, noise = random.normal(size=(500, 1000)), random.normal(size=500)
    signal = X[:, :10] @ random.normal(size=10)
    targets = {
        "prices, all noise": 3e5 + 5e4 * noise,
        "prices, 10 real features": 3e5 + 2e4 * (signal + noise),
        "the same, 5 times as spread": 3e6 + 1e5 * (signal + noise),
        "near 1, 10 real features": signal + noise,
    }
    with threadpool_limits(1):
        rows = [lasso_row(name, X, y) for name, y in targets.items()]
        header = ["Lasso, 500 x 1,000", "course_lib", "scikit-learn", "Ratio", "Its cost / ours"]
        print_table(header, rows)

        X = random.normal(size=(100_000, 5))
        labels = X @ random.normal(size=5) > 0.3
        both = {"course_lib": Perceptron(), "scikit-learn": linear_model.Perceptron()}
        rows = [
            [name, f"{seconds(model, X, labels, 1):.2f}", f"{np.sum(model.predict(X) != labels):,}"]
            for name, model in both.items()
        ]
        print_table(["Perceptron, 100,000 x 5, separable", "Seconds", "Rows wrong"], rows)
    print_versions()


if __name__ == "__main__":
    main()
