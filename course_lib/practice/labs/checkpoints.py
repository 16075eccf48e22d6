"""Facts about the solution's working, with which learners can find where their own departs."""

import ast
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.wording import counted, number
from course_lib.lessons import cell_variables
from course_lib.practice.labs.model_predictions import from_statsmodels
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.step_definition import StepDefinition
from course_lib.practice.labs.variations import called, rewritten
from course_lib.practice.values import as_numbers, leaves

MOST = 6
OPENING = (
    "To find where your working departs, compare it with these checkpoints of one right route:"
)
NOTING = """
_seen = {}
def _noted(label, value):
    _seen.setdefault(label, value)
    return value
"""


def offered(step: StepDefinition, lab: Workspace) -> str:
    """The step's checkpoints in Markdown: the author's own, or else those of the solution's run."""
    if step.checkpoints:
        pairs = ", ".join(f"{label!r}: ({value})" for label, value in step.checkpoints.items())
        variables = lab.run(f"{step.solution}\n_seen = {{{pairs}}}")
        seen, hidden = variables["_seen"], np.empty(0)
    else:
        variables = lab.run(NOTING + rewritten(step.solution, _with_notes))
        seen = dict(_working(step, variables))
        hidden = _short_answers([variables[name] for name in step.results])
    lines = []
    for label, value in seen.items():
        words, numbers = _described(value)
        gives_answer = np.isclose(np.abs(numbers)[:, None], np.abs(hidden), rtol=1e-6).any()
        if words and not gives_answer:
            lines.append(f"- {label}: {words}")
    return "\n".join([OPENING, "", *lines[:MOST]]) if lines else ""


def _with_notes(call: ast.Call) -> str | None:
    """The call, changed to note what goes into a model or comes out of it."""
    name = called(call)
    if name == "predict":
        return f"_noted('The predictions', {ast.unparse(call)})"
    if name == "fit" and not call.args:
        return f"_noted('The model', {ast.unparse(call)})"
    first = {"fit": 0, "cross_val_score": 1}.get(name)
    if first is None or len(call.args) != first + 2:
        return None
    arguments = [ast.unparse(argument) for argument in [*call.args, *call.keywords]]
    for place, label in enumerate(["The features given to the model", "Its target"], first):
        arguments[place] = f"_noted({label!r}, {arguments[place]})"
    return f"{ast.unparse(call.func)}({', '.join(arguments)})"


def _working(step: StepDefinition, variables: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """What the solution noted, and then its other tables and columns."""
    noted = variables["_seen"]
    yield from noted.items()
    own = cell_variables.defined(step.solution, imports=False) - set(step.results)
    for name, value in variables.items():
        is_new = not any(value is other for other in noted.values())
        if name in own and is_new and isinstance(value, pd.DataFrame | pd.Series | np.ndarray):
            yield f"What the solution calls `{name}`", value


def _short_answers(results: list[Any]) -> Any:
    """The numbers in those results that are so short that one number would give them away."""
    arrays = (as_numbers(leaf) for leaf in leaves(results))
    return np.concatenate([[], *(a.ravel() for a in arrays if a is not None and a.size <= 10)])


def _described(value: Any) -> tuple[str, list[float]]:
    """A value in a few words, and the numbers that those words state.

    >>> _described(np.array([2.5, 1]))
    ('2 values, of which the first is 2.5', [2, 2.5])
    """
    if from_statsmodels(value):
        rows, width = int(value.nobs), len(value.params)
        return f"{counted(width, 'coefficient')}, fitted on {counted(rows, 'row')}", [rows, width]
    if isinstance(value, int | float | np.number):
        return number(float(value)), [float(value)]
    if getattr(value, "ndim", 0) == 2:
        rows, width = value.shape
        return f"{counted(rows, 'row')} and {counted(width, 'column')}", [rows, width]
    if getattr(value, "ndim", 0) != 1 or not len(value):
        return "", []
    size, values = counted(len(value), "value"), np.asarray(value)
    if values.dtype == bool:
        return f"{size}, of which {values.sum():,} are True", [len(value), int(values.sum())]
    if values.dtype.kind not in "iuf" or np.isnan(values[0]):
        return size, [len(value)]
    return f"{size}, of which the first is {number(values[0])}", [len(value), float(values[0])]
