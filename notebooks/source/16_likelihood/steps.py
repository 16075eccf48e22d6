"""The steps of lab 16b, on visits to the doctor."""

from typing import Any

import numpy as np

from course_lib.practice.labs import Challenge, Fault, Model, Step, Values, Workspace

doctor_moments = Step(
    "Mean and variance",
    """Find the `mean` and the `variance` of the visits. What would you expect of them, if the
    counts came from one Poisson distribution?""",
    makes="mean, variance",
    code="""
    mean, variance = people["visits"].mean(), people["visits"].var()
    print(f"mean {mean:.2f}, variance {variance:.2f}")
    """,
    hints=[
        "A column has a method for each.",
        "They are `mean` and `var`. For a Poisson distribution, the two are equal.",
    ],
    why="Comparing these two is the quickest first look at a count.",
)
doctor_moments.alternative(
    'mean, variance = np.mean(people["visits"]), np.var(people["visits"].to_numpy())', differs=True
)
doctor_moments.mistake(
    "spread_not_variance",
    'mean, variance = people["visits"].mean(), people["visits"].std()',
    "The mean is right, but that is the standard deviation. The variance is its square.",
)
doctor_moments.mistake(
    "median_not_mean",
    'mean, variance = people["visits"].median(), people["visits"].var()',
    "The variance is right, but that is the median. The long tail pulls the mean above it.",
)

OTHERS = "age_years + sex + health + disease_score + C(site)"
FORMULA = f"""formula = ("visits ~ C(plan, Treatment('pays 95%'))"
           " + {OTHERS}")
"""
FIT = FORMULA + "model = smf.poisson(formula, people).fit(disp=0)\n"
FREE = "free = \"C(plan, Treatment('pays 95%'))[T.free]\"\n"

doctor_poisson = Step(
    "Fit a Poisson regression",
    """Model the visits by the plan, age, sex, health, disease score and site, for all of `people`.
    Call the fitted result `model`, and look at its coefficients.""",
    makes="model",
    code=FIT + "print(model.params.round(2))",
    expect=Model(rows="people", target="visits", tolerance=0.01),
    hints=[
        "`smf.poisson` takes a formula and a table, as `smf.ols` does. The card names the columns.",
        "The next step compares free care with paying 95%, so that plan is a useful baseline.",
    ],
    why="""The choice of baseline changes the coefficients and not the predictions. The plans were
    given at random within each site, so the site makes the comparison fair. The other features make
    it more precise.""",
)
doctor_poisson.alternative(f"""
    import statsmodels.api as sm
    model = smf.glm("visits ~ plan + {OTHERS}", people, family=sm.families.Poisson()).fit()
""")
doctor_poisson.mistake(
    "least_squares",
    FORMULA + "model = smf.ols(formula, people).fit()",
    "That is least squares, whose coefficients add. This step asks for a Poisson regression.",
)
doctor_poisson.mistake(
    "category_as_number",
    FIT.replace("C(site)", "site"),
    "Your model takes `site` as a quantity. Its numbers are only names.",
)
doctor_poisson.mistake(
    "missing_features", 'model = smf.poisson("visits ~ plan", people).fit(disp=0)'
)

BY_ALPHABET = f'w = smf.poisson("visits ~ plan + {OTHERS}", people).fit(disp=0).params\n'

doctor_ratio = Step(
    "Free against paying",
    """Find the rate ratio of the plan `free`, compared with `pays 95%`: the factor by which your
    model multiplies a person's visits. Call it `ratio`.""",
    makes="ratio",
    code=FORMULA
    + "coefficients = smf.poisson(formula, people).fit(disp=0).params\n"
    + FREE
    + 'ratio = np.exp(coefficients[free])\nprint(f"{ratio:.2f}")',
    expect=Values(tolerance=0.002),
    hints=[
        "Which plan is your model's baseline? Each coefficient compares a plan with that one.",
        "With `pays 95%` as the baseline, take `np.exp` of the free plan's coefficient.",
    ],
    why="""A coefficient is added inside the exp, so its exp is a rate ratio. With any other
    baseline, take the exp of the difference between the two plans' coefficients.""",
)
doctor_ratio.alternative("""
    one = people.head(1)
    ratio = model.predict(one.assign(plan="free")) / model.predict(one.assign(plan="pays 95%"))
""")
doctor_ratio.mistake(
    "other_baseline",
    BY_ALPHABET + 'ratio = np.exp(w["plan[T.free]"])',
    "That compares free care with the deductible plan, which comes first in the alphabet.",
)
doctor_ratio.mistake(
    "weight_not_factor",
    FREE + "ratio = model.params[free]",
    "That is the coefficient, which is added inside the exp. What turns it into a rate ratio?",
)
doctor_ratio.mistake(
    "other_way_round",
    FREE + "ratio = np.exp(-model.params[free])",
    "That is paying 95% against free care. The step asks for the comparison the other way round.",
)
doctor_ratio.mistake(
    "plain_means",
    """
    means = people.groupby("plan")["visits"].mean()
    ratio = means["free"] / means["pays 95%"]
    """,
    "That is the ratio of the two plans' plain means. Your model holds the other features fixed.",
)

