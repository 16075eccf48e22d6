"""`Grid`: a file's cells as rows and columns of text, and the limits on its size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

MAX_FILE_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 5_000
TEXT = np.dtypes.StringDType()


@dataclass
class Grid:
    """Cells, with each row's number in the file (from 1) and how many cells it had there."""

    cells: np.ndarray
    rows: np.ndarray
    widths: np.ndarray
    separator: str | None  # None for a workbook.
    middle: bytes = b""  # The lines of a long file that were left for pandas to split.

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: slice | np.ndarray) -> "Grid":
        cells, rows, widths = self.cells[which], self.rows[which], self.widths[which]
        return Grid(cells, rows, widths, self.separator, self.middle)

    def only_columns(self, span: slice) -> "Grid":
        """These columns alone, without the rows that are empty in them."""
        cells = self.cells[:, span]
        if not (filled := (cells != "").any(axis=1)).any():
            raise ValueError("The file has nothing in the columns that columns= names.")
        widths = np.clip(self.widths - span.start, 0, cells.shape[1])
        return Grid(cells, self.rows, widths, self.separator)[filled]


def check_size(size: int, what: str) -> None:
    """Raise if a size in bytes is over the limit. `what` begins the message."""
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"{what} {size / 1e6:,.0f} MB, and the limit is {MAX_FILE_BYTES / 1e6:,.0f} MB. "
            "Save the rows and columns you need as a smaller CSV file."
        )


def check_span(rows: int, columns: int) -> None:
    """Raise if a table has more cells or columns than the limit."""
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells in at most {MAX_COLUMNS:,} columns. Save only the rows and "
            "columns you need, and look for a stray cell far from the rest."
        )


def collect(records: Iterable[Sequence[str]], separator: str | None, skip: list[int]) -> Grid:
    """Pack rows into a grid, a block at a time, without the empty ones and those in `skip`."""
    records = iter(records)
    blocks, seen, width = [], 0, 1
    while block := list(islice(records, 500)):
        widths = np.array([len(record) for record in block])
        if not widths.any():
            seen += len(block)
            continue
        width = max(width, int(widths.max()))
        check_span(seen + len(block), width)
        if widths.min() < width:
            block = [[*record, *[""] * (width - len(record))] for record in block]
        cells = np.strings.strip(np.array(block, dtype=TEXT))
        rows = seen + 1 + np.arange(len(block))
        keep = (cells != "").any(axis=1) & ~np.isin(rows, skip)
        part = Grid(cells, rows, widths, separator)
        blocks.append(part if keep.all() else part[keep])
        seen += len(block)
    if not any(blocks):
        raise ValueError("The file is empty. Check that it was saved or exported in full.")
    rows = np.concatenate([part.rows for part in blocks])
    widths = np.concatenate([part.widths for part in blocks])
    cells, start = np.empty((len(rows), width), dtype=TEXT), 0
    for part in blocks:
        cells[start : start + len(part), : part.cells.shape[1]] = part.cells
        start += len(part)
    return Grid(cells, rows, widths, separator)
