"""The capstone's cells give the right numbers, stop calmly, and never mix two files."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.model_selection import cross_val_score

from course_lib.project.steps import MAKER, STEPS
from tests.project.notebook import CELLS, flats

slow = pytest.mark.slow


def shops(n=240):
    rng = np.random.default_rng(2)
    shop = rng.integers(0, 24, n)
    sales = 300 + rng.normal(0, 40, 24)[shop] + rng.normal(0, 5, n)
    return pd.DataFrame({"shop": [f"S{i}" for i in shop], "staff": rng.random(n), "sales": sales})


def test_the_lesson_has_each_step_in_order():
    assert [name for name in CELLS if not name.endswith("opinion")] == list(STEPS)


def test_scores_and_prediction_agree_with_the_standard_tools(notebook):
    table = flats()
    notebook.use(table, NEW_ROW={"Area": 70, "age": 10}).only("linear")
    X, y, folds = notebook["X"], notebook["y"], notebook["folds"]
    oracle = cross_val_score(
        notebook["models"]["linear"], X, y, cv=folds, scoring="neg_root_mean_squared_error"
    )
    assert notebook["scores"]["linear"].to_numpy() == pytest.approx(-oracle)
    ols = (
        smf.ols("rent ~ area + age", table)
        .fit()
        .get_prediction(notebook["new_rows"].rename(columns=str.lower))
    )
    expected = ols.summary_frame(alpha=0.1)[["mean", "obs_ci_lower", "obs_ci_upper"]]
    assert list(notebook["predictions"]) == ["prediction", "low", "high"]
    assert notebook["predictions"].to_numpy() == pytest.approx(expected.to_numpy(), rel=0.03)
    assert "Take care" not in "".join(notebook.text.values())


@slow
@pytest.mark.parametrize("ordered", [False, True])
def test_test_rows_have_no_say_in_the_scores(notebook, ordered):
    table = flats()
    table.loc[::7, "area"] = np.nan
    first = dict(notebook.use(table, IN_TIME_ORDER=ordered).run(to="linear").variables)
    table.loc[first["test"]] *= 7
    notebook.use(table).run(to="linear")
    assert len(notebook["X"]) == 120
    assert notebook["first_scores"].equals(first["first_scores"])


@pytest.mark.parametrize("ordered", [False, True])
def test_a_group_never_straddles_a_split(notebook, ordered):
    table = shops()
    notebook.use(table, GROUP="shop", IN_TIME_ORDER=ordered).run(to="split")
    assert list(notebook["X"]) == ["staff"]
    for learn, held in [(notebook["train"], notebook["test"]), *notebook["folds"]]:
        assert not set(table.shop[learn]) & set(table.shop[held])
        assert learn.max() < held.min() or not ordered


@pytest.mark.parametrize("numbered", [False, True])
def test_likely_groups_are_named(notebook, numbered):
    table = shops()
    table["shop"] = table["shop"].str[1:] if numbered else table["shop"]
    assert "set GROUP = 'shop'" in notebook.use(table).run(to="split").text["split"]


def test_copies_stay_on_one_side(notebook):
    table = pd.concat([flats(), flats()[:50]], ignore_index=True)
    notebook.use(table).run(to="split")
    assert "features and target: 50" in notebook.text["prepare"]
    assert table.loc[notebook["train"]].merge(table.loc[notebook["test"]]).empty


def test_the_newest_rows_are_the_test_rows_even_if_they_come_first(notebook):
    days = pd.date_range("2021-01-01", periods=120)[::-1].strftime("%d-%b-%y")
    notebook.use(flats().assign(day=days), TARGET="rent", IN_TIME_ORDER=True).run(to="split")
    assert notebook["X_train"]["day"].max() == pd.Timestamp("2021-03-31")
    assert notebook["X_test"]["day"].min() == pd.Timestamp("2021-04-01")


@slow
def test_a_forecast_follows_the_latest_rows(notebook):
    rng = np.random.default_rng(2)
    income = 100 + np.cumsum([1] * 30 + [8] * 10) + rng.normal(0, 0.5, 40)
    table = pd.DataFrame({"year": range(1981, 2021), "income": income})
    notebook.use(table, IN_TIME_ORDER=True, NEW_ROW={"year": 2021}).run()
    assert "last value" in notebook["scores"]
    assert "10 of the 10 predictions are too low" in notebook.text["test"]
    assert notebook["predictions"]["prediction"][0] == pytest.approx(218, abs=3)


@slow
def test_dates_give_a_trend_and_a_season(notebook):
    rng = np.random.default_rng(2)
    days = pd.date_range("2018-01-01", periods=300, freq="7D")

    def truth(days):
        years = (days - pd.Timestamp("2018")).days / 365.25
        return 100 + 10 * years + 30 * np.cos(2 * np.pi * years)

    table = pd.DataFrame({"day": days, "sales": truth(days) + rng.normal(0, 2, 300)})
    later = pd.to_datetime(["2024-01-01", "2024-07-01"])
    notebook.use(table, IN_TIME_ORDER=True, NEW_ROW=pd.DataFrame({"day": later})).only("linear")
    assert notebook["predictions"]["prediction"].tolist() == pytest.approx(truth(later), abs=3)


@slow
@pytest.mark.parametrize(
    ("truth", "choice"),
    [
        (lambda a, b: 50 + 3 * a + b, "linear"),
        (lambda a, b: 50 + 9 * a * (b - 5), "products"),
        (lambda a, b: 10 * np.exp(0.3 * a + 0.2 * b), "log linear"),
    ],
)
def test_the_simplest_right_shape_is_chosen(notebook, truth, choice):
    rng = np.random.default_rng(0)
    a, b = rng.uniform(0, 10, (2, 300))
    y = (
        truth(a, b) * rng.lognormal(0, 0.1, 300)
        if "log" in choice
        else truth(a, b) + rng.normal(0, 3, 300)
    )
    assert notebook.use(pd.DataFrame({"a": a, "b": b, "y": y})).run(to="choose")["choice"] == choice


@slow
def test_intervals_cover_low_and_high_predictions_alike(notebook):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 100, 9000)
    table = pd.DataFrame({"x": x, "y": 10 * x * rng.lognormal(0, 0.4, 9000)})
    new = table[3000:].sort_values("x")
    notebook.use(table[:3000], NEW_ROW=new[["x"]]).only("linear")
    found = notebook["predictions"]
    caught = new["y"].between(found["low"], found["high"]).to_numpy()
    assert caught.reshape(3, -1).mean(axis=1) == pytest.approx([0.9] * 3, abs=0.03)
    assert found["low"].min() >= 0


@slow
def test_counts_with_zeros_get_poisson_regression(notebook):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 3, 300)
    table = pd.DataFrame({"x": x, "rides": rng.poisson(np.exp(x - 1))})
    notebook.use(table, NEW_ROW={"x": 0}).run()
    assert notebook["choice"].startswith("Poisson")
    assert notebook["predictions"].iloc[0, :2].tolist() == pytest.approx([np.exp(-1), 0], abs=0.15)


@slow
@pytest.mark.parametrize(("yes", "no"), [("Yes", "no"), (True, False), (1, 2), ("fraud", "ok")])
def test_two_classes_get_the_probability_of_the_named_one(notebook, yes, no):
    rng = np.random.default_rng(2)
    x = rng.normal(size=400)
    is_yes = rng.random(400) < 1 / (1 + np.exp(1 - 2 * x))
    table = pd.DataFrame({"x": x, "left": np.where(is_yes, yes, no)})
    notebook.use(table, NEW_ROW=[{"x": -1}, {"x": 1}]).only("linear")
    oracle = (
        smf.logit("y ~ x", table.assign(y=is_yes * 1)).fit(disp=0).predict(notebook["new_rows"])
    )
    assert notebook["predictions"]["probability"].tolist() == pytest.approx(list(oracle), abs=0.02)
    assert f"probability that 'left' is '{yes}'" in notebook.text["predict"]


@pytest.mark.parametrize(
    ("table", "settings", "step", "words"),
    [
        (flats(19), {}, "prepare", "too few rows: 19 have"),
        (flats().assign(rent=5), {}, "prepare", "nothing to predict"),
        (flats().assign(rent=list("abc") * 40), {}, "prepare", "numbers or two labels"),
        (flats().assign(rent=["a"] * 118 + ["b"] * 2), {}, "prepare", "needs 5 rows"),
        (flats().assign(area=1, age=2), {}, "prepare", "No feature is left"),
        (flats().assign(age=[1, 2] * 60), {"GROUP": "age"}, "prepare", "at least 3 values"),
        (flats(), {"TARGET": "rnt"}, "prepare", "Did you mean 'rent'?"),
        (flats(), {"FEATURES": ["area", "rent"]}, "prepare", "cannot be a feature too"),
        (flats(), {"FILE": "not there.csv"}, "read", "There is no file"),
        (flats(), {"OPTIONS": {"decimals": ","}}, "read", "Did you mean 'decimal'?"),
        (flats(), {"OPTIONS": "decimal"}, "read", "must be a dict"),
        (flats(), {"IN_TIME_ORDER": "yes"}, "prepare", "must be True or False"),
        (
            flats().assign(age=["01/02/2020", "03/04/2021"] * 60),
            {"FEATURES": ["age"]},
            "prepare",
            "OPTIONS, as in {'day_first': True}",
        ),
    ],
)
def test_a_stop_is_explained_once_and_later_steps_show_one_line(
    notebook, table, settings, step, words
):
    notebook.use(table, **settings).run()
    assert "Stopped. " in notebook.text[step]
    assert words in notebook.text[step]
    for later in list(CELLS)[list(CELLS).index(step) + 1 :]:
        assert notebook.text[later].splitlines()[-1].startswith("Skipped, because the project")
    assert not list(notebook.folder.glob("*results*"))


@pytest.mark.parametrize(
    "change",
    [
        lambda n: n.use(flats(130)),  # the same name, with other contents
        lambda n: n["FEATURES"].pop(),
        lambda n: n.variables.update(GROUP="age"),
    ],
)
def test_changed_settings_leave_no_old_result(notebook, change):
    change(notebook.use(flats(), FEATURES=["area", "age"]).run(to="prepare"))
    assert 'run again from the step "read"' in notebook.run("split").text["split"]
    assert not set(MAKER) & set(notebook.variables)


def test_running_a_step_again_forgets_only_the_later_ones(notebook):
    notebook.use(flats()).run(to="split").run("prepare")
    assert "X" in notebook.variables
    assert "folds" not in notebook.variables


def test_a_slip_in_a_cell_is_still_an_error(notebook):
    with pytest.raises(NameError):
        exec('with project.step("read"):\n    tabel', notebook.variables)
