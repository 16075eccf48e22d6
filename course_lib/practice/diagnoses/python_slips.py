"""Diagnoses of slips in the Python, not in the maths, such as `^` for a power."""

import ast
import re
from functools import partial
from itertools import chain, combinations, islice
from typing import Any

import numpy as np

from course_lib.practice.display import Feedback, code
from course_lib.practice.exercises import as_arguments
from course_lib.practice.function_source import Quote, body_nodes, definition, quote_node
from course_lib.practice.slips.expressions import WRONG_OPERATOR, changed
from course_lib.practice.slips.limits import called_name
from course_lib.practice.tracing import IN_PLACE
from course_lib.practice.trials import Attempt, Trial, run_limited
from course_lib.practice.values import close, flat, leaves

MOST_EDITS = 300  # copies tried by one rule

# The operator that is written and the one that is needed, with what to say.
OPERATORS = {
    (
        ast.Mult,
        ast.MatMult,
    ): """`*` multiplies value by value. This line needs the matrix product, which also
        adds the products up. Which operator is that?""",
    (ast.MatMult, ast.Mult): "`@` adds the products up. This line needs them value by value.",
    (
        ast.FloorDiv,
        ast.Div,
    ): "`//` divides and then drops the fraction. This line needs ordinary division.",
}


def _nodes(attempt: Attempt, kind: Any) -> list[Any]:
    """The nodes of one kind in the learner's function."""
    return [node for node in body_nodes(definition(attempt.function)) if isinstance(node, kind)]


def _failed_at_caret(attempt: Attempt) -> bool:
    return any(re.search(r"xor|for \^", str(trial.outcome.error)) for trial in attempt.failures)


def caret(attempt: Attempt) -> Feedback | None:
    """The function uses `^`, which is not a power."""
    for node in _nodes(attempt, ast.BinOp | ast.AugAssign):
        is_number = isinstance(
            node.right if isinstance(node, ast.BinOp) else node.value, ast.Constant
        )
        if isinstance(node.op, ast.BitXor) and (is_number or _failed_at_caret(attempt)):
            message = "In Python `^` is not a power: it compares bits. A power is written `**`."
            return attempt.verdict("caret", message, where=quote_node(attempt.function, node))
    return None


def _certain_exit(statements: list[ast.stmt]) -> ast.stmt | None:
    """A `return` or `break` in a loop's statements, if every path through them ends in one."""
    for statement in statements:
        if isinstance(statement, ast.Return | ast.Break):
            return statement
        if any(isinstance(node, ast.Continue) for node in ast.walk(statement)):
            return None
        if isinstance(statement, ast.If):
            if_true, if_false = _certain_exit(statement.body), _certain_exit(statement.orelse)
            if if_true and if_false:
                return if_true
    return None


def return_in_loop(attempt: Attempt) -> Feedback | None:
    """A `for` loop can never reach its second round."""
    for loop in _nodes(attempt, ast.For):
        if leaves := _certain_exit(loop.body):
            return attempt.verdict(
                "return_in_loop",
                """Your loop stops in its first round, because something in it leaves at once. How
                far should that line be indented?""",
                where=quote_node(attempt.function, leaves),
            )
    return None


def none_stored(attempt: Attempt) -> Feedback | None:
    """A line stores the `None` that a call returns, and the function then fails over a `None`."""
    trial = attempt.first(lambda trial: not trial.passed)
    if trial is None:
        return None
    error = trial.outcome.error
    if not (
        "NoneType" in str(error) if error else any(one is None for one in leaves(trial.actual))
    ):
        return None
    for line in trial.trace.lines.values():
        match line.statement:
            case ast.Assign(targets=[ast.Name(id=variable)], value=ast.Call() as call):
                if any(value is None for value in line.values.get(variable, [])):
                    called = called_name(call)
                    message = f"{code(called)} returns `None`, so {code(variable)} becomes `None`."
                    if called in IN_PLACE and isinstance(call.func, ast.Attribute):
                        message += " It changes the list or array itself, so call it without `=`."
                    where = quote_node(attempt.function, call)
                    return attempt.verdict("none_stored", message, trial, where)
    return None


def wrong_operator(attempt: Attempt) -> Feedback | None:
    """One of the `OPERATORS`, changed in one place or in two, mends the function."""
    if attempt.editable is None:
        return None
    for (written, meant), message in OPERATORS.items():
        places = [node for node in _nodes(attempt, ast.BinOp) if isinstance(node.op, written)]
        for chosen in islice(chain(combinations(places, 1), combinations(places, 2)), MOST_EDITS):
            changes = {node: changed(node, op=meant()) for node in chosen}
            if attempt.is_mended_by(attempt.editable.copy(changes)):
                lines = dict(quote_node(attempt.function, node) for node in chosen)
                where = Quote(chosen[0].lineno, "\n".join(lines.values()))
                return attempt.verdict(WRONG_OPERATOR, message, where=where)
    return None


