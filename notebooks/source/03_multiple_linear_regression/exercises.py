"""Exercises for lesson 03, multiple linear regression."""

import numpy as np

from course_lib import LinearRegression
from course_lib.practice.authoring import (
    ByHand,
    Matrix,
    Scalar,
    Vector,
    function,
    noisy_plane,
    repair,
)


def _design(X: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(X)), X])


def _solve(design: Matrix, y: Vector) -> Vector:
    return np.linalg.lstsq(design, y)[0].astype(float)


@function(
    "Predict for every row",
    """Write `predict_rows(X, weights)`. `X` has shape (n, p): a row for each house, a column for
    each feature, and no column of ones. `weights` holds p + 1 numbers, the intercept first. Return
    an array of the n predictions. It must work for any number of features.""",
    example=([[1, 2], [3, 0], [0, 5]], [10, 2, -1]),
    inputs=[
        ([[2, 1], [4, 3], [1, 5]], [3, 2, -4]),
        ([[1, 4], [2, 7]], [-5, 0.5, 3]),  # square, so a transposed X runs without an error
        (noisy_plane(5, 3)[0], [7, -1.5, 0.25, 2]),
        ([[2], [6], [7], [9]], [1.5, 4]),
    ],
    hints=[
        "Split `weights` in two: the intercept, and the part that has one number for each column.",
        "`weights[1:]` is everything but the first. A table `@` a vector gives one dot product for "
        "each row of the table.",
        "Add `weights[0]` to the product of `X` and `weights[1:]`.",
    ],
    why="""`X @ weights[1:]` takes the dot product of every row with the slopes, which gives n
    numbers. The intercept is then added to each. Nothing in the code depends on p.""",
)
def predict_rows(X: Matrix, weights: Vector) -> Vector:
    """One prediction for each row of X."""
    return weights[0] + X @ weights[1:]


predict_rows.alternative(lambda X, w: _design(X) @ w)
predict_rows.alternative(lambda X, w: [w[0] + sum(row * w[1:]) for row in X])
predict_rows.mistake(
    "no_intercept",
    lambda X, w: X @ w[1:],
    "The intercept is missing. What should a row of zeros get?",
)
predict_rows.mistake(
    "intercept_last",
    lambda X, w: X @ w[:-1] + w[-1],
    "You use the last weight as the intercept. Here it comes first.",
)
predict_rows.mistake(
    "intercept_as_slope",
    lambda X, w: w[0] + X @ w[:-1],
    "The intercept is also used as the first slope, and the last slope is left out.",
)
predict_rows.mistake(
    "products_not_added",
    lambda X, w: w[0] + X * w[1:],
    "Features are multiplied by their weights, but never added up. Which product also adds?",
)
predict_rows.mistake(
    "intercept_per_feature",
    lambda X, w: (w[0] + X * w[1:]).sum(axis=1),
    "The intercept is added once for every feature. A row needs it only once.",
)
predict_rows.mistake(
    "added_down_columns",
    lambda X, w: w[0] + (X * w[1:]).sum(axis=0),
    "You add down the columns, which gives a number for each feature. Add along each row.",
)
predict_rows.mistake(
    "all_rows_added",
    lambda X, w: w[0] + np.sum(X * w[1:]),
    "All the rows are added into one number. Each row needs its own sum.",
)
predict_rows.mistake(
    "mean_not_sum",
    lambda X, w: w[0] + (X * w[1:]).mean(axis=1),
    "You average the features' contributions. A prediction is their sum.",
)
predict_rows.mistake(
    "first_feature_only",
    lambda X, w: w[0] + X[:, 0] * w[1],
    "Only the first feature counts. Every column has a weight of its own.",
)
predict_rows.mistake(
    "last_feature_only",
    lambda X, w: w[0] + X[:, -1] * w[-1],
    "Only the last feature counts. Every feature's part must be added to the total.",
)
predict_rows.mistake(
    "intercept_not_split_off",
    lambda X, w: X @ w,
    "`weights` has one more number than `X` has columns. Which weight has no column to multiply?",
)


PLANES = [
    ([[0, 1], [1, 0], [2, 2], [4, 1]], [2, 6, 5, 13]),
    noisy_plane(9, 3, seed=1),
    noisy_plane(6, 1, seed=2),
    noisy_plane(14, 4, seed=3),
]


