"""Remove the outputs that might be untrue once a learner's work is in today's lesson.

The lesson's stored outputs were made with the lesson's own code and data. When in doubt, an output
is removed: running the cell brings it back.
"""

import ast
import re

from course_lib.lessons import cell_variables, notebook_format
from course_lib.lessons.notebook_format import Cell

HARMLESS_CALLS = {"check", "hint", "solution", "print"}


def clear(cell: Cell) -> None:
    """Leave a cell with no output."""
    if cell["cell_type"] == "code":
        cell["outputs"] = []


def clear_below_work(cells: list[Cell]) -> None:
    """Clear the lesson's outputs, from the first cell that the learner's code could affect."""
    set_by_learner: set[str] = set()
    used_by_lesson: set[str] = set()  # in cells above too, whose functions may be called below
    affected = False
    for cell in cells:
        role = notebook_format.role(cell)
        if cell["cell_type"] != "code":
            continue
        if notebook_format.is_work(cell):
            if role == "settings" or not _only_sets_names(cell["source"]):
                affected = True
            else:
                set_by_learner |= cell_variables.defined(cell["source"])
        elif not role.startswith("quiz"):  # a quiz uses none of the notebook's variables
            used_by_lesson.update(re.findall(r"\w+", cell["source"]))
            if affected or set_by_learner & used_by_lesson:
                clear(cell)


def _only_sets_names(code: str) -> bool:
    """Whether the code certainly changes nothing but the names that it defines."""
    try:
        cell_variables.defined(code)
        statements = ast.parse(code).body
    except (SyntaxError, ValueError):
        return False
    run_at_once = [one for one in statements if not isinstance(one, ast.FunctionDef)]
    return not any(_may_change_more(node) for one in run_at_once for node in ast.walk(one))


def _may_change_more(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return name not in HARMLESS_CALLS
        case ast.Attribute(ctx=use) | ast.Subscript(ctx=use):
            return not isinstance(use, ast.Load)
        case ast.Call() | ast.AugAssign() | ast.Delete() | ast.alias(name="*"):
            return True
    return False
