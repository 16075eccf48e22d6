"""Dates in every spelling, against the standard library's own formatting."""

import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import prepare
from course_lib.data.errors import Doubt

NOW = datetime.date.today().year


def years(dates, **options):
    X, _ = prepare({"day": dates, "y": range(len(dates))}, "y", ["day"], quiet=True, **options)
    return X["day"].tolist()


@given(
    st.lists(st.dates(datetime.date(1980, 1, 1), datetime.date(2024, 12, 31)), min_size=1),
    st.sampled_from(
        [
            *("%d-%b-%y", "%d%b%Y", "%d/%m/%y", "%Y.%m.%d", "%Y%m%dT000000", "%Y-%b-%d"),
            *("%b %d, %Y", "%b-%d-%y", "%A, %d %B %Y", "%d.%m.%Y 00.00.00", "%d/%m/%Y 12:00 AM"),
        ]
    ),
)
def test_days(days, style):
    assert years([day.strftime(style) for day in days], day_first=True) == years(
        pd.to_datetime(days)
    )


@pytest.mark.parametrize(
    "style",
    ["%b-%y", "%YM%m", "%Y %b", "%B %Y", "%m/%Y", "%Y-%m", "%YQ{}", "%Y-Q{}", "Q{} %Y", "{}Q%y"],
)
def test_months_and_quarters(style):
    starts = pd.date_range("1998-01-01", periods=16, freq="QS")
    assert years([day.strftime(style.format(day.quarter)) for day in starts]) == years(starts)


def test_weeks():
    assert years(["2020-W53", "2021-W01"]) == years(["2020-12-28", "2021-01-04"])


def test_two_digit_years_stay_together_in_the_past():
    born = [f"15/03/{year % 100:02}" for year in range(NOW - 85, NOW - 15, 7)]
    assert [int(year) for year in years(born)] == [*range(NOW - 85, NOW - 15, 7)]


def test_two_digit_years_that_may_run_into_the_future_are_a_question():
    due = [f"15/03/{year % 100:02}" for year in range(NOW - 2, NOW + 3)]
    with pytest.raises(Doubt, match="last_year="):
        years(due, day_first=True)
    assert [int(year) for year in years(due, day_first=True, last_year=NOW + 9)] == [
        *range(NOW - 2, NOW + 3)
    ]


@pytest.mark.parametrize("style", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d", "%y-%m-%d 00:00"])
@pytest.mark.parametrize(
    ("start", "periods", "step"),
    [
        *((start, 60, "MS") for start in ("2019", "2005", "1997")),
        *(("2019", 60, step) for step in ("ME", "W", "D")),
        ("2019-01-03", 6, "D"),
        ("2014", 10, "YS"),
    ],
)
def test_dates_that_may_start_with_the_year_are_a_question(style, start, periods, step):
    days = pd.date_range(start, periods=periods, freq=step)
    with pytest.raises(Doubt, match="start with the year") as doubt:
        years(days.strftime(style))
    assert years(days.strftime(style), **doubt.value.options) == years(days)


@pytest.mark.parametrize("style", ["%d/%m/%y", "%d-%m-%y", "%m/%d/%y"])
@pytest.mark.parametrize("step", ["D", "W", "ME"])
def test_dates_that_plainly_end_with_the_year_are_no_question(style, step):
    days = pd.date_range("2019", periods=60, freq=step)
    assert years(days.strftime(style)) == years(days)


def test_a_new_date_starts_with_the_year_if_the_old_ones_did():
    X, _ = prepare({"day": ["19-01-01", "20-01-01"], "y": [1, 2]}, "y", year_first=True)
    assert prepare({"day": "24-01-01"}, like=X)["day"][0] == 2024


MONTHS = pd.date_range("2020", periods=36, freq="MS")


def monthly(template, repeats=1):
    return "month,y\n" + "".join(f"{template.format(m)},{m.month}\n" for m in MONTHS) * repeats


@pytest.mark.parametrize("repeats", [1, 60])
def test_months_with_a_point_and_a_leading_zero_are_dates(read, repeats):
    X, _ = prepare(read(monthly("{:%m.%Y}", repeats)), "y")
    assert X["month"].tolist() == years(MONTHS) * repeats
    assert prepare({"month": "01.2024"}, like=X)["month"][0] == 2024


@pytest.mark.parametrize("repeats", [1, 60])
@pytest.mark.parametrize("template", ["{0.month}.{0.year}", "{:%Y.%m}"])
def test_months_that_may_be_numbers_are_a_question(read, use, template, repeats):
    text = monthly(template, repeats)
    with pytest.raises(Doubt, match="a month or a number") as doubt:
        use(text)
    assert read(text, **doubt.value.options)["month"].tolist() == [*MONTHS] * repeats
    assert read(text, numbers=["month"])["month"][0] == float(template.format(MONTHS[0]))


@pytest.mark.parametrize("repeats", [1, 60])
def test_months_with_a_point_and_a_short_year_are_a_question(read, use, repeats):
    text = monthly("{:%m.%y}", repeats)
    with pytest.raises(Doubt, match="a month or a number") as doubt:
        use(text)
    X, _ = prepare(read(text, **doubt.value.options), "y")
    assert X["month"].tolist() == years(MONTHS) * repeats
    assert use("price,y\n10.21,1\n11.22,2\n12.23,3\n")["price"].tolist() == [10.21, 11.22, 12.23]


def test_numbers_near_to_months_are_numbers(use):
    table = use("rate,year\n1.2019,2020.00\n1.2023,2020.25\n1.1998,2020.50\n")
    assert table.to_numpy().tolist() == [[1.2019, 2020], [1.2023, 2020.25], [1.1998, 2020.5]]


def test_days_without_a_year_are_not_taken_for_years():
    with pytest.raises(Doubt, match="a year or a day"):
        years([f"Jan-{day:02}" for day in range(1, 15)])


def test_a_new_date_takes_the_century_and_the_order_of_the_old_ones():
    X, _ = prepare({"day": ["31/01/15", "28/02/20"], "y": [1, 2]}, "y")
    assert prepare({"day": "02/07/40"}, like=X)["day"][0] == 2040.5
    X, _ = prepare({"day": ["1931-01-31", "1960-02-28"], "y": [1, 2]}, "y")
    assert prepare({"day": "2-Jul-24"}, like=X)["day"][0] == 1924.5


def test_na_among_dates_is_a_gap():
    assert years(["1-Jan-20", "NA", "1-Jan-21"]) == [2020, 2021]


def test_one_argument_clears_junk_among_dates(use):
    days = [f"{day}-Apr-21" for day in range(1, 9)]
    text = "day,y\n" + "".join(f"{day},1\n" for day in [*days, "soon", "tbc", "31-Apr-21"])
    with pytest.raises(Doubt, match="'soon'") as doubt:
        use(text)
    assert use(text, **doubt.value.options)["day"].dropna().tolist() == days