def every_pair(attempt: Attempt) -> Feedback | None:
    """The results are those that the solution gives if one argument is made a column."""

    def with_column(place: int, power: int, *arguments: Any) -> Any:
        column = arguments[place][:, None]
        result = attempt.exercise(*arguments[:place], column, *arguments[place + 1 :])
        return result * len(column) ** power  # a sum over the table, divided by n² or by n

    if attempt.first(_is_just_misshapen):
        return None
    for place, argument in enumerate(attempt.exercise.cases[0]):
        versions = (partial(with_column, place, power) for power in (0, 1))
        if getattr(argument, "ndim", 0) == 1 and any(map(attempt.behaves_like, versions)):
            cause, why = _why_every_pair(attempt)
            happens = "Your result pairs every row with every other, and not each with its own."
            return attempt.verdict(cause, f"{happens} {why}")
    return None


def _why_every_pair(attempt: Attempt) -> tuple[str, str]:
    """A cause and its advice, from what the function's source shows."""
    tree = definition(attempt.function)
    if tree and re.search(r"\.reshape|newaxis|:, None", ast.unparse(tree)):
        return (
            "column_against_row",
            "That can happen when shape (n, 1) meets shape (n,). Can both arrays stay flat?",
        )
    nodes = ast.walk(tree) if tree else []
    if sum(isinstance(node, ast.For | ast.comprehension) for node in nodes) > 1:
        return (
            "nested_loops",
            "Two loops, one inside the other, can do that. How can one loop use both arrays?",
        )
    return "every_pair", "Print the shape of each step, to see where one row meets all the others."


def _is_just_misshapen(trial: Trial) -> bool:
    return not trial.well_formed and trial.has(trial.wanted)


def swapped_arguments(attempt: Attempt) -> Feedback | None:
    """The results are those that the solution gives if two arguments change places."""

    def swapped(i: int, j: int, *arguments: Any) -> Any:
        order = list(arguments)
        order[i], order[j] = order[j], order[i]
        return attempt.exercise(*order)

    names = attempt.exercise.parameters
    for i, j in combinations(range(len(attempt.exercise.cases[0])), 2):
        if attempt.behaves_like(partial(swapped, i, j)):
            return attempt.verdict(
                "swapped_arguments",
                f"""Your result is what you get with `{names[i]}` and `{names[j]}` swapped. Check
                their order in the `def` line, and the part that each plays in the formula.""",
            )
    return None


def constant_result(attempt: Attempt) -> Feedback | None:
    """The result is the same for every input."""
    exercise, first = attempt.exercise, attempt.trials[0]
    if not attempt.always(lambda trial: trial.gave(first.actual)):
        return None
    if not np.isfinite(first.got).all() or not first.got.size:
        return None
    if exercise.example is not None:
        shown = flat(run_limited(exercise.reference, as_arguments(exercise.example)).value)
        if close(first.got, shown, tolerance=0.01):
            return attempt.verdict(
                "example_typed_in",
                """Your function returns the example's answer whatever it is given. It is tested on
                other inputs, so it must work the answer out from its arguments.""",
            )
    return attempt.verdict(
        "constant_result", "Your function returns the same result for every input."
    )


def unrepeatable(attempt: Attempt) -> Feedback | None:
    """A second call on the same input gives another result."""
    first = attempt.trials[0]
    if first.matches(run_limited(attempt.function, first.arguments)):
        return None
    return attempt.verdict(
        "unrepeatable",
        """Two calls on the same input gave different results. The result must depend on the
        arguments alone, not on earlier calls or on random numbers that have no seed.""",
    )


def changed_argument(attempt: Attempt) -> Feedback | None:
    """The function changes an argument in place."""
    trial = attempt.first(lambda trial: trial.outcome.changed is not None)
    if trial is None:
        return None
    name = attempt.exercise.parameters[trial.outcome.changed or 0]
    start = "The result is wrong, and" if attempt.failures else "The result is right, but"
    return attempt.verdict(
        "changed_argument",
        f"""{start} your function changes its argument `{name}`, so the caller's own data is
        altered. Make a new array, and leave that one as it is. (In general, `a -= b` and `a[i] = b`
        change an array in place; `a = a - b` makes a new one.)""",
        trial,
    )


def changed_argument_only(attempt: Attempt) -> Feedback | None:
    """The results are right, but the function changes an argument in place."""
    return None if attempt.failures else changed_argument(attempt)
