"""The steps of lab 07b, on evaluating a model of bike hire."""

from typing import Any

from course_lib.practice.labs import Challenge, Fault, Split, Step, Values, Workspace

SCORING = 'scoring="neg_root_mean_squared_error"'
WHOLE = "That score comes from all the rows, so the test set has had a say. Use `train` alone."
NO_FOLDS = "That comes from other folds. Pass `cv=folds`, so that every model meets the same ones."
R_SQUARED = "That comes from $R^2$, the default. Ask for the RMSE with `scoring=`, as for the cars."
ON_TEST = "That score comes from the test rows, which stay locked away until step 6."


class HonestScore(Values):
    """An RMSE. One that is nothing but rounding error can only have come from the leak."""

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        if isinstance(answer, float) and abs(answer) < 1e-6:
            message = "A score of 0 is too good to be true. The answer is leaking in again:"
            raise Fault("leak", f"{message} use only the columns in `features`.")
        super().compare(answer, expected, lab)


CLOSE = HonestScore(tolerance=1e-5)


def validated(X: str, rows: str = "train", model: str = "LinearRegression()") -> str:
    return f'-cross_val_score({model}, {X}, {rows}["hires"], cv=folds, {SCORING}).mean()'


def coded(rows: str) -> str:
    return f'pd.get_dummies({rows}[features], columns=["hour"])'


def on_training(X: str, model: str = "LinearRegression()") -> str:
    return f'root_mean_squared_error(train["hires"], {model}.fit({X}, train["hires"]).predict({X}))'


hire_split = Step(
    "Split",
    """Split `hours` at random into `train` and `test`, with a fifth of the rows for the test.
    Choose any seed: the later checks follow your split.""",
    makes="train, test",
    code="train, test = train_test_split(hours, test_size=0.2, random_state=0)",
    expect=Split("hours", share=(0.15, 0.26)),
    hints=[
        "You used `train_test_split` in lab 4b. It takes a whole table, and returns two.",
        "Give it `test_size=0.2`, and any whole number as `random_state`.",
    ],
    why="Rows that play no part in any choice are the only ones that can judge the choices.",
)
hire_split.alternative("""
    test = hours.sample(frac=0.2, random_state=3)
    train = hours.drop(test.index).reset_index(drop=True)
""")
hire_split.mistake("parts_swapped", "train, test = train_test_split(hours, train_size=0.2)")
hire_split.mistake("overlap", "train, test = hours, hours.sample(frac=0.2)")
hire_split.mistake(
    "not_shuffled",
    "train, test = train_test_split(hours, test_size=0.2, shuffle=False)",
    """That holds out one end of the year. It would be a fair test of forecasting a new season, but
    the lost hours are scattered through the year. Choose the rows at random.""",
)

DUMMY = "DummyRegressor()"

hire_baseline = Step(
    "Set the baseline",
    """Cross-validate a `DummyRegressor` that predicts `hires`, on the training rows. Call its mean
    RMSE `baseline_rmse`. It ignores its features, so hand it any column.""",
    makes="baseline_rmse",
    using="train, test",
    code=f"""
    scores = cross_val_score(DummyRegressor(), train[["hour"]], train["hires"],
                             cv=folds, {SCORING})
    baseline_rmse = -scores.mean()
    print(f"{{baseline_rmse:.1f}} bikes an hour")
    """,
    expect=CLOSE,
    hints=[
        "Copy the cars' call, and change the model, the features and the target.",
        "Take the mean of the five scores, and put a minus sign in front.",
    ],
    why="This is about the standard deviation of the target. A model has skill only below it.",
)
hire_baseline.alternative("""
    y = train["hires"].to_numpy()
    baseline_rmse = np.mean([np.mean((y[b] - y[a].mean()) ** 2) ** 0.5 for a, b in folds.split(y)])
""")
hire_baseline.mistake(
    "negative",
    f"baseline_rmse = -{validated('train', model=DUMMY)}",
    "An RMSE cannot be negative. scikit-learn made it so; put a minus sign in front.",
)
hire_baseline.mistake(
    "test_rows_used", f"baseline_rmse = {validated('hours', 'hours', DUMMY)}", WHOLE
)
hire_baseline.mistake(
    "other_folds",
    f"baseline_rmse = {validated('train', model=DUMMY).replace('cv=folds', 'cv=5')}",
    NO_FOLDS,
)
hire_baseline.mistake("test_score", f"baseline_rmse = {validated('test', 'test', DUMMY)}", ON_TEST)
hire_baseline.mistake(
    "r_squared",
    f"baseline_rmse = {validated('train', model=DUMMY).replace(SCORING, 'scoring=None')}",
    R_SQUARED,
)

