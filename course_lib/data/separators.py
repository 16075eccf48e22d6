"""Find the character that separates the cells of a text file."""

import re
from collections import Counter

from course_lib.data.numerals import kind

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
NO_SEPARATOR = "\x1f"  # A control character that text does not hold: each line is one cell.
_SEVERAL_CELLS = re.compile(r"[;\t|]|,(?! )|^[-\d.,]+ [-\d.,]+( |$)")


def find_separator(top: str) -> str:
    """The separator that splits the first lines into equally many cells that look complete.

    >>> find_separator("1,5;2,5\\n3,5;4,5")
    ';'
    """
    top = re.sub(r'"[^"]*"', "text", re.sub(r"(?m)^#.*", "", top))
    lines = [re.sub(" +", " ", line[:2000]).strip(" ") for line in top.split("\n")]
    lines = [line for line in lines if re.search(r"[\d,;\t|]", line)]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator])  # A tie goes to the earlier one.
    return best if scores[best] else NO_SEPARATOR


def _score(lines: list[str], separator: str) -> float:
    """How well the separator splits the lines: higher is better, and 0 is not at all."""
    rows = [line.split() if separator == " " else line.split(separator) for line in lines]
    widths = Counter(len(row) for row in rows[-60:] if len(row) > 1)
    if 2 * widths.total() < len(rows[-60:]) or not widths:
        return 0
    width, count = widths.most_common(1)[0]
    even = [[cell.strip(" ") for cell in row] for row in rows if len(row) == width]
    cells = [cell for row in even[-20:] for cell in row]
    believable = sum(map(_is_one_cell, cells)) / len(cells)
    has_header = all(_is_one_cell(cell) and kind(cell) != "number" for cell in even[0])
    return count * (believable + 0.3 * has_header)


def _is_one_cell(text: str) -> bool:
    """Whether the text looks like one cell, and not several with another separator between them."""
    return kind(text) == "number" or not _SEVERAL_CELLS.search(text)
