"""Exercises for lesson 15, cause."""

from typing import Any

import numpy as np

from course_lib.practice.authoring import ByHand, Scalar, Vector, function, repair

gap_and_effect = ByHand(
    "The effect, and the difference that we see",
    """Here are both potential outcomes of four patients: the days until they recover. The two who
    were more ill were given the drug.

    | patient | given the drug | days without it | days with it |
    |---|---|---|---|
    | 1 | yes | 14 | 10 |
    | 2 | yes | 12 | 10 |
    | 3 | no | 6 | 4 |
    | 4 | no | 8 | 4 |

    `effect` is the drug's average effect on the days: with it, minus without. `difference` is what
    a doctor would see: the mean days of those given it, minus the mean days of the others.""",
    answer=(np.mean([10 - 14, 10 - 12, 4 - 6, 4 - 8]), (10 + 10) / 2 - (6 + 8) / 2),
    names=("effect", "difference"),
    decimals=0,
    hints=[
        "For the effect, work along each row. For the difference, cross out the counterfactuals.",
        "The doctor sees the last column for patients 1 and 2, and the one before it for 3 and 4.",
    ],
    why="""They are {answer}. The drug saves three days, and yet those who take it are ill for
    three days longer than the others. Without it they would have been ill for six days longer. That
    is the selection bias, and −3 + 6 = 3.""",
)
gap_and_effect.mistake(
    "effect_sign", (3, 3), "The drug shortens the illness, so its effect on the days is negative."
)
gap_and_effect.mistake(
    "gap_equals_effect",
    (-3, -3),
    "The effect is right. For the difference, use only the outcome that each patient really had.",
)
gap_and_effect.mistake(
    "gap_within_one_column",
    (-3, 6),
    "Your difference uses one column for both groups. The doctor sees a different column for each.",
)


@function(
    "Compare rows that are alike",
    """Write `adjusted_gap(outcome, treated, strip)`. `treated` holds 1 or 0 for each row, and
    `strip` the number of the strip that the row is in. Within each strip, take the mean outcome of
    the treated minus that of the untreated. Return the average of these differences, with each
    strip counting in proportion to its number of rows. Every strip has rows of both kinds.
    `np.unique(strip)` lists the strips' numbers, for a loop.""",
    example=([5, 7, 3, 12, 9, 11], np.array([1, 1, 0, 1, 0, 0]), np.array([0, 0, 0, 1, 1, 1])),
    inputs=[
        ([4, 1, 20, 12, 14, 16], np.array([1, 0, 1, 0, 0, 0]), np.array([0, 0, 1, 1, 1, 1])),
        (
            [8, 21, 6, 3, 15, 10, 17, 7],
            np.array([1, 1, 1, 0, 0, 1, 0, 1]),
            np.array([2, 5, 2, 2, 5, 2, 5, 2]),
        ),
        (
            [1.5, 2, 4, 9, 7.5, 6, 13, 18, 12],
            np.array([0, 1, 1, 1, 0, 1, 0, 1, 0]),
            np.array([1, 1, 1, 1, 2, 2, 3, 3, 3]),
        ),
    ],
    hints=[
        "With `inside = strip == number`, a strip's treated rows are `inside & (treated == 1)`.",
        "Take the mean outcome of those, minus that of the strip's untreated rows.",
        "`inside.mean()` is the strip's share of all the rows. Multiply the difference by it.",
    ],
    why="""No row is compared with a row of another strip, so differences between the strips cannot
    affect the result. Notice what this needs: in a strip with no untreated rows, there would be
    nothing to compare.""",
)
def adjusted_gap(outcome: Vector, treated: Any, strip: Any) -> Scalar:
    """The difference between treated and untreated rows, averaged over the strips."""
    total = 0
    for number in np.unique(strip):
        inside = strip == number
        treated_mean = outcome[inside & (treated == 1)].mean()
        untreated_mean = outcome[inside & (treated == 0)].mean()
        total += (treated_mean - untreated_mean) * inside.mean()
    return total


