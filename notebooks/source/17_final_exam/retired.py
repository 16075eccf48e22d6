"""The tasks of the earlier exam, for the learners who sat it or still have its notebook.

Their wording must stay as it is: it decides the letters of the options in those notebooks.
"""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.wording import number
from course_lib.practice.authoring import ByHand, Choose
from course_lib.practice.exam_tasks import examines
from course_lib.practice.labs import Challenge, Expect, Fault, Plot, Step, Values, Workspace
from course_lib.practice.labs.faults import named, wrong_kind
from course_lib.practice.labs.reference_run import given
from course_lib.practice.labs.value_checks import as_floats, as_series

PREPARE = "get a messy table ready for a model"
TEST = "score a model without fooling yourself"
BUILD = "build a model that predicts well"
READ = "say what a model's weights mean"
DOUBT = "say how sure you are, and check the assumptions"
CAUSE = "choose what to adjust for when you want an effect"
FIT = "explain how a model is fitted"
SUIT = "choose a cost, a model and a score that suit the target"

# Part A

FLOWN = 'flown = flights.dropna(subset=["air_time_min"])'

exam_usable_rows = Step(
    "Rows to learn from",
    """Set `usable` to the number of rows of `flights` from which a model of the time in the air can
    learn. Keep as many as you soundly can.""",
    makes="usable",
    code='usable = flights["air_time_min"].notna().sum()',
    hints=["Count the gaps in each column.", "A gap in a feature can be filled. In the target?"],
    why="A row with no target has nothing to teach. A row with a gap in a feature still has.",
)
exam_usable_rows.alternative(f"{FLOWN}\nusable = len(flown)")
exam_usable_rows.mistake(
    "dropped_too_many",
    "usable = len(flights.dropna())",
    "That drops every row with any gap, which leaves only the gusty hours. Features can be filled.",
)
exam_usable_rows.mistake(
    "target_filled", "usable = len(flights)", "Some of these flights have no time in the air."
)
examines(exam_usable_rows, PREPARE, "13: Why values go missing", "13: Filling missing values")

LATE = ["arrival_time", "arrival_delay_min"]
exam_too_late = Step(
    "Columns to leave out",
    """Set `forbidden` to a list of the names of the columns, besides the target, that the display's
    model must not use, however much they might improve its score.""",
    makes="forbidden",
    code='forbidden = ["arrival_time", "arrival_delay_min"]',
    expect=Expect(),
    hints=["When is the prediction made?", "Ask of each column whether it is known by then."],
    why="The delay in leaving is known at the gate. Nothing about the arrival is.",
)


@exam_too_late.rule
def _(answer: Any, lab: Workspace) -> None:
    if isinstance(answer, str) or not hasattr(answer, "__iter__"):
        raise wrong_kind(answer, "a list of names")
    chosen = {str(name) for name in answer} - {"air_time_min"}
    if unknown := sorted(chosen - set(lab("flights"))):
        raise Fault("unknown_column", f"`flights` has no column called {named(unknown)}.")
    if missed := [name for name in LATE if name not in chosen]:
        raise Fault("leak", f"The display would not know {named(missed)} until the plane is down.")
    if extra := sorted(chosen - {*LATE, "date"}):
        raise Fault(
            "known_in_time", f"By the time a plane leaves the gate, we know {named(extra)}."
        )


exam_too_late.alternative("forbidden = flights.columns[-3:]")
exam_too_late.mistake("leak", 'forbidden = ["arrival_delay_min"]')
exam_too_late.mistake("known_in_time", f"forbidden = {[*LATE, 'departure_delay_min']}")
examines(exam_too_late, TEST, "07: Too good to be true")

