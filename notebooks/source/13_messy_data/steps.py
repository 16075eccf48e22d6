"""The steps of lab 13b, on the weather at New York's airports."""

from typing import Any

from course_lib.practice.labs import Challenge, Fault, Split, Step, Trained, Workspace
from course_lib.practice.labs.model_predictions import predictions

airport_gaps = Step(
    "Count the missing values",
    """For each column of `reports`, find the share of its values that are missing, from 0 to 1.
    Call the result `gap_shares`.""",
    makes="gap_shares",
    code="gap_shares = reports.isna().mean()\nprint(gap_shares.round(3))",
    hints=[
        "`isna` gives a table of true and false.",
        "True counts as 1, so the mean of a column is the share that is true.",
    ],
    why="The shares show at once what `dropna` would cost, and which columns to ask about.",
)
airport_gaps.alternative("gap_shares = 1 - reports.count() / len(reports)")
airport_gaps.alternative(
    "shares = reports.isna().mean()\ngap_shares = shares[shares > 0]", differs=True
)
airport_gaps.mistake(
    "counts_not_shares",
    "gap_shares = reports.isna().sum()",
    "These are the counts, and they are right. What turns a count into a share?",
)
airport_gaps.mistake(
    "share_present",
    "gap_shares = reports.notna().mean()",
    "These are the shares that are present. The step asks for those that are missing.",
)

BY_GAP = 'reports["visibility_miles"].groupby(reports["pressure_mb"].isna())'

airport_gap_clue = Step(
    "Is the pressure missing by chance?",
    """Find the mean visibility of the reports that have a pressure, and of those that do not. Call
    them `with_pressure` and `without_pressure`.""",
    makes="with_pressure, without_pressure",
    code="""
    missing = reports["pressure_mb"].isna()
    with_pressure = reports.loc[~missing, "visibility_miles"].mean()
    without_pressure = reports.loc[missing, "visibility_miles"].mean()
    print(f"{with_pressure:.1f} and {without_pressure:.1f} miles")
    """,
    hints=[
        "Make a mask of the rows in which the pressure is missing.",
        "`~` swaps true and false. Take the mean of `visibility_miles` for each set of rows.",
    ],
    why="If the pressure were missing by chance (MCAR), the two means would be nearly equal.",
)
airport_gap_clue.alternative(f"with_pressure, without_pressure = {BY_GAP}.mean()")
airport_gap_clue.mistake(
    "groups_swapped",
    f"without_pressure, with_pressure = {BY_GAP}.mean()",
    "Both means are right, but their names are swapped. `isna` is true where there is no pressure.",
)
airport_gap_clue.mistake(
    "any_gap",
    """
    gap = reports.isna().any(axis=1)
    with_pressure, without_pressure = reports["visibility_miles"].groupby(gap).mean()
    """,
    "You split the rows by a missing value in any column. Look only at `pressure_mb`.",
)
airport_gap_clue.mistake(
    "dropped_too_many",
    f"""
    with_pressure = reports.dropna()["visibility_miles"].mean()
    without_pressure = {BY_GAP}.mean()[True]
    """,
    "`dropna` also drops the reports that have a pressure and lack something else.",
)

airport_mend = Step(
    "Remove the false reading",
    """One value in the table is impossible. Make a table `weather` that is like `reports`, but with
    a missing value in place of that one value.""",
    makes="weather",
    code="""
    wind = reports["wind_mph"]
    weather = reports.assign(wind_mph=wind.mask(wind > 200))
    """,
    hints=[
        "The strongest hurricanes blow at about 200 miles an hour.",
        "Follow the basement's example, with a condition that only that reading meets.",
    ],
    why="""We know that the reading is false, but we do not know the true value. So it is missing.
    The rule comes from what we know about wind, not from these rows, so we may apply it before the
    split.""",
)
airport_mend.alternative("""
    weather = reports.copy()
    weather.loc[weather["wind_mph"].idxmax(), "wind_mph"] = np.nan
""")
airport_mend.mistake(
    "row_dropped",
    'weather = reports.drop(reports["wind_mph"].idxmax())',
    "You dropped the whole report. Its other readings are good, so remove only the false one.",
)
airport_mend.mistake(
    "gaps_dropped",
    'weather = reports[reports["wind_mph"] < 200]',
    "That filter drops the report, and also those with no wind reading. Remove only the one value.",
)
airport_mend.mistake(
    "row_blanked",
    'weather = reports.mask(reports["wind_mph"] > 200)',
    "You removed every reading in that report. Apply `mask` to the one column.",
)
airport_mend.mistake(
    "not_mended",
    "weather = reports.copy()",
    "The impossible value is still there. Look at the largest value of each column.",
)

