"""Ordinary untidy work, all in one live kernel: stale names, changed tables, unseeded models."""

import pytest

from course_lib.practice import catalogue
from tests.labs.live_lab import live_lab

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("live_lab")]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with live_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def passes(feedback, *words):
    assert feedback.startswith("Correct.") and all(one in feedback for one in words), feedback


def refused(feedback, *words):
    assert feedback.startswith("Not yet.") and all(one in feedback for one in words), feedback


# Plots

LENGTH, DEPTH = "bills.bill_length_mm", "bills.bill_depth_mm"
LABELS = "plt.xlabel('Length'); plt.ylabel('Depth')"
BY_PLT = f"plt.scatter({LENGTH}, {DEPTH}); {LABELS}"
COLUMNS = "bills, x='bill_length_mm', y='bill_depth_mm'"


def test_the_plot_of_this_cell_is_judged_whatever_ax_holds(lab):
    lab.reach("penguins_scatter")
    passes(lab.answer(lab.step.solution + "\nplt.show()"))
    refused(lab.answer(f"plt.scatter({DEPTH}, {LENGTH})\nplt.show()"), "depth across")
    refused(lab.answer(f"plt.scatter({LENGTH}, {DEPTH})\nplt.show()"), "what each axis shows")
    passes(lab.answer("pass"), "from an earlier cell")
    for before in "ax = cars.plot.scatter('mpg', 'mpg')", "ax = ...", "del ax":
        for ending in "", "plt.show()", "plt.show(); ax = plt.gca()":
            lab.run(before)
            passes(lab.answer(f"{BY_PLT}\n{ending}"))


def test_points_joined_by_a_line_are_refused(lab):
    lab.reach("penguins_scatter")
    start = f"fig, ax = plt.subplots(); {LABELS}\nax.plot({LENGTH}, {DEPTH}, marker='s'"
    refused(lab.answer(start + ")"), "A line joins")
    passes(lab.answer(start + ", linewidth=0)"))


def test_pandas_and_seaborn_are_judged_by_their_axes(lab):
    lab.reach("penguins_by_species").run("import seaborn as sns")
    for call in "relplot", "lmplot", "scatterplot":
        passes(lab.answer(f"sns.{call}({COLUMNS}, hue='species')\nplt.show()"))
    passes(lab.answer(f"ax = sns.relplot({COLUMNS}, hue='species')"))
    passes(lab.answer(f"fig, ax = plt.subplots()\nsns.relplot({COLUMNS}, hue='species')"))
    refused(lab.answer(f"sns.relplot({COLUMNS})"), "its own colour")
    by_pandas = "bills.plot.scatter('bill_length_mm', 'bill_depth_mm'); plt.show()"
    passes(lab.answer(by_pandas, "penguins_scatter"))


def test_a_line_drawn_with_plt_or_seaborn_is_found(lab):
    lab.reach("engel_line").run("x, y = budgets.income_francs, budgets.food_francs")
    end = "plt.xlabel('Income'); plt.ylabel('Food'); plt.show()"
    fitted = "model.predict(x.to_frame())"
    passes(lab.answer(f"plt.scatter(x, y); plt.plot(x, {fitted}); {end}"))
    passes(lab.answer("import seaborn\nseaborn.lmplot(budgets, x=x.name, y=y.name, ci=None)"))
    passes(lab.answer(f"plt.scatter(x, y - {fitted}); plt.axhline(); {end}", "engel_residuals"))


def test_a_check_shows_no_plot_of_its_own(lab):
    lab.reach("diamond_residuals")
    refused(lab.answer("plt.scatter(train.carat, train.price_usd)"), "checkpoints")
    assert lab.pictures == 1


# Work that was attempted


def test_only_an_untouched_cell_is_not_attempted(lab):
    lab.reach("penguins_long_short")
    assert lab.answer(lab.step.stub).startswith("Not attempted.")
    refused(lab.answer(f"{lab.step.stub}\nlong_depth = 16.5"), "`short_depth` is still `...`")
    refused(lab.answer(f"{lab.step.stub}\ndeep = bills.bill_depth_mm.mean()"), "are still `...`")


