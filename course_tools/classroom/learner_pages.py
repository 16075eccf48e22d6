"""A page for each learner: the cells that they wrote, as text, and a copy of each such notebook."""

import json
from pathlib import Path

from course_lib.lessons import notebook_format
from course_tools.classroom.page_frame import bullets, document, text
from course_tools.classroom.results import Learner

MOST_CELLS, MOST_CODE, MOST_OUTPUT = 2000, 20_000, 2000


def _output(cell: notebook_format.Cell) -> str:
    """What a cell showed, in its plain form."""
    pieces = []
    for output in cell.get("outputs", []):
        if "ename" in output:
            pieces.append(f"{output['ename']}: {output.get('evalue', '')}")
        else:
            pieces.append(
                "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
            )
    return "\n".join(pieces).strip()


def _shown(cell: notebook_format.Cell) -> str:
    role, output = notebook_format.role(cell), _output(cell)
    label = role or ("note" if cell["cell_type"] == "markdown" else "code")
    below = f'<pre class="output">{text(output, MOST_OUTPUT)}</pre>' if output else ""
    return f"<h3>{text(label)}</h3><pre>{text(cell['source'], MOST_CODE)}</pre>{below}"


class Pages:
    def __init__(self, learner: Learner, out: Path) -> None:
        self.learner, self.folder = learner, out / learner.folder
        self.sections: list[str] = []
        self.unchanged: list[str] = []
        self.folder.mkdir()

    def add(self, name: str, data: bytes) -> None:
        try:
            notebook = json.loads(data)
            notebook = notebook_format.tidied(notebook | {"cells": notebook["cells"][:MOST_CELLS]})
            cells = "".join(map(_shown, filter(notebook_format.is_work, notebook["cells"])))
            lesson = (
                notebook_format.number(notebook, name) if notebook_format.stamp(notebook) else ""
            )
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.learner.problems.append(f"{name[:100]} is not a readable notebook.")
            return
        if not cells:
            self.unchanged.append(name)
            return
        copy = f"{len(self.sections) + 1:03}.ipynb"
        (self.folder / copy).write_bytes(data)
        anchor = "" if lesson in self.learner.lessons else f' id="lesson-{text(lesson)}"'
        self.learner.lessons.add(lesson)
        link = f'<p><a href="{copy}">The whole notebook</a>, to open in JupyterLab.</p>'
        self.sections.append(f"<h2{anchor}>{text(name)}</h2>{link}{cells}")

    def finish(self, source: Path) -> None:
        parts = [
            '<p><a href="../../index.html">The class</a></p>',
            f"<p>The cells that this learner wrote or changed, from {text(str(source), 500)}.</p>",
            bullets(map(text, self.learner.problems)),
            *self.sections,
        ]
        if self.unchanged:
            parts += ["<h2>Nothing written in</h2>", bullets(map(text, self.unchanged))]
        (self.folder / "index.html").write_bytes(document(self.learner.name, parts))
