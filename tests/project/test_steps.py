"""The capstone's cells give the right numbers, stop calmly, and never mix two files."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, model_selection

from course_lib import selection
from course_lib.plots import Picture
from course_lib.project.steps import MAKER, STEPS
from tests.project.notebook import STEP_CELLS, flats

UP_TO_CHOICE = list(STEPS)[: list(STEPS).index("choose") + 1]


def test_the_lesson_has_each_step_in_order_and_leaves_no_unlisted_result(notebook):
    assert list(STEP_CELLS) == list(STEPS)
    before = set(notebook.variables)
    assert set(notebook.use(flats()).run().variables) - before == {*MAKER, "name"}


def test_scores_and_prediction_agree_with_scikit_learn(notebook):
    notebook.use(flats(), NEW_ROW={"Area": 70, "age": 10}).run()
    X, y = notebook["X_train"], notebook["y_train"]
    oracle = linear_model.LinearRegression().fit(X, y)
    scores = model_selection.cross_val_score(
        oracle, X, y, cv=selection.folds(len(y)), scoring="neg_root_mean_squared_error"
    )
    assert notebook["choice"] == "linear"
    assert notebook["scores"]["linear"] == pytest.approx(-scores)
    errors = notebook["y_test"] - oracle.predict(notebook["X_test"])
    assert f"RMSE is {np.sqrt((errors**2).mean()):.1f} dollars" in notebook.text["test"]
    value = oracle.intercept_ + oracle.coef_ @ [70, 10]
    margin = np.sort(errors.abs())[27]  # the 28th of 30 is the first to reach 90%
    assert f"90% interval runs from {value - margin:.1f} to " in notebook.text["predict"]
    assert "Take care" not in notebook.text["summary"]


@pytest.mark.parametrize("ordered", [False, True])
def test_test_rows_have_no_say_in_the_model(notebook, ordered):
    table = flats()
    first = dict(notebook.use(table, IN_TIME_ORDER=ordered).run().variables)
    table.loc[first["y_test"].index] *= 7
    notebook.use(table).run()
    for name, scores in first["scores"].items():
        assert np.array_equal(notebook["scores"][name], scores)
    assert np.array_equal(notebook["model"].coef_, first["model"].coef_)


def test_time_order_reaches_the_split_and_every_fold(notebook):
    table = flats().assign(year=np.arange(1900, 2020))
    notebook.use(table, TARGET="rent_usd", IN_TIME_ORDER=True).run()
    assert list(notebook["y_test"].index) == list(range(90, 120))
    assert list(notebook["residuals"].index) == list(range(15, 90))
    assert notebook["models"]["ridge"].ordered
    rent = table["rent_usd"]
    first_fold = np.sqrt(((rent[15:30] - rent[:15].mean()) ** 2).mean())
    assert notebook["baseline"][0] == pytest.approx(first_fold)
    assert "'year' is 2019 (in the training rows, 1900 to 1989)" in notebook.text["predict"]
    assert "nothing guarantees" in notebook.text["predict"]


@pytest.mark.parametrize(
    ("table", "settings", "step", "words"),
    [
        (flats(19), {}, "prepare", "too few rows: 19 can be used"),
        (flats().assign(rent_usd=5), {}, "prepare", "nothing to predict"),
        (flats().assign(area=1, age=2), {}, "check", "No feature varies"),
        (flats(), {"TARGET": "rnt_usd"}, "prepare", "Did you mean 'rent_usd'?"),
        (flats(), {"FEATURES": ["area", "rent_usd"]}, "prepare", "cannot be a feature too"),
        (flats(), {"FILE": "not there.csv"}, "read", "There is no file"),
        (flats(), {"OPTIONS": {"decimals": ","}}, "read", "Did you mean 'decimal'?"),
        (flats(), {"OPTIONS": "decimal"}, "read", "must be a dict"),
        (flats(), {"IN_TIME_ORDER": "yes"}, "read", "must be True or False"),
        (flats().assign(year=range(2020, 1900, -1)), {"IN_TIME_ORDER": True}, "read", "oldest"),
    ],
)
def test_a_stop_is_explained_once_and_later_steps_show_one_line(
    notebook, table, settings, step, words
):
    notebook.use(flats(), "earlier.csv").run().use(table, **settings).run()
    assert "Stopped. " in notebook.text[step]
    assert words in notebook.text[step]
    assert words in notebook.text["summary"]
    for later in list(STEPS)[list(STEPS).index(step) + 1 : -1]:
        assert re.fullmatch(f'Skipped, .* step "{step}".*\n', notebook.text[later])
    assert "model" not in notebook.variables


def test_options_settle_the_doubts_of_read_table_and_of_prepare(notebook):
    table = flats().astype({"age": object}).assign(seen=["01/02/2020", "03/04/2021"] * 60)
    table.loc[5, "age"] = "ask"
    notebook.use(table, TARGET="rent_usd").run("read")
    assert 'OPTIONS = {"missing": [' in notebook.text["read"]
    notebook.use(table, TARGET="rent_usd", OPTIONS={"missing": ["ask"]}).run("read", "prepare")
    assert 'OPTIONS = {"day_first": True}' in notebook.text["prepare"]
    notebook["OPTIONS"]["day_first"] = True
    assert "The prediction is" in notebook.run().text["predict"]


@pytest.mark.parametrize(
    "change",
    [
        lambda n: n.use(flats(seed=1), "other.csv"),
        lambda n: n.use(flats(130)),  # the same name, with other contents
        lambda n: n.variables.update(TARGET="area"),
        lambda n: n["FEATURES"].pop(),
        lambda n: n.variables.update(IN_TIME_ORDER=True),
    ],
)
def test_changed_settings_leave_no_old_result(notebook, change):
    change(notebook.use(flats(), FEATURES=["area", "age"]).run())
    notebook.run("predict", "summary")
    assert notebook.text["predict"] == notebook.text["summary"]
    assert notebook.text["predict"].startswith('Skipped, because the step "read" has not run')
    assert not set(MAKER) & set(notebook.variables)


def test_running_a_step_again_forgets_only_the_later_ones(notebook):
    notebook.use(flats()).run().run("choose", "test")
    assert "choice" in notebook.variables
    assert "model" not in notebook.variables
    assert notebook.text["test"].startswith("Skipped")


def test_a_bad_new_row_can_be_mended_without_refitting(notebook):
    notebook.use(flats(), NEW_ROW={"area": 70}).run()
    assert "Stopped. New rows need 'area', 'age'" in notebook.text["predict"]
    notebook.variables["NEW_ROW"] = [{"area": 70, "age": 5}, {"area": 80, "age": 5}]
    assert notebook.run("predict").text["predict"].count("The prediction is") == 2


def test_a_slip_in_a_cell_is_still_an_error(notebook):
    with pytest.raises(NameError):
        exec('with project.step("read"):\n    tabel', notebook.variables)


def test_progress_has_a_dot_for_each_fold(notebook):
    text = notebook.use(flats()).run(*UP_TO_CHOICE).text["compare"]
    assert text == "linear ..... done\npolynomial ..... done\nridge ..... done\n"


def test_the_file_is_only_read_and_its_text_stays_text(notebook):
    odd = ["<b>$a$</b>", "*b* _c_ `d`", r"$\frac$ 面积"]
    table = flats().set_axis(odd, axis=1)
    table.insert(0, "<i>", pd.Series(["<script>x</script>", "$1 to $2 flat"] * 60))
    notebook.use(table, "$x$ & y.csv")
    before = notebook["FILE"].read_bytes()
    assert "The prediction is" in notebook.run().text["predict"]
    assert [file.read_bytes() for file in notebook.folder.iterdir()] == [before]
    pages = [thing._repr_html_() for thing in notebook.shown if not isinstance(thing, Picture)]
    assert "&lt;script&gt;" in pages[0]
    for page in pages:
        outside_code = re.sub(r"<code [^<>]*>[^<>]*</code>", "", page)
        assert not re.search(r"[$*_`\\]|<i>|<script|code", outside_code)
