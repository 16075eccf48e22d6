"""The steps of lab 18b, on the temperature of the sea off Peru."""

from typing import Any

from course_lib.practice.labs import (
    Challenge,
    Expect,
    Fault,
    Plot,
    Split,
    Step,
    Table,
    Trained,
    Values,
    Workspace,
)
from course_lib.practice.labs.plot_data import panels_of

LINE = 'sea["date"], sea["temperature_c"]'
YEARS = 'sea["date"].dt.year + (sea["month"] - 1) / 12'
# The numbers behind an axis of dates: matplotlib counts days from 1970, and pandas counts months.
TIME_AXES = ['(sea["date"] - pd.Timestamp("1970")).dt.days', f"({YEARS} - 1970) * 12", YEARS]


class PlotOverTime(Expect):
    """The temperatures as a line, whichever way the time is counted."""

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        for times in TIME_AXES:
            line = f'{times}, sea["temperature_c"]'
            plot = Plot(line=line, tolerance=0.003, words=("date", "temperature"))
            try:
                return plot.compare(answer, expected, lab)
            except Fault as fault:
                if fault.cause != "wrong_horizontal":
                    raise
        raise Fault("no_dates", "The temperatures are right. Now put the dates along the bottom.")


sea_plot = Step(
    "Plot the series",
    """Start with `fig, ax = plt.subplots()`. Draw the temperature against the date as a line, and
    label both axes.""",
    makes="ax",
    code=f"""
    fig, ax = plt.subplots(figsize=(8, 2.5))
    ax.plot({LINE})
    ax.set(xlabel="Date", ylabel="Temperature (°C)")
    """,
    expect=PlotOverTime(),
    hints=[
        "Follow the hotels' plot. The table is called `sea`.",
        "`ax.plot` takes the dates first, and then the temperatures.",
    ],
    why="A line shows the order of the rows, and a wide figure keeps the years apart.",
)


@sea_plot.rule
def _(answer: Any, lab: Workspace) -> None:
    of_the_sea = [ax for ax in panels_of(answer) if ax.get_ylim()[1] < 100]  # not the example's
    if any("job" in ax.get_ylabel().lower() for ax in of_the_sea):
        raise Fault("labels_copied", "The data are right, but a label still describes the hotels.")


sea_plot.alternative('ax = sea.plot("date", "temperature_c", ylabel="Temperature (°C)")')
sea_plot.alternative(f"""
    fig, ax = plt.subplots()
    ax.plot({YEARS}, sea["temperature_c"])
    ax.set(xlabel="Year", ylabel="Degrees Celsius")
""")
sea_plot.mistake("labels_copied", sea_plot.solution.replace("Temperature (°C)", "Jobs (thousands)"))
sea_plot.mistake("no_dates", 'ax = plt.plot(sea["temperature_c"])')
sea_plot.mistake("unlabelled", f"ax = plt.plot({LINE})")
sea_plot.mistake("axes_swapped", 'ax = plt.plot(sea["temperature_c"], sea["date"])')


def lagged(sign: str = "", ending: str = ".dropna()") -> str:
    """Code that adds the two lags."""
    return f"""
temperature = sea["temperature_c"]
rows = sea.assign(lag_3=temperature.shift({sign}3), lag_12=temperature.shift({sign}12)){ending}
"""


sea_lags = Step(
    "Make the lags",
    """Make a table `rows` with the columns of `sea` and two more, `lag_3` and `lag_12`. They hold
    the temperature 3 and 12 months earlier. Leave out the rows that have a missing value.""",
    makes="rows",
    code=lagged(),
    expect=Table(extra=True, ordered=True),
    hints=[
        "`shift(3)` gives each row the value from three rows above it.",
        "Give `sea.assign` both new columns, and end with `.dropna()`.",
    ],
    why="Both lags are at least 3, so both are known three months before the target.",
)
sea_lags.alternative("""
    rows = sea.copy()
    for k in (3, 4, 12):
        rows[f"lag_{k}"] = rows["temperature_c"].shift(k)
    rows = rows.iloc[12:].reset_index(drop=True)
""")
sea_lags.mistake(
    "future_values",
    lagged(sign="-"),
    "These values come from later months. A lag needs a positive number in `shift`.",
)
sea_lags.mistake(
    "missing_values_kept",
    lagged(ending=""),
    "The lags are right. Now leave out the first year, whose lags are missing.",
)

