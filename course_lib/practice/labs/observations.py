"""Lines of the learner's own cell that do not do what they seem to do.

Each is reported as a fact about that line. None is recorded as the cause of a wrong result, since
the result may not depend on it.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.display import code
from course_lib.practice.labs.faults import Fault
from course_lib.practice.labs.variations import called, formulas

NEW_TABLE_METHODS = {"assign", "clip", "drop", "dropna", "fillna", "mask", "replace", "where"}
NUMBERING = {"OrdinalEncoder", "LabelEncoder", "factorize"}
ONE_COLUMN_EACH = re.compile(r"OneHotEncoder|get_dummies|\bC\(")


def has_work(cell: ast.Module, stub: ast.Module) -> bool:
    """Whether a step's cell has more statements than it began with, or fewer blanks."""
    supplied = {"check", "hint", "solution"}
    own = [one for one in cell.body if not supplied & set(map(called, ast.walk(one)))]
    return len(own) > len(stub.body) or (bool(own) and _blanks(cell) < _blanks(stub))


def _blanks(tree: ast.AST) -> int:
    return sum(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(tree))


def in_cell(cell: ast.Module, solution: str, variables: dict[str, Any]) -> list[Fault]:
    """What there is to say about a cell's code, given the notebook's variables after it ran."""
    return [
        *_changed_copies(cell, variables),
        *_unlabelled_predictions(cell, variables),
        *_numbered_categories(cell, solution),
        *filter(None, map(lost_power, formulas(cell))),
    ]


def _is_table(node: ast.AST, variables: dict[str, Any]) -> bool:
    return isinstance(node, ast.Name) and isinstance(variables.get(node.id), pd.DataFrame)


def _is_part_of_table(node: ast.AST, variables: dict[str, Any]) -> bool:
    """Whether this is `table[...]` or `table.column`, each of which is a copy from pandas 3 on."""
    if not isinstance(node, ast.Subscript | ast.Attribute) or not _is_table(node.value, variables):
        return False
    return isinstance(node, ast.Subscript) or not hasattr(pd.DataFrame, node.attr)


def _changed_copies(cell: ast.Module, variables: dict[str, Any]) -> Iterator[Fault]:
    always_copies = int(pd.__version__.split(".")[0]) >= 3
    for statement in ast.walk(cell):
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript):
            lost = always_copies and _is_part_of_table(statement.targets[0].value, variables)
            advice = "Pick the rows and the column at once: `table.loc[rows, name] = ...`."
        elif isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
            owner = getattr(call.func, "value", call.func)
            on_part = _is_part_of_table(owner, variables)
            if "inplace=True" in map(ast.unparse, call.keywords):
                lost = always_copies and on_part
                advice = "Leave out `inplace=True`, and store the result: `table[name] = ...`."
            else:
                lost = called(call) in NEW_TABLE_METHODS and (
                    on_part or _is_table(owner, variables)
                )
                advice = "Store the result, with `=`."
        else:
            continue
        if lost:
            line = code(ast.unparse(statement))
            yield Fault("changed_a_copy", f"{line} changes a copy, and not the table. {advice}")


def _unlabelled_predictions(cell: ast.Module, variables: dict[str, Any]) -> Iterator[Fault]:
    for node in ast.walk(cell):
        if not isinstance(node, ast.Call) or called(node) != "Series" or len(node.args) != 1:
            continue
        if any(keyword.arg == "index" for keyword in node.keywords):
            continue
        for name in _tables_behind(node.args[0], cell, variables):
            if variables[name].index.equals(pd.RangeIndex(len(variables[name]))):
                continue
            yield Fault(
                "index_misaligned",
                f"{code(ast.unparse(node))} gets the index 0, 1, 2 and so on, but `{name}` has "
                "another index. In arithmetic and in a new column, pandas pairs values by their "
                f"index. Keep the array as it is, or add `index={name}.index`.",
            )


def _tables_behind(values: ast.expr, cell: ast.Module, variables: dict[str, Any]) -> list[str]:
    """The tables for whose rows an expression gives a plain array, by name."""

    def tables_in(tree: ast.AST) -> list[str]:
        return sorted({ast.unparse(node) for node in ast.walk(tree) if _is_table(node, variables)})

    if isinstance(array := variables.get(ast.unparse(values)), np.ndarray):
        return [name for name in tables_in(cell) if len(variables[name]) == array.size][:1]
    for node in ast.walk(values):
        model = variables.get(ast.unparse(node).partition(".")[0])
        if called(node) == "predict" and hasattr(
            model, "get_params"
        ):  # statsmodels keeps the index
            return tables_in(node)[:1]
    return []


def _numbered_categories(cell: ast.Module, solution: str) -> Iterator[Fault]:
    used = NUMBERING & set(map(called, ast.walk(cell)))
    used |= {".cat.codes"} if ".cat.codes" in ast.unparse(cell) else set()
    if used and ONE_COLUMN_EACH.search(solution):
        yield categories_as_numbers(min(used))


def categories_as_numbers(tool: str) -> Fault:
    return Fault(
        "categories_as_numbers",
        f"`{tool}` turns categories into the numbers 0, 1, 2 and so on, and a linear model takes "
        "those as equal steps. This step needs a column for each category, as from "
        "`OneHotEncoder`.",
    )


def lost_power(formula: str) -> Fault | None:
    """The fault of a formula that writes a power where it does not mean one.

    >>> lost_power("y ~ x + x**2").cause, lost_power("y ~ x + I(x**2) + np.log(x**2)")
    ('missing_powers', None)
    """
    terms = formula.partition("~")[2]
    calls = re.compile(r"(?<=\w)\([^()]*(\([^()]*\)[^()]*)*\)")  # Python's rules hold inside these
    if not (power := re.search(r"(\w+)\s*\*\*\s*(\d+)", calls.sub("()", terms))):
        return None
    name, exponent = power.groups()
    missing = "squares" if exponent == "2" else "powers"
    return Fault(
        "missing_powers",
        f"The {missing} are missing from your model. In a formula, `{name}**{exponent}` means "
        f"`{name}` itself. Write `I({name}**{exponent})`.",
    )
