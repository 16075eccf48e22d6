"""Every small edit of a function, from the likeliest kind of slip to the least."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import Any

from course_lib.practice.slips import expressions
from course_lib.practice.slips.expressions import Edit, changed, name
from course_lib.practice.slips.source_tree import COMPUTED, Definition, is_read

ROWS = name("_rows")  # the number of rows in the input that is being tried
USUAL_NUMBERS = (0, 1, 2, 0.5, 100)
MOST_FILLINGS = 200


def edits(trees: list[Definition]) -> Iterator[Iterator[Edit]]:
    """The edits in groups, so that a search can stop after the first that explains everything."""
    nodes = [node for tree in trees for node in _inside(tree)]
    e = expressions
    kinds = e.operators, e.order, e.functions, e.numbers, e.brackets
    yield (edit for kind in kinds for node in nodes for edit in kind(node))
    wholes = _statements, _variables, _positions, _copied
    yield (edit for kind in wholes for tree in trees for edit in kind(tree))
    yield (edit for node in nodes for edit in e.extras(node))
    yield (edit for tree in trees for node in _values(tree) for edit in e.missing(node, ROWS))


def _inside(tree: Definition) -> list[ast.AST]:
    """The nodes of a function's body, in the order of their lines."""
    body = tree.body if isinstance(tree.body, list) else [tree.body]
    nodes = [node for part in body for node in ast.walk(part) if hasattr(node, "lineno")]
    return sorted(nodes, key=lambda node: vars(node)["lineno"])


def _own_names(tree: Definition) -> list[str]:
    names = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    stored = (n for n in _inside(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return list(dict.fromkeys(names + [node.id for node in stored]))


def _reads(tree: Definition) -> list[ast.Name]:
    own = _own_names(tree)
    names = (node for node in _inside(tree) if isinstance(node, ast.Name))
    return [node for node in names if node.id in own and isinstance(node.ctx, ast.Load)]


def _values(tree: Definition) -> list[Any]:
    """The expressions that have a value of their own, unlike the `np.sum` of `np.sum(x)`."""
    nodes = _inside(tree)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    computed = (n for n in nodes if isinstance(n, COMPUTED | ast.Attribute) and n not in called)
    return [*filter(is_read, computed), *_reads(tree)]


def _variables(tree: Definition) -> Iterator[Edit]:
    question = "Is {} the variable that you mean here? Print it, and see what it holds."
    own, reads = _own_names(tree), _reads(tree)
    groups: dict[Any, list[ast.Name]] = defaultdict(list)
    for node in reads:  # each use alone, and all those of one name on one line
        groups[node].append(node)
        groups[node.id, node.lineno].append(node)
    for group in dict.fromkeys(map(tuple, groups.values())):
        for other in own:
            if other != group[0].id:
                yield Edit("wrong_variable", group[0], question, dict.fromkeys(group, name(other)))


def _positions(tree: Definition) -> Iterator[Edit]:
    """A loop's counter, where the item at that position belongs."""
    question = "{} is a position here: 0, 1, 2 and so on. Do you mean the value at that position?"
    counters = {
        ast.unparse(loop.target)
        for loop in ast.walk(tree)
        if isinstance(loop, ast.For | ast.comprehension)
        and ast.unparse(loop.iter).startswith("range(")
    }
    for node, owner in product(_reads(tree), _own_names(tree)):
        if node.id in counters:
            item = ast.Subscript(name(owner), name(node.id), ast.Load())
            yield Edit("position_for_value", node, question, {node: item})


def _copied(tree: Definition) -> Iterator[Edit]:
    """Numbers that are typed in where something about the arguments belongs."""
    question = "The number {} fits only one example. Work it out from the arguments."
    typed: dict[Any, list[Any]] = defaultdict(list)
    for node in _inside(tree):
        number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
        if number and vars(node)["value"] not in USUAL_NUMBERS:
            typed[vars(node)["value"]].append(node)
    arguments = [name(one.arg) for one in tree.args.args]
    mean = ast.Attribute(name("_np"), "mean", ast.Load())
    fillings = [ROWS, *arguments, *(ast.Call(mean, [one], []) for one in arguments)]
    groups = list(typed.values())
    for chosen in [[group] for group in groups] + [groups] * (len(groups) > 1):
        for filling in islice(product(fillings, repeat=len(chosen)), MOST_FILLINGS):
            pairs = zip(chosen, filling, strict=True)
            changes = {node: new for group, new in pairs for node in group}
            yield Edit("copied_number", chosen[0][0], question, changes)


def _together(*statements: ast.stmt) -> ast.stmt:
    return ast.If(ast.Constant(True), list(statements), [])


def _statements(tree: Definition) -> Iterator[Edit]:
    for node in [tree, *_inside(tree)]:
        match node:
            case ast.Assign(targets=[ast.Name() as target]):
                question = "{} throws away what the variable held before. Should it?"
                for sign in ast.Add(), ast.Sub():
                    added = ast.AugAssign(target, sign, node.value)
                    yield Edit("overwritten", node, question, {node: added})
            case ast.For() | ast.While():
                yield from _loop(node, tree)
        body = getattr(node, "body", None)
        for one, following in pairwise(body) if isinstance(body, list) else ():
            question = "Does {} come at the right moment? Follow the lines in the order they run."
            swapped = {one: changed(following), following: changed(one)}
            yield Edit("line_order", one, question, swapped)
            if isinstance(one, ast.For | ast.While | ast.If) and not one.orelse:
                wider = {one: changed(one, body=[*one.body, changed(following)])}
                question = "When, and how often, should {} run? Look at its indentation."
                yield Edit("indentation", following, question, wider | {following: ast.Pass()})
            if isinstance(following, ast.For | ast.While):
                afresh = {following: changed(following, body=[changed(one), *following.body])}
                question = "{} runs once, before the loop. Should each round start afresh?"
                yield Edit("not_reset", one, question, afresh | {one: ast.Pass()})


def _loop(loop: ast.For | ast.While, tree: Definition) -> Iterator[Edit]:
    question = "{} runs in every round of the loop. Should it?"
    for cut in range(1, len(loop.body)):
        start, end = loop.body[:cut], loop.body[cut:]
        before = _together(*start, changed(loop, body=end))
        after = _together(changed(loop, body=start), *end)
        yield Edit("indentation", start[0], question, {loop: before})
        yield Edit("indentation", end[0], question, {loop: after})
    stored = [n for n in _inside(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    in_loop = {node.id for node in stored if node in set(ast.walk(loop))}
    for id in dict.fromkeys(node.id for node in stored if node.id not in in_loop):
        step = ast.AugAssign(ast.Name(id, ast.Store()), ast.Add(), ast.Constant(1))
        question = f"Nothing in the loop {{}} changes `{id}`. What should it count?"
        counting = changed(loop, body=[*loop.body, step])
        yield Edit("counter_not_advanced", loop, question, {loop: counting})
