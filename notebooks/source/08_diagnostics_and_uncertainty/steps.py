"""The steps of lab 08b, on intervals for Engel's food budgets."""

from course_lib.practice.labs import Challenge, Model, Plot, Step, Values

LINE = 'smf.ols("food_francs ~ income_francs", data=budgets)'
LOGS = 'smf.ols("np.log(food_francs) ~ np.log(income_francs)", data=budgets)'
WITH_ERRORS = Model(rows="budgets", target="food_francs", errors=True)
EITHER_TABLE = Values(tolerance=0.003)  # normal and t quantiles differ by less

sure_fit = Step(
    "Fit with statsmodels",
    "Fit spending on food against income, and call the result `line`. Print its weights.",
    makes="line",
    code=f"""
    line = {LINE}.fit()
    print(line.params.round(3))
    """,
    expect=WITH_ERRORS,
    hints=[
        "The formula is a string that uses the columns' names, with the target on the left.",
        "`smf.ols(formula, data=budgets)` only describes the model. End with `.fit()`.",
    ],
    why="These are lab 2b's weights. The least-squares line is the same in any library.",
)
sure_fit.alternative(
    'line = sm.OLS(budgets["food_francs"], sm.add_constant(budgets["income_francs"])).fit()'
)
sure_fit.mistake("not_fitted", f"line = {LINE}")
sure_fit.mistake(
    "roles_swapped",
    'line = smf.ols("income_francs ~ food_francs", budgets).fit()',
    "Your model predicts income from food. In a formula, the target goes on the left of the `~`.",
)
sure_fit.mistake(
    "no_intercept", 'line = sm.OLS(budgets["food_francs"], budgets["income_francs"]).fit()'
)

sure_usual = Step(
    "Get the slope's interval",
    "Call the two ends of the slope's 95% confidence interval `usual`, and print them.",
    makes="usual",
    code="""
    usual = line.conf_int().loc["income_francs"]
    print(usual.round(3).tolist())
    """,
    expect=EITHER_TABLE,
    hints=[
        "`line.conf_int()` has a row for each weight.",
        "The slope's row is labelled with its feature's name.",
    ],
    why="It is the slope, give or take about two standard errors.",
)
sure_usual.alternative("usual = line.params.iloc[1] + np.array([-2, 2]) * line.bse.iloc[1]")
sure_usual.mistake(
    "intercept",
    "usual = line.conf_int().iloc[0]",
    "That is the intercept's interval. The slope's is in the other row.",
)
sure_usual.mistake(
    "one_error",
    "usual = line.params.iloc[1] + np.array([-1, 1]) * line.bse.iloc[1]",
    "That is one standard error each way, which covers only about 68%. Use `conf_int`.",
)
sure_usual.mistake(
    "column",
    "usual = line.conf_int()[1]",
    "That column holds the high ends of both weights' intervals. Pick a row, with `.loc`.",
)
sure_usual.mistake(
    "five_per_cent",
    "usual = line.conf_int(0.95).iloc[1]",
    "That is a 5% interval. `conf_int` takes the share to leave *out*, and gives 95% by default.",
)

sure_qq = Step(
    "Draw a Q-Q plot",
    """Draw the Q-Q plot of the residuals of `line`, with both axes labelled. Where do the points
    stray from its guide line?""",
    makes="ax",
    code="""
    fig, ax = plt.subplots()
    sm.qqplot(line.resid, line="s", ax=ax)
    """,
    expect=Plot(quantiles="line.resid"),
    hints=["The residuals are `line.resid`.", "Make the axes first, and pass them as `ax=ax`."],
    why="It sets the sorted residuals against sorted normal values. Normal noise gives a line.",
)
sure_qq.alternative("""
    from scipy import stats
    fig, ax = plt.subplots()
    stats.probplot(line.resid / line.resid.std(), plot=ax)
""")
sure_qq.mistake(
    "other_values",
    'ax = sm.qqplot(budgets["food_francs"])',
    "This is a Q-Q plot, but not of your line's residuals. The assumption is about those.",
)
sure_qq.mistake("not_quantiles", "ax = plt.scatter(line.fittedvalues, line.resid)")
sure_qq.mistake("no_guide", 'ax = sm.qqplot(line.resid, line="45")')

