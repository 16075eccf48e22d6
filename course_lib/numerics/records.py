"""The results of gradient descent (`Trace`) and of a grid search (`SearchResult`)."""

from dataclasses import dataclass

from course_lib.common.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Trace:
    """The record of a descent.

    - `weights`: the start in row 0, then a row for each update; intercept first.
    - `costs`: half the MSE of each of those rows, on the whole data.
    - `status`: "converged" if it reached the minimum, "diverged" if the learning rate drives it
      away, and "stopped" if the epochs ran out first.
    """

    weights: Matrix
    costs: Vector
    status: str

    def __repr__(self) -> str:
        weights = ", ".join(f"{weight:.6g}" for weight in self.weights[-1])
        return (
            f"Trace({self.status} at update {len(self.costs) - 1:,}: "
            f"weights [{weights}], cost {self.costs[-1]:.6g})"
        )


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The best `weights` found (intercept first), their `cost`, and the `evaluations` it took.

    `on_edge` is true if a weight is at an end of its range: better ones may lie beyond it.
    """

    weights: Vector
    cost: float
    evaluations: int
    on_edge: bool