def _difference(values: Vector, treated: Any) -> Scalar:
    return values[treated == 1].mean() - values[treated == 0].mean()


def _differences(y: Vector, treated: Any, strip: Any, of: Any) -> Vector:
    """The difference within each of the strips listed in `of`."""
    return np.array([_difference(y[strip == number], treated[strip == number]) for number in of])


adjusted_gap.alternative(lambda y, t, strip: _differences(y, t, strip, strip).mean())
adjusted_gap.mistake(
    "not_adjusted",
    lambda y, t, strip: _difference(y, t),
    "This is the unadjusted difference over all the rows. Take both means inside the strip.",
)
adjusted_gap.mistake(
    "strips_unweighted",
    lambda y, t, strip: _differences(y, t, strip, set(strip)).mean(),
    "Every strip counts equally in your average. A strip with more rows should count for more.",
)
adjusted_gap.mistake(
    "gaps_added",
    lambda y, t, strip: _differences(y, t, strip, set(strip)).sum(),
    "You add the differences up. Multiply each by its strip's share of the rows.",
)
adjusted_gap.mistake(
    "counts_not_shares",
    lambda y, t, strip: _differences(y, t, strip, strip).sum(),
    "Each difference is multiplied by its strip's number of rows. Use its share of the rows.",
)


def _study(n: int, seed: int) -> tuple[Vector, Vector, Vector]:
    """The outcome, treatment and age of people who are more often treated when they are older."""
    rng = np.random.default_rng(seed)
    age = rng.integers(20, 70, n).astype(float)
    treated = (age + rng.logistic(0, 7, n) > 48).astype(float)
    return (30 + 4 * treated - 0.3 * age + rng.normal(0, 2, n)).round(1), treated, age


def _coefficient(formula: str, name: str, *columns: Vector) -> Scalar:
    """One coefficient of a least-squares fit to the columns outcome, treated and age."""
    import pandas as pd
    import statsmodels.formula.api as smf

    rows = pd.DataFrame(np.column_stack(columns), columns=["outcome", "treated", "age"])
    return float(smf.ols(formula, data=rows).fit().params[name])


@function(
    "Adjust with statsmodels",
    """Older patients are more likely to get a treatment, and age also affects the outcome. Write
    `adjusted_effect(outcome, treated, age)`. Use a formula to return the coefficient of `treated`,
    adjusted for age.""",
    inputs=[_study(10, 0), _study(20, 1), _study(50, 2)],
    starter="""
        import pandas as pd
        import statsmodels.formula.api as smf

        rows = pd.DataFrame({"outcome": outcome, "treated": treated, "age": age})
        fit = smf.ols(..., data=rows).fit()
        return fit.params[...]
        """,
    hints=[
        "The outcome goes on the left of the `~`, and the two features on the right.",
        'Join the features with `+`, and take `params["treated"]`.',
    ],
    why="""The formula treats both features alike. Only you know that one is the treatment, and that
    the other is there to be held fixed.""",
)
def adjusted_effect(outcome: Vector, treated: Vector, age: Vector) -> Scalar:
    """The difference between treated and untreated patients of the same age."""
    import pandas as pd
    import statsmodels.formula.api as smf

    rows = pd.DataFrame({"outcome": outcome, "treated": treated, "age": age})
    fit = smf.ols("outcome ~ treated + age", data=rows).fit()
    return float(fit.params["treated"])


adjusted_effect.alternative(lambda y, treated, age: first_weight(y, [treated, age]))
adjusted_effect.mistake(
    "not_adjusted",
    lambda y, t, age: _coefficient("outcome ~ treated", "treated", y, t, age),
    "This is the unadjusted difference. Put the confounder into the formula.",
)
adjusted_effect.mistake(
    "confounder_row",
    lambda y, t, age: _coefficient("outcome ~ treated + age", "age", y, t, age),
    "This is the coefficient of `age`. Return that of the treatment.",
)
adjusted_effect.mistake(
    "interaction",
    lambda y, t, age: _coefficient("outcome ~ treated * age", "treated", y, t, age),
    "With an interaction, this coefficient is the difference at age 0. Join the features with `+`.",
)


