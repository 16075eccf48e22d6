"""A page for each learner: the cells that they wrote, as text, and a copy of each such notebook."""

import json
from pathlib import Path

from course_lib.lessons import notebook_format
from course_tools.classroom import privacy
from course_tools.classroom.page_frame import bullets, document, text
from course_tools.classroom.results import Learner

MOST_CELLS, MOST_CODE, MOST_OUTPUT = 2000, 20_000, 2000
LEFT_OUT = (
    "Most outputs are left out, and so is the work on a learner's own file, as these can show "
    "private data. A learner can send them with <code>hand-in --include-my-data</code>."
)


def _shown(cell: notebook_format.Cell) -> str:
    output = "\n".join(map(privacy.plain_text, cell.get("outputs", []))).strip()
    label = notebook_format.role(cell) or ("note" if cell["cell_type"] == "markdown" else "code")
    below = f'<pre class="output">{text(output, MOST_OUTPUT)}</pre>' if output else ""
    return f"<h3>{text(label)}</h3><pre>{text(cell['source'], MOST_CODE)}</pre>{below}"


class Pages:
    """One learner's page, which is built a notebook at a time."""

    def __init__(self, learner: Learner, out: Path) -> None:
        self.learner, self.folder = learner, out / learner.folder
        self.sections: list[str] = []
        self.unchanged: list[str] = []
        self.folder.mkdir()

    def add(self, name: str, data: bytes) -> None:
        """Add a notebook's section. One that is not from the course is not even named."""
        try:
            if not (notebook := privacy.course_notebook(data)):
                return
            del notebook["cells"][MOST_CELLS:]
            if not self.learner.sent_own_data:
                notebook = privacy.without_own_data(notebook, name)
            cells = "".join(map(_shown, filter(notebook_format.is_work, notebook["cells"])))
            lesson = notebook_format.number(notebook, name)
        except privacy.MALFORMED:
            self.learner.problems.append(f"{name[:100]} is not a readable notebook.")
            return
        if not cells:
            self.unchanged.append(name)
            return
        copy = f"{len(self.sections) + 1:03}.ipynb"
        (self.folder / copy).write_text(json.dumps(notebook), "utf-8")
        anchor = "" if lesson in self.learner.lessons else f' id="lesson-{text(lesson)}"'
        self.learner.lessons.add(lesson)
        link = f'<p><a href="{copy}">The notebook</a>, to open in JupyterLab.</p>'
        self.sections.append(f"<h2{anchor}>{text(name)}</h2>{link}{cells}")

    def finish(self, source: Path) -> None:
        """Write the page."""
        parts = [
            '<p><a href="../../index.html">The class</a></p>',
            f"<p>The cells that this learner wrote or changed, from {text(str(source), 500)}.</p>",
            "" if self.learner.sent_own_data else f"<p>{LEFT_OUT}</p>",
            bullets(map(text, self.learner.problems)),
            *self.sections,
        ]
        if self.unchanged:
            parts += ["<h2>No work to show in</h2>", bullets(map(text, self.unchanged))]
        (self.folder / "index.html").write_bytes(document(self.learner.name, parts))
