"""Two calls for an instructor who is typing in front of a class, in the live edition."""

import ast
from difflib import get_close_matches
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.utils.capture import capture_output

from course_lib.common.figures import figures_closed
from course_lib.lessons import Part, lesson, names
from course_lib.practice import catalogue

_parts: list[Part] = []  # of the lesson that `catch_up` last opened


def catch_up(number: str, section: str) -> None:
    """Quietly define whatever this section of a lesson needs and the notebook still lacks.

    Nothing that you have defined is replaced. The section's own results are defined too, so its
    ready-made cells run even if you skip the typing.
    """
    _parts[:] = lesson(number).parts()
    last = _find(section, {part.section: i for i, part in enumerate(_parts)}, "section")
    variables = _shell().user_ns
    for part in _parts[: last + 1]:
        code = _code(part)
        wanted = names.defined(code)
        yours = {name: variables[name] for name in wanted if variables.get(name, ...) is not ...}
        if len(yours) < len(wanted):
            try:
                with capture_output(), figures_closed():
                    _run(code, variables)
            finally:
                variables.update(yours)


def fill(name: str) -> Any:
    """Replace this cell with the finished code or the solved exercise of that name, and run it."""
    if not _parts:
        raise ValueError("Run the catch_up cell at the top of this section first.")
    cells = {part.typed: part.text for part in _parts if part.typed}
    for part in _parts:
        if part.kind == "exercise":
            cells[part.text] = (
                f"{_code(part)}\n\n\n{catalogue.find('exercises', part.text).check_call}"
            )
    code = _find(name, cells, "cell")
    _shell().set_next_input(code, replace=True)
    return _run(code, _shell().user_ns)


def _shell() -> Any:
    if (shell := get_ipython()) is None:
        raise ValueError(
            "catch_up and fill work in a notebook. Open the live edition in JupyterLab."
        )
    return shell


def _find(name: str, known: dict[str, Any], what: str) -> Any:
    if name not in known:
        nearest = get_close_matches(str(name), known, n=1, cutoff=0)
        advice = f" Did you mean {nearest[0]!r}?" if nearest else ""
        raise ValueError(f"This lesson has no {what} called {name!r}.{advice}")
    return known[name]


def _code(part: Part) -> str:
    if part.kind == "exercise":
        return catalogue.find("exercises", part.text).solution.strip()
    return part.text if part.kind == "code" else ""


def _run(code: str, variables: dict[str, Any]) -> Any:
    """Run code as a cell does, returning the value of a last line that is an expression."""
    module = ast.parse(code)
    last = module.body[-1]
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, "<lesson>", "exec"), variables)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), variables)
    return None
