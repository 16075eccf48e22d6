"""Makes edited copies of a function. This is the only place where a learner's code is edited.

A copy shares nothing with the notebook. It is compiled from the source, with copies of its helpers
and of the data that they read. A function that `purity` does not allow is never copied.
"""

import ast
import builtins
import linecache
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any, TypeAlias

import numpy as np

from course_lib.practice import function_source
from course_lib.practice.function_source import Definition, compile_function
from course_lib.practice.slips import limits, purity
from course_lib.practice.slips.limits import ANYWHERE, RoundCounter

MOST_NODES = 3000  # about 300 lines of code; a longer answer is not edited

Changes: TypeAlias = Mapping[ast.AST, ast.AST]  # a node of the tree, and what takes its place
Watcher: TypeAlias = Callable[[int, Any], Any]

COMPUTED = ast.BinOp | ast.UnaryOp | ast.Call | ast.Compare | ast.Subscript
# NumPy imports parts of itself on first use, through its caller's `__import__`.
BUILTINS = purity.BUILTINS | {"__import__": builtins.__import__}
INVALID = (SyntaxError, TypeError, ValueError)  # raised by an edit that is not valid Python


class NotEditable(Exception):
    """The function has no source, is too long, or might have an effect outside itself."""


def is_read(node: ast.AST) -> bool:
    """Whether an expression is read, and not assigned to or deleted."""
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


@dataclass
class _Part:
    """The function, or one of the helpers that it reaches."""

    tree: Definition
    outside: dict[str, Any]
    _untouched: dict[tuple[ast.AST, bool], Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.parents: dict[ast.AST, ast.AST | None] = {self.tree: None}
        for node in ast.walk(self.tree):
            self.parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
        self.unedited = self._compiled({}, watched=False)

    def code(self, changes: Changes, watched: bool) -> CodeType:
        if watched or not self.parents.keys().isdisjoint(changes):
            return self._compiled(changes, watched)
        return self.unedited

    def _with_ancestors(self, nodes: Iterable[ast.AST | None]) -> set[ast.AST]:
        found = set()
        for node in nodes:
            while node is not None:
                found.add(node)
                node = self.parents.get(node)
        return found

    def _compiled(self, changes: Changes, watched: bool) -> CodeType:
        """The code with the changes made, rewritten to keep within the `limits`.

        If `watched`, each computed value passes through `_watch`. A search makes thousands of
        copies, so the branches of the tree that no change touches are rewritten only once.
        """
        touched = self._with_ancestors(changes)

        def rewritten(node: Any, changes: Changes) -> Any:
            if isinstance(node, list):
                return [rewritten(item, changes) for item in node]
            if not isinstance(node, ast.AST) or not (node._fields or node._attributes):
                return node
            if node in changes:  # what takes a node's place may contain that node
                others = {old: new for old, new in changes.items() if old is not node}
                return rewritten(changes[node], others)
            if node in touched or node not in self.parents:
                return rebuilt(node, changes)
            if (node, watched) not in self._untouched:
                self._untouched[node, watched] = rebuilt(node, {})
            return self._untouched[node, watched]

        def rebuilt(node: ast.AST, changes: Changes) -> Any:
            fields = {name: rewritten(value, changes) for name, value in ast.iter_fields(node)}
            new: Any = type(node)(**fields, **(ANYWHERE if node._attributes else {}))
            if watched and isinstance(new, COMPUTED) and is_read(new):
                place = ast.Constant(id(node), **ANYWHERE)
                return limits.call_node("_watch", place, limits.with_limits(new))
            return limits.with_limits(new)

        return compile_function(rewritten(self.tree, changes))


def _read_part(function: Any) -> _Part:
    tree = function_source.definition(function)
    if tree is None or not purity.has_only_pure_steps(tree):
        raise NotEditable
    outside = function_source.outside_values(function)
    not_in_notebook = set(function_source.outside_names(tree)) - outside.keys()
    if any(hasattr(builtins, name) and name not in purity.BUILTINS for name in not_in_notebook):
        raise NotEditable
    return _Part(tree, outside)


class Editable:
    """A function with every helper that it reaches. Raises `NotEditable` if it may not be copied.

    `trees` are the parts that may be edited: those in the same cell or file as the function.
    """

    def __init__(self, function: Any) -> None:
        self.function = function
        self._parts: dict[FunctionType, _Part] = {}
        self._tools: set[int] = set()  # the ids of values that copies share, such as NumPy
        self._add(function)
        file = function.__code__.co_filename
        self.lines = linecache.getlines(file)
        self.trees = [
            part.tree for one, part in self._parts.items() if one.__code__.co_filename == file
        ]

    def _add(self, function: Any) -> None:
        """Take in a function, and check every value that it can reach."""
        if not isinstance(function, FunctionType):
            raise NotEditable
        part = self._parts[function] = _read_part(function)
        if sum(len(one.parents) for one in self._parts.values()) > MOST_NODES:
            raise NotEditable
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        for value in [*part.outside.values(), *defaults]:
            if purity.is_pure_tool(value):
                self._tools.add(id(value))
            elif isinstance(value, FunctionType):
                if value not in self._parts:
                    self._add(value)
            elif not purity.is_plain_data(value):
                raise NotEditable

    def copy(
        self,
        changes: Changes,
        counter: RoundCounter | None = None,
        watcher: Watcher | None = None,
    ) -> FunctionType:
        """A copy to run, with the changes made. Its `__globals__` are its own.

        `watcher(place, value)` sees each value that the copy computes, and must return it. The
        place is the `id` of the value's node.
        """
        common = {"__builtins__": BUILTINS, "_np": np, "_watch": watcher}
        common |= limits.guards(counter or RoundCounter())
        copies = {
            original: FunctionType(part.code(changes, watcher is not None), dict(common))
            for original, part in self._parts.items()
        }

        copied_data: dict[int, Any] = {}  # so that two names for one list still share a list

        def own(value: Any) -> Any:
            if id(value) in self._tools:
                return value
            return (
                copies[value] if isinstance(value, FunctionType) else deepcopy(value, copied_data)
            )

        for original, new in copies.items():
            outside, keywords = self._parts[original].outside, original.__kwdefaults__ or {}
            new.__globals__.update({name: own(value) for name, value in outside.items()})
            new.__defaults__ = tuple(own(value) for value in original.__defaults__ or ())
            new.__kwdefaults__ = {name: own(value) for name, value in keywords.items()}
        return copies[self.function]

    def text(self, node: Any) -> str:
        """A node in the learner's own spelling, as far as the end of its first line."""
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return self.lines[node.lineno - 1].encode()[node.col_offset : end].decode().strip()

    def underlined(self, node: Any) -> str:
        """The node's line, with marks below the node."""
        line = self.lines[node.lineno - 1]
        label = f"line {node.lineno}: "
        before = line.encode()[: node.col_offset].decode().lstrip()
        marks = " " * len(label + before) + "^" * len(self.text(node))
        return f"{label}{line.strip()}"[:200] + f"\n{marks[:200]}"


def editable(function: Any) -> Editable | None:
    """The function, ready for editing; None if edited copies of it may not be run."""
    try:
        return Editable(function)
    except NotEditable:
        return None
