"""Variables that a step's solution reads, and that hold something else in the notebook.

The solution is run on the notebook's values, which shows whether a change matters to this step.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.practice import current_cell
from course_lib.practice.labs.faults import Fault, named
from course_lib.practice.labs.reference_run import Cell, Workspace, needed
from course_lib.practice.labs.step_definition import StepDefinition
from course_lib.practice.labs.table_changes import changes


class Change(NamedTuple):
    """The notebook's values of some variables, and a note on what is wrong with them."""

    values: dict[str, Any]
    note: str


def that_matter(step: StepDefinition, lab: Workspace) -> list[Change]:
    """The changes after which the solution no longer passes, from the top of the lab down."""
    return [one for one in _changes(step, lab) if not _solution_passes(step, lab, one.values)]


def as_cause(
    step: StepDefinition, answer: Any, lab: Workspace, found: list[Change]
) -> Fault | None:
    """The fault to report if the solution gives this very answer from the changed values."""
    values = {name: value for one in found for name, value in one.values.items()}
    if not (values and step.expect.one_result):
        return None
    if not step.is_result_of(step.solution, answer, _with_values(step, lab, values)):
        return None
    return Fault(
        "earlier_step",
        f"Your result is what this step gives from your {named(list(values))}. So first mend "
        "what you start from, in the cell that made it or changed it.",
    )


def with_own_tables(step: StepDefinition, lab: Workspace) -> Workspace:
    """The lab with the learner's tables from steps that have many right results, as a split has."""
    notebook = current_cell.variables()
    tables: dict[str, Any] = {}
    for cell, values in _read_by_solution(step):
        source = cell.step
        is_free = source and not source.expect.one_result
        are_tables = all(isinstance(value, pd.DataFrame) for value in values.values())
        if is_free and are_tables and _is_in(notebook, source) and not source.fault_in(notebook):
            tables |= {name: notebook[name] for name in source.results}
    return _with_values(step, lab, tables) if tables else lab


def _with_values(step: StepDefinition, lab: Workspace, values: dict[str, Any]) -> Workspace:
    return Workspace(step.earlier, values | lab.yours)


def _is_in(notebook: dict[str, Any], step: StepDefinition) -> bool:
    return all(notebook.get(name, ...) is not ... for name in step.handed_in)


def _read_by_solution(step: StepDefinition) -> Iterator[tuple[Cell, dict[str, Any]]]:
    """Each earlier cell that the solution reads from, with the notebook's values of those names."""
    notebook = current_cell.variables()
    makers = {name: cell for cell in step.earlier for name in cell.offers}
    names = sorted(needed(step.solution) & set(makers) & set(notebook) - set(step.handed_in))
    for cell in step.earlier:
        if values := {name: notebook[name] for name in names if makers[name] is cell}:
            yield cell, values


def _changes(step: StepDefinition, lab: Workspace) -> Iterator[Change]:
    notebook = current_cell.variables()
    for cell, values in _read_by_solution(step):
        if (source := cell.step) is None:
            yield from _since_the_lab_made_them(values, lab)
        elif _is_in(notebook, source) and (fault := source.fault_in(notebook)):
            verb = "as it is now, does" if len(values) == 1 else "as they are now, do"
            note = f"{named(list(values))}, {verb} not pass step {source.number}. {fault}"
            yield Change(values, note)


def _since_the_lab_made_them(values: dict[str, Any], lab: Workspace) -> Iterator[Change]:
    for name, value in values.items():
        if not isinstance(value, pd.DataFrame | pd.Series | np.ndarray | list):
            continue
        if change := changes(lab(name), value, added=False):
            note = (
                f"`{name}` has changed since the lab made it: {change}. The check uses the "
                "original. To get it back, run the cell that made it again."
            )
            yield Change({name: value}, note)


def _solution_passes(step: StepDefinition, lab: Workspace, values: dict[str, Any]) -> bool:
    with suppress(Exception):  # the solution fails on these values, or its result is refused
        result = step.result_of(step.solution, _with_values(step, lab, values))
        step.expect.compare(result, step.expected(lab), lab)
        return True
    return False
