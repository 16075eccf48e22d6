"""Is 1.250 one and a quarter, or above a thousand?"""

import re

from course_lib.data.cells import Column
from course_lib.data.errors import Doubt
from course_lib.data.numerals import shapes_of
from course_lib.data.wording import quote

_OTHER = {".": ",", ",": "."}


def decimal_mark(
    column: Column, others: list[Column], separator: str | None, notes: list[str]
) -> str:
    """The column's decimal mark: from its own cells, or else from the rest of the file."""
    if column.own_mark or not column.is_doubtful.any():
        return column.own_mark or "."
    example = column.cells[column.is_doubtful.argmax()]
    written = re.findall("9([.,])9", shapes_of([example])[0])[0]
    others = others if separator else []  # A workbook's stored numbers prove nothing.
    proven = {other.own_mark for other in others} - {None}
    mark = next(iter(proven)) if len(proven) == 1 else None
    customary = separator == "," or (separator, written) == (" ", ".")
    if not proven and (customary or re.match(r"[-(]?[$£]", example)):
        mark = "."
    if mark is None or (mark == written and _may_be_thousands(column, others, mark, separator)):
        raise Doubt(
            f"Column {quote(column.name)} has {column.examples(column.is_doubtful, 1)}, which may "
            f'or may not be above a thousand. If it is, pass decimal="{_OTHER[written]}" to '
            f'read_table; if it is not, pass decimal="{written}".',
            decimal=_OTHER[written],
        )
    if mark != written or not proven:
        meaning = "decimals" if mark == written else "thousands"
        notes.append(f"In {quote(column.name)}, the mark in {example} sets off {meaning}.")
    return mark


def _may_be_thousands(
    column: Column, others: list[Column], mark: str, separator: str | None
) -> bool:
    """Does the column look like thousands, whatever the mark means elsewhere in the file?"""
    if any(re.fullmatch(r"[^9]*9{2,}[^9]*", shape) for shape in column.shapes):
        return True  # 12.500 beside 950.
    if any(other.own_mark == mark and _has_three_decimals(other) for other in others):
        return False
    cells = set(column.cells[column.is_doubtful][:1000].tolist())
    rounded = len(cells) > 5 and all(re.search(r"0\D*$", cell) for cell in cells)
    return rounded or (mark == "." and separator == ";")


def _has_three_decimals(column: Column) -> bool:
    shapes = [shape for shape, form in zip(column.shapes, column.forms, strict=True) if form]
    return all(re.search("[.,]999[^9]*$", shape) for shape in shapes)