exam_split = Step(
    "A fair test",
    """Divide the flights into two DataFrames, `train` and `test`, so that a score on `test` is a
    fair guide to how the model will do in use. Hold out about a fifth, and keep the column `date`
    in both. You may leave out rows that you cannot use.""",
    makes="train, test",
    code=f"""
    from sklearn.model_selection import GroupShuffleSplit

    {FLOWN}
    splitter = GroupShuffleSplit(n_splits=1, test_size=0.2, random_state=0)
    kept, held_out = next(splitter.split(flown, groups=flown["date"]))
    train, test = flown.iloc[kept], flown.iloc[held_out]
    """,
    expect=Expect(),
    hints=["What will be new about the flights that it is used on?", "Keep each day on one side."],
    why="""Flights on one day share their winds. The model will meet new days, so the test must be
    of new days too. Holding out the last fifth of the year is also fair, and harder.""",
)


@exam_split.rule
def _(answer: Any, lab: Workspace) -> None:
    for part in answer:
        if not isinstance(part, pd.DataFrame):
            raise wrong_kind(part, "two DataFrames")
        if "date" not in part:
            raise Fault("wrong_form", "Both `train` and `test` need the column `date`.")
    train, test = answer
    if len(both := set(train["date"]) & set(test["date"])) > 1:  # a cut in time may split one
        message = f"On {len(both)} days, some flights train and others test. In use, the model"
        raise Fault("group_straddles", f"{message} will have seen no flight of the same day.")
    if (kept := len(train) + len(test)) < len(lab("flights")) / 2:
        message = f"You keep only {kept:,} flights. In use, the model will meet the others too,"
        raise Fault("dropped_too_many", f"{message} gaps and all.")
    if not 0.1 <= (share := len(test) / kept) <= 0.35:
        raise Fault("test_size", f"You hold out {share:.0%} of your rows, and not about a fifth.")


exam_split.alternative("""
    late = pd.to_datetime(flights["date"]) >= "2013-10-20"
    train, test = flights[~late], flights[late]
""")
exam_split.mistake("group_straddles", "test = flights[::5]\ntrain = flights.drop(test.index)")
exam_split.mistake(
    "test_size", 'train, test = [rows for _, rows in flights.groupby(flights["date"] > "2013-03")]'
)
exam_split.mistake(
    "dropped_too_many",
    """
    gusty = flights.dropna()
    train, test = gusty[gusty["date"] < "2013-11"], gusty[gusty["date"] >= "2013-11"]
    """,
)
examines(exam_split, TEST, "13: Rows in groups and in time")

MISSES = f'{FLOWN}\nmisses = smf.ols("air_time_min ~ distance_miles", data=flown).fit().resid\n'
exam_residuals = Step(
    "Look at the misses",
    """Fit a least-squares line that predicts the time in the air from the distance alone, on all
    the flights that have a time. Draw its residuals against the distance, with both axes labelled,
    and call the axes `ax`.""",
    makes="ax",
    code=MISSES
    + """fig, ax = plt.subplots()
ax.scatter(flown["distance_miles"], misses, s=5)
ax.set(xlabel="Distance (miles)", ylabel="Residual (minutes)")""",
    setup=MISSES,
    expect=Plot(points='flown["distance_miles"], misses', refuse_empty=True),
    hints=["A residual is the actual value minus the prediction.", "The distance goes across."],
    why="""The misses fan out with distance, and each destination is a stripe with a level of its
    own. So plain standard errors will not do, and the destination is worth adding.""",
)
exam_residuals.alternative(
    MISSES + 'ax = flown.assign(residual=misses).plot.scatter("distance_miles", "residual")'
)
exam_residuals.mistake("unlabelled", MISSES + 'ax = plt.scatter(flown["distance_miles"], misses)')
exam_residuals.mistake(
    "axes_swapped", MISSES + 'ax = flown.assign(miss=misses).plot.scatter("miss", "distance_miles")'
)
examines(exam_residuals, DOUBT, "08: Reading the residuals")