sea_split = Step(
    "Hold out the last years",
    """Split `rows` into `train` and `test`, in a way that suits a forecast. Put about a quarter
    of the rows in `test`. A date can be compared with text, as in
    `rows["date"] < "1960-01-01"`.""",
    makes="train, test",
    code="""
    train = rows[rows["date"] < "1977-01-01"]
    test = rows[rows["date"] >= "1977-01-01"]
    """,
    expect=Split(rows="rows", time="date"),
    using="rows",
    hints=[
        "Every test row must come after every training row.",
        "The table covers 35 years, so hold out about the last 9.",
    ],
    why="""A forecast is made from the past, so the test rows come last. Strictly, the first two
    test months have their origins before the last training row. A rolling origin, in a later step,
    is exact about that.""",
)
sea_split.alternative("train, test = rows.iloc[:-120], rows.iloc[-120:]")
sea_split.mistake(
    "future_in_training",
    "test = rows.sample(frac=0.25, random_state=0)\ntrain = rows.drop(test.index)",
)
sea_split.mistake("test_size", "train, test = rows.iloc[:-12], rows.iloc[-12:]")

BASELINES = """
actual = test["temperature_c"]
means = train.groupby("month")["temperature_c"].mean()

naive_mae = mean_absolute_error(actual, test["lag_3"])
seasonal_mae = mean_absolute_error(actual, test["lag_12"])
mean_mae = mean_absolute_error(actual, test["month"].map(means))
"""

sea_baselines = Step(
    "Score the baselines",
    """Find the MAE on `test` of the naive forecast, the seasonal naive forecast and the monthly
    mean. Call them `naive_mae`, `seasonal_mae` and `mean_mae`, and print them. Guess the winner
    first.""",
    makes="naive_mae, seasonal_mae, mean_mae",
    code=BASELINES + 'print(f"{naive_mae:.2f}, {seasonal_mae:.2f}, {mean_mae:.2f}")',
    using="train, test",
    hints=[
        "Two of the forecasts are already columns of `test`.",
        'Compute the monthly means from `train`, and look them up with `test["month"].map`.',
    ],
    why="The monthly means are learned from data, so they may use only the training rows.",
)
sea_baselines.alternative("""
    usual = [train.loc[train["month"] == m, "temperature_c"].mean() for m in test["month"]]
    naive_mae, seasonal_mae, mean_mae = [
        (test["temperature_c"] - made).abs().mean() for made in (test.lag_3, test.lag_12, usual)]
""")
sea_baselines.mistake(
    "means_of_all_rows",
    BASELINES.replace("train.groupby", "pd.concat([train, test]).groupby"),
    "Your monthly means include the test years, which a forecaster would not have seen.",
)
sea_baselines.mistake(
    "means_of_test_rows",
    BASELINES.replace("train.groupby", "test.groupby"),
    "Your monthly means come from the test years. Learn them from `train`.",
)
sea_baselines.mistake(
    "one_mean",
    BASELINES.replace(".map(means)", ' * 0 + train["temperature_c"].mean()'),
    "You forecast one mean for the whole year. Each month needs its own.",
)


def fitted(name: str, columns: str, rows: str, model: str = "month_model()") -> str:
    """Code that fits a model of the temperature."""
    return f'{name} = {model}.fit({rows}[{columns}], {rows}["temperature_c"])\n'


FEATURES = '["month", "lag_3"]'

sea_model = Step(
    "Add the latest temperature",
    """Fit a model to `train` that forecasts the temperature from the month, as a category, and
    `lag_3`. Call it `model`. Print its MAE on `test`, and compare that with the baselines.""",
    makes="model",
    code=fitted("model", FEATURES, "train")
    + f'model_mae = mean_absolute_error(test["temperature_c"], model.predict(test[{FEATURES}]))\n'
    + 'print(f"{model_mae:.2f}")',
    expect=Trained(rows="train", test="test", target="temperature_c", within=0.08),
    using="train, test",
    hints=[
        "`month_model()` makes the pipeline. It needs a table with a column called `month`.",
        'Fit it to `train[["month", "lag_3"]]` and the temperatures of `train`.',
    ],
    why="""The dummy variables give the usual temperature of each month. The lag adds how unusual
    the sea is at the origin.""",
)
sea_model.alternative("""
    import statsmodels.formula.api as smf
    model = smf.ols("temperature_c ~ C(month) + lag_3", train).fit()
""")
sea_model.alternative(fitted("model", '["month", "lag_3", "lag_12"]', "train"))
sea_model.mistake("weak_model", fitted("model", FEATURES, "train", "LinearRegression()"))
sea_model.mistake("fitted_on_test", fitted("model", FEATURES, "pd.concat([train, test])"))

