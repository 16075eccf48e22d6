"""A step of a lab: an empty cell, judged by what the learner makes in it."""

import ast
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from course_lib.lessons import cell_variables
from course_lib.practice import current_cell
from course_lib.practice.display import Feedback, code
from course_lib.practice.labs import (
    earlier_results,
    explanations,
    observations,
    skipped_steps,
)
from course_lib.practice.labs.faults import Fault, named
from course_lib.practice.labs.reference_run import Workspace, copied
from course_lib.practice.labs.step_definition import StepDefinition


class Step(StepDefinition):
    """A step that can judge a learner's results."""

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
            raise explanations.with_evidence(self, fault, answer, lab) from None

    def fault_in(self, variables: dict[str, Any]) -> Fault | None:
        """Why these variables do not pass this step, or None if they do."""
        lab = Workspace(self.earlier, {name: variables[name] for name in self.used})
        try:
            self.assess(self._answer_in(variables), lab)
        except Fault as fault:
            return fault
        return None

    def assess(self, answer: Any, lab: Workspace) -> Feedback:
        """The feedback on a correct answer. A wrong answer raises a Fault."""
        expected = self.expected(lab)
        try:
            self.expect.compare(answer, expected, lab)
        except Fault as fault:
            others = self.other_results if self.expect.one_result else []
            if not any(self.is_result_of(other, answer, lab) for other in others):
                raise explanations.explained(self, fault, answer, lab) from None
        for rule in self.rules:
            rule(answer, lab)
        return Feedback("correct", "That is what the step asks for.")


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide the warnings and the printing of the code that a check runs."""
    with warnings.catch_warnings(), np.errstate(all="ignore"), redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        yield
