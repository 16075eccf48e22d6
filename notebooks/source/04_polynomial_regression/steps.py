"""The steps of lab 04b, on how concrete gains strength with age."""

from typing import Any

import numpy as np

from course_lib.practice.labs import Fault, Model, Plot, Split, Step, Values, Workspace
from course_lib.practice.labs.plot_data import lines_of, panels_of

SEEN = "The held-out rows went into the fit, so they are no test of it. Fit on `train` alone."


def fitted(degree: int | str, rows: str) -> str:
    steps = f"StandardScaler(), PolynomialFeatures({degree}), LinearRegression()"
    return f'make_pipeline({steps}).fit({rows}[features], {rows}["strength_mpa"])'


def score(degree: int | str, fit_on: str = "train", score_on: str = "held") -> str:
    predicted = f"{fitted(degree, fit_on)}.predict({score_on}[features])"
    return f'root_mean_squared_error({score_on}["strength_mpa"], {predicted})'


curing_split = Step(
    "Split the rows",
    """Split `concrete` into `train` and `held`, with a quarter of the rows held out at random.
    Choose any seed: the later checks follow your split.""",
    makes="train, held",
    code="train, held = train_test_split(concrete, test_size=0.25, random_state=0)",
    expect=Split("concrete", share=(0.2, 0.3), columns='[*features, "strength_mpa"]'),
    hints=[
        "One line sets both names, as it did for the cars. The training rows come back first.",
        "`test_size` is the share to hold out, and `random_state` is any whole number.",
    ],
    why="""The file is in no random order, so its last quarter would be unlike the rest. The seed
    makes the shuffle the same each time that you run the cell.""",
)
curing_split.alternative("""
    held = concrete.sample(frac=0.25, random_state=7)
    train = concrete.drop(held.index)
""")
curing_split.mistake("parts_swapped", "held, train = train_test_split(concrete, random_state=0)")
curing_split.mistake("not_shuffled", "train, held = concrete[:750], concrete[750:]")
curing_split.mistake(
    "overlap",
    """
    train = concrete.sample(frac=0.75, random_state=1)
    held = concrete.sample(frac=0.25, random_state=2)
    """,
)
curing_split.alternative("train, held = train_test_split(concrete, test_size=0.3, random_state=1)")

curing_line = Step(
    "Score a model with no bends",
    """Fit a plain `LinearRegression` of strength on the four `features`. Call its RMSE on the
    held-out rows `line_rmse`, and print it. This is the score to beat.""",
    makes="line_rmse",
    using="train, held",
    code="""
    line = LinearRegression().fit(train[features], train["strength_mpa"])
    line_rmse = root_mean_squared_error(held["strength_mpa"], line.predict(held[features]))
    print(f"{line_rmse:.2f} MPa")
    """,
    hints=[
        "`fit` gets the features and the target of `train`. `predict` gets the features of `held`.",
        "`root_mean_squared_error` compares those predictions with the strengths in `held`.",
    ],
    why="The model never saw these rows, so its misses on them are like its misses on new samples.",
)
curing_line.alternative("""
    line = LinearRegression().fit(train[features].to_numpy(), train["strength_mpa"])
    misses = held["strength_mpa"] - line.predict(held[features].to_numpy())
    line_rmse = np.sqrt(np.mean(misses**2))
""")
curing_line.mistake("training_score", f"line_rmse = {score(1, score_on='train')}")
curing_line.mistake("fitted_on_test", f"line_rmse = {score(1, fit_on='concrete')}", SEEN)
curing_line.mistake(
    "fitted_on_held",
    f"line_rmse = {score(1, fit_on='held')}",
    "You fitted on the held-out rows as well as scoring on them. Fit on `train`.",
)
curing_line.mistake(
    "r_squared",
    f'line_rmse = {fitted(1, "train")}.score(held[features], held["strength_mpa"])',
    "That is $R^2$, which is what `score` gives. Use `root_mean_squared_error`.",
)
curing_line.mistake(
    "absolute_error",
    f"""
    misses = held["strength_mpa"] - {fitted(1, "train")}.predict(held[features])
    line_rmse = misses.abs().mean()
    """,
    "That is the mean size of the misses. The RMSE squares them, averages, and takes the root.",
)
curing_line.mistake(
    "every_column",
    f"features = concrete.columns[:-1]\nline_rmse = {score(1)}",
    "That model uses every ingredient. Keep to the four `features`, as the later steps do.",
)

