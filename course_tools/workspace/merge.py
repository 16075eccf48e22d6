"""Carry a learner's work from their notebook into today's lesson. No file is touched here.

A cell whose id still matches its text is the course's, and today's lesson replaces it. Every other
cell holds work, and is kept: in the place of today's cell where that is safe, or else beside it.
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
from course_tools.workspace.cell_matching import addition, from_a_lesson, pair

GO_ON = "raises-exception"  # Jupyter's tag for a cell whose error does not stop Run All
KEPT = "**Kept from before the update.**"
BOTH = f"{KEPT} You and the course both changed this cell. Yours comes first, then today's."
GONE = f"{KEPT} You changed the next cell, which today's lesson no longer has."
STRANDED = f"{KEPT} You changed this code, but it uses names that today's lesson does not define."
RESTARTED = (
    "**This exercise has changed.** Your answer is above. The exercise now starts like this:"
)


@dataclass
class Carried:
    """Today's cells with the work in them, a count of each kind of work, and where old ids lead."""

    cells: list[Cell] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    ids: dict[str, str] = field(default_factory=dict)


def carry(theirs: list[Cell], today: list[Cell]) -> Carried:
    """Today's cells, with every answer, note, added cell and edit from `theirs`."""
    theirs, today = deepcopy((theirs, today))
    partners, result = pair(theirs, today), Carried()
    known = _known_names(today + [cell for cell in theirs if not from_a_lesson(cell)])
    before: defaultdict[int, list[Cell]] = defaultdict(list)
    after: defaultdict[int, list[Cell]] = defaultdict(list)
    anchor = -1  # today's place of the nearest cell, from this one upwards, that has one
    for place, cell in enumerate(theirs):
        anchor = partners.get(place, anchor)
        new = today[anchor] if place in partners else None
        result.ids[cell["id"]] = today[max(anchor, 0)]["id"]
        if new:
            add_tags(new, cell["metadata"].get("tags") or [])
        if not notebook_format.is_work(cell) or (new and cell["source"] == new["source"]):
            continue
        if new and (
            new["id"] == cell["id"]
            or notebook_format.role(new).startswith(("exercise", "settings"))
        ):
            kind, notes = _move_in(cell, new)
            after[anchor] += notes
        else:
            kind, cells, first = _beside(cell, bool(new), known)
            (before if new and first else after)[anchor] += cells
        result.counts[kind] += 1
    result.cells = after[-1] + [
        cell for place, own in enumerate(today) for cell in [*before[place], own, *after[place]]
    ]
    return result


def _move_in(cell: Cell, new: Cell) -> tuple[str, list[Cell]]:
    """Put their text in today's cell. Returns the kind of work, and any note to go below it."""
    role, given, changed = notebook_format.role(new), new["source"], new["id"] != cell["id"]
    kept = {"id": new["id"], "metadata": cell["metadata"] | new["metadata"]}
    new.clear()
    new.update(cell | kept)
    if role == "settings":
        new["source"] = _with_new_settings(cell["source"], given) if changed else cell["source"]
        return "settings", []
    if not role.startswith("exercise"):
        return "edit", []
    frame = re.findall(r"^(?:def |from |import |check\().*", given, re.MULTILINE)
    if changed and not all(line in cell["source"] for line in frame):
        return "answer", [_note(RESTARTED, given)]
    return "answer", []


def _with_new_settings(theirs: str, today: str) -> str:
    """Their settings as they wrote them, then each of today's that they lack.

    >>> _with_new_settings('FILE = "a.csv"', 'FILE = "b.csv"\\nGROUP = None  # new')
    'FILE = "a.csv"\\nGROUP = None  # new'
    """
    lines, result = today.splitlines(), [theirs.rstrip()]
    for statement in ast.parse(today).body:
        text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        if any(
            not re.search(rf"^{name}\b", theirs, re.MULTILINE)
            for name in cell_variables.defined(text)
        ):
            result.append(text)
    return "\n".join(result)


def _beside(cell: Cell, paired: bool, known: set[str]) -> tuple[str, list[Cell], bool]:
    """Work that cannot replace a cell: its kind, its cells, and whether they go above today's."""
    own = "added" if cell["cell_type"] == "code" else "note"
    if added := addition(cell):
        return own, [_own(cell | {"source": added[0]})], added[1]
    if from_a_lesson(cell) and not _can_run(cell, known):
        return "clash", [_note(STRANDED, cell["source"])], True
    if paired or (from_a_lesson(cell) and notebook_format.given_role(cell)):
        return "clash", [_note(BOTH if paired else GONE), _own(cell)], True
    return own, [_own(cell)], False


def _own(cell: Cell) -> Cell:
    """The cell as the learner's own from now on. If the update broke it, the rest still runs."""
    cell["metadata"].pop(notebook_format.KEY, None)
    if cell["cell_type"] == "code":
        add_tags(cell, [GO_ON])
    return cell | {"id": str(uuid4())}


def _note(text: str, code: str = "") -> Cell:
    if code:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        text += f"\n\n{fence}python\n{code}\n{fence}"
    return {"cell_type": "markdown", "id": str(uuid4()), "metadata": {}, "source": text}


def _known_names(cells: list[Cell]) -> set[str]:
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
        for line in ast.parse(cell["source"]).body:
            if isinstance(line, ast.ImportFrom) and (line.module or "").startswith("course_lib"):
                exec(ast.unparse(line), {})
        return cell_variables.needed(cell["source"]) <= known
    except ImportError:
        return False
    except (SyntaxError, ValueError):  # half typed, or with a %magic line: theirs to finish
        return True
