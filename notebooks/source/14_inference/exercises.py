"""Exercises for lesson 14, inference."""

from typing import Any

import numpy as np

from course_lib.practice.authoring import ByHand, Choose, Scalar, Vector, function, repair

count_formula_weights = ByHand(
    "Count a formula's coefficients",
    """A table of flats has `area`, a number; `district`, text with 6 categories; and `floor`,
    which holds the numbers 1, 2, 3 and 4. How many coefficients does this formula fit, including
    the intercept?

    `rent ~ np.log(area) + district + C(floor)`""",
    answer=1 + 1 + (6 - 1) + (4 - 1),
    decimals=0,
    hints=[
        "Take the terms one at a time. Which of them are treated as categories?",
        "Each category but the baseline gets a coefficient. Then add the intercept.",
    ],
    why="""There is one coefficient for the intercept, one for the log of the area, five for the
    districts and three for the floors: {answer}. The baseline district and the baseline floor are
    already in the intercept.""",
)
count_formula_weights.mistake(
    "no_baselines", 12, "Every category has a coefficient in your count. Which need none?"
)
count_formula_weights.mistake(
    "one_baseline_only",
    11,
    "That is one too many. Both `district` and `C(floor)` have a baseline category.",
)
count_formula_weights.mistake(
    "intercept_not_counted", 9, "That is one short. Did you count the intercept?"
)
count_formula_weights.mistake(
    "category_as_number", 8, "That would be right for `floor`. What does `C( )` change?"
)
count_formula_weights.mistake(
    "terms_counted", 4, "That counts the terms. A column of categories needs several coefficients."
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
        "Centre has no row, so it is the baseline, and area is held fixed.",
    ),
    wrong=[
        (
            "Harbour flats cost 90 less than the average flat in the town",
            "A category is compared with the baseline. Which district has no row?",
        ),
        (
            "The average Harbour flat costs 90 less than the average Centre flat",
            "Their flats may differ in size. What does this model hold fixed?",
        ),
        (
            "Harbour flats cost 90 less than Park flats of the same area",
            "Park has its own row, and the two differ by 60. Which district has no row?",
        ),
        (
            "95% of Harbour flats cost 51 to 129 less than Centre flats",
            "The interval is for an average difference. Single flats vary far more.",
        ),
    ],
    hints=[
        "There are three districts and two rows for them. Why does the third have none?",
        "Each coefficient is a comparison with the baseline, with the other features held fixed.",
    ],
    why="""Centre comes first in the alphabet, so both rows are comparisons with Centre, between
    flats of equal area. The table has no interval for Harbour against Park. To get one, make Park
    the baseline and fit again.""",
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
        "Start with the deviations, `d = x - x.mean()`. Multiply each by its residual.",
        "Square the products, add them up, and take the root. That is the top of the fraction.",
        "Divide by `np.sum(d ** 2)`, which has no root.",
    ],
    why="""If every residual had the same size, $s$, the top would be $s \\sqrt{\\sum d_i^2}$, and
    the whole would be lesson 8's formula. The two differ when the large residuals belong to rows
    with unusually large, or unusually small, deviations.""",
)
def robust_error(x: Vector, residuals: Vector) -> Scalar:
    """The standard error of a slope, with no assumption of an even spread."""
    d = x - x.mean()
    products = d * residuals
    return np.sqrt(np.sum(products**2)) / np.sum(d**2)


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
    "The top of your fraction needs a square root.",
)
robust_error.mistake(
    "x_not_centred",
    lambda x, e: np.linalg.norm(x * e) / (x @ x),
    "You use x as it is. The formula needs its deviations from the mean of x.",
)
robust_error.mistake(
    "plain_formula",
    lambda x, e: np.sqrt(e @ e / (len(x) - 2) / _spread(x)),
    "This is lesson 8's plain formula. Multiply each residual by its own deviation first.",
)
robust_error.mistake(
    "mean_not_sum",
    lambda x, e: robust_error(x, e) / np.sqrt(len(x)),
    "The top takes the mean of the squared products. It needs their sum.",
)
robust_error.mistake(
    "square_after_sum",
    lambda x, e: abs((x - x.mean()) @ e) / _spread(x),
    "You add the products before squaring, and they cancel. Square each one first.",
)


