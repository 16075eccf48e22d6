"""Keeps a function that is being checked from prompting, showing output or ending the kernel."""

import builtins
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from course_lib.common.figures import figures_closed
from course_lib.practice.display import shell


class InputNotAvailable(BaseException):
    """Raised by `input` during a check. A loop that asks again after an error does not catch it."""


def _refuse_input(prompt: object = "") -> NoReturn:
    raise InputNotAvailable


# A notebook's own `exit` and `quit` would shut the kernel down.
STAND_INS = {"input": _refuse_input, "exit": sys.exit, "quit": sys.exit}


@contextmanager
def no_interaction(function: Any) -> Iterator[None]:
    """While this lasts, `input` and `exit` raise errors, and no figure or table is shown."""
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
        if shell():
            from IPython.utils.capture import capture_output

            undo.enter_context(capture_output(stdout=False, stderr=False))
        undo.enter_context(figures_closed())
        yield
