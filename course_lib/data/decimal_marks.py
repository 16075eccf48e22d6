"""Decide a column's decimal mark: is 1.250 one and a quarter, or above a thousand?

The column's own cells decide first, then the other columns, then the kind of file. Where none of
them settles it, the result is a `Doubt`.
"""

import re

from course_lib.data.cells import Column
from course_lib.data.errors import Doubt
from course_lib.data.numerals import CURRENCY, shapes_of
from course_lib.data.wording import quote

_OTHER = {".": ",", ",": "."}
_CURRENCY_WORD = re.compile(rf"(?<![a-z]){CURRENCY}(?![a-z])", re.IGNORECASE)


def decimal_mark(
    column: Column, others: list[Column], separator: str | None, notes: list[str]
) -> str:
    """The column's decimal mark. `others` are the file's columns of numbers."""
    if column.own_mark or not column.is_doubtful.any():
        return column.own_mark or "."
    example = column.cells[column.is_doubtful.argmax()]
    written = re.findall("9([.,])9", shapes_of([example])[0])[0]
    others = others if separator else []  # A workbook's stored numbers prove nothing.

    shown = {other.own_mark for other in others if other.shows_mark_clearly}
    mark = None
    if len(shown) == 1:
        (mark,) = shown
    elif not any(other.own_mark == "," for other in others):
        in_dollars_or_pounds = re.match(r"[-(]?[$£]", example)
        if separator == "," or (separator, written) == (" ", ".") or in_dollars_or_pounds:
            mark = "."

    if mark is None or (mark == written and _may_be_thousands(column, others, mark, separator)):
        raise Doubt(
            f"Column {quote(column.name)} has {column.examples(column.is_doubtful, 1)}, which may "
            f'or may not be above a thousand. If it is, pass decimal="{_OTHER[written]}" to '
            f'read_table; if it is not, pass decimal="{written}".',
            decimal=_OTHER[written],
        )
    if mark != written or not shown:
        meaning = "decimals" if mark == written else "thousands"
        notes.append(f"In {quote(column.name)}, the mark in {example} sets off {meaning}.")
    return mark


def _may_be_thousands(
    column: Column, others: list[Column], mark: str, separator: str | None
) -> bool:
    """Whether the file's decimal mark may set off thousands in this column."""
    units = {form.unit for form in column.forms if form} - {"", "%"}
    if any(map(_CURRENCY_WORD.search, [column.name, *units])):
        return True  # Money is seldom written to three decimals.
    if any(re.fullmatch(r"[^9]*9{2,}[^9]*", shape) for shape in column.shapes):
        return True  # 12.500 beside 950.
    agreeing = [other for other in others if other.own_mark == mark]
    if any(map(_has_three_decimals, agreeing)):
        return False
    if units and not any(other.shows_mark_clearly for other in agreeing):
        return True  # 82.345 km was written for people to read, in the style of any country.
    cells = set(column.cells[column.is_doubtful][:1000].tolist())
    all_end_in_zero = len(cells) > 5 and all(re.search(r"0\D*$", cell) for cell in cells)
    return all_end_in_zero or (mark == "." and separator == ";")


def _has_three_decimals(column: Column) -> bool:
    return all(re.search("[.,]999[^9]*$", shape) for shape in column.number_shapes)
