"""A column of text cells, and what they show about being numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from course_lib.common.arrays import Vector
from course_lib.common.wording import listed
from course_lib.data.numerals import CURRENCY, Numeral, is_gap, numeral, shapes_of, unit_key
from course_lib.data.wording import quote


class Column:
    """`rows` names the rows, and `missing` matches more cells that count as empty."""

    def __init__(
        self,
        name: str,
        cells: np.ndarray,
        rows: Sequence | np.ndarray,
        missing: re.Pattern[str] | None = None,
        any_unit: bool = False,
    ) -> None:
        self.name, self.cells, self.rows = name, cells, rows
        self.known: Vector | None = None  # The numbers, if they were converted elsewhere.
        places, distinct = pd.factorize(np.asarray(cells, dtype=object))
        texts = distinct.tolist()
        if missing:
            texts = ["" if missing.fullmatch(text) else text for text in texts]
        codes, shapes = pd.factorize(np.array(shapes_of(texts), dtype=object))
        self.shapes: list[str] = shapes.tolist()
        self.codes = codes.astype(np.min_scalar_type(len(shapes)))[places]
        self.forms = [numeral(shape) for shape in self.shapes]
        self.gaps = [is_gap(shape) for shape in self.shapes]
        self._counts = np.bincount(self.codes).tolist()
        self._variety = np.bincount(codes).tolist()  # How many different cells have each shape.
        if not (any_unit or self._shares_a_unit()):
            self.forms = [form if form and form.familiar else None for form in self.forms]
        units = {form.unit for form in self.forms if form}  # A unit alone has lost its number.
        self.gaps = [gap or s in units for gap, s in zip(self.gaps, self.shapes, strict=True)]

        numeric = [shape for shape, form in zip(self.shapes, self.forms, strict=True) if form]
        self.is_code = all(map(str.isdecimal, numeric)) and (  # Such as a zip code or a long id.
            any(len(shape) > 15 for shape in numeric)
            or bool(re.search(r"\x000[0-9]{2,}\x00", "\0".join(["", *texts, ""])))
        )
        self._words = [not (form or gap) for form, gap in zip(self.forms, self.gaps, strict=True)]
        mostly_numbers = self.is_number.sum() >= max(1, self.is_word.sum())
        variety = sum(n for n, form in zip(self._variety, self.forms, strict=True) if form)
        few_words = sum(self._words) <= 2 and variety > 5
        self.is_numeric = not self.is_code and (mostly_numbers or few_words)

    def _shares_a_unit(self) -> bool:
        """Is the word after the numbers a unit, as in 74 bhp, and not part of a label, as in 2B?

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
        """Which cells have one of the chosen shapes."""
        return np.array(shapes)[self.codes] if any(shapes) else np.zeros(len(self.codes), bool)

    def numbers_that(self, test: Callable[[Numeral], object]) -> np.ndarray:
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
        places = np.flatnonzero(which)
        shown = [f"{quote(self.cells[i])} in row {self.rows[i]}" for i in places[:most]]
        return listed(shown + [""] * (len(places) - len(shown)), most, last=", ")

    def proving(self, mark: str) -> np.ndarray:
        """Which cells are numbers with this decimal mark only."""
        return self.numbers_that(lambda form: form.marks == {mark})

    @cached_property
    def own_mark(self) -> str | None:
        """The decimal mark that the column's cells prove, if any; of two, the commoner."""
        points, commas = self.proving(".").sum(), self.proving(",").sum()
        if points or commas:
            return "." if points >= commas else ","
        doubtful = "\0".join(self.cells[self.is_doubtful].tolist())
        below_one = re.search(r"(?<![0-9])0([.,])", doubtful)  # 0.250 has no thousands.
        return below_one[1] if below_one else None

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
        money = any(re.fullmatch(CURRENCY, unit) for unit in +used)
        if money:
            del used[""]  # Accounts often show the sign on some rows only.
        usual = used.most_common(1)[0][0]
        alike = {unit_key(usual), "" if money else unit_key(usual)}
        return usual, among & self.where([unit_key(unit) not in alike for unit in units])

    def misfits(self, values: Vector, among: np.ndarray) -> tuple[np.ndarray, str]:
        """Which chosen cells are neither missing nor a number like the rest, and what is wrong."""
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
