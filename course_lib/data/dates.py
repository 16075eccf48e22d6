"""Read dates in their usual spellings: 2021-04-30, 30/04/21, 30-Apr-21, Jan-15, Q1 2015."""

import datetime
import re
from itertools import pairwise

import numpy as np
import pandas as pd

from course_lib.data.errors import Doubt
from course_lib.data.numerals import MONTH
from course_lib.data.wording import quote

_PARTS = {
    "Y": r"(?P<year>\d{4})",
    "y": r"'?(?P<year>\d{4}|\d\d)",
    "m": r"(?P<month>\d\d?)",
    "M": rf"(?P<name>{MONTH})\.?",
    "d": r"(?P<day>\d\d?)(?:st|nd|rd|th)?",
    "q": r"(?P<quarter>[1-4])",
    "T": r"(?:(?:,? |T)(?P<time>\d.*))?",
    "_": r"[-/., ]{0,2}",
}
_STYLES = [
    re.compile(r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + style, re.IGNORECASE)
    for style in (
        re.sub("<(.)>", lambda part: _PARTS[part[1]], template)
        for template in [
            r"<Y>[-/.]<m>[-/.]<d><T>",
            r"<Y>(?:[-/]|<_>M)<m>",
            r"<Y>(?P<month>\d\d)(?P<day>\d\d)T(?P<time>\d.*)",
            r"<Y><_><M>(?:<_><d><T>)?",
            r"<Y><_>Q<q>",
            r"<Y><_>W(?P<week>\d\d?)",
            r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]<y><T>",
            r"<m>[-/.]<Y>",
            r"<Y>\.(?P<month>\d\d)",
            r"<d><_><M><_><y><T>",
            r"<M><_><d>[-/, ]+<y><T>",
            r"<M><_><y>",
            r"Q<q><_><y>",
            r"<q>Q<_><y>",
        ]
    )
]
MONTH_NAMES = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
Parts = dict[str, str]


def parts_of(text: str) -> Parts:
    """A date's parts by name, or nothing if the text is no date.

    >>> parts_of("Q3 2015")
    {'quarter': '3', 'year': '2015'}
    """
    match = next(filter(None, (style.fullmatch(text) for style in _STYLES)), None)
    return {name: part for name, part in match.groupdict().items() if part} if match else {}


def is_date(text: str) -> bool:
    """Whether the text is a day in the calendar, in some order of day, month and year."""
    parts = parts_of(text)
    return _exists(parts) or (_may_start_with_year(parts) and _exists(_year_first(parts)))


def _exists(parts: Parts) -> bool:
    if len(parts.get("year", "")) == 2:
        parts = parts | {"year": "20" + parts["year"]}
    return bool(_iso(parts, day_first=True) or _iso(parts, day_first=False))


def _may_start_with_year(parts: Parts) -> bool:
    """Whether the date has two digits at each end, as in 21-04-30."""
    return len(parts.get("first", "")) == 2 and len(parts["year"]) == 2


def _year_first(parts: Parts) -> Parts:
    """The parts of a date such as 21-04-30, read as year, month and day."""
    swapped = {"year": parts["first"], "month": parts["second"], "day": parts["year"]}
    return swapped | {"time": parts.get("time", "")}


def read_dates(
    labels: pd.Series,
    day_first: bool | None,
    year_first: bool,
    last_year: int | None,
    notes: list[str],
) -> tuple[pd.Series, bool | None]:
    """Timestamps (NaT for what is no date), and whether the day came before the month.

    A two-digit year falls in the hundred years that end with `last_year`.
    """
    dates = {text: parts_of(text) for text in labels.dropna().unique()}
    either_end = {text: parts for text, parts in dates.items() if _may_start_with_year(parts)}
    if year_first:
        dates |= {text: _year_first(parts) for text, parts in either_end.items()}
    elif day_first is None and either_end:
        _check_year_is_last(labels.name, either_end)
    if day_first is None:
        day_first = _day_first(labels.name, dates)
    short = {text: parts for text, parts in dates.items() if len(parts.get("year", "")) == 2}
    if short:
        last_year = last_year or _last_year(labels.name, short)
        for parts in short.values():
            years_before = (last_year - int(parts["year"])) % 100
            parts["year"] = str(last_year - years_before)
        years = sorted({parts["year"] for parts in short.values()})
        span = years[0] if len(years) == 1 else f"{years[0]} to {years[-1]}"
        notes.append(f"Read the years in {quote(labels.name)} as {span}; last_year= changes that.")
    texts = labels.map({text: _iso(parts, day_first) for text, parts in dates.items()})
    return pd.to_datetime(texts, format="mixed", errors="coerce", utc=True), day_first


