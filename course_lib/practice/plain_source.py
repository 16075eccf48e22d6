"""Rewrites an author's annotated function as the plain Python that a learner sees."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any


def plain(function: Callable[..., Any], name: str = "") -> str:
    """The source of a function with its comments, but no decorators or annotations."""
    text = textwrap.dedent(inspect.getsource(function))
    lines = text.splitlines()
    tree = ast.parse(text)
    top = tree.body[0]
    assert isinstance(top, ast.FunctionDef)
    top.name = name or top.name
    annotated = [n for n in ast.walk(top) if isinstance(n, ast.FunctionDef | ast.AnnAssign)]
    for node in sorted(annotated, key=lambda node: -node.lineno):
        row, indent = node.lineno - 1, " " * node.col_offset
        if isinstance(node, ast.AnnAssign):
            rest = lines[row][node.annotation.end_col_offset :]
            lines[row] = indent + ast.unparse(node.target) + rest
        elif node.returns:
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = f"{indent}def {node.name}({ast.unparse(node.args)}):"
            lines[row : node.returns.end_lineno] = [header]
    return re.sub(r" *# (type:|noqa).*", "", "\n".join(lines[top.lineno - 1 :]))


def split(source: str) -> tuple[str, str]:
    """A plain function's `def` line with its docstring, and the body below them."""
    node = ast.parse(source).body[0]
    assert isinstance(node, ast.FunctionDef)
    end = node.body[0].end_lineno if ast.get_docstring(node) else 1
    lines = source.splitlines()
    return "\n".join(lines[:end]), "\n".join(lines[end:])