def _uneven_line(n: int, seed: int) -> tuple[Vector, Vector]:
    """Rows round a line, with noise that grows with x."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 10, n).round(1)
    return x, (3 + 2 * x + rng.normal(0, x / 2)).round(1)


def _fit(model: str, x: Vector, y: Vector, formula: str = "y ~ x", **settings: Any) -> Any:
    """The fit of statsmodels' `ols` or `logit`."""
    import pandas as pd
    import statsmodels.formula.api as smf

    return getattr(smf, model)(formula, data=pd.DataFrame({"x": x, "y": y})).fit(**settings)


TABLE = """
    import pandas as pd
    import statsmodels.formula.api as smf

    rows = pd.DataFrame({"x": x, "y": y})"""


@function(
    "A robust interval from statsmodels",
    """Write `hc3_interval(x, y)`. Fit `y` to `x` with a formula and HC3 errors. Return the low and
    the high end of the 95% interval for the slope.""",
    inputs=[_uneven_line(8, 0), _uneven_line(15, 1), _uneven_line(40, 2)],
    starter=f"""{TABLE}
    fit = smf.ols(..., data=rows).fit(...)
    low, high = fit.conf_int().loc[...]
    return low, high""",
    returns=("the lower end", "the upper end"),
    hints=[
        'The formula is `"y ~ x"`. The kind of standard error is an argument of `fit`.',
        '`fit.conf_int()` has a row for each coefficient. Take one with `.loc["x"]`.',
    ],
    why="""`cov_type` changes only the standard errors, and the p-values and intervals that are made
    from them. The slope is still the middle of the interval.""",
)
def hc3_interval(x: Vector, y: Vector) -> tuple[float, float]:
    """The two ends of the slope's robust 95% interval."""
    import pandas as pd
    import statsmodels.formula.api as smf

    rows = pd.DataFrame({"x": x, "y": y})
    fit = smf.ols("y ~ x", data=rows).fit(cov_type="HC3")
    low, high = fit.conf_int().loc["x"]
    return low, high


hc3_interval.alternative(lambda x, y: _fit("ols", x, y, cov_type="HC3").conf_int().iloc[1])
hc3_interval.mistake(
    "plain_errors",
    lambda x, y: _fit("ols", x, y).conf_int().loc["x"],
    "This interval comes from plain standard errors. Tell `fit` which kind you want.",
)
hc3_interval.mistake(
    "hc0_errors",
    lambda x, y: _fit("ols", x, y, cov_type="HC0").conf_int().loc["x"],
    "This interval comes from HC0 errors, which tend to be too small. Ask for HC3.",
)
hc3_interval.mistake(
    "students_t",
    lambda x, y: _fit("ols", x, y, cov_type="HC3", use_t=True).conf_int().loc["x"],
    """This interval uses Student's t, as `use_t=True` and `get_robustcov_results` do. That is
    sound too, but this task asks for the one that `fit` gives when you set only `cov_type`.""",
)
hc3_interval.mistake(
    "intercept_row",
    lambda x, y: _fit("ols", x, y, cov_type="HC3").conf_int().iloc[0],
    "This is the interval for the intercept. Take the row for `x`.",
)
hc3_interval.mistake(
    "roles_swapped",
    lambda x, y: _fit("ols", x, y, "x ~ y", cov_type="HC3").conf_int().loc["y"],
    "This fits `x` to `y`. The target goes on the left of the `~`.",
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
        "The function squares each row's product and then adds. It should add first.",
        "Add up the cluster's products, and square that total: `np.sum(own) ** 2`.",
    ],
    why="""Two products of 3 give 9 + 9 = 18 when squared separately, and 36 when added first.
    Products of 3 and −3 give 18 and 0. So clustering raises the error when the products in a
    cluster have the same sign, and changes little when they are unrelated.""",
)
def repair_cluster_error(x: Vector, residuals: Vector, clusters: Any) -> Scalar:
    """The standard error of a slope, when rows in a cluster may share noise."""
    d = x - x.mean()
    products = d * residuals
    total = 0
    for cluster in np.unique(clusters):
        own = products[clusters == cluster]
        total += np.sum(own) ** 2
    return np.sqrt(total) / np.sum(d**2)


