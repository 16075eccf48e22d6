"""Numbers, labels, dates and missing values as people write them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from course_lib import prepare
from course_lib.data.errors import Doubt

reuses_fixture = settings(
    max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def column(cells, separator=";"):
    return f"v{separator}k\n" + "".join(f'"{cell}"{separator}a\n' for cell in cells)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "1,250", "12"], [1234.5, 1250, 12]),
        (["1.234,5", "1.250", "12"], [1234.5, 1250, 12]),
        (["1.234.567", "1.250"], [1234567, 1250]),
        (["1\xa0234,5", "2\u202f000", "3 000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["0,250", "1,250"], [0.25, 1.25]),
        (["-$5", "$-6", "($7.50)", "$(8)", "$1,200", "9"], [-5, -6, -7.5, -8, 1200, 9]),
        (["−3,5 €", "1.200,00\xa0€"], [-3.5, 1200]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["12 kg", "13.5kg"], [12, 13.5]),
        (["-.17", "3504.", "+2", "1E-3"], [-0.17, 3504, 2, 0.001]),
        (["1,5e3", "2,5"], [1500, 2.5]),
        (["3.75-", "５０．５"], [-3.75, 50.5]),
        (["01", "02", "12"], [1, 2, 12]),
        (["1", "?", "n/a", "***", "NA", "-", "#DIV/0!", "None", "2"], [1, *[np.nan] * 7, 2]),
    ],
)
def test_numbers(read, cells, values):
    np.testing.assert_array_equal(read(column(cells))["v"], values)


@reuses_fixture
@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=2, max_size=3),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "£{}", "{} €", "{}%"]),
    st.sampled_from(",;\t"),
)
def test_any_style_gives_the_same_numbers(read, cents, marks, template, separator):
    cells = [
        template.format(f"{c / 100:,.2f}".translate(str.maketrans(",.", marks))) for c in cents
    ]
    assert read(column(cells, separator))["v"].tolist() == [c / 100 for c in cents]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("v;w\n1.250;2,5\n2.100;3\n", 1250),
        ("v\tw\n1.250\t2.5\n2.100\t3\n", 1.25),
        ("v;w\n1.250;0.500\n2.100;3.000\n", 1.25),
        ("v,w\n1.250,2\n2.100,3\n", 1.25),
        ('v,w\n"1,250",2\n"2,100",3\n', 1250),
        ('v,w\n"1,250","2,5"\n"2,100",3\n', 1.25),
    ],
)
def test_the_rest_of_the_file_settles_a_doubtful_number(read, text, value):
    assert read(text)["v"][0] == value


@pytest.mark.parametrize(
    "text",
    [
        "v;w\n1.250;2\n2.100;3\n",
        "v;w\n1.250;1.2\n2.100;1.6\n",
        *(f"v{s}w\n1.250{s}{w}\n980{s}3\n" for s in ",;\t " for w in ("2", "1.2", "0.125")),
        "v,w\n" + "".join(f"{n}.250,1.2\n" for n in range(1, 9)),
    ],
)
def test_a_doubtful_number_stops(use, text):
    with pytest.raises(Doubt, match=r"'v' has '1.250' in row 2.*decimal=") as doubt:
        use(text)
    assert use(text, **doubt.value.options)["v"][0] == 1250
    assert use(text, decimal=".")["v"][0] == 1.25


AMOUNTS = [85_211 + 1_013 * i for i in range(20)]


@pytest.mark.parametrize("area", ["50", "50.5"])
@pytest.mark.parametrize(
    ("name", "template"), [("v", "{} €"), ("v", "${}"), ("v (€)", "{}"), ("v_eur", "{}")]
)
def test_money_with_three_decimals_is_a_question(use, name, template, area):
    cells = [template.format(f"{amount / 1000:.3f}") for amount in AMOUNTS]
    text = f"{name},area\n" + "".join(f"{cell},{area}\n" for cell in cells)
    with pytest.raises(Doubt, match="above a thousand") as doubt:
        use(text)
    assert use(text, **doubt.value.options)[name].tolist() == AMOUNTS


def test_a_measure_with_three_decimals_needs_evidence(use):
    with pytest.raises(Doubt, match="above a thousand"):
        use("driven,age\n82.345 km,3\n17.018 km,1\n")
    assert use("mass,age\n82.345 kg,3.5\n17.018 kg,1.5\n")["mass"][0] == 82.345


@pytest.mark.parametrize("usual", ["82,000 km", "82 km"])
@pytest.mark.parametrize("odd", ["0,000 km", "0,500 km", "82,5 km", "1.234,5 km"])
@pytest.mark.parametrize("separator", ",;\t")
def test_one_odd_cell_decides_no_other_column(read, usual, odd, separator):
    driven = [odd, *[usual] * 19]
    lines = [f'"{d}"{separator}"{amount:,}"\n' for d, amount in zip(driven, AMOUNTS, strict=True)]
    table = read(f"driven{separator}price\n" + "".join(lines))
    doubts = table.attrs["doubts"]
    assert "price" in doubts or table["price"].tolist() == AMOUNTS
    assert "driven" in doubts or table["driven"][1] == int(usual[:-3].replace(",", ""))
    if (usual, odd, separator) == ("82,000 km", "0,000 km", ","):
        assert not doubts


@pytest.mark.parametrize("separator", ",;")
def test_lakhs(use, separator):
    cells = ["2,01,000", "95,000", "₹1,05,57,000"]
    assert use(column(cells, separator))["v"].tolist() == [201_000, 95_000, 10_557_000]


@pytest.mark.parametrize("options", [{}, {"numbers": ["v"]}])
def test_a_sign_on_a_few_cells_is_not_the_unit(read, options):
    table = read(column(["€ 1.5", "2.5", "3.5", "4.5"]), **options)
    assert table["v"].tolist() == [1.5, 2.5, 3.5, 4.5] and table.attrs["units"] == {}
    assert read(column(["€ 1.5", "€ 2.5", "3.5"]), **options).attrs["units"] == {"v": "€"}


def test_the_decimal_mark_settles_only_what_is_in_doubt(use):
    table = use("engine;price\n1.2;12.500\n1.6;950\n", decimal=",")
    assert table.to_dict("list") == {"engine": [1.2, 1.6], "price": [12500, 950]}
    with pytest.raises(Doubt, match=r"'1.5' in row 3"):
        use("v;k\n12.500;a\n1.5;b\n", decimal=",")


@pytest.mark.parametrize(
    "unit", ["CC", "bhp", "kmpl", "km/kg", "m²", "sq. ft.", "l/100km", "µg/m³"]
)
@pytest.mark.parametrize("space", ["", " "])
def test_any_shared_unit_is_a_unit(use, unit, space):
    table = use(column([f"1248{space}{unit}", "", f"74.5{space}{unit}"]))
    np.testing.assert_array_equal(table["v"], [1248, np.nan, 74.5])
    assert table.attrs["units"] == {"v": unit}


def test_spellings_of_one_unit_and_a_unit_without_its_number(use):
    cells = [f"{n} Acres" for n in range(2, 9)] + ["1 acre", "0", "Acres"]
    np.testing.assert_array_equal(use(column(cells))["v"], [*range(2, 9), 1, 0, np.nan])


def test_one_argument_clears_any_amount_of_junk(use):
    cells = [f"{n} kmpl" for n in range(1, 61)] + [f"ask {'x' * n}!" for n in range(47)] + ["9 mpg"]
    with pytest.raises(Doubt, match="48 cells") as doubt:
        use(column(cells))
    assert use(column(cells), **doubt.value.options)["v"].dropna().tolist() == [*range(1, 61)]


def test_a_doubt_stops_only_a_use_of_its_column(read):
    table = read("x,typo,y\n1,2,3\n2,1..5,5\n4,7,4\n5,1,9\n")
    assert table["typo"].tolist() == ["2", "1..5", "7", "1"]
    assert len(prepare(table, "y", ["x"])[0]) == 4
    for target, features in [("y", ["typo"]), ("y", None), ("typo", ["x"])]:
        with pytest.raises(Doubt, match=r"'1..5' in row 3"):
            prepare(table, target, features)
    table.loc[1, "typo"] = "1.5"
    assert prepare(table, "y")[0]["typo"].tolist() == [2, 1.5, 7, 1]


@pytest.mark.parametrize("stray", ["ask", "about 3", "1O", "inf", "1e999", "1_000", "<5", "1.2.3"])
@pytest.mark.parametrize("row", [3, 5])
def test_a_stray_word_is_reported_by_row(read, use, stray, row):
    cells = ["1", "2", "7"]
    cells.insert(row - 2, stray)
    with pytest.raises(ValueError, match=f"'v' holds numbers, but also '{stray}' in row {row}"):
        use(column(cells))
    assert read(column(cells), missing=[stray])["v"].dropna().tolist() == [1, 2, 7]
    assert read(column(cells), text=["V"])["v"].tolist() == cells


@pytest.mark.parametrize("cells", [["$5", "£6"], ["5%", "0.5"], ["5 kg", "600 g"], ["1.5", "2,5"]])
def test_mixed_styles_stop(use, cells):
    with pytest.raises(ValueError, match=r"'v' mixes.*row 2.*row 3"):
        use(column(cells))


@pytest.mark.parametrize(
    "cells",
    [
        ["02134", "10001", "94110"],
        ["12345678901234567890", "12345678901234567891"],
        ["9007199254740992", "9007199254740993"],
        ["1st", "21st"],
        ["3-door", "5-door"],
        ["1Story", "2Story", "1.5Fin", "1Story"],
        ["2015 Jan", "2016 Jan"],
        ["EU", "NA", "AS"],
        ["None", "Brick", "Stone"],
        ["Golf", "500", "Polo"],
        ["<b>$x$</b>", "*y*"],
    ],
)
def test_labels_stay_as_written(read, cells):
    assert read("n;" + column(cells).replace('\n"', '\n1;"'))["v"].tolist() == cells


def test_na_among_labels_is_a_label_whatever_other_columns_hold(read):
    text = "garage,frontage,price\nwood,NA,3\nNA,5,4\nwood,4,6\nNA,8,2\n"
    assert len(prepare(read(text), "price", ["garage"])[0]) == 4
    assert read(text).isna().sum().tolist() == [0, 1, 0]
    assert read(text, missing=["NA"]).isna().sum().tolist() == [2, 1, 0]


def test_a_number_can_mean_missing(read):
    assert read(column(["1", "-999", "-999.0", "5"]), missing=[-999])["v"].count() == 2


def test_a_common_word_does_not_make_numbers_into_labels(use):
    with pytest.raises(ValueError, match="'unknown' in row 8"):
        use(column([1, 2, 3, 5, 8, 13, *["unknown"] * 10]))


def test_dates(read):
    table = read("iso,other,y\n2024-01-31,01.02.2024,3\n,02.02.2024,4\n2024-03-01,03.02.2024,9\n")
    assert table["iso"].dropna().tolist() == [
        pd.Timestamp("2024-01-31"),
        pd.Timestamp("2024-03-01"),
    ]
    assert table["other"][0] == "01.02.2024"


@reuses_fixture
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@given(st.lists(st.sampled_from(["é", "ü", "£", "€", "Zürich", "São Paulo", "Größe"]), min_size=2))
def test_encodings_that_excel_writes(read, encoding, words):
    text = f"{words[0]},y\n" + "".join(f"{word},1\n" for word in words[1:])
    table = read(text.encode(encoding))
    assert [table.columns[0], *table.iloc[:, 0]] == words


@pytest.mark.parametrize(
    ("written", "named"),
    [(name, name) for name in ("cp1251", "utf-8-sig", "utf-16", "utf-16-le", "koi8_u")]
    + [("utf-8-sig", "utf-8"), ("utf-8", "utf-8-sig")],
)
def test_an_encoding_by_name(read, written, named):
    assert read("місто,y\nКиїв,1\n".encode(written), encoding=named)["місто"][0] == "Київ"
