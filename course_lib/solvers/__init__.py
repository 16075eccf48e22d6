"""The course's algorithms, as short functions on arrays, written to be read.

Weights come intercept first. X has no column of ones; an argument called `design` has one.
"""

from course_lib.solvers.association import Rule, association_rules
from course_lib.solvers.classifiers import (
    hinge_loss,
    log_loss,
    log_loss_gradient,
    perceptron,
    sigmoid,
)
from course_lib.solvers.clustering import Clustering, kmeans, nearest_centres
from course_lib.solvers.costs import cost_surface, gradient, half_mse, huber, numerical_gradient
from course_lib.solvers.descent import Trace, gradient_descent, gradient_step
from course_lib.solvers.features import add_ones, one_hot, polynomial_features, standardize
from course_lib.solvers.least_squares import fit_line, normal_equation, qr_least_squares
from course_lib.solvers.logistic import logistic_regression
from course_lib.solvers.maze import Maze, MazeRun, learn_maze
from course_lib.solvers.penalized import lasso, lasso_path, ridge, ridge_path, soft_threshold
from course_lib.solvers.robust import fit_absolute, fit_huber
from course_lib.solvers.search import SearchResult, brute_force
from course_lib.solvers.stability import stability_limit
from course_lib.solvers.svm import linear_svm

__all__ = [
    "Clustering",
    "Maze",
    "MazeRun",
    "Rule",
    "SearchResult",
    "Trace",
    "add_ones",
    "association_rules",
    "brute_force",
    "cost_surface",
    "fit_absolute",
    "fit_huber",
    "fit_line",
    "gradient",
    "gradient_descent",
    "gradient_step",
    "half_mse",
    "hinge_loss",
    "huber",
    "kmeans",
    "lasso",
    "lasso_path",
    "learn_maze",
    "linear_svm",
    "log_loss",
    "log_loss_gradient",
    "logistic_regression",
    "nearest_centres",
    "normal_equation",
    "numerical_gradient",
    "one_hot",
    "perceptron",
    "polynomial_features",
    "qr_least_squares",
    "ridge",
    "ridge_path",
    "sigmoid",
    "soft_threshold",
    "stability_limit",
    "standardize",
]
