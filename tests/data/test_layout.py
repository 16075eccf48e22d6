"""However a file is laid out, it gives the table that a clean file gives."""

import pandas as pd
import pytest

HEAD = "town,area,price\n"
BODY = "Leeds,50.5,120\nYork,61,185\nHull,72.25,140\nYork,48,99\n"
CLEAN = HEAD + BODY
TABLE = pd.DataFrame(
    {
        "town": ["Leeds", "York", "Hull", "York"],
        "area": [50.5, 61, 72.25, 48],
        "price": [120, 185, 140, 99],
    }
)
ABOVE = [
    "",
    "House prices\n",
    "House prices, 2024\n\n",
    "Prices of houses\n",
    "Report,,\n,,\n",
    "2024\n",
    "# made by a script, version 2\n# it's not edited\n",
    "Exported,2024-01-05\nRows,4\n\n",
    "Place,Figures,\n",
    "Place,Figures,Figures\n",
]
BELOW = [
    "",
    "\n\n,,\n",
    "Source: Land Registry, 2024\n",
    "Source: the registry,,\n",
    "\nProvisional\n",
    "* prices are rounded\nand may change\n",
    "Total,231.75,544\n",
    "Total,,544\nAverage,57.94,136\n\nNote: all sales\n",
]


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize(
    ("above", "below"), [(a, "") for a in ABOVE] + [(ABOVE[1], b) for b in BELOW]
)
def test_titles_notes_and_totals(read, separator, above, below):
    if separator == " " and (above == ABOVE[3] or ",,544" in below):
        with pytest.raises(ValueError, match=r"header=|skip_rows="):  # Spaces cannot show these.
            read((above + CLEAN + below).replace(",", separator))
    else:
        table = read((above + CLEAN + below).replace(",", separator))
        pd.testing.assert_frame_equal(table, TABLE)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n"),
        HEAD + BODY.replace("\n", ",\n"),
        HEAD.replace("\n", ",\n") + BODY,
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ",,"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "  \t "),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "# " + CLEAN,
        "# " + CLEAN.replace(",", " "),
        "```csv\n" + CLEAN + "```\n",
        HEAD + ",m²,(GBP)\n" + BODY,
        HEAD + "-,m²,-\n" + BODY,
        HEAD + ",Hectares,Guineas\n" + BODY,
        CLEAN + "Source: Land Registry,2024,\n",
        CLEAN + "Rows:,4,\n",
        HEAD + "---,---,---\n" + BODY,
        CLEAN.replace("Hull", HEAD + "Hull"),
        CLEAN.replace("Hull", "# second day\nHull"),
        CLEAN.replace("Hull", "Subtotal,111.5,305\nHull") + "Subtotal,120.25,239\nTotal,231.75,544",
        HEAD + "Total,231.75,544\n" + BODY,
        *(
            first + HEAD + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split(), start))
            for first, start in [(",", 0), ("No,", 1), ("#,", 1), ("Unnamed: 0,", 5), ("", 1)]
        ),
    ],
)
def test_other_layouts(read, text):
    pd.testing.assert_frame_equal(read(text), TABLE)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("day,y\n1,5\n2,7\n3,4\n", ["day", "y"]),
        (",y\n2001,5\n2002,7\n2003,4\n", ["column_1", "y"]),
        ("1,5\n2,7\n3,4\n", ["column_1", "column_2"]),
        ("A title\n\n1,5\n2,7\n3,4\n", ["column_1", "column_2"]),
        ("Leeds,5\nYork,7\nHull,4\n", ["column_1", "column_2"]),
        ("x,x,x_2\n1,5,3\n2,7,1\n4,4,1\n", ["x", "x_3", "x_2"]),
        ("land,2019,2020\nUK,5,6\nFR,7,8\nDE,4,2\n", ["land", "2019", "2020"]),
        ("dose,1,2,3\n5,5,6,1\n6,7,8,1\n9,4,2,2\n", ["dose", "1", "2", "3"]),
        (",Sales,Sales\nland,2019,2020\nUK,5,6\nFR,7,8\nDE,4,2\n", ["land", "2019", "2020"]),
        ("grade,year,y\ngood,2024,3\npoor,2024,7\ngood,2024,4\n", ["grade", "year", "y"]),
        ("sale price\n5\n7\n4\n", ["sale price"]),
        ("5\n7\n4\n", ["column_1"]),
        ("a,b\nx,y\nz,w\nx,w\n", ["a", "b"]),
        ("m,s\n1,5\n2,7\n3,4\n", ["m", "s"]),
        ("# of rooms,y\n1,5\n2,7\n3,4\n", ["# of rooms", "y"]),
        ('"floor\narea",note\n5,"two\nlines"\n7,"a, b"\n4,c\n', ["floor area", "note"]),
        ("x,y,z\n1,,\n2,7,1\n,,4\n", ["x", "y", "z"]),
        ("town,y\nLeeds,\nYork,7\nHull,\n", ["town", "y"]),
        ("grade,y\naverage,3\ngood,7\naverage,4\n", ["grade", "y"]),
        ("brand,y\nShell,3\nTotal,7\nEsso,4\n", ["brand", "y"]),
        ("tag,y\n#red,3\n#blue sky,7\n#red,4\n", ["tag", "y"]),
    ],
)
def test_names_and_that_no_row_is_lost(read, text, columns):
    table = read(text)
    assert table.columns.tolist() == columns
    assert len(table) == 3


