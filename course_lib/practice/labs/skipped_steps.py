"""Explain a cell's error when it used the result of a step that is still blank."""

from typing import Any

from course_lib.lessons import cell_variables
from course_lib.practice.display import GREY, Note, box, html, shell
from course_lib.practice.labs.faults import named

_steps: list[Any] = []  # those that have been checked while blank, the latest last


def how_to_continue(step: Any) -> str:
    return f'Finish that step, or paste in the code that `solution("{step.id}")` shows, and run it.'


def remember(step: Any) -> None:
    """Note that a step is blank, and watch for later cells that fail because of it."""
    _steps.append(step)
    if notebook := shell():
        notebook.events.register("post_run_cell", _advise)  # IPython keeps it once


def advice(cell: str, error: BaseException, variables: dict[str, Any]) -> str:
    """What to do about a cell's error, or nothing if no blank is to blame."""
    blank = {name: step for step in _steps for name in step.results if variables.get(name) is ...}
    asked = {name for step in _steps if f'"{step.id}"' in cell for name in step.results}
    if used := [name for name in blank if name in cell_variables.needed(cell) - asked]:
        step = blank[used[0]]
        its = named(name for name in used if blank[name] is step)
        problem = f"This cell needs {its} from step {step.number}, which is blank."
        return f"{problem} {how_to_continue(step)}"
    if (own := [name for name in blank if name in asked]) and "ellipsis" in str(error).casefold():
        return f"`...` is only a blank. Give {named(own)} a value before the line that fails."
    return ""


def _advise(result: Any) -> None:
    from IPython.display import display

    if error := getattr(result, "error_in_exec", None):
        cell = shell().transform_cell(result.info.raw_cell)
        if words := advice(cell, error, shell().user_ns):
            display(Note(words, box(html(words), GREY)))