airport_split = Step(
    "Hold out whole days",
    """The instrument will fail for a whole day. Split `weather` into `train` and `test` in a way
    that tests this, with about a quarter of the rows in `test`.""",
    makes="train, test",
    code="""
    by_day = GroupShuffleSplit(n_splits=1, test_size=0.25, random_state=0)
    train_rows, test_rows = next(by_day.split(weather, groups=weather["day"]))
    train, test = weather.iloc[train_rows], weather.iloc[test_rows]
    """,
    expect=Split(rows="weather", group="day"),
    hints=[
        "A fog covers all three airports for hours. Which column ties those reports together?",
        "Use that column as `groups`, and pick the rows out with `weather.iloc`.",
    ],
    why="With shuffled rows, the model would be tested on fogs that it had already seen.",
)
airport_split.alternative("""
    train, test = weather[weather["day"] % 4 != 0], weather[weather["day"] % 4 == 0]
""")
airport_split.mistake("group_straddles", "train, test = train_test_split(weather, random_state=0)")
airport_split.mistake(
    "changed_rows", 'train, test = reports.query("day % 4 != 0"), reports.query("day % 4 == 0")'
)


AS_NUMBERS = '("numbers", SimpleImputer(strategy="median"), numbers)'
AS_CYCLES = """("measured", SimpleImputer(strategy="median", add_indicator=True), measured),
        ("hour", cycle(24), ["hour"]),
        ("wind", cycle(360), ["wind_direction"])"""


def pipeline(name: str, model: str, rows: str = "train", numeric: str = AS_CYCLES) -> str:
    """Code that fits a model behind an imputer and an encoder."""
    return f"""
{name} = make_pipeline(
    ColumnTransformer([
        {numeric},
        ("airport", OneHotEncoder(drop="first", sparse_output=False), ["airport"])]),
    {model})
{name}.fit({rows}[features], {rows}["visibility_miles"])
"""


def scored(name: str) -> str:
    """Code that prints a model's RMSE on the test rows."""
    return (
        f'print(root_mean_squared_error(test["visibility_miles"], {name}.predict(test[features])))'
    )


LINE, TREES = "LinearRegression()", "HistGradientBoostingRegressor(max_depth=4)"
ON_TEST: dict[str, Any] = {"rows": "train", "test": "test", "target": "visibility_miles"}

airport_linear = Step(
    "A linear pipeline",
    """Build a pipeline that takes the columns in `features` as they are, and ends in a linear
    model of the visibility. It must impute, add missing indicators, and encode the airport. We
    suggest `cycle` for the hour and the wind direction. Fit the pipeline to `train`, call it
    `linear`, and print its RMSE on `test`.""",
    makes="linear",
    code=pipeline("linear", LINE) + scored("linear"),
    expect=Trained(**ON_TEST, within=0.08, features="features"),
    using="train, test",
    hints=[
        "Use four lists of columns: `measured`, the hour, the wind direction and the airport.",
        "Put a `ColumnTransformer` first in `make_pipeline`, and give the imputer `add_indicator`.",
    ],
    why="The medians are learned from the training rows, and the pipeline uses them for all rows.",
)


@airport_linear.rule
def _(answer: Any, lab: Workspace) -> None:
    model = getattr(answer, "best_estimator_", answer)
    if hasattr(model, "steps") and not hasattr(model[-1], "coef_"):
        raise Fault("not_linear", "This pipeline does not end in a linear model.")
    rows = lab("test")
    blank, usual = (
        predictions(answer, rows.assign(pressure_mb=value), lab("features")).mean()
        for value in (float("nan"), rows["pressure_mb"].median())
    )
    if abs(blank - usual) < 0.1:  # miles; an indicator is worth several times that
        raise Fault(
            "gaps_unseen",
            "Your model takes a missing pressure for an ordinary one, but step 2 showed that they "
            "differ. It needs a missing indicator, and training rows with their missing values.",
        )


airport_linear.alternative("""
    linear = make_pipeline(SimpleImputer(add_indicator=True), LinearRegression())
    linear.fit(pd.get_dummies(train[features]), train["visibility_miles"])
""")
airport_linear.mistake("gaps_unseen", pipeline("linear", LINE).replace(", add_indicator=True", ""))
airport_linear.mistake("fitted_on_test", pipeline("linear", LINE, "weather"))
airport_linear.mistake(
    "not_linear", pipeline("linear", "HistGradientBoostingRegressor(max_iter=10)")
)
airport_linear.mistake("not_fitted", "linear = make_pipeline(SimpleImputer(), LinearRegression())")

airport_boosting = Step(
    "A boosting pipeline",
    """Do the same with boosting in place of the linear model. Call the fitted pipeline `boosted`,
    and print its RMSE on `test`.""",
    makes="boosted",
    code=pipeline("boosted", TREES) + scored("boosted"),
    expect=Trained(**ON_TEST, within=0.15, features="features"),
    using="train, test",
    hints=[
        "Only the last step of the pipeline changes.",
        "Make a new `ColumnTransformer`, so that fitting it leaves `linear` alone.",
    ],
    why="""`HistGradientBoostingRegressor` also accepts missing values: at each split, it learns
    which side to send them to. So it does not need the imputer for `measured`.""",
)
airport_boosting.alternative("""
    boosted = HistGradientBoostingRegressor(max_iter=40)
    boosted.fit(pd.get_dummies(train[features]), train["visibility_miles"])
""")
airport_boosting.mistake("weak_model", pipeline("boosted", LINE))
airport_boosting.mistake(
    "target_in_features",
    """
    boosted = HistGradientBoostingRegressor(max_iter=10)
    boosted.fit(train.drop(columns="airport"), train["visibility_miles"])
    """,
)

