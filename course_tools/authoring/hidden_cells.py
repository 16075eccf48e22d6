"""Cells that only the build runs: they test a `verify` cell's claims and compute each `{{ }}`."""

import ast
import json
import re
from collections.abc import Iterator

from nbformat import NotebookNode, v4

from course_lib.lessons import QUOTED, Lesson, Part
from course_lib.lessons.blocks import Fault
from course_tools.authoring import cells

# Each statement takes the place of `pass` and prints its result, so one failure hides no other.
RESULT = "result for the build: "
GUARDED = f"""
try:
    pass
except Exception as _error:
    print({RESULT!r} + __import__("json").dumps([False, repr(_error)]))
else:
    print({RESULT!r} + __import__("json").dumps([True, _value]))
"""


def cell_for(lesson: Lesson, place: int, part: Part) -> NotebookNode | None:
    """The hidden cell for the part at this place, if it needs one. It sets no lesson variable."""
    if part.kind == "verify":
        statements = ast.parse(part.text).body
    elif part.kind == "prose":
        statements = [_formatting(field) for field in QUOTED.findall(part.text)]
    else:
        statements = []
    if not statements:
        return None
    code = "\n".join(["_value = None", *map(_guarded, statements)])
    if lesson.is_lab:  # it sees the earlier steps solved
        call = f"run_solved({lesson.number!r}, {place}, {code!r})"
        source = f"from course_lib.practice.labs.reference_run import run_solved\n{call}"
    else:
        source = f"exec({code!r}, dict(globals()))"
    return v4.new_code_cell(source, metadata={"tags": ["raises-exception"]})  # the run goes on


def _formatting(field: str) -> ast.stmt:
    """A statement that sets `_value` to the field's text, or raises if it is not valid Python."""
    try:
        return ast.parse(f'_value = f"""{{{field}}}"""').body[0]
    except SyntaxError as error:
        return ast.parse(f"raise SyntaxError({error.msg!r})").body[0]


def _guarded(statement: ast.stmt) -> str:
    guard = ast.parse(GUARDED).body[0]
    assert isinstance(guard, ast.Try)
    guard.body = [statement]
    return ast.unparse(guard)


def apply_results(part: Part, shown: list[NotebookNode], hidden: NotebookNode) -> list[Fault]:
    """Put the values from a hidden cell that has run into the text. Returns what went wrong."""
    for output in hidden.outputs:
        if output.output_type == "error":
            return [Fault(part.line, f"Computing this raises {output.ename}: {output.evalue}")]
    printed = "".join(output.get("text", "") for output in hidden.outputs)
    results = [json.loads(found) for found in re.findall(f"{RESULT}(.*)", printed)]
    if part.kind == "verify":
        return list(_failed_claims(part, results))
    shown[0].source = cells.with_values(part.text, (_typeset(value) for _, value in results))
    return list(_faulty_values(part, results))


def _failed_claims(part: Part, results: list[tuple[bool, str]]) -> Iterator[Fault]:
    for statement, (held, error) in zip(ast.parse(part.text).body, results, strict=True):
        if not held:
            claim = ast.get_source_segment(part.text, statement)
            yield Fault(part.line + statement.lineno, f"This claim fails with {error}: {claim}")


def _faulty_values(part: Part, results: list[tuple[bool, str]]) -> Iterator[Fault]:
    fields = [(block, found[0]) for block in part.blocks for found in QUOTED.finditer(block.text)]
    for (block, field), (computed, value) in zip(fields, results, strict=True):
        if not computed:
            yield Fault(block.line, f"{field} raises {value}.")
        elif re.search(r"\.\d{13}", value):
            yield Fault(block.line, f"{field} gives {value}. Round it, as in {{{{ slope:.2f }}}}.")


def _typeset(value: str) -> str:
    value = re.sub(r"^-(?=[0.]+$)", "", value)  # -0.00 is 0.00
    return re.sub(r"^-(?=\d)", "−", value)
