"""A lab's challenge: predict rows whose targets are hidden, and reach given scores (marks)."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from course_lib import datasets
from course_lib.common.arrays import Vector
from course_lib.common.wording import counted, number
from course_lib.practice import record
from course_lib.practice.display import Feedback
from course_lib.practice.labs.faults import Fault, wrong_items
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.step import Step
from course_lib.practice.labs.step_definition import unindented
from course_lib.practice.labs.value_checks import as_floats, as_series, lined_up

MANY_TRIES = 4  # after this many earlier tries, the feedback warns that the score is optimistic
NEAR = 0.01  # a score within this share of a mark has reached it


def _log_loss(y: Vector, p: Vector) -> float:
    return float(-np.mean(np.log(np.clip(np.where(y == 1, p, 1 - p), 1e-15, 1))))


SCORES = {
    "RMSE": lambda y, made: float(np.sqrt(np.mean((y - made) ** 2))),
    "MAE": lambda y, made: float(np.mean(np.abs(y - made))),
    "log loss": _log_loss,
}


def _reaches(score: float, mark: float) -> bool:
    return score <= (1 + NEAR) * mark


def _describe_mark(score: float, mark: float) -> str:
    """A mark, and whether the score has reached it.

    >>> _describe_mark(39.52, 39.43), _describe_mark(41, 39.43)
    ('39.43, reached to within 1%', '39.43, not reached')
    """
    if not _reaches(score, mark):
        return f"{number(mark)}, not reached"
    behind = score > mark and number(score) != number(mark)
    if behind:
        return f"{number(mark)}, reached to within {NEAR:.0%}"
    return f"{number(mark)}, reached"


@dataclass(eq=False)
class Challenge(Step):
    """A step judged by its score. `marks` holds the label and code of three reference models."""

    _: KW_ONLY
    rows: str  # the dataset of rows to predict; its targets are in bundled/held_back
    marks: dict[str, str]
    score: str = "RMSE"
    to_pass: int = 2  # how many marks must be reached

    @property
    def heading(self) -> str:
        return f"Challenge: {self.title}"

    @cached_property
    def _actual(self) -> Vector:
        file = datasets.path(self.rows)
        return pd.read_csv(file.parent / "held_back" / file.name).iloc[:, 0].to_numpy(dtype=float)

    def score_of(self, made: Any) -> float:
        """How some predictions do on the held-back rows."""
        return SCORES[self.score](self._actual, self._as_predictions(made, len(self._actual)))

    def assess(self, answer: Any, lab: Workspace) -> Feedback:
        actual, yours = self._actual, self.score_of(answer)
        marks = {
            label: self.score_of(self.result_of(unindented(code), lab))
            for label, code in self.marks.items()
        }
        reached = [_reaches(yours, mark) for mark in marks.values()]
        for rule in self.rules:
            rule(answer, lab)
        if sum(reached) < self.to_pass:
            self._require_no_listed_mistake(answer, lab, len(actual))
            if not reached[0]:
                self._require_right_scale(answer, baseline=max(marks.values()))
        lines = [f"Your {self.score} on the held-back rows is **{number(yours)}**.", ""]
        lines += [f"- {label}: {_describe_mark(yours, mark)}" for label, mark in marks.items()]
        if sum(reached) < self.to_pass:
            lines += ["", f"Lower is better. Reach {self.to_pass} of these scores to pass."]
        if (tries := record.tries(self.id)) >= MANY_TRIES:
            lines += [
                "",
                f"You have already checked {tries} answers on these rows. If you kept the changes "
                "that scored well here, some of the gain is luck, and the score is optimistic. "
                "Choose between models by cross-validation on the rows whose targets you have.",
            ]
        if sum(reached) < self.to_pass:
            return Feedback("incorrect", "\n".join(lines), cause="below_the_mark")
        return Feedback("correct", "\n".join(lines))

    def _as_predictions(self, made: Any, count: int) -> Vector:
        wanted = f"{counted(count, 'prediction')}, one for each row of `{self.rows}`"
        column = lined_up(as_series(made, wanted), pd.RangeIndex(count))
        if len(column) != count:
            message = f"This step asks for {wanted}, and you have {len(column):,}."
            raise Fault("wrong_length", message)
        if (numbers := as_floats(column)) is None:
            raise wrong_items(column, wanted)
        if gaps := int((~np.isfinite(numbers)).sum()):
            raise Fault("gaps", f"Every row needs a number, and {gaps:,} have NaN or infinity.")
        if self.score == "log loss" and set(numbers) <= {0, 1}:
            raise Fault("not_probabilities", "These are classes. Give the probability of a 1.")
        if self.score == "log loss" and not 0 <= numbers.min() <= numbers.max() <= 1:
            raise Fault("not_probabilities", "A probability lies between 0 and 1, and some do not.")
        return numbers

    def _require_right_scale(self, answer: Any, baseline: float) -> None:
        """Raise if `np.exp`, or swapping the classes, would make the answer beat the baseline."""
        made = self._as_predictions(answer, len(self._actual))
        if self.score == "log loss":
            if _log_loss(self._actual, 1 - made) < baseline:
                message = "These look like the probabilities of a 0. Give those of a 1."
                raise Fault("other_class", message)
        elif SCORES[self.score](self._actual, np.exp(made)) < baseline:
            raise Fault("log_not_undone")

    def _require_no_listed_mistake(self, answer: Any, lab: Workspace, count: int) -> None:
        """Raise if one of the listed mistakes gives the same predictions."""
        yours = self._as_predictions(answer, count)
        for cause, route, message in self.mistakes:
            if message and np.allclose(yours, np.ravel(self.result_of(route, lab)), rtol=1e-4):
                raise Fault(cause, message)
