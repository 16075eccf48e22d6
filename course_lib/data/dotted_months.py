"""Recognise months that are written like decimal numbers, such as 01.2023, 2023.01 and 01.23."""

import re

from course_lib.data.dates import MONTH_NAMES

SHAPES = {"99.99", "9.9999", "99.9999", "9999.9", "9999.99"}
_YEAR = r"(?P<year>1[89]\d\d|20\d\d)"
_MONTH_FIRST = re.compile(rf"(?P<month>0?[1-9]|1[0-2])\.{_YEAR}")
_YEAR_FIRST = re.compile(rf"{_YEAR}\.(?P<month>0[1-9]|1[0-2]?)")
_SHORT_YEAR = re.compile(r"(?P<month>0[1-9]|1[0-2])\.(?P<year>\d\d)")


def first_day(cell: str) -> str | None:
    """The first day of the month that the cell may mean, or None if it cannot mean one.

    A spreadsheet that takes 2023.10 for a number saves it as 2023.1, so that is October.

    >>> first_day("1.2023"), first_day("2023.1"), first_day("13.2023")
    ('2023-01-01', '2023-10-01', None)
    """
    if match := _MONTH_FIRST.fullmatch(cell):
        return f"{match['year']}-{match['month'].zfill(2)}-01"
    if match := _YEAR_FIRST.fullmatch(cell):
        return f"{match['year']}-{match['month'].ljust(2, '0')}-01"
    return None


def as_date(cell: str) -> str:
    """A month in a spelling that cannot be a number. Any other cell stays as it is.

    >>> as_date("1.2023"), as_date("01.23"), as_date("13.23")
    ('2023-01-01', 'Jan-23', '13.23')
    """
    if match := _SHORT_YEAR.fullmatch(cell):
        return f"{MONTH_NAMES[int(match['month']) - 1].title()}-{match['year']}"
    return first_day(cell) or cell


def are_months(numbers: list[str]) -> bool:
    """Whether these cells must be months: most could be, and no number is written as 01.2023."""
    months = list(filter(first_day, numbers))
    return 2 * len(months) > len(numbers) and any(month.startswith("0") for month in months)


def may_be_months(numbers: list[str]) -> bool:
    """Whether nearly all these cells could be months, at two or more times of the year.

    With two digits for the year, they all must be, and one must start with 0, as 01.23 does.
    """
    if all(map(_SHORT_YEAR.fullmatch, numbers)):
        return any(number.startswith("0") for number in numbers)
    days = list(filter(None, map(first_day, numbers)))
    months_of_the_year = {day[5:7] for day in days}
    return len(days) >= 0.9 * len(numbers) and len(months_of_the_year) >= 2