airport_importance = Step(
    "What it relies on",
    """Find the permutation importance of each feature for your boosting model, on the test rows.
    Look at them all. Set `most_needed` to the most important one's name, as it is spelt in
    `features`.""",
    makes="most_needed",
    code=f"""
# Step 6's solution again, because your own `boosted` may take other columns.
{pipeline("trees", TREES).strip()}

shuffles = permutation_importance(trees, test[features], test["visibility_miles"], n_repeats=2,
                                  scoring="neg_root_mean_squared_error", random_state=0)
reliance = pd.Series(shuffles.importances_mean, features)
most_needed = reliance.idxmax()
print(reliance.round(2))
""",
    hints=[
        "`permutation_importance` takes the model, the columns that it uses, and the target.",
        "Label its `importances_mean` with those columns' names in a Series, and ask for `idxmax`.",
    ],
    why="""Fog and mist are water in the air, so the model relies most on the humidity. If that
    sensor failed too, this model's errors would be much larger.""",
)
airport_importance.alternative("""
    found = permutation_importance(boosted, test[features], test["visibility_miles"], n_repeats=1)
    most_needed = features[found.importances_mean.argmax()]
""")
airport_importance.alternative('most_needed = "humidity"', differs=True)
airport_importance.mistake(
    "position_not_name",
    'most_needed = features.index("humidity_pct")',
    "That is the feature's position in the list. Which name stands there?",
)
airport_importance.mistake(
    "largest_weight",
    "most_needed = measured[np.abs(linear[-1].coef_[: len(measured)]).argmax()]",
    "That feature has the line's largest coefficient, which depends on its units. Shuffle instead.",
)

WARNINGS = """
warned = estimates < 5
fog = reports["visibility_miles"] < 3
caught = (warned & fog).sum()
missed = (~warned & fog).sum()
false_warnings = (warned & ~fog).sum()
"""

airport_warnings = Step(
    "Count the warnings",
    """Call a report *foggy* if its true visibility is under 3 miles. The airport gives a warning
    when the value in `estimates` is under 5 miles. Count the foggy reports with a warning, the
    foggy reports without one, and the warnings without fog. Call the three numbers `caught`,
    `missed` and `false_warnings`.""",
    makes="caught, missed, false_warnings",
    code=WARNINGS + "print(caught, missed, false_warnings)",
    hints=[
        'Make two masks: one from `estimates`, and one from `reports["visibility_miles"]`.',
        "`&` is true where both masks are true, `~` swaps true and false, and `.sum()` counts.",
    ],
    why="""These are lesson 10's true positives, false negatives and false positives. A higher limit
    for the warning would catch more fog, and would also give more false warnings.""",
)
airport_warnings.alternative("""
    counts = pd.crosstab(estimates < 5, reports["visibility_miles"] < 3).to_numpy()
    caught, missed, false_warnings = counts[1, 1], counts[0, 1], counts[1, 0]
""")
airport_warnings.mistake(
    "errors_swapped",
    WARNINGS + "missed, false_warnings = false_warnings, missed",
    "The last two counts are swapped. A missed report has fog and no warning.",
)
airport_warnings.mistake(
    "warned_under_three",
    WARNINGS.replace("estimates < 5", "estimates < 3"),
    "You warn when the estimate is under 3 miles. The airport warns when it is under 5.",
)

NEW = 'new_reports = pd.read_csv(datasets.path("airport_weather_new"))\n'
PREDICT = "visibility = final.predict(new_reports[features])"
BY_MEAN = NEW + 'visibility = np.full(len(new_reports), weather["visibility_miles"].mean())'
BY_LINE = NEW + pipeline("final", LINE, "weather", AS_NUMBERS) + PREDICT
BY_TREES = NEW + pipeline("final", TREES, "weather") + PREDICT + ".clip(0, 10)"

airport_challenge = Challenge(
    "Replace the instrument",
    """Predict the visibility of each report in `"airport_weather_new"`, in miles and in the file's
    order. Call the predictions `visibility`. The score is the RMSE. There are three marks to
    compare it with. To pass, reach the second mark, which is a linear model.""",
    makes="visibility",
    code=BY_TREES,
    rows="airport_weather_new",
    marks={"The mean": BY_MEAN, "A line, with imputed values": BY_LINE, "Boosting": BY_TREES},
    hints=[
        "Fit your better pipeline again, to all of `weather`. It takes the new rows as they are.",
        "No report is below 0 or above 10 miles. `.clip(0, 10)` keeps predictions in that range.",
    ],
    why="""The pipeline imputes the new rows with the training medians. Clipping to the possible
    range can only bring a prediction nearer to the truth.""",
)
airport_challenge.alternative(BY_LINE)
airport_challenge.mistake("below_the_mark", BY_MEAN)
airport_challenge.mistake(
    "wrong_length", NEW + "visibility = linear.predict(new_reports.dropna()[features])"
)
