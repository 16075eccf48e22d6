"""Stops an edited copy before it takes a step that no time limit can interrupt.

One wrong edit can put a list inside itself or raise a whole number to a vast power, and a single
call of NumPy on such a value can use all the machine's memory. So `with_limits` rewrites a copy to
pass its values through the functions here.
"""

import ast
import math
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.practice.values import has_more_items_than

LARGEST_INTEGER = 1_000_000
LARGEST_ARRAY = 5_000  # one step can pair each of its values with each of another array's
LONGEST_LIST = 50_000  # counting the lists inside it
FITTERS = ("polyfit", "lstsq")
TAKE_A_SHAPE = ("zeros", "ones", "empty", "full", "tile")
TAKE_A_SIDE = ("eye", "identity", "vander")
ANYWHERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}  # a new node needs some position


class Runaway(BaseException):
    """Ends a copy whose loops or values have grown far beyond any right answer's."""


@dataclass
class RoundCounter:
    """Counts the rounds of all the loops in a copy, and ends it after `most`."""

    most: float = math.inf
    rounds: int = 0

    def count(self) -> None:
        self.rounds += 1
        if self.rounds > self.most:
            raise Runaway

    def counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.count()
            yield item


def bounded(value: Any) -> Any:
    """The value itself, unless it is too large."""
    if isinstance(value, float):
        return value
    if isinstance(value, np.ndarray):
        too_large = value.size > LARGEST_ARRAY
    elif isinstance(value, int | np.integer):
        too_large = abs(int(value)) > LARGEST_INTEGER
    else:
        too_large = has_more_items_than(value, LONGEST_LIST)
    if too_large:
        raise Runaway
    return value


def bounded_shape(value: Any) -> Any:
    """The value itself, unless it is the shape of too large an array."""
    is_shape = isinstance(value, tuple | list) and all(np.isscalar(side) for side in value)
    if is_shape and math.prod(map(float, value)) > LARGEST_INTEGER:
        raise Runaway
    return value


def bounded_side(value: Any) -> Any:
    """The value itself, unless a square table with this side would be too large."""
    if isinstance(value, int | np.integer):
        bounded_shape((value, value))
    return value


def fitted(fitter: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """A call of one of the `FITTERS`. Given NaN, they would print from C, past any redirection."""
    with np.errstate(divide="raise", over="raise", invalid="raise"):
        return fitter(*map(np.asarray_chkfinite, arguments[:2]), *arguments[2:], **options)


def guards(counter: RoundCounter) -> dict[str, Any]:
    """The functions that a rewritten copy calls, by the names that it uses for them."""
    functions = bounded, bounded_shape, bounded_side, fitted, counter.count, counter.counted
    return {f"_{function.__name__}": function for function in functions}


def call_node(name: str, *arguments: Any) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load(), **ANYWHERE), list(arguments), [], **ANYWHERE)


def _through(guard: str, node: Any) -> Any:
    return node if isinstance(node, ast.Starred) else call_node(guard, node)


def _bounded(node: Any) -> Any:
    return node if isinstance(node, ast.Constant) else _through("_bounded", node)


def with_limits(node: Any) -> Any:
    """The node, changed to count a loop's rounds and to look at each value that could grow."""
    match node:
        case ast.For() | ast.comprehension():
            node.iter = call_node("_counted", node.iter)
        case ast.While():
            node.body = [ast.Expr(call_node("_count"), **ANYWHERE), *node.body]
        case ast.Call():
            _limit_call(node)
        case ast.BinOp():
            node.left, node.right = _bounded(node.left), _bounded(node.right)
        case ast.AugAssign():
            target = copy(node.target)
            target.ctx = ast.Load()
            node.value = _bounded(node.value)
            look_at_target = ast.Expr(_bounded(target), **ANYWHERE)
            return ast.If(ast.Constant(True, **ANYWHERE), [look_at_target, node], [], **ANYWHERE)
    return node


def called_name(call: ast.Call) -> str:
    """The last name before a call's brackets: "sum" for `sum(x)`, `np.sum(x)` and `x.sum()`."""
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")


def _limit_call(call: ast.Call) -> None:
    name = called_name(call)
    call.args = [_bounded(argument) for argument in call.args]
    if name in TAKE_A_SHAPE:
        call.args = [_through("_bounded_shape", argument) for argument in call.args]
    elif name in TAKE_A_SIDE:
        call.args = [_through("_bounded_side", argument) for argument in call.args]
    elif name in FITTERS:
        call.args.insert(0, call.func)
        call.func = ast.Name("_fitted", ast.Load(), **ANYWHERE)
