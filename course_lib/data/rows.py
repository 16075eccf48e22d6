"""Count the numbers and words in a grid's rows, to tell data from headers, titles and notes."""

import re
from dataclasses import dataclass

import numpy as np

from course_lib.data.grid import Grid
from course_lib.data.numerals import kind

EDGE = 200  # Titles and notes are looked for in this many rows at each end.
COMMENT = re.compile(r"#(\s|#|$|[^\W\d]+[\s:-])|//|```")
NOTE = re.compile(r"(sources?|notes?|quelle|fuente|fonte)\b|[^\W\d][\w ]*:(\s|$)|[©*†]|http", re.I)
SOURCE = re.compile(r"(sources?|notes?|quelle|fuente|fonte) ?:|[^\W\d][\w ]*:$|©", re.I)


@dataclass
class Row:
    """One row's cells, with counts of what they hold."""

    number: int  # In the file, from 1.
    cells: list[str]
    width: int  # How many cells the row has in the file.
    filled: int  # Cells that are not empty.
    inside: int  # Filled cells in the columns that the table uses.
    numbers: int  # Numbers in the table's columns of numbers.
    words: int  # Words in the table's columns of numbers.

    @property
    def first(self) -> str:
        return next(filter(None, self.cells), "")

    @property
    def distinct(self) -> int:
        return len(set(self.cells) - {""})

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.first)) and kind(self.first) == "word"


class Profile:
    """Which columns the table uses and which hold numbers, from a sample of its rows."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        evenly_spaced = np.unique(np.linspace(0, len(grid) - 1, EDGE).astype(int))
        cells = grid.cells[evenly_spaced]
        kinds = np.array([[kind(cell) for cell in row] for row in cells.tolist()])
        numbers, words = kinds == "number", kinds == "word"
        data = numbers.any(axis=1) if numbers.any() else np.ones(len(cells), dtype=bool)
        self.used = (cells[data] != "").mean(axis=0) >= 0.25
        self.numeric = numbers.sum(axis=0) >= np.maximum(1, words[data].sum(axis=0))
        self.used |= self.numeric
        self.columns = int(self.used.sum())

    def row(self, index: int) -> Row:
        cells = self.grid.cells[index]
        kinds = [kind(cell) for cell in cells[self.numeric].tolist()]
        return Row(
            number=int(self.grid.rows[index]),
            cells=cells.tolist(),
            width=int(self.grid.widths[index]),
            filled=int((cells != "").sum()),
            inside=int((cells[self.used] != "").sum()),
            numbers=kinds.count("number"),
            words=kinds.count("word"),
        )

    def is_data(self, row: Row) -> bool:
        """Whether the row has numbers, no words among them, and nothing outside the table."""
        return row.numbers > 0 and not row.words and row.filled == row.inside
