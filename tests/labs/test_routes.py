"""Routes that learners take and no step lists. A sound one passes; no other gets a false reason."""

import pytest

from tests.labs.helper import attempt

pytestmark = pytest.mark.slow

XY = 'x, y = budgets["income_francs"], budgets["food_francs"]\n'
AX = "fig, ax = plt.subplots()\n"
LABELS = '\nplt.xlabel("Income")\nplt.ylabel("Food")'
SWAPPED = '\nplt.xlabel("Food")\nplt.ylabel("Income")'
BILL_LABELS = '\nax.set(xlabel="length", ylabel="depth")'
BANDS = AX + "bad, said = calibration_curve(test.bad, chance, n_bins=5, strategy='quantile')\n"
BAND_LABELS = '\nax.set(xlabel="Probability", ylabel="Share")'
SM = "import statsmodels.api as sm\n"
PIPE = "make_pipeline(StandardScaler(), PolynomialFeatures(2), LinearRegression())"
EXACT = """
class ExactRegressor:
    def fit(self, X, y):
        {}
        self.w = np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0]
        return self

    def predict(self, X):
        {}
"""
PREDICT = "return np.c_[np.ones(len(X)), X] @ self.w"

SOUND = [
    ("penguins_gaps", "gaps = {name: penguins[name].isnull().sum() for name in penguins}"),
    ("penguins_gaps", "gaps = penguins.isna().sum().sort_values()"),
    ("penguins_gaps", "gaps = penguins.isna().sum().to_frame('gaps').reset_index()"),
    ("penguins_bills", "bills = penguins.iloc[:, [4, 0, 3]].dropna().sort_values('species')"),
    ("penguins_bills", "bills = penguins.iloc[:, [0, 3, 4]].dropna().convert_dtypes()"),
    ("penguins_long_short", "long_depth, short_depth = 16.5, 17.7"),
    ("penguins_means", "means = bills.pivot_table(index='species')"),
    ("penguins_means", "means = bills.groupby('species').mean().T"),
    ("penguins_means", "means = penguins.groupby('species')[list(bills)[:0:-1]].agg('mean')"),
    (
        "penguins_by_species",
        AX + "for name, g in bills.groupby('species'):\n"
        "    ax.plot(g['bill_length_mm'], g['bill_depth_mm'], 'o', label=name)\n"
        "fig.legend()" + BILL_LABELS,
    ),
    (
        "penguins_by_species",
        "ax = bills.astype({'species': 'category'})"
        ".plot.scatter('bill_length_mm', 'bill_depth_mm', c='species', cmap='viridis')",
    ),
    ("engel_read", "budgets = pd.read_csv(datasets.path('engel')).rename_axis('family')"),
    ("engel_scatter", XY + "ax = plt.plot(x, y, '.')" + LABELS),
    ("engel_scatter", XY + "plt.scatter(x, y)\nax = plt.gcf()" + LABELS),
    ("engel_scatter", XY + "plt.scatter(x, y)\nplt.xscale('log')\nax = plt.gca()" + LABELS),
    ("engel_scatter", XY + AX + "plt.close()\nplt.scatter(x, y)" + LABELS),
    ("engel_scatter", XY + "ax = plt.subplots()\nplt.scatter(x, y)" + LABELS),
    ("engel_fit", XY + "model = LinearRegression().fit(x.values.reshape(-1, 1), y.values)"),
    ("engel_fit", XY + "model = LinearRegression().fit(pd.DataFrame({'income': x}), y)"),
    ("engel_fit", SM + XY + "model = sm.OLS(y, sm.add_constant(x.values, prepend=False)).fit()"),
    ("engel_line", XY + AX + "ax.scatter(x, y)\nax.plot(x, 147.5 + 0.485 * x)" + LABELS),
    ("engel_shares", "shares = 1.22, 0.78, 0.63, 0.56"),
    (
        "engel_shares",
        "x = np.array([[200], [500], [1000], [2000]])\nshares = 147.476 / x + 0.48518",
    ),
    ("engel_without_richest", "slope_without = 0.547"),
    (
        "engel_residuals",
        XY + AX + "ax.scatter(x, y - model.predict(x.to_frame()))\nax.hlines(0, 0, 5000)" + LABELS,
    ),
    (
        "concrete_fit",
        "model = LinearRegression().fit(standard[sorted(features)].values, standard.strength_mpa)",
    ),
    ("concrete_weights", "weights = pd.Series(model.coef_, features).sort_values().round(3)"),
    ("concrete_weights", "weights = pd.DataFrame({'feature': features, 'weight': model.coef_})"),
    (
        "concrete_indicators",
        "X = young[features].join(pd.get_dummies(young['age_days']).drop(columns=28))",
    ),
    (
        "concrete_indicators",
        "X = young[features].join(pd.get_dummies(young['age_days']).drop(columns=28)).sort_index"
        "(ascending=False)",
    ),
    (
        "curing_parabola",
        "train, held = train_test_split(concrete.reset_index(drop=True), random_state=5)\n"
        f"quadratic = {PIPE}.fit(train[features].values, train['strength_mpa'])",
    ),
    (
        "curing_split",
        "train, held = train_test_split(concrete[[*features, 'strength_mpa']], random_state=3)",
    ),
    (
        "loans_chance",
        "import statsmodels.api as sm\n"
        "fit = sm.Logit(train.bad, sm.add_constant(train[features])).fit(disp=False)\n"
        "chance = fit.predict(sm.add_constant(test[features]))",
    ),
    ("sure_qq", "ax = sm.qqplot(line.resid, fit=True, line='45')"),
    ("sure_qq", "ax = sm.qqplot(line.resid, line='q')"),
    (
        "penguins_by_species",
        AX + "ax.scatter(bills.bill_length_mm, bills.bill_depth_mm, color='grey')\n"
        "for (name, g), colour in zip(bills.groupby('species'), 'rgb'):\n"
        "    ax.scatter(g.bill_length_mm, g.bill_depth_mm, label=name, alpha=0.5, c=colour)\n"
        "ax.legend()" + BILL_LABELS,
    ),
    (
        "loans_calibration",
        BANDS + "ax.plot(said, bad, said, said)\n"
        "ax.set(xlabel='Predicted share', ylabel='Observed probability')",
    ),
    ("loans_calibration", BANDS + "ax.scatter(said, bad)\nax.plot([0, 1], [0, 1])" + BAND_LABELS),
    (
        "engel_line",
        XY + AX + "ax.scatter(x, y)\n"
        "x = np.linspace(0, 5000, 500)\nax.plot(x, 147.5 + 0.485 * x, 'o-')" + LABELS,
    ),
    (
        "airport_boosting",
        "X = train[features].astype({'airport': 'category'})\n"
        "boosted = HistGradientBoostingRegressor().fit(X, train.visibility_miles)",
    ),
    ("crime_worst", "worst, share = 'district of columbia', 0.49"),
    ("own_exact", EXACT.format("pass", "return pd.Series(self.w[0] + X @ self.w[1:])")),
]

