"""The steps of lab 05b, on murder rates and one unusual row."""

from course_lib.practice.labs import Model, Plot, Step, Values

DATA = 'states[["urban_pct"]], states["murders_per_100k"]'
POINTS = 'states["urban_pct"], states["murders_per_100k"]'
MISSES = 'misses = states["murders_per_100k"] - squared.predict(states[["urban_pct"]])'
LINE = Model(rows="states", target="murders_per_100k", tolerance=0.01)
SQUARED = "This is the least-squares line again. A different cost needs a different class."

crime_squared = Step(
    "Fit the least-squares line",
    """Fit the journalist's line: the murder rate, from the percentage of people in urban areas.
    Call the model `squared`, and print its slope.""",
    makes="squared",
    code=f"""
    squared = LinearRegression().fit({DATA})
    print(f"slope {{squared.coef_[0]:.3f}}")
    """,
    expect=LINE,
    hints=[
        "The card gives the names of the two columns. `LinearRegression` uses the squared cost.",
        "The feature goes first, in double brackets, and then the target.",
    ],
    why="The slope is in murders per 100,000 people, for each percentage point more urban.",
)
crime_squared.alternative(
    'squared = LinearRegression().fit(states[["urban_pct"]].values, states[["murders_per_100k"]])'
)
crime_squared.mistake(
    "roles_swapped",
    'squared = LinearRegression().fit(states[["murders_per_100k"]], states["urban_pct"])',
)
crime_squared.mistake(
    "other_target",
    'squared = LinearRegression().fit(states[["urban_pct"]], states["violent_per_100k"])',
    "This predicts all violent crime. The headline is about `murders_per_100k`.",
)

crime_worst = Step(
    "Find who pays the cost",
    """Work out each row's squared residual, and find the largest. Set `worst` to the name of its
    row, and `share` to its fraction of the total over all the rows. Print both.""",
    makes="worst, share",
    code=f"""
    {MISSES}
    losses = misses**2
    worst = losses.idxmax()
    share = losses.max() / losses.sum()
    print(f"{{worst}}: {{share:.0%}} of the cost")
    """,
    hints=[
        "The column of murder rates, minus the predictions, is a Series with the states' names.",
        "Square it. Then you need its `idxmax`, and its `max` divided by its `sum`.",
    ],
    why="The fit makes this total as small as it can, so it works hardest for the largest share.",
)
crime_worst.alternative(f"""
    {MISSES}
    top = (misses**2 / (misses @ misses)).sort_values().tail(1)
    worst, share = top.index[0], round(top.iloc[0], 2)
""")
crime_worst.mistake(
    "not_squared",
    f"{MISSES}\nworst, share = misses.idxmax(), misses.max() / misses.abs().sum()",
    "The name is right, but that is its share of the absolute residuals. Square them first.",
)
crime_worst.mistake(
    "share_of_mean",
    f"{MISSES}\nworst, share = misses.idxmax(), (misses**2).max() / (misses**2).mean()",
    "The name is right, but you divided by the mean loss. A share is a part of the `sum`.",
)
crime_worst.mistake(
    "position",
    f"{MISSES}\nworst, share = misses.argmax(), (misses**2).max() / (misses**2).sum()",
    "`worst` is the row's position. `idxmax` gives its name.",
)
crime_worst.mistake(
    "value",
    f"{MISSES}\nworst, share = (misses**2).max(), (misses**2).max() / (misses**2).sum()",
    "`worst` is the largest squared residual itself. `idxmax` gives the name of its row.",
)

crime_absolute = Step(
    "Fit by the absolute cost",
    "Fit the line with the smallest mean absolute error, on all the rows. Call it `absolute`.",
    makes="absolute",
    code=f"""
    absolute = QuantileRegressor(quantile=0.5, alpha=0)
    absolute.fit({DATA})
    print(f"slope {{absolute.coef_[0]:.3f}}")
    """,
    expect=LINE,
    hints=[
        "The absolute cost aims at the median, which is the quantile 0.5.",
        "Use `QuantileRegressor`, with both of the settings in the example.",
    ],
    why="Under this cost a row pulls equally hard however far away it is.",
)
crime_absolute.alternative("""
    import statsmodels.formula.api as smf
    absolute = smf.quantreg("murders_per_100k ~ urban_pct", states).fit(q=0.5)
""")
crime_absolute.mistake(
    "penalty_left_on",
    f"absolute = QuantileRegressor().fit({DATA})",
    "Without `alpha=0`, this class adds a term to the cost that flattens the line. Turn it off.",
)
crime_absolute.mistake("squared_cost", f"absolute = LinearRegression().fit({DATA})", SQUARED)
crime_absolute.mistake(
    "huber_cost",
    f"absolute = HuberRegressor().fit({DATA})",
    "This is the Huber line, which is the next step's. The absolute cost aims at the median.",
)
crime_absolute.mistake(
    "row_dropped",
    crime_absolute.solution.replace("states[", "states.drop(worst)["),
    "You have left out the odd row. Keep it for now, to see what this cost makes of it.",
)

