"""Exercises for lesson 14, inference."""

from typing import Any

import numpy as np

from course_lib.practice.authoring import ByHand, Choose, Scalar, Vector, function, repair

count_formula_weights = ByHand(
    "Count a formula's weights",
    """A table of flats has `area`, a number; `district`, text with 6 levels; and `floor`, which
    holds the numbers 1, 2, 3 and 4. How many weights does this formula fit, the intercept included?

    `rent ~ np.log(area) + district + C(floor)`""",
    answer=1 + 1 + (6 - 1) + (4 - 1),
    decimals=0,
    hints=[
        "Take the terms one at a time. Which of them are categories?",
        "A category gets a weight for each level but the baseline. Then add the intercept.",
    ],
    why="""There is one weight for the intercept, one for the log of the area, five for the
    districts and three for the floors: {answer}. Each category's baseline level is already in the
    intercept.""",
)
count_formula_weights.mistake(
    "no_baselines", 12, "Every level has a weight in your count. Which needs none?"
)
count_formula_weights.mistake(
    "one_baseline_only",
    11,
    "That is one too many. Each of the two categories has a baseline level.",
)
count_formula_weights.mistake(
    "intercept_not_counted", 9, "That is one short. Did you count the intercept?"
)
count_formula_weights.mistake(
    "category_as_number", 8, "That would be right for `floor`. What does `C( )` change?"
)
count_formula_weights.mistake(
    "terms_counted", 4, "That counts the terms. A category needs several weights."
)


read_level_row = Choose(
    "Read a category's row",
    """A town's flats are in three districts: Centre, Harbour and Park. The formula
    `rent ~ area + district` gives these rows, in dollars a month.

    | | coef | std err | [0.025 | 0.975] |
    |---|---|---|---|---|
    | district[T.Harbour] | −90 | 20 | −129 | −51 |
    | district[T.Park] | −30 | 25 | −79 | 19 |
    | area | 12 | 1 | 10 | 14 |

    Which reading of the Harbour row is right?""",
    right=(
        "Harbour flats cost 90 less than Centre flats of the same area",
        "Centre has no row, so it is the baseline level, and area is held fixed.",
    ),
    wrong=[
        (
            "Harbour flats cost 90 less than the average flat in the town",
            "A level is compared with the baseline level. Which district has no row?",
        ),
        (
            "The average Harbour flat costs 90 less than the average Centre flat",
            "Their flats may differ in size. What does this model hold fixed?",
        ),
        (
            "Harbour flats cost 90 less than Park flats of the same area",
            "Park has its own row, and the gap between the two is 60. Which district has no row?",
        ),
        (
            "95% of Harbour flats cost 51 to 129 less than Centre flats",
            "The interval is for an average difference. Single flats vary far more.",
        ),
    ],
    hints=[
        "There are three districts and two rows for them. What became of the third?",
        "Each weight is a comparison with the baseline level, with the other features held fixed.",
    ],
    why="""Centre comes first in the alphabet, so both rows are comparisons with Centre, between
    flats of equal area. The table has no interval for Harbour against Park. To get one, make Park
    the baseline level and fit again.""",
)


@function(
    "A robust standard error",
    """Write `robust_error(x, residuals)`. It is given the feature and the residuals of a
    least-squares line, and returns the robust standard error of the slope, by the formula
    above.""",
    example=([1, 2, 4, 3, 5], [-0.2, 1, -0.6, -0.8, 0.6]),
    inputs=[
        ([1, 3, 5], [1.5, -3, 1.5]),
        ([2, 3, 7, 8], [0.4, -0.6, 0.6, -0.4]),
        ([110, 115, 120, 125, 130, 135], [2.5, -3, -1, 1, 0.5, 0]),
        ([1, 2, 3, 4, 10], [5, -3, -4, 1, 1]),
    ],
    hints=[
        "Start with the deviations, `d = x - x.mean()`. A row's pull is `d` times its residual.",
        "Square the pulls, add them up, and take the root. That is the top of the fraction.",
        "Divide by `np.sum(d ** 2)`, which has no root.",
    ],
    why="""If every residual had the same size, $s$, the top would be $s \\sqrt{\\sum d_i^2}$, and
    the whole would be lesson 8's formula. The two part company when the large residuals belong to
    rows with unusually large, or small, deviations.""",
)
def robust_error(x: Vector, residuals: Vector) -> Scalar:
    """The standard error of a slope, with no assumption of an even spread."""
    d = x - x.mean()
    pulls = d * residuals
    return np.sqrt(np.sum(pulls**2)) / np.sum(d**2)


