"""Explain a wrong result: by code that gives the same result, or else with evidence."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from course_lib.practice import current_cell
from course_lib.practice.labs import checkpoints, notebook_changes, observations, variations
from course_lib.practice.labs.faults import USUAL, Fault
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.step_definition import StepDefinition
from course_lib.practice.mistakes import Mistake

# These say what is wrong with a result, but not how it came about.
SYMPTOMS = {None, "weak_model", "wrong_curve", "wrong_horizontal", "wrong_vertical"}
SECONDS_FOR_VARIATIONS = 2


def explained(step: StepDefinition, fault: Fault, answer: Any, lab: Workspace) -> Fault:
    """The fault of a mistake that gives this answer, or else the original fault."""
    near = None
    for cause, route, message in _suspects(step, fault):
        if cause == fault.cause:
            return Fault(cause, message) if message else fault
        if not step.is_result_of(route, answer, lab):
            continue
        if step.expect.matches_closely(answer, step.result_of(route, lab), lab):
            return Fault(cause, message)
        advice = "Your result is near the one from a common mistake, so see whether this applies."
        near = near or Fault(None, f"{fault} {advice} {Fault(cause, message)}")
    return near if near and fault.cause is None else fault


def _suspects(step: StepDefinition, fault: Fault) -> Iterator[Mistake]:
    """The listed mistakes and then, if the cause is still unknown, variations of the solution."""
    for mistake in step.mistakes:
        comparable = step.expect.one_result or mistake.cause == fault.cause
        if comparable and (mistake.message or mistake.cause in USUAL):
            yield mistake
            for code in step.variants[mistake.cause]:
                yield mistake._replace(wrong=code)
    if fault.cause in SYMPTOMS and step.expect.comparable:
        deadline = time.process_time() + SECONDS_FOR_VARIATIONS
        for variation in variations.of(step.solution):
            if time.process_time() < deadline:
                yield variation


def with_evidence(step: StepDefinition, fault: Fault, answer: Any, lab: Workspace) -> Fault:
    """The fault, followed by what the notebook shows. If no cause is known, by checkpoints too."""
    changed = []
    with suppress(Exception):  # the verdict stands, whatever the notebook's variables hold
        changed = notebook_changes.that_matter(step, lab)
        fault = notebook_changes.as_cause(step, answer, lab, changed) or fault
    paragraphs = [str(fault)]
    with suppress(Exception):
        seen = observations.in_cell(
            current_cell.tree(step.id), step.solution, current_cell.variables()
        )
        paragraphs += [str(one) for one in seen if one.cause != fault.cause]
        paragraphs += [change.note for change in changed]
        is_listed = any(str(fault) == mistake.message for mistake in step.mistakes)
        if fault.cause in SYMPTOMS and not is_listed:
            own = notebook_changes.with_own_tables(step, lab)
            paragraphs.append(checkpoints.offered(step, own))
    return Fault(fault.cause, "\n\n".join(dict.fromkeys(filter(None, paragraphs))), fault.line)
