"""Estimators in scikit-learn's style: check the input, call a solver, keep the result."""

from course_lib.models.classifiers import LinearSVM, LogisticRegression, Perceptron
from course_lib.models.descent import GradientDescentRegressor
from course_lib.models.linear import LinearRegression
from course_lib.models.penalized import Lasso, Ridge
from course_lib.models.polynomial import PolynomialRegression

__all__ = [
    "GradientDescentRegressor",
    "Lasso",
    "LinearRegression",
    "LinearSVM",
    "LogisticRegression",
    "Perceptron",
    "PolynomialRegression",
    "Ridge",
]
