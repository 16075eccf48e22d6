"""Keeps a function that is being checked from prompting, showing figures or ending the kernel."""

import builtins
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn


class InputNotAvailable(BaseException):
    """Raised by `input` during a check. A loop that asks again after an error does not catch it."""


def _refuse_input(prompt: object = "") -> NoReturn:
    raise InputNotAvailable


# A notebook's own `exit` and `quit` would shut the kernel down.
STAND_INS = {"input": _refuse_input, "exit": sys.exit, "quit": sys.exit}


@contextmanager
def no_interaction(function: Any) -> Iterator[None]:
    """While this lasts, `input` and `exit` raise errors. New figures are closed, and not shown."""
    with ExitStack() as undo:

        def replace(names: dict[str, Any], name: str, stand_in: Any) -> None:
            if callable(names.get(name)):
                undo.callback(names.__setitem__, name, names[name])
                names[name] = stand_in

        for name, stand_in in STAND_INS.items():
            replace(vars(builtins), name, stand_in)
            replace(getattr(function, "__globals__", {}), name, stand_in)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            replace(vars(pyplot), "show", lambda *_, **__: None)
            undo.callback(_close_new_figures, pyplot, set(pyplot.get_fignums()))
        yield


def _close_new_figures(pyplot: Any, open_before: set[int]) -> None:
    for number in set(pyplot.get_fignums()) - open_before:
        pyplot.close(number)
