"""`Column`: one column of text cells, with which of them are numbers, words or missing."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import listed
from course_lib.data import dotted_months
from course_lib.data.numerals import CURRENCY, Numeral, is_gap, numeral, shapes_of, unit_key
from course_lib.data.wording import quote

_BELOW_ONE = re.compile(r"(?<![0-9])0([.,])(?!000)")  # 0.250 has no thousands; 0,000 shows nothing.


class Column:
    """A column of text, examined once for each shape of cell (see `numerals.shapes_of`).

    `rows` names the rows, for messages. Cells that match `missing` count as empty. With
    `any_unit`, any word after a number is a unit.

    `shapes` lists the different shapes, and `codes` gives each cell's position in that list. For
    each shape, `forms` says how to read it as a number (or is None), and `gaps` says whether it
    means "missing".
    """

    def __init__(
        self,
        name: str,
        cells: np.ndarray,
        rows: Sequence | np.ndarray,
        missing: re.Pattern[str] | None = None,
        any_unit: bool = False,
    ) -> None:
        self.name, self.cells, self.rows = name, cells, rows
        self.known: Vector | None = None  # The numbers, if the fast path converted them.
        text_of_cell, distinct = pd.factorize(np.asarray(cells, dtype=object))
        texts = distinct.tolist()
        if missing:
            texts = ["" if missing.fullmatch(text) else text for text in texts]
        shape_of_text, shapes = pd.factorize(np.array(shapes_of(texts), dtype=object))
        self.shapes: list[str] = shapes.tolist()
        self.codes = shape_of_text.astype(np.min_scalar_type(len(shapes)))[text_of_cell]
        self._counts = np.bincount(self.codes).tolist()  # How many cells have each shape,
        self._variety = np.bincount(shape_of_text).tolist()  # and how many different cells.

        self.forms = [numeral(shape) for shape in self.shapes]
        self.gaps = [is_gap(shape) for shape in self.shapes]
        if not (any_unit or self._shares_a_unit()):
            self.forms = [form if form and form.familiar else None for form in self.forms]
        units = {form.unit for form in self.forms if form}  # "kg" with no number is missing.
        self.gaps = [gap or s in units for gap, s in zip(self.gaps, self.shapes, strict=True)]
        self._words = [not (form or gap) for form, gap in zip(self.forms, self.gaps, strict=True)]
        self.number_shapes = [s for s, form in zip(self.shapes, self.forms, strict=True) if form]

        dotted = self._dotted_numbers(texts)
        self.is_months = dotted_months.are_months(dotted)
        self.may_be_months = dotted_months.may_be_months(dotted)
        self.is_code = self._holds_codes(texts)
        self.is_numeric = not (self.is_code or self.is_months) and self._holds_numbers()

    def _dotted_numbers(self, texts: list[str]) -> list[str]:
        """Some of the column's different numbers, if all have a shape like that of 01.2023."""
        if not set(self.number_shapes) <= dotted_months.SHAPES:
            return []
        return [text for text in texts[:200] if re.fullmatch(r"\d+\.\d+", text)]

    def _holds_codes(self, texts: list[str]) -> bool:
        """Whether the numbers are ids or zip codes: digits only, and long or with a leading 0."""
        if not all(map(str.isdecimal, self.number_shapes)):
            return False
        too_long = any(len(shape) > 15 for shape in self.number_shapes)
        all_texts = "\0".join(["", *texts, ""])  # One search is quicker than one for each cell.
        return too_long or bool(re.search(r"\x000[0-9]{2,}\x00", all_texts))

    def _holds_numbers(self) -> bool:
        """Whether most cells are numbers, or many different ones are, beside one or two words."""
        if self.is_number.sum() >= max(1, self.is_word.sum()):
            return True
        variety = sum(n for n, form in zip(self._variety, self.forms, strict=True) if form)
        return sum(self._words) <= 2 and variety > 5

    def _shares_a_unit(self) -> bool:
        """Whether the word after the numbers is a unit, as in 74 bhp, and not a label, as in 2B.

        It is if every cell has it, or if most do and they hold many different numbers.
        """
        counts, variety = Counter[str](), Counter[str]()
        for form, count, different in zip(self.forms, self._counts, self._variety, strict=True):
            if form and form.unit:
                counts[unit_key(form.unit)] += count
                variety[unit_key(form.unit)] += different
        filled = len(self.codes) - self.where(self.gaps).sum()
        return any(n == filled or (2 * n > filled and variety[u] > 5) for u, n in counts.items())

    def where(self, shapes: list[bool]) -> np.ndarray:
        """A mask of the cells, from a True or False for each of `shapes`."""
        return np.array(shapes)[self.codes] if any(shapes) else np.zeros(len(self.codes), bool)

    def numbers_that(self, test: Callable[[Numeral], object]) -> np.ndarray:
        """A mask of the cells that are numbers and pass the test."""
        return self.where([bool(form and test(form)) for form in self.forms])

    @property
    def is_number(self) -> np.ndarray:
        return self.numbers_that(bool)

    @property
    def is_word(self) -> np.ndarray:
        return self.where(self._words)

    @property
    def is_doubtful(self) -> np.ndarray:
        """Which cells are one number with a decimal point and another with a decimal comma."""
        return self.numbers_that(lambda form: form.doubtful)

    def examples(self, which: np.ndarray, most: int = 4) -> str:
        """The first cells of a mask, with their rows, as a phrase for a message."""
        places = np.flatnonzero(which)
        shown = [f"{quote(self.cells[i])} in row {self.rows[i]}" for i in places[:most]]
        return listed(shown + [""] * (len(places) - len(shown)), most, last=", ")

    def proving(self, mark: str) -> np.ndarray:
        """A mask of the cells that are numbers only if this is the decimal mark."""
        return self.numbers_that(lambda form: form.marks == {mark})

    @cached_property
    def _evidence(self) -> tuple[str | None, int]:
        """The decimal mark that most cells prove, and how many prove it."""
        points, commas = int(self.proving(".").sum()), int(self.proving(",").sum())
        doubtful = self.cells[self.is_doubtful].tolist()
        below_one = _BELOW_ONE.findall("\0".join(doubtful))
        points, commas = points + below_one.count("."), commas + below_one.count(",")
        mark, proofs = (".", points) if points >= commas else (",", commas)
        # A single 82,5 or 0,500 may be a slip, and must not turn every 82,000 into 82.
        outnumbered = proofs == 1 and sum(mark in cell for cell in doubtful) > 5
        return (None, 0) if outnumbered or not proofs else (mark, proofs)

    @property
    def own_mark(self) -> str | None:
        """The decimal mark that the column's own cells prove, if any."""
        return self._evidence[0]

    @property
    def shows_mark_clearly(self) -> bool:
        """Whether enough cells prove `own_mark` for it to count as evidence about other columns."""
        proofs = self._evidence[1]
        numbers = sum(n for n, form in zip(self._counts, self.forms, strict=True) if form)
        return proofs >= min(numbers / 2, max(2, numbers / 20)) > 0

    def values(self, mark: str) -> Vector:
        """The numbers, with NaN for every other cell."""
        if self.known is not None:
            return self.known
        values = np.full(len(self.cells), np.nan)
        for code, places in pd.Series(self.codes).groupby(self.codes).indices.items():
            if (form := self.forms[code]) and mark in form.marks:
                values[places] = form.read(self.cells[places].tolist(), mark)
        return values

    def unit(self, among: np.ndarray) -> tuple[str, np.ndarray]:
        """The commonest unit of the chosen cells ("" for none), and those that have another."""
        units = [form.unit if form else "" for form in self.forms]
        if not any(units) or not (among := among & self.is_number).any():
            return "", np.zeros_like(among)
        counts = np.bincount(self.codes[among], minlength=len(units)).tolist()
        used = Counter[str]()
        for unit, count in zip(units, counts, strict=True):
            used[unit] += count
        if not any(re.fullmatch(CURRENCY, unit) for unit in +used):
            usual = used.most_common(1)[0][0]
            return usual, among & self.where([unit_key(u) != unit_key(usual) for u in units])
        # Accounts often show the sign on some rows only, so an amount without one is no misfit.
        bare = used.pop("", 0)
        usual, signed = used.most_common(1)[0]
        others = self.where([unit_key(u) not in ("", unit_key(usual)) for u in units])
        return (usual if signed >= bare else ""), among & others

    def misfits(self, values: Vector, among: np.ndarray) -> tuple[np.ndarray, str]:
        """A mask of the chosen cells that do not fit among the numbers, and a phrase for why."""
        if self.known is not None:
            return np.zeros_like(among), ""
        strays = among & (self.is_word | (self.is_number & ~np.isfinite(values)))
        foreign = self.unit(among & (values != 0))[1]
        points, commas = among & self.proving("."), among & self.proving(",")
        if points.any() and commas.any():
            ways = f"{self.examples(points, 1)}, but {self.examples(commas, 1)}"
            wrong = f"mixes two ways of writing numbers: {ways}"
        elif strays.any():
            wrong = f"holds numbers, but also {self.examples(strays)}"
        elif foreign.any():
            usual = among & self.is_number & (values != 0) & ~foreign
            wrong = f"mixes units: {self.examples(usual, 1)}, but {self.examples(foreign, 1)}"
        else:
            wrong = ""
        return strays | foreign, wrong
