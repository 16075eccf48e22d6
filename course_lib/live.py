"""`catch_up` and `fill`, which an instructor calls on the live edition's slides."""

import ast
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from numbers import Number
from typing import Any

import matplotlib
from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from course_lib.common.figures import figures_closed
from course_lib.common.wording import listed
from course_lib.lessons import Part, cell_variables, lesson
from course_lib.plots.picture import Picture
from course_lib.practice import catalogue
from course_lib.practice import display as looks

FILL = re.compile(r"""\s*(fill\((["'])\w+\2\))""")
SLIDE_SHAPE = 2.4  # the width of the room for a picture, over its height


@dataclass
class _OpenLesson:
    """The lesson that `catch_up` last opened."""

    parts: list[Part] = field(default_factory=list)
    code: list[str] = field(default_factory=list)  # of each part, with its exercise solved
    shared: set[str] = field(default_factory=set)  # names that one cell sets and another reads
    values: dict[str, Any] = field(default_factory=dict)  # as the lesson's own code made them
    picture: Picture | None = None  # the latest that was shown

    def load(self, parts: list[Part]) -> None:
        self.parts, self.values = parts, {}
        self.code = [catalogue.solved_code(part) for part in parts]
        times_set = Counter(name for code in self.code for name in cell_variables.defined(code))
        read = set().union(*map(cell_variables.needed, self.code))
        self.shared = {name for name in read if times_set[name] == 1}


_open = _OpenLesson()


def catch_up(number: str, section: str) -> None:
    """Quietly define whatever this section of a lesson needs and the notebook still lacks.

    What you have defined is kept. The section's own results are defined too, so its ready-made
    cells run even if you skip the typing. From now on, pictures have a slide's shape.
    """
    parts = lesson(number).parts()
    last = _find(section, {part.section: i for i, part in enumerate(parts)}, "section")
    shell = _shell()
    _set_up(shell)
    if parts != _open.parts:
        _open.load(parts)
    while last > 0 and not _is_needed_later(last):
        last -= 1  # such a cell may write files
    for code in _open.code[: last + 1]:
        try:
            _supply(code, shell.user_ns)
        except Exception as error:
            _say(_failure(code, error))
            return
        _restore_shared_names()


def fill(name: str) -> Any:
    """Replace this cell with the finished code or the solved exercise of that name, and run it.

    Whatever else the cell holds is not run, so it may be half typed.
    """
    if not _open.parts:
        raise ValueError("Run the catch_up cell at the top of this section first.")
    cells = {
        part.typed or part.text: (part, code)
        for part, code in zip(_open.parts, _open.code, strict=True)
        if part.typed or part.kind == "exercise"
    }
    part, code = _find(name, cells, "cell")
    if not part.typed:
        code += f"\n\n{catalogue.find('exercises', name).check_call}"
    _shell().set_next_input(code, replace=True)
    return _run(code, _shell().user_ns)


def again() -> Picture | None:
    """The latest picture that the notebook showed, for a slide that asks about it."""
    return _open.picture


def _is_needed_later(place: int) -> bool:
    """Whether the part at this place is typed live, or sets a name that another cell reads."""
    names = cell_variables.defined(_open.code[place])
    return bool(_open.parts[place].typed or names & _open.shared)


def _shell() -> Any:
    if (shell := get_ipython()) is None:
        raise ValueError(
            "catch_up and fill work in a notebook. Open the live edition in JupyterLab."
        )
    return shell


def _set_up(shell: Any) -> None:
    if _only_fill not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_only_fill)
        shell.events.register("post_run_cell", lambda _: _restore_shared_names())
        shell.display_formatter.mimebundle_formatter.for_type(Picture, _widened)
        shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")
        matplotlib.rcParams["figure.figsize"] = (SLIDE_SHAPE * 2.6, 2.6)


def _only_fill(lines: list[str]) -> list[str]:
    """A cell with a line that starts with a call of `fill` runs as that call alone."""
    calls = [call[1] + "\n" for line in lines if (call := FILL.match(line))]
    return calls[:1] if calls and _shell().user_ns.get("fill") is fill else lines


def _widened(picture: Picture) -> dict[str, Any]:
    """The picture at a size that fills a slide when magnified, letters and all."""
    _open.picture = picture
    width, height = picture.size
    height = min(height, max(3.0, 0.85 * height))
    size = (max(SLIDE_SHAPE * height, 0.88 * width), height)
    return replace(picture, size=size)._repr_mimebundle_()


def _supply(code: str, variables: dict[str, Any]) -> None:
    """Run the code if it defines a name that is missing or still `...`, and keep the others."""
    wanted = cell_variables.defined(code)
    yours = {name: variables[name] for name in wanted if variables.get(name, ...) is not ...}
    if len(yours) < len(wanted):
        try:
            with capture_output(), figures_closed():
                _run(code, variables)
        finally:
            variables.update(yours)


def _restore_shared_names() -> None:
    """Restore the lesson's value of each shared name that is `...` or is of the wrong kind."""
    variables = _shell().user_ns
    if variables.get("fill") is not fill:  # this is no longer the live edition
        return
    for name in sorted(_open.shared & _open.values.keys() & variables.keys()):
        yours, ours = variables[name], _open.values[name]
        if yours is ...:
            variables[name] = ours
        elif _kind(yours) != _kind(ours):
            variables[name], variables[f"my_{name}"] = ours, yours
            _say(
                f"Later cells need `{name}` to be {_described(ours)}, so it is the lesson's again. "
                f"Yours, which is {_described(yours)}, is now `my_{name}`."
            )


def _kind(value: Any) -> str:
    """A value's broad kind, or "". Finer kinds need not match: a list can serve as an array."""
    if isinstance(value, Number) or getattr(value, "shape", None) == ():
        return "a number"
    if hasattr(value, "predict"):
        return "a model"
    return "a function" if callable(value) else ""


def _described(value: Any) -> str:
    return _kind(value) or f"of type `{type(value).__name__}`"


def _failure(code: str, error: Exception) -> str:
    """Advice for the lesson's code that failed, naming the instructor's values that it used."""
    variables = _shell().user_ns
    sources = {
        name: one for one in _open.code for name in cell_variables.defined(one, imports=False)
    }
    used = sorted(cell_variables.needed(code) & sources.keys())
    for name in used:  # and whatever those were made from, in turn
        used += sorted(cell_variables.needed(sources[name]) & sources.keys() - set(used))
    yours = [name for name in used if variables.get(name) is not _open.values.get(name)]
    said = f"The lesson's code stopped at {looks.code(f'{type(error).__name__}: {error}')}."
    if not yours:
        return f"{said} Restart the kernel, and run this cell again."
    return (
        f"{said} It uses your {listed(f'`{name}`' for name in yours)}. For the lesson's own, "
        f"run `del {', '.join(yours)}` and then this cell again."
    )


def _say(text: str) -> None:
    display(looks.Note(text, looks.box(looks.html(text), looks.AMBER)))


def _find(name: str, known: dict[str, Any], what: str) -> Any:
    if name not in known:
        nearest = get_close_matches(str(name), known, n=1, cutoff=0)
        advice = f" Did you mean {nearest[0]!r}?" if nearest else ""
        raise ValueError(f"This lesson has no {what} called {name!r}.{advice}")
    return known[name]


def _run(code: str, variables: dict[str, Any]) -> Any:
    """Run code as a cell does, returning the value of a last line that is an expression."""
    module = ast.parse(code)
    last = module.body[-1]
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, "<lesson>", "exec"), variables)
    _open.values |= {
        name: variables[name] for name in cell_variables.defined(code) & variables.keys()
    }
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), variables)
    return None