omitted_confounder = ByHand(
    "What a missing confounder does",
    """Children who have a tutor score 9 points more in an exam than those who have none. Their
    parents also have 2 more years of education, on average. With tutoring held fixed, each year of
    the parents' education goes with 3 more points. What is the coefficient of tutoring, adjusted
    for the parents' education?""",
    answer=9 - 3 * 2,
    decimals=0,
    unit="points",
    hints=[
        "How large a difference would the parents' education make by itself?",
        "The 9 is the adjusted coefficient plus that difference.",
    ],
    why="""The parents' education accounts for 3 × 2 = 6 of the 9 points, which leaves {answer}. If
    tutored children also come from richer homes, and money helps, even that is too high.""",
)
omitted_confounder.mistake(
    "bias_added", 15, "The 9 already includes the confounder's part. Take it away."
)
omitted_confounder.mistake(
    "incomplete_adjustment",
    6,
    "That is either the confounder's whole part, or 9 less one year's worth. The groups differ by "
    "two years, and we want what is left.",
)
omitted_confounder.mistake("years_as_points", 7, "The 2 is in years. Turn it into points first.")


hired_shares = ByHand(
    "A link made by choosing rows",
    """Of 400 applicants, 100 have both a degree and experience, 100 have only a degree, 100 have
    only experience, and 100 have neither. So a degree says nothing about experience. A firm hires
    everyone who has at least one of the two. Among those hired, what percentage of the people with
    a degree have experience? And of those without a degree?""",
    answer=(100 * 100 / 200, 100 * 100 / 100),
    names=("with_degree", "without_degree"),
    decimals=0,
    hints=[
        "Cross out the applicants who are not hired. Three groups of 100 remain.",
        "Two of the three groups have a degree. Who is in the third?",
    ],
    why="""The percentages are {answer}. Inside the firm, a degree goes with less experience, and
    anyone who studied its staff might conclude that studying keeps people from working. The link
    was made by the hiring.""",
)
hired_shares.mistake(
    "all_applicants", (50, 50), "That is true of all the applicants. Who is not hired?"
)
hired_shares.mistake(
    "shares_not_percentages", (0.5, 1), "Those are shares. Give them as percentages."
)
hired_shares.mistake(
    "divided_by_all_hired",
    (100 / 3, 100 / 3),
    "You divide by all 300 who were hired. Divide by the number with a degree, and then without.",
)


def first_weight(outcome: Vector, features: list[Vector]) -> Scalar:
    """The least-squares coefficient of the first feature, with the others held fixed."""
    design = np.column_stack([np.ones(len(outcome)), *features])
    return np.linalg.lstsq(design, outcome)[0][1]


def _farm(fields: int, seed: int) -> tuple[Vector, ...]:
    soil, a, b, c, d = np.random.default_rng(seed).normal(size=(5, fields))
    fertiliser = 5 - soil + a
    leaves = 10 + 2 * fertiliser + b
    harvest = 3 * soil + leaves + c
    columns = harvest, fertiliser, leaves, 6 + soil, harvest - fertiliser + d
    return tuple(column.round(1) for column in columns)


@repair(
    "Adjust for the right things",
    """A farmer spreads more fertiliser on her fields with poor soil. Fertiliser makes leaves grow,
    and both leaves and good soil raise the harvest. Her profit on a field depends on its harvest
    and on what she spent on fertiliser.

    `total_effect` should estimate the total effect of fertiliser on the harvest. At present it
    adjusts for everything. Repair it. `first_weight` returns the coefficient of the first feature
    in its list, and needs no change.""",
    given=[first_weight],
    inputs=[_farm(7, 0), _farm(12, 1), _farm(30, 2)],
    hints=[
        "Draw the arrows. Which variables were settled before the fertiliser was spread?",
        "One of the three is a confounder, one a mediator and one a collider.",
        "Keep the fertiliser first in the list, and the one variable that has an arrow into it.",
    ],
    why="""Soil causes both the fertiliser and the harvest, so it must be held fixed. Leaves are how
    the fertiliser works, and profit is a result of both the fertiliser and the harvest. The model
    with all three predicts the harvest best, but does not say what spreading more would do.""",
)
def repair_total_effect(
    harvest: Vector, fertiliser: Vector, leaves: Vector, soil: Vector, profit: Vector
) -> Scalar:
    """How much one more unit of fertiliser adds to the harvest, by all paths."""
    return first_weight(harvest, [fertiliser, soil])