curing_parabola = Step(
    "Fit degree 2",
    """Fit a pipeline of degree 2 in the four features, on the training rows, and call it
    `quadratic`. Print its held-out RMSE. Does it beat step 2?""",
    makes="quadratic",
    using="train, held",
    code="""
    quadratic = make_pipeline(StandardScaler(), PolynomialFeatures(2), LinearRegression())
    quadratic.fit(train[features], train["strength_mpa"])
    predicted = quadratic.predict(held[features])
    print(f"{root_mean_squared_error(held['strength_mpa'], predicted):.2f} MPa")
    """,
    expect=Model(rows="train", test="held", target="strength_mpa", tolerance=1e-3),
    hints=[
        "The pipeline is the same as the cars'. Only what you give to `fit` changes.",
        "Hand it the plain columns, `train[features]`. It makes the powers itself.",
    ],
    why="The pipeline learns its scaling from the training rows, and repeats it on any new row.",
)
curing_parabola.alternative("""
    powers = PolynomialFeatures(2, include_bias=False)
    quadratic = make_pipeline(powers, StandardScaler(), LinearRegression())
    quadratic.fit(train[features[::-1]], train["strength_mpa"])
""")
curing_parabola.mistake("fitted_on_test", f"quadratic = {fitted(2, 'concrete')}", SEEN)
curing_parabola.mistake(
    "no_powers",
    f"quadratic = {fitted(1, 'train')}",
    "This model has no bends. It needs `PolynomialFeatures(2)` among its steps.",
)
curing_parabola.mistake(
    "scaled_before_split",
    """
    scaled = StandardScaler().fit(concrete[features]).transform(train[features])
    quadratic = make_pipeline(PolynomialFeatures(2), LinearRegression())
    quadratic.fit(scaled, train["strength_mpa"])
    """,
    "The scaling was learned from every row, held-out ones too. Put the scaler in the pipeline.",
)
curing_parabola.mistake(
    "other_degree",
    f"quadratic = {fitted(3, 'train')}",
    "This pipeline has degree 3. Step 5 tries the higher degrees; here we want 2.",
)

curing_columns = Step(
    "Count the columns",
    """Guess how many columns `PolynomialFeatures(6)` makes from our four features. Then find out,
    and call the number `n_columns`.""",
    makes="n_columns",
    code="""
    n_columns = len(PolynomialFeatures(6).fit(concrete[features]).get_feature_names_out())
    print(n_columns)
    """,
    hints=[
        "Fit a `PolynomialFeatures(6)` by itself to the four columns, as `expander` was fitted.",
        "`len` counts the names that it gives.",
    ],
    why="There is a column for every way of multiplying up to six features, repeats allowed.",
)
curing_columns.alternative(
    "n_columns = PolynomialFeatures(6).fit_transform(train[features]).shape[1]"
)
curing_columns.alternative(
    "n_columns = PolynomialFeatures(6, include_bias=False).fit(train[features]).n_output_features_",
    differs=True,
)
curing_columns.mistake(
    "powers_only", "n_columns = 4 * 6", "That counts six powers of each feature, and no products."
)
curing_columns.mistake(
    "powers_and_constant",
    "n_columns = 4 * 6 + 1",
    "That counts the constant and the powers of each feature, but none of the products.",
)
curing_columns.mistake(
    "every_column",
    "n_columns = PolynomialFeatures(6).fit(concrete).n_output_features_",
    "That is for all nine columns of the table. Give it only the four `features`.",
)
curing_columns.mistake(
    "rows",
    "n_columns = len(train)",
    "That is the number of rows, which is what `len` gives for a table. Use `.shape[1]`.",
)

curing_degrees = Step(
    "Try six degrees",
    """For each degree from 1 to 6, fit the pipeline (scaler first) and find its held-out RMSE.
    Collect the six numbers, in order, in a list called `rmses`. Which degree would you choose?""",
    makes="rmses",
    using="train, held",
    code="""
    rmses = []
    for degree in range(1, 7):
        candidate = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
        candidate.fit(train[features], train["strength_mpa"])
        predicted = candidate.predict(held[features])
        rmses.append(root_mean_squared_error(held["strength_mpa"], predicted))
        print(f"degree {degree}: {rmses[-1]:.2f} MPa")
    """,
    expect=Values(tolerance=1e-3),
    hints=[
        "Start with `rmses = []`, and put your code from step 3 inside a `for` loop.",
        "`range(1, 7)` counts from 1 to 6. End each round with `rmses.append(...)`.",
    ],
    why="Every degree has the same training rows and the same held-out rows, so the race is fair.",
)
curing_degrees.alternative(f"rmses = {{d: {score('d')} for d in range(1, 7)}}")
curing_degrees.mistake(
    "training_score",
    f"rmses = [{score('d', score_on='train')} for d in range(1, 7)]",
    "These are scores on the training rows, which always favour the highest degree. Use `held`.",
)
curing_degrees.mistake(
    "fitted_on_test", f"rmses = [{score('d', fit_on='concrete')} for d in range(1, 7)]", SEEN
)
curing_degrees.mistake(
    "stops_early",
    f"rmses = [{score('d')} for d in range(1, 6)]",
    "Degrees 1 to 5 are right, and 6 is missing. `range` stops before its second number.",
)
curing_degrees.mistake(
    "one_degree",
    f"rmses = [{score(2)}] * 6",
    "All six are the score of degree 2. Give `PolynomialFeatures` the loop's variable.",
)
curing_degrees.mistake(
    "not_scaled",
    f"rmses = [{score('d').replace('StandardScaler(), ', '')} for d in range(1, 7)]",
    "These come from powers of the raw columns, the lesson's trap. Put `StandardScaler()` first.",
)
curing_degrees.mistake(
    "starts_at_zero",
    f"rmses = [{score('d')} for d in range(6)]",
    "These are degrees 0 to 5. `range` starts at 0, unless you give it two numbers.",
)

