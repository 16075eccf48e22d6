"""A step of a lab: an empty cell, judged by what the learner makes in it."""

import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from inspect import cleandoc
from typing import Any, TypeAlias

import numpy as np

from course_lib.lessons import cell_variables, lesson
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import Exercise
from course_lib.practice.labs import reference_run, skipped_steps
from course_lib.practice.labs.faults import USUAL, Expect, Fault, named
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
class Step(Exercise, HasMistakes):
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
    rules: list[Rule] = field(default_factory=list, init=False)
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

    def mistake(self, id: str, wrong: str, message: str = "") -> None:
        """Add the code of an unsound route. With no message, the checks must know the id."""
        super().mistake(id, unindented(wrong), message)

    def rule(self, function: Rule) -> None:
        """Add a check to run once an answer has passed: a function that may raise a Fault."""
        self.rules.append(function)

    @property
    def results(self) -> list[str]:
        return _names_in(self.makes)

    @property
    def handed_in(self) -> list[str]:
        return self.results + _names_in(self.using)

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
        wanted = cell_variables.needed(self.solution) | set(_names_in(self.using))
        needs = [
            f"{named(used)} from step {cell.step.number}"
            for cell in self.earlier
            if cell.step and (used := [name for name in cell.step.results if name in wanted])
        ]
        return f"{super().prompt}\n\n*Uses {'; '.join(needs)}.*" if needs else super().prompt

    def judge(self, answer: Any) -> Feedback:
        count = len(self.handed_in)
        values = (answer,) * count if count == 1 or answer is ... else answer
        if not isinstance(values, tuple) or len(values) != count:
            return Feedback("not_attempted", f"End the cell with `{self.check_call}`.")
        yours = dict(zip(self.handed_in, values, strict=True))
        if blank := [name for name in self.results if yours[name] is ...]:
            if self.lesson and lesson(self.lesson).is_lab:  # the exam shows no solutions
                skipped_steps.remember(self)
            advice = f"Write your code in this cell, so that it sets {named(blank)}."
            return Feedback("not_attempted", advice)
        lab = Workspace(self.earlier, {name: yours[name] for name in _names_in(self.using)})
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                warnings.simplefilter("ignore")
                with redirect_stdout(io.StringIO()):
                    self._require_earlier(yours)
                    return self.assess(_one_or_tuple([yours[name] for name in self.results]), lab)
        except Fault as fault:
            if fault.cause == "blank":
                return Feedback("not_attempted", str(fault))
            return Feedback("incorrect", str(fault), cause=fault.cause, line=fault.line)
        except Exception as error:
            said = code(f"{type(error).__name__}: {error}")
            advice = "Display it, and compare it with what the step asks for."
            return Feedback("incorrect", f"The check could not use your result ({said}). {advice}")

    def _require_earlier(self, yours: dict[str, Any]) -> None:
        """Raise unless the learner's earlier results, which the check uses, pass their steps."""
        for step in (cell.step for cell in self.earlier if cell.step):
            used = [name for name in step.results if name in _names_in(self.using)]
            sound = all(yours[name] is not ... for name in used)
            if used and sound and set(step.handed_in) <= set(yours):
                sound = step.judge(_one_or_tuple([yours[name] for name in step.handed_in]))
            if not sound:
                needs = f"This step needs {named(used)} as step {step.number} asks."
                raise Fault("blank", f"{needs} {skipped_steps.how_to_continue(step)}")

    def result_of(self, code: str, lab: Workspace) -> Any:
        """The result of some code. It is cached, unless it depends on the learner's own results."""
        made = {} if lab.yours else self._made
        if code not in made:
            variables = lab.run(code)
            made[code] = _one_or_tuple([variables[name] for name in self.results])
        return made[code]

    def assess(self, answer: Any, lab: Workspace) -> Feedback:
        """The feedback on a correct answer. A wrong answer raises a Fault."""
        expected = self.result_of(self.solution, lab) if self.expect.runs_solution else None
        try:
            self.expect.compare(answer, expected, lab)
        except Fault as fault:
            if not any(self._is_result_of(other, answer, lab) for other in self.other_results):
                raise self._explained(fault, answer, lab) from None
        for rule in self.rules:
            rule(answer, lab)
        return Feedback("correct", "That is what the step asks for.")

    def _is_result_of(self, code: str, answer: Any, lab: Workspace) -> bool:
        if not self.expect.one_result:
            return False
        try:
            return self.expect.matches(answer, self.result_of(code, lab), lab)
        except Exception:  # on this learner's rows, that route gives no result at all
            return False

    def _explained(self, fault: Fault, answer: Any, lab: Workspace) -> Fault:
        """The fault of the listed mistake that gives this answer, or else the original fault."""
        for cause, route, message in self.mistakes:
            if not (message or cause in USUAL):
                continue
            if cause == fault.cause or self._is_result_of(route, answer, lab):
                return Fault(cause, message) if message or cause != fault.cause else fault
        return fault


def _one_or_tuple(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else tuple(values)
