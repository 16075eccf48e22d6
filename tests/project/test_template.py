"""The project template's own cells, run on small invented files with only the settings changed."""

import contextlib
import io
import pickle
import re
import struct
import subprocess
import sys

import cloudpickle
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from course_lib.lessons import lesson

pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")
CELLS = [part.text for part in lesson("19").parts() if part.kind == "code"]


def flats(n=80):
    """Rent is 5 a square metre, less 2 a year of age, with noise of 20."""
    rng = np.random.default_rng(0)
    area, age = rng.uniform(30, 120, n).round(1), rng.integers(0, 60, n)
    rent = (200 + 5 * area - 2 * age + rng.normal(0, 20, n)).round(1)
    return pd.DataFrame({"area": area, "age": age, "rent": rent})


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")

    def run(table, until=None, **settings):
        """The notebook's variables, after every cell or after the one that sets `until`."""
        table.to_csv("data.csv", index=False)
        usual = {"FILE": "data.csv", "TARGET": table.columns[-1], "FEATURES": None}
        variables = {"__name__": "__main__"}
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in CELLS:
                exec(cell, variables)
                if cell.startswith("FILE ="):
                    variables.update(usual | settings)
                if until in variables:
                    break
        return variables

    yield run
    plt.close("all")


def saved(made, name):
    return (made["folder"] / name).read_bytes()


def test_it_finds_the_line_and_saves_the_test_rows_beside_their_predictions(run):
    made = run(flats(), NEW_ROW={"Area": 100, "age": 10})
    prediction, low, high = made["predictions"].iloc[0]
    assert made["choice"] == "linear" and prediction == pytest.approx(680, abs=12)
    assert 20 < high - prediction == pytest.approx(prediction - low) and high - low < 90
    tested = pd.read_csv(made["folder"] / "test_predictions.csv")
    assert tested["actual"].tolist() == flats()["rent"][made["test"] - 2].tolist()
    rmse = np.sqrt(np.mean((tested["actual"] - tested["prediction"]) ** 2))
    assert f"(RMSE) was {rmse:.3g}." in saved(made, "report.html").decode()


def test_the_test_rows_have_no_say_in_the_choice(run):
    first = run(table := flats(), until="choice")
    table.loc[first["test"] - 2, "rent"] += 500
    assert run(table, until="choice")["scores"] == first["scores"]


def test_several_series_are_split_by_date_whatever_their_order_in_the_file(run):
    weeks = pd.date_range("2022-01-03", periods=24, freq="7D")[::-1]
    table = pd.merge(pd.DataFrame({"shop": list("ABCD")}), pd.DataFrame({"week": weeks}), "cross")
    level = table["shop"].map({"A": 100, "B": 900, "C": 300, "D": 500})
    noise = np.random.default_rng(0).normal(0, 5, len(table))
    table["sales"] = (level + (table["week"] - weeks.min()).dt.days + noise).round(2)
    made = run(table, IN_TIME_ORDER=True, NEW_ROW={"shop": "b", "week": "2022-06-20"})
    week = made["rows"]["week"]
    for learn, held in [*made["folds"], (made["train"], made["test"])]:
        assert week[learn].max() < week[held].min()
    assert made["scores"]["last value"] < 40 < made["scores"]["average"]
    assert made["predictions"]["prediction"][0] == pytest.approx(900 + 168, abs=8)


def test_a_forecast_follows_a_change_in_the_latest_rows(run):
    years = np.arange(40)
    income = 100 + years + 7 * np.maximum(years - 29, 0) + np.cos(years * 2)
    made = run(pd.DataFrame({"t": years, "income": income}), TIME="t", NEW_ROW={"t": 40})
    assert made["predictions"]["prediction"][0] == pytest.approx(217, abs=9)
    assert b"the test result is for the earlier one" in saved(made, "report.html")


@pytest.mark.parametrize("ordered", [False, True])
def test_a_group_is_never_on_both_sides(run, ordered):
    table = flats().assign(street=np.arange(80) % 8)
    made = run(table, until="folds", TARGET="rent", GROUP="street", IN_TIME_ORDER=ordered)
    street = made["rows"]["street"]
    for learn, held in [*made["folds"], (made["train"], made["test"])]:
        assert not set(street[learn]) & set(street[held])
    assert made["features"] == ["area", "age"]


def test_copies_stay_together(run):
    made = run(pd.concat([flats(), flats()[:30]]), until="folds")
    rows = made["rows"]
    assert rows.loc[made["train"]].merge(rows.loc[made["test"]]).empty


def test_text_clocks_and_durations_are_used_and_the_model_holds_no_text(run):
    rng = np.random.default_rng(0)
    hour, minutes, fast = rng.integers(0, 24, 96), rng.integers(60, 300, 96), rng.random(96) < 0.5
    table = pd.DataFrame(
        {
            "note": [f"{'express' if f else 'local'} for zebra{i}" for i, f in enumerate(fast)],
            "driver": ["Quentin", *rng.choice(["Ann", "NA", "007"], 95)],
            "leaves": [f"{h:02}:30" for h in hour],
            "takes": [f"{m // 60}h {m % 60}m" for m in minutes],
            "fare": (50 + 30 * fast + minutes / 5 + 15 * np.sin(hour * np.pi / 12)).round(2),
        }
    )
    made = run(table)
    assert made["test_score"] < 2 and made["baseline_score"] > 15
    assert not re.search(rb"(?i)zebra|quentin", model := saved(made, "model.pkl"))
    expected = made["final"].predict(made["X"])
    assert pickle.loads(model).predict(pd.read_csv("data.csv")) == pytest.approx(expected)