@function(
    "Least squares for many features",
    """Write `least_squares(X, y)`. `X` has shape (n, p) and no column of ones. Return the p + 1
    weights with the smallest MSE, the intercept first.

    You will want `np.column_stack([a, b])`, which sets columns or tables side by side, and
    `np.ones(n)`, which makes n ones.""",
    example=([[1, 0], [0, 1], [1, 1], [2, 1]], [3, 4, 6, 8]),
    inputs=PLANES,
    hints=[
        "The $X$ of the normal equation is the design matrix. Build that first.",
        "`np.linalg.solve(A, b)` needs the table that multiplies $w$, and the right-hand side. "
        "$X^T$ is `.T` in NumPy, and both products use `@`.",
        "With `design = np.column_stack([np.ones(len(X)), X])`, `A` is `design.T @ design`. What "
        "is `b`?",
    ],
    why="""The ones go first, so the first weight is the intercept. The normal equation is then
    p + 1 equations in p + 1 unknowns, however many rows there are. With one column in `X`, this
    gives the same answer as `fit_line` in lesson 2.""",
)
def least_squares(X: Matrix, y: Vector) -> Vector:
    """The least-squares weights, intercept first."""
    design = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(design.T @ design, design.T @ y)


def _one_at_a_time(X: Matrix, y: Vector) -> Vector:
    slopes = np.array([_solve(_design(column), y)[1] for column in X.T])
    return np.append(y.mean() - X.mean(axis=0) @ slopes, slopes)


def _gram(X: Matrix) -> Matrix:
    return _design(X).T @ _design(X)


least_squares.alternative(lambda X, y: _solve(_design(X), y))
least_squares.alternative(lambda X, y: list(np.linalg.inv(_gram(X)) @ _design(X).T @ y))
least_squares.mistake(
    "no_ones_column",
    _solve,
    "The column of ones is missing, so you have no intercept, and the slopes bend to make up.",
)
least_squares.mistake(
    "intercept_last",
    lambda X, y: np.roll(least_squares(X, y), -1),
    "The weights are right, but the intercept is last. Which side did the ones go on?",
)
least_squares.mistake(
    "slopes_only",
    lambda X, y: least_squares(X, y)[1:],
    "The slopes are right. Return the intercept too, in front of them.",
)
least_squares.mistake(
    "zeros_column",
    lambda X, y: np.append(0, _solve(X, y)),
    "Your intercept is 0, and the plane is forced through the origin. The extra column holds ones.",
)
least_squares.mistake(
    "intercept_is_mean",
    lambda X, y: np.append(y.mean(), least_squares(X, y)[1:]),
    "The slopes are right, but your intercept is the mean of y: the prediction for an average row, "
    "not for a row of zeros.",
)
least_squares.mistake(
    "features_fitted_alone",
    _one_at_a_time,
    "You fit each feature by itself. Features that move together must be fitted together.",
)
least_squares.mistake(
    "right_side_returned",
    lambda X, y: _design(X).T @ y,
    "This is $X^T y$, the right-hand side. The equation still has to be solved for $w$.",
)
least_squares.mistake(
    "multiplied_not_solved",
    lambda X, y: _gram(X) @ _design(X).T @ y,
    "You multiply $X^T y$ by $X^T X$. Finding $w$ means undoing that multiplication.",
)
least_squares.mistake(
    "reciprocal_not_inverse",
    lambda X, y: (1 / _gram(X)) @ (_design(X).T @ y),
    "You take one over each entry of the table, which does not solve a set of equations.",
)
least_squares.mistake(
    "divided_not_solved",
    lambda X, y: (_design(X).T @ y) / _gram(X),
    "You divide number by number, which gives a table. Which function solves equations?",
)
least_squares.mistake(
    "predictions_returned",
    lambda X, y: _design(X) @ least_squares(X, y),
    "These are the right predictions. Return the weights that make them.",
)
least_squares.mistake(
    "design_not_square",
    lambda X, y: np.linalg.solve(np.column_stack([np.ones(len(X)), X]), y),
    """`solve` and `inv` need a square table, and yours has a row for each house. What stands on
    each side of the normal equation?""",
)
least_squares.mistake(
    "wrong_factor_transposed",
    lambda X, y: np.linalg.solve((D := np.column_stack([np.ones(len(X)), X])) @ D.T, D.T @ y),
    """Your left side has a row for each house. It needs one for each weight: which factor takes
    the `.T`?""",
)


