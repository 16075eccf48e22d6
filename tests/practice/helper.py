import numpy as np

from course_lib.practice import check


def define(source, name, **notebook):
    """What a cell holding this source leaves under a name."""
    notebook = {"np": np, **notebook}
    exec(source, notebook)
    return notebook[name]


def run_cell(exercise, source):
    """The feedback from an exercise's cell, with this source above its check."""
    cell = f"{source}\nfeedback = {exercise.check_call}"
    return define(cell, "feedback", check=check)