def test_a_label_that_occurs_once_leaves_neither_its_text_nor_its_target_in_any_model(run):
    table = flats(120).assign(town=["Zed", None, *["York", "Hull"] * 59])
    table.loc[0, "rent"] = 512.34375
    made = run(table, until="models", TARGET="rent")
    for model in made["models"].values():
        stored = cloudpickle.dumps(model.fit(made["X"], made["y"]))
        assert not re.search(rb"Zed|zed", stored)
        assert not any(struct.pack(order, 512.34375) in stored for order in ("<d", ">d"))


def test_the_saved_model_reads_the_raw_file_as_it_was_read_for_training(run):
    table = flats(40)
    table["area"] = [f"{round(area)},000 km" for area in table["area"]]
    table["age"] = ["new", -999, *table["age"][2:]]
    table.insert(0, "sold", pd.date_range("2021-04-01", periods=40).strftime("%d-%b-%y"))
    made = run(table, OPTIONS={"numbers": ["age"], "missing": [-999], "decimal": "."})
    assert made["X"]["area"].min() >= 30_000 and made["X"]["age"].count() == 38
    model, expected = pickle.loads(saved(made, "model.pkl")), made["final"].predict(made["X"])
    table.to_csv("more.csv", index=False)
    for rows in pd.read_csv("data.csv"), "data.csv", "more.csv":
        assert model.predict(rows) == pytest.approx(expected)


@pytest.mark.parametrize(("options", "is_high"), [({}, True), ({"positive": "Cheap"}, False)])
def test_two_classes_get_the_probability_of_the_rarer_or_the_named_one(run, options, is_high):
    table = flats().assign(rent=lambda rows: np.where(rows["rent"] > 600, "dear", "cheap"))
    made = run(table, OPTIONS=options, NEW_ROW={"area": 119, "age": 0})
    assert (made["predictions"]["probability"][0] > 0.5) == is_high


def test_an_extreme_row_is_named_in_the_report_by_its_number_in_the_file(run):
    (table := flats()).loc[[0, 9], ["area", "rent"]] = [[5e8, 5e8], [50, 99_999_999_999]]
    report = re.sub('src=".*?"', "", saved(run(table), "report.html").decode())
    assert "row 2" in report and "row 11" in report and not re.search(r"\b(inf|nan)\b", report)


def test_text_stays_text_and_a_second_run_neither_litters_nor_overwrites(run, tmp_path):
    table = flats(30).rename(columns={"area": "<b>$x^$"})
    new_row = {"<b>$x^$": 50, "age": 3, "note": "=1+1"}
    first = run(table, NEW_ROW=new_row)
    assert b"<b>" not in saved(first, "report.html") and b"'=1+1" in saved(first, "predictions.csv")
    assert run(table, NEW_ROW=new_row)["folder"] == first["folder"]
    (first["folder"] / "report.html").write_text("my edit")
    assert run(table, NEW_ROW=new_row)["folder"].name == "data_results_2"
    assert saved(first, "report.html") == b"my edit" and len(list(tmp_path.iterdir())) == 3


def test_the_saved_model_is_always_that_of_the_results_beside_it(run):
    first = run(flats(30))
    (first["folder"] / "model.pkl").write_bytes(b"an older model")
    for made in run(flats(30)), run(flats(40)), run(flats(40), FEATURES=["area"]):
        predicted = pickle.loads(saved(made, "model.pkl")).predict(made["new_rows"])
        assert predicted == pytest.approx(made["predictions"]["prediction"].to_numpy())


@pytest.mark.parametrize(
    ("change", "settings", "words"),
    [
        ({}, {"TARGET": "rant"}, "Did you mean 'rent'"),
        ({}, {"FEATURES": ["area", "rent"]}, "cannot be a feature"),
        ({}, {"OPTIONS": {"Decimal": ","}}, "write 'Decimal' as 'decimal'"),
        ({}, {"NEW_ROW": {"area": 50}}, r"lack \['age'\]"),
        ({"age": ["1..5", *range(29)]}, {"FEATURES": ["age"]}, "goes in OPTIONS"),
        ({"rent": list("abc") * 10}, {}, "numbers or two classes"),
    ],
)
def test_a_stop_names_its_cause(run, change, settings, words):
    with pytest.raises(ValueError, match=words):
        run(flats(30).assign(**change), **settings)


@pytest.mark.slow
def test_it_runs_and_a_saved_model_loads_without_the_course(run, tmp_path):
    table = flats().assign(sold=pd.date_range("2021", periods=80), town=["York", "Hull"] * 40)
    expected = run(table, TARGET="rent", IN_TIME_ORDER=True)["predictions"]["prediction"].item()
    (tmp_path / "data_results").rename(tmp_path / "with_the_course")
    script = ["import sys; sys.modules['course_lib'] = None; import matplotlib as m; m.use('agg')"]
    for cell in CELLS:
        if cell.startswith("FILE ="):
            script.append(cell.replace('datasets.path("houses")', '"data.csv"'))
            script.append("TARGET, FEATURES, IN_TIME_ORDER = 'rent', None, True")
        elif "course_lib" not in cell:
            script.append(cell)
        else:
            script += re.findall("# Without the course: (.*)", cell)
    script.append(
        "for place in folder, Path('with_the_course'):\n"
        "    model = cloudpickle.loads((place / 'model.pkl').read_bytes())\n"
        "    print(model.predict(pd.read_csv('data.csv'))[-1])"
    )
    (tmp_path / "project.py").write_text("\n".join(script))
    printed = subprocess.check_output([sys.executable, "project.py"], text=True)
    assert list(map(float, printed.split()[-2:])) == pytest.approx([expected, expected])
