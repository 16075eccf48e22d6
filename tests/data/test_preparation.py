import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

from course_lib import datasets, prepare, selection
from course_lib.data.errors import Doubt, LooksLikeId, UnknownName
from course_lib.data.preparation import feature_columns


@pytest.fixture
def table():
    return pd.DataFrame(
        {
            " Price": [120, 185, 140, 99, np.nan, 150],
            "Area": [50, 61, 72, 48, 55, 66],
            "town": ["Leeds", "York", "Hull", " york ", "Bath", "York"],
        }
    )


def test_fit_agrees_with_a_formula():
    cars = datasets.load("cars")
    X, y = prepare(cars, "mpg", ["origin", "weight_lb"], baselines={"origin": "japan"})
    expected = smf.ols("mpg ~ C(origin, Treatment('Japan')) + weight_lb", cars).fit().params
    np.testing.assert_allclose(sm.OLS(y, sm.add_constant(X)).fit().params, expected)


def test_it_says_what_it_did_and_changes_nothing(table, capsys):
    before = table.copy()
    X, y = prepare(table, target="PRICE ")
    assert X.to_dict("list") == {
        "Area": [50, 61, 72, 48, 66],
        "town=Hull": [0, 0, 1, 0, 0],
        "town=Leeds": [1, 0, 0, 0, 0],
    }
    assert y.to_dict() == {0: 120, 1: 185, 2: 140, 3: 99, 5: 150}
    assert feature_columns(X) == {"Area": ["Area"], "town": ["town=Hull", "town=Leeds"]}
    assert capsys.readouterr().out.splitlines() == [
        "Dropped 1 of 6 rows for missing values: ' Price' in 1.",
        "In 'town', read 'york' as 'York'.",
        "'town' became 2 dummy variables; the baseline category is 'York'.",
    ]
    X.iloc[0, 0] = y.iloc[0] = -1
    pd.testing.assert_frame_equal(table, before)
    assert not table.attrs


@pytest.mark.parametrize(
    ("extra", "arguments", "message"),
    [
        ({}, {"target": "prize"}, "Did you mean ' Price'.*'Area', 'town'"),
        ({}, {"target": None}, "target="),
        ({}, {"features": ["area", "price"]}, "is the target"),
        ({}, {"features": []}, "no features"),
        ({}, {"target": "town"}, "numbers or exactly two labels"),
        ({}, {"baselines": {"town": "Rye"}}, "no category of 'town' called 'Rye'"),
        ({"AREA": 1}, {"features": ["area"]}, "more than one column"),
        ({"owner": list("abcdef")}, {}, "'owner' looks like a name or an id"),
        ({"rooms": [1, 2, "ask", 4, 2, 2]}, {}, "'ask' in row 2"),
        ({"rooms": [1, 2, np.inf, 4, 2, 2]}, {}, "infinite in row 2"),
        ({"rooms": np.nan}, {}, "None of the 6 rows.*'rooms' in 6"),
        ({"day": ["01/02/2024", "03/02/2024"] * 3}, {}, "day_first="),
        ({"day": ["2024-01-02", "2024-01-03", "2024-13-01"] * 2}, {}, "'2024-13-01' in row 2"),
    ],
)
def test_refusals(table, extra, arguments, message):
    with pytest.raises(ValueError, match=message):
        prepare(table.assign(**extra), **{"target": "price", **arguments})


def test_a_two_label_target_becomes_zero_and_one():
    _, y = prepare({"x": [1, 2, 3], "sold": ["yes", "no", "Yes"]}, "sold")
    assert y.tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("labels", "positive", "expected"),
    [
        (["ok", "fraud", "ok"], None, [0, 1, 0]),
        (["ham", "spam", "ham"], None, [0, 1, 0]),
        (["TRUE", "FALSE", "TRUE"], None, [1, 0, 1]),
        (["b", "a", "a", "b"], None, [1, 0, 0, 1]),
        (["ok", "fraud", "ok"], "OK", [1, 0, 1]),
    ],
)
def test_the_positive_class_is_yes_or_the_rarer_or_the_one_named(labels, positive, expected):
    _, y = prepare({"x": range(len(labels)), "y": labels}, "y", positive=positive)
    assert y.tolist() == expected


