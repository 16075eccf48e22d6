"""Read long files quickly, by letting pandas split and convert their middle lines.

Titles, headers and notes are at the ends of a file. Where every line between the ends has the
same number of cells, only the ends are examined cell by cell. pandas splits the middle, and
converts whole each column that the ends show to be plain numbers. The table is the same.
"""

import io
import re
import warnings
from itertools import compress

import numpy as np
import pandas as pd

from course_lib.data.cells import Column
from course_lib.data.choices import Choices
from course_lib.data.grid import Grid
from course_lib.data.wording import folded

END = 500  # Lines at each end.


def cut_out_middle(data: bytes, separator: str) -> tuple[bytes, bytes] | None:
    """The file's two ends joined together, and its middle. None if the middle is irregular."""
    if separator == " " or not separator.isascii():
        return None
    start, stop = 0, len(data)
    for _ in range(END):
        start, stop = data.index(b"\n", start) + 1, data.rindex(b"\n", 0, stop - 1) + 1
    top, middle, cut = data[:start].splitlines(), data[start:stop], separator.encode()

    # With all else removed, a regular line is a fixed number of separators.
    other_bytes = bytes(set(range(256)) - set(cut + b'"\n'))
    skeleton = data[:stop].translate(None, other_bytes)
    if b'"' in skeleton:
        skeleton = re.sub(rb'"[^"\n]*"', b"", skeleton.replace(b'""', b""))
    if b'"' in skeleton:  # A cell may run over several lines.
        return None
    *_, empty_row, middle_skeleton = skeleton.split(b"\n", END)
    rows = middle_skeleton.count(b"\n")
    if middle_skeleton != (empty_row + b"\n") * rows:
        return None

    header = max(top, key=lambda line: sum(map(bool, line.split(cut))))  # The fullest line.
    not_data = re.compile(rb"\n(?:#|(?:%b|%b)\n)" % (re.escape(empty_row), re.escape(header)))
    if not_data.search(data, start - 1, stop):  # A comment, an empty row or the header again.
        return None
    if all(line.endswith(cut) for line in top[END // 2 :]) and middle.count(cut + b"\n") < rows:
        return None  # A cell may have slipped into the empty last column.
    return data[:start] + data[stop:], middle


def whole_columns(header: list[str], body: Grid, choices: Choices) -> list[Column]:
    """The table's columns, with the rows of the middle put back between the two ends."""
    missing = choices.missing_cells()
    measured = {folded(name) for name in choices.numbers}

    def column(j: int, cells: np.ndarray, rows: np.ndarray) -> Column:
        return Column(header[j], cells, rows, missing, any_unit=folded(header[j]) in measured)

    columns = [column(j, cells, body.rows) for j, cells in enumerate(body.cells.T)]
    if not body.middle:
        return columns
    mark = choices.decimal or ("," if any(c.own_mark == "," for c in columns) else ".")
    mark = "." if mark == body.separator else mark
    leading_zeros = re.search(rb"0(?<![\d%b]0)\d\d" % mark.encode(), body.middle)
    plain = {}
    for j, ends in enumerate(columns):
        may_hold_codes = leading_zeros and not ends.own_mark
        # text=["x_2"] can mean a second column called x, which has not been renamed yet.
        is_text = any(folded(name).startswith(folded(ends.name)) for name in choices.text)
        other_mark = choices.decimal not in (None, mark)
        if _is_plain(ends, mark) and not (may_hold_codes or is_text or other_mark):
            plain[j] = [*compress(ends.shapes, ends.gaps), *choices.missing]
    frame = _split(body, plain, mark)
    if surprises := [j for j in plain if not _is_as_expected(frame[j].to_numpy(), columns[j])]:
        plain = {j: gaps for j, gaps in plain.items() if j not in surprises}
        frame = _split(body, plain, mark)
    at = int(np.searchsorted(body.rows, END + 1))
    rows = _insert(body.rows, at, END + 1 + np.arange(len(frame)))
    for j, ends in enumerate(columns):
        if j in plain:
            ends.known = _insert(ends.values(mark), at, frame[j].to_numpy())
            # The middle's text is not kept. Its cells take the shape of a number from the ends.
            a_number = ends.codes[ends.is_number.argmax()]
            ends.codes = _insert(ends.codes, at, np.full(len(frame), a_number))
            ends.cells, ends.rows = np.broadcast_to("", len(rows)), rows
        else:
            codes, texts = pd.factorize(
                frame[j].to_numpy() if j in frame else np.full(len(frame), "")
            )
            cells = np.array([text.strip() for text in texts.tolist()], dtype=object)[codes]
            columns[j] = column(j, _insert(ends.cells.astype(object), at, cells), rows)
    return columns


def _insert(ends: np.ndarray, at: int, middle: np.ndarray) -> np.ndarray:
    return np.concatenate([ends[:at], middle, ends[at:]])


def _is_plain(ends: Column, mark: str) -> bool:
    """Whether the cells are numbers with no unit, no thousands mark and no doubt."""
    bare = r"[-+]?9+" if ends.own_mark != mark else rf"[-+]?9*[{mark}]?9*([eE][-+]?9+)?"
    shapes = [shape for shape, gap in zip(ends.shapes, ends.gaps, strict=True) if not gap]
    all_bare = all(re.fullmatch(bare, shape) for shape in shapes) and not ends.is_word.any()
    certain = ends.is_numeric and not ends.may_be_months
    return certain and all_bare and not np.isinf(ends.values(mark)).any()


def _is_as_expected(middle: np.ndarray, ends: Column) -> bool:
    """Whether pandas found the same kind of number in the middle as the ends hold."""
    if ends.own_mark:
        return middle.dtype.kind in "if" and not np.isinf(middle).any()
    return middle.dtype.kind == "i" and np.abs(middle).max() < 10**15


def _split(body: Grid, plain: dict[int, list[str]], mark: str) -> pd.DataFrame:
    """Split the middle with pandas. `plain` maps each column of numbers to its "missing" marks."""
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(
            io.BytesIO(body.middle),
            sep=body.separator,
            decimal=mark,
            header=None,
            dtype={j: object for j in range(body.cells.shape[1]) if j not in plain},
            na_values={j: ["", *gaps] for j, gaps in plain.items()},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