sure_robust = Step(
    "Get a robust interval",
    """Find the slope's 95% interval with HC3 standard errors. Call its two ends `robust`, and
    compare them with `usual`.""",
    makes="robust",
    code=f"""
    robust_line = {LINE}.fit(cov_type="HC3")
    robust = robust_line.conf_int().loc["income_francs"]
    print(robust.round(3).tolist())
    """,
    expect=EITHER_TABLE,
    hints=[
        "The kind of standard error is a setting of `fit`, so fit again under a new name.",
        'Pass `cov_type="HC3"`, and then do as in step 2.',
    ],
    why="HC3 uses each row's own squared residual, enlarged for the rows with high leverage.",
)
sure_robust.alternative('robust = line.get_robustcov_results("HC3").conf_int()[1]')
sure_robust.mistake(
    "usual_errors",
    "robust = line.conf_int().iloc[1]",
    'That is the usual interval again. Take it from a fit with `cov_type="HC3"`.',
)
sure_robust.mistake(
    "other_version",
    f'robust = {LINE}.fit(cov_type="HC1").conf_int().iloc[1]',
    "That is an older robust version, which is too narrow when a row has high leverage. Use HC3.",
)

sure_logs = Step(
    "Fit in logarithms",
    """Fit the logarithm of food against the logarithm of income, with `np.log`. Call the result
    `logs`, and read its slope aloud.""",
    makes="logs",
    code=f"""
    logs = {LOGS}.fit()
    print(logs.params.round(3))
    """,
    expect=Model(rows="budgets", target="food_francs"),
    hints=["Only the formula changes.", "Wrap each of its two names in `np.log(...)`."],
    why="The slope is the percentage more that goes on food, for 1% more income.",
)
sure_logs.alternative("""
    logged = np.log(budgets).set_axis(["log_income", "log_food"], axis=1)
    logs = smf.ols("log_food ~ log_income", logged).fit(cov_type="HC3")
""")
sure_logs.mistake(
    "target_only",
    'logs = smf.ols("np.log(food_francs) ~ income_francs", budgets).fit()',
    "You took the logarithm of food, but not of income. We want both.",
)
sure_logs.mistake(
    "feature_only",
    'logs = smf.ols("food_francs ~ np.log(income_francs)", budgets).fit()',
    "You took the logarithm of income, but not of food. It is the target whose spread grows.",
)
sure_logs.mistake(
    "other_base",
    f"logs = {LOGS.replace('np.log', 'np.log2')}.fit()",
    "Another base gives the same slope, but the next steps assume `np.log`, which `np.exp` undoes.",
)

sure_residuals = Step(
    "See whether it worked",
    """Plot the new model's residuals against its fitted values, with a line at zero. Label both
    axes.""",
    makes="ax",
    code="""
    fig, ax = plt.subplots()
    ax.scatter(logs.fittedvalues, logs.resid, s=10)
    ax.axhline(0, color="black")
    ax.set(xlabel="Fitted logarithm of food spending", ylabel="Residual")
    """,
    expect=Plot(points="logs.fittedvalues, logs.resid", level=0, words=("fitted", "residual")),
    hints=[
        "The two columns are `logs.fittedvalues` and `logs.resid`.",
        "`ax.axhline(0)` draws the line. Label both axes.",
    ],
    why="The assumptions are about the scale on which the model was fitted, so we look there.",
)
sure_residuals.alternative("""
    made = logs.predict(budgets)
    table = pd.DataFrame({"fitted": made, "residual": np.log(budgets["food_francs"]) - made})
    ax = table.plot.scatter("fitted", "residual")
    ax.axhline()
""")
sure_residuals.mistake("axes_swapped", "ax = plt.scatter(logs.resid, logs.fittedvalues)")
sure_residuals.mistake(
    "wrong_vertical",
    'ax = plt.scatter(logs.fittedvalues, budgets["food_francs"] - logs.fittedvalues)',
    "The fitted values are right, but the heights are not this model's residuals, `logs.resid`.",
)
sure_residuals.mistake(
    "wrong_horizontal",
    "ax = plt.scatter(np.exp(logs.fittedvalues), logs.resid)",
    "The residuals are right. Across, put `logs.fittedvalues` as they are, still in logarithms.",
)

