"""The steps of lab 15b, on giving up smoking."""

from typing import Any

from course_lib.practice.labs import Challenge, Expect, Fault, Plot, Step, Table, Values, Workspace
from course_lib.practice.labs.faults import named, wrong_kind

NUMBERS = ["age_years", "cigarettes_a_day", "years_smoked", "start_weight_kg"]
BEFORE = [*NUMBERS, "sex", "education", "exercise"]
AFTER = ["end_weight_kg", "cigarettes_change", "blood_pressure", "died"]

quit_raw_gap = Step(
    "Compare the two groups",
    """Set `raw_gap` to how much more weight the quitters gained, on average, than those who kept
    smoking.""",
    makes="raw_gap",
    code="""
    gains = people.groupby("quit")["gain_kg"].mean()
    raw_gap = gains[1] - gains[0]
    """,
    hints=["You need the mean of `gain_kg` in each group.", "Subtract group 0's from group 1's."],
    why="The coefficient of `quit` in the formula `gain_kg ~ quit` is the same number.",
)
quit_raw_gap.alternative('raw_gap = smf.ols("gain_kg ~ quit", data=people).fit().params["quit"]')
quit_raw_gap.mistake(
    "no_comparison",
    'raw_gap = people.loc[people["quit"] == 1, "gain_kg"].mean()',
    "That is the quitters' own gain. The others gained weight over those years too.",
)
quit_raw_gap.mistake(
    "wrong_outcome",
    'raw_gap = people.groupby("quit")["end_weight_kg"].mean().diff().iloc[1]',
    "That is the difference in their final weights. The quitters were heavier at the start too.",
)
quit_raw_gap.mistake(
    "dropped_too_many",
    'raw_gap = people.dropna().groupby("quit")["gain_kg"].mean().diff().iloc[1]',
    "You dropped people with a missing value in any column. Here only the gain matters.",
)

quit_balance = Step(
    "A balance table",
    """Make a table called `balance`, with a row for each value of `quit`, that holds the means of
    `age_years`, `cigarettes_a_day`, `years_smoked` and `start_weight_kg`.""",
    makes="balance",
    code=f"""
    columns = {NUMBERS}
    balance = people.groupby("quit")[columns].mean()
    balance.round(1)
    """.replace("'", '"'),
    expect=Table(extra=True),
    hints=[
        "Group the people by `quit`.",
        "Pick the four columns with a list, then take `.mean()`.",
    ],
    why="After a lottery the two rows would be nearly alike. Here people chose their own group.",
)
quit_balance.alternative(f'balance = people.pivot_table({NUMBERS}, index="quit").round(2)')
quit_balance.alternative(
    f'balance = people.dropna(subset="gain_kg").groupby("quit")[{NUMBERS}].mean()', differs=True
)
quit_balance.mistake(
    "medians",
    f'balance = people.groupby("quit")[{NUMBERS}].median()',
    "These are medians. The step asks for means.",
)
quit_balance.mistake(
    "dropped_too_many",
    f'balance = people.dropna().groupby("quit")[{NUMBERS}].mean()',
    "You dropped people with a missing value in any column. These four columns have none.",
)

MEANS = 'by_age = people.groupby("age_years")["gain_kg"].mean().dropna()'
quit_age_plot = Step(
    "Gain against age",
    """Work out the mean gain at each age, and draw those means as points against age, with both
    axes labelled.""",
    makes="ax",
    code=f"""
    {MEANS}
    fig, ax = plt.subplots()
    ax.scatter(by_age.index, by_age)
    ax.set(xlabel="Age at the first visit (years)", ylabel="Mean gain (kg)")
    """,
    setup=MEANS,
    expect=Plot(points="by_age.index, by_age"),
    hints=["Group by `age_years`, and take the mean of `gain_kg`.", "The ages are the index."],
    why="Single people vary so much that the trend is far easier to see in the means.",
)
quit_age_plot.alternative(f'{MEANS}\nax = by_age.plot(style="o", ylabel="Gain (kg)")')
quit_age_plot.mistake("unlabelled", f"{MEANS}\nax = plt.scatter(by_age.index, by_age)")
quit_age_plot.mistake(
    "axes_swapped", f'{MEANS}\nax = by_age.reset_index().plot.scatter("gain_kg", "age_years")'
)

