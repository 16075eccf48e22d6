"""The steps of lab 03b, on what makes concrete strong."""

from typing import Any

from course_lib.practice.labs import Fault, Model, Plot, Step, Table, Workspace

STRENGTH = 'standard["strength_mpa"]'

concrete_standard = Step(
    "Keep the standard tests",
    "Make a table called `standard`, with the rows of `concrete` whose age is exactly 28 days.",
    makes="standard",
    code="""
    standard = concrete[concrete["age_days"] == 28]
    print(len(standard), "tests")
    """,
    hints=[
        "Make a mask from the column `age_days`, and put it in square brackets after `concrete`.",
        'The test for "is equal to" has two signs: `==`.',
    ],
    why="With age the same in every row, it cannot be the reason for a difference in strength.",
)
concrete_standard.alternative('standard = concrete.query("age_days == 28").reset_index(drop=True)')
concrete_standard.mistake(
    "mask_only",
    'standard = concrete["age_days"] == 28',
    "This is the mask, with True or False for each row. Put it inside `concrete[...]`.",
)
concrete_standard.mistake(
    "older_too",
    'standard = concrete[concrete["age_days"] >= 28]',
    "You have the older samples too. Keep those of exactly 28 days, with `==`.",
)
concrete_standard.alternative('standard = concrete[concrete["age_days"] == 28].reset_index()')
concrete_standard.mistake(
    "younger_too",
    'standard = concrete[concrete["age_days"] <= 28]',
    "You have the younger samples too. Keep those of exactly 28 days, with `==`.",
)
concrete_standard.mistake(
    "age_as_text",
    'standard = concrete[concrete["age_days"] == "28"]',
    "Your table has no rows. If the 28 is in quotes it is text, which equals no number.",
)
concrete_standard.mistake(
    "repeats_dropped",
    'standard = concrete[concrete["age_days"] == 28].drop_duplicates()',
    "You dropped the repeated rows. That is reasonable, but keep them here, to match our figures.",
)

concrete_ash_alone = Step(
    "Try ash alone",
    """On the rows of `standard`, fit a line that predicts strength from `fly_ash_kg` alone. Call
    its slope `ash_slope`, and print it. What does it say about 100 kg of ash?""",
    makes="ash_slope",
    code=f"""
    line = LinearRegression().fit(standard[["fly_ash_kg"]], {STRENGTH})
    ash_slope = line.coef_[0]
    print(f"{{ash_slope:.3f}} MPa for each kg")
    """,
    hints=[
        "`LinearRegression().fit` takes a table of features, in double brackets, then the target.",
        "The fitted model keeps its slope in `coef_[0]`.",
    ],
    why="This slope compares recipes with more ash and with less, whatever else differs in them.",
)
concrete_ash_alone.alternative(
    f'ash_slope = standard["fly_ash_kg"].cov({STRENGTH}) / standard["fly_ash_kg"].var()'
)
concrete_ash_alone.mistake(
    "all_ages",
    'ash_slope = LinearRegression().fit(concrete[["fly_ash_kg"]], concrete["strength_mpa"]).coef_',
    "That is the slope for samples of all ages. Fit on `standard`.",
)
concrete_ash_alone.mistake(
    "roles_swapped",
    'ash_slope = LinearRegression().fit(standard[["strength_mpa"]], standard["fly_ash_kg"]).coef_',
    "That line predicts ash from strength. The feature comes first in `fit`, then the target.",
)
concrete_ash_alone.mistake(
    "per_100_kg",
    f'ash_slope = 100 * LinearRegression().fit(standard[["fly_ash_kg"]], {STRENGTH}).coef_',
    "That is the change for 100 kg. `ash_slope` should be the slope itself, for one kilogram.",
)
concrete_ash_alone.mistake(
    "intercept",
    concrete_ash_alone.solution.replace("coef_[0]", "intercept_"),
    "That is the intercept, the strength with no ash. The slope is in `coef_`.",
)

concrete_fit = Step(
    "Fit four features",
    "On `standard`, fit a linear model of strength from the four `features`. Call it `model`.",
    makes="model",
    code=f"model = LinearRegression().fit(standard[features], {STRENGTH})",
    expect=Model(rows="standard", target="strength_mpa"),
    hints=[
        "`features` is already a list, so `standard[features]` is a table of four columns.",
        "The rest is as in step 2.",
    ],
    why="The four weights are chosen together, so each allows for the other three features.",
)
concrete_fit.alternative(f"""
    import statsmodels.api as sm
    model = sm.OLS({STRENGTH}, sm.add_constant(standard[features[::-1]])).fit()
""")
concrete_fit.mistake(
    "all_ages",
    'model = LinearRegression().fit(concrete[features], concrete["strength_mpa"])',
    "This model was fitted on samples of all ages. Fit it on `standard`.",
)
concrete_fit.mistake("target_in_features", f"model = LinearRegression().fit(standard, {STRENGTH})")
concrete_fit.mistake(
    "extra_features",
    f'model = LinearRegression().fit(standard.drop(columns="strength_mpa"), {STRENGTH})',
)