def test_a_step_is_judged_after_train_was_encoded_in_place(lab):
    lab.reach("hire_hourly").run("train = pd.get_dummies(train, columns=['hour'])")
    code = """
X = train.drop(columns=['hires', 'casual', 'registered'])
hourly_rmse = -cross_val_score(
    LinearRegression(), X, train.hires, cv=folds, scoring='neg_root_mean_squared_error').mean()"""
    passes(lab.answer(code), "`train` has changed since step 1", "no longer has `hour`")
    refused(lab.answer("hourly_rmse = 3.3"), "no longer has `hour`")


def test_a_step_is_judged_after_logs_in_place_and_a_new_index(lab):
    lab.reach("diamond_doubling")
    passes(lab.answer("train, test = train_test_split(stones, random_state=8)", "diamond_split"))
    code = """
train = train.reset_index(drop=True)
train[['carat', 'price_usd']] = np.log(train[['carat', 'price_usd']])
doubling = 2 ** np.polyfit(train.carat, train.price_usd, 1)[0]"""
    passes(lab.answer(code), "`price_usd` and `carat` are different")


def test_a_change_to_the_labs_own_list_is_reported(lab):
    lab.reach("curing_line").run("features.remove('slag_kg')")
    refused(lab.answer(lab.step.solution), "`features` has changed", "no longer has `slag_kg`")


# Causes


def test_scales_categories_and_the_index(lab):
    lab.reach("diamond_spline")
    solution = lab.step.solution
    lab.run(solution + "\ndollars = np.exp(curved.predict(columns(test)))")
    refused(
        lab.answer("spline_mae = np.abs(np.log(test.price_usd) - dollars).mean()"), "scales differ"
    )
    refused(lab.answer("spline_mae = (test.price_usd - pd.Series(dollars)).abs().mean()"), "index")
    plus_one = solution.replace('np.log(train["price_usd"])', 'np.log1p(train["price_usd"])')
    refused(lab.answer(plus_one), "does not undo `np.log1p`")
    numbered = solution.replace(
        'OneHotEncoder(drop="first", sparse_output=False)', "OrdinalEncoder()"
    )
    lab.run("from sklearn.preprocessing import OrdinalEncoder")
    refused(lab.answer(numbered), "into the numbers")


def test_residuals_on_two_scales(lab):
    lab.reach("diamond_residuals")
    mixed = lab.step.solution.replace("graded.predict(X)", "np.exp(graded.predict(X))")
    refused(lab.answer(mixed), "scales differ")


def test_residuals_paired_by_the_wrong_index(lab):
    lab.reach("diamond_residuals").run(lab.step.solution)
    code = """
logs = graded.predict(X)
train.assign(miss=np.log(train.price_usd) - pd.Series(logs)).plot.scatter('carat', 'miss')"""
    refused(lab.answer(code), "`index=train.index`")


@pytest.mark.parametrize(
    "line",
    [
        "weather['wind_mph'].mask(weather.wind_mph > 300, inplace=True)",
        "weather.wind_mph[weather.wind_mph > 300] = np.nan",
        "weather.replace(weather.wind_mph.max(), np.nan)",
    ],
)
def test_a_change_that_went_to_a_copy(lab, line):
    lab.reach("airport_mend")
    refused(lab.answer(f"weather = reports.copy()\n{line}"), "changes a copy")


def test_pooled_against_averaged(lab):
    lab.reach("hotel_plain").run(lab.step.solution)
    code = """
from sklearn.model_selection import cross_val_predict
plain_rmse = root_mean_squared_error(y, cross_val_predict(plain, X, y, cv=folds))"""
    refused(lab.answer(code), "pooled")