quit_choose = Step(
    "Choose what to adjust for",
    """Go through the card, and set `adjust_for` to a list of the names of the columns that you will
    hold fixed, to estimate the total effect of quitting on `gain_kg`.""",
    makes="adjust_for",
    code="""
    adjust_for = ["age_years", "sex", "education", "exercise",
                  "cigarettes_a_day", "years_smoked", "start_weight_kg"]
    """,
    expect=Expect(),
    hints=[
        "Sort the columns into those measured before anyone quit, and those measured afterwards.",
        "Keep whatever came before and could affect both quitting and weight. Leave out the rest.",
    ],
    why="""Everything from the first visit came before the quitting, and could affect both it and
    the gain. Everything from 1982 or later may have been changed by quitting or by the gain, so it
    is a possible mediator or collider.""",
)


@quit_choose.rule
def _(answer: Any, lab: Workspace) -> None:
    if isinstance(answer, str) or not hasattr(answer, "__iter__"):
        raise wrong_kind(answer, "a list of names")
    chosen = [str(name) for name in answer]
    if unknown := [name for name in chosen if name not in lab("people")]:
        raise Fault("unknown_column", f"The table has no column called {named(unknown)}.")
    if own := [name for name in chosen if name in ("quit", "gain_kg")]:
        message = f"Leave out {named(own)}: the list is for what is neither treatment nor outcome."
        raise Fault("treatment_or_outcome", message)
    if late := [name for name in chosen if name in AFTER]:
        message = (
            f"Look up when the study recorded {named(late)}. Could quitting have changed that?"
        )
        raise Fault("after_treatment", message)
    if missing := [
        n for n in ("age_years", "cigarettes_a_day", "start_weight_kg") if n not in chosen
    ]:
        message = f"Your balance table shows that the groups differed in {named(missing)}"
        raise Fault("confounder_left_out", f"{message} from the start. Could that affect the gain?")


quit_choose.alternative(f"adjust_for = {NUMBERS}")
quit_choose.mistake("after_treatment", f"adjust_for = {[*BEFORE, 'blood_pressure']}")
quit_choose.mistake("confounder_left_out", 'adjust_for = ["sex", "education"]')
quit_choose.mistake("treatment_or_outcome", f"adjust_for = {['quit', *BEFORE]}")

ADJUSTED = """
    formula = "gain_kg ~ quit + " + " + ".join(adjust_for)
    fit = smf.ols(formula, data=people).fit(cov_type="HC3")
    adjusted = [fit.params["quit"], *fit.conf_int().loc["quit"]]
    """
quit_adjusted = Step(
    "Estimate the effect",
    """Fit the gain to `quit` and your columns, as they are, with robust errors. Set `adjusted` to a
    list of three numbers: the coefficient of `quit`, and the low and high ends of its 95%
    interval.""",
    makes="adjusted",
    code=ADJUSTED,
    using="adjust_for",
    expect=Values(tolerance=0.005),
    hints=[
        '`" + ".join(adjust_for)` makes the rest of the formula.',
        'Fit with `cov_type="HC3"`, then read the row `quit` of `params` and of `conf_int()`.',
    ],
    why="Only the coefficient of `quit` is meant as an effect. The other columns are held fixed.",
)
quit_adjusted.alternative(ADJUSTED.replace('"HC3"', '"HC1", use_t=True'))
quit_adjusted.mistake(
    "plain_errors",
    ADJUSTED.replace('cov_type="HC3"', ""),
    "The coefficient is right, but the interval comes from plain errors. Ask for robust ones.",
)
quit_adjusted.mistake(
    "not_adjusted",
    ADJUSTED.replace("smf.ols(formula", 'smf.ols("gain_kg ~ quit"'),
    "That is the unadjusted difference again. Put your columns into the formula.",
)
quit_adjusted.mistake(
    "dropped_too_many",
    ADJUSTED.replace("data=people", "data=people.dropna()"),
    "You dropped people with a missing value in any column. The formula drops enough.",
)

PROPENSITY = """
    who_quits = "quit ~ " + " + ".join(adjust_for)
    propensity = smf.logit(who_quits, data=people).fit(disp=0).predict(people)
    """
