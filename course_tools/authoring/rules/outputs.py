"""The rules for what a lesson's cells show when they run."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode, v4

MAX_BYTES = 1_000_000
MIN_ALT_LENGTH = 20


def run_faults(cell: NotebookNode) -> Iterator[str]:
    """A cell must neither raise nor warn."""
    for output in cell.get("outputs", []):
        if output.get("ename") == "KeyboardInterrupt":
            yield "This cell ran for too long, and was stopped."
        elif output.output_type == "error":
            yield f"This cell raises {output.ename}: {output.evalue}"
        if output.get("name") == "stderr":
            yield f"This cell warns: {output.text.strip()}"


def picture_faults(cell: NotebookNode) -> Iterator[str]:
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if any(kind.startswith("image/") for kind in data):
            yield 'This cell draws a picture without alt text. Give its fence alt="...".'
        elif re.search(rf'<img (?!alt="[^"]{{{MIN_ALT_LENGTH}}})', data.get("text/html", "")):
            yield f"This cell's picture needs alt text of {MIN_ALT_LENGTH} characters or more."


def size_faults(notebook: NotebookNode) -> Iterator[str]:
    if (size := len(v4.writes(notebook).encode())) >= MAX_BYTES:
        yield f"The notebook has {size:,} bytes, and must stay under {MAX_BYTES:,}."
