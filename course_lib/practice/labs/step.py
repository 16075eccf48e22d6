"""A step of a lab: an empty cell, judged by what the learner makes in it."""

import ast
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from inspect import cleandoc
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_lib.lessons import cell_variables, lesson
from course_lib.practice import current_cell
from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import Exercise
from course_lib.practice.labs import (
    earlier_results,
    explanations,
    observations,
    reference_run,
    skipped_steps,
)
from course_lib.practice.labs.faults import Expect, Fault, named
from course_lib.practice.labs.reference_run import Cell, Workspace, copied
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
        return not self.lesson or lesson(self.lesson).is_lab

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

    def judge(self, answer: Any) -> Feedback:
        current_cell.watch()
        count = len(self.handed_in)
        values = (answer,) * count if count == 1 or answer is ... else answer
        if not isinstance(values, tuple) or len(values) != count:
            return Feedback(
                "incorrect", f"End the cell with `{self.check_call}`.", cause="wrong_form"
            )
        yours = dict(zip(self.handed_in, values, strict=True))
        notes: list[str] = []
        try:
            with _quietly():
                yours |= {name: self.expect.found(yours[name]) for name in self.results}
                if any(yours[name] is ... for name in self.results):
                    return self._unfinished(yours)
                used, notes = earlier_results.usable(self, yours)
                notes.append(self.expect.remark(self._answer_in(yours)))
                feedback = self._verdict(self._answer_in(yours), Workspace(self.earlier, used))
        except Fault as fault:
            feedback = Feedback("incorrect", str(fault), cause=fault.cause, line=fault.line)
        except Exception as error:
            said = code(f"{type(error).__name__}: {error}")
            advice = "Display it, and compare it with what the step asks for."
            feedback = Feedback(
                "incorrect", f"The check could not use your result ({said}). {advice}"
            )
        tables = {
            name: yours[name] for name in self.results if isinstance(yours[name], pd.DataFrame)
        }
        self.last_passed = copied(tables) if feedback else {}
        paragraphs = [feedback.diagnosis, " ".join(notes).strip()]
        return replace(feedback, diagnosis="\n\n".join(filter(None, paragraphs)))

    def _answer_in(self, variables: dict[str, Any]) -> Any:
        values = tuple(variables[name] for name in self.results)
        return values[0] if len(values) == 1 else values

    def _has_work(self) -> bool:
        return observations.has_work(current_cell.tree(self.id), ast.parse(self.stub))

    def _unfinished(self, yours: dict[str, Any]) -> Feedback:
        """The feedback when some of the results are still `...`."""
        if self.lesson and self.gives_help:
            skipped_steps.remember(self)
        blank = [name for name in self.results if yours[name] is ...]
        asked = cell_variables.defined(self.stub) & set(self.results)
        if asked <= set(blank) and not self._has_work():
            advice = f"Write your code in this cell, so that it sets {named(blank)}."
            return Feedback("not_attempted", advice)
        problem = (
            f"When the check runs, {named(blank)} {'is' if len(blank) == 1 else 'are'} still `...`."
        )
        advice = "Give your result that name, and delete the line that sets it to `...`."
        return Feedback("incorrect", f"{problem} {advice}", cause="wrong_form")

    def _verdict(self, answer: Any, lab: Workspace) -> Feedback:
        try:
            return self.assess(answer, lab)
        except Fault as fault:
            if fault.cause == "blank" and not self._has_work():
                return Feedback("not_attempted", str(fault))
            if not self.gives_help:
                raise
            raise explanations.with_evidence(self, fault, lab) from None

    def fault_in(self, variables: dict[str, Any]) -> Fault | None:
        """Why these variables do not pass this step, or None if they do."""
        lab = Workspace(self.earlier, {name: variables[name] for name in self.used})
        try:
            self.assess(self._answer_in(variables), lab)
        except Fault as fault:
            return fault
        return None

    def result_of(self, code: str, lab: Workspace) -> Any:
        """The result of some code. It is cached, unless it depends on the learner's own results."""
        made = {} if lab.yours else self._made
        if code not in made:
            made[code] = self._answer_in(lab.run(code))
        return made[code]

    def assess(self, answer: Any, lab: Workspace) -> Feedback:
        """The feedback on a correct answer. A wrong answer raises a Fault."""
        expected = self.result_of(self.solution, lab) if self.expect.runs_solution else None
        try:
            self.expect.compare(answer, expected, lab)
        except Fault as fault:
            others = self.other_results if self.expect.one_result else []
            if not any(self.is_result_of(other, answer, lab) for other in others):
                raise explanations.explained(self, fault, answer, lab) from None
        for rule in self.rules:
            rule(answer, lab)
        return Feedback("correct", "That is what the step asks for.")

    def is_result_of(self, code: str, answer: Any, lab: Workspace) -> bool:
        if not self.expect.comparable:
            return False
        try:
            return self.expect.matches(answer, self.result_of(code, lab), lab)
        except Exception:  # on this learner's rows, that route gives no result at all
            return False


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide the warnings and the printing of the code that a check runs."""
    with warnings.catch_warnings(), np.errstate(all="ignore"), redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        yield
