import linecache
from itertools import count

import numpy as np

from course_lib.practice import check

CELLS = count()


def define(source, name, **notebook):
    """What a cell holding this source leaves under a name. Its lines are kept, as Jupyter's are."""
    file = f"cell-{next(CELLS)}"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    notebook = {"np": np, **notebook}
    exec(compile(source, file, "exec"), notebook)
    return notebook[name]


def run_cell(exercise, source):
    """The feedback from an exercise's cell, with this source above its check."""
    cell = f"{source}\nfeedback = {exercise.check_call}"
    return define(cell, "feedback", check=check)