extension_by_hand = ByHand(
    "Two features change at once",
    r"""A model for another town, in dollars, is
    $\hat y = 60000 + 130 \times \text{area} - 18000 \times \text{bedrooms}$, with area in square
    feet. One house has a bedroom more than its neighbour, and 200 square feet more. How much higher
    is its predicted price? Give a negative number if it is lower.""",
    answer=130 * 200 - 18_000,
    decimals=0,
    unit="dollars",
    hints=[
        "Nothing is held fixed here. Which terms of the model differ between the two houses?",
        "Multiply each difference by its weight, and add the two. The intercept cancels.",
    ],
    why="""The area adds 130 × 200 and the bedroom takes off 18,000, which leaves {answer} dollars.
    The house with the extra bedroom is dearer, although the weight of bedrooms is negative.""",
)
extension_by_hand.mistake(
    "bedrooms_only", -18_000, "That holds the area fixed, but this house is larger too."
)
extension_by_hand.mistake(
    "area_only", 130 * 200, "That is the area's part. The bedrooms differ as well."
)
extension_by_hand.mistake("bedroom_sign", 130 * 200 + 18_000, "The weight of bedrooms is negative.")
extension_by_hand.mistake(
    "intercept_included",
    60_000 + 130 * 200 - 18_000,
    "Both houses get the intercept, so it cancels.",
)
extension_by_hand.mistake(
    "one_square_foot", 130 - 18_000, "130 dollars is for one square foot, and there are 200."
)


SLOPES = [
    ([[1, 10], [5, 40], [3, 70]], [2, -3]),
    (noisy_plane(8, 3)[0], [0.5, -2, 7]),
    (noisy_plane(5, 2, seed=4)[0] * [1000, 0.1], [-0.02, 30]),
]


@repair(
    "Repair the comparison of weights",
    """This function should return, for each column of `X`, how much the prediction changes when
    that feature rises by one standard deviation. `slopes` has one weight for each column, and no
    intercept. A change of units should make no difference to the result, but it does. Find the two
    faults.""",
    example=([[1, 100], [5, 300]], [4, -0.5]),
    inputs=SLOPES,
    hints=[
        "Print `spread`. How many numbers should it hold? Then think about the units.",
        "`axis=0` gives one result for each column. A slope is in dollars per square foot, and a "
        "spread in square feet. Which operation leaves dollars?",
        "Use `X.std(axis=0)`, and multiply.",
    ],
    why="""A slope is the change for one unit, so the change for `spread` units is their product.
    Each column needs its own spread. In new units the slope shrinks by the same factor as the
    spread grows, and the product stays put.""",
)
def repair_per_std(X: Matrix, slopes: Vector) -> Vector:
    """The change in the prediction for one standard deviation of each feature."""
    spread = X.std(axis=0)
    return slopes * spread


@repair_per_std.broken
def _(X: Matrix, slopes: Vector) -> Vector:
    spread = X.std()
    return slopes / spread


repair_per_std.alternative(lambda X, w: [w[j] * np.std(X[:, j]) for j in range(len(w))])
repair_per_std.mistake(
    "still_dividing",
    lambda X, w: w / X.std(axis=0),
    "Each column has its own spread now. One fault remains: is a bigger step a smaller change?",
)
repair_per_std.mistake(
    "still_pooled",
    lambda X, w: w * X.std(),
    "Multiplying is right. One fault remains: `X.std()` pools all the columns into one number.",
)
repair_per_std.mistake(
    "variance_not_std",
    lambda X, w: w * X.var(axis=0),
    "You use the variance, the square of the standard deviation, so the units do not cancel.",
)
repair_per_std.mistake(
    "mean_not_std",
    lambda X, w: w * X.mean(axis=0),
    "You use each column's mean. That says where a feature is, and not how much it varies.",
)
repair_per_std.mistake(
    "signs_lost",
    lambda X, w: np.abs(repair_per_std(X, w)),
    "The sizes are right, but the signs are lost. A feature can lower the prediction.",
)
repair_per_std.mistake(
    "n_minus_one",
    lambda X, w: w * X.std(axis=0, ddof=1),
    "Nearly: your standard deviation divides by n − 1. This course uses NumPy's default, n.",
)
repair_per_std.mistake(
    "changes_added",
    lambda X, w: w @ X.std(axis=0),
    "The features' changes are added into one number. Keep one for each feature.",
)


read_indicators = ByHand(
    "Change the baseline",
    """A model of rents has a dummy variable for each district but the centre, the baseline.
    The weight of north is −120 dollars, and that of south is −300 dollars. You fit it again with
    north as the baseline. What are the weights of centre and of south now?""",
    answer=(0 - -120, -300 - -120),
    names=("centre", "south"),
    decimals=0,
    unit="dollars",
    hints=[
        "The predictions cannot change. Suppose that a flat rents for 1,000 in the centre: what "
        "does the same flat cost in the other two districts?",
        "It costs 880 in the north and 700 in the south. Now measure from the north.",
    ],
    why="""Each weight is a difference from the baseline, so subtract north's old weight from
    every district's, counting the centre's as 0. That gives {answer}. The intercept falls by 120,
    and every prediction is as it was.""",
)
read_indicators.mistake(
    "south_from_centre", (120, -300), "Centre is right. South is still measured from the centre."
)
read_indicators.mistake(
    "south_not_a_difference",
    (120, -420),
    "Centre is right. For south, find its difference from north.",
)
read_indicators.mistake(
    "centre_sign", (-120, -180), "South is right. Is the centre cheaper than the north?"
)
read_indicators.mistake(
    "south_as_baseline", (0, -180), "South is right. Only the baseline has a weight of 0."
)
read_indicators.mistake(
    "reversed_subtraction",
    (-120, 180),
    "Each weight is a district minus the baseline, in that order.",
)
read_indicators.mistake(
    "south_sign", (120, 180), "Centre is right. Is the south dearer than the north?"
)


