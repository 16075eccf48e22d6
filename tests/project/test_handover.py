"""The folder of results: a model that stands alone, and the learner's text kept as text."""

import csv
import pickle
import re
import struct
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from course_lib.plots import Picture
from course_lib.project.findings.effects import coefficients
from tests.project.notebook import flats

pytestmark = pytest.mark.slow


def with_a_garage():
    rng = np.random.default_rng(3)
    table = flats().assign(garage=rng.choice(["brick", "wood", "NA"], 120, p=[0.5, 0.3, 0.2]))
    table["rent"] += 90 * (table["garage"] == "wood") + rng.random(120)
    return table.assign(day=pd.date_range("2015-01-13", periods=120, freq="17D"))


def test_the_saved_model_needs_no_library_and_holds_no_rows(notebook):
    rng = np.random.default_rng(4)
    table = with_a_garage()
    table["area"] = (table["area"] + rng.random(120)).mask(table.index % 9 == 0, -999)
    new = table[:20].drop(columns="rent")
    new.to_csv(notebook.folder / "new.csv", index=False)
    notebook.use(table, TARGET="rent", NEW_ROW="new.csv", OPTIONS={"missing": [-999]}).only(
        "linear"
    )
    code = (
        "import sys, pickle, pandas; sys.modules['course_lib'] = None\n"
        "model = pickle.load(open('data_results/model.pkl', 'rb'))\n"
        "print(*model.predict(pandas.read_csv('new.csv')))"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=notebook.folder, text=True)
    assert [*map(float, said.split())] == pytest.approx(list(notebook["predictions"]["prediction"]))
    saved = (notebook.folder / "data_results" / "model.pkl").read_bytes()
    for values in (notebook["X"]["area"].dropna(), notebook["y"]):
        assert sum(struct.pack("d", value) in saved for value in values) <= 1  # a median


def test_the_saved_model_reads_rows_as_the_file_wrote_them(notebook):
    table = with_a_garage()
    table = table.assign(
        area=table.area.astype(str) + " sqm", day=table.day.dt.strftime("%d/%m/%y")
    )
    notebook.use(table, TARGET="rent").only("linear")
    model = pickle.loads((notebook.folder / "data_results" / "model.pkl").read_bytes())
    assert model.predict(table[:3]) == pytest.approx(model[-1].predict(notebook["X"][:3]))
    with pytest.raises(ValueError, match="is in sqft"):
        model.predict(table[:1].assign(area="700 sqft"))


def test_the_coefficients_agree_with_statsmodels(notebook):
    table = with_a_garage().drop(columns="day")
    notebook.use(table, TARGET="rent", OPTIONS={"baselines": {"garage": "NA"}}).run(to="linear")
    found = coefficients(notebook["data"], notebook["first"]["linear"], notebook["X"].columns).frame
    assert list(found["change"]) == ["1 more", "1 more", "brick, not NA", "wood, not NA"]
    ols = smf.ols("rent ~ area + age + garage", table).fit().params.iloc[[3, 4, 1, 2]]
    weights = found.iloc[:, 2].str.replace("−", "-").astype(float)
    assert list(weights) == pytest.approx(list(ols), rel=0.03, abs=0.03 * ols.abs().min() + 0.5)


def test_text_stays_text_and_nothing_is_overwritten(notebook):
    table = flats().set_axis(["=<b>$a$</b>", "low", r"$\frac$ <i>面积"], axis=1)
    table.insert(0, "<u>", ["<script>x</script>", "=1+1", "@a $1 to $2"] * 40)
    table.iloc[:, -1] += 200 * (table["<u>"] == "=1+1")
    notebook.use(table, "x & y.csv", NEW_ROW=table.iloc[:3, :-1]).only("linear")
    before = {file: file.read_bytes() for file in notebook.folder.rglob("*.*")}
    notebook.run_code('project.opinion("choose", i_see="<u>a fan")')
    notebook.run_code('project.write_up("<script>Mine & true")')
    assert all(file.read_bytes() == old for file, old in before.items())
    folder = notebook.folder / "x & y_results_2"
    page = (folder / "report.html").read_text("utf-8")
    assert not re.search("<(script|u|b|i)>", page)
    for words in (
        "&lt;script&gt;Mine &amp; true",
        "&lt;u&gt;a fan",
        "Kept all 120",
        "Coefficients",
    ):
        assert words in page
    rows = list(csv.reader((folder / "predictions.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["<u>", "'=<b>$a$</b>", "low (given)", "prediction", "low", "high"]
    assert [row[0] for row in rows[1:]] == ["<script>x</script>", "'=1+1", "'@a $1 to $2"]
    for thing in notebook.shown:
        html = "" if isinstance(thing, Picture) else thing._repr_html_()
        assert not re.search(
            r"[$\\]|<[iu]>|<script", re.sub(r"<code [^<>]*>[^<>]*</code>", "", html)
        )