LOGS = """import numpy as np

fit = smf.ols("np.log(air_time_min) ~ np.log(distance_miles)", data=flights).fit()
slope = fit.params.iloc[1]
"""
exam_percentage = Step(
    "Twice as far",
    """Fit the logarithm of the time in the air to the logarithm of the distance, on all the flights
    that have a time. By this model, a flight twice as far takes how many per cent longer? Set
    `percent_longer` to that number.""",
    makes="percent_longer",
    code=LOGS + "percent_longer = 100 * (2 ** slope - 1)",
    expect=Values(tolerance=0.01),
    hints=["Doubling adds `np.log(2)` to the log of the distance.", "Undo the log of the time."],
    why="""Doubling the distance multiplies the time by 2 to the power of the slope. That is less
    than double, since every flight spends some minutes climbing and landing.""",
)
exam_percentage.alternative(LOGS + "percent_longer = round(100 * np.expm1(slope * np.log(2)))")
exam_percentage.mistake(
    "small_change_rule",
    LOGS + "percent_longer = 100 * slope",
    "The slope gives the percentage for a change of 1%. A doubling is too large for that rule.",
)
exam_percentage.mistake(
    "ratio_for_change",
    LOGS + "percent_longer = 100 * 2 ** slope",
    "That is the new time as a percentage of the old. How much *longer* is it?",
)
examines(exam_percentage, READ, "12: Logarithms: coefficients as percentages")

WARMTH = """
    rows = flights.dropna(subset=["air_time_min", "temperature_f"])
    model = smf.ols("air_time_min ~ distance_miles + temperature_f", data=rows)
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": rows["date"]}, use_t=True)
    temperature_interval = fit.conf_int().loc["temperature_f"]
    """
BY_DAY = 'cov_type="cluster", cov_kwds={"groups": rows["date"]}, use_t=True'
exam_temperature = Step(
    "Are flights slower in the cold?",
    """Fit the time in the air to the distance and the temperature, on all the flights that have the
    three. Set `temperature_interval` to the two ends of a 95% interval for the temperature's
    weight, bearing in mind that the flights of one day all meet much the same winds.""",
    makes="temperature_interval",
    code=WARMTH,
    expect=Values(tolerance=0.03),  # wide enough for a bootstrap of whole days
    hints=["Are the rows independent?", "Cluster the errors by `date`."],
    why="""Each degree goes with about a quarter of a minute less. The cold is probably standing in
    for the winter's stronger headwinds, so this is no effect of temperature itself.""",
)
exam_temperature.alternative(WARMTH.replace(", use_t=True", ""))
exam_temperature.mistake(
    "not_clustered",
    WARMTH.replace(BY_DAY, 'cov_type="HC3"'),
    "These errors count every flight as independent. The flights of a day are a cluster.",
)
exam_temperature.mistake(
    "missing_features",
    WARMTH.replace("distance_miles + ", ""),
    "This model has the temperature alone. The distance is to be held fixed.",
)
examines(exam_temperature, DOUBT, "14: Rows that come in clusters")

SEASONAL = "air_time_min ~ destination + airline + origin + distance_miles * month"
MONTHS = 'dated = flights.assign(month=flights["date"].str[5:7])'
GOOD = f"""
    {MONTHS}
    formula = "{SEASONAL}"
    fit = smf.ols(formula, data=dated).fit()
    predictions = fit.predict(new_flights.assign(month=new_flights["date"].str[5:7]))
    """


def _by(formula: str) -> str:
    return f'predictions = smf.ols("{formula}", data=flights).fit().predict(new_flights)'


exam_predictions = Challenge(
    "Predict the new flights",
    """Set `predictions` to the minutes in the air for each row of `new_flights`, in order. They are
    scored by RMSE. To pass, do clearly better than a line on the distance alone: by about 7%.""",
    makes="predictions",
    code=GOOD,
    rows="flights_new",
    marks={
        "A line on the distance": _by("air_time_min ~ distance_miles"),
        "A fair model": _by("air_time_min ~ destination"),
        "A good model": GOOD,
    },
    hints=[
        "Two flights of equal length may go in different directions.",
        "Use the destination as a category, and get the season from the date.",
    ],
    why="""The destination gives the direction as well as the distance. The winds from the west are
    strongest in winter and cost a long flight more minutes, which is an interaction. Boosting, on
    the same columns, does about as well.""",
)
LOGGED = "import numpy as np\n" + _by("np.log(air_time_min) ~ destination")
exam_predictions.alternative(f"{LOGGED}.pipe(np.exp)")
exam_predictions.mistake("log_not_undone", LOGGED)
exam_predictions.mistake("gaps", _by("air_time_min ~ destination + seats"))
exam_predictions.mistake("below_the_mark", _by("air_time_min ~ distance_miles + airline"))
examines(exam_predictions, BUILD, "12: All four together", "13: One pipeline for every column")

