"""Carry a learner's work from their notebook into today's lesson. No file is touched here.

A cell whose id still matches its text is the course's, and today's lesson replaces it. Every other
cell holds work, and is kept: in the place of today's cell where that is safe, or else beside it.
If the lesson has been replaced by a new one, all the work goes at its end.
"""

import ast
import builtins
import re
from collections import Counter, defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from uuid import uuid4

from course_lib.lessons import cell_variables, notebook_format
from course_lib.lessons.notebook_format import Cell, add_tags
from course_tools.workspace import stale_outputs
from course_tools.workspace.cell_ids import from_a_lesson
from course_tools.workspace.cell_matching import addition, pair

GO_ON = "raises-exception"  # Jupyter's tag for a cell whose error does not stop Run All
TOP = -1  # the position above the first cell
KEPT = "**Kept from before the update.**"
BOTH = f"{KEPT} You and the course both changed this cell. Yours comes first, then today's."
GONE = f"{KEPT} You changed the next cell, which today's lesson no longer has."
STRANDED = f"{KEPT} You changed this code, but it uses names that today's lesson does not define."
RESTARTED = "**Your answer is above.** In today's lesson, this exercise starts like this:"
EARLIER = (
    "## Your work in the earlier version\n\n"
    "Today's notebook has none of the earlier exercises. Your code is shown here as text, so it "
    "does not run. The earlier notebook is kept whole in the folder `earlier-versions`."
)
FEWEST_REPLACED = 5  # exercises; the loss of fewer does not make a lesson a new one


@dataclass
class Carried:
    """Today's cells with the work in them, a count of each kind of work, and old ids' new ids."""

    cells: list[Cell] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    ids: dict[str, str] = field(default_factory=dict)


def carry(theirs: list[Cell], today: list[Cell]) -> Carried:
    """Today's cells, with every answer, note, added cell and edit from `theirs`.

    `theirs` must have the ids that `cell_ids.with_true_ids` gives.
    """
    theirs, today = deepcopy((theirs, today))
    if _is_replaced(theirs, today):
        return _work_at_the_end(theirs, today)
    partners, result = pair(theirs, today), Carried()
    known = _known_names(today + [cell for cell in theirs if not from_a_lesson(cell)])
    same_exercises = _unchanged_exercises(theirs, today)
    above: defaultdict[int, list[Cell]] = defaultdict(list)
    below: defaultdict[int, list[Cell]] = defaultdict(list)
    anchor = TOP  # the position in `today` of the latest partner
    for place, cell in enumerate(theirs):
        anchor = partners.get(place, anchor)
        partner = today[anchor] if place in partners else None
        result.ids[cell["id"]] = today[max(anchor, 0)]["id"]
        if partner:
            add_tags(partner, cell["metadata"].get("tags") or [])
        if not notebook_format.is_work(cell) or (partner and cell["source"] == partner["source"]):
            continue
        if not _output_holds(cell, partner, same_exercises):
            stale_outputs.clear(cell)
        if partner and _can_replace(cell, partner):
            kind, notes = _move_in(cell, partner)
            below[anchor] += notes
        else:
            kind, cells, goes_first = _beside(cell, bool(partner), known)
            side = above if partner and goes_first else below
            side[anchor] += cells
        result.counts[kind] += 1
    result.cells = below[TOP]
    for place, cell in enumerate(today):
        result.cells += [*above[place], cell, *below[place]]
    stale_outputs.clear_below_work(result.cells)
    return result


def _is_exercise(cell: Cell) -> bool:
    return notebook_format.role(cell).startswith("exercise")


def _is_replaced(theirs: list[Cell], today: list[Cell]) -> bool:
    """Whether today's lesson is a new one, with no place for any of their answers or settings."""
    old = {notebook_format.role(cell) for cell in theirs if from_a_lesson(cell)}
    exercises = {role for role in old if role.startswith("exercise")}
    answerable = exercises | (old & {"settings"})
    is_all_gone = answerable.isdisjoint(map(notebook_format.role, today))
    return is_all_gone and len(exercises) >= FEWEST_REPLACED


def _work_at_the_end(theirs: list[Cell], today: list[Cell]) -> Carried:
    """Today's cells, and then all their work as text, so that none of it runs with today's."""
    result = Carried(today, ids={cell["id"]: today[0]["id"] for cell in theirs})
    work = [cell for cell in theirs if notebook_format.is_work(cell)]
    if work:
        result.cells.append(note_cell(EARLIER))
    for cell in work:
        if cell["cell_type"] == "code":
            result.cells.append(note_cell("", cell["source"]))
            kind = "answer" if _is_exercise(cell) else "edit" if from_a_lesson(cell) else "added"
        else:
            result.cells.append(_own(cell))
            kind = "note"
        result.counts[kind] += 1
    return result


def _unchanged_exercises(theirs: list[Cell], today: list[Cell]) -> set[str]:
    """The ids of today's exercise cells whose task, starting code and code above are as before."""
    their_ids = {cell["id"] for cell in theirs}
    unchanged = set()
    for place, cell in enumerate(today):
        if cell["cell_type"] == "code" and cell["id"] not in their_ids:
            break  # it may define the numbers or the data of any exercise below
        task = today[max(place - 1, 0)]
        if _is_exercise(cell) and task["id"] in their_ids:
            unchanged.add(cell["id"])
    return unchanged


