"""A function as its author wrote it: a tree of its source, from which edited copies are made."""

import ast
import linecache
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy, deepcopy
from itertools import repeat
from types import CodeType, FunctionType
from typing import Any, TypeAlias

import numpy as np

from course_lib.practice import compiled
from course_lib.practice.slips import limits

MOST_NODES = 3000  # about 300 lines of code; a longer answer is not searched

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
Changes: TypeAlias = Mapping[ast.AST, ast.AST]  # a node of the tree, and what takes its place
Watcher: TypeAlias = Callable[[int, Any], Any]

COMPUTED = ast.BinOp | ast.UnaryOp | ast.Call | ast.Compare | ast.Subscript
ANYWHERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def definition(function: Any) -> Definition | None:
    """The tree of a function's `def` or `lambda`, with the line numbers of its cell or file."""
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, Definition):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            if first == code.co_firstlineno and _same(_compiled(_copied(node, {})), code):
                return node
    return None


def _same(one: CodeType, other: CodeType) -> bool:
    """Whether they use the same names. A file may have changed, or hold two lambdas on a line."""

    def names(code: CodeType) -> set[str]:
        return {*code.co_names, *code.co_varnames, *code.co_freevars, *code.co_cellvars}

    return names(one) - {"_rounds", "_bounded", "_fitted"} == names(other)


def _call(name: str, *arguments: Any) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load(), **ANYWHERE), list(arguments), [], **ANYWHERE)


def _copied(node: Any, changes: Changes, watched: list[ast.AST] | None = None) -> Any:
    """A copy of a tree with the changes made, which keeps within the `limits`.

    With `watched`, each computed value passes through `_watch`, and its node joins that list.
    """
    if isinstance(node, list):
        return [_copied(item, changes, watched) for item in node]
    if not isinstance(node, ast.AST) or not (node._fields or node._attributes):
        return node
    if node in changes:  # what takes a node's place may contain that node
        others = {old: new for old, new in changes.items() if old is not node}
        return _copied(changes[node], others, watched)
    fields = {name: _copied(value, changes, watched) for name, value in ast.iter_fields(node)}
    new: Any = type(node)(**fields, **(ANYWHERE if node._attributes else {}))
    if watched is not None and isinstance(new, COMPUTED) and is_read(new):
        watched.append(node)
        return _call("_watch", ast.Constant(len(watched), **ANYWHERE), _limited(new))
    return _limited(new)


def _bounded(node: Any) -> Any:
    harmless = isinstance(node, ast.Constant | ast.Starred)
    return node if harmless else _call("_bounded", node)


def _limited(node: Any) -> Any:
    """The node, made to count a loop's rounds and to look at each value that could grow."""
    match node:
        case ast.For() | ast.comprehension():
            node.iter = _call("_rounds", node.iter)
        case ast.While():
            node.body = [ast.Expr(_call("_rounds"), **ANYWHERE), *node.body]
        case ast.Call():
            node.args = list(map(_bounded, node.args))
            if getattr(node.func, "attr", "") in limits.FITTERS:
                node.args.insert(0, node.func)
                node.func = ast.Name("_fitted", ast.Load(), **ANYWHERE)
        case ast.BinOp(op=ast.Add() | ast.Mult() | ast.Pow()):
            node.left, node.right = _bounded(node.left), _bounded(node.right)
        case ast.AugAssign():
            target = copy(node.target)
            target.ctx = ast.Load()
            node.value = _bounded(node.value)
            looked = ast.Expr(_bounded(target), **ANYWHERE)
            return ast.If(ast.Constant(True, **ANYWHERE), [looked, node], [], **ANYWHERE)
    return node


def _compiled(node: Definition) -> CodeType:
    statement = node if isinstance(node, ast.FunctionDef) else ast.Expr(node, **ANYWHERE)
    module = compile(ast.Module([statement], []), "<edited>", "exec", dont_inherit=True)
    return [one for one in module.co_consts if isinstance(one, CodeType)][-1]


class Written:
    """A function and the helpers that it calls from the same cell or file."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.trees: dict[FunctionType, Definition] = {}
        self.outside: dict[str, Any] = {}
        self.rounds, self.most_rounds = 0, 0
        waiting = [function]
        for one in waiting:
            if (tree := definition(one)) is not None:
                self.trees[one] = tree
                self.outside |= (read := compiled.outside_names(one))
                waiting += [it for it in read.values() if self._beside(it) and it not in waiting]
        if not self.trees or sum(1 for _ in self.nodes()) > MOST_NODES:
            raise LookupError("The function has no source that can be searched.")
        self.lines = linecache.getlines(function.__code__.co_filename)
        # Hundreds of copies will run, and none may alter the notebook's own lists and arrays.
        data = list | dict | set | np.ndarray
        self.outside |= {k: deepcopy(v) for k, v in self.outside.items() if isinstance(v, data)}
        self._unchanged = {one: _compiled(_copied(tree, {})) for one, tree in self.trees.items()}
        self._owner = {node: one for one, tree in self.trees.items() for node in ast.walk(tree)}

    def _beside(self, other: Any) -> bool:
        file = self.function.__code__.co_filename
        return isinstance(other, FunctionType) and other.__code__.co_filename == file

    def nodes(self) -> Iterator[ast.AST]:
        return (node for tree in self.trees.values() for node in ast.walk(tree))

    def _count(self, items: Iterable[Any] | None = None) -> Any:
        """Count one round of a `while`, or each round of a `for` over these items."""
        if items is not None:
            return (item for item, _ in zip(items, map(self._count, repeat(None)), strict=False))
        self.rounds += 1
        if self.rounds > self.most_rounds:
            raise limits.Runaway
        return None

    def edited(self, changes: Changes, watcher: Watcher | None = None) -> FunctionType:
        """A copy to run. `watcher(place, value)` sees and returns each value that it computes."""
        names = self.outside | {"_np": np, "_rounds": self._count, "_watch": watcher}
        names |= {"_bounded": limits.bounded, "_fitted": limits.fitted}
        watched: list[ast.AST] | None = [] if watcher else None
        touched = {self._owner[node] for node in changes}
        copies = {}
        for one, tree in self.trees.items():
            fresh = watcher or one in touched
            code = _compiled(_copied(tree, changes, watched)) if fresh else self._unchanged[one]
            copies[one] = FunctionType(code, names, None, one.__defaults__)
            copies[one].__kwdefaults__ = one.__kwdefaults__
        names |= {k: copies.get(v, v) for k, v in self.outside.items() if self._beside(v)}
        return copies[self.function]

    def text(self, node: Any) -> str:
        """A node in the learner's own spelling, as far as the end of its first line."""
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return self.lines[node.lineno - 1].encode()[node.col_offset : end].decode().strip()

    def underlined(self, node: Any) -> str:
        """The node's line, with marks below the node."""
        line = self.lines[node.lineno - 1]
        label, before = f"line {node.lineno}: ", line.encode()[: node.col_offset].decode().lstrip()
        marks = " " * len(label + before) + "^" * len(self.text(node))
        return f"{label}{line.strip()}"[:200] + f"\n{marks[:200]}"