@repair_total_effect.broken
def _(harvest: Vector, fertiliser: Vector, leaves: Vector, soil: Vector, profit: Vector) -> Scalar:
    return first_weight(harvest, [fertiliser, leaves, soil, profit])


def _adjusting_for(*names: str) -> Any:
    def estimate(harvest: Vector, fertiliser: Vector, *others: Vector) -> Scalar:
        columns = dict(zip(["leaves", "soil", "profit"], others, strict=True))
        return first_weight(harvest, [fertiliser, *(columns[name] for name in names)])

    return estimate


repair_total_effect.alternative(
    lambda y, x, leaves, soil, profit: np.linalg.solve(
        np.cov(x, soil), np.cov([y, x, soil])[0, 1:]
    )[0]
)
repair_total_effect.mistake(
    "not_adjusted",
    _adjusting_for(),
    "You adjust for nothing. But which fields got the most fertiliser?",
)
repair_total_effect.mistake(
    "still_leaves",
    _adjusting_for("leaves", "soil"),
    "You still hold the leaves fixed. How does fertiliser raise the harvest?",
)
repair_total_effect.mistake(
    "still_profit",
    _adjusting_for("soil", "profit"),
    "You still hold the profit fixed. Which two things cause it?",
)
repair_total_effect.mistake(
    "leaves_only",
    _adjusting_for("leaves"),
    "The leaves come after the fertiliser. Look for what came before it.",
)
repair_total_effect.mistake(
    "profit_only",
    _adjusting_for("profit"),
    "The profit comes after the fertiliser. Look for what came before it.",
)
repair_total_effect.mistake(
    "soil_dropped",
    _adjusting_for("leaves", "profit"),
    "You dropped the one variable that came before the fertiliser.",
)


@function(
    "How unbalanced?",
    r"""Write `standardised_gap(values, treated)`, which returns the standardised mean difference.
    `treated` holds 1 or 0 for each row.

    $$\frac{\text{mean of the treated} - \text{mean of the untreated}}
    {\sqrt{(\text{variance of the treated} + \text{variance of the untreated}) / 2}}$$

    Use NumPy's `var` with its default settings.""",
    example=([20, 30, 26, 34, 42], np.array([1, 1, 0, 0, 0])),
    inputs=[
        ([2, 6, 7, 13], np.array([1, 1, 0, 0])),
        ([31, 25, 44, 28, 39, 52, 23], np.array([0, 1, 0, 1, 0, 0, 1])),
        ([0, 1, 1, 0, 1, 1, 0, 0, 1], np.array([0, 1, 1, 1, 0, 1, 0, 0, 1])),
    ],
    hints=[
        "Split the values first: `values[treated == 1]` and `values[treated == 0]`.",
        "The bottom is the root of the average of the two groups' variances.",
    ],
    why="""Unlike a p-value, this does not depend on the number of rows. A size of more than about
    0.25 warns that the groups are far apart, so that an adjusted estimate will depend on the shape
    of the model. For earnings in 1975, the size is under 0.1 between the trainees and the controls,
    and over 1.5 between the trainees and the survey.""",
)
def standardised_gap(values: Vector, treated: Any) -> Scalar:
    """The difference between the two groups' means, in standard deviations."""
    ones, zeros = values[treated == 1], values[treated == 0]
    return (ones.mean() - zeros.mean()) / np.sqrt((ones.var() + zeros.var()) / 2)


def _variances(values: Vector, treated: Any, ddof: int = 0) -> Vector:
    return np.array([values[treated == group].var(ddof=ddof) for group in (0, 1)])