@pytest.mark.parametrize(
    ("text", "message", "options", "shape"),
    [
        (CLEAN + "Total,9,9\n", "row 6 a total.*totals=", {"totals": "drop"}, (4, 3)),
        (CLEAN + ",231.75,544\n", "row 6 a total.*totals=", {"totals": "keep"}, (5, 3)),
        (CLEAN + "Bath,12\nRye,3,4\n", "row 6 has 2 cells.*pad=True", {"pad": True}, (6, 3)),
        (CLEAN + "Bath,12,1,200\n", r"row 6 has 4.*skip_rows=\[6\]", {"skip_rows": [6]}, (4, 3)),
        ("town,y\nLeeds,ask\nYork,7\nHull,4\n", "header=1", {"header": 2}, (2, 2)),
        ("abc,2,3\n4,5,6\n7,8,1\n2,2,2\n", "row 1.*header=", {"header": 1}, (3, 3)),
        ("0,1,2\n4.5,5,6\n7,8,1\n", "row 1.*header=", {"header": False}, (3, 3)),
        ("x\n1,5\n2,5\n3,25\n", 'separator=";"', {"separator": ";"}, (3, 1)),
        ("x\n$1,200\n$2,300\n", 'separator=";"', {"separator": ";"}, (2, 1)),
        (HEAD + "Total,9,9\n" + BODY, "row 2 a total", {"totals": "drop"}, (4, 3)),
        ("a,b,c,empty\n1,ask,3,\n4,5,6,\n7,8,1,\n", "'ask' in row 2", {"missing": "ask"}, (3, 3)),
        ("town,y\nYork,ask\nYork,7\nHull,4\n", "'ask' in row 2", {"skip_rows": 2}, (2, 2)),
        ("x\n1,5\n2\n3,25\n", "separator=", {"separator": ";"}, (3, 1)),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "row 2 has 4 cells", {"header": False}, (2, 4)),
    ],
)
def test_doubt_names_the_row_and_the_argument(use, text, message, options, shape):
    with pytest.raises(ValueError, match=message):
        use(text)
    assert use(text, **options).shape == shape


@pytest.mark.parametrize("title", ["Mission: Impossible", "Source Code", "*batteries not included"])
def test_a_last_row_that_only_sounds_like_a_note_is_data(read, title):
    assert read(f"{CLEAN}{title},,457\n")["price"].tolist() == [120, 185, 140, 99, 457]


def test_a_row_of_units_gives_the_units(use):
    table = use("land,supply,each,green\n,Petajoules,Gigajoules,%\nA,3,20,0.5\nB,9,21,1.5\n")
    assert table.attrs["units"] == {"supply": "Petajoules", "each": "Gigajoules", "green": "%"}
    assert use("time,speed\nticks,knots\n1,5\n3,4\n", header=1).shape == (2, 2)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("name;y\nSmith, J, Jr;5\nLee, A, Sr;7\n", ["name", "y"]),
        ("tags,x,y\na;b,1,5\nc;d,2,7\n", ["tags", "x", "y"]),
        ("tags;y\na,b,c;5\nd,e,f;7\n", ["tags", "y"]),
        ("1,5;2,5\n3,5;4,5\n", ["column_1", "column_2"]),
        ("1,5 2,5\n3,5 4,5\n", ["column_1", "column_2"]),
        ("when,y\n2024-01-01 12:00,5\n2024-01-01 13:00,7\n", ["when", "y"]),
        ("home town\tsale price\nNew York\t5\nSan Jose\t7\n", ["home town", "sale price"]),
    ],
)
def test_the_separator_among_lookalikes(read, text, columns):
    assert read(text).columns.tolist() == columns


def test_small_counts_that_add_up_by_chance_are_data(read):
    assert len(read("x,y\n2,1\n1,0\n1,0\n1,2\n4,1\n0,4\n")) == 6


def test_notes_are_printed_and_kept(read, capsys):
    table = read("Title\n" + CLEAN + "Total,231.75,544\n")
    assert capsys.readouterr().out.splitlines() == table.attrs["notes"]
    assert "row 1" in table.attrs["notes"][1] and "row 7" in table.attrs["notes"][2]
    read(CLEAN, quiet=True)
    assert capsys.readouterr().out == ""
