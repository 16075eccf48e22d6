"""An IPython extension that advises what to run when a lesson's cell meets an undefined name.

Installing the course turns it on: see etc/. It also stops scikit-learn's idle threads from
slowing a busy machine.
"""

import os
from itertools import takewhile
from pathlib import Path
from typing import Any

from IPython.display import Markdown, display

from course_lib.lessons import cell_variables, folder, lesson

IN_A_NOTEBOOK = (
    "> `{name}` is set in a cell further up. Python forgets everything when it stops, so that "
    "cell must run first.\n>\n> Click **Resume here** in the toolbar. It runs every cell down to "
    "the selected one, and keeps what you have typed."
)
ON_SLIDES = (
    "> `{name}` is not set yet. Press ↑ until you reach the `catch_up` line under this section's "
    "heading, and run it with Shift+Enter. Then press ↓ to come back."
)


def advise(result: Any) -> None:
    """After a NameError in a lesson's notebook, say which cell to run first."""
    error = getattr(result, "error_in_exec", None)
    if type(error) is not NameError or not error.name:
        return
    copy = folder.read(Path(os.environ.get("JPY_SESSION_NAME", "")))
    if copy is None:
        return
    cells_above = takewhile(lambda cell: cell["id"] != result.info.cell_id, copy.cells)
    code_above = [cell["source"] for cell in cells_above if cell["cell_type"] == "code"]
    advice = IN_A_NOTEBOOK
    if copy.stamp["edition"] == "live":
        advice = ON_SLIDES
        code_above += _code_left_to_type(copy.number, code_above)
    if any(_defines(code, error.name) for code in code_above):
        display(Markdown(advice.format(name=error.name)))


def _code_left_to_type(number: str, cells: list[str]) -> list[str]:
    """The lesson's code for those cells of the live edition that are still to be filled in."""
    try:
        typed = [part for part in lesson(number).parts() if part.typed]
    except ValueError:  # this installation lacks the lesson
        return []
    return [part.text for part in typed if any(f'fill("{part.typed}")' in cell for cell in cells)]


def _defines(code: str, name: str) -> bool:
    try:
        return name in cell_variables.defined(code)
    except (SyntaxError, ValueError):  # the cell is half typed
        return False


def load_ipython_extension(shell: Any) -> None:
    # scikit-learn's threads otherwise spin while they wait, and starve each other of shared cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    shell.events.register("post_run_cell", advise)
