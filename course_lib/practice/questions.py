"""The two kinds of quiz question."""

from dataclasses import KW_ONLY, dataclass
from inspect import cleandoc

from course_lib.practice.keys import Item, NumberKey, OptionKey


@dataclass(eq=False)
class Question(Item):
    text: str

    @property
    def prompt(self) -> str:
        """The question, in Markdown."""
        return cleandoc(self.text)

    def key(self) -> str:
        """Markdown that shows the question, the right answer and why."""
        raise NotImplementedError


@dataclass(eq=False)
class Choice(Question, OptionKey):
    """A question with one right option. Every option explains itself."""

    def key(self) -> str:
        lines = [
            f"- **{option.letter}{' (right)' * option.right}.** {option.text}  \n  {option.why}"
            for option in self.options
        ]
        return "\n".join([self.prompt, "", *lines])


@dataclass(eq=False)
class Numeric(Question, NumberKey):
    """A question whose answer is one computed number."""

    _: KW_ONLY
    why: str

    @property
    def prompt(self) -> str:
        return f"{cleandoc(self.text)} Answer {self.rounding}."

    @property
    def explanation(self) -> str:
        """The right answer and why, in Markdown."""
        return f"**{f'{self.written} {self.unit}'.strip()}.** {self.filled(self.why)}"

    def key(self) -> str:
        return f"{self.prompt}\n\n{self.explanation}"