quit_overlap = Step(
    "Check the overlap",
    """Use `smf.logit` and your columns to estimate each person's probability of quitting. Set
    `propensity` to these scores, one for each row of `people`. Then look at the lowest and the
    highest score in each group.""",
    makes="propensity",
    code=PROPENSITY + 'propensity.groupby(people["quit"]).agg(["min", "max"]).round(2)',
    using="adjust_for",
    hints=[
        "The target of this model is `quit`, and the features are the columns in `adjust_for`.",
        "Fit with `disp=0`. Then `predict(people)` gives the probabilities.",
    ],
    why="""If some quitters had scores far above those of everyone who kept smoking, there would be
    nobody to compare them with. The regression would have to extrapolate.""",
)
quit_overlap.alternative(PROPENSITY.replace("predict(people)", "predict()"))
quit_overlap.mistake(
    "log_odds",
    PROPENSITY.replace("predict(people)", "fittedvalues"),
    "These are log odds. `predict` gives probabilities.",
)
quit_overlap.mistake(
    "least_squares",
    PROPENSITY.replace("smf.logit", "smf.ols").replace("disp=0", ""),
    "These scores come from least squares. Use a logistic regression.",
)
quit_overlap.mistake(
    "outcome_included",
    PROPENSITY.replace("quit ~ ", "quit ~ gain_kg + "),
    "This model uses the gain. A propensity score uses only what came before the treatment.",
)

DEATHS = """
    death_gaps = [smf.ols(formula, data=people).fit().params["quit"]
                  for formula in ["died ~ quit", "died ~ quit + age_years"]]
    """
quit_deaths = Step(
    "Another outcome",
    """Fit `died` by least squares, on all the people. Set `death_gaps` to two numbers:
    the coefficient of `quit` alone, and its coefficient adjusted for age.""",
    makes="death_gaps",
    code=DEATHS,
    expect=Values(tolerance=0.01),
    hints=["Fit two formulas, each with `died` on the left.", 'Take `params["quit"]` from each.'],
    why="""Logistic regression would give these in log odds. Least squares gives a difference in
    shares, which is easier to read.""",
)
quit_deaths.alternative("""
    from sklearn.linear_model import LinearRegression
    death_gaps = tuple(LinearRegression().fit(people[names], people["died"]).coef_[0]
                       for names in (["quit"], ["quit", "age_years"]))
""")
quit_deaths.mistake(
    "log_odds",
    DEATHS.replace("smf.ols", "smf.logit").replace("fit()", "fit(disp=0)"),
    "These are log odds, from a logistic regression. Least squares gives a difference in shares.",
)
quit_deaths.mistake(
    "dropped_too_many",
    DEATHS.replace("data=people", 'data=people.dropna(subset="gain_kg")'),
    "You left out the people who were not weighed. Whether they died is known, so keep them.",
)

RISK = """
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    words = ["sex", "education", "exercise"]
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    columns = make_column_transformer((OneHotEncoder(), words), remainder=numbers)
    risk = make_pipeline(columns, LogisticRegression())
    risk.fit(people.drop(columns="died"), people["died"])
    predictions = risk.predict_proba(new_people)[:, 1]
    """
BY_AGE = 'predictions = smf.logit("died ~ age_years", data=people).fit(disp=0).predict(new_people)'
quit_challenge = Challenge(
    "Who is at risk?",
    """Set `predictions` to the probability of dying by 1992 for each row of `new_people`, in order.
    They are scored by log loss, so lower is better. To pass, reach the mark called
    "A fair model".""",
    makes="predictions",
    code=RISK,
    rows="smokers_new",
    score="log loss",
    marks={
        "The same chance for all": 'predictions = np.full(len(new_people), people["died"].mean())',
        "A fair model": BY_AGE,
        "A good model": RISK,
    },
    hints=[
        "Start with a logistic regression on the one column that matters most.",
        "Then use every column, in a pipeline that fills the missing values and marks them.",
    ],
    why="""The good model uses the very columns that step 4 ruled out. They are known in 1982, and
    that is all that a prediction asks. Its coefficient for `quit` is not an effect, and it would
    mislead a patient.""",
)
quit_challenge.alternative(BY_AGE.replace("age_years", "age_years + sex + quit"))
quit_challenge.mistake("gaps", BY_AGE.replace("age_years", "age_years + blood_pressure"))
quit_challenge.mistake("not_probabilities", f"{BY_AGE} > 0.5")
