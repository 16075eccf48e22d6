"""The course's algorithms, as short functions on arrays, written to be read.

`solvers.gradient??` shows a formula, which you can paste into a cell and change. Called from here,
it also takes lists and tables, and explains what is wrong with bad input.

Weights come intercept first. X has no column of ones; an argument called `design` has one.
"""

import numpy as np  # noqa: F401  (for the examples in the docstrings)

from course_lib.numerics import guards
from course_lib.numerics.guards import guarded
from course_lib.numerics.quadratic_cost import Bowl
from course_lib.numerics.records import SearchResult, Trace
from course_lib.numerics.roots import find_root
from course_lib.numerics.svm import linear_svm
from course_lib.solvers import (
    association,
    classifiers,
    clustering,
    costs,
    descent,
    features,
    least_squares,
    maze,
    penalized,
    robust,
)
from course_lib.solvers.association import Rule
from course_lib.solvers.clustering import Clustering
from course_lib.solvers.maze import Maze, MazeRun

add_ones = guarded(features.add_ones, guards.features.add_ones)
polynomial_features = guarded(features.polynomial_features, guards.features.polynomial_features)
standardize = guarded(features.standardize, guards.features.standardize)
one_hot = guarded(features.one_hot, guards.features.one_hot)
fit_line = guarded(least_squares.fit_line, guards.least_squares.fit_line)
normal_equation = guarded(least_squares.normal_equation, guards.least_squares.normal_equation)
qr_least_squares = guarded(least_squares.qr_least_squares, guards.least_squares.qr_least_squares)
fit_absolute = guarded(robust.fit_absolute, guards.least_squares.robust_line)
fit_huber = guarded(robust.fit_huber, guards.least_squares.robust_line)
half_mse = guarded(costs.half_mse, guards.costs.at_weights)
gradient = guarded(costs.gradient, guards.costs.at_weights)
numerical_gradient = guarded(costs.numerical_gradient, guards.costs.numerical_gradient)
huber = guarded(costs.huber, guards.costs.huber)
cost_surface = guarded(costs.cost_surface, guards.costs.cost_surface)
brute_force = guarded(costs.brute_force, guards.costs.brute_force)
gradient_step = guarded(descent.gradient_step, guards.costs.at_weights)
gradient_descent = guarded(descent.gradient_descent, guards.descent.gradient_descent)
stability_limit = guarded(descent.stability_limit, guards.descent.stability_limit)
ridge = guarded(penalized.ridge, guards.penalized.ridge)
ridge_path = guarded(penalized.ridge_path, guards.penalized.ridge_path)
lasso = guarded(penalized.lasso, guards.penalized.lasso)
lasso_path = guarded(penalized.lasso_path, guards.penalized.lasso_path)
soft_threshold = guarded(penalized.soft_threshold, guards.penalized.soft_threshold)
sigmoid = guarded(classifiers.sigmoid, guards.classifiers.sigmoid)
log_loss = guarded(classifiers.log_loss, guards.classifiers.log_loss)
log_loss_gradient = guarded(classifiers.log_loss_gradient, guards.classifiers.log_loss_gradient)
logistic_regression = guarded(
    classifiers.logistic_regression, guards.classifiers.logistic_regression
)
hinge_loss = guarded(classifiers.hinge_loss, guards.classifiers.hinge_loss)
perceptron = guarded(classifiers.perceptron, guards.classifiers.perceptron)
nearest_centres = guarded(clustering.nearest_centres, guards.unsupervised_and_maze.nearest_centres)
kmeans = guarded(clustering.kmeans, guards.unsupervised_and_maze.kmeans)
association_rules = guarded(
    association.association_rules, guards.unsupervised_and_maze.association_rules
)
learn_maze = guarded(maze.learn_maze, guards.unsupervised_and_maze.learn_maze)

__all__ = [
    "Bowl",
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
    "find_root",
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