def _spread(x: Vector) -> Scalar:
    """The bottom of the fraction."""
    return len(x) * x.var()


robust_error.alternative(lambda x, e: ((x - x.mean()) ** 2 @ e**2 / _spread(x) ** 2) ** 0.5)
robust_error.mistake(
    "variance_returned",
    lambda x, e: robust_error(x, e) ** 2,
    "This is the variance of the slope. A standard error is its root.",
)
robust_error.mistake(
    "bottom_rooted",
    lambda x, e: robust_error(x, e) * np.sqrt(_spread(x)),
    "The bottom of your fraction is under a root. Only the top has one.",
)
robust_error.mistake(
    "top_not_rooted",
    lambda x, e: robust_error(x, e) ** 2 * _spread(x),
    "The top of your fraction has lost its root.",
)
robust_error.mistake(
    "x_not_centred",
    lambda x, e: np.linalg.norm(x * e) / (x @ x),
    "You use x as it is. A row's lever is its distance from the mean of x.",
)
robust_error.mistake(
    "plain_formula",
    lambda x, e: np.sqrt(e @ e / (len(x) - 2) / _spread(x)),
    "This is lesson 8's plain formula. Multiply each residual by its own deviation first.",
)
robust_error.mistake(
    "mean_not_sum",
    lambda x, e: robust_error(x, e) / np.sqrt(len(x)),
    "The top takes the mean of the squared pulls. It needs their sum.",
)
robust_error.mistake(
    "square_after_sum",
    lambda x, e: abs((x - x.mean()) @ e) / _spread(x),
    "You add the pulls before squaring, and they cancel. Square each one first.",
)


@repair(
    "A clustered standard error",
    """`cluster_error(x, residuals, clusters)` should return the clustered standard error of a
    slope. `clusters` holds each row's cluster, as a number. The function runs, and even loops over
    the clusters, but its result is always the robust error. Repair it.""",
    example=([1, 2, 4, 3, 5], [-0.2, 1, -0.6, -0.8, 0.6], np.array([0, 0, 1, 1, 2])),
    inputs=[
        ([1, 2, 4, 5, 8, 10], [1, 2, -3, -2, 0.5, 1.5], np.array([0, 0, 1, 1, 2, 2])),
        ([2, 3, 7, 8, 4, 9, 1], [2, -1, 3, -4, 1, -2, 1], np.array([7, 3, 7, 5, 3, 5, 5])),
        (
            [10, 12, 15, 21, 22, 30, 31, 35],
            [3, 2, 4, -6, -5, -1, 1, 2],
            np.array([1, 1, 1, 2, 2, 3, 4, 4]),
        ),
    ],
    hints=[
        "Compare the line inside the loop with the formula. What is squared there?",
        "The function squares each row's pull and then adds. For a cluster, the order is reversed.",
        "Add up the cluster's pulls, and square that total: `np.sum(own) ** 2`.",
    ],
    why="""Two pulls of 3 give 9 + 9 = 18 when squared apart, and 36 when added first. Pulls of 3
    and −3 give 18 and 0. So clustering raises the error when the rows of a cluster pull the same
    way, and changes little when they are unrelated.""",
)
def repair_cluster_error(x: Vector, residuals: Vector, clusters: Any) -> Scalar:
    """The standard error of a slope, when rows in a cluster may share noise."""
    d = x - x.mean()
    pulls = d * residuals
    total = 0
    for cluster in np.unique(clusters):
        own = pulls[clusters == cluster]
        total += np.sum(own) ** 2
    return np.sqrt(total) / np.sum(d**2)


@repair_cluster_error.broken
def _(x: Vector, residuals: Vector, clusters: Any) -> Scalar:
    d = x - x.mean()
    pulls = d * residuals
    total = 0
    for cluster in np.unique(clusters):
        own = pulls[clusters == cluster]
        total += np.sum(own**2)
    return np.sqrt(total) / np.sum(d**2)


def _pooled(pool: Any) -> Any:
    """The error that comes of summing up each cluster's pulls with `pool`."""

    def error(x: Vector, e: Vector, clusters: Any) -> Scalar:
        pulls = (x - x.mean()) * e
        return np.sqrt(sum(pool(pulls[clusters == c]) for c in set(clusters))) / _spread(x)

    return error


