"""The kinds of exercise: write a function, repair one, work out numbers, choose a reading."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import cleandoc, signature
from typing import Any, TypeAlias

import numpy as np

from course_lib.practice import plain_source
from course_lib.practice.answer_keys import Item, NumberKey, OptionKey
from course_lib.practice.answers import judge_letter, judge_numbers
from course_lib.practice.display import Feedback
from course_lib.practice.mistakes import HasMistakes
from course_lib.practice.values import as_numbers, flat, show

AnyFunction: TypeAlias = Callable[..., Any]
Arguments: TypeAlias = tuple[Any, ...]


@dataclass(eq=False)
class Exercise(Item):
    """What every kind has. The texts are Markdown; `stub` and `solution` are Python."""

    title: str
    task: str
    hints: Sequence[str] = field(kw_only=True)
    why: str = field(kw_only=True)

    def __post_init__(self) -> None:
        self.hints = [cleandoc(hint) for hint in self.hints]

    @property
    def name(self) -> str:
        """The name that the learner's cell defines."""
        return "answer"

    @property
    def heading(self) -> str:
        return f"Exercise: {self.title}"

    @property
    def prompt(self) -> str:
        return cleandoc(self.task)

    @property
    def reasoning(self) -> str:
        return cleandoc(self.why)

    @property
    def stub(self) -> str:
        return "answer = ..."

    @property
    def solution(self) -> str:
        raise NotImplementedError

    @property
    def check_call(self) -> str:
        return f'check("{self.id}", {self.name})'

    def judge(self, answer: Any) -> Feedback:
        """Whether an answer is right and, if it is not, why."""
        raise NotImplementedError


@dataclass(eq=False)
class ByHand(Exercise, NumberKey):
    """Work out a number, or read one from a table or plot. With `names`, several numbers."""

    names: Sequence[str] = field(default=(), kw_only=True)

    @property
    def prompt(self) -> str:
        what = f"`({', '.join(self.names)})`" if self.names else "your answer"
        return f"{super().prompt}\n\nGive {what} {self.rounding}."

    @property
    def reasoning(self) -> str:
        return self.filled(self.why)

    @property
    def stub(self) -> str:
        return f"answer = ...  # ({', '.join(self.names)})" if self.names else super().stub

    @property
    def solution(self) -> str:
        return f"answer = {self.written}"

    def judge(self, answer: Any) -> Feedback:
        return judge_numbers(self, answer)


@dataclass(eq=False)
class Choose(Exercise, OptionKey):
    """Choose the right reading of a coefficient or a plot, by its letter."""

    @property
    def prompt(self) -> str:
        return f"{super().prompt}\n\n{self.option_list}"

    @property
    def stub(self) -> str:
        return "answer = ...  # one letter, in quotes"

    @property
    def solution(self) -> str:
        return f'answer = "{self.right_option.letter}"'

    def judge(self, answer: Any) -> Feedback:
        return judge_letter(self, answer)


def as_arguments(case: Any) -> Arguments:
    """One call's arguments, with each list of numbers as a float array."""

    def convert(value: Any) -> Any:
        numbers = as_numbers(value) if isinstance(value, list) else None
        return value if numbers is None else numbers

    return tuple(map(convert, case if isinstance(case, tuple) else (case,)))


def _as_typed(value: Any) -> str:
    """An argument as the learner would type it. A list would not do in place of an array."""
    return f"np.array({show(value)})" if isinstance(value, np.ndarray) else show(value)


@dataclass(eq=False, kw_only=True)
class Function(Exercise, HasMistakes):
    """Write a function. It is judged by comparing its results with those of `reference`."""

    reference: AnyFunction
    inputs: Sequence[Any]
    example: Any = None
    called: str = ""
    returns: Sequence[str] = ()  # the name of each part, if the result is a tuple
    given: Sequence[AnyFunction | str] = ()
    starter: str = "return ..."
    tolerance: float = 1e-6
    alternatives: list[AnyFunction] = field(default_factory=list, init=False)

    def __call__(self, *arguments: Any) -> Any:
        return self.reference(*arguments)

    def alternative(self, function: AnyFunction) -> None:
        """Add another right way, which the tests then prove is accepted."""
        self.alternatives.append(function)

    @property
    def name(self) -> str:
        return self.called or self.reference.__name__.removeprefix("repair_")

    @property
    def parameters(self) -> list[str]:
        return list(signature(self.reference).parameters)

    def part_name(self, place: int) -> str:
        """What a message calls one part of the result, such as "the intercept"."""
        return self.returns[place] if self.returns else f"value {place + 1} of the result"

    @cached_property
    def cases(self) -> list[Arguments]:
        """The arguments of each trial call, smallest first."""
        return sorted(map(as_arguments, self.inputs), key=lambda case: flat(case).size)

    @property
    def prompt(self) -> str:
        if self.example is None:
            return super().prompt
        arguments = as_arguments(self.example)
        pairs = zip(self.parameters, arguments, strict=False)
        values = ", ".join(f"{name}={_as_typed(value)}" for name, value in pairs)
        exact = self(*arguments)
        if isinstance(exact, np.ndarray):
            exact = np.round(exact, 10)  # so that 1e-17 is shown as 0
        rounded = show(exact, 4)
        result = f"`{rounded}`" if rounded == show(exact, 9) else f"about `{rounded}`"
        # A call, not assignments: pasted into a cell, it replaces none of the lesson's variables.
        return f"{super().prompt}\n\nFor example, `{self.name}({values})` should return {result}."

    @property
    def starting_body(self) -> str:
        return textwrap.indent(textwrap.dedent(self.starter).strip(), "    ")

    @cached_property
    def stub(self) -> str:
        heading, _ = plain_source.split(plain_source.plain(self.reference, self.name))
        return self._after_given(f"{heading}\n{self.starting_body}")

    @cached_property
    def solution(self) -> str:
        return self._after_given(plain_source.plain(self.reference, self.name))

    def _after_given(self, code: str) -> str:
        supplied = [
            cleandoc(item)
            if isinstance(item, str)
            else plain_source.plain(getattr(item, "reference", item))
            for item in self.given
        ]
        return "\n\n\n".join([*supplied, code])


class Repair(Function):
    """Mend a function. The stub is the version marked with `@exercise.broken`."""

    faulty: AnyFunction

    def broken(self, function: AnyFunction) -> None:
        self.faulty = function

    @property
    def starting_body(self) -> str:
        return plain_source.split(plain_source.plain(self.faulty))[1]


def function(title: str, task: str, **details: Any) -> Callable[[AnyFunction], Function]:
    """Make an exercise of the solution below it. `details` are the fields of `Function`."""
    return lambda reference: Function(title, task, reference=reference, **details)


def repair(title: str, task: str, **details: Any) -> Callable[[AnyFunction], Repair]:
    """Like `function`, for an exercise that starts from broken code."""
    return lambda reference: Repair(title, task, reference=reference, **details)