exam_expected_error = Step(
    "How good will they be?",
    """Set `expected_rmse` to the RMSE, in minutes, that you expect your `predictions` to have. It
    passes if it is within 15% of their real RMSE, whether that is good or bad. If you change your
    predictions, run this cell again.""",
    makes="expected_rmse, predictions",
    starter="expected_rmse = ...",
    code=f"""
    from sklearn.model_selection import GroupKFold

    {MONTHS}.dropna(subset=["air_time_min"])
    formula = "{SEASONAL}"
    squares = []
    for kept, held_out in GroupKFold(5).split(dated, groups=dated["date"]):
        fit, rows = smf.ols(formula, data=dated.iloc[kept]).fit(), dated.iloc[held_out]
        squares.extend((rows["air_time_min"] - fit.predict(rows)) ** 2)
    expected_rmse = np.sqrt(np.mean(squares))
    """,
    expect=Expect(),
    hints=["Score your model on rows that it was not fitted to.", "Hold out whole days."],
    why="Cross-validation by days imitates what happens next: a fit, and then days never seen.",
)


@exam_expected_error.rule
def _(answer: Any, lab: Workspace) -> None:
    expected = as_floats(as_series(answer[0], "one number"))
    if expected is None or len(expected) != 1:
        raise wrong_kind(answer[0], "one number")
    real = exam_predictions.score_of(answer[1])
    if not np.abs(expected[0] - real) <= 0.15 * real:
        message = f"You expected an RMSE of {number(expected[0], 3)}, and it is {number(real, 3)}."
        raise Fault("too_hopeful" if expected[0] < real else "too_gloomy", message)


exam_expected_error.alternative("expected_rmse = 11")
exam_expected_error.mistake("too_hopeful", "expected_rmse = 7.5")
exam_expected_error.mistake("too_gloomy", "expected_rmse = 110")
examines(exam_expected_error, TEST, "07: Cross-validation")

# Part B

NO_FAULT = "Nothing serious: the claim stands"


def _claim(place: int, right: tuple[str, str], *wrong: tuple[str, str], hint: str) -> Choose:
    return Choose(
        f"Review claim {place}",
        "What, if anything, is seriously wrong?",
        right=right,
        wrong=wrong,
        hints=["Say in words what the code computes, and hold that against the claim.", hint],
        why=right[1],
    )


exam_claim_1 = _claim(
    1,
    (
        "The figure includes mothers whose visits are unknown",
        "`fillna(0)` turned every gap into no visits. Gaps make up most of that figure.",
    ),
    (NO_FAULT, "Look at what `fillna(0)` does to a mother whose visits were not recorded."),
    ("A mean of True and False values is not a share", "True counts as 1, so it is a share."),
    ("The figure was not computed on held-out rows", "Nothing is fitted, so nothing can overfit."),
    hint="Count the zeros in `births` itself.",
)
examines(exam_claim_1, PREPARE, "13: Filling missing values")

exam_claim_2 = _claim(
    2,
    (
        "Weights in different units are compared",
        "One weight is for a single week, and pregnancies differ by many. Per standard deviation, "
        "the weeks matter far more.",
    ),
    (NO_FAULT, "Measure the pregnancy in months, and the ranking changes."),
    ("A 0/1 column cannot be a feature of a linear model", "That is an ordinary indicator column."),
    ("The weights were fitted without a ridge penalty", "Seven weights from 900 rows need none."),
    hint="What would the weight of `weeks` be if it were measured in days?",
)
examines(exam_claim_2, READ, "03: Which feature matters most?")