repair_cluster_error.alternative(
    lambda x, e, clusters: np.linalg.norm(np.bincount(clusters, (x - x.mean()) * e)) / _spread(x)
)
repair_cluster_error.mistake(
    "mean_not_total",
    _pooled(lambda own: own.mean() ** 2),
    "You square each cluster's mean pull. A larger cluster pulls harder, so use its total.",
)
repair_cluster_error.mistake(
    "absolute_pulls",
    _pooled(lambda own: np.abs(own).sum() ** 2),
    "You add the sizes of the pulls. Keep their signs, so that opposite pulls can cancel.",
)
repair_cluster_error.mistake(
    "still_squared_first",
    _pooled(lambda own: (own @ own) ** 2),
    "Each pull is still squared before the adding. Only the cluster's total is squared.",
)


@function(
    "The F statistic",
    """Write `f_statistic(rss_small, rss_large, q, n, p)`. The large model has `p` features, which
    is `q` more than the small one, and both were fitted to the same `n` rows.""",
    example=(130.0, 100.0, 2, 25, 4),
    inputs=[
        (90.0, 60.0, 3, 16, 5),
        (412.5, 398.0, 4, 120, 9),
        (7.2, 3.1, 1, 12, 2),
        (5300.0, 4100.0, 6, 300, 11),
    ],
    hints=[
        "Work out the top and the bottom of the fraction on separate lines.",
        "The top is the fall in the RSS, shared among the `q` new weights.",
        "The bottom is `rss_large / (n - p - 1)`.",
    ],
    why="""The bottom is lesson 8's $s^2$, from the large model. When only one weight is added, $F$
    is exactly the square of that weight's $t$, and the two tests give the same p-value.""",
)
def f_statistic(rss_small: float, rss_large: float, q: int, n: int, p: int) -> float:
    """How many times more the new columns gained than useless ones would."""
    gain = (rss_small - rss_large) / q
    noise = rss_large / (n - p - 1)
    return gain / noise


f_statistic.alternative(lambda small, large, q, n, p: (small / large - 1) * (n - p - 1) / q)
f_statistic.mistake(
    "gain_not_divided",
    lambda small, large, q, n, p: f_statistic(small, large, q, n, p) * q,
    "Your top is the whole gain. Share it among the new weights.",
)
f_statistic.mistake(
    "small_model_noise",
    lambda small, large, q, n, p: f_statistic(small, large, q, n, p) * large / small,
    "Your bottom uses the small model's RSS, which may hold real pattern as well as noise.",
)
f_statistic.mistake(
    "intercept_not_counted",
    lambda small, large, q, n, p: f_statistic(small, large, q, n + 1, p),
    "Your bottom divides by n − p. The intercept uses up a row too.",
)
f_statistic.mistake(
    "reversed_subtraction",
    lambda small, large, q, n, p: -f_statistic(small, large, q, n, p),
    "Your result is negative. Which of the two models has the larger RSS?",
)
f_statistic.mistake(
    "bottom_not_bracketed",
    lambda small, large, q, n, p: (small - large) / q / large / (n - p - 1),
    "Python divides from left to right. Put brackets round the whole of the bottom.",
)


@function(
    "The Bonferroni correction",
    """Write `bonferroni(p_values)`, which returns the corrected p-values, in the same order. No
    p-value can be above 1, so any result that would be becomes 1. `np.minimum(a, b)` gives the
    smaller of the two at each position.""",
    example=([0.01, 0.2, 0.6],),
    inputs=[
        ([0.02, 0.7],),
        ([0.3, 0.004, 0.04, 0.11],),
        ([0.05, 0.9, 0.001, 0.15, 0.013, 0.5, 0.08],),
    ],
    hints=[
        "How many tests were run? The array knows.",
        "Multiply by `len(p_values)`, then use `np.minimum` with 1.",
    ],
    why="""Each test now raises a false alarm with a chance of 0.05 / m. The chance that any of the
    m does so cannot be more than the sum of their chances, which is 0.05.""",
)
def bonferroni(p_values: Vector) -> Vector:
    """The p-values, corrected for how many of them there are."""
    return np.minimum(p_values * len(p_values), 1)


bonferroni.alternative(lambda p_values: [min(1, p * len(p_values)) for p in p_values])
bonferroni.mistake(
    "not_capped", lambda p: p * len(p), "Some of your results are above 1. Cap them."
)
bonferroni.mistake(
    "divided_by_tests",
    lambda p: p / len(p),
    "You divide by the number of tests, which makes false alarms easier. It is the 0.05 that may "
    "be divided; a p-value is multiplied.",
)
bonferroni.mistake(
    "maximum_not_minimum",
    lambda p: np.maximum(p * len(p), 1),
    "None of your results is below 1. You need the smaller of each pair.",
)
bonferroni.mistake(
    "results_sorted",
    lambda p: np.sort(bonferroni(p)),
    "Your results are sorted. Keep each in the place of its own test.",
)