def _overlapping(n: int, p: int, seed: int) -> Matrix:
    return np.cumsum(noisy_plane(n, p, seed)[0], axis=1)


@function(
    "Variance inflation factor",
    """Write `vif(X, j)`, which returns the VIF of column `j` of the array `X`.
    `np.delete(X, j, axis=1)` gives a copy of `X` without that column, and a fitted model's
    `score(features, target)` is its $R^2$.""",
    example=([[1, 1], [2, 3], [3, 2], [4, 4]], 0),
    inputs=[
        ([[1, 2], [2, 1], [4, 5], [7, 6]], 1),
        (_overlapping(12, 3, seed=1), 0),
        (_overlapping(15, 4, seed=2), 2),
    ],
    given=["from course_lib import LinearRegression"],
    starter="model = LinearRegression()\nmodel.fit(...)\nreturn ...",
    hints=[
        "There is no y here. For this one fit, what plays the target, and what are the features?",
        "The target is `X[:, j]`. Fit a `LinearRegression` to it from the other columns, and score "
        "it on the same rows.",
        "`r2 = model.fit(others, column).score(others, column)`. Now the formula.",
    ],
    why="""`1 - r2` is the share of the column's variation that the others cannot supply. Its weight
    has to be learned from that share alone. The real target never appears: collinearity is a fact
    about the features.""",
)
def vif(X: Matrix, j: int) -> float:
    """The variance inflation factor of column j."""
    column = X[:, j]
    others = np.delete(X, j, axis=1)
    model = LinearRegression().fit(others, column)
    r2 = model.score(others, column)
    return 1 / (1 - r2)


def _r2(X: Matrix, j: int) -> float:
    return 1 - 1 / vif(X, j)


def _without_intercept(X: Matrix, j: int) -> Scalar:
    column, others = X[:, j], np.delete(X, j, axis=1)
    return column.var() / np.mean((column - others @ _solve(others, column)) ** 2)


vif.alternative(lambda X, j: np.linalg.inv(np.corrcoef(X.T))[j, j])
vif.mistake("r2_returned", _r2, "That is the $R^2$ of the column on the others. One step remains.")
vif.mistake(
    "not_inverted",
    lambda X, j: 1 - _r2(X, j),
    "That is $1 - R^2$, the share left over. Turn it over.",
)
vif.mistake(
    "score_squared",
    lambda X, j: 1 / (1 - _r2(X, j) ** 2),
    "You square the score, but it is $R^2$ already.",
)
vif.mistake(
    "score_rooted",
    lambda X, j: 1 / (1 - _r2(X, j) ** 0.5),
    "You take the root of the score. The formula uses $R^2$ as it is.",
)
vif.mistake(
    "one_over_r2",
    lambda X, j: 1 / _r2(X, j),
    "That is $1 / R^2$, which shrinks as columns grow alike. Divide by what is left over.",
)
vif.mistake(
    "root_taken",
    lambda X, j: vif(X, j) ** 0.5,
    "That is the root of the VIF: the factor by which a weight's spread grows.",
)
vif.mistake(
    "first_column_always",
    lambda X, j: vif(X, 0),
    "You always use the first column. The argument `j` says which.",
)
vif.mistake(
    "one_other_column",
    lambda X, j: 1 / (1 - np.max(np.delete(np.corrcoef(X.T)[j], j) ** 2)),
    "You use only the most correlated column. Several together can copy it better than any one.",
)
vif.mistake("no_intercept", _without_intercept, "Your fit to the other columns has no intercept.")
vif.mistake(
    "row_not_column",
    lambda X, j: LinearRegression().fit(np.delete(X, j, axis=1), X[j]),
    "You take row `j`, where you need column `j`: every row, and one position across.",
)
vif.mistake(
    "predicts_itself",
    lambda X, j: 1 / (1 - LinearRegression().fit(X, X[:, j]).score(X, X[:, j])),
    "Column `j` is still among the features, so it predicts itself perfectly. Leave it out.",
)