def _output_holds(cell: Cell, partner: Cell | None, same_exercises: set[str]) -> bool:
    """Whether the output of a cell with work in it is the learner's own, and is still true.

    A lesson's cell may have been edited and not run, and then its output is still the course's.
    """
    if partner and partner["id"] in same_exercises:
        return _output_text(cell) != _output_text(partner)
    return not from_a_lesson(cell) and not notebook_format.role(cell)


def _output_text(cell: Cell) -> list[str]:
    """The plain text of each output. A file may hold it as one string or as a list of lines."""
    outputs = cell.get("outputs", [])
    return [
        "".join(one.get("text") or one.get("data", {}).get("text/plain", "")) for one in outputs
    ]


def _can_replace(cell: Cell, partner: Cell) -> bool:
    """Answers and settings always replace today's cell. An edit does if that cell is unchanged."""
    is_settings = notebook_format.role(partner) == "settings"
    return _is_exercise(partner) or is_settings or partner["id"] == cell["id"]


def _move_in(cell: Cell, partner: Cell) -> tuple[str, list[Cell]]:
    """Put their text in today's cell. Returns the kind of work, and any note to go below it."""
    role, todays_text = notebook_format.role(partner), partner["source"]
    changed = partner["id"] != cell["id"]
    kept = {"id": partner["id"], "metadata": cell["metadata"] | partner["metadata"]}
    partner.clear()
    partner.update(cell | kept)
    if role == "settings":
        if changed:
            partner["source"] = with_new_settings(cell["source"], todays_text)
        return "settings", []
    if not role.startswith("exercise"):
        return "edit", []
    if changed and not all(line in cell["source"] for line in _given_lines(todays_text)):
        return "answer", [note_cell(RESTARTED, todays_text)]
    return "answer", []


def _given_lines(starting_code: str) -> list[str]:
    """The lines of an exercise that an answer keeps: all but comments and blanks to fill in."""
    lines = [line.partition("#")[0].strip() for line in starting_code.splitlines()]
    return [line for line in lines if line and "..." not in line]


def with_new_settings(theirs: str, today: str) -> str:
    """Their settings as they wrote them, then each of today's that they lack.

    >>> with_new_settings('FILE = "a.csv"', 'FILE = "b.csv"\\nGROUP = None  # new')
    'FILE = "a.csv"\\nGROUP = None  # new'
    """
    lines, result = today.splitlines(), [theirs.rstrip()]
    for statement in ast.parse(today).body:
        text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        names = cell_variables.defined(text)
        if not all(re.search(rf"^{name}\b", theirs, re.MULTILINE) for name in names):
            result.append(text)
    return "\n".join(result)


def _beside(cell: Cell, paired: bool, known: set[str]) -> tuple[str, list[Cell], bool]:
    """Work that cannot replace a cell: its kind, its cells, and whether they go above today's."""
    own = "added" if cell["cell_type"] == "code" else "note"
    if added := addition(cell):
        return own, [_own(cell | {"source": added.text})], added.at_the_top
    if from_a_lesson(cell) and not _can_run(cell, known):
        return "clash", [note_cell(STRANDED, cell["source"])], True
    if paired or (from_a_lesson(cell) and notebook_format.role(cell)):
        return "clash", [note_cell(BOTH if paired else GONE), _own(cell)], True
    return own, [_own(cell)], False


def _own(cell: Cell) -> Cell:
    """The cell as the learner's own from now on. If the update broke it, the rest still runs."""
    cell["metadata"].pop(notebook_format.KEY, None)
    if cell["cell_type"] == "code":
        add_tags(cell, [GO_ON])
    return cell | {"id": str(uuid4())}


def note_cell(text: str, code: str = "") -> Cell:
    """A Markdown cell, with any code shown below the text."""
    if code:
        fence = "```"
        while fence in code:
            fence += "`"
        text += f"\n\n{fence}python\n{code}\n{fence}"
    return {"cell_type": "markdown", "id": str(uuid4()), "metadata": {}, "source": text.lstrip()}


def _known_names(cells: list[Cell]) -> set[str]:
    """The names that a notebook of these cells can use."""
    known = {*dir(builtins), "display", "get_ipython"}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        with suppress(SyntaxError, ValueError):
            known |= cell_variables.defined(cell["source"])
    return known


def _can_run(cell: Cell, known: set[str]) -> bool:
    """False for an old lesson's code that needs variables or library names which have gone."""
    if cell["cell_type"] != "code":
        return True
    try:
        statements = ast.parse(cell["source"]).body
        imports = [one for one in statements if isinstance(one, ast.ImportFrom)]
        for statement in imports:
            if (statement.module or "").startswith("course_lib"):
                exec(ast.unparse(statement), {})
        imports_unknown_names = any(one.names[0].name == "*" for one in imports)
        return imports_unknown_names or cell_variables.needed(cell["source"]) <= known
    except ImportError:
        return False
    except (SyntaxError, ValueError):  # half typed, or with a %magic line: theirs to finish
        return True