LABELS = 'ax.set(xlabel="Age (days)", ylabel="Predicted strength (MPa)")'

curing_curve = Step(
    "Draw the curve",
    """Fit the pipeline of degree 4 on all of `concrete`. Draw its predictions for `one_recipe` as a
    line, against age, and label both axes. Do you believe it?""",
    makes="ax",
    code=f"""
    final = make_pipeline(StandardScaler(), PolynomialFeatures(4), LinearRegression())
    final.fit(concrete[features], concrete["strength_mpa"])

    fig, ax = plt.subplots()
    ax.plot(one_recipe["age_days"], final.predict(one_recipe))
    {LABELS}
    """,
    setup=f"degree_4 = {fitted(4, 'concrete')}",
    expect=Plot(
        line='one_recipe["age_days"], degree_4.predict(one_recipe)', words=("age", "strength")
    ),
    hints=[
        "`one_recipe` has the four features, so the fitted pipeline can `predict` it as it is.",
        "Give `ax.plot` the column of ages, and then the predictions. Label both axes.",
    ],
    why="With three features fixed, the model is a polynomial in age alone, which we can look at.",
)


@curing_curve.rule
def _one_line(answer: Any, lab: Workspace) -> None:
    if any(len(xy) > 2 and np.ptp(xy[:, 0]) == 0 for xy in lines_of(panels_of(answer)[0])):
        message = "The upright lines are the other columns of `one_recipe`. Give `plot` the ages."
        raise Fault("whole_table", message)


curing_curve.alternative(f"""
    made = {fitted(4, "concrete")}.predict(one_recipe)
    ax = one_recipe.assign(made=made).plot("age_days", "made", ylabel="MPa")
""")
curing_curve.mistake(
    "wrong_vertical",
    f'ax = plt.plot(one_recipe["age_days"], {fitted(4, "train")}.predict(one_recipe))',
    "The ages are right, but the heights are not those of degree 4, fitted on all of `concrete`.",
)
curing_curve.mistake(
    "wrong_horizontal",
    f"ax = plt.plot({fitted(4, 'concrete')}.predict(one_recipe))",
    "The predictions are right, but they are not drawn against age. Give `plot` the ages first.",
)
curing_curve.mistake("whole_table", curing_curve.solution.replace('["age_days"]', ""))

LOGGED = 'logged = concrete.assign(age_days=np.log2(concrete["age_days"]))'

curing_log = Step(
    "Count doublings instead",
    """Fit a pipeline of degree 2 on all of `concrete`, with age replaced by its logarithm. Predict
    for `one_recipe`, and call the predictions `log_curve`. Draw them against the age in days.""",
    makes="log_curve",
    code=f"""
    {LOGGED}
    log_model = make_pipeline(StandardScaler(), PolynomialFeatures(2), LinearRegression())
    log_model.fit(logged[features], logged["strength_mpa"])
    log_curve = log_model.predict(one_recipe.assign(age_days=np.log2(one_recipe["age_days"])))

    fig, ax = plt.subplots()
    ax.plot(one_recipe["age_days"], log_curve)
    {LABELS}
    """,
    hints=[
        "Make a copy of `concrete` with the logarithm in place of the age, and fit on that.",
        "The model now expects logarithms, so do the same to `one_recipe` before you `predict`.",
    ],
    why="""The logarithm supplies the steep rise and the levelling off, so the polynomial has only
    a gentle bend left to make.""",
)
curing_log.alternative(f"""
    logged = concrete.assign(age_days=np.log(concrete["age_days"]))
    log_curve = {fitted(2, "logged")}.predict(
        one_recipe.assign(age_days=np.log(one_recipe["age_days"]))
    )
""")
curing_log.mistake(
    "new_rows_not_logged",
    f"{LOGGED}\nlog_curve = {fitted(2, 'logged')}.predict(one_recipe)",
    """The model learned from logarithms and was then given days, so it took 365 for the number of
    doublings. Replace the age in `one_recipe` too.""",
)
curing_log.mistake(
    "no_logarithm",
    f"log_curve = {fitted(2, 'concrete')}.predict(one_recipe)",
    "This is degree 2 in plain age. `assign` gives a new table: keep it, and fit on that.",
)
LOG_CURVE = curing_log.solution.partition("\n\n")[0]  # without the plot
curing_log.mistake(
    "only_new_rows_logged",
    LOG_CURVE.replace("logged[features]", "concrete[features]"),
    "The model learned from days and was then given logarithms. Fit it on logarithms too.",
)
curing_log.mistake(
    "two_logarithms",
    LOG_CURVE.replace("np.log2(one", "np.log(one"),
    "You fitted with `np.log2` and predicted with `np.log`. Use the same one for both.",
)
