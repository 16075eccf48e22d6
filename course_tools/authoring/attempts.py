"""Answer an exercise or a lab's step as a learner does: by running a cell that ends in `check`."""

import linecache
from itertools import count
from typing import Any

import numpy as np

from course_lib.common.figures import figures_closed
from course_lib.practice import check
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Exercise
from course_lib.practice.labs import Step, Workspace
from course_lib.practice.labs.reference_run import needed

_cell_numbers = count()


def run_as_cell(code: str, variables: dict[str, Any]) -> dict[str, Any]:
    """Run code on these variables, and return them. Its lines are kept, as Jupyter keeps them."""
    file = f"cell-{next(_cell_numbers)}"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), variables)
    return variables


def attempt_exercise(exercise: Exercise, code: str) -> Feedback:
    """The feedback on an exercise's cell that holds this code."""
    cell = f"{code}\nfeedback = {exercise.check_call}"
    return run_as_cell(cell, {"np": np, "check": check})["feedback"]


def attempt_step(step: Step, code: str) -> Feedback:
    """The feedback on a step's cell that holds this code, with the steps before it solved."""
    import matplotlib.pyplot as plt

    cell = f"{code}\nanswer = {step.name}"
    lab = Workspace(step.earlier)
    offered = set().union(*(earlier.offers for earlier in step.earlier))
    with figures_closed():
        variables = run_as_cell(cell, {name: lab(name) for name in needed(cell) & offered})
        figures = plt.get_fignums()
        feedback = check(step.id, variables["answer"])
        if plt.get_fignums() != figures:
            raise RuntimeError("The check opened or closed a figure.")
    return feedback
