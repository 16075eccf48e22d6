"""Polynomial regression: least squares on powers of the features."""

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import whole_number
from course_lib.common.wording import counted
from course_lib.models.inference import LeastSquaresModel
from course_lib.numerics.accurate import DependentColumns
from course_lib.numerics.guards.features import MAX_DEGREE


class PolynomialRegression(LeastSquaresModel):
    """The curve w0 + w1 x + w2 x^2 + ... with the smallest sum of squared residuals.

    `coef_` is for x, x^2, ..., x^degree in your own units. Use `predict` to evaluate the curve: far
    from zero, as with calendar years, those terms cancel by more digits than a float has.

    >>> years = np.arange(2000, 2011)
    >>> model = PolynomialRegression(degree=2).fit(years, (years - 2005) ** 2)
    >>> model.equation()
    'predicted y = 4,020,025 - 4010 × x + 1 × x^2'
    >>> model.predict(2012)
    49.0

    With several features, `coef_` holds the powers of the first, then those of the second, and so
    on; there are no products of different features. A column with k different values gets powers up
    to k - 1 at most, so a 0/1 column stays one term. `degrees_` has each column's highest power.

    >>> X = {"size": [1, 2, 3, 4, 5], "garden": [0, 1, 0, 1, 1]}
    >>> PolynomialRegression(degree=2).fit(X, [3, 17, 13, 31, 41]).equation()
    'predicted y = 1 + 1 × size + 1 × size^2 + 10 × garden'
    """

    def __init__(self, degree: int = 2, fit_intercept: bool = True) -> None:
        self.degree = degree
        self.fit_intercept = fit_intercept

    def _fit(self, X: Matrix, y: Vector) -> None:
        degree = whole_number(self.degree, "degree", 1, MAX_DEGREE)
        highest = [self._highest_power(x) for x in X.T]
        if len(highest) == 1 and degree > highest[0] > 0:
            raise ValueError(
                f"Degree {degree} needs at least {degree + bool(self.fit_intercept)} different "
                f"values of {self._names()[0]!r}, but the {counted(len(X), 'row')} have "
                f"{highest[0] + bool(self.fit_intercept)}. Use degree {highest[0]} or lower, "
                "or add rows."
            )
        self.degrees_ = [max(1, min(degree, power)) for power in highest]
        n_weights = sum(self.degrees_) + bool(self.fit_intercept)
        if len(X) < n_weights and max(self.degrees_) > 1:
            raise ValueError(
                f"At degree {degree} there are {n_weights} "
                f"weights to find, but X has {counted(len(X), 'row')}. "
                "Lower the degree, drop features or add rows."
            )
        self._solve(X, y, self.degrees_)

    def _highest_power(self, x: Vector) -> int:
        """The highest degree x can support: 1 for two different values, 2 for three, and so on.

        With no intercept, x = 0 does not count, because every such curve is 0 there.
        """
        values = np.unique(x) / 2
        apart = np.diff(values) > 1e-15 * np.abs(values[1:])  # 0.1 + 0.2 and 0.3 are one value
        values = values[np.append(True, apart)]
        if self.fit_intercept or (len(values) == 2 and self.n_features_in_ > 1):
            return len(values) - 1
        return int(np.count_nonzero(values))

    def _terms(self) -> list[str]:
        return [
            name if power == 1 else f"{name}^{power}"
            for name, degree in zip(self._names(), self.degrees_, strict=True)
            for power in range(1, degree + 1)
        ]

    def _explain(self, fault: DependentColumns, X: Matrix) -> str:
        feature_of = np.repeat(range(len(self.degrees_)), self.degrees_)
        features = {feature_of[term - 1] for term in [fault.column, *fault.sources] if term}
        if len(features) > 1 or not any(fault.sources):
            return super()._explain(fault, X)
        return (
            f"The values of {self._names()[features.pop()]!r} are too bunched together to tell "
            f"{self._terms()[fault.column - 1]!r} from the lower powers. Lower the degree, or "
            "look for a value far from the rest."
        )
