import numpy as np

from course_lib.practice import check
from course_tools.authoring.attempts import run_as_cell


def define(source, name, **notebook):
    """What a cell holding this source leaves under a name."""
    return run_as_cell(source, {"np": np, **notebook})[name]


def run_cell(exercise, source):
    """The feedback from an exercise's cell, with this source above its check."""
    cell = f"{source}\nfeedback = {exercise.check_call}"
    return define(cell, "feedback", check=check)
