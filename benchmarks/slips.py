"""Generate wrong versions of a correct function, each with one token changed.

This shares nothing with the tutor's own edits, so that it is a fair test of them.
"""

import ast
import random
from collections.abc import Iterator
from copy import deepcopy
from itertools import combinations
from typing import Any

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.GtE: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq],
}
NAMES = {"sum": "mean", "mean": "sum", "max": "min", "argmin": "argmax", "std": "var"}


def _slips_at(node: Any) -> Iterator[tuple[str, Any]]:
    """The kind of each slip that can be made at one node, and what the node becomes."""

    def changed(**fields: Any) -> Any:
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from (("operator", changed(op=other())) for other in OPERATORS.get(type(node.op), []))
    match node:
        case ast.Compare(ops=[op]):
            yield from (
                ("operator", changed(ops=[other()])) for other in OPERATORS.get(type(op), [])
            )
        case ast.BinOp(op=ast.Sub() | ast.Div() | ast.MatMult()):
            yield "swapped operands", changed(left=node.right, right=node.left)
        case ast.BinOp(op=ast.Pow()):
            yield "lost square, root or abs", node.left
        case ast.UnaryOp():
            yield "sign", node.operand
        case ast.Attribute(attr=word) if word in NAMES:
            yield "sum for mean, and the like", changed(attr=NAMES[word])
        case ast.Call(func=ast.Attribute(attr="sqrt" | "abs") | ast.Name(id="abs"), args=[inner]):
            yield "lost square, root or abs", inner
        case ast.Constant(value=int() as number) if not isinstance(number, bool):
            yield from (("off by one", ast.Constant(number + step)) for step in (1, -1))


def _every_slip(source: str, name: str) -> tuple[ast.Module, list[tuple[Any, str, Any]]]:
    """The tree, and (node, kind, what the node becomes) for each slip within the named function."""
    tree = ast.parse(ast.unparse(ast.parse(source)))  # one statement to a line, as in each result
    top = next(node for node in tree.body if getattr(node, "name", "") == name)
    return tree, [(node, kind, new) for node in ast.walk(top) for kind, new in _slips_at(node)]


def _replaced(tree: Any, node: Any, new: Any) -> Any:
    return deepcopy(tree, {id(node): new})  # the memo puts `new` where `node` was


def slips(source: str, name: str) -> Iterator[tuple[str, str, int]]:
    """(kind, faulty source, line) for each slip within the function of this name."""
    tree, found = _every_slip(source, name)
    for node, kind, new in found:
        yield kind, ast.unparse(ast.fix_missing_locations(_replaced(tree, node, new))), node.lineno


def two_slips(source: str, name: str, chooser: random.Random) -> tuple[str, list[int]] | None:
    """The source with slips at two nodes that are chosen at random, and the lines of the two."""
    tree, found = _every_slip(source, name)
    pairs = [(one, other) for one, other in combinations(found, 2) if one[0] is not other[0]]
    if not pairs:
        return None
    (outer, _, new_outer), (inner, _, new_inner) = chooser.choice(pairs)
    # A walk reaches a node before the nodes inside it, so only `outer` can contain the other.
    memo = {id(inner): new_inner, id(outer): _replaced(new_outer, inner, new_inner)}
    return ast.unparse(ast.fix_missing_locations(deepcopy(tree, memo))), [
        outer.lineno,
        inner.lineno,
    ]