concrete_weights = Step(
    "Read the weights",
    """Put the model's four weights in a Series called `weights`, each labelled with its feature.
    Print it, and read the weight of ash aloud, starting "With the same...".""",
    makes="weights",
    code="""
    weights = pd.Series(model.coef_, index=features)
    print(weights.round(3))
    """,
    hints=[
        "The numbers are in `model.coef_`.",
        "`pd.Series` takes the numbers, and `index=` the names in the order that `fit` had them.",
    ],
    why="""Each weight is in MPa for one more kilogram of its ingredient, with the other three held
    fixed. The labels stop you from reading one weight as another.""",
)


@concrete_weights.rule
def _labelled(answer: Any, lab: Workspace) -> None:
    if not all(name in str(answer) for name in lab("features")):
        message = "The numbers are right. Now label them, with `pd.Series` and `index=features`."
        raise Fault("unlabelled", message)


concrete_weights.alternative("weights = dict(zip(model.feature_names_in_, model.coef_))")
concrete_weights.mistake(
    "wrong_labels",
    "weights = pd.Series(model.coef_, index=sorted(features))",
    "The numbers are right, but some have another feature's name. Use the order that `fit` had.",
)
concrete_weights.mistake(
    "one_at_a_time",
    f"weights = [LinearRegression().fit(standard[[f]], {STRENGTH}).coef_[0] for f in features]",
    "These are the slopes of four separate lines. Take all four from the one model of step 3.",
)
concrete_weights.mistake("unlabelled", "weights = model.coef_")

PREDICTED = "model.predict(standard[features])"

concrete_plot = Step(
    "See how well it fits",
    """Plot the actual strengths (up) against the predicted ones (across), with the diagonal.
    Label both axes.""",
    makes="ax",
    code=f"""
    fig, ax = plt.subplots()
    ax.scatter({PREDICTED}, {STRENGTH}, s=10)
    ax.axline((30, 30), slope=1, color="black")
    ax.set(xlabel="Predicted strength (MPa)", ylabel="Actual strength (MPa)")
    """,
    expect=Plot(
        points=f"{PREDICTED}, {STRENGTH}", curve="lambda x: x", words=("predict", "actual")
    ),
    hints=[
        f"`{PREDICTED}` gives a prediction for every row. Those go first in `scatter`.",
        "The diagonal has slope 1, and passes through any point whose two values are equal.",
    ],
    why="Any number of features boil down to one prediction, which fits on one axis.",
)
concrete_plot.alternative(f"""
    from sklearn.metrics import PredictionErrorDisplay
    ax = PredictionErrorDisplay.from_estimator(
        model, standard[features], {STRENGTH}, kind="actual_vs_predicted"
    ).ax_
""")
concrete_plot.mistake(
    "axes_swapped",
    f"ax = plt.scatter({STRENGTH}, {PREDICTED})",
    "You have the predictions going up. Put them across, so that a point above the diagonal has "
    "a positive residual.",
)
concrete_plot.mistake(
    "no_curve",
    f"ax = plt.scatter({PREDICTED}, {STRENGTH})",
    "The points are right. Add the diagonal, with `ax.axline`.",
)
concrete_plot.mistake(
    "wrong_curve",
    f"ax = plt.scatter({PREDICTED}, {STRENGTH}).axes\nax.axline((0, 20), slope=1)",
    "The points are right, but the line is not the diagonal, where actual equals predicted.",
)