FRAME = 'get_prediction(pd.DataFrame({"income_francs": [500]})).summary_frame()'

sure_family = Step(
    "Predict for one family",
    """A family has an income of 500 francs. From `logs`, find the 95% prediction interval for its
    spending on food, *in francs*. Call the two ends `family`.""",
    makes="family",
    code=f"""
    frame = logs.{FRAME}
    family = np.exp(frame.loc[0, ["obs_ci_lower", "obs_ci_upper"]])
    print(family.round().tolist())
    """,
    expect=Values(tolerance=0.003),
    hints=[
        "Give the income in francs. The formula takes its logarithm for you.",
        "You want the two `obs_ci` columns, and `np.exp` to bring them back to francs.",
    ],
    why="""If the logarithm lies between two numbers 95% of the time, the spending lies between
    their exponentials just as often.""",
)
sure_family.alternative(
    'family = np.exp(logs.get_prediction({"income_francs": [500]}).conf_int(obs=True))'
)
sure_family.mistake("log_not_undone", f"family = logs.{FRAME}.iloc[0, -2:]")
sure_family.mistake(
    "interval_for_the_mean",
    f"family = np.exp(logs.{FRAME}.iloc[0, 2:4])",
    "That is the interval for the middle of all such families. One family needs `obs_ci`.",
)
sure_family.mistake(
    "first_model",
    f"family = line.{FRAME}.iloc[0, -2:]",
    "That comes from `line`, which gives every family the same spread. Use `logs`.",
)
sure_family.alternative(f"family = np.exp(logs.{FRAME}.round(2).iloc[0, -2:])", differs=True)
sure_family.mistake(
    "logs_for_the_mean",
    f"family = logs.{FRAME}.iloc[0, 2:4]",
    "That is for the middle of all such families, and in logarithms. Take `np.exp` of `obs_ci`.",
)
sure_family.mistake(
    "logged_twice",
    f"family = np.exp(logs.{FRAME.replace('500', 'np.log(500)')}.iloc[0, -2:])",
    "The formula takes the logarithm of the income for you. Give it the 500 francs as they are.",
)
sure_family.mistake(
    "other_base",
    f"family = 10 ** logs.{FRAME}.iloc[0, -2:]",
    "A power of 10 undoes `np.log10`. For `np.log`, use `np.exp`.",
)

BOTH_LOGS = """
repaired = smf.ols("np.log(food) ~ np.log(spending) + np.log(people)", data=spain).fit()
predicted = np.exp(repaired.predict(new_homes))
"""
STRAIGHT = 'smf.ols("food ~ spending + people", spain).fit().predict(new_homes)'

sure_challenge = Challenge(
    "Spain, 1980",
    """Learn from `spain`, and predict `food` for every row of `new_homes`, in order. Call the
    predictions `predicted`. The score is the mean absolute error. Reach two of the three marks to
    pass, which takes more than one feature. For the third, let residual plots guide you. Bring
    only your best model here.""",
    makes="predicted",
    code=BOTH_LOGS,
    rows="spanish_budgets_new",
    score="MAE",
    marks={
        "Always the median": 'predicted = np.full(len(new_homes), spain["food"].median())',
        "A plain model of spending and people": f"predicted = {STRAIGHT}",
        "The same, repaired": BOTH_LOGS,
    },
    hints=[
        "Engel's table did not say how many mouths there were to feed. This one does.",
        "Try logarithms of the target and of the features, and remember to undo the target's.",
    ],
    why="""These data are heteroscedastic too. Undoing the logarithm gives about the median
    spending of such a household, and the median is just what the absolute error rewards.""",
)
sure_challenge.alternative(f"predicted = {STRAIGHT}")
sure_challenge.mistake("log_not_undone", BOTH_LOGS.replace("np.exp", ""))
sure_challenge.mistake("below_the_mark", f"predicted = {STRAIGHT.replace(' + people', '')}")
sure_challenge.mistake(
    "spending_alone",
    BOTH_LOGS.replace(" + np.log(people)", ""),
    """That is Engel's model, rightly repaired, but it falls short of the second mark. This table
    knows more about each household than his did: look at its card.""",
)
