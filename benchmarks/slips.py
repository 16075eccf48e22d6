"""Generate wrong versions of a correct function, each with one token changed.

This shares nothing with the tutor's own edits, so that it is a fair test of them.
"""

import ast
from collections.abc import Iterator
from copy import deepcopy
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


def slips(source: str, name: str) -> Iterator[tuple[str, str, int]]:
    """(kind, faulty source, line) for each slip within the function of this name."""
    tree = ast.parse(ast.unparse(ast.parse(source)))  # one statement to a line, as in each result
    top = next(node for node in tree.body if getattr(node, "name", "") == name)
    for node in ast.walk(top):
        for kind, new in _slips_at(node):
            faulty = deepcopy(tree, {id(node): new})  # the memo puts `new` where `node` was
            yield kind, ast.unparse(ast.fix_missing_locations(faulty)), vars(node)["lineno"]