EXPECTED = "expected = model.predict(people)\n"

doctor_dispersion = Step(
    "Measure the overdispersion",
    """Divide each person's squared residual by their predicted visits, and call the mean of these
    `dispersion`. What should it be if the counts have a Poisson distribution?""",
    makes="dispersion",
    code=EXPECTED
    + 'dispersion = ((people["visits"] - expected) ** 2 / expected).mean()\n'
    + 'print(f"{dispersion:.1f}")',
    expect=Values(tolerance=0.005),
    hints=[
        "`model.predict(people)` gives each person's mean, in visits.",
        "Divide row by row, and take the mean last. Poisson counts would give about 1.",
    ],
    why="A Poisson count's variance equals its mean, so each of these ratios should average 1.",
)
doctor_dispersion.alternative("dispersion = (model.resid_pearson**2).sum() / model.df_resid")
doctor_dispersion.mistake(
    "means_divided",
    EXPECTED + 'dispersion = ((people["visits"] - expected) ** 2).mean() / expected.mean()',
    "You divided one mean by another. Divide for each person first, and then take the mean.",
)
doctor_dispersion.mistake(
    "logs_as_predictions",
    'dispersion = ((people["visits"] - model.fittedvalues) ** 2 / model.fittedvalues).mean()',
    "This model's `fittedvalues` are the sums inside the exp. `predict` gives visits.",
)

ROBUST = FORMULA + 'robust = smf.poisson(formula, people).fit(disp=0, cov_type="HC3")\n' + FREE

doctor_interval = Step(
    "A robust interval",
    """Find a 95% confidence interval for `ratio` that does not rely on the Poisson spread. Call its
    ends `low` and `high`.""",
    makes="low, high",
    code=ROBUST
    + 'low, high = np.exp(robust.conf_int().loc[free])\nprint(f"{low:.2f} to {high:.2f}")',
    expect=Values(tolerance=0.04),  # wide enough for a bootstrap, or for scaling by the dispersion
    hints=[
        'Fit again with robust errors, `cov_type="HC3"`, and with `pays 95%` as the baseline.',
        "`conf_int()` gives the ends for each coefficient. Apply `np.exp` to both ends.",
    ],
    why="""Robust errors measure the spread from the residuals, and do not assume that the
    variance equals the mean. The coefficients stay as they were.""",
)


@doctor_interval.rule
def _(answer: Any, lab: Workspace) -> None:
    low, high = np.ravel(answer)
    if abs(np.sqrt(low * high) / lab("ratio") - 1) > 0.025:
        message = "This interval is not centred on `ratio`. Does its model have step 2's features?"
        raise Fault("other_model", message)


