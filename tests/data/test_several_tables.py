"""A file with two tables raises a question, and each answer that it offers works."""

import re

import pytest

from course_lib.data.errors import Doubt

UPPER = "town,area,price\nLeeds,50,120\nYork,61,185\nHull,72,140\n"
LOWER = [
    "shop,staff,sales\nA,3,9\nB,4,7\n",
    "shop,2019,2020\nA,3,9\nB,4,7\n",
    "staff,sales\n3,9\n4,7\n",
    "shop,staff,sales,rent\nA,3,9,1\nB,4,7,2\n",
    "shop,kind,sales\n" + "".join(f"S{i},food,{i * i}\n" for i in range(30)),
    "staff,kind,owner\n" + "".join(f"{i * i},food,Lee\n" for i in range(30)),
]


@pytest.mark.parametrize(
    ("between", "lower"),
    [(between, lower) for between in ("\n", ",,\nShops\n", "Shops,,\n") for lower in LOWER]
    + [("\nFlats,,\n", UPPER)],
)
def test_stacked_tables(read, between, lower):
    text = UPPER + between + lower
    with pytest.raises(Doubt, match="second table") as doubt:
        read(text)
    assert read(text, **doubt.value.options).equals(read(UPPER))
    stop = int(re.search(r"range\(1, (\d+)\)", str(doubt.value))[1])
    assert read(text, skip_rows=range(1, stop)).equals(read(lower))


@pytest.mark.parametrize("more", ["\n" + UPPER, "\nBath,5,6\nRye,7,8\nEly,9,1\n"])
def test_an_empty_row_alone_does_not_start_a_table(read, more):
    assert read(UPPER + more).shape == (6, 3)


def test_a_missing_value_above_a_stray_word_does_not_start_a_table(read):
    table = read("town,y\nLeeds,5\nYork,\nHull,ask\nBath,4\nRye,2\n")
    assert len(table) == 5 and list(table.attrs["doubts"]) == ["y"]


@pytest.mark.parametrize("rows", [9, 2500])
@pytest.mark.parametrize(
    ("header", "gap", "right"), [("x,y,,a,b", ",,", "D:E"), ("x,y,x,y", ",", "c:d")]
)
def test_tables_side_by_side(read, header, gap, right, rows):
    lines = [f"{i % 7},{i % 5}{gap}" + (f"{i},8" if i < 3 else ",") for i in range(rows)]
    text = "\n".join([header, *lines])
    with pytest.raises(Doubt, match="side by side") as doubt:
        read(text)
    assert read(text, **doubt.value.options)["x"].tolist() == [i % 7 for i in range(rows)]
    assert read(text, columns=right).to_numpy().tolist() == [[0, 8], [1, 8], [2, 8]]
    assert read(text, columns="A:E").shape == (rows, 4)


@pytest.mark.parametrize("columns", ["A", "C:A", ["town"], "X:Z"])
def test_columns_that_cannot_be_read(read, columns):
    with pytest.raises(ValueError, match="columns"):
        read(UPPER, columns=columns)
