"""The short cut for long files gives the table that reading every cell gives."""

import numpy as np
import pandas as pd
import pytest

from course_lib.data import fast_path, rows, text_files

HEAD = "town,area,rooms,code,day"
rng = np.random.default_rng(0)
LINES = [
    f"{town},{area:.2f},{rooms},{10000 + i},2024-01-{1 + i % 28:02}"
    for i, (town, area, rooms) in enumerate(
        zip(
            rng.choice(["Leeds", "NA", " York"], 4 * fast_path.END + 50),
            rng.normal(80, 60, 4 * fast_path.END + 50),
            rng.integers(1, 990, 4 * fast_path.END + 50),
            strict=True,
        )
    )
]
ODD_LINES = [
    "Hull,1.5,2,3,2024-02-01",
    '"Hull, East",1e3,"2",3,',
    '"Hull\nEast",1.5,2,3,',
    'Hull 5",,,3,',
    "Hull,NA,?,3,NA",
    "Hull,ask,1.000,00123,soon",
    "Hull,inf,2 kg,9007199254740993,",
    "Hull,True,-999,3,",
    "Hull,-999.0,2,3,",
    "Hull,1.5,2",
    "Hull,1,5,2,3,4",
    "# a remark,,,,",
    ",,,,",
    "",
    HEAD,
]


def outcome(read, text, options):
    try:
        table = read(text, quiet=True, **options)
    except ValueError as error:
        return pd.DataFrame(), str(error)
    return table, table.attrs


def assert_same_both_ways(read, monkeypatch, text, /, **options):
    short = outcome(read, text, options)
    monkeypatch.setattr(text_files, "cut_out_middle", lambda *_: None)
    long = outcome(read, text, options)
    pd.testing.assert_frame_equal(short[0], long[0])
    assert short[1] == long[1]


@pytest.mark.parametrize("odd", ODD_LINES)
def test_an_odd_line_in_the_middle(read, monkeypatch, odd):
    text = "\n".join(["Sales", HEAD, *LINES[:1000], odd, *LINES[1000:], "Source: a survey"])
    assert_same_both_ways(read, monkeypatch, text, missing=[-999])


@pytest.mark.parametrize(
    "options",
    [{}, {"decimal": "."}, {"text": ["Rooms"]}, {"skip_rows": [3]}, {"skip_rows": [rows.EDGE * 5]}],
)
def test_arguments_with_decimal_commas(read, monkeypatch, options):
    text = "\r\n".join([HEAD, *LINES, ""]).replace(",", ";").replace(".", ",")
    assert_same_both_ways(read, monkeypatch, text, **options)


def test_a_regular_file_takes_the_short_cut(read, monkeypatch):
    converted, split = [], fast_path._split
    monkeypatch.setattr(fast_path, "_split", lambda *a: converted.append(set(a[1])) or split(*a))
    table = read("\n".join([HEAD, *LINES]))
    assert converted == [{1, 2, 3}]
    assert table["area"].tolist() == [float(line.split(",")[1]) for line in LINES]


@pytest.mark.parametrize("count", [1500, 2500])
def test_the_unnamed_row_numbers_that_r_writes(read, count):
    table = read('"x","y"\n' + "".join(f'"{i + 1}",{i % 7}.5,{i % 9}\n' for i in range(count)))
    assert table.to_dict("list") == {
        "x": [i % 7 + 0.5 for i in range(count)],
        "y": [i % 9 for i in range(count)],
    }
