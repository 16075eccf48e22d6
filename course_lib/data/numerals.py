"""Numbers as people write them: 1,234.5 and 1.234,5, ($40), 12 %, and the marks for "missing".

A column of a million cells has only a few shapes once every digit is written as 9, so each
shape is examined once.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import listed
from course_lib.data.wording import quote

MISSING = re.compile(r"|\?+|\*{2,}|n/a|n\.a\.|<na>|nan|null|#(n/a|div/.!|[a-z]+[!?])", re.I)
MISSING_NUMBER = re.compile(r"na|none|\*|\.+|…|:|[$£€]?\s*[-–—]+\s*€?", re.I)  # Or a real label.
CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|kr\.?|zł|Kč)"
UNIT = (
    r"(?:[%‰]|°[CF]?|[kcmµμn]?m[²³23]?|[kmµμ]?g|m?[lL]|m?s|sec|min|h|hrs?|hours?|days?|years?|yrs?"
    r"|lbs?|oz|ft[²2]?|sq ?ft|in|mi|miles|mph|mpg|km/h|m/s|hp|[kM]?Wh?|[hk]?Pa|ppm|k?cal)"
)
_NUMBER = re.compile(
    rf"(?P<before>[-−–+(]?\s*(?P<prefix>{CURRENCY})?\s*[-−–+(]?)"
    r"(?P<body>(?:9(?:[9.,'’\s]*[9.])?|[.,]9+)(?:[eE][-+−]?9+)?)"
    rf"(?P<after>\)?\s*(?P<suffix>{CURRENCY}|{UNIT})?\)?)"
)
_BODY = {  # For each decimal mark: digits, grouped in threes or the Indian way, then the rest.
    mark: re.compile(
        rf"(9*|9{{1,3}}([{group}'’\s])999(\2(?:999))*|9{{1,2}}(,99)+,999)([{mark}]9*)?([eE].+)?"
    )
    for mark, group in (".,", ",.")
}
_PLAIN = re.compile(r"[-+]?9*\.?9*(?:[eE][-+]?9+)?")
_TO_PYTHON = {
    mark: str.maketrans({**dict.fromkeys(group + "'’ \xa0\u202f\u2009"), mark: ".", "−": "-"})
    for mark, group in (".,", ",.")
}
_TO_SHAPE = bytes.maketrans(b"012345678", b"999999999")


@dataclass(frozen=True)
class Numeral:
    """How to read every cell of one shape."""

    digits: slice
    sign: int
    unit: str
    marks: frozenset[str]  # The decimal marks under which the shape is a number.
    doubtful: bool  # Is it a different number under each, like 1.250?
    plain: bool  # Can Python's `float` read it as it is?


@lru_cache(maxsize=4096)
def numeral(shape: str) -> Numeral | None:
    match = _NUMBER.fullmatch(shape) if len(shape) < 100 else None
    if not match or (match["prefix"] and match["suffix"]):
        return None
    body, signs = match["body"], re.findall("[-−–+(]", match["before"])
    marks = frozenset(mark for mark in _BODY if _BODY[mark].fullmatch(body))
    if not marks or len(signs) > 1 or signs.count("(") != match["after"].count(")"):
        return None
    return Numeral(
        digits=slice(*match.span("body")),
        sign=-1 if signs and signs != ["+"] else 1,
        unit=match["prefix"] or match["suffix"] or "",
        marks=marks,
        doubtful=len(marks) == 2 and ("." in body or "," in body),
        plain=bool(_PLAIN.fullmatch(shape)),
    )


def kind(cell: str) -> str:
    """Whether a cell is a "number", a "word" or "missing".

    >>> [kind(cell) for cell in ["(1.200,50 €)", "about 3", "n/a"]]
    ['number', 'word', 'missing']
    """
    if numeral(re.sub("[0-9]", "9", cell)):
        return "number"
    return "missing" if MISSING.fullmatch(cell) or MISSING_NUMBER.fullmatch(cell) else "word"


class Column:
    """A column of text cells, and what they show about being numbers. `rows` names the rows."""

    def __init__(self, name: str, cells: np.ndarray, rows: Sequence | np.ndarray) -> None:
        self.name, self.cells, self.rows = name, cells, rows
        text = "\0".join(cells.tolist())
        shapes = text.encode().translate(_TO_SHAPE).decode().split("\0")
        codes, distinct = pd.factorize(np.array(shapes, dtype=object))
        self.shapes: list[str] = distinct.tolist()
        self.codes = codes.astype(np.min_scalar_type(len(distinct)))
        self.numerals = [numeral(shape) for shape in self.shapes]
        kinds = np.array([kind(shape)[0] for shape in self.shapes])
        self.is_number, self.is_word = (kinds == "n")[codes], (kinds == "w")[codes]
        self.forms = [form for form in self.numerals if form]
        numeric = [shape for shape, form in zip(self.shapes, self.numerals, strict=True) if form]
        self.is_code = all(map(str.isdecimal, numeric)) and (  # Such as a zip code or a long id.
            any(len(shape) > 18 for shape in numeric)
            or bool(re.search(r"\x000[0-9]{2,}\x00", f"\0{text}\0"))
        )
        mostly_numbers = self.is_number.sum() >= max(1, self.is_word.sum())
        few_words = (kinds == "w").sum() <= 2 and len(
            set(cells[self.is_number.nonzero()[0][:500]])
        ) > 5
        self.is_numeric = not self.is_code and (mostly_numbers or few_words)

    def where(self, shapes: list[bool]) -> np.ndarray:
        """Which cells have one of the chosen shapes."""
        return np.array(shapes)[self.codes]

    def examples(self, which: np.ndarray, most: int = 4) -> str:
        places = np.flatnonzero(which)
        shown = [f"{quote(self.cells[i])} in row {self.rows[i]}" for i in places[:most]]
        return listed(shown + [""] * (len(places) - len(shown)), most, last=", ")

    def doubtful(self) -> np.ndarray:
        """Which cells are one number with a decimal point and another with a decimal comma."""
        return self.where([bool(form and form.doubtful) for form in self.numerals])

    def own_mark(self) -> str | None:
        """The decimal mark that the column's cells prove, if any."""
        proof = {
            mark: self.where([bool(form and form.marks == {mark}) for form in self.numerals])
            for mark in ".,"
        }
        if proof["."].any() and proof[","].any():
            raise ValueError(
                f"Column {quote(self.name)} mixes two ways of writing numbers: "
                f"{self.examples(proof['.'], 1)}, but {self.examples(proof[','], 1)}. "
                "Write them all one way."
            )
        for mark in ".,":
            if proof[mark].any():
                return mark
        doubtful = "\0".join(self.cells[self.doubtful()].tolist())
        below_one = re.search(r"(?<![0-9])0([.,])", doubtful)  # 0.250 has no thousands.
        return below_one[1] if below_one else None

    def values(self, mark: str) -> Vector:
        """The numbers, with NaN for every other cell."""
        forms = [form if form and mark in form.marks else None for form in self.numerals]
        easy = [
            bool(form and form.plain and (mark == "." or "." not in shape))
            for form, shape in zip(forms, self.shapes, strict=True)
        ]
        plain = self.where(easy)
        rest = self.where([form is not None for form in forms]) & ~plain
        values = np.full(len(self.cells), np.nan)
        cells = self.cells.tolist()
        values[plain] = np.fromiter(map(float, compress(cells, plain.tolist())), float)
        table = _TO_PYTHON[mark]
        values[rest] = [
            form.sign * float(cell[form.digits].translate(table))
            for cell, code in zip(
                compress(cells, rest.tolist()), self.codes[rest].tolist(), strict=True
            )
            if (form := forms[code])
        ]
        return values

    def strays(self, values: Vector) -> np.ndarray:
        """Which cells are neither missing nor a usable number."""
        return self.is_word | (self.is_number & ~np.isfinite(values))

    def unit(self, among: np.ndarray) -> str:
        """The one currency sign or unit written beside the chosen cells, or ""."""
        units = {
            unit: among & self.where([bool(form and form.unit == unit) for form in self.numerals])
            for unit in dict.fromkeys(form.unit for form in self.forms)
        }
        units = {unit: cells for unit, cells in units.items() if cells.any()}
        if any(re.fullmatch(CURRENCY, unit) for unit in units):
            units.pop("", None)  # Accounts often show the sign on some rows only.
        if len(units) > 1:
            examples = ", but ".join(self.examples(cells, 1) for cells in list(units.values())[:2])
            raise ValueError(
                f"Column {quote(self.name)} mixes units: {examples}. Write them all in one unit."
            )
        return next(iter(units), "")
