"""Every small edit of a function, from the likeliest kind of slip to the least."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import Any

from course_lib.practice.function_source import (
    Definition,
    assignments,
    body_nodes,
    own_variables,
    reads,
)
from course_lib.practice.slips import expressions
from course_lib.practice.slips.editable import COMPUTED, Changes, is_read
from course_lib.practice.slips.expressions import Edit, changed, name

ROWS = name("_rows")  # the number of rows in the input that is being tried
USUAL_NUMBERS = (0, 1, 2, 0.5, 100)
MOST_FILLINGS = 200
SIZES = ("len({})", "_np.shape({})[1]", "_np.shape({})[1] + 1")


def edits(trees: list[Definition]) -> Iterator[Iterator[Edit]]:
    """The edits in groups, so that a search can stop after the first that explains everything."""
    nodes = [node for tree in trees for node in body_nodes(tree)]
    in_one_expression = (
        expressions.operators,
        expressions.order,
        expressions.functions,
        expressions.numbers,
        expressions.brackets,
        expressions.commas,
    )
    yield (edit for kind in in_one_expression for node in nodes for edit in kind(node))
    in_a_function = _statements, _variables, _positions, _typed_sizes, _typed_numbers
    yield (edit for kind in in_a_function for tree in trees for edit in kind(tree))
    yield (edit for node in nodes for edit in expressions.extras(node))
    values = [node for tree in trees for node in _values(tree)]
    yield (edit for node in values for edit in expressions.missing(node, ROWS))


def _reads(tree: Definition) -> list[ast.Name]:
    """Each place where a function reads one of its own variables."""
    own = own_variables(tree)
    return [node for node in reads(tree) if node.id in own]


def _values(tree: Definition) -> list[Any]:
    """The expressions that have a value of their own, unlike the `np.sum` of `np.sum(x)`."""
    nodes = body_nodes(tree)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    computed = (n for n in nodes if isinstance(n, COMPUTED | ast.Attribute) and n not in called)
    return [*filter(is_read, computed), *_reads(tree)]


def _variables(tree: Definition) -> Iterator[Edit]:
    """Read another of the function's variables."""
    question = "Is {} the variable that you mean here? Print it, and see what it holds."
    own = own_variables(tree)
    groups: dict[Any, list[ast.Name]] = defaultdict(list)
    for node in _reads(tree):  # each use alone, and all those of one name on one line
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
    for node, owner in product(_reads(tree), own_variables(tree)):
        if node.id in counters:
            item = ast.Subscript(name(owner), name(node.id), ast.Load())
            yield Edit("position_for_value", node, question, {node: item})


def _typed_sizes(tree: Definition) -> Iterator[Edit]:
    """A whole number that is handed to a function, where the size of an array belongs."""
    question = "The size {} is typed in, but the test inputs have several sizes. Work it out."
    calls = [node for node in body_nodes(tree) if isinstance(node, ast.Call)]
    handed = [part for call in calls for one in call.args for part in getattr(one, "elts", [one])]
    for node in handed:
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value > 1:
            for variable, size in product(own_variables(tree), SIZES):
                measured = ast.parse(size.format(variable), mode="eval").body
                yield Edit("typed_size", node, question, {node: measured})


def _typed_numbers(tree: Definition) -> Iterator[Edit]:
    """Numbers that are typed in where something about the arguments belongs."""
    question = "The number {} does not fit every input. Work it out from the arguments."
    typed: dict[Any, list[Any]] = defaultdict(list)
    for node in body_nodes(tree):
        is_number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
        if is_number and node.value not in USUAL_NUMBERS:
            typed[node.value].append(node)
    arguments = [name(one.arg) for one in tree.args.args]
    mean = ast.Attribute(name("_np"), "mean", ast.Load())
    fillings = [ROWS, *arguments, *(ast.Call(mean, [one], []) for one in arguments)]
    groups = list(typed.values())
    choices = [[group] for group in groups]  # each number alone, and then all of them together
    if len(groups) > 1:
        choices.append(groups)
    for chosen in choices:
        for filling in islice(product(fillings, repeat=len(chosen)), MOST_FILLINGS):
            pairs = zip(chosen, filling, strict=True)
            changes = {node: new for group, new in pairs for node in group}
            yield Edit("copied_number", chosen[0][0], question, changes)


def _together(*statements: ast.stmt) -> ast.stmt:
    """Several statements as one, so that they can take the place of one."""
    return ast.If(ast.Constant(True), list(statements), [])


def _statements(tree: Definition) -> Iterator[Edit]:
    """Add to a variable in place of setting it, or move a statement."""
    for node in [tree, *body_nodes(tree)]:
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


def _collected(loop: ast.For | ast.While, statement: ast.Assign, target: ast.Name) -> Edit:
    """Gather the values that a loop gives to a variable into an array."""
    start, add, finish = ast.parse(
        f"_all = []; _all.append({target.id}); {target.id} = _np.array(_all)"
    ).body
    question = "Each pass of the loop overwrites {}, so only the last value is kept."
    changes: Changes = {loop: _together(start, loop, finish), statement: _together(statement, add)}
    return Edit("overwritten", target, f"{question} How can you keep them all?", changes)


def _loop(loop: ast.For | ast.While, tree: Definition) -> Iterator[Edit]:
    """Collect a value from each round, move statements out of a loop, or advance a counter."""
    for statement in loop.body:
        match statement:
            case ast.Assign(targets=[ast.Name() as target]):
                yield _collected(loop, statement, target)
    question = "{} runs in every round of the loop. Should it?"
    for cut in range(1, len(loop.body)):
        start, end = loop.body[:cut], loop.body[cut:]
        before = _together(*start, changed(loop, body=end))
        after = _together(changed(loop, body=start), *end)
        yield Edit("indentation", start[0], question, {loop: before})
        yield Edit("indentation", end[0], question, {loop: after})
    stored = assignments(tree)
    in_loop = {node.id for node in stored if node in set(ast.walk(loop))}
    for id in dict.fromkeys(node.id for node in stored if node.id not in in_loop):
        step = ast.AugAssign(ast.Name(id, ast.Store()), ast.Add(), ast.Constant(1))
        question = f"Nothing in the loop {{}} changes `{id}`. What should it count?"
        counting = changed(loop, body=[*loop.body, step])
        yield Edit("counter_not_advanced", loop, question, {loop: counting})