def _check_year_is_last(name: object, dates: dict[str, Parts]) -> None:
    """Raise if dates such as 21-04-01 can be read with the year first as well as with it last."""
    readable_last = sum(map(_exists, dates.values()))
    readable_first = sum(_exists(_year_first(parts)) for parts in dates.values())
    starts = {int(parts["first"]) for parts in dates.values()}
    whole_months = min(starts) <= 7 and max(starts) >= 28
    month_ends = min(starts) >= 28 and len(starts) > 1
    start_with_days = max(starts) <= 31 and (whole_months or month_ends)
    if readable_first >= max(1, readable_last) and not start_with_days:
        raise Doubt(
            f"In {quote(name)}, does {quote(next(iter(dates)))} start with the year? If so, pass "
            "year_first=True. If it starts with the day, pass day_first=True, and if with the "
            "month, day_first=False.",
            year_first=True,
        )


def _day_first(name: object, dates: dict[str, Parts]) -> bool | None:
    """Whether the day comes before the month, as a number over 12 shows. None if no date asks."""
    pairs = {text: parts for text, parts in dates.items() if "first" in parts}
    if not pairs:
        return None
    first_is_day = any(int(parts["first"]) > 12 for parts in pairs.values())
    second_is_day = any(int(parts["second"]) > 12 for parts in pairs.values())
    if first_is_day == second_is_day:
        raise Doubt(
            f"In {quote(name)}, does {quote(next(iter(pairs)))} start with the day or the month? "
            "Pass day_first=True or day_first=False.",
            day_first=True,
        )
    return first_is_day


def _last_year(name: object, dates: dict[str, Parts]) -> int:
    """The latest year that a two-digit year can mean: this year. Raises if that is doubtful."""
    now = datetime.date.today().year
    ages = sorted({(now - int(parts["year"])) % 100 for parts in dates.values()})
    # Dates that run into next year would be split: some now, and some a century ago.
    widest = max((older - newer for newer, older in pairwise(ages)), default=0)
    if widest > 100 - (ages[-1] - ages[0]):
        oldest = next(text for text, p in dates.items() if (now - int(p["year"])) % 100 == ages[-1])
        raise Doubt(
            f"In {quote(name)}, is {quote(oldest)} in {now - ages[-1]} or {now - ages[-1] + 100}? "
            f"Pass the latest year that the column could hold, as in last_year={now}.",
            last_year=now,
        )
    # In Jan-15, Jan-16, Jan-17 the number changes faster than the month, so it may be a day.
    months = [parts for parts in dates.values() if parts.keys() == {"name", "year"}]
    new_number = sum(a["year"] != b["year"] for a, b in pairwise(months))
    new_month = sum(a["name"] != b["name"] for a, b in pairwise(months))
    if new_number > 2 * new_month and all("01" <= parts["year"] <= "31" for parts in months):
        raise Doubt(
            f"In {quote(name)}, does {quote(next(iter(dates)))} end with a year or a day? If a "
            f"year, pass last_year={now}. If a day, add the year to the dates in the file.",
            last_year=now,
        )
    return now


def _iso(parts: Parts, day_first: bool | None) -> str:
    """The date as year-month-day, or "" if it does not exist. A period gives its first day."""
    if not parts:
        return ""
    month, day = int(parts.get("month", 1)), int(parts.get("day", 1))
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        day, month = (first, second) if day_first else (second, first)
    elif "name" in parts:
        month = MONTH_NAMES.index(parts["name"][:3].lower()) + 1
    elif "quarter" in parts:
        month = 3 * int(parts["quarter"]) - 2
    try:
        if "week" in parts:
            return str(datetime.date.fromisocalendar(int(parts["year"]), int(parts["week"]), 1))
        date = datetime.date(int(parts["year"]), month, day)
    except ValueError:
        return ""
    time = re.sub(r"^(\d\d)\.?(\d\d)\.?(\d\d)", r"\1:\2:\3", parts.get("time", ""))
    return f"{date} {time}".strip()


def decimal_years(dates: pd.Series) -> pd.Series:
    """Dates as years with a fraction: the middle of 2023 is 2023.5."""
    dates = dates if dates.dt.tz is None else dates.dt.tz_convert(None)
    days = dates.dt.day_of_year - 1 + (dates - dates.dt.normalize()) / pd.Timedelta(days=1)
    return (dates.dt.year + days / (365 + dates.dt.is_leap_year)).astype(float)


def as_timestamps(years: pd.Series) -> pd.Series:
    """The dates that `decimal_years` made these numbers from, to the second."""
    known = years.fillna(1970).to_numpy()
    whole = known // 1
    start = (whole - 1970).astype("datetime64[Y]").astype("datetime64[s]")
    end = (whole - 1969).astype("datetime64[Y]").astype("datetime64[s]")
    seconds = np.round((known - whole) * (end - start).astype(np.int64))
    return pd.Series(start + seconds.astype("timedelta64[s]"), years.index).where(years.notna())