crime_huber = Step(
    "Fit by the Huber cost",
    "Now fit scikit-learn's Huber line, with its default settings. Call it `huber`.",
    makes="huber",
    code=f"""
    huber = HuberRegressor().fit({DATA})
    print(f"slope {{huber.coef_[0]:.3f}}")
    """,
    expect=LINE,
    hints=["Only the class changes.", "It is `HuberRegressor()`, with nothing in the brackets."],
    why="""Ordinary misses are squared and large ones are not. The class works out from the
    residuals where "large" begins.""",
)
crime_huber.alternative(f"""
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    huber = make_pipeline(StandardScaler(), HuberRegressor()).fit({DATA})
""")
crime_huber.mistake("squared_cost", f"huber = LinearRegression().fit({DATA})", SQUARED)
crime_huber.mistake("not_fitted", "huber = HuberRegressor()")

crime_lines = Step(
    "Draw all three",
    """Plot the 51 rows, with the three lines over them. Give each line a `label=`, and add a
    legend.""",
    makes="ax",
    code=f"""
    ends = pd.DataFrame({{"urban_pct": [15, 100]}})

    fig, ax = plt.subplots()
    ax.scatter({POINTS}, s=15, color="grey")
    for name, line in {{"squared": squared, "absolute": absolute, "Huber": huber}}.items():
        ax.plot(ends["urban_pct"], line.predict(ends), label=name)
    ax.set(xlabel="People in urban areas (%)", ylabel="Murders per 100,000 people")
    ax.legend()
    """,
    expect=Plot(
        points=POINTS,
        curve="[lambda x, m=m: m.intercept_ + m.coef_[0] * x for m in (squared, absolute, huber)]",
        words=("urban", "murder"),
    ),
    hints=[
        "As in lab 2b: `ax.scatter` for the rows, and `ax.plot` for a model's predictions.",
        'Call `ax.plot(..., label="squared")` and so on for each model, then `ax.legend()`.',
    ],
    why="The rows and the form of the model are the same. Only the price of a miss differs.",
)
crime_lines.alternative("""
    ax = states.plot.scatter("urban_pct", "murders_per_100k")
    for line in huber, squared, absolute:
        ax.plot(states["urban_pct"], line.predict(states[["urban_pct"]]))
    ax.legend(["states", "Huber", "squared", "absolute"])
""")
crime_lines.mistake("no_legend", crime_lines.solution.replace("ax.legend()", ""))
crime_lines.mistake("missing_curves", crime_lines.solution.replace("line.predict", "huber.predict"))
crime_lines.mistake("one_colour", crime_lines.solution.replace("=name", '=name, color="black"'))

THREE = "[LinearRegression(), QuantileRegressor(quantile=0.5, alpha=0), HuberRegressor()]"


def refitted(rows: str, models: str = THREE) -> str:
    fit = 'm.fit(rows[["urban_pct"]], rows["murders_per_100k"])'
    return f"rows = {rows}\nslopes = [{fit}.coef_[0] for m in {models}]"


crime_without = Step(
    "Refit without it",
    """Fit three new models, one for each cost, without the row that you found in step 2. Collect
    their slopes in a list called `slopes`, in the order squared, absolute, Huber. Which moved
    most?""",
    makes="slopes",
    code=f"""
    fifty = states.drop(worst)
    slopes = []
    for fresh in {THREE}:
        fresh.fit(fifty[["urban_pct"]], fifty["murders_per_100k"])
        slopes.append(fresh.coef_[0])
        print(f"{{slopes[-1]:.3f}}")
    """,
    expect=Values(tolerance=2e-3),
    hints=[
        "`states.drop(worst)` is the table without that row. Give it a name.",
        "Loop over a list of three new models. Fit each, and `append` its `coef_[0]`.",
    ],
    why="""New models leave the earlier three as they were. Calling `fit` on those again would
    have replaced what they had learned.""",
)
crime_without.alternative(refitted('states[states["urban_pct"] < 100]'))
crime_without.mistake(
    "row_kept",
    refitted("states"),
    "These are the slopes with all 51 rows. `drop` gives a new table: keep it, and fit on that.",
)
crime_without.mistake(
    "penalty_left_on",
    refitted("states.drop(worst)", THREE.replace(", alpha=0", "")),
    "The first and last are right. The absolute cost needs `alpha=0` again.",
)
crime_without.mistake(
    "misaligned",
    refitted("states.drop(worst)").replace('rows["murders', 'states[:50]["murders'),
)
