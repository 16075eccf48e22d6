"""The live edition: what an instructor shows, with the cells worth typing left empty."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from course_lib.lessons import Lesson
from course_lib.publish import cells, slides
from course_lib.publish.cells import code, markdown

# What the live edition keeps of the prose: headings, displayed formulas and quoted prompts.
LIVE_PROSE = re.compile(r"^#{1,3} .+|^\$\$(?s:.+?)\$\$|^>.*(?:\n>.*)*", re.MULTILINE)


def notebook(lesson: Lesson) -> NotebookNode:
    made = cells.notebook(_live(lesson), "live")
    made.metadata.update(slides.METADATA)
    return made


def _live(lesson: Lesson) -> Iterator[NotebookNode]:
    """Each cell is laid out for the size it will have once it is filled in and run."""
    built = cells.built_cells(lesson)
    with_code = {part.section for part, _ in built if part.kind in ("code", "exercise", "quiz")}
    pairs: list[tuple[NotebookNode, NotebookNode]] = []  # (as delivered, as it will be shown)
    for part, made in built:
        if part.kind == "prose":
            kept = [markdown(text) for text in LIVE_PROSE.findall(made[0].source)]
            if part.text.startswith("## ") and part.section in with_code:
                call = f'catch_up("{lesson.number}", "{part.section}")'
                kept.insert(1, code(f"from course_lib.live import catch_up, fill\n{call}"))
            pairs += [(cell, cell) for cell in kept]
        elif part.kind == "exercise":
            text = markdown(cells.exercise_text(part.text))
            blank = code(f'{cells.exercise_code(part.text)}\n# fill("{part.text}")')
            made[1].source = max(blank.source, cells.exercise_code(part.text, True), key=_lines)
            pairs += [(text, text), (cells.marked(blank, part), made[1])]
        elif part.typed:
            blank = code(f'# {part.prompt}\n# fill("{part.typed}")')
            pairs.append((cells.marked(blank, part), made[0]))
        elif made:
            pairs.append((code(made[0].source), made[0]))

    starts = slides.slide_types([shown for _, shown in pairs])
    for (cell, _), slide_type in zip(pairs, starts, strict=True):
        if slide_type:
            cell.metadata.slideshow = {"slide_type": slide_type}
        yield cell


def _lines(text: str) -> int:
    return text.count("\n")