hire_leak = Step(
    "Find the leak",
    """Fit your colleague's model on the training rows, and read its weights. Then make a list
    called `features`, of the names in `offered` that would be known for a lost hour.""",
    makes="features",
    code="""
    suspect = LinearRegression().fit(train[offered], train["hires"])
    print(pd.Series(suspect.coef_, index=offered).round(3))

    features = ["month", "hour", "working_day", "temperature_c", "humidity_pct", "wind_kmh"]
    """,
    expect=Values(any_order=True),
    hints=[
        "Label the weights, as in lab 3b, and round them. Which are not zero?",
        "Print a few rows of those columns beside `hires`. Would you have them for a lost hour?",
    ],
    why="""`casual` and `registered` are the target, in two parts. They are lost with it. The
    calendar and the weather come from other sources.""",
)
hire_leak.alternative('features = train.columns.drop(["hires", "casual", "registered"])[::-1]')
hire_leak.mistake(
    "half_the_leak",
    'features = [name for name in offered if name != "registered"]',
    "You found one. Would you know `casual` for a lost hour?",
)
hire_leak.mistake(
    "other_half",
    'features = [name for name in offered if name != "casual"]',
    "You found one. Would you know `registered` for a lost hour?",
)
hire_leak.mistake(
    "the_leaks",
    'features = ["casual", "registered"]',
    "Those are the two that leak. `features` should list the others.",
)
hire_leak.mistake(
    "no_weather",
    'features = ["month", "hour", "working_day"]',
    "The leak is gone, but so is the weather. The weather reports are not lost, so keep them.",
)
hire_leak.mistake(
    "nothing_removed",
    "features = offered",
    "That is your colleague's whole list. Which of these would you know for a lost hour?",
)
hire_leak.mistake(
    "target_in_features", 'features = hours.columns.drop(["casual", "registered"]).tolist()'
)

hire_line = Step(
    "Score the honest line",
    "Cross-validate a linear model on your `features`. Call its mean RMSE `line_rmse`.",
    makes="line_rmse",
    using="train, test",
    code=f"""
    scores = cross_val_score(LinearRegression(), train[features], train["hires"],
                             cv=folds, {SCORING})
    line_rmse = -scores.mean()
    print(f"{{line_rmse:.1f}} bikes an hour")
    """,
    expect=CLOSE,
    hints=["This is step 2 with another model.", "The features are `train[features]`."],
    why="The folds are the baseline's, so the difference between the scores is the model's doing.",
)
hire_line.alternative(f"line_rmse = {validated('train[features[::-1]].to_numpy()')}")
hire_line.mistake("training_score", f"line_rmse = {on_training('train[features]')}")
hire_line.mistake("test_rows_used", f"line_rmse = {validated('hours[features]', 'hours')}", WHOLE)
hire_line.mistake(
    "other_folds",
    f"line_rmse = {validated('train[features]').replace('cv=folds', 'cv=5')}",
    NO_FOLDS,
)
NO_SCORING = validated("train[features]").replace(SCORING, "scoring=None")
hire_line.mistake("r_squared", f"line_rmse = -{NO_SCORING}", R_SQUARED)
hire_line.mistake("minus_r_squared", f"line_rmse = {NO_SCORING}", f"{R_SQUARED} Keep the minus.")
hire_line.mistake("leak", f"line_rmse = {validated('train[offered]')}")
hire_line.mistake(
    "test_score",
    """
    line = LinearRegression().fit(train[features], train["hires"])
    line_rmse = root_mean_squared_error(test["hires"], line.predict(test[features]))
    """,
    ON_TEST,
)

hire_hourly = Step(
    "Give each hour a weight",
    """Cross-validate the same model with `hour` as a categorical feature, and the other features
    as they are. Call its mean RMSE `hourly_rmse`.""",
    makes="hourly_rmse",
    using="train, test",
    code=f"""
    by_hour = {coded("train")}
    scores = cross_val_score(LinearRegression(), by_hour, train["hires"],
                             cv=folds, {SCORING})
    hourly_rmse = -scores.mean()
    print(f"{{hourly_rmse:.1f}} bikes an hour")
    """,
    expect=CLOSE,
    hints=[
        "`pd.get_dummies` makes dummy variables for the columns that you name in `columns=[...]`.",
        "We only want predictions, so it makes no difference whether you drop a baseline hour.",
    ],
    why="Twenty-four weights can follow any daily pattern, and there are plenty of rows for each.",
)
hire_hourly.alternative(
    f"hourly_rmse = {validated(coded('train').replace('])', '], drop_first=True)'))}"
)
hire_hourly.mistake("training_score", f"hourly_rmse = {on_training(coded('train'))}")
hire_hourly.mistake("test_rows_used", f"hourly_rmse = {validated(coded('hours'), 'hours')}", WHOLE)
hire_hourly.mistake(
    "not_coded",
    f"hourly_rmse = {validated('train[features]')}",
    """That is step 4's score, so the model still took `hour` as one number. It needs dummy
    variables. `get_dummies` leaves numbers alone, unless they are named in `columns=[...]`.""",
)
hire_hourly.mistake("leak", f"hourly_rmse = {validated(coded('train').replace('[features]', ''))}")
hire_hourly.mistake(
    "hour_alone",
    f"hourly_rmse = {validated(coded('train').replace('[features]', '[[offered[1]]]'))}",
    "That is the score of the hour alone. Keep the other `features` beside its dummy variables.",
)
hire_hourly.mistake(
    "month_too",
    f"hourly_rmse = {validated(coded('train').replace('=[', '=[offered[0], '))}",
    "You made `month` categorical too. Save that for the challenge, and change only `hour`.",
)


