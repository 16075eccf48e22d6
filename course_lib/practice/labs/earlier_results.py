"""Earlier results that a step uses: whether they still pass their own steps, and what changed."""

from typing import Any

import numpy as np

from course_lib.practice.labs import skipped_steps
from course_lib.practice.labs.faults import Fault, named
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.step_definition import StepDefinition
from course_lib.practice.labs.table_changes import changes


def usable(step: StepDefinition, yours: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The learner's values for the step's `using`, and a note on each that had to be put back.

    A learner may change `train` after the step that made it. The check then works with `train` as
    that step made it, so the answer is still judged.
    """
    values, notes = {name: yours[name] for name in step.used}, []
    for source in (cell.step for cell in step.earlier if cell.step):
        if not (used := [name for name in source.results if name in values]):
            continue
        needs = f"This step needs {named(used)} from step {source.number}"
        onward = skipped_steps.how_to_continue(source)
        if any(values[name] is ... for name in used):
            raise Fault("earlier_step", f"{needs}, which is blank. {onward}")
        if not set(source.handed_in) <= set(values) or not (fault := source.fault_in(values)):
            continue
        if not (before := _as_made(source, values)):
            raise Fault("earlier_step", f"{needs}, and yours do not pass it. {fault} {onward}")
        notes += [
            f"`{name}` has changed since step {source.number}: {change}."
            for name in used
            if (change := changes(before[name], values[name]))
        ]
        notes.append(
            f"The check used {named(used)} as step {source.number} made them. To get those back, "
            "run that step again, and give each changed table a new name."
        )
        values |= before
    return values, notes


def _as_made(source: Any, values: dict[str, Any]) -> dict[str, Any]:
    """A step's results before they were changed: found by their row labels, or as last passed."""
    lab = Workspace(source.earlier, {name: values[name] for name in source.used})
    restored = source.expect.restored([values[name] for name in source.results], lab)
    if restored:
        by_label = dict(zip(source.results, restored, strict=True))
        if not source.fault_in(values | by_label):
            return by_label
    passed = source.last_passed
    # With more rows than it had, a table is a new one, and not the old one changed.
    is_new = any(np.shape(values[name])[:1] > table.shape[:1] for name, table in passed.items())
    return {} if is_new else passed
