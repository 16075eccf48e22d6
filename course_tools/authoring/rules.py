"""What the build insists on, in a lesson's source and in the notebook that comes of it."""

from collections import Counter
from collections.abc import Iterator

from nbformat import NotebookNode, v4

from course_lib.lessons import Lesson, cell_variables
from course_lib.practice import catalogue
from course_tools.authoring.cells import exercise_code

MAX_BYTES = 1_000_000


def source_faults(lesson: Lesson) -> Iterator[str]:
    parts, known = lesson.parts(), catalogue.load(lesson, "exercises")
    catalogue.load(lesson, "questions")  # raises if one is miswritten
    unknown = [part.text for part in parts if part.kind == "exercise" and part.text not in known]
    for id in unknown:
        yield f"there is no exercise with the id {id!r} in {lesson.exercise_file.name}"
    if unknown:
        return

    # One meaning for each name lets a learner rerun any cell, and lets `catch_up` work.
    code = [p.text for p in parts if p.kind == "code"]
    code += [exercise_code(p.text, lesson.is_lab) for p in parts if p.kind == "exercise"]
    shared = set().union(*map(cell_variables.needed, code))
    counts = Counter(name for cell in code for name in cell_variables.defined(cell, imports=False))
    for name in sorted(name for name in shared if counts[name] > 1):
        yield f"`{name}` is set in {counts[name]} cells and read in another; rename all but one"

    if shared & {"hint", "solution"}:
        yield "a cell calls hint or solution, which Run All would reveal"

    fillable = [p.typed or p.text for p in parts if p.typed or p.kind == "exercise"]
    for name in sorted(name for name, count in Counter(fillable).items() if count > 1):
        yield f"two typed cells or exercises are called {name!r}"
    for part in parts:
        if part.typed and not (part.prompt and part.section):
            yield f'{part.typed!r} must be under a ## heading and read type="name: What to type."'
        if part.kind in ("teach", "site") and "{{ " in part.text:
            yield f"::{part.kind} in {part.section!r} quotes a computed number; only prose can"


def _outputs(notebook: NotebookNode) -> Iterator[tuple[str, NotebookNode]]:
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            yield f"the cell that starts {cell.source.splitlines()[0]!r}", output


def run_faults(notebook: NotebookNode) -> Iterator[str]:
    for where, output in _outputs(notebook):
        if output.output_type == "error":
            yield f"{where} shows {output.ename}: {output.evalue}"
        if output.get("name") == "stderr":
            yield f"{where} warns: {output.text.strip()}"


def notebook_faults(notebook: NotebookNode) -> Iterator[str]:
    yield from run_faults(notebook)
    for where, output in _outputs(notebook):
        if any(kind.startswith("image/") for kind in output.get("data", {})):
            yield f'{where} stores a picture without alt text; give its fence alt="..."'
    if (size := len(v4.writes(notebook).encode())) >= MAX_BYTES:
        yield f"the notebook has {size:,} bytes, and must stay under {MAX_BYTES:,}"
