"""Linear regression fitted by gradient descent."""

import math
import warnings

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import positive_number
from course_lib.common.wording import counted
from course_lib.models.base import Regressor
from course_lib.models.dependence import require_independent
from course_lib.numerics.conjugate_gradients import conjugate_descent
from course_lib.numerics.guards.descent import checked_batches, checked_momentum
from course_lib.numerics.scaling import root_mean_square
from course_lib.numerics.stability import safe_rate
from course_lib.solvers import Trace, add_ones, gradient_descent, stability_limit

DEFAULT_UPDATES = 20_000  # at a fixed rate


class ConvergenceWarning(UserWarning):
    """A descent ran out of epochs before it reached the minimum."""


class GradientDescentRegressor(Regressor):
    """Finds the least-squares weights by gradient descent.

    It standardises the data inside and reports in your units. By default each update uses every
    row and picks its own stable learning rate and momentum (conjugate gradients). It then gives
    the least-squares answer, or an error if the features are too alike for descent to find it.

    Set `learning_rate`, `batch_size` or `momentum` to run `solvers.gradient_descent` at a fixed
    rate instead; the settings mean the same as there, for the standardised features. A rate that
    diverges raises an error. If your settings stop the run early, a ConvergenceWarning says so.
    Unless you set `epochs`, a fixed rate gets about 20,000 updates.

    After `fit`: `intercept_`, `coef_`, `n_iter_` (updates made), `converged_`, `stability_limit_`
    (for a fixed rate on all rows) and `trace_`, whose weights and costs are in your units.

    >>> model = GradientDescentRegressor().fit([150, 160, 170, 180], [50, 58, 66, 74])
    >>> round(model.intercept_, 6), model.coef_.round(6), model.converged_
    (-70.0, array([0.8]), True)
    """

    def __init__(
        self,
        learning_rate: float | None = None,
        epochs: int | None = None,
        batch_size: int | None = None,
        momentum: float | None = None,
        shuffle: bool = True,
        seed: int = 0,
        tolerance: float = 1e-8,
    ) -> None:
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.batch_size = batch_size
        self.momentum = momentum
        self.shuffle = shuffle
        self.seed = seed
        self.tolerance = tolerance

    def _fit(self, X: Matrix, y: Vector) -> None:
        require_independent(X, self._names())
        Z, x_mean, x_std = _standardized(X)
        target, y_mean, y_std = _standardized(y)
        trace = self._descend(Z, target)

        with np.errstate(all="ignore"):
            slopes = trace.weights[:, 1:] * (y_std / x_std)
            heights = y_mean + y_std * trace.weights[:, 0]  # the prediction at the mean of X
            weights = np.column_stack([heights - slopes @ x_mean, slopes])
            self.trace_ = Trace(weights, trace.costs * y_std * y_std, trace.status)
            if not np.isfinite(weights).all() or np.any(y_std / x_std < 1e-300):
                raise ValueError("The weights are beyond the range of a float. Rescale X or y.")
        self.intercept_, self.coef_ = float(weights[-1, 0]), slopes[-1].copy()
        self._x_mean_, self._height_ = x_mean, heights[-1]
        self.n_iter_, self.converged_ = len(weights) - 1, trace.status == "converged"
        if not self.converged_:
            warnings.warn(self._why_stopped(len(y)), ConvergenceWarning, stacklevel=3)

    def _weighted_sum(self, X: Matrix) -> Vector:
        return self._height_ + (X - self._x_mean_) @ self.coef_

    def _revealing(self) -> list[str]:
        return ["trace_"] if self.batch_size else []  # A row can be recovered from its update.

    def _descend(self, Z: Matrix, target: Vector) -> Trace:
        tolerance = positive_number(self.tolerance, "tolerance")
        momentum = checked_momentum(0 if self.momentum is None else self.momentum)
        size, *_ = checked_batches(len(Z), self.batch_size, self.shuffle, self.seed)
        self.stability_limit_ = stability_limit(Z, momentum)
        if any(value is not None for value in (self.learning_rate, self.batch_size, self.momentum)):
            return self._at_fixed_rate(Z, target, math.ceil(len(Z) / size), momentum, tolerance)

        epochs = 20 * (Z.shape[1] + 1) if self.epochs is None else self.epochs
        trace = conjugate_descent(Z, target, epochs, tolerance)
        if trace.status != "converged" and self.epochs is None:
            raise ValueError(
                f"Gradient descent did not reach the minimum in {epochs:,} updates: the features "
                "are so alike that the floor of the cost is nearly flat. Centre a feature before "
                "taking its powers, drop near-copies, or use LinearRegression."
            )
        return trace

    def _at_fixed_rate(
        self, Z: Matrix, target: Vector, updates_per_epoch: int, momentum: float, tolerance: float
    ) -> Trace:
        batch = updates_per_epoch == 1
        limit = self.stability_limit_ if batch else safe_rate(add_ones(Z))
        # A fixed rate on a few rows wobbles in proportion to the rate, so keep well under.
        suggested = limit / 2 if batch else limit * (1 - momentum) / 20
        rate = suggested if self.learning_rate is None else self.learning_rate
        epochs = (
            max(1, DEFAULT_UPDATES // updates_per_epoch) if self.epochs is None else self.epochs
        )
        trace = gradient_descent(
            Z,
            target,
            rate,
            epochs,
            self.batch_size,
            self.shuffle,
            momentum,
            seed=self.seed,
            tolerance=tolerance,
        )
        if trace.status == "diverged":
            stable = "batch descent" if batch else "any batch size without momentum"
            raise ValueError(
                f"Gradient descent diverged at learning_rate={rate:g}. On these features, once "
                f"standardised, the stable limit is {limit:.6g}: below it, {stable} is safe. "
                f"Try {suggested:.2g}, or leave learning_rate unset."
            )
        return trace

    def _why_stopped(self, n: int) -> str:
        advice = "Give it more epochs, or use the default settings."
        if self.batch_size is not None and self.batch_size < n:
            advice = "Updates from a few rows keep wobbling; leave batch_size unset to settle."
        return (
            f"Gradient descent stopped after {counted(self.n_iter_, 'update')} and did not "
            f"converge, so these are not the least-squares weights. {advice}"
        )


def _standardized(values: Matrix) -> tuple[Matrix, Vector, Vector]:
    """The values in standard deviations from their mean, with that mean and deviation."""
    if np.abs(values).max() > 1e300:
        raise ValueError("The data has values beyond the limit of 1e300. Use larger units.")
    mean = values[0] + np.sum((values - values[0]) / len(values), axis=0)
    std = root_mean_square(values - mean)
    std = np.where(std > 0, std, 1)
    return (values - mean) / std, mean, std
