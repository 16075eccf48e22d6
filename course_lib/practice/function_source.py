"""Reads a function's source as a syntax tree: its lines, and the names that it uses.

A function whose source is not available, such as a built-in one, has no tree and no nodes.
"""

import ast
import linecache
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeAlias

Definition: TypeAlias = ast.FunctionDef | ast.Lambda


class Quote(NamedTuple):
    """A line of the learner's cell or file: its number, and how a message shows it."""

    line: int | None
    text: str


def quote_line(code: CodeType, number: int | None) -> Quote:
    text = linecache.getline(code.co_filename, number or 0).strip()[:200]
    return Quote(number, f"line {number}: {text}" if text else f"line {number}")


def quote_node(function: Any, node: Any) -> Quote:
    return quote_line(function.__code__, node.lineno)


def quote_name(function: Any, name: str) -> Quote:
    """The first line on which a function reads a name."""
    return quote_node(function, next(n for n in reads(definition(function)) if n.id == name))


def definition(function: Any) -> Definition | None:
    """The tree of a function's `def` or `lambda`, with the line numbers of its cell or file.

    The tree is shared between callers, so it must not be changed.
    """
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    return _find_definition(code, "".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=256)
def _find_definition(code: CodeType, source: str) -> Definition | None:
    try:
        found = [node for node in _definitions(source) if _is_source_of(node, code)]
    except (SyntaxError, ValueError):
        return None
    return found[0] if len(found) == 1 else None


def _is_source_of(tree: Definition, code: CodeType) -> bool:
    """The line alone does not settle this: it may hold two functions, or the file have changed."""
    first_line = min(part.lineno for part in [tree, *getattr(tree, "decorator_list", [])])
    if first_line != code.co_firstlineno:
        return False
    compiled = compile_function(tree)
    same_heading = (compiled.co_name, compiled.co_argcount) == (code.co_name, code.co_argcount)
    return same_heading and _names(compiled) == _names(code)


@lru_cache(maxsize=32)
def _definitions(source: str) -> list[Definition]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, Definition)]


def _names(code: CodeType) -> set[str]:
    """Every name in a function and in the functions inside it."""
    own = {*code.co_names, *code.co_varnames, *code.co_freevars, *code.co_cellvars}
    return own.union(*(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def compile_function(tree: Definition) -> CodeType:
    """The code of a function. Nothing is run: not its decorators, nor its default arguments."""
    statement = (
        tree if isinstance(tree, ast.FunctionDef) else ast.copy_location(ast.Expr(tree), tree)
    )
    module = compile(ast.Module([statement], []), "<edited>", "exec", dont_inherit=True)
    return [one for one in module.co_consts if isinstance(one, CodeType)][-1]


def _body(tree: Definition) -> list[Any]:
    return tree.body if isinstance(tree.body, list) else [tree.body]


def body_nodes(tree: Definition | None) -> list[Any]:
    """The nodes of a function's body, in the order of their lines."""
    if tree is None:
        return []
    nodes: list[Any] = [node for part in _body(tree) for node in ast.walk(part)]
    return sorted((n for n in nodes if hasattr(n, "lineno")), key=lambda node: node.lineno)


def has_same_body(function: Any, tree: ast.FunctionDef) -> bool:
    """Whether a function has this tree's statements, whatever its comments and docstring."""

    def statements(one: ast.FunctionDef) -> list[str]:
        start = 0 if ast.get_docstring(one) is None else 1
        return [ast.dump(statement) for statement in one.body[start:]]

    own = definition(function)
    return isinstance(own, ast.FunctionDef) and statements(own) == statements(tree)


def parameters(tree: Definition | None) -> list[str]:
    """The names of the arguments that can be given by position."""
    return [one.arg for one in tree.args.posonlyargs + tree.args.args] if tree else []


def _names_used_as(context: type, tree: Definition | None) -> list[ast.Name]:
    return [n for n in body_nodes(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, context)]


def reads(tree: Definition | None) -> list[ast.Name]:
    """Each place where a function reads a name."""
    return _names_used_as(ast.Load, tree)


def assignments(tree: Definition | None) -> list[ast.Name]:
    """Each place where a function gives a name a value."""
    return _names_used_as(ast.Store, tree)


def own_variables(tree: Definition) -> list[str]:
    """The names of a function's arguments, and of the variables that it sets."""
    arguments = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    return list(dict.fromkeys(arguments + [node.id for node in assignments(tree)]))


def unread_parameters(tree: Definition | None) -> list[str]:
    nodes = body_nodes(tree)
    updated = {ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    read = updated | {node.id for node in reads(tree)}
    return [name for name in parameters(tree) if name not in read]


def outside_names(tree: Definition | None) -> list[str]:
    """The names that a function reads but does not set: the notebook's, and Python's own."""
    if tree is None:
        return []
    own = set(own_variables(tree))
    for node in body_nodes(tree):
        if isinstance(node, ast.alias):
            own.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ExceptHandler) and node.name:
            own.add(node.name)
    return list(dict.fromkeys(node.id for node in reads(tree) if node.id not in own))


def outside_values(function: Any) -> dict[str, Any]:
    """What a function reads from the notebook, or from a function around it, by name."""
    names = outside_names(definition(function))
    if not names:
        return {}
    visible = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the function around it has not set this variable yet
            visible[name] = cell.cell_contents
    return {name: visible[name] for name in names if name in visible}
