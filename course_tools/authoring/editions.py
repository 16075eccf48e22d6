"""The three editions of a lesson. None needs a kernel: numbers come from the built notebook."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from course_lib.lessons import Lesson, cell_variables
from course_lib.practice import catalogue
from course_tools.authoring import cells, live_edition
from course_tools.authoring.cells import Built, code, markdown


def edition(lesson: Lesson, name: str) -> NotebookNode:
    """The "learner", "solutions" or "live" notebook of a lesson."""
    if name == "live":
        return live_edition.notebook(lesson)
    make = {"learner": _learner, "solutions": _solutions}[name]
    return cells.notebook(make(lesson, cells.built_cells(lesson)), name)


def _learner(lesson: Lesson, built: Built) -> Iterator[NotebookNode]:
    for part, made in built:
        for cell in made:
            yield cells.with_role(cell, part) if cell.cell_type == "code" else cell


def _solutions(lesson: Lesson, built: Built) -> Iterator[NotebookNode]:
    solved: set[str] = set()
    for part, made in built:
        if part.kind == "teach":
            yield markdown(_teaching_note(part.text))
        elif part.kind == "exercise":
            solution = cells.exercise_code(part.text, solved=True)
            solved |= cell_variables.defined(solution, imports=False)
            yield markdown(cells.exercise_text(part.text))
            yield cells.with_role(code(solution), part)
            yield markdown(f"**Why it works.** {catalogue.find('exercises', part.text).reasoning}")
        elif part.kind == "quiz":
            yield code(made[0].source)
            yield markdown(catalogue.find("questions", part.text).key())
        elif part.kind == "code" and cell_variables.needed(part.text) & solved:
            # Its stored output is dropped: that was made with the exercise left blank.
            yield cells.with_role(code(part.text), part)
        else:
            yield from (cells.with_role(cell, part) for cell in made)


def _teaching_note(text: str) -> str:
    minutes, _, advice = text.partition("\n")
    advice = re.sub(r"^(Ask|Expect|Cut|Tip):", r"- **\1:**", advice, flags=re.MULTILINE)
    lines = [f"**Teaching note: {minutes.strip()} minutes**", *advice.splitlines()]
    return "\n".join(f"> {line}" for line in lines)