@repair_cluster_error.broken
def _(x: Vector, residuals: Vector, clusters: Any) -> Scalar:
    d = x - x.mean()
    products = d * residuals
    total = 0
    for cluster in np.unique(clusters):
        own = products[clusters == cluster]
        total += np.sum(own**2)
    return np.sqrt(total) / np.sum(d**2)


def _pooled(pool: Any) -> Any:
    """The error that comes of combining each cluster's products with `pool`."""

    def error(x: Vector, e: Vector, clusters: Any) -> Scalar:
        products = (x - x.mean()) * e
        return np.sqrt(sum(pool(products[clusters == c]) for c in set(clusters))) / _spread(x)

    return error


repair_cluster_error.alternative(
    lambda x, e, clusters: np.linalg.norm(np.bincount(clusters, (x - x.mean()) * e)) / _spread(x)
)
repair_cluster_error.mistake(
    "mean_not_total",
    _pooled(lambda own: own.mean() ** 2),
    "You square each cluster's mean product. A larger cluster counts for more, so use its total.",
)
repair_cluster_error.mistake(
    "absolute_pulls",
    _pooled(lambda own: np.abs(own).sum() ** 2),
    "You add the sizes of the products. Keep their signs, so that opposite ones can cancel.",
)
repair_cluster_error.mistake(
    "still_squared_first",
    _pooled(lambda own: (own @ own) ** 2),
    "Each product is still squared before the adding. Only the cluster's total is squared.",
)


def _yes_or_no(n: int, seed: int) -> tuple[Vector, Vector]:
    """Rows whose chance of a 1 rises with x."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, n).round(1)
    return x, (0.6 * x + rng.logistic(size=n) > 2).astype(float)


@function(
    "An odds ratio from statsmodels",
    """Write `odds_ratio_interval(x, y)`, where `y` holds 0 or 1. Fit a logistic regression with the
    default standard errors. Return three numbers: the odds ratio for one more unit of `x`, and the
    low and the high end of its 95% interval.""",
    inputs=[_yes_or_no(20, 0), _yes_or_no(35, 1), _yes_or_no(60, 2)],
    starter=f"""{TABLE}
    fit = smf.logit(..., data=rows).fit(disp=0)
    ratio = np.exp(fit.params[...])
    low, high = ...
    return ratio, low, high""",
    tolerance=1e-4,
    returns=("the odds ratio", "the lower end", "the upper end"),
    hints=[
        "The coefficient and its interval are in log odds. What undoes a logarithm?",
        'Take `np.exp` of `fit.params["x"]`, and of both ends in `fit.conf_int().loc["x"]`.',
    ],
    why="""The coefficient is in the middle of its interval. After the exp, the odds ratio is nearer
    to the low end. So report both ends, and not "plus or minus" one number.""",
)
def odds_ratio_interval(x: Vector, y: Vector) -> tuple[float, float, float]:
    """The odds ratio of x, and the two ends of its 95% interval."""
    import pandas as pd
    import statsmodels.formula.api as smf

    rows = pd.DataFrame({"x": x, "y": y})
    fit = smf.logit("y ~ x", data=rows).fit(disp=0)
    low, high = np.exp(fit.conf_int().loc["x"])
    return np.exp(fit.params["x"]), low, high


def _row(fit: Any, name: str = "x") -> Vector:
    """A coefficient and the two ends of its interval."""
    return np.array([fit.params[name], *fit.conf_int().loc[name]])


odds_ratio_interval.alternative(lambda x, y: np.exp(_row(_fit("logit", x, y, disp=0))))
odds_ratio_interval.mistake(
    "log_odds",
    lambda x, y: _row(_fit("logit", x, y, disp=0)),
    "These are changes in the log odds. What turns them into odds ratios?",
)
odds_ratio_interval.mistake(
    "ends_in_log_odds",
    lambda x, y: (odds_ratio_interval(x, y)[0], *np.log(odds_ratio_interval(x, y)[1:])),
    "The odds ratio is right, but the ends of the interval are still in log odds.",
)
odds_ratio_interval.mistake(
    "least_squares",
    lambda x, y: np.exp(_row(_fit("ols", x, y))),
    "These come from least squares. Only a logistic regression has coefficients in log odds.",
)
odds_ratio_interval.mistake(
    "intercept_row",
    lambda x, y: np.exp(_row(_fit("logit", x, y, disp=0), "Intercept")),
    "These are the odds when `x` is 0, from the intercept. Take the row for `x`.",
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
        "The top is the fall in the RSS, divided by the `q` new coefficients.",
        "The bottom is `rss_large / (n - p - 1)`.",
    ],
    why="""The bottom is lesson 8's $s^2$, from the large model. When only one coefficient is added,
    $F$ is exactly the square of its $t$, and the two tests give the same p-value.""",
)
def f_statistic(rss_small: float, rss_large: float, q: int, n: int, p: int) -> float:
    """The fall in the RSS for each new column, as a multiple of a useless column's."""
    fall = (rss_small - rss_large) / q
    noise = rss_large / (n - p - 1)
    return fall / noise


