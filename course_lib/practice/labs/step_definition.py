"""What an author declares for a step of a lab, and the results of that code."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from inspect import cleandoc
from typing import Any, TypeAlias

from course_lib.lessons import cell_variables, lesson
from course_lib.practice.exercises import Exercise
from course_lib.practice.labs import (
    reference_run,
)
from course_lib.practice.labs.faults import Expect, named
from course_lib.practice.labs.reference_run import Cell, Workspace
from course_lib.practice.labs.table_checks import LikeTheSolution
from course_lib.practice.mistakes import HasMistakes

Rule: TypeAlias = Callable[[Any, Workspace], None]


def unindented(code: str) -> str:
    """Remove the indentation of code in a string, unless its first line opens a block."""
    return code.strip() if code.partition("\n")[0].endswith(":") else cleandoc(code)


def _names_in(text: str) -> list[str]:
    return text.replace(",", " ").split()


@dataclass(eq=False)
class StepDefinition(Exercise, HasMistakes):
    """`code` is the solution, and it sets the variables named in `makes`."""

    _: KW_ONLY
    makes: str
    code: str
    expect: Expect = field(default_factory=LikeTheSolution)
    using: str = ""  # earlier results that may differ between learners: the check takes theirs
    setup: str = ""  # code for the check alone
    starter: str = ""
    alternatives: list[str] = field(default_factory=list, init=False)
    other_results: list[str] = field(default_factory=list, init=False)
    variants: dict[str, list[str]] = field(default_factory=dict, init=False)  # by mistake
    rules: list[Rule] = field(default_factory=list, init=False)
    checkpoints: dict[str, str] = field(default_factory=dict, init=False)
    last_passed: dict[str, Any] = field(default_factory=dict, init=False, repr=False)
    _made: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.expect, LikeTheSolution):
            self.expect.names = self.results

    def alternative(self, code: str, differs: bool = False) -> None:
        """Add another correct answer. If its result `differs`, that result is accepted too."""
        self.alternatives.append(unindented(code))
        if differs:
            self.other_results.append(unindented(code))

    def mistake(self, id: str, wrong: str, message: str = "", also: Sequence[str] = ()) -> None:
        """Add the code of an unsound route. With no message, the checks must know the id.

        `also` holds other code that makes the same mistake, but gives a different result.
        """
        super().mistake(id, unindented(wrong), message)
        self.variants[id] = [unindented(code) for code in also]

    def rule(self, function: Rule) -> None:
        """Add a check to run once an answer has passed: a function that may raise a Fault."""
        self.rules.append(function)

    def checkpoint(self, label: str, expression: str) -> None:
        """Add a value from the solution's working, to show if a wrong answer has no known cause."""
        self.checkpoints[label] = expression

    @property
    def results(self) -> list[str]:
        return _names_in(self.makes)

    @property
    def used(self) -> list[str]:
        return _names_in(self.using)

    @property
    def handed_in(self) -> list[str]:
        return self.results + self.used

    @property
    def gives_help(self) -> bool:
        """False in the exam, whose tasks are steps too."""
        return not (self.lesson and lesson(self.lesson).is_exam)

    @property
    def name(self) -> str:
        inside = ", ".join(self.handed_in)
        return f"({inside})" if len(self.handed_in) > 1 else inside

    @property
    def stub(self) -> str:
        return unindented(self.starter) or "\n".join(f"{name} = ..." for name in self.results)

    @property
    def solution(self) -> str:
        return unindented(self.code)

    @cached_property
    def earlier(self) -> list[Cell]:
        cells = reference_run.cells(self.lesson)
        before = cells[: [getattr(cell.step, "id", "") for cell in cells].index(self.id)]
        return before + reference_run.given(unindented(self.setup))

    @property
    def number(self) -> int:
        return 1 + sum(cell.step is not None for cell in self.earlier)

    @property
    def heading(self) -> str:
        return f"Step {self.number}: {self.title}"

    @property
    def prompt(self) -> str:
        wanted = cell_variables.needed(self.solution) | set(self.used)
        needs = [
            f"{named(used)} from step {cell.step.number}"
            for cell in self.earlier
            if cell.step and (used := [name for name in cell.step.results if name in wanted])
        ]
        return f"{super().prompt}\n\n*Uses {'; '.join(needs)}.*" if needs else super().prompt

    def _answer_in(self, variables: dict[str, Any]) -> Any:
        values = tuple(variables[name] for name in self.results)
        return values[0] if len(values) == 1 else values

    def result_of(self, code: str, lab: Workspace) -> Any:
        """The result of some code. It is cached, unless it depends on the learner's own results."""
        made = {} if lab.yours else self._made
        if code not in made:
            made[code] = self._answer_in(lab.run(code))
        return made[code]

    def expected(self, lab: Workspace) -> Any:
        """The solution's result, if an answer is judged by comparing it with that."""
        return self.result_of(self.solution, lab) if self.expect.runs_solution else None

    def is_result_of(self, code: str, answer: Any, lab: Workspace) -> bool:
        if not self.expect.comparable:
            return False
        try:
            return self.expect.matches(answer, self.result_of(code, lab), lab)
        except Exception:  # on this learner's rows, that route gives no result at all
            return False