def test_nullable_boolean_and_constant_columns():
    table = pd.DataFrame(
        {"n": [1, None, 3, 4], "flag": [True, False, False, True], "same": 7, "y": [1, 2, 3, 5]}
    )
    X, _ = prepare(table.convert_dtypes(), "y")
    assert X.to_dict("list") == {"n": [1, 3, 4], "flag": [1, 0, 1]}


def test_numbers_as_categories():
    X, _ = prepare({"doors": [4.0, 4, 3], "y": [1, 2, 3]}, "y", categories="doors")
    assert prepare({"doors": [3, 4]}, like=X).to_dict("list") == {"doors=3": [1, 0]}


@pytest.mark.parametrize(
    "dates",
    [
        pd.to_datetime(["2024-07-02", "2024-01-01", "2024-01-31"]),
        ["2024-07-02", "2024-01-01", "2024-01-31"],
        ["02.07.2024", "01.01.2024", "31.01.2024"],
        ["7/2/24", "1/1/24", "1/31/24"],
        ["2 July 2024", "Jan 2024", "Jan 31, 2024"],
    ],
)
def test_dates_become_years(dates):
    X, _ = prepare({"day": dates, "y": [1, 2, 3]}, "y")
    assert X["day"].tolist() == [2024.5, 2024, 2024 + 30 / 366]
    assert prepare({"day": dates[0]}, like=X)["day"][0] == 2024.5


@pytest.mark.parametrize("form", [dict, pd.Series, lambda r: [r], lambda r: pd.DataFrame([r])])
def test_new_rows_after_a_split(table, form):
    X, y = prepare(table, "price")
    for part in (X.iloc[:2], train_test_split(X)[0], selection.train_test_split(X, y)[0]):
        new = prepare(form({"TOWN": "hull", "area": 70, "other": "x"}), like=part)
        assert new.columns.tolist() == X.columns.tolist()
        assert new.to_numpy().tolist() == [[70, 1, 0]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"area": 1, "town": "Bath"}, "not seen: 'Bath'.*'York', 'Hull', 'Leeds'"),
        ({"area": 1}, "no column called 'town'"),
        ({"area": None, "town": "York"}, "'Area' is missing in row 0"),
        ({"area": "big", "town": "York"}, "'big' in row 0"),
    ],
)
def test_bad_new_rows(table, row, message):
    X, _ = prepare(table, "price")
    with pytest.raises(ValueError, match=message):
        prepare(row, like=X)


def test_refusals_have_types(table):
    with pytest.raises(LooksLikeId):
        prepare(table.assign(owner=list("abcdef")), "price")
    with pytest.raises(UnknownName):
        prepare(table, "cost")


def test_na_is_no_third_answer_in_a_target():
    assert prepare({"x": [1, 2, 3], "sold": ["yes", "NA", "no"]}, "sold")[1].tolist() == [1, 0]


def test_new_rows_must_be_in_the_same_unit(read):
    text = "mass,y\n70 kg,1\n80 kg,3\n95 kg,2\n"
    for source in (read(text), {"mass": ["70 kg", "80 kg"], "y": [1, 2]}):
        X, _ = prepare(source, "y")
        for same in (68, "68", "68 kg", "68KG"):
            assert prepare({"mass": same}, like=X)["mass"][0] == 68
        for other in ({"mass": "150 lb"}, {"mass": "11 stone"}, read(text.replace("kg", "lb"))):
            with pytest.raises(Doubt, match="learned from values in kg"):
                prepare(other, like=X)


def test_a_unit_in_new_rows_may_be_the_one_in_the_name():
    X, _ = prepare({"mass_kg": [70, 80], "y": [1, 2]}, "y")
    assert prepare({"mass_kg": "68 kg"}, like=X)["mass_kg"][0] == 68
    with pytest.raises(Doubt, match="is in lb"):
        prepare({"mass_kg": "150 lb"}, like=X)


def test_labels_that_pass_for_measures_in_a_short_file(read):
    X, _ = prepare({"style": ["2 Story", "Split", "Split"], "y": [1, 2, 3]}, "y")
    assert prepare(read("style,n\n2 Story,1\n"), like=X).to_numpy().tolist() == [[1]]