f_statistic.alternative(lambda small, large, q, n, p: (small / large - 1) * (n - p - 1) / q)
f_statistic.mistake(
    "gain_not_divided",
    lambda small, large, q, n, p: f_statistic(small, large, q, n, p) * q,
    "Your top is the whole fall in the RSS. Divide it by the number of new coefficients.",
)
f_statistic.mistake(
    "small_model_noise",
    lambda small, large, q, n, p: f_statistic(small, large, q, n, p) * large / small,
    "Your bottom uses the small model's RSS, which may hold real pattern as well as noise.",
)
f_statistic.mistake(
    "intercept_not_counted",
    lambda small, large, q, n, p: f_statistic(small, large, q, n + 1, p),
    "Your bottom divides by n − p. Subtract 1 more, for the intercept.",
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
    p-value can be above 1, so a larger result becomes 1. `np.minimum(a, b)` gives the
    smaller of the two at each position.""",
    example=([0.01, 0.2, 0.6],),
    inputs=[
        ([0.02, 0.7],),
        ([0.3, 0.004, 0.04, 0.11],),
        ([0.05, 0.9, 0.001, 0.15, 0.013, 0.5, 0.08],),
    ],
    hints=[
        "The number of tests is the length of the array.",
        "Multiply by `len(p_values)`, then use `np.minimum` with 1.",
    ],
    why="""Each test now gives a false positive with a chance of 0.05 / m. The chance that any of
    the m does so cannot be more than the sum of their chances, which is 0.05.""",
)
def bonferroni(p_values: Vector) -> Vector:
    """The p-values, corrected for how many of them there are."""
    return np.minimum(p_values * len(p_values), 1)


bonferroni.alternative(lambda p_values: [min(1, p * len(p_values)) for p in p_values])
bonferroni.mistake(
    "not_capped", lambda p: p * len(p), "Some of your results are above 1. Replace those with 1."
)
bonferroni.mistake(
    "divided_by_tests",
    lambda p: p / len(p),
    "You divide by the number of tests, which gives more false positives. Multiply by it.",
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


rows_for_power = ByHand(
    "Plan a study",
    """A school will compare two ways of teaching, with a separate group of pupils for each. Scores
    have a standard deviation of 15 points, and a difference of 3 points would matter. By the
    formula above, how many pupils does each group need for a power of 80%?""",
    answer=16 * (15 / 3) ** 2,
    decimals=0,
    hints=[
        "Which number is the noise, and which is the difference to be found?",
        "Divide the standard deviation by the difference. Square that, and multiply by 16.",
    ],
    why="""16 × (15 / 3)² = {answer}. To find a difference of half the size, the school would need
    four times as many. The formula assumes independent pupils. If they are taught in classes, the
    classes are clusters, and more pupils are needed.""",
)
rows_for_power.mistake("not_squared", 16 * 15 / 3, "The ratio of 15 to 3 must be squared.")
rows_for_power.mistake(
    "both_groups", 2 * 16 * 5**2, "That is the total for both groups. How many are in each?"
)
rows_for_power.mistake(
    "only_noise_squared", 16 * 15**2 / 3, "You squared the 15 but not the 3. Square their ratio."
)
