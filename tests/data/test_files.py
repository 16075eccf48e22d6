"""Paths, workbooks, limits and files that are not tables."""

import datetime
import io
import re
import zipfile

import openpyxl
import pandas as pd
import pytest

from course_lib import read_table
from course_lib.data import grid

ROWS = [["x", "y"], [1.125, 3], [2.375, 5], [4.625, 4]]


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.active)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbook_gives_the_same_table_as_its_csv(read):
    def show_percent(sheet):
        sheet["C4"].number_format, sheet["C5"].number_format = "0%", "0.000%"

    rows = [
        ["Rates"],
        [],
        [None, "day", "rate", "zip", "size", "sold"],
        [None, datetime.date(2024, 1, 31), 0.07, "02134", 1.125, True],
        [None, datetime.date(2024, 2, 1), 0.12125, "10001", "2.5", False],
    ]
    text = (
        "day,rate,zip,size,sold\n2024-01-31,7%,02134,1.125,TRUE\n2024-02-01,12.125%,10001,2.5,FALSE"
    )
    pd.testing.assert_frame_equal(read(workbook(show_percent, data=rows)), read(text))


def test_percentages_in_cells_that_do_not_give_their_address(read):
    def show_percent(sheet):
        sheet["B2"].number_format = sheet["B3"].number_format = "0%"

    book = zipfile.ZipFile(
        io.BytesIO(workbook(show_percent, data=[["x", "y"], [1, 0.07], [5, 0.2]]))
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as bare:
        for part in book.namelist():
            bare.writestr(part, re.sub(rb'<c r="\w+"', b"<c", book.read(part)))
    assert read(content.getvalue())["y"].tolist() == [7, 20]


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_stored_numbers_are_never_in_doubt(read, decimal):
    assert read(workbook(data=ROWS), decimal=decimal).to_numpy().tolist() == ROWS[1:]


def test_sheets(read):
    assert len(read(workbook(about=[["Read me"]], data=ROWS, blank=[]))) == 3
    both = workbook(north=ROWS, south=ROWS[:3])
    with pytest.raises(ValueError, match=r"'north', 'south'.*sheet="):
        read(both)
    assert len(read(both, sheet="South")) == 2
    with pytest.raises(ValueError, match="no sheet called 'west'"):
        read(both, sheet="west")


def test_a_stray_word_in_a_workbook_has_the_sheets_row_number(use):
    with pytest.raises(ValueError, match="'ask' in row 7"):
        use(workbook(data=[[], [], *ROWS, [3, "ask"]]))


def test_a_small_workbook_with_a_huge_span_is_refused(read):
    with pytest.raises(ValueError, match="1,048,576 rows and 16,384 columns, and the limit"):
        read(workbook(lambda sheet: sheet.cell(1_048_576, 16_384, 1), data=ROWS))


def test_size_limits(read, monkeypatch):
    monkeypatch.setattr(grid, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(ValueError, match=r"The file is .* the limit"):
        read("1,2\n" * 3000)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 100_000)
    with pytest.raises(ValueError, match=r"unpacks to .* the limit"):
        read(content.getvalue())
    monkeypatch.setattr(grid, "MAX_CELLS", 100)
    with pytest.raises(ValueError, match="limit is 100 cells"):
        read("1,2\n" * 60)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\n,,\n \n", "empty"),
        ("x,y\n", "no rows of data"),
        ('x,y\n1,"2\n3,4\n', "quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "Save it as xlsx"),
        (workbook(data=ROWS)[:900], "cannot be opened as an xlsx"),
        (workbook(data=[]), "empty"),
        ('{"x": [1, 2],\n "y": [3, 4]}', "JSON"),
        ("<!DOCTYPE html>\n<html>1,2\n3,4</html>", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_files_without_a_table(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    "option",
    [
        {"header": 0},
        {"header": 9},
        {"skip_rows": [0]},
        {"decimal": ";"},
        {"totals": True},
        {"separator": "ab"},
        {"encoding": "nonsense"},
    ],
)
def test_bad_arguments_are_named(read, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        read("x,y\n1,2\n", **option)


def test_paths(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "Sales.csv").write_text("x,y\n1,2\n")
    assert read_table("~/Sales.csv").shape == (1, 2)
    for path, message in [
        ("~/sale.csv", "Did you mean 'Sales.csv'"),
        ("~/data/Sales.csv", "no folder"),
        (tmp_path, "is a folder"),
        ("https://example.invalid/sales.csv", "does not use the network"),
        (pd.DataFrame(), "name of a file"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_table(path)


def formatted(*formats):
    def change(sheet):
        for row, number_format in enumerate(formats, 2):
            sheet.cell(row, 1).number_format = number_format

    return workbook(change, data=ROWS)


@pytest.mark.parametrize(
    ("usual", "unit", "other"),
    [
        ('"$"#,##0.00', "$", "#,##0.00\\ [$€-407]"),
        ("[$£-809]#,##0;[Red]-[$£-809]#,##0", "£", '_("$"* #,##0.00_)'),
        ("#,##0\\ \\€", "€", "#,##0 [$Ft-40E]"),
        ("[$USD] 0", "USD", '0 "CHF"'),
        ('0.0 "kg"', "kg", '0.0" lb"'),
    ],
)
def test_a_cells_format_gives_its_unit(use, usual, unit, other):
    table = use(formatted(usual, usual, usual))
    assert table["x"].tolist() == [1.125, 2.375, 4.625] and table.attrs["units"] == {"x": unit}
    with pytest.raises(ValueError, match=r"'x' mixes units.*row 4"):
        use(formatted(usual, usual, other))


@pytest.mark.parametrize("plain", ["#,##0.00\\ _€", "[$-409]0.00", '0.0,,"m"', "0.00E+00"])
def test_formats_that_show_no_unit(use, plain):
    assert use(formatted(plain, plain, "General")).attrs["units"] == {}
