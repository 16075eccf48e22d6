import linecache
from itertools import count

import matplotlib
import matplotlib.pyplot as plt

from course_lib import check
from course_lib.practice import catalogue
from course_lib.practice.labs import Workspace
from course_lib.practice.labs.reference_run import needed

matplotlib.use("agg")
CELLS = count()


def attempt(step, code):
    """The feedback on a step's cell holding this code, with the steps before it solved."""
    step = catalogue.find("exercises", step) if isinstance(step, str) else step
    cell = f"{code}\nanswer = {step.name}"
    lab = Workspace(step.earlier)
    offered = set().union(*(earlier.offers for earlier in step.earlier))
    variables = {name: lab(name) for name in needed(cell) & offered}
    file = f"lab-cell-{next(CELLS)}"
    linecache.cache[file] = (len(cell), None, cell.splitlines(keepends=True), file)
    try:
        exec(compile(cell, file, "exec"), variables)
        figures = plt.get_fignums()
        feedback = check(step.id, variables["answer"])
        assert plt.get_fignums() == figures
        return feedback
    finally:
        plt.close("all")