standardised_gap.alternative(lambda v, t: np.polyfit(t, v, 1)[0] / _variances(v, t).mean() ** 0.5)
standardised_gap.mistake(
    "variance_not_std",
    lambda v, t: _difference(v, t) / _variances(v, t).mean(),
    "You divide by a variance. Take its root, so that the units cancel.",
)
standardised_gap.mistake(
    "spread_of_all_rows",
    lambda v, t: _difference(v, t) / v.std(),
    "You divide by the spread of all the rows together. Use each group's own variance.",
)
standardised_gap.mistake(
    "variances_not_halved",
    lambda v, t: _difference(v, t) / _variances(v, t).sum() ** 0.5,
    "The two variances are added but not halved.",
)
standardised_gap.mistake(
    "stds_averaged",
    lambda v, t: _difference(v, t) / np.sqrt(_variances(v, t)).mean(),
    "You average the standard deviations. Average the variances, and then take the root.",
)
standardised_gap.mistake(
    "n_minus_one",
    lambda v, t: _difference(v, t) / _variances(v, t, 1).mean() ** 0.5,
    "Your variances divide by n − 1. That is common too, but here use NumPy's default.",
)


@function(
    "Check the overlap with statsmodels",
    """Write `overlapping_rows(treated, age)`. Estimate each row's propensity score from its age, by
    logistic regression. Return the number of rows whose score is between 0.1 and 0.9.""",
    inputs=[_study(n, seed)[1:] for seed, n in enumerate([20, 40, 70, 150])],
    starter="""
        import pandas as pd
        import statsmodels.formula.api as smf

        rows = pd.DataFrame({"treated": treated, "age": age})
        fit = smf.logit(..., data=rows).fit(disp=0)
        scores = fit.predict(...)
        inside = ...
        return len(scores[inside])
        """,
    hints=[
        "The target of this regression is the treatment. `predict(rows)` gives probabilities.",
        "`scores.between(0.1, 0.9)` is True for the rows to count.",
    ],
    why="""A score near 0 means that almost nobody of that age is treated, and a score near 1 that
    almost everybody is. Only in between are there rows of both kinds to compare. Limits of 0.1 and
    0.9 are a common choice when the two groups are of similar size.""",
)
def overlapping_rows(treated: Vector, age: Vector) -> int:
    """How many rows have a propensity score between 0.1 and 0.9."""
    import pandas as pd
    import statsmodels.formula.api as smf

    rows = pd.DataFrame({"treated": treated, "age": age})
    scores = smf.logit("treated ~ age", data=rows).fit(disp=0).predict(rows)
    return int(scores.between(0.1, 0.9).sum())


def _log_odds(treated: Vector, age: Vector) -> Vector:
    """Each row's log odds of being treated."""
    import statsmodels.api as sm

    return np.asarray(sm.Logit(treated, sm.add_constant(age)).fit(disp=0).fittedvalues)


def _count_between(values: np.ndarray, low: float = 0.1, high: float = 0.9) -> int:
    return int(np.sum((low < values) & (values < high)))


LIMIT = np.log(0.9 / 0.1)  # the log odds of a probability of 0.9
overlapping_rows.alternative(lambda t, age: _count_between(_log_odds(t, age), -LIMIT, LIMIT))
overlapping_rows.mistake(
    "log_odds",
    lambda t, age: _count_between(_log_odds(t, age)),
    "You count the log odds that are between the limits. `predict` gives probabilities.",
)
overlapping_rows.mistake(
    "no_upper_limit",
    lambda t, age: _count_between(_log_odds(t, age), -LIMIT, np.inf),
    "Your count includes the scores above 0.9. Those rows have few untreated rows like them.",
)
overlapping_rows.mistake(
    "share_not_count",
    lambda t, age: overlapping_rows(t, age) / len(t),
    "This is the share of the rows. Return their number.",
)
overlapping_rows.mistake(
    "least_squares",
    lambda t, age: _count_between(np.polyval(np.polyfit(age, t, 1), age)),
    "These scores come from least squares. Use a logistic regression.",
)