exam_claim_3 = _claim(
    3,
    (
        "The same few rows chose the model and scored it",
        "The best of 35 scores on 40 rows owes much to luck. A report needs other rows, and more.",
    ),
    (NO_FAULT, "The held-out rows picked the winner, so they no longer test it."),
    (
        "The columns were not standardised before the models were fitted",
        "Least squares predicts the same either way.",
    ),
    (
        "Each model was fitted on the rows that were used to score it",
        "They are fitted on `fitting`, and scored on `held`.",
    ),
    hint="Which rows fit, which choose, and which report?",
)
examines(exam_claim_3, TEST, "07: Training, validation and test")

exam_claim_4 = _claim(
    4,
    (NO_FAULT, "One model was cross-validated and set beside a baseline. No cause is claimed."),
    (
        "No separate test set was kept",
        "No choice was made with these folds, so their score is fair.",
    ),
    ("Confounders were not adjusted for", "The claim is about guessing, and not about an effect."),
    ("The rows should not be shuffled", "These births are not in time order, nor in groups."),
    hint="Did anything but the fitting see the held-out rows?",
)
examines(exam_claim_4, TEST, "07: Cross-validation")

exam_claim_5 = _claim(
    5,
    (
        "It is the best result of many tests",
        "Among 17 tests, such a p-value is no surprise. Corrected, it is far above 0.05.",
    ),
    (NO_FAULT, "Count how many p-values were computed to find this one."),
    (
        "The p-value is too large to be called significant",
        "For a single planned test it would be significant.",
    ),
    (
        "The mother's age was left out of the formula",
        "Each fit has mothers of one age, so it is held fixed.",
    ),
    hint="How many times does the loop run?",
)
examines(exam_claim_5, DOUBT, "14: Many tests", "14: Choosing after looking")

exam_claim_6 = _claim(
    6,
    (
        "It adjusts for something that smoking may change",
        "Smoking can bring a birth early. Holding the weeks fixed hides that part of the harm.",
    ),
    (NO_FAULT, "One of the features may lie on the way from smoking to birth weight."),
    (
        "It should also adjust for the mother's gain in weight",
        "That too comes after the smoking, and may be changed by it.",
    ),
    ("The mother's age is a collider", "Neither smoking nor the baby's weight can change her age."),
    hint="Which of the features were settled before the pregnancy?",
)
examines(exam_claim_6, CAUSE, "15: A mediator: leave it out")

exam_claim_7 = _claim(
    7,
    (
        "That range is for an average",
        "It is a confidence interval. One baby needs a prediction interval, which is far wider.",
    ),
    (NO_FAULT, "Count how many of the babies born at 39 weeks are inside that range."),
    ("A prediction at 39 weeks is an extrapolation", "It is the commonest length in the table."),
    (
        "The interval needs robust standard errors",
        "They would change its width by a few grams. It is out by far more.",
    ),
    hint="Would more rows make this range narrower? Should they?",
)
examines(exam_claim_7, DOUBT, "08: An interval for one house")


def _smoking(features: str, rows: str = "births") -> str:
    return f"""
    fit = smf.ols("weight_g ~ {features}", data={rows}).fit()
    smoking_effect = fit.params["smoker"]
    """


exam_smoking = Step(
    "The effect of smoking",
    """Set `smoking_effect` to your estimate, in grams, of the total effect of smoking on birth
    weight: negative if it lowers it. Adjust for those of claim 6's features that you should.""",
    makes="smoking_effect",
    code=_smoking("smoker + mother_age + married"),
    expect=Values(tolerance=0.005),
    hints=["Draw the arrows.", "Keep the possible confounders, and drop the mediator."],
    why="""Age and marriage come before the smoking, and may affect both it and the baby. The weeks
    come after. Income and health were not measured, so some confounding may remain.""",
)
exam_smoking.alternative(_smoking("smoker + mother_age + married", "complete"), differs=True)
for rows in "births", "complete":
    exam_smoking.alternative(_smoking("smoker + mother_age + married + sex", rows), differs=True)
