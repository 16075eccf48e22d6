"""Everything that a lab's `steps.py` imports. docs/author/writing-a-lab.md shows how."""

from course_lib.practice.labs.challenge import Challenge
from course_lib.practice.labs.estimator_checks import Regressor
from course_lib.practice.labs.faults import Expect, Fault
from course_lib.practice.labs.model_checks import Model, Trained
from course_lib.practice.labs.model_predictions import predictions
from course_lib.practice.labs.plot_checks import Plot
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.step import Step
from course_lib.practice.labs.table_checks import Split, Table
from course_lib.practice.labs.value_checks import Values

__all__ = [
    "Challenge",
    "Expect",
    "Fault",
    "Model",
    "Plot",
    "Regressor",
    "Split",
    "Step",
    "Table",
    "Trained",
    "Values",
    "Workspace",
    "predictions",
]
