"""The base class of least-squares models: the fit, standard errors, intervals and leverage.

Standard errors and intervals assume that the model has the right shape, and that the noise is
independent from row to row, of constant spread and roughly normal.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import as_data, positive_number, true_or_false
from course_lib.common.row_order import require_same_order
from course_lib.common.tables import labelled
from course_lib.common.wording import counted
from course_lib.models.base import Regressor, require_in_range
from course_lib.models.dependence import explain, require_enough_rows
from course_lib.numerics.accurate import DependentColumns, least_squares
from course_lib.numerics.t_distribution import t_quantile, t_tail

if TYPE_CHECKING:
    import pandas as pd

MAX_KEPT_CELLS = 100_000  # a model keeps its own copy of training data up to this size


class LeastSquaresModel(Regressor):
    """A regressor fitted by least squares, which can also say how uncertain it is."""

    fit_intercept: bool

    def summary(self, level: float = 0.95) -> "pd.DataFrame":
        """A row for each weight, intercept first: coef, std_err, t, p_value, ci_low, ci_high.

        A perfect fit has standard errors of 0, and t is then infinite, or 0 for a weight of 0.

        >>> from course_lib import LinearRegression
        >>> LinearRegression().fit([1, 2, 4, 3, 5], [1, 3, 3, 2, 5]).summary().round(3)
                   coef  std_err      t  p_value  ci_low  ci_high
        intercept   0.4    0.938  0.426    0.699  -2.585    3.385
        x           0.8    0.283  2.828    0.066  -0.100    1.700
        """
        noise, multiplier = self._noise(), self._multiplier(level)
        coef = self.fit_.weights
        with np.errstate(all="ignore"):
            std_err = noise * self.fit_.uncertainty.unit_errors if noise else np.zeros(len(coef))
            t = np.where(coef == 0, 0.0, coef / std_err)
            p_values = [2 * t_tail(abs(each), self._spare_rows()) for each in t.tolist()]
            columns = {
                "coef": coef,
                "std_err": std_err,
                "t": t,
                "p_value": np.array(p_values),
                "ci_low": coef - multiplier * std_err,
                "ci_high": coef + multiplier * std_err,
            }
        first, names = 0 if self.fit_.intercept else 1, ["intercept", *self._terms()]
        return labelled(
            np.column_stack(list(columns.values()))[first:], names[first:], list(columns)
        )

    def confidence_interval(self, X: Any, level: float = 0.95) -> "pd.DataFrame":
        """Where the mean target of rows like these lies: columns prediction, low and high.

        >>> from course_lib import LinearRegression
        >>> model = LinearRegression().fit([1, 2, 4, 3, 5], [1, 3, 3, 2, 5])
        >>> model.confidence_interval(3).round(2)
           prediction   low  high
        0         2.8  1.53  4.07
        """
        return self._interval(X, level, own_noise=0)

    def prediction_interval(self, X: Any, level: float = 0.95) -> "pd.DataFrame":
        """Where the target of one new row lies. It is wider, as that row has noise of its own.

        >>> from course_lib import LinearRegression
        >>> model = LinearRegression().fit([1, 2, 4, 3, 5], [1, 3, 3, 2, 5])
        >>> model.prediction_interval(3).round(2)
           prediction   low  high
        0         2.8 -0.32  5.92
        """
        return self._interval(X, level, own_noise=1)

    def vif(self) -> "pd.Series":
        """Each feature's variance inflation factor: 1 / (1 - R2) of a fit to the other features.

        With `fit_intercept=False`, those fits have no intercept either.

        >>> from course_lib import LinearRegression
        >>> X = {"area": [1, 2, 3, 4], "rooms": [1, 3, 2, 4]}
        >>> LinearRegression().fit(X, [2, 5, 6, 8]).vif().round(2).to_dict()
        {'area': 2.78, 'rooms': 2.78}
        """
        import pandas as pd

        self._require_fit()
        return pd.Series(self.fit_.uncertainty.vif, index=self._terms(), name="vif", copy=True)

    def leverage(self, X: Any = None) -> Vector:
        """How much each training row's target pulls its own prediction, from 0 to 1; shape (n,).

        Given X, the same measure of how unusual those rows are, which can pass 1 for new rows.

        >>> from course_lib import LinearRegression
        >>> LinearRegression().fit([1, 2, 3, 4], [1, 3, 2, 5]).leverage().round(2)
        array([0.7, 0.3, 0.3, 0.7])
        """
        rows = self._kept_data("leverage(X)")[0] if X is None else self._rows(X)
        with np.errstate(all="ignore"):
            leverage = require_in_range(self.fit_.leverage(rows))
        return np.minimum(leverage, 1) if X is None else leverage

    def leave_one_out_errors(self, X: Any = None, y: Any = None) -> Vector:
        """Each training row's target minus its prediction from a fit to the others; shape (n,).

        X and y, the training data, are only needed for a saved model, or if too large to keep.

        >>> from course_lib import LinearRegression
        >>> LinearRegression().fit([1, 2, 3], [1, 3, 2]).leave_one_out_errors().round(2)
        array([-3. ,  1.5, -3. ])
        """
        if X is None and y is None:
            X, y = self._kept_data("leave_one_out_errors(X, y)")
            fit = self.fit_
        else:
            require_same_order({"X": X, "y": y})
            X, y = as_data(self._rows(X), y)
            fit = least_squares(X, y, self.fit_.intercept, self.fit_.basis.degrees)
            if fit.n != self.fit_.n or not np.allclose(fit.weights, self.fit_.weights, 1e-10, 0):
                raise ValueError("These are not the rows that the model was fitted on.")
        self._noise()  # with no row to spare, none can be left out
        room = 1 - fit.leverage(X)
        errors = fit.residuals(X, y) / np.maximum(room, 1e-300)
        for row in np.flatnonzero(room < 1e-4):  # 1 - leverage has lost its digits, so refit
            others = np.arange(len(X)) != row
            try:
                refit = least_squares(X[others], y[others], fit.intercept, fit.basis.degrees)
            except DependentColumns:
                raise ValueError(
                    f"Row {row} (counting from 0) has leverage 1: a weight rests on it alone, so "
                    "the other rows cannot predict it. Add rows like it, or use fewer features."
                ) from None
            errors[row] = refit.residuals(X[[row]], y[[row]])[0]
        return errors

    def _solve(self, X: Matrix, y: Vector, degrees: Sequence[int]) -> None:
        intercept = true_or_false(self.fit_intercept, "fit_intercept")
        require_enough_rows(len(X), sum(degrees), intercept)
        self.data_: tuple[Matrix, Vector] | None = None
        if X.size <= MAX_KEPT_CELLS:
            self.data_ = X, y = X.copy(order="F"), y.copy()
        try:
            self.fit_ = least_squares(X, y, intercept, degrees)
        except DependentColumns as fault:
            raise ValueError(self._explain(fault, X)) from None
        self.intercept_, self.coef_ = float(self.fit_.weights[0]), self.fit_.weights[1:].copy()

    def _explain(self, fault: DependentColumns, X: Matrix) -> str:
        return explain(fault, X, self._terms())

    def _weighted_sum(self, X: Matrix) -> Vector:
        return self.fit_.predict(X)

    def _digits(self) -> int:
        """More digits where the terms cancel, so that the equation as shown still predicts."""
        return min(max(5, 3 + math.ceil(math.log10(1 + self.fit_.cancellation()))), 15)

    def _revealing(self) -> list[str]:
        return ["data_"]

    def _kept_data(self, call: str) -> tuple[Matrix, Vector]:
        self._require_fit()
        if "data_" not in vars(self):
            raise ValueError(
                "A saved or copied model does not carry its training data, so that sharing it "
                f"shares no rows. Pass the data again: `{call}`."
            )
        if self.data_ is None:
            raise ValueError(
                f"A model keeps its training data only up to a limit of {MAX_KEPT_CELLS:,} values. "
                f"Pass the data again: `{call}`."
            )
        return self.data_

    def _spare_rows(self) -> int:
        """The degrees of freedom: the number of rows minus the number of weights."""
        return self.fit_.n - len(self.coef_) - self.fit_.intercept

    def _noise(self) -> float:
        """The estimated standard deviation of the noise."""
        self._require_fit()
        if not self._spare_rows():
            raise ValueError(
                f"With {counted(self.fit_.n, 'row')} and as many weights, the fit passes through "
                "every point, and nothing is left to measure the noise with. "
                "Add rows or use fewer features."
            )
        return self.fit_.residual_norm / math.sqrt(self._spare_rows())

    def _multiplier(self, level: float) -> float:
        """How many standard errors an interval reaches to each side."""
        if positive_number(level, "level") >= 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.95, but it is {level!r}.")
        return -t_quantile((1 - float(level)) / 2, self._spare_rows())

    def _interval(self, X: Any, level: float, own_noise: int) -> "pd.DataFrame":
        reach, middle = self._noise() * self._multiplier(level), self._scores(X)
        with np.errstate(all="ignore"):
            half = require_in_range(reach * np.sqrt(own_noise + self.fit_.leverage(self._rows(X))))
        index = X.index if hasattr(X, "iloc") and len(X) == len(middle) else None
        ends = np.column_stack([middle, middle - half, middle + half])
        return labelled(ends, index, ["prediction", "low", "high"])
