"""The steps of lab 02b, on Engel's food budgets."""

from course_lib.practice.labs import Model, Plot, Step

POINTS = 'budgets["income_francs"], budgets["food_francs"]'
LABELS = 'ax.set(xlabel="Income (francs a year)", ylabel="Food (francs a year)")'

engel_read = Step(
    "Read the file",
    """Read the dataset `"engel"` into a DataFrame called `budgets`.""",
    makes="budgets",
    code='budgets = pd.read_csv(datasets.path("engel"))',
    hints=[
        '`datasets.path("engel")` says where the file is, but does not read it.',
        "Hand that path to `pd.read_csv`, as the example does for the cars.",
    ],
    why="`read_csv` takes the names of the columns from the file's first line.",
)
engel_read.alternative('budgets = pd.read_table(datasets.path("engel"), sep=",")')
engel_read.mistake("wrong_kind", 'budgets = datasets.path("engel")')
engel_read.mistake(
    "head_only",
    'budgets = pd.read_csv(datasets.path("engel")).head()',
    "You kept only the first five rows. `head` is for a look; store the whole table.",
)
engel_read.mistake(
    "other_file",
    'budgets = pd.read_csv(datasets.path("cars"))',
    'These are the cars. The families are in the dataset `"engel"`.',
)

engel_scatter = Step(
    "Plot the families",
    """We want to predict spending on food from income. Make a new figure with
    `fig, ax = plt.subplots()`. Draw a point for each family with `ax.scatter`, and label both
    axes.""",
    makes="ax",
    code=f"""
    fig, ax = plt.subplots()
    ax.scatter({POINTS}, s=10)
    {LABELS}
    """,
    expect=Plot(points=POINTS, words=("income", "food")),
    hints=[
        "Copy the cell that draws the cars. The card above gives the names of the columns.",
        "Income is what we know, so it goes across, and comes first in `ax.scatter`.",
    ],
    why="Income is the feature, so it goes across. Food is the target, so it goes up.",
)
engel_scatter.alternative('ax = budgets.plot.scatter("income_francs", "food_francs")')
engel_scatter.mistake("axes_swapped", 'ax = budgets.plot.scatter("food_francs", "income_francs")')
engel_scatter.mistake("unlabelled", f"ax = plt.scatter({POINTS})")
engel_scatter.mistake("joined", f"ax = plt.plot({POINTS})")

engel_fit = Step(
    "Fit the line",
    """Fit a `LinearRegression` that predicts food from income, and call it `model`. Print its
    intercept and slope, and say the slope aloud with its units.""",
    makes="model",
    code="""
    model = LinearRegression().fit(budgets[["income_francs"]], budgets["food_francs"])
    print(f"intercept {model.intercept_:.1f}, slope {model.coef_[0]:.3f}")
    """,
    expect=Model(rows="budgets", target="food_francs"),
    hints=[
        "`fit` takes the features first, and then the target.",
        'The features are a table, `budgets[["income_francs"]]`, and the target is one column.',
    ],
    why="""`fit` finds the least-squares line of lesson 2, and keeps it in `intercept_` and `coef_`.
    The slope is in francs of food for each franc of income.""",
)
engel_fit.alternative("""
    import statsmodels.formula.api as smf
    model = smf.ols("food_francs ~ income_francs", budgets).fit()
""")
engel_fit.mistake("not_fitted", "model = LinearRegression()")
engel_fit.mistake(
    "roles_swapped",
    'model = LinearRegression().fit(budgets[["food_francs"]], budgets["income_francs"])',
)
engel_fit.mistake(
    "target_in_features", 'model = LinearRegression().fit(budgets, budgets["food_francs"])'
)

engel_line = Step(
    "Draw the line",
    "Plot the families again, with your model's line over them. Label both axes.",
    makes="ax",
    code=f"""
    ends = pd.DataFrame({{"income_francs": [350, 5000]}})

    fig, ax = plt.subplots()
    ax.scatter({POINTS}, s=10)
    ax.plot(ends["income_francs"], model.predict(ends), color="black")
    {LABELS}
    """,
    expect=Plot(
        points=POINTS,
        curve="lambda x: model.intercept_ + model.coef_[0] * x",
        words=("income", "food"),
    ),
    hints=[
        "Copy your plot from step 2. The line needs a low income and a high one.",
        """Put the two incomes in a DataFrame whose column is `"income_francs"`. Then give
        `ax.plot` that column, and the model's predictions for that table.""",
    ],
    why="To draw a model, ask it for predictions and join them. That works for curves too.",
)
engel_line.alternative("""
    ax = budgets.plot.scatter("income_francs", "food_francs")
    ax.axline((0, model.intercept_), slope=model.coef_[0])
""")
engel_line.mistake("no_curve", 'ax = budgets.plot.scatter("income_francs", "food_francs")')
engel_line.mistake(
    "wrong_curve",
    """
    ax = budgets.plot.scatter("income_francs", "food_francs")
    ax.plot(budgets["income_francs"], model.coef_[0] * budgets["income_francs"])
    """,
)