exam_smoking.mistake(
    "confounder_left_out",
    _smoking("smoker + mother_age"),
    "This leaves out marriage, which is a possible confounder too.",
)
exam_smoking.mistake(
    "after_treatment",
    _smoking("smoker + mother_age + married + weeks"),
    "This still holds the weeks fixed, and they are one of the ways in which smoking acts.",
)
exam_smoking.mistake(
    "not_adjusted",
    _smoking("smoker"),
    "This adjusts for nothing. The mother's age and marriage are possible confounders.",
)
examines(exam_smoking, CAUSE, "15: Choosing what to adjust for")

AT_39 = 'weeks_fit.get_prediction(pd.DataFrame({"weeks": [39]}))'
exam_one_baby = Step(
    "A range for the mother",
    "Set `baby_range` to the two ends, in grams, of the 95% range for the mother in claim 7.",
    makes="baby_range",
    code=f"baby_range = {AT_39}.conf_int(obs=True)[0]",
    expect=Expect(),
    hints=["She is having one baby.", "`conf_int(obs=True)` gives a prediction interval."],
    why="""One baby's own noise is far larger than the doubt about the line. The middle 95% of the
    babies born at 39 weeks gives much the same range, and passes too.""",
)


@exam_one_baby.rule
def _(answer: Any, lab: Workspace) -> None:
    ends = as_floats(as_series(answer, "two numbers"))
    if ends is None or len(ends) != 2:
        raise Fault("wrong_form", "This step asks for two numbers.")
    babies = lab("births").query("weeks == 39")["weight_g"]
    held = babies.between(*sorted(ends)).mean()
    if not 0.92 <= held <= 0.99:
        message = f"That range holds {held:.0%} of the babies born at 39 weeks, and not about 95%."
        raise Fault("too_narrow" if held < 0.92 else "too_wide", message)
    if np.ptp(ends) > 1.25 * (enough := np.ptp(babies.quantile([0.025, 0.975]))):
        message = f"That range is {np.ptp(ends):,.0f} g wide. At 39 weeks, the middle 95% of the"
        raise Fault("too_wide", f"{message} babies span only {enough:,.0f} g.")


exam_one_baby.alternative(
    'baby_range = births.query("weeks == 39")["weight_g"].quantile([0.025, 0.975])'
)
exam_one_baby.mistake("too_narrow", "baby_range = at_39")
exam_one_baby.mistake("too_wide", 'baby_range = births["weight_g"].quantile([0.025, 0.975])')
examines(exam_one_baby, DOUBT, "08: An interval for one house")

# Part C

exam_line = ByHand(
    "A line from its summaries",
    """In a table of 50 rows, $\\bar{x} = 4$ and $\\bar{y} = 30$. The products of the deviations add
    up to 600, and the squared deviations of $x$ to 200. What does the least-squares line predict at
    $x = 10$?""",
    answer=30 + 600 / 200 * (10 - 4),
    decimals=0,
    hints=["The slope is one sum over the other.", "The line passes through the two means."],
    why="The slope is 3, and 10 is 6 beyond the mean, so the prediction is 30 + 18 = {answer}.",
)
exam_line.mistake(
    "mean_as_intercept", 60, "The 30 is the line's height at the mean of x, and not at zero."
)
exam_line.mistake(
    "slope_inverted", 32, "Your slope is upside down: the squares of x go underneath."
)
examines(exam_line, FIT, "02: The least-squares line")

exam_twins = Choose(
    "Two features alike",
    """A model of house prices has both the number of rooms and the floor area, which are very
    strongly correlated. What suffers most?""",
    right=("The certainty of the two weights", "Many pairs of weights fit almost equally well."),
    wrong=[
        (
            "The predictions for houses like those in the table",
            "The two weights' errors cancel for such houses.",
        ),
        ("The fit to the training rows", "Another feature can never make that worse."),
        ("The independence of the rows", "That concerns rows, and this concerns columns."),
    ],
    hints=["Raise one weight and lower the other.", "Do the predictions notice?"],
    why="The data fix what the two features do together, and hardly how to share it out.",
)
examines(exam_twins, READ, "03: Features that move together")