def test_a_power_in_a_formula_needs_its_wrapper(lab):
    lab.reach("curing_parabola").run("import statsmodels.formula.api as smf")
    fit = "quadratic = smf.ols('strength_mpa ~ (' + '+'.join(features) + ')**2 + {}', train).fit()"
    squares = ["cement_kg**2", "slag_kg**2", "water_kg**2", "age_days**2"]
    refused(lab.answer(fit.format(" + ".join(squares))), "The squares are missing")
    passes(lab.answer(fit.format(" + ".join(f"I({one})" for one in squares))))


def test_with_no_cause_there_are_checkpoints_but_not_the_answer(lab):
    lab.reach("hire_test").run(lab.step.solution)
    first, answer = lab.run("float(f'{predicted[0]:.4g}')"), lab.run("int(test_rmse)")
    shape = "{:,} rows and {} columns".format(*eval(lab.run("len(train), final.n_features_in_")))
    feedback = lab.answer("test_rmse = 12.34")
    refused(feedback, "checkpoints", shape, f"the first is {first}".replace("-", "−"))
    assert f"{answer}." not in feedback


# Models that the learner chooses

PIPELINE = """
from sklearn.ensemble import RandomForestRegressor
columns = ColumnTransformer([("n", SimpleImputer(add_indicator=True), {numbers}),
                             ("a", {airport}, ["airport"])])
{name} = make_pipeline(columns, {model}).fit({rows}[{given}], {rows}.visibility_miles)"""
FOREST = "RandomForestRegressor(12, min_samples_leaf=3, max_features=0.5, random_state={})"
STOPPING = "HistGradientBoostingRegressor(early_stopping=True, max_iter=40, random_state={})"


def pipeline(name="linear", model="LinearRegression()", rows="train", **changes):
    usual = {"numbers": "numbers", "airport": "OneHotEncoder()", "given": "features"}
    return PIPELINE.format(name=name, model=model, rows=rows, **usual | changes)


@pytest.mark.parametrize("model", [FOREST, STOPPING], ids=["forest", "early stopping"])
def test_a_random_model_passes_only_when_its_rows_are_confirmed(lab, model):
    lab.reach("airport_boosting")
    seeded, unseeded = model.format(4), model.format(None)
    passes(lab.answer(pipeline("boosted", seeded)))
    refused(lab.answer(pipeline("boosted", unseeded)), "cannot confirm", "`random_state=0`")
    for rows in "test", "weather":
        refused(lab.answer(pipeline("boosted", seeded, rows)), "The test rows went into")
        refused(lab.answer(pipeline("boosted", unseeded, rows)))
    refused(lab.answer(pipeline("boosted", seeded, "pd.concat([train[60:], test[:60]])")))


def test_a_model_must_use_the_features_and_no_other_column(lab):
    lab.reach("airport_linear")
    refused(lab.answer(pipeline(airport="'drop'")), "does not use `airport`", "drops it")
    with_day = pipeline(numbers="[*numbers, 'day']", given="[*features, 'day']")
    refused(lab.answer(with_day), "uses `day`")
    passes(lab.answer(pipeline(given="[*features, 'day']")))  # given to it, but left out


def test_the_next_solution_runs_after_a_model_in_another_form(lab):
    lab.reach("airport_boosting")
    fit = "fit(pd.get_dummies(train[features]), train.visibility_miles)"
    passes(lab.answer(f"boosted = HistGradientBoostingRegressor(max_iter=40).{fit}"))
    following = catalogue.find("exercises", "airport_importance")
    passes(lab.answer(following.solution, following.id))


def test_an_indicator_made_by_hand_is_sent_into_the_pipeline(lab):
    lab.reach("airport_linear")
    lab.run("train, test = (t.assign(gap=t.pressure_mb.isna() * 1) for t in (train, test))")
    code = pipeline(numbers="[*numbers, 'gap']", given="[*features, 'gap']")
    refused(lab.answer(code.replace("add_indicator=True", "")), "`gap`", "inside the pipeline")


def test_a_model_fitted_after_train_was_filled_is_told_which_columns_changed(lab):
    lab.reach("airport_linear").run("train = train.fillna({'gust_mph': 0, 'pressure_mb': 1015})")
    refused(lab.answer(pipeline()), "`gust_mph` and `pressure_mb` are different")
