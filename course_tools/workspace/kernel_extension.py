"""The course's extension of IPython. Installing the course turns it on: see etc/.

When a lesson's cell fails for want of a name that a cell above would set, it says what to do.
It also keeps boosting from crawling on a busy machine.
"""

import os
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from IPython.display import Markdown, display

from course_lib.lessons import cell_variables, folder

ADVICE = (
    "> `{name}` is set in a cell further up. Python forgets everything when it stops, so that "
    "cell must run first.\n>\n> Click **Resume here** in the toolbar. It runs every cell down to "
    "the selected one, and keeps what you have typed."
)


def advise(result: Any) -> None:
    error = getattr(result, "error_in_exec", None)
    if type(error) is not NameError:
        return
    lesson = folder.read(Path(os.environ.get("JPY_SESSION_NAME", "")))
    cells = lesson.cells if lesson else []
    for cell in takewhile(lambda cell: cell["id"] != result.info.cell_id, cells):
        with suppress(SyntaxError, ValueError):
            if cell["cell_type"] == "code" and error.name in cell_variables.defined(cell["source"]):
                display(Markdown(ADVICE.format(name=error.name)))
                return


def load_ipython_extension(shell: Any) -> None:
    # scikit-learn's threads otherwise spin while they wait, and starve each other of shared cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    shell.events.register("post_run_cell", advise)