exam_gap = Choose(
    "Two scores",
    """A polynomial has an RMSE of 2 on its training rows and 19 on held-out rows. A straight line
    has 8 and 9. What is likeliest to improve the polynomial's held-out score?""",
    right=("A lower degree, or a penalty", "It is overfitting, so it needs less freedom."),
    wrong=[
        ("A higher degree", "That would follow the training rows' noise more closely still."),
        ("Using fewer training rows", "With fewer rows it would overfit even more."),
        (
            "Finding its least-squares weights more exactly",
            "It already fits the training rows too well.",
        ),
    ],
    hints=["Compare each model's two scores.", "Is the trouble bias or variance?"],
    why="A wide gap between the two scores means variance. Less freedom or more rows reduce it.",
)
examines(exam_gap, BUILD, "04: Bias and variance")

exam_cost = ByHand(
    "One number for all",
    """Five deliveries took 2, 3, 4, 6 and 25 days. You must predict one number for all of them.
    Which gives the least mean squared error, and which the least mean absolute error?""",
    answer=(np.mean([2, 3, 4, 6, 25]), np.median([2, 3, 4, 6, 25])),
    names=("for_squared", "for_absolute"),
    decimals=0,
    hints=["Each is a familiar kind of average.", "Which of the two does the 25 drag upwards?"],
    why="Squares are least at the mean, and absolute misses at the median: {answer}.",
)
exam_cost.mistake(
    "mean_for_both", (8, 8), "The mean is best for squares only. Try 4 under absolute error."
)
exam_cost.mistake(
    "median_for_both", (4, 4), "The median is best for absolute error only. Squares feel the 25."
)
examines(exam_cost, SUIT, "05: Other prices for a miss")

exam_update = ByHand(
    "A step downhill",
    """A cost is $(w - 5)^2$, so its slope at $w$ is $2(w - 5)$. Gradient descent starts at $w = 1$,
    with a learning rate of 0.1. Where is $w$ after two updates?""",
    answer=5 + (1 - 5) * (1 - 2 * 0.1) ** 2,
    decimals=2,
    hints=[
        "Subtract the rate times the slope.",
        "Work out the slope afresh for the second update.",
    ],
    why="The slopes are −8 and then −6.4, so $w$ goes to 1.8 and then to {answer}.",
)
exam_update.mistake("one_update_only", 1.8, "That is after one update. Make another.")
exam_update.mistake("stale_slope", 2.6, "You used the first slope twice. It changes as $w$ moves.")
exam_update.mistake("uphill", -0.76, "You went uphill. An update subtracts the slope.")
examines(exam_update, FIT, "06: Which way is down?")

exam_penalty = Choose(
    "A change of unit",
    """A lasso is fitted to unscaled features. One of them is then changed from kilometres to
    metres, and the lasso is fitted again with the same penalty. What happens to that feature?""",
    right=(
        "It is now hardly penalised at all",
        "It needs a weight only a thousandth as large, which costs almost nothing.",
    ),
    wrong=[
        (
            "It is now far likelier to be dropped",
            "Its values grow, so the weight that it needs shrinks.",
        ),
        (
            "Its weight changes, but no prediction does",
            "That is true of least squares, with no penalty.",
        ),
        ("Nothing", "The penalty is on the size of a weight, which depends on the unit."),
    ],
    hints=["What happens to the weight that the feature needs?", "The penalty charges by size."],
    why="A penalty is fair only to features on one scale, which is why we standardise first.",
)
examines(exam_penalty, FIT, "09: Two ways to get it wrong")