HORIZONS = """
def rolling_mae(horizon):
    table = sea.assign(lag=sea["temperature_c"].shift(horizon)).dropna()
    scores = cross_val_score(
        month_model(), table[["month", "lag"]], table["temperature_c"],
        cv=TimeSeriesSplit(60, test_size=1, gap=horizon - 1), scoring="neg_mean_absolute_error")
    return -scores.mean()

mae_1, mae_12 = rolling_mae(1), rolling_mae(12)
"""

sea_horizons = Step(
    "One month ahead, and twelve",
    """Score the same kind of model at horizon 1 and at horizon 12. Each uses the month, and the
    shortest lag that is known at its horizon. Use a rolling origin over the last 60 months of
    `sea`. Call the two MAEs `mae_1` and `mae_12`, and print them.""",
    makes="mae_1, mae_12",
    code=HORIZONS + 'print(f"{mae_1:.2f}, {mae_12:.2f}")',
    expect=Values(tolerance=0.01),
    hints=[
        "Write a function of the horizon. In it, make that lag and drop the missing values.",
        "Follow the hotels' example, with 60 splits and a `gap` of one less than the horizon.",
    ],
    why="Each horizon has its own model, because each has its own latest known value.",
)
sea_horizons.alternative("""
    def backtest(h):
        y = sea["temperature_c"]
        X = pd.get_dummies(sea["month"]).assign(lag=y.shift(h)).to_numpy(dtype=float)
        errors = []
        for t in range(len(y) - 60, len(y)):
            known = slice(12, t - h + 1)
            errors.append(y[t] - X[t] @ np.linalg.lstsq(X[known], y[known], rcond=None)[0])
        return np.mean(np.abs(errors))

    mae_1, mae_12 = backtest(1), backtest(12)
""")
sea_horizons.mistake(
    "lag_not_known",
    HORIZONS.replace("shift(horizon)", "shift(1)"),
    "Both of your models use lag 1. Twelve months ahead, that value is not known yet.",
)
sea_horizons.mistake(
    "no_gap",
    HORIZONS.replace(", gap=horizon - 1", ""),
    "At horizon 12 your model learns from months after the origin. Give the split a `gap`.",
)

NEW = 'later = pd.read_csv(datasets.path("sea_temperature_new"))\n'
BY_LAST_YEAR = NEW + 'forecasts = later["lag_12"]'
BY_MEAN = NEW + 'forecasts = later["month"].map(sea.groupby("month")["temperature_c"].mean())'
BY_LAG = NEW + fitted("final", FEATURES, "rows") + f"forecasts = final.predict(later[{FEATURES}])"

sea_challenge = Challenge(
    "Forecast 25 more years",
    """Forecast the temperature of each row of `"sea_temperature_new"`, in the file's order. Call
    the result `forecasts`. The score is the MAE, and there are three marks: the seasonal naive
    forecast, the monthly mean, and a model with a lag. To pass, reach the third.""",
    makes="forecasts",
    code=BY_LAG,
    rows="sea_temperature_new",
    score="MAE",
    to_pass=3,
    marks={
        "Seasonal naive": BY_LAST_YEAR,
        "The monthly mean": BY_MEAN,
        "The month and lag 3": BY_LAG,
    },
    hints=[
        "Read the new table with `pd.read_csv`. Its lags are already made.",
        "Fit your model again, to all of `rows`, and give it the same columns of the new table.",
    ],
    why="""The model was chosen on earlier years, so it may now learn from all of them. Lag 4 can
    add a little, because it shows whether the sea was warming or cooling at the origin.""",
)
sea_challenge.alternative(
    NEW
    + 'longer = rows.assign(lag_4=rows["lag_3"].shift(1)).dropna()\n'
    + fitted("final", '["month", "lag_3", "lag_4"]', "longer")
    + 'forecasts = final.predict(later[["month", "lag_3", "lag_4"]])'
)
sea_challenge.alternative(NEW + f"forecasts = model.predict(later[{FEATURES}])")
sea_challenge.mistake("below_the_mark", BY_MEAN)
sea_challenge.mistake("wrong_length", f"forecasts = model.predict(test[{FEATURES}])")
