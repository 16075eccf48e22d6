"""Small edits of one expression, each with the question that the learner is asked about it."""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from course_lib.practice.slips.editable import Changes, is_read
from course_lib.practice.slips.limits import called_name


class Edit(NamedTuple):
    """One small change to try, and what to say if it mends the function."""

    cause: str
    place: Any  # the node to point at
    question: str  # `{}` stands for the learner's own text at that place
    changes: Changes


SIGNS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.MatMult, ast.Pow)
COMPARISONS = (ast.Lt, ast.Gt, ast.LtE, ast.GtE, ast.Eq, ast.NotEq)
# `python_slips.wrong_operator` explains these, in several places at once if need be.
EXPLAINED_ELSEWHERE = {(ast.Mult, ast.MatMult), (ast.MatMult, ast.Mult), (ast.FloorDiv, ast.Div)}
WRONG_OPERATOR = "wrong_operator"
FAMILIES = [
    family.split()
    for family in (
        "sum mean median max min std var",
        "sqrt square abs exp log log10 log2",
        "argmin argmax min max",
        "maximum minimum max min",
        "ones zeros eye",
        "ones_like zeros_like",
        "ceil floor round",
        "all any",
        "column_stack hstack vstack",
    )
]
# What may be missing from round an expression: `_` is the expression, and `n` the number of rows.
MISSING = {
    "-_": ("sign", "Check the sign of {}."),
    "_np.sqrt(_)": ("missing_root", "Compare {} with the formula. What undoes a square?"),
    "_ ** 2": ("missing_square", "Does the formula use {} as it is, or a power of it?"),
    "_np.abs(_)": ("missing_abs", "{} can be negative. Should its sign count here?"),
    "_np.sum(_)": ("missing_total", "{} is several values. Should it be one number by now?"),
    "_np.mean(_)": ("missing_mean", "{} is several values. Which one number is needed here?"),
    "_.T": ("missing_transpose", "Print the shape of {}. Is it the right way round?"),
    "_()": ("missing_brackets", "{} is not being run. A function or method needs brackets."),
    "_ + 1": ("off_by_one", "{} is out by one. Which values should it reach?"),
    "_ - 1": ("off_by_one", "{} is out by one. Which values should it reach?"),
    "_ / n": ("missing_division", "{} grows with the number of rows. Should it?"),
    "_ * 2": ("missing_factor", "{} is out by a constant factor. Compare it with the formula."),
    "_ / 2": ("missing_factor", "{} is out by a constant factor. Compare it with the formula."),
    "~_": ("wrong_rows", "Which rows does {} mark? Are those the ones that you need here?"),
    "_[0, 1]": ("whole_table", "{} is a whole table. Print it: which entry do you need?"),
    "_[0]": ("whole_table", "{} holds several values. Print it: which one do you need?"),
    "_[1:]": ("missing_slice", "Does this step need all of {}?"),
    "_ - _.mean()": ("not_centred", "Does the formula use {} itself here, or its deviations?"),
}
TEMPLATES = {text: ast.parse(text, mode="eval").body for text in MISSING}


def changed(node: Any, **fields: Any) -> Any:
    """A new node like this one, with other values in the fields that are given."""
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def name(id: str) -> ast.Name:
    return ast.Name(id, ast.Load())


def operators(node: Any) -> Iterator[Edit]:
    """Use another operator or comparison."""
    if isinstance(node, ast.BinOp | ast.AugAssign) and (written := type(node.op)) in SIGNS:
        sign = f"{SIGNS[written]}=" if isinstance(node, ast.AugAssign) else SIGNS[written]
        question = f"In {{}}, is `{sign}` the operation that you need?"
        logical = (ast.BitAnd, ast.BitOr)
        for meant in logical if written in logical else (*ARITHMETIC, ast.Mod):
            if meant is not written:
                cause = WRONG_OPERATOR if (written, meant) in EXPLAINED_ELSEWHERE else "operator"
                yield Edit(cause, node, question, {node: changed(node, op=meant())})
    elif isinstance(node, ast.Compare):
        question = "For which values is {} true? Think of two equal values too."
        for at in range(len(node.ops)):
            for other in COMPARISONS:
                if not isinstance(node.ops[at], other):
                    ops = [*node.ops[:at], other(), *node.ops[at + 1 :]]
                    yield Edit("comparison", node, question, {node: changed(node, ops=ops)})
    elif isinstance(node, ast.BoolOp):
        joined = changed(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
        yield Edit("operator", node, "In {}, must both hold, or is one enough?", {node: joined})


def order(node: Any) -> Iterator[Edit]:
    """Swap two operands, arguments or items."""
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add | ast.Mult):
        question = "In {}, the order of the two sides matters. Which should come first?"
        swapped = changed(node, left=node.right, right=node.left)
        yield Edit("swapped", node, question, {node: swapped})
    field = "args" if isinstance(node, ast.Call) else "elts"
    items = getattr(node, field, [])
    for at in range(min(len(items), 5) - 1):
        swapped = changed(
            node, **{field: [*items[:at], items[at + 1], items[at], *items[at + 2 :]]}
        )
        yield Edit("swapped", node, "Are the parts of {} in the right order?", {node: swapped})
    if isinstance(node, ast.Slice):
        swapped = changed(node, lower=node.upper, upper=node.lower)
        yield Edit("slice", node, "Which positions does the slice {} take?", {node: swapped})


