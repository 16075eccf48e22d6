"""Reading a function's compiled code, and making edited copies of it to experiment on.

Compiled code is there even when the source is not, and it ignores comments and spacing.
"""

import dis
import linecache
from collections.abc import Callable, Iterable, Iterator
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

_NAMED = {*dis.hasname, *dis.haslocal, *dis.hasfree, *dis.hasconst, *dis.hascompare}


def instructions(function: Any) -> Iterator[dis.Instruction]:
    """The steps of a function and of those inside it; none if it is not written in Python."""
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        for step in dis.get_instructions(code):
            yield from instructions(step.argval) if isinstance(step.argval, CodeType) else [step]


def outline(function: Any) -> list[Any]:
    """The names, constants, operators and loops of a function, in order."""
    found: list[Any] = []
    for step in instructions(function):
        if step.opcode in _NAMED or step.opname == "LOAD_SMALL_INT":
            found += step.argval if isinstance(step.argval, tuple) else [step.argval]
        elif step.opname.startswith(("BINARY", "UNARY", "RETURN")):
            found.append(step.argrepr or step.opname)
        elif step.opname == "JUMP_BACKWARD":
            found.append(step.opname)
    return found


def outside_names(function: Any) -> dict[str, Any]:
    """What a function reads from the notebook around it."""
    if not isinstance(function, FunctionType):
        return {}
    read = [step.argval for step in instructions(function) if step.opname == "LOAD_GLOBAL"]
    names = {name: function.__globals__[name] for name in read if name in function.__globals__}
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return names | {name: cell.cell_contents for name, cell in cells if cell != CellType()}


def with_names(function: Any, names: dict[str, Any], code: CodeType | None = None) -> FunctionType:
    """A copy of a function that sees other values for some of its outside names."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    closure = tuple(CellType(names[name]) if name in names else cell for name, cell in cells)
    notebook = function.__globals__ | names
    copy = FunctionType(code or function.__code__, notebook, None, function.__defaults__, closure)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def operators(function: Any, symbol: str) -> list[dis.Instruction]:
    """Where a function's own body uses an operator such as `*`."""
    steps = dis.get_instructions(function) if isinstance(function, FunctionType) else ()
    return [step for step in steps if step.opname == "BINARY_OP" and step.argrepr == symbol]


def with_operator(function: Any, at: Iterable[dis.Instruction], symbol: str) -> Callable[..., Any]:
    """A copy of a function with another operator in some places."""
    steps = dis.get_instructions(compile(f"a {symbol} b", "", "eval"))
    model = next(step for step in steps if step.opname == "BINARY_OP")
    raw = bytearray(function.__code__.co_code)
    for step in at:
        raw[step.offset + 1] = model.arg or 0
    return with_names(function, {}, function.__code__.replace(co_code=bytes(raw)))


def one_round_loop(function: Any) -> dis.Instruction | None:
    """The start of a `for` loop that nothing jumps back to, so that it never repeats."""
    steps = list(dis.get_instructions(function)) if isinstance(function, FunctionType) else []
    targets = {step.argval for step in steps if "JUMP_BACKWARD" in step.opname}
    loops = (step for step in steps if step.opname == "FOR_ITER")
    # A long loop starts one step early, with the high byte of its length.
    return next((loop for loop in loops if not targets & {loop.offset, loop.offset - 2}), None)


def first_return(function: Any, loop: dis.Instruction) -> dis.Instruction:
    """The step that ends a loop in its first round, or else the loop itself."""
    inside = (s for s in dis.get_instructions(function) if loop.offset < s.offset < loop.argval)
    return next((step for step in inside if step.opname.startswith("RETURN")), loop)


class Quote(NamedTuple):
    """A line of the learner's cell or file: its number, and how a message shows it."""

    line: int | None
    text: str


def quote_line(code: CodeType, number: int | None) -> Quote:
    text = linecache.getline(code.co_filename, number or 0).strip()[:200]
    return Quote(number, f"line {number}: {text}" if text else f"line {number}")


def quote_step(function: Any, step: dis.Instruction) -> Quote:
    return quote_line(function.__code__, step.positions.lineno if step.positions else None)


def quote_name(function: Any, name: str) -> Quote:
    """The first line on which a function reads a name from outside."""
    return quote_step(
        function,
        next(
            s
            for s in instructions(function)
            if s.argval == name and s.opname in ("LOAD_GLOBAL", "LOAD_DEREF")
        ),
    )
