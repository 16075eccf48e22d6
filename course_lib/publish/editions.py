"""The three editions of a lesson. None needs a kernel: numbers come from the built notebook."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from course_lib.lessons import Lesson, Part, marks, names
from course_lib.practice import catalogue
from course_lib.publish import cells, slides
from course_lib.publish.cells import code, markdown

Built = list[tuple[Part, list[NotebookNode]]]

# What the live edition keeps of the prose: headings, displayed formulas and quoted prompts.
LIVE_PROSE = re.compile(r"^#{1,3} .+|^\$\$(?s:.+?)\$\$|^>.*(?:\n>.*)*", re.MULTILINE)


def edition(lesson: Lesson, name: str) -> NotebookNode:
    """The "learner", "solutions" or "live" notebook of a lesson."""
    make = {"learner": _learner, "solutions": _solutions, "live": _live}[name]
    notebook = cells.notebook(make(lesson, cells.built_cells(lesson)), name)
    if name == "live":
        notebook.metadata.update(slides.METADATA)
    return notebook


def _learner(lesson: Lesson, built: Built) -> Iterator[NotebookNode]:
    for part, made in built:
        yield from made[:-1]
        yield from (_marked(cell, part) for cell in made[-1:])


def _marked(cell: NotebookNode, part: Part) -> NotebookNode:
    """A cell for an answer or for typing says so, and `update` finds it whatever it holds."""
    if part.kind == "exercise" or part.typed:
        cell.metadata[marks.KEY] = f"typed {part.typed}" if part.typed else f"exercise {part.text}"
    return cell


def _solutions(lesson: Lesson, built: Built) -> Iterator[NotebookNode]:
    solved: set[str] = set()
    for part, made in built:
        if part.kind == "teach":
            yield markdown(_teaching_note(part.text))
        elif part.kind == "exercise":
            solution = cells.exercise_code(part.text, solved=True)
            solved |= names.defined(solution, imports=False)
            yield markdown(cells.exercise_text(part.text))
            yield _marked(code(solution), part)
            yield markdown(f"**Why it works.** {catalogue.find('exercises', part.text).reasoning}")
        elif part.kind == "quiz":
            yield code(made[0].source)
            yield markdown(catalogue.find("questions", part.text).key())
        elif part.kind == "code" and names.needed(part.text) & solved:
            yield _marked(code(part.text), part)  # its stored output shows the exercise left blank
        else:
            yield from (_marked(cell, part) for cell in made)


def _teaching_note(text: str) -> str:
    minutes, _, advice = text.partition("\n")
    advice = re.sub(r"^(Ask|Expect|Cut|Tip):", r"- **\1:**", advice, flags=re.MULTILINE)
    lines = [f"**Teaching note: {minutes.strip()} minutes**", *advice.splitlines()]
    return "\n".join(f"> {line}" for line in lines)


def _live(lesson: Lesson, built: Built) -> Iterator[NotebookNode]:
    """Each cell is laid out for the size it will have once it is filled in and run."""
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
            pairs += [(text, text), (_marked(blank, part), made[1])]
        elif part.typed:
            blank = code(f'# {part.prompt}\n# fill("{part.typed}")')
            pairs.append((_marked(blank, part), made[0]))
        elif made:
            pairs.append((code(made[0].source), made[0]))

    starts = slides.slide_types([shown for _, shown in pairs])
    for (cell, _), slide_type in zip(pairs, starts, strict=True):
        if slide_type:
            cell.metadata.slideshow = {"slide_type": slide_type}
        yield cell


def _lines(text: str) -> int:
    return text.count("\n")
