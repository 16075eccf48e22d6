"""Each finding appears on a file that was made to deserve it, and on no other."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from course_lib.project.findings import residuals
from tests.project.notebook import flats

slow = pytest.mark.slow
rng = np.random.default_rng(1)
T = flats()
NOISE = rng.normal(size=120)
WIDE = pd.DataFrame(rng.normal(size=(24, 30)).round(2)).add_prefix("x")


def with_features(**columns):
    return T.assign(**columns)[["area", "age", *columns, "rent"]]


CASES = {
    "copy": (with_features(sqft=T.area * 10.764), "prepare", "'sqft': it follows from 'area'"),
    "names": (with_features(who=[f"p{i}x" for i in range(120)]), "prepare", "Left out 'who'"),
    "id": (with_features(flat_id=rng.permutation(120)), "prepare", "a label for the row"),
    "gaps": (with_features(lift=T.age[:30]), "prepare", "Kept 90 rows with a gap"),
    "target gaps": (T.assign(rent=T.rent[:80]), "prepare", "40 of 120 rows, where the target, 'r"),
    "code": (T.assign(rent=T.rent.mask(T.index < 9, -200)), "prepare", "in 'rent' (9 rows)"),
    "high code": (T.assign(age=T.age.mask(T.index < 2, 999)), "prepare", '"missing": [999]'),
    "minus one": (T.assign(age=T.age.mask(T.index < 30, -1)), "prepare", "-1 looks like a code"),
    "dates": (with_features(day=pd.date_range("2020", periods=120)), "prepare", "IN_TIME_ORDER"),
    "leak": (with_features(tax=(T.rent * 0.2).round()), "split", "exactly from 'tax'"),
    "curved leak": (with_features(e=np.exp(T.rent / 100)), "split", "exactly from 'e'"),
    "parts": (with_features(a=300 * NOISE, b=T.rent - 300 * NOISE), "split", "from 'a' and 'b'"),
    "product": (with_features(rate=T.rent / T.area), "split", "from 'area' and 'rate'"),
}


@pytest.mark.parametrize("case", CASES)
def test_finding(notebook, case):
    table, step, words = CASES[case]
    assert words in notebook.use(table).run(to=step).text[step]


def test_ordinary_values_are_not_called_codes(notebook):
    rng = np.random.default_rng(1)
    table = with_features(cold=rng.integers(-9, 20, 120), mark=rng.integers(0, 100, 120))
    assert "looks like a code" not in notebook.use(table).run(to="prepare").text["prepare"]


AWKWARD = {
    "20 rows": flats(20),
    "wide": WIDE,
    "noise": T.assign(rent=NOISE),
    "exact": T.assign(rent=T.area + T.age),
    "labels alone": T.assign(age=np.where(T.age > 30, "old", "new"))[["age", "rent"]],
    "rare": with_features(town=["a"] * 116 + ["b", "c", "d", None], lift=T.age[:2]),
    "rare yes": T.assign(rent=np.where(T.index % 20 == 19, "yes", "no")),
    "gaps in dates": with_features(day=pd.Series(pd.date_range("2020", periods=100, freq="5h"))),
}


@slow
@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_tables_run_to_the_end(notebook, case, ordered):
    text = "".join(notebook.use(AWKWARD[case], IN_TIME_ORDER=ordered).run().text.values())
    assert not re.search(r"Stopped|Skipped|\bnan\b", text)
    assert notebook["predictions"].notna().all(axis=None)


@slow
def test_a_u_is_ranked_first_and_described_as_a_u(notebook):
    rng = np.random.default_rng(1)
    temp, wind = np.arange(250) % 31, rng.integers(0, 10, 250)
    load = (temp - 15) ** 2 + 2 * wind + rng.normal(0, 3, 250)
    notebook.use(pd.DataFrame({"wind": wind, "temp": temp, "load": load})).only("linear", "curves")
    assert list(notebook["cost"].index) == ["temp", "wind"]
    story = r"from 0 to 15, the prediction falls by 22\d; from 15 to 30, it rises by 22\d"
    assert re.search(story, notebook.text["effects opinion"])


@slow
def test_nested_categories_keep_their_true_differences(notebook):
    rng = np.random.default_rng(1)
    town = pd.Series(["Ayr"] * 40 + ["Bath", "Cork", "Derby"] * 30)
    rent = town.map({"Ayr": 100, "Bath": 110, "Cork": 200, "Derby": 230}) + rng.normal(0, 1, 130)
    table = pd.DataFrame({"zone": np.where(town < "C", "north", "south"), "town": town})
    table = table.assign(rainfall=town.map({"Ayr": 9, "Bath": 2, "Cork": 5, "Derby": 4}), rent=rent)
    said = notebook.use(table).only("linear").text["effects opinion"]
    assert float(re.search(r"([\d.]+) higher for 'Cork'", said)[1]) == pytest.approx(100, abs=1)
    assert "Compared with 'town' = 'Ayr'" in said


@slow
def test_new_rows_beyond_the_file_are_remarked_without_refitting(notebook):
    notebook.use(with_features(near=T.area + 3 * NOISE), NEW_ROW={"area": 70}).only("linear")
    assert "Stopped. The new rows lack ['age', 'near']" in notebook.text["predict"]

    def says(area, near, age=30):
        notebook.variables["NEW_ROW"] = {"area": area, "age": age, "near": near}
        return notebook.run("predict").text["predict"]

    assert "Take care" not in says(70, 71)
    assert "imputed gaps in 1 new row, in 'age'" in says(70, 71, None)
    assert "'area' is 400" in says(400, 71)
    assert "combination" in says(40, 110)
    assert "1 prediction had to be cut off" in says(70, 71, 900)


def test_an_opinion_is_folded_until_the_learner_has_given_one(notebook):
    notebook.use(T).run(to="linear opinion")
    assert "pattern" not in notebook.text["linear"]
    assert notebook.shown[-1]._repr_html_().startswith("<details>")
    notebook.run_code('project.opinion("linear", i_see="a level band")')
    assert notebook.shown[-1]._repr_html_().startswith("<details open>")


def said_of(errors):
    guess = np.random.default_rng(0).permutation(len(errors)) / len(errors)
    result = pd.DataFrame({"fold": 1, "guess": guess, "actual": guess + errors})
    data = SimpleNamespace(yes_no=False, ordered=False, group=None, amount=str)
    return " ".join(found.text for found in residuals.patterns(data, result))


def test_residual_patterns_are_named():
    x = np.random.default_rng(0).permutation(120) / 120
    assert "higher at the ends" in said_of(NOISE + 12 * (x - 0.5) ** 2)
    assert "lower at the ends" in said_of(NOISE - 12 * (x - 0.5) ** 2)
    fans = np.random.default_rng(0).normal(size=(30, 120)) * (0.2 + x)
    assert sum("fan out" in said_of(errors) for errors in fans) >= 26
    assert "Neighbouring rows" in said_of(NOISE.cumsum())
    assert "table.loc[8]" in said_of(NOISE + 20 * (T.index == 8))


@pytest.mark.parametrize("n", [15, 500])
def test_pure_noise_seldom_raises_an_alarm(n):
    draws = np.random.default_rng(n).normal(size=(60, n))
    assert sum("no clear pattern" in said_of(noise) for noise in draws) >= 56
