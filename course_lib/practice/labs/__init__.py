"""Everything that a lab's `steps.py` imports. docs/author/writing-a-lab.md shows how."""

from course_lib.practice.labs.challenge import Challenge
from course_lib.practice.labs.estimator_classes import Regressor
from course_lib.practice.labs.faults import Expect, Fault
from course_lib.practice.labs.figures import Plot
from course_lib.practice.labs.model_predictions import predictions
from course_lib.practice.labs.models import Model, Trained
from course_lib.practice.labs.reference_run import Workspace
from course_lib.practice.labs.results import Values
from course_lib.practice.labs.step import Step
from course_lib.practice.labs.tables import Split, Table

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