RESIDUALS = 'budgets["food_francs"] - model.predict(budgets[["income_francs"]])'

engel_residuals = Step(
    "Plot the residuals",
    """Plot each family's residual against its income, with a horizontal line at zero. Label both
    axes.""",
    makes="ax",
    code=f"""
    residuals = {RESIDUALS}

    fig, ax = plt.subplots()
    ax.scatter(budgets["income_francs"], residuals, s=10)
    ax.axhline(0, color="black")
    ax.set(xlabel="Income (francs a year)", ylabel="Residual (francs a year)")
    """,
    expect=Plot(
        points=f'budgets["income_francs"], {RESIDUALS}', level=0, words=("income", "residual")
    ),
    hints=[
        "A residual is what the family really spent, minus what the model predicts for it.",
        '`model.predict(budgets[["income_francs"]])` gives a prediction for every family.',
    ],
    why="With the line taken away, the plot can spend all its height on the misses.",
)
engel_residuals.alternative(f"""
    ax = budgets.assign(miss={RESIDUALS}).plot.scatter("income_francs", "miss")
    ax.plot([0, 5000], [0, 0])
""")
engel_residuals.mistake(
    "upside_down",
    f'ax = plt.scatter(budgets["income_francs"], -({RESIDUALS}))',
    "Your picture is upside down. A residual is the actual value minus the prediction.",
)
engel_residuals.mistake("no_level", f'ax = plt.scatter(budgets["income_francs"], {RESIDUALS})')

INCOMES = 'families = pd.DataFrame({"income_francs": [200, 500, 1000, 2000]})'

engel_shares = Step(
    "Predict the share spent on food",
    """Four families have incomes of 200, 500, 1,000 and 2,000 francs. Predict what each spends on
    food, and divide by its income. Call the four fractions `shares`, and print them. Do you
    believe all four?""",
    makes="shares",
    code=f"""
    {INCOMES}
    shares = model.predict(families) / families["income_francs"]
    print(shares.round(2))
    """,
    hints=[
        "Make a table of the four incomes, as `new_cars` was made.",
        "Divide `model.predict` of that table by its column of incomes.",
    ],
    why="""The share is $(w_0 + w_1 x) / x = w_0 / x + w_1$. With a positive intercept it falls as
    income rises, and it grows without limit as income nears zero.""",
)
engel_shares.alternative(
    "shares = [model.intercept_ / x + model.coef_[0] for x in (200, 500, 1000, 2000)]"
)
engel_shares.mistake(
    "not_divided",
    f"{INCOMES}\nshares = model.predict(families)",
    "These are the right predictions, in francs. Now divide each by that family's income.",
)
engel_shares.mistake(
    "upside_down",
    f'{INCOMES}\nshares = families["income_francs"] / model.predict(families)',
    "This is income divided by food. A share is the part divided by the whole.",
)
engel_shares.mistake(
    "comma_in_number",
    engel_shares.solution.replace("1000, 2000", "1,000, 2,000"),
    "Python reads `1,000` as two numbers, 1 and 0. Write `1000`.",
)

engel_without_richest = Step(
    "Leave out one family",
    """Fit a second line, to every family but the richest. Call its slope `slope_without`, print
    it, and compare it with the slope from step 3.""",
    makes="slope_without",
    code="""
    others = budgets[budgets["income_francs"] < budgets["income_francs"].max()]
    second = LinearRegression().fit(others[["income_francs"]], others["food_francs"])
    slope_without = second.coef_[0]
    print(f"slope {slope_without:.3f}")
    """,
    hints=[
        "Your plot shows an income that only one family exceeds. Keep the rows below it.",
        "Fit a new `LinearRegression` to the smaller table. The slope is its `coef_[0]`.",
    ],
    why="""The richest family has high leverage and lies well below the line, so it pulls the right
    end down. Refitting without a row is the plainest way to learn how much rests on it.""",
)
engel_without_richest.alternative("""
    others = budgets.sort_values("income_francs").iloc[:-1]
    slope_without = np.polyfit(others["income_francs"], others["food_francs"], 1)[0]
""")
engel_without_richest.mistake(
    "all_rows",
    "slope_without = model.coef_[0]",
    "That is the slope with every family in. Fit again, on the smaller table.",
)
engel_without_richest.mistake(
    "biggest_spender",
    """
    others = budgets[budgets["food_francs"] < budgets["food_francs"].max()]
    slope_without = np.polyfit(others["income_francs"], others["food_francs"], 1)[0]
    """,
    "You left out the family that spends most on food. The one with most income is another.",
)
engel_without_richest.mistake(
    "last_row",
    "slope_without = np.polyfit(*budgets[:-1].to_numpy().T, 1)[0]",
    "You left out the last row, but the table is not in order of income. Use a mask.",
)
engel_without_richest.mistake(
    "too_many_left_out",
    'slope_without = np.polyfit(*budgets.query("income_francs < 2000").to_numpy().T, 1)[0]',
    "You left out every family with 2,000 francs or more. Only the richest should go.",
)
