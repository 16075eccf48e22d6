"""The live edition: what an instructor shows, with the cells worth typing left empty."""

import ast
import re
from dataclasses import replace

from nbformat import NotebookNode

from course_lib.common.wording import listed
from course_lib.lessons import PERSONAL, Lesson, Part, cell_variables
from course_lib.practice import catalogue
from course_lib.practice.exercises import ByHand, Choose
from course_lib.practice.questions import Choice
from course_tools.authoring import cells, slide_sizes, slide_text, slides
from course_tools.authoring.cells import code, markdown
from course_tools.authoring.slides import APART, BOUND, CLOSE, FREE, NEAR, Piece

CATCH_UP = 'from course_lib.live import catch_up, fill; catch_up("{}", "{}")'
AGAIN = "from course_lib.live import again; again()"
BONDS = {"heading": CLOSE, "quote": FREE, "display": NEAR, "lead": BOUND, "term": FREE}
REPLY = "A reply of two lines, for which the slide keeps room. " * 3
OF_A_PICTURE = re.compile(r"\b(curve|map|plot|picture|panel|figure)s?\b")


def notebook(lesson: Lesson) -> NotebookNode:
    made = cells.notebook(slides.deal(_pieces(lesson)), "live")
    made.metadata.update(slides.metadata())
    return made


def _pieces(lesson: Lesson) -> list[Piece]:
    """An instructor's own record is not the class's, so `review` and `progress` are left out."""
    built = [(part, made[-1]) for part, made in cells.built_cells(lesson) if made]
    parts = [part for part, _ in built]
    runs = [part.kind != "prose" and not part.text.startswith(PERSONAL) for part in parts]
    with_code = {part.section for part, run in zip(parts, runs, strict=True) if run}
    solved = [_solved(part) for part in parts]
    pieces: list[Piece] = []
    latest: dict[slide_sizes.Figure, Piece] = {}  # picture, and explorer
    for place, (part, cell) in enumerate(built):
        if part.kind == "prose":
            leads = any(runs[place + 1 :][:1]) and parts[place + 1].kind != "exercise"
            new = _prose(cell.source, leads, latest.get(slide_sizes.EXPLORER))
            if part.text.startswith("## ") and part.section in with_code:
                call = CATCH_UP.format(lesson.number, part.section)
                new.insert(1, Piece(code(call), CLOSE, call, aside=True))
                new[0].bond = BOUND
        elif part.kind == "exercise":
            new = _exercise(part, latest.get(slide_sizes.PICTURE), pieces[-1], built[place - 1][1])
        elif part.kind == "quiz":
            new = [_quiz(part, cell)]
        elif part.typed:
            prompt = _prompt(part, solved[:place], solved[place + 1 :])
            blank = cells.marked(code(f'\n# fill("{part.typed}")'), part)
            new = [Piece(markdown(prompt), BOUND), _showing(blank, part, cell)]
        elif part.text.startswith("project.opinion("):  # it asks what a step's picture shows
            again = Piece(code(AGAIN), BOUND, AGAIN, figure=slide_sizes.PICTURE, folds=True)
            new = [again, _showing(code(part.text), part, cell)]
        else:
            new = [_showing(code(part.text), part, cell)] if runs[place] else []
        if pieces and new and part.kind == "prose":
            pieces[-1].bond = _bond(pieces[-1], new[0], cell.source)
        pieces += new
        if part.kind == "code" and pieces[-1].figure:
            latest[pieces[-1].figure] = pieces[-1]
    return pieces


def _prose(text: str, before_code: bool, explorer: Piece | None) -> list[Piece]:
    """Whatever comes last before a cell is its instruction, and keeps close to it."""
    pieces: list[Piece] = []
    kept = slide_text.kept(text, before_code)
    for place, (kind, words) in enumerate(kept, start=1):
        if pieces and pieces[-1].cell.source.endswith("$$") and "**" in words and "$$" not in words:
            pieces[-1].bond = CLOSE + 0.1  # these words name the formula's parts
        pieces.append(Piece(markdown(words), BONDS[kind], spare=kind == "lead"))
        if explorer and words.startswith("> Go back to the explorer"):
            pieces[-1].bond = BOUND
            pieces.append(_repeated(explorer, APART))
        elif before_code and place == len(kept):
            pieces[-1].bond = BOUND if kind in ("quote", "lead") else CLOSE
    return pieces


