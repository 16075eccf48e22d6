"""The short cut for long files.

Titles, headers and notes are at the ends of a file. Where every line between the ends has the
same number of cells, only the ends are examined cell by cell. pandas splits the middle, and
converts whole each column that the ends show to be plain numbers. The table is the same.
"""

import io
import re
import warnings

import numpy as np
import pandas as pd

from course_lib.data.cells import Column
from course_lib.data.choices import Choices
from course_lib.data.grid import Grid
from course_lib.data.wording import folded

END = 500  # Lines at each end.


def cut_out_middle(data: bytes, separator: str) -> tuple[bytes, bytes] | None:
    """The two ends joined together, and the middle, if it holds only regular rows."""
    if separator == " " or not separator.isascii():
        return None
    start, stop = 0, len(data)
    for _ in range(END):
        start, stop = data.index(b"\n", start) + 1, data.rindex(b"\n", 0, stop - 1) + 1
    top, middle, cut = data[:start].splitlines(), data[start:stop], separator.encode()
    skeleton = data[:stop].translate(None, bytes(set(range(256)) - set(cut + b'"\n')))
    if b'"' in skeleton:
        skeleton = re.sub(rb'"[^"\n]*"', b"", skeleton.replace(b'""', b""))
    if b'"' in skeleton:  # A cell may run over several lines.
        return None
    *_, blank, rest = skeleton.split(b"\n", END)
    rows = rest.count(b"\n")
    header = max(top, key=lambda line: sum(map(bool, line.split(cut))))
    aside = re.compile(rb"\n(?:#|(?:%b|%b)\n)" % (re.escape(blank), re.escape(header)))
    if rest != (blank + b"\n") * rows or aside.search(data, start - 1, stop):
        return None
    if all(line.endswith(cut) for line in top[END // 2 :]) and middle.count(cut + b"\n") < rows:
        return None  # A cell may have slipped into the empty last column.
    return data[:start] + data[stop:], middle


def whole_columns(header: list[str], body: Grid, choices: Choices) -> list[Column]:
    """Each column from top to bottom."""
    missing = choices.missing_cells()
    measured = {folded(name) for name in choices.numbers}

    def column(j: int, cells: np.ndarray, rows: np.ndarray) -> Column:
        return Column(header[j], cells, rows, missing, any_unit=folded(header[j]) in measured)

    columns = [column(j, cells, body.rows) for j, cells in enumerate(body.cells.T)]
    if not body.middle:
        return columns
    mark = choices.decimal or ("," if any(c.own_mark == "," for c in columns) else ".")
    mark = "." if mark == body.separator else mark
    zip_codes = re.search(rb"0(?<![\d%b]0)\d\d" % mark.encode(), body.middle)
    plain = {
        j: [shape for shape, gap in zip(c.shapes, c.gaps, strict=True) if gap] + choices.missing
        for j, c in enumerate(columns)
        if _is_plain(c, mark) and (c.own_mark or not zip_codes) and choices.decimal in (None, mark)
        if not any(folded(name).startswith(folded(c.name)) for name in choices.text)  # Or x_2.
    }
    frame = _split(body, plain, mark)
    if surprises := [j for j in plain if not _is_as_expected(frame[j].to_numpy(), columns[j])]:
        plain = {j: gaps for j, gaps in plain.items() if j not in surprises}
        frame = _split(body, plain, mark)
    at = int(np.searchsorted(body.rows, END + 1))
    rows = _insert(body.rows, at, END + 1 + np.arange(len(frame)))
    for j, ends in enumerate(columns):
        if j in plain:
            ends.known = _insert(ends.values(mark), at, frame[j].to_numpy())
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
    """Are these bare numbers, either whole or with a decimal mark that is beyond doubt?"""
    bare = r"[-+]?9+" if ends.own_mark != mark else rf"[-+]?9*[{mark}]?9*([eE][-+]?9+)?"
    shapes = [shape for shape, gap in zip(ends.shapes, ends.gaps, strict=True) if not gap]
    all_bare = all(re.fullmatch(bare, shape) for shape in shapes) and not ends.is_word.any()
    certain = ends.is_numeric and not ends.may_be_months
    return certain and all_bare and not np.isinf(ends.values(mark)).any()


def _is_as_expected(middle: np.ndarray, ends: Column) -> bool:
    if ends.own_mark:
        return middle.dtype.kind in "if" and not np.isinf(middle).any()
    return middle.dtype.kind == "i" and np.abs(middle).max() < 10**15


def _split(body: Grid, plain: dict[int, list[str]], mark: str) -> pd.DataFrame:
    """The middle, as text but for the plain columns, each given with its marks for "missing"."""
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
