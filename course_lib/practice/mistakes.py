"""The usual mistakes that an author lists for a function, a number or a lab's step."""

from dataclasses import dataclass, field
from inspect import cleandoc
from typing import Any, NamedTuple


class Mistake(NamedTuple):
    cause: str  # its id, which learners' records store
    wrong: Any  # the wrong answer: a function, a number, or a step's code
    message: str


@dataclass(eq=False)
class HasMistakes:
    """An exercise or a question for which an author can list wrong answers."""

    mistakes: list[Mistake] = field(default_factory=list, init=False)

    def mistake(self, id: str, wrong: Any, message: str) -> None:
        """Add a wrong answer, and what to say about it. No two may have the same id."""
        if not id.isidentifier():
            raise ValueError(f'A mistake starts with an id such as "sum_not_mean", not {id!r}.')
        if any(mistake.cause == id for mistake in self.mistakes):
            raise ValueError(f"Two mistakes have the id {id!r}. Give each its own.")
        self.mistakes.append(Mistake(id, wrong, cleandoc(message)))