def _bond(last: Piece, first: Piece, prose: str) -> float:
    """A heading starts a slide. Words about a ready-made picture stay with it if there is room."""
    if prose.startswith("#"):
        return CLOSE if prose.startswith("###") and last.bond == CLOSE else APART
    comments = first.bond == FREE and prose.startswith(first.cell.source)
    return CLOSE if comments and last.folds and last.figure == slide_sizes.PICTURE else last.bond


def _showing(cell: NotebookNode, part: Part, built: NotebookNode) -> Piece:
    """A result ends its slide, for the words that follow it would give it away."""
    outputs = built.outputs if part.stored else [_words(REPLY * 2)]
    figure = next(filter(None, map(slide_sizes.figure, outputs)), None)
    piece = Piece(cell, APART if outputs else NEAR, part.text, outputs, figure)
    piece.may_fold = bool(figure) and not part.alt  # plain matplotlib is there to be read
    piece.folds = piece.may_fold and not part.typed
    piece.aside = not part.section and "course_lib import" in part.text and not outputs
    return piece


def _prompt(part: Part, earlier: list[str], later: list[str]) -> str:
    """What to type, with the names that the code starts from and those that it must leave."""
    known = set().union(*(cell_variables.defined(one, imports=False) for one in earlier if one))
    wanted = set().union(*(cell_variables.needed(one) for one in later if one))
    given = _in_order(cell_variables.needed(part.text) & known, part.text)
    leaves = _in_order(cell_variables.defined(part.text, imports=False) & wanted, part.text)
    for line in ast.parse(part.text).body:
        if isinstance(line, ast.FunctionDef) and f"`{line.name}`" in leaves:
            call = f"the function `{line.name}({ast.unparse(line.args)})`"
            leaves[leaves.index(f"`{line.name}`")] = call
    advice = [f"You have {listed(given)}."] if given else []
    advice += [f"Later cells need {listed(leaves)}."] if leaves else []
    return " ".join([f"**{part.prompt}**", *advice])


def _solved(part: Part) -> str:
    if part.kind == "exercise":
        return cells.exercise_code(part.text, solved=True)
    return part.text if part.kind == "code" else ""


def _in_order(some: set[str], text: str) -> list[str]:
    return [f"`{word}`" for word in dict.fromkeys(re.findall(r"\w+", text)) if word in some]


def _exercise(part: Part, picture: Piece | None, last: Piece, before: NotebookNode) -> list[Piece]:
    """A task repeats the formula that led up to it, if it has none of its own.

    One that is read from a picture stands under it, and then again over its answer.
    """
    words = cells.exercise_text(part.text)
    task = [
        Piece(markdown(piece), BOUND, spare=piece.startswith("For example"))
        for piece in re.split(r"\n\n(?=For example, `)", words)
    ]
    formulas = re.findall(r"(?s)\$\$.+?\$\$", before.source)
    if formulas and not re.search(r"\$\$|\\frac|\\sum", words):
        last.bond = APART
        task.insert(1, Piece(markdown(formulas[-1]), BOUND, spare=True))
    blank = code(f'{cells.exercise_code(part.text)}\n# fill("{part.text}")')
    longest = max(blank.source, _solved(part), key=lambda text: text.count("\n"))
    draws = slide_sizes.PICTURE if re.search(r"\bplt\.|\.plot\b", longest) else None
    prints = [NotebookNode(text="line\n" * 5)] if "print(" in longest else []
    answer = Piece(cells.marked(blank, part), APART, longest, [*prints, _words(REPLY)], draws)
    by_eye = isinstance(catalogue.find("exercises", part.text), ByHand | Choose)
    of_it = picture and (picture.code == before.source or OF_A_PICTURE.search(words))
    if not (by_eye and picture and of_it) or "\n|" in words:  # or it has a table of its own
        return [*task, answer]
    last.bond = APART
    asked = Piece(markdown(words.partition("\n\nGive ")[0]), APART)
    return [_repeated(picture, BOUND), asked, *task, answer]


def _repeated(figure: Piece, bond: float) -> Piece:
    return replace(figure, cell=code(figure.code), bond=bond, folds=True)


def _quiz(part: Part, cell: NotebookNode) -> Piece:
    question = catalogue.find("questions", part.text)
    rows = [one.text for one in question.options] if isinstance(question, Choice) else ["Answer"]
    words = [f"Question. {question.prompt}", *(f"Button {row}" for row in rows), REPLY, "Afresh"]
    return Piece(code(cell.source), APART, cell.source, [_words("\n\n".join(words))], folds=True)


def _words(text: str) -> NotebookNode:
    """An output that stands in for one which the built notebook does not hold."""
    return NotebookNode(data={"text/html": "<p>", "text/plain": text})
