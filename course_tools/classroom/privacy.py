"""Choose what of a learner's notebook an instructor sees: their course work, and not their data.

Any cell can show a learner's own data, even after the cell that read it has been deleted. So this
builds a new notebook from the parts known to be safe, and does not search for the unsafe ones.
"""

import json
import re
from functools import cache
from typing import Any

from course_lib.lessons import notebook_format
from course_lib.lessons.notebook_format import KEY, Cell, Notebook
from course_lib.practice import catalogue
from course_lib.practice.display import LOOKS
from course_lib.practice.labs.plot_checks import Plot
from course_tools.authoring.cells import KERNEL

OWN_DATA_LESSONS = {"11", "19"}  # and any other notebook with a cell of settings for a data file
VERDICTS = tuple(f"{heading}." for heading, _ in LOOKS.values())
# What the functions here can raise for a file that is not a well-formed notebook.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
EMBEDDED_FILE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")


def course_notebook(data: bytes) -> Notebook | None:
    """The lesson or lab in a file, or None for any other notebook."""
    notebook = notebook_format.tidied(json.loads(data))
    cells = notebook["cells"]
    stamp = notebook_format.stamp(notebook) or notebook_format.stamp_from_cells(cells)
    # A copy that was emptied and used for something else still has its stamp.
    if not stamp or not any(notebook_format.as_delivered(c) or _is_answer(c) for c in cells):
        return None
    return notebook | {"metadata": notebook.get("metadata", {}) | {KEY: stamp}}


def without_own_data(notebook: Notebook, file_name: str) -> Notebook:
    """The notebook's text and code, each check's verdict, and the plots that a check has passed.

    In a notebook for the learner's own file, all that they wrote is left out but the exercises.
    """
    cells = notebook["cells"]
    has_settings = any(notebook_format.role(cell) == "settings" for cell in cells)
    if has_settings or notebook_format.number(notebook, file_name) in OWN_DATA_LESSONS:
        cells = [cell for cell in cells if _is_answer(cell) or not notebook_format.is_work(cell)]
    return {
        "cells": [_safe_cell(cell) for cell in cells],
        "metadata": {"kernelspec": KERNEL, KEY: notebook_format.stamp(notebook)},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def plain_text(output: dict[str, Any]) -> str:
    """What one output of a cell showed, as text."""
    if "ename" in output:
        return f"{output['ename']}: {output.get('evalue', '')}"
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _is_answer(cell: Cell) -> bool:
    return notebook_format.role(cell).startswith("exercise ")


def _safe_cell(cell: Cell) -> Cell:
    role = notebook_format.given_role(cell)
    safe = {
        "id": cell["id"],
        "cell_type": cell["cell_type"],
        "source": EMBEDDED_FILE.sub("", cell["source"]),
        "metadata": {KEY: role} if role else {},
    }
    if cell["cell_type"] == "code":
        safe |= {"execution_count": None, "outputs": _safe_outputs(cell)}
    return safe


def _safe_outputs(cell: Cell) -> list[dict[str, Any]]:
    """The first words of the check's verdict, and the cell's one plot if the check passed it."""
    if not _is_answer(cell):
        return []
    results = [output for output in cell.get("outputs", []) if "data" in output]
    verdicts = [word for one in results for word in VERDICTS if plain_text(one).startswith(word)]
    pictures = [one["data"]["image/png"] for one in results if "image/png" in one["data"]]
    shown = [{"text/plain": verdict} for verdict in verdicts]
    one_plot_passed = verdicts == ["Correct."] and len(pictures) == 1
    if one_plot_passed and _asks_for_plot(notebook_format.role(cell)):
        shown.insert(0, {"image/png": pictures[0]})  # the check found the course's data in it
    return [{"output_type": "display_data", "data": data, "metadata": {}} for data in shown]


@cache
def _asks_for_plot(role: str) -> bool:
    try:
        step = catalogue.find("exercises", role.removeprefix("exercise "))
    except ValueError:
        return False
    return isinstance(getattr(step, "expect", None), Plot)