def tested(fit_on: str, score_on: str) -> str:
    model = f'LinearRegression().fit({coded(fit_on)}, {fit_on}["hires"])'
    made = f"{model}.predict({coded(score_on)})"
    return f'test_rmse = root_mean_squared_error({score_on}["hires"], {made})'


hire_test = Step(
    "Test the winner",
    """Fit the better of your two models on all the training rows. Call its RMSE on the test rows
    `test_rmse`. Is it near what cross-validation promised?""",
    makes="test_rmse",
    using="train, test",
    code=f"""
    final = LinearRegression().fit({coded("train")}, train["hires"])
    predicted = final.predict({coded("test")})
    test_rmse = root_mean_squared_error(test["hires"], predicted)
    print(f"{{test_rmse:.1f}} bikes an hour")
    """,
    expect=CLOSE,
    hints=[
        "`cross_val_score` fitted copies and threw them away. You need a `fit` of your own.",
        "The test rows need the same dummy variables as the training rows.",
    ],
    why="""Every hour occurs in both parts, so `get_dummies` makes the same columns for each. Lab 9b
    shows a tool that does not depend on such luck.""",
)
hire_test.alternative(f"""
    from sklearn.metrics import mean_squared_error
    a, b = {coded("train")}, {coded("test")}
    made = LinearRegression().fit(a.values, train["hires"]).predict(b.values)
    test_rmse = mean_squared_error(made, test["hires"]) ** 0.5
""")
hire_test.mistake("training_score", tested("train", "train"))
hire_test.mistake("fitted_on_test", tested("hours", "test"))
hire_test.mistake(
    "other_model",
    tested("train", "test").replace(', columns=["hour"]', ""),
    "That is the test score of the plain line. Which model had the lower cross-validated RMSE?",
)
hire_test.mistake(
    "fitted_on_test_alone",
    tested("test", "test"),
    "You fitted on the test rows as well as scoring on them. Fit on `train`.",
)
hire_test.mistake(
    "validated_on_test",
    f"test_rmse = {validated(coded('test'), 'test')}",
    "Cross-validation fits new models to the test rows. Fit once, on `train`, and `predict`.",
)

HOURLY = f"""forecast = LinearRegression().fit({coded("hours")}, hours["hires"]).predict(
    {coded("new_hours")})"""
BY_KIND_OF_DAY = """
def with_slots(table):
    slot = table["hour"] + 24 * table["working_day"]  # 48 kinds of hour
    return pd.get_dummies(table[features].assign(hour=slot), columns=["hour"])

forecaster = LinearRegression().fit(with_slots(hours), hours["hires"])
forecast = forecaster.predict(with_slots(new_hours))
"""
MEAN = 'forecast = np.full(len(new_hours), hours["hires"].mean())'

hire_challenge = Challenge(
    "Predict fifty lost days",
    """Predict the hires for every row of `new_hours`, in order, and call the predictions
    `forecast`. You may now learn from all of `hours`. The check sets your RMSE beside three scores
    to aim for, called **marks**. Reach two to pass. For the third, ask yourself whether 8 on a
    Sunday morning is like 8 on a Monday. Try your ideas by cross-validation, and bring only the
    best one here.""",
    makes="forecast",
    code=BY_KIND_OF_DAY,
    rows="bike_hours_new",
    marks={
        "Always the mean": MEAN,
        "A weight for each hour": HOURLY,
        "Working days and days off apart": BY_KIND_OF_DAY,
    },
    hints=[
        "Step 6's model, fitted on all of `hours`, is enough to pass.",
        "For the third mark, each hour needs one weight on working days and another on days off.",
        """`hour + 24 * working_day` numbers those 48 categories. Or fit a model to each kind
        of day, predict every row with both, and choose between them with `np.where`, which keeps
        the rows in order.""",
    ],
    why="""Working days have two rush hours, and days off have one hump in the afternoon. One set
    of hourly weights has to average the two shapes, and fits neither.""",
)
hire_challenge.alternative(HOURLY)
hire_challenge.mistake("below_the_mark", MEAN)
hire_challenge.mistake("wrong_length", 'forecast = test["hires"]')
