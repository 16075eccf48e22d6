"""The variables of a lab at one of its steps, as they are when every earlier step is solved.

They come from the lab's own cells and solutions. Only the cells that are needed are run.
"""

import ast
import io
import re
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from course_lib import lessons
from course_lib.common.figures import figures_closed
from course_lib.lessons import cell_variables


@dataclass(eq=False)
class Cell:
    """Some code, and the names that later cells may take from it."""

    code: str
    offers: set[str]
    step: Any = None
    place: int = 0  # of its part, in the lab's source
    variables: dict[str, Any] = field(default_factory=dict)  # once it has run


def given(code: str, place: int = 0) -> list[Cell]:
    """The cells for some ready-made code. Each import gets its own, so that it can run alone."""
    imports = [s for s in ast.parse(code).body if isinstance(s, ast.Import | ast.ImportFrom)]
    apart = [
        Cell(line, cell_variables.defined(line), place=place) for line in map(ast.unparse, imports)
    ]
    return [*apart, Cell(code, cell_variables.defined(code, imports=False), place=place)]


@cache
def cells(number: str) -> list[Cell]:
    """A lab's code in order. A step offers only the names that the learner is asked for."""
    from course_lib.practice import catalogue

    found = []
    for place, part in enumerate(lessons.lesson(number).parts()):
        if part.kind in ("code", "verify"):
            found += given(part.text, place)
        elif part.kind == "exercise":
            step = catalogue.find("exercises", part.text)
            if hasattr(step, "results"):
                found.append(Cell(step.solution, set(step.results), step, place))
    return found


def needed(code: str) -> set[str]:
    """The names that code reads, and those that it calls on inside a statsmodels formula.

    >>> sorted(needed("ols('y ~ np.log(x)')"))
    ['log', 'np', 'ols']
    """
    texts = [node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)]
    formulas = " ".join(text for text in texts if isinstance(text, str) and "~" in text)
    return cell_variables.needed(code) | set(re.findall(r"(\w+)[.(]", formulas))


def copied(value: Any) -> Any:
    """A copy of a value that a learner's code might change in place. Others are not copied."""
    changeable = pd.DataFrame | pd.Series | np.ndarray | list | dict | np.random.Generator
    is_model = hasattr(value, "get_params") and not isinstance(value, type)
    return deepcopy(value) if isinstance(value, changeable) or is_model else value


class Workspace:
    """Runs code after some cells. `yours` are the learner's own values, which take precedence.

    >>> Workspace(given("import math; side = 3"))("math.sqrt(side * 12)")
    6.0
    """

    def __init__(self, earlier: list[Cell], yours: dict[str, Any] | None = None) -> None:
        self.yours = yours or {}
        self.earlier = [Cell(c.code, c.offers) for c in earlier] if yours else earlier
        self.solved: Workspace = (
            Workspace(earlier) if yours else self
        )  # with none of the learner's values

    def __call__(self, expression: str) -> Any:
        """The value of an expression."""
        return self.run(f"_value = ({expression})")["_value"]

    def run(self, code: str, place: int | None = None) -> dict[str, Any]:
        """Run code on copies of the variables that it needs, and return all its variables."""
        variables: dict[str, Any] = {"__name__": "lab"}
        for name in needed(code):
            sources = [i for i, cell in enumerate(self.earlier[:place]) if name in cell.offers]
            if name in self.yours:
                variables[name] = copied(self.yours[name])
            elif sources:
                cell = self.earlier[sources[-1]]
                with redirect_stdout(io.StringIO()):
                    cell.variables = cell.variables or self.run(cell.code, sources[-1])
                variables[name] = copied(cell.variables[name])
        unseen = code.replace("plt.show()", "None")  # or its figure would appear under the check
        with figures_closed():
            exec(compile(unseen, "<lab>", "exec"), variables)
        return variables


def run_solved(number: str, place: int, code: str) -> None:
    """Run code at a place in a lab's source, with the steps above it solved."""
    Workspace([cell for cell in cells(number) if cell.place < place]).run(code)
