"""Linear regression by least squares."""

from course_lib.common.arrays import Matrix, Vector
from course_lib.models.inference import LeastSquaresModel


class LinearRegression(LeastSquaresModel):
    """The line, plane or hyperplane with the smallest sum of squared residuals.

    After `fit(X, y)`, `intercept_` is w0 and `coef_`, shape (p,), holds w1 to wp, right to at least
    12 digits whatever the columns' units. With `fit_intercept=False`, w0 is held at 0.

    >>> model = LinearRegression().fit([1, 2, 3, 4], [3, 5, 7, 9])
    >>> model.intercept_, model.coef_
    (1.0, array([2.]))
    >>> model.predict(5)
    11.0
    >>> model.equation()
    'predicted y = 1 + 2 × x'
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def _fit(self, X: Matrix, y: Vector) -> None:
        self._solve(X, y, degrees=[1] * X.shape[1])
