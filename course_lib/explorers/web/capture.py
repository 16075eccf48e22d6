"""Run a lesson while the site is built, to record how it calls each explorer (its scene)."""

import ast
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from typing import Any

from course_lib import explorers
from course_lib.explorers.web.scenes import write


def shows_explorer(cell: Mapping[str, Any]) -> bool:
    """Whether a cell of a built notebook ends in an explorer."""
    results = (out for out in cell.get("outputs", []) if out["output_type"] == "execute_result")
    return any("".join(out["data"]["text/plain"]).startswith("Explorer: ") for out in results)


def scenes(cells: Sequence[Mapping[str, Any]]) -> dict[int, str]:
    """The scenes of a built notebook's cells, by position. The code runs in another process."""
    code = ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    if not (wanted := [place for place, cell in enumerate(cells) if shows_explorer(cell)]):
        return {}
    env = os.environ | {"COURSE_PROGRESS": "off", "MPLBACKEND": "agg"}
    with tempfile.TemporaryDirectory() as folder:
        command, job = [sys.executable, "-m", __name__], json.dumps([code, wanted]).encode()
        done = subprocess.run(command, input=job, capture_output=True, cwd=folder, env=env)
    if done.returncode:
        raise ValueError(f"An explorer's cell failed:\n{done.stderr.decode(errors='replace')}")
    return dict(zip(wanted, json.loads(done.stdout), strict=True))


def _capture(code: list[str], wanted: list[int]) -> list[str]:
    calls, found, sources = {}, [], {}
    namespace: dict[str, Any] = {"__name__": "lesson", "explorers": explorers}

    def call_and_record(name: str, explorer: Any, /, *args: Any, **kwargs: Any) -> Any:
        if hasattr(explorer, "complete"):  # the page could not load the example data
            call = explorer.complete(*args, **kwargs)
            args, kwargs = call.args, call.kwargs
        calls[ex := explorer(*args, **kwargs)] = name, args, kwargs
        return ex

    def run(statements: list[ast.stmt]) -> None:
        exec(compile(ast.Module(statements, []), "<lesson>", "exec"), namespace)
        sources.update(
            {s.name: ast.unparse(s) for s in statements if isinstance(s, ast.FunctionDef)}
        )

    for name in explorers.NAMES:
        setattr(explorers, name, partial(call_and_record, name, getattr(explorers, name)))
    waiting: list[ast.stmt] = []
    for place, source in enumerate(code[: wanted[-1] + 1]):
        with suppress(SyntaxError):  # such as a request for help, with `?`
            waiting += (tree := ast.parse(source)).body
        if place in wanted:
            if {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} != {"explorers"}:
                run(waiting[:-1])
                waiting = []
            ex = eval(ast.unparse(tree.body[-1]), namespace)
            found.append(write(*calls[ex], ex.moves, sources))
    return found


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        captured = _capture(*json.load(sys.stdin))
    print(json.dumps(captured))