doctor_interval.alternative(
    ROBUST.replace('cov_type="HC3"', "")
    + "reach = 1.96 * robust.bse[free] * np.sqrt(dispersion)\n"
    + "low, high = np.exp(robust.params[free] + np.array([-reach, reach]))"
)
doctor_interval.alternative("""
    from sklearn.linear_model import PoissonRegressor

    X = pd.get_dummies(people.astype({"site": str}), drop_first=True)
    X = X.drop(columns=["visits", "family_size", "income_usd"])
    ratios = []
    for seed in range(200):
        rows = X.sample(frac=1, replace=True, random_state=seed)
        fit = PoissonRegressor(alpha=0, solver="newton-cholesky")
        w = pd.Series(fit.fit(rows, people["visits"][rows.index]).coef_, X.columns)
        ratios.append(np.exp(w["plan_free"] - w["plan_pays 95%"]))
    low, high = np.percentile(ratios, [2.5, 97.5])
""")
doctor_interval.mistake(
    "poisson_errors",
    FREE + "low, high = np.exp(model.conf_int().loc[free])",
    "That is the Poisson's own interval, which assumes a dispersion of 1. Ask for robust errors.",
)
doctor_interval.mistake(
    "other_baseline",
    ROBUST.replace("pays 95%", "deductible") + "low, high = np.exp(robust.conf_int().loc[free])",
    "That interval compares free care with the deductible plan. Make `pays 95%` the baseline.",
)
doctor_interval.mistake(
    "other_model",
    ROBUST.replace(" + C(site)", "") + "low, high = np.exp(robust.conf_int().loc[free])",
    "That interval comes from a model without the site. Use the features of step 2.",
)
doctor_interval.mistake(
    "ends_in_logs",
    ROBUST + "low, high = robust.conf_int().loc[free]",
    "That is the right interval for the coefficient. Now turn each end into a rate ratio.",
)

SCORES = 'scores = pd.DataFrame({"disease_score": [0, 30]})\n'
EDGE = 'smf.quantreg("visits ~ disease_score", people).fit(q=0.9)'

doctor_quantile = Step(
    "The most frequent visitors",
    """Fit a line for the 0.9 quantile of the visits, with the disease score as its only feature.
    Predict for scores of 0 and 30, and call the two predictions `busy`.""",
    makes="busy",
    code=SCORES
    + """edge = QuantileRegressor(quantile=0.9, alpha=0)
busy = edge.fit(people[["disease_score"]], people["visits"]).predict(scores)
print(busy.round(1))""",
    expect=Values(tolerance=0.01),
    hints=[
        "Lesson 16 fitted such lines to the prices of houses.",
        "`QuantileRegressor` needs the `quantile`, and `alpha=0` to turn its penalty off.",
    ],
    why="The pinball loss puts the line where a tenth of the people lie above it.",
)
doctor_quantile.alternative(f"{SCORES}busy = {EDGE}.predict(scores)")
doctor_quantile.mistake(
    "penalty_left_on",
    SCORES
    + """edge = QuantileRegressor(quantile=0.9)
busy = edge.fit(people[["disease_score"]], people["visits"]).predict(scores)""",
    "`QuantileRegressor` has a penalty unless you turn it off, and it has flattened your line.",
)
doctor_quantile.mistake(
    "mean_not_quantile",
    SCORES + 'busy = smf.ols("visits ~ disease_score", people).fit().predict(scores)',
    "That is the least-squares line, which follows the mean. Which loss finds a quantile?",
)

NEW = 'new_people = pd.read_csv(datasets.path("doctor_visits_new"))\n'
BY_POISSON = NEW + "visits = model.predict(new_people)"
BY_CONSTANT = NEW + 'visits = np.full(len(new_people), people["visits"].median())'
BY_MEDIAN = f"""{NEW}
middle = smf.quantreg("visits ~ plan + age_years + sex + health + disease_score", people).fit(q=0.5)
visits = middle.predict(new_people)
"""

doctor_challenge = Challenge(
    "Predict the visits",
    """Predict the visits of each person in `"doctor_visits_new"`, in the file's order, and call the
    predictions `visits`. The score is the mean absolute error. To pass, reach all three
    marks.""",
    makes="visits",
    code=BY_MEDIAN,
    rows="doctor_visits_new",
    score="MAE",
    to_pass=3,
    marks={
        "The Poisson model": BY_POISSON,
        "One well-chosen number for everybody": BY_CONSTANT,
        "A model with the right loss": BY_MEDIAN,
    },
    hints=[
        "Which summary of a skewed column has the least absolute error: its mean or its median?",
        """Fit the 0.5 quantile, with features from step 2. `smf.quantreg(formula, people)` takes
        a formula, and its `fit` takes `q=0.5`.""",
    ],
    why="""The absolute error is least at the median, and most people make fewer visits than the
    mean. An insurer adding up its costs would want the mean, and the Poisson model. Choose the loss
    to suit the question.""",
)
doctor_challenge.alternative(BY_MEDIAN.replace("plan +", "plan + family_size + C(site) +"))
doctor_challenge.mistake("below_the_mark", BY_POISSON)
doctor_challenge.mistake("wrong_length", "visits = model.predict(people)")