UNSOUND = [
    (
        "loans_fit",  # boosting always takes all its steps, and has no weights to find
        "from sklearn.ensemble import HistGradientBoostingClassifier as Boosting\n"
        "model = Boosting(max_iter=5).fit(train[features], train.bad)",
        None,
    ),
    ("penguins_bills", "bills = penguins.dropna(inplace=True)", "wrong_kind"),
    ("penguins_bills", "bills = penguins.dropna", "wrong_kind"),
    ("penguins_bills", "bills = penguins.dropna(subset='bill_depth_mm')", "extra_columns"),
    ("penguins_gaps", "gaps = penguins.isna().sum().sum()", "wrong_length"),
    ("penguins_long_short", "long_depth, short_depth = 16.5, '17.7 mm'", "wrong_kind"),
    ("engel_scatter", XY + AX + "ax.scatter(x, y)\nax.set_xlabel = 'Income'", "unlabelled"),
    ("engel_scatter", XY + "ax = plt.scatter(x, y)" + SWAPPED, "labels_swapped"),
    ("engel_scatter", XY + AX + "ax.scatter(x.sort_values(), y)", "misaligned"),
    ("engel_scatter", XY + AX + "plt.figure()\nplt.scatter(x, y)", "unlabelled"),
    ("engel_scatter", AX, "empty_plot"),
    ("engel_scatter", AX + "ax.scatter('income_francs', 'food_francs')", "wrong_rows"),
    ("engel_fit", SM + XY + "model = sm.OLS(y, x).fit()", "no_intercept"),
    ("engel_fit", SM + XY + "model = sm.OLS(y, sm.add_constant(x))", "not_fitted"),
    ("engel_fit", "model = LinearRegression", "wrong_kind"),
    ("engel_fit", XY + "model = LinearRegression().fit(y.values[:, None], x)", "roles_swapped"),
    ("engel_fit", XY + "model = LinearRegression().fit(x.to_frame(), np.log(y))", "log_not_undone"),
    ("engel_shares", "shares = 122, 78, 63, 56", "percentage"),
    ("engel_shares", "shares = 0.56, 0.63, 0.78, 1.22", "wrong_order"),
    ("engel_without_richest", "slope_without = 0.5", "rounded"),
    ("engel_without_richest", "slope_without = 0.61", None),
    ("concrete_weights", "weights = pd.Series(model.coef_, features[::-1])", "wrong_labels"),
    (
        "concrete_fit",
        "model = LinearRegression().fit(standard[features[:3]], standard['strength_mpa'])",
        "missing_features",
    ),
    (
        "concrete_indicators",
        "ages = pd.get_dummies(young['age_days']).drop(columns=28)\n"
        "X = young[features].reset_index(drop=True).join(ages)",
        "gaps",
    ),
    (
        "curing_parabola",
        "train, held = train_test_split(concrete, random_state=9)\n"
        f"quadratic = {PIPE}.fit(held[features], held['strength_mpa'])",
        "fitted_on_test",
    ),
    ("crime_worst", "worst, share = 'Louisiana', 0.49", None),
    ("own_exact", EXACT.format("pass", "print(X)"), "no_return"),
    ("own_exact", EXACT.format("pass", PREDICT + "[:, None]"), "wrong_shape"),
    ("own_exact", EXACT.format("y -= 1", PREDICT), "changes_input"),
    ("own_exact", EXACT.format("if hasattr(self, 'w'): return self", PREDICT), "remembers"),
]  # fmt: skip

