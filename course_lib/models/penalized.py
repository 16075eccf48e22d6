"""Ridge and lasso: linear regression with a penalty on large slopes."""

from collections.abc import Callable

from course_lib.common.arrays import Matrix, Vector
from course_lib.common.inputs import positive_number, true_or_false
from course_lib.models.base import Regressor
from course_lib.models.linear import LinearRegression
from course_lib.solvers import lasso, ridge


class _Penalized(Regressor):
    _solver: Callable[[Matrix, Vector, float, bool], Vector]

    def __init__(self, alpha: float = 1.0, fit_intercept: bool = True) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept

    def _fit(self, X: Matrix, y: Vector) -> None:
        alpha = positive_number(self.alpha, "alpha", zero=True)
        fit_intercept = true_or_false(self.fit_intercept, "fit_intercept")
        if alpha == 0:
            columns = dict(zip(self._names(), X.T, strict=True))
            plain = LinearRegression(fit_intercept=fit_intercept).fit(columns, y)
            self.intercept_, self.coef_ = plain.intercept_, plain.coef_
        else:
            weights = self._solver(X, y, alpha, fit_intercept)
            self.intercept_, self.coef_ = float(weights[0]), weights[1:]


class Ridge(_Penalized):
    """Minimises RSS + alpha * sum(w**2), which shrinks slopes. The intercept has no penalty.

    `alpha` is the penalty lambda, as in scikit-learn. At 0 this is `LinearRegression`. Above 0 it
    also fits repeated columns, constant columns and more features than rows. The penalty is on
    the slopes in your units, so standardise the features if it should treat them alike.

    >>> model = Ridge(alpha=1).fit([1, 2, 3, 4], [3, 5, 7, 9])
    >>> round(model.intercept_, 4), model.coef_.round(4)
    (1.8333, array([1.6667]))
    """

    _solver = staticmethod(ridge)


class Lasso(_Penalized):
    """Minimises MSE / 2 + alpha * sum(|w|), which sets weak slopes to exactly zero.

    What `Ridge` says of `alpha`, the intercept and units holds here too. Where columns repeat
    each other, many fits are equally good and you get one of them.

    >>> Lasso(alpha=0.5).fit([[1, 0], [2, 1], [3, 1], [4, 0]], [3, 5, 7, 9]).coef_.round(4)
    array([1.6, 0. ])
    """

    _solver = staticmethod(lasso)
