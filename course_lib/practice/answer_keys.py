"""Answer keys that exercises and questions share: a set of options, or a computed number."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from hashlib import sha256
from inspect import cleandoc
from typing import Any, NamedTuple

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted
from course_lib.practice.mistakes import HasMistakes


class Item:
    """An exercise or a question. The catalogue fills in its id and lesson."""

    id = ""
    lesson = ""


class Option(NamedTuple):
    letter: str
    text: str
    why: str
    right: bool


@dataclass(eq=False, kw_only=True)
class OptionKey:
    """One right option and several wrong ones, each as (text, why)."""

    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]

    @cached_property
    def options(self) -> list[Option]:
        """The options in an order that is always the same, and says nothing about the key."""
        pairs = [self.right, *self.wrong]
        salt = "".join(sorted(text for text, _ in pairs))
        pairs.sort(key=lambda pair: sha256((pair[0] + salt).encode()).digest())
        return [
            Option("ABCDEF"[place], cleandoc(pair[0]), cleandoc(pair[1]), pair is self.right)
            for place, pair in enumerate(pairs)
        ]

    @property
    def right_option(self) -> Option:
        return next(option for option in self.options if option.right)

    @property
    def option_list(self) -> str:
        return "\n".join(f"- **{option.letter}.** {option.text}" for option in self.options)


def computed(value: Any) -> Vector:
    """A number or several, or a function that works them out, as a vector."""
    return np.array(value() if callable(value) else value, dtype=float).ravel()


@dataclass(eq=False)
class NumberKey(HasMistakes):
    """A computed answer, how closely it must be given, and the wrong values that people reach."""

    _: KW_ONLY
    answer: Any
    decimals: int
    unit: str = ""
    within: float = 0  # for reading a plot: how far off still counts

    @cached_property
    def numbers(self) -> Vector:
        return computed(self.answer)

    @property
    def written(self) -> str:
        """The key as a learner would type it."""
        places = max(self.decimals, 0)
        texts = [f"{number:.{places}f}" for number in self.rounded(self.numbers)]
        return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"

    @property
    def rounding(self) -> str:
        """How closely to answer, as in "in kg, to 1 decimal place"."""
        if self.within:
            precision = f"to within {self.within:g}"
        elif self.decimals > 0:
            precision = f"to {counted(self.decimals, 'decimal place')}"
        else:
            precision = f"to the nearest {10**-self.decimals if self.decimals else 'whole number'}"
        return f"in {self.unit}, {precision}" if self.unit else precision

    def rounded(self, numbers: Vector) -> Vector:
        """Rounded as at school: halves go away from zero."""
        return np.round(numbers * (1 + 1e-12), self.decimals) + 0.0

    def agree(self, given: Vector, wanted: Vector) -> Any:
        """For each number, whether it is the wanted one, rounded as asked or more finely."""
        slack = (self.within or 0.5 * 10.0**-self.decimals) * (1 + 1e-9)
        with np.errstate(all="ignore"):
            return np.abs(given - wanted) <= slack

    def filled(self, text: str) -> str:
        """The text with the key in place of `{answer}`."""
        return cleandoc(text).replace("{answer}", self.written)