exam_precision = ByHand(
    "A rare fraud",
    """Of 10,000 payments, 100 are frauds. A classifier flags 80 of the frauds, and 320 of the
    honest payments. What are its precision and its recall?""",
    answer=(100 * 80 / (80 + 320), 100 * 80 / 100),
    names=("precision", "recall"),
    decimals=0,
    unit="per cent",
    hints=[
        "Both have the 80 on top.",
        "One divides by all that are flagged, one by all the frauds.",
    ],
    why="It flags 400 payments, of which 80 are frauds, and finds 80 of the 100: {answer}.",
)
exam_precision.mistake(
    "false_alarms_not_counted",
    (25, 80),
    "Precision divides by all the flagged payments, the 80 included.",
)
exam_precision.mistake(
    "accuracy_as_precision",
    (97, 80),
    "Your first number is the accuracy, which is high for any rare class.",
)
examines(exam_precision, SUIT, "10: Two kinds of mistake")

exam_interaction = ByHand(
    "Rent in the centre",
    """A model of monthly rent, in dollars, is

    `200 + 10 * area + 50 * central + 4 * area * central`

    where `central` is 1 or 0. For flats with an area of 60, how much more does it predict in the
    centre than outside?""",
    answer=50 + 4 * 60,
    decimals=0,
    unit="dollars",
    hints=["Work out both predictions.", "Two of the terms have `central` in them."],
    why="The gap is 50 + 4 × 60 = {answer}. The 50 alone is the gap for a flat of no area.",
)
exam_interaction.mistake(
    "gap_at_zero", 50, "That is the gap at an area of zero. It grows with the area."
)
exam_interaction.mistake(
    "gap_from_product_only",
    240,
    "That is the product's part. The centre has a weight of its own too.",
)
examines(exam_interaction, READ, "12: Interactions: a slope that depends")

exam_forecast = Choose(
    "Next year",
    """Sales have risen steadily for ten years. Boosted trees, with the date as their only feature,
    beat a line in shuffled cross-validation. What will the trees predict for next year?""",
    right=(
        "About the level of the last rows that they saw",
        "Every later date falls in the same leaves as the latest ones.",
    ),
    wrong=[
        (
            "The same rise again, more accurately than the line",
            "Shuffled folds tested filling in, and not forecasting.",
        ),
        (
            "The mean of the ten years",
            "They use the leaves for the latest dates, not all the rows.",
        ),
        ("A wild swing up or down", "That is what high powers do. Trees go flat."),
    ],
    hints=["A tree predicts the mean of a leaf.", "Which leaf does a future date fall in?"],
    why="Trees cannot carry a trend beyond their data. Folds in time order would have shown it.",
)
examines(exam_forecast, BUILD, "13: A tree, and boosting")

exam_counts = Choose(
    "Accidents at junctions",
    """You model the yearly number of accidents at each of 500 junctions. Most have 0, 1 or 2, and
    the busier ones vary more. Which model suits this target best?""",
    right=(
        "A Poisson regression",
        "Its predictions are positive, and it expects more spread where the mean is larger.",
    ),
    wrong=[
        ("Least squares on the logarithm of the count", "The many zeros have no logarithm."),
        ("A logistic regression", "That is for two classes, and would treat 1 and 9 alike."),
        (
            "Ordinary least squares",
            "It may predict negative counts, and treats all rows as equally noisy.",
        ),
    ],
    hints=["What values can the target take?", "Which model's noise is made for counts?"],
    why="Choosing a loss is choosing a kind of noise, and for counts we start with Poisson's.",
)
examines(exam_counts, SUIT, "16: Counts: Poisson regression")

# No lesson holds these steps now, so this is the code that ran before them.
NOTEBOOK = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from course_lib import datasets

flights = pd.read_csv(datasets.path("flights"))
new_flights = pd.read_csv(datasets.path("flights_new"))
births = pd.read_csv(datasets.path("births"))
complete = births.dropna()
weeks_fit = smf.ols("weight_g ~ weeks", data=births).fit()
at_39 = weeks_fit.get_prediction(pd.DataFrame({"weeks": [39]})).conf_int()[0]
"""


def _supply_earlier_code(*values: Any) -> None:
    cells = given(NOTEBOOK) + given(exam_predictions.solution)
    for step in values:
        if isinstance(step, Step):
            step.earlier = cells + given(step.setup)


_supply_earlier_code(*globals().values())