WORDS = [
    ("penguins_means", "means = bills.groupby('species')", "only the groups"),
    ("penguins_long_short", "long_depth = short_depth = bills[:0].bill_depth_mm.mean()", "no rows"),
    ("engel_scatter", AX + "ax.scatter('income_francs', 'food_francs')", "has 1 point,"),
    ("engel_without_richest", "slope_without = model", "yours is a model"),
    ("curing_columns", "n_columns = expander.get_feature_names_out()", "has 6 items"),
    ("crime_squared", "squared = states.urban_pct.mean()", "yours is a number"),
    ("own_arrays", "X, y = np.array(features), concrete.strength_mpa.values", "has 8 rows"),
    ("own_exact", EXACT.format("pass", "return X @ w"), "stored on `self`"),
    ("own_exact", EXACT.format("pass", "return X @ self.w"), "column of ones"),
    ("own_costs", "descent_rmse, exact_rmse = 10.35, 10.48", "the other's value"),
    ("hire_split", "train, test = train_test_split(hours, test_size=5)", "5 of the 2,822 rows"),
    ("engel_shares", "shares = 1.22, 0.78, 0.7, 0.56", "all are right except number 3"),
    ("hire_leak", "features = [*offered[:5], 'wind']", "should not have `wind`."),
    ("sure_qq", "ax = sm.qqplot(car_fit.resid, line='s')", "This is a Q-Q plot, but"),
    ("loans_calibration", BANDS + "ax.scatter(bad, said)\nax.axline((0, 0), slope=1)", "swapped"),
    ("hotel_curve", "ax = plt.plot(-search.cv_results_['mean_test_score'] + 0.1)", "vertical val"),
    ("loans_challenge", "risk = model.predict_proba(new_loans[features])[:, 0]", "of a 0"),
]


@pytest.mark.parametrize(("step", "code"), SOUND)
def test_sound_route_passes(step, code):
    feedback = attempt(step, code)
    assert feedback.status == "correct", feedback


@pytest.mark.parametrize(("step", "code", "cause"), UNSOUND)
def test_unsound_route_gets_a_true_reason_or_none(step, code, cause):
    feedback = attempt(step, code)
    assert (feedback.status, feedback.cause) == ("incorrect", cause), feedback
    assert "could not use" not in feedback.message


@pytest.mark.parametrize(("step", "code", "words"), WORDS)
def test_the_reason_describes_what_was_handed_in(step, code, words):
    feedback = attempt(step, code)
    assert feedback.status == "incorrect" and words in feedback.message, feedback
