"""A lesson as a page to read: its text, code and outputs, with every answer folded away."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from course_lib.lessons import PERSONAL, Lesson
from course_lib.practice import catalogue
from course_lib.practice.display import LOOKS
from course_lib.publish.editions import Built
from course_lib.publish.site import markup
from course_lib.publish.site.markup import blocks, fenced, folded, raw

NOT_ATTEMPTED = LOOKS["not_attempted"][0]
INVITATION = re.compile(r"<em>Run this cell[^<]*</em>")
LIVE = "<em>This is a still picture. In JupyterLab it is live.</em>"
TABLE_STYLE = re.compile(r"<style scoped>.*?</style>", re.DOTALL)  # pandas restyles the whole page


def lesson_page(lesson: Lesson, built: Built, pictures: Path) -> str:
    """The page's Markdown. Its pictures are written to the folder `pictures`."""
    title, _, body = blocks(*_pieces(lesson, built, pictures)).partition("\n")
    download = f"{{download}}`Download this notebook <{lesson.notebook.name}>`"
    note = f"{download} or [run the course](#run-it) to use its explorers and checks."
    return blocks(title, fenced("{container} notebook-note", note), body)


def _pieces(lesson: Lesson, built: Built, pictures: Path) -> Iterator[str]:
    labelled = set()
    for part, made in built:
        if part.kind == "prose":
            heading = re.match(r"###? (.+)", part.text)
            if heading and (label := markup.anchor(lesson.number, heading[1])) not in labelled:
                labelled.add(label)
                yield f"({label})="
            yield markup.with_site_links(made[0].source)
        elif part.kind == "exercise":
            yield _exercise(part.text)
        elif part.kind in ("code", "quiz") and not part.text.startswith(PERSONAL):
            if part.kind == "code":
                yield fenced("python", part.text)
            yield from (_output(output, part.kind, pictures) for output in made[0].outputs)


def _exercise(id: str) -> str:
    exercise = catalogue.find("exercises", id)
    hints = [folded(f"Hint {i}", hint) for i, hint in enumerate(exercise.hints, start=1)]
    inside = blocks(
        exercise.prompt,
        fenced("python", exercise.stub) if "def " in exercise.stub else "",
        *hints,
        folded("Solution", fenced("python", exercise.solution), exercise.reasoning),
    )
    return fenced(f"{{admonition}} {exercise.heading}", f":class: exercise\n\n{inside}")


def _output(output: NotebookNode, kind: str, pictures: Path) -> str:
    def linked(picture: re.Match[str]) -> str:
        address = markup.save_picture(picture[2], pictures)
        return f'<a href="{address}"><img {picture[1]}src="{address}"></a>'

    data = output.get("data", {})
    text = output.get("text", data.get("text/plain", ""))
    if text.startswith(NOT_ATTEMPTED):
        return ""
    if "text/html" in data:
        html = INVITATION.sub(LIVE, TABLE_STYLE.sub("", data["text/html"]))
        return raw(f'<div class="{kind}-output">{markup.STORED_PICTURE.sub(linked, html)}</div>')
    if "text/markdown" in data:
        return fenced("{container} code-output", data["text/markdown"])
    return (
        fenced("{code-block} text", f":class: printed\n\n{text.rstrip()}") if text.strip() else ""
    )
