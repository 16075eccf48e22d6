"""Run a lesson's source, and keep the result as the learner's notebook."""

import ast
import base64
import html
import io
import json
import os
import re
import tempfile
from collections.abc import Iterable

import numpy as np
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode, v4
from PIL import Image

from course_lib.explorers.save_hook import WIDGET
from course_lib.lessons import PERSONAL, QUOTED, Lesson, Part
from course_tools.authoring import cells, rules
from course_tools.authoring.sockets import own_sockets

SECONDS_A_CELL = 120
CLAIM = "this claim of a verify cell does not hold"
PIXELS = re.compile(r"base64,([A-Za-z0-9+/=]+)")
ONE_PIXEL = 3 * 255  # the change in red, green and blue when a white pixel turns black


def execute(notebook: NotebookNode) -> None:
    """Run every cell in a new kernel and an empty folder, recording no progress."""
    with tempfile.TemporaryDirectory() as folder, own_sockets() as sockets:
        client = NotebookClient(
            notebook,
            config=sockets,
            timeout=SECONDS_A_CELL,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        )
        client.execute(cwd=folder, env=os.environ | {"COURSE_PROGRESS": "off"})


def build(lesson: Lesson) -> NotebookNode:
    """The executed learner notebook, with each quoted number filled in from the running lesson."""
    parts = lesson.parts()
    _refuse(lesson, rules.source_faults(lesson))
    kept, to_run, quoting, drawing = [], [], [], []
    for place, part in enumerate(parts):
        if part.kind == "verify":
            to_run.append(_aside(lesson, place, _naming_claims(part)))
        for cell in cells.learner_cells(part):
            kept.append(cell)
            to_run.append(cell)
            if part.kind == "prose" and QUOTED.search(cell.source):
                to_run.append(probe := _aside(lesson, place, _probe(cell.source)))
                quoting.append((cell, probe))
            if part.alt:
                drawing.append((cell, part.alt))

    running = cells.notebook([], "learner")
    running.cells = to_run
    try:
        execute(running)
    except CellExecutionError as error:
        reason = error.evalue if error.evalue.startswith(CLAIM) else error
        raise ValueError(f"{lesson.name}: {reason}") from None

    for cell, probe in quoting:
        cell.source = _fill_in(cell.source, json.loads(probe.outputs[-1].text))
    for cell, alt in drawing:
        _describe_pictures(cell, alt)
    for output in (output for cell in kept for output in cell.get("outputs", [])):
        output.get("data", {}).pop(WIDGET, None)  # the still picture beside it stays
    notebook = cells.notebook(kept, "learner")
    _refuse(lesson, rules.notebook_faults(notebook))
    for cell in notebook.cells:
        if cells.UNSTORED in cell.metadata.get("tags", []):
            if not cell.source.startswith(PERSONAL):
                cell.metadata[cells.WITHHELD] = cell.outputs
            cell.outputs = []
    for cell, _ in drawing:  # nbval would look for the picture in the form that matplotlib sent
        cell.metadata.tags = [cells.UNSTORED]
    return notebook


def _naming_claims(part: Part) -> str:
    """A verify cell's code, changed so that a statement which fails says what and where it is."""
    guarded = []
    for statement in ast.parse(part.text).body:
        words = ast.get_source_segment(part.text, statement)
        claim = f"{CLAIM}, in the section {part.section or 'at the top'!r}:\n{words}\n"
        guard = ast.parse(
            f"try: pass\nexcept Exception as e: raise AssertionError({claim!r} + repr(e))"
        ).body[0]
        guard.body = [statement]  # type: ignore[attr-defined]
        guarded.append(ast.unparse(guard))
    return "\n".join(guarded)


def _aside(lesson: Lesson, place: int, code: str) -> NotebookNode:
    """A cell for the build's own use. In a lab, it sees the earlier steps solved."""
    if not lesson.is_lab:
        return cells.code(f"exec({code!r}, dict(globals()))")
    call = f"run_solved({lesson.number!r}, {place}, {code!r})"
    return cells.code(f"from course_lib.practice.labs.reference_run import run_solved\n{call}")


def _describe_pictures(cell: NotebookNode, alt: str) -> None:
    """Store matplotlib's pictures as HTML, the one form whose alt text JupyterLab shows."""
    for output in cell.outputs:
        if picture := output.get("data", {}).get("image/png"):
            width = Image.open(io.BytesIO(base64.b64decode(picture))).width
            source = f"data:image/png;base64,{picture.strip()}"
            page = f'<img alt="{html.escape(alt)}" width="{width}" src="{source}">'
            output.data = NotebookNode({"text/html": page, "text/plain": f"Picture: {alt}"})
            output.metadata = NotebookNode()


def _probe(prose: str) -> str:
    """Code that prints the values which this prose quotes."""
    values = ", ".join(f'f"""{{{field}}}"""' for field in QUOTED.findall(prose))
    return f'print(__import__("json").dumps([{values}]))'


def _fill_in(prose: str, values: list[str]) -> str:
    remaining = iter(values)

    def typeset(field: re.Match[str]) -> str:
        value = next(remaining)
        if re.search(r"\.\d{13}", value):
            raise ValueError(f"{field[0]} gives {value}. Round it, as in {{{{ slope:.2f }}}}.")
        value = re.sub(r"^-(?=[0.]+$)", "", value)  # -0.00 is 0.00
        return re.sub(r"^-(?=\d)", "−", value)

    return QUOTED.sub(typeset, prose)


def _refuse(lesson: Lesson, faults: Iterable[str]) -> None:
    if found := list(faults):
        raise ValueError("\n".join(f"{lesson.name}: {fault}." for fault in found))


def to_text(notebook: NotebookNode) -> str:
    return v4.writes(notebook) + "\n"


def without_pixels(text: str) -> str:
    """A notebook's text with its pictures blanked: they differ between builds of matplotlib."""
    return PIXELS.sub("base64,", text)


def looks_the_same(old: str, new: str) -> bool:
    """Whether two notebooks differ only as processors do, by a shade in a few pixels."""
    if without_pixels(old) != without_pixels(new):
        return False
    pairs = zip(*(map(_colours, PIXELS.findall(text)) for text in (old, new)), strict=True)
    return all(a.shape == b.shape and abs(a - b).sum() < ONE_PIXEL for a, b in pairs)


def _colours(picture: str) -> np.ndarray:
    return np.array(Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGB"), dtype=int)


def rebuild(lesson: Lesson) -> bool:
    """Build a lesson and store it. Returns whether the stored notebook changed."""
    fresh = to_text(build(lesson))
    if lesson.notebook.exists() and looks_the_same(lesson.notebook.read_text("utf-8"), fresh):
        return False
    lesson.notebook.write_bytes(fresh.encode())
    return True