def _subject(call: Any) -> Any:
    """What a call works on: `x`, in `np.sum(x)` and in `x.sum()`. None for any other node."""
    if not isinstance(call, ast.Call):
        return None
    return call.args[0] if call.args else getattr(call.func, "value", None)


def _applied(call: Any, subject: ast.expr) -> ast.Call:
    """The same call, made to work on another subject."""
    if call.args:
        return changed(call, args=[subject, *call.args[1:]])
    return changed(call, func=changed(call.func, value=subject))


def _done_sooner(step: ast.BinOp, left: Any) -> Iterator[ast.expr]:
    """The step applied to each tail of its left side, inside the brackets of a call too.

    `a / b ** 1 / 2` gives `a / b ** (1 / 2)`, and `a / sqrt(b) * c` gives `a / sqrt(b * c)`.
    """
    tail = left.right if isinstance(left, ast.BinOp) else _subject(left)
    if tail:
        for new in [changed(step, left=tail), *_done_sooner(step, tail)]:
            yield changed(left, right=new) if isinstance(left, ast.BinOp) else _applied(left, new)


def brackets(node: Any) -> Iterator[Edit]:
    """The same steps in another order."""
    question = "In which order does Python work out {}? Compare its brackets with the formula's."
    inner = _subject(node)
    others: list[ast.expr] = []
    if isinstance(node, ast.BinOp):
        others += _done_sooner(node, node.left)
        if isinstance(node.right, ast.BinOp):
            others.append(changed(node.right, left=changed(node, right=node.right.left)))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.BinOp):
        others.append(changed(node.operand, left=changed(node, operand=node.operand.left)))
    elif isinstance(inner, ast.BinOp):
        others.append(changed(inner, left=_applied(node, inner.left)))
    elif _subject(inner):
        others.append(_applied(inner, _applied(node, _subject(inner))))
    for other in others:
        yield Edit("brackets", node, question, {node: other})


def functions(node: Any) -> Iterator[Edit]:
    """Call a related function, or work along another axis."""
    if not isinstance(node, ast.Call):
        return
    method = isinstance(node.func, ast.Attribute)
    called = called_name(node)
    question = f"In {{}}, what does `{called}` work out? Is that what the formula asks for there?"
    related = [one for family in FAMILIES if called in family for one in family if one != called]
    for other in related:
        owner = node.func.value if method and not node.args else name("_np")  # type: ignore[attr-defined]
        new = ast.Attribute(owner, other, ast.Load())
        yield Edit("wrong_function", node, question, {node.func: new})
    question = "Which way should {} run: down the rows, across them, or over everything?"
    if called in FAMILIES[0] + FAMILIES[2]:
        for axis in (None, 0, 1):
            along = changed(node, keywords=[ast.keyword("axis", ast.Constant(axis))])
            yield Edit("axis", node, question, {node: along})


def numbers(node: Any) -> Iterator[Edit]:
    """Change a number, or the start of a `range`."""
    if isinstance(node, ast.Constant) and type(value := node.value) in (int, float):
        question = "Where does the number {} come from? Check it against the task."
        for other in dict.fromkeys([value - 1, value + 1, 0, 1, 2, 0.5]):  # type: ignore[operator]
            if other != value:
                yield Edit("number", node, question, {node: ast.Constant(other)})
    question = "Which values does {} run through? Look at the first and at the last."
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range" and node.args:
        start, *rest = node.args
        ranges = [[ast.Constant(first), *(rest or [start])] for first in (0, 1)]
        yield from (Edit("range", node, question, {node: changed(node, args=r)}) for r in ranges)


def commas(node: Any) -> Iterator[Edit]:
    """Read a comma between two whole numbers as a decimal point, or as part of one number."""
    if not isinstance(node, ast.Tuple | ast.Call) or not is_read(node):
        return
    question = (
        "In {}, a comma separates two values. Python writes decimals with a point, and thousands "
        "with no comma."
    )
    written = ast.unparse(node)
    for match in re.finditer(r"(?<![\w.])(\d+), (\d+)(?![\w.])", written):
        for number in (f"{match[1]}.{match[2]}", str(int(match[1] + match[2]))):
            joined = ast.parse(
                written[: match.start()] + number + written[match.end() :], mode="eval"
            )
            yield Edit("comma_in_number", node, question, {node: joined.body})


def extras(node: Any) -> Iterator[Edit]:
    """Leave one step out."""
    question = "Does the formula have every step that {} has?"
    kept = [_subject(node)]
    if isinstance(node, ast.BinOp):
        kept = [node.left, node.right]
    elif isinstance(node, ast.UnaryOp):
        kept, question = [node.operand], "Check the sign in front of {}."
    elif isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Load):
        is_index_or_transpose = isinstance(node, ast.Subscript) or node.attr == "T"
        kept = [node.value] if is_index_or_transpose else []
    for part in filter(None, kept):
        yield Edit("extra_step", node, question, {node: part})


def missing(node: Any, rows: ast.expr) -> Iterator[Edit]:
    """Add one step. `rows` is an expression for the number of rows."""

    def filled(part: Any) -> Any:
        if isinstance(part, ast.Name):
            return {"_": node, "n": rows}.get(part.id, part)
        if isinstance(part, ast.AST):
            return changed(part, **{key: filled(value) for key, value in ast.iter_fields(part)})
        return [filled(item) for item in part] if isinstance(part, list) else part

    for text, (cause, question) in MISSING.items():
        yield Edit(cause, node, question, {node: filled(TEMPLATES[text])})