concrete_swap = Step(
    "Swap cement for ash",
    """The builder's usual recipe has 350 kg of cement, no slag, no ash and 180 kg of water. The
    green recipe replaces 100 kg of that cement with 100 kg of ash. Predict the strength of each,
    the usual one first, and call the two numbers `strengths`.""",
    makes="strengths",
    code="""
    recipes = pd.DataFrame({"cement_kg": [350, 250], "slag_kg": [0, 0],
                            "fly_ash_kg": [0, 100], "water_kg": [180, 180]})
    strengths = model.predict(recipes)
    print(strengths.round(1))
    """,
    hints=[
        "Make a table with two rows. It needs all four columns, in the order of `features`.",
        "Two columns differ between the rows: the cement goes down as the ash goes up.",
    ],
    why="Two features change, so two weights act: the ash's is gained, and the cement's is lost.",
)
concrete_swap.alternative(
    "strengths = model.intercept_ + [[350, 0, 0, 180], [250, 0, 100, 180]] @ model.coef_"
)
concrete_swap.mistake(
    "ash_added",
    "strengths = model.predict([[350, 0, 0, 180], [350, 0, 100, 180]])",
    "Your green recipe adds the ash, but keeps all the cement. Take 100 kg of cement out.",
)
concrete_swap.mistake(
    "slag_for_ash",
    "strengths = model.predict([[350, 0, 0, 180], [250, 100, 0, 180]])",
    "Your 100 kg went into the column for slag. Check the order of the columns.",
)
concrete_swap.mistake(
    "columns_out_of_order",
    "strengths = model.predict([[350, 180, 0, 0], [250, 180, 0, 100]])",
    "The model took your water for slag. Give the columns in the order of `features`.",
)

CODED = 'pd.get_dummies(young[features + ["age_days"]], columns=["age_days"], dtype=int)'

concrete_indicators = Step(
    "Make the dummy variables",
    """From `young`, make a table of features called `X`: the four `features`, and dummy
    variables for age, with 28 days as the baseline. (`features + ["age_days"]` is a list of all
    five names.)""",
    makes="X",
    code=f"""
    with_ages = {CODED}
    X = with_ages.drop(columns="age_days_28")
    print(X.tail(3))
    """,
    expect=Table(any_names=True, target="strength_mpa"),
    hints=[
        'Choose the five columns, and tell `pd.get_dummies` that `columns=["age_days"]`.',
        "Print the result to see what the new columns are called. Drop the one for 28 days.",
    ],
    why="Four ages need three dummy variables. A sample of 28 days has 0 in all three.",
)
concrete_indicators.alternative("""
    X = young[features].copy()
    for age in 56, 7, 3:
        X[f"day {age}"] = young["age_days"] == age
""")
concrete_indicators.mistake(
    "no_baseline",
    f"X = {CODED}",
    """You have a dummy variable for all four ages. Together they repeat the intercept, so their
    weights could not be read. Drop the one for 28 days.""",
)
concrete_indicators.mistake(
    "other_baseline",
    f'X = {CODED}.drop(columns="age_days_3")',
    "Your baseline is 3 days. It would predict as well, but we want differences from 28 days.",
)
concrete_indicators.mistake(
    "not_coded",
    'X = pd.get_dummies(young[features + ["age_days"]])',
    "Age is still one column. `get_dummies` leaves numbers alone, unless named in `columns=[...]`.",
)

AGED = 'LinearRegression().fit(X, young["strength_mpa"])'

concrete_week = Step(
    "Read a dummy variable's weight",
    """Fit strength on `X`, and call the weight of the dummy variable for 7 days `week_weight`.
    Print it, and say what it compares.""",
    makes="week_weight",
    code=f"""
    age_model = {AGED}
    week_weight = pd.Series(age_model.coef_, index=X.columns)["age_days_7"]
    print(f"{{week_weight:.1f}} MPa")
    """,
    hints=[
        "The rows of `X` came from `young`, so the target must come from there too.",
        "Label the weights with `index=X.columns`, and pick one by its name, in square brackets.",
    ],
    why="It is the strength at 7 days minus that at 28, for the same cement, slag, ash and water.",
)
concrete_week.alternative("""
    import statsmodels.formula.api as smf
    formula = "strength_mpa ~ C(age_days, Treatment(28)) + " + " + ".join(features)
    week_weight = smf.ols(formula, young).fit().params.filter(like="T.7")
""")
concrete_week.mistake(
    "other_age",
    f"week_weight = {AGED}.coef_[4]",
    "That is the weight for 3 days. Put the names on the weights, and pick by name.",
)
concrete_week.mistake(
    "no_baseline",
    f'week_weight = LinearRegression().fit({CODED}, young["strength_mpa"]).coef_[5]',
    "That fit has all four dummy variables, so its weight is not a difference from 28 days.",
)
concrete_week.mistake(
    "last_age",
    f"week_weight = {AGED}.coef_[6]",
    "That is the weight for 56 days. Put the names on the weights, and pick by name.",
)
concrete_week.mistake(
    "misaligned",
    'week_weight = LinearRegression().fit(X, concrete["strength_mpa"][: len(X)]).coef_[5]',
    "These strengths belong to other rows. `X` came from `young`, so the target must too.",
)
concrete_week.mistake(
    "indicator_alone",
    'week_weight = LinearRegression().fit(X[["age_days_7"]], young["strength_mpa"]).coef_',
    "Alone, the dummy variable compares 7 days with all other ages. Fit on the whole of `X`.",
)
