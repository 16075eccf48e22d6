"""Calling a learner's function so that nothing it does can stop the notebook."""

import ctypes
import io
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

TIME_LIMIT = 4.0  # seconds of work in one call; on a busy machine, up to three times that in all
PRINT_LIMIT = 600  # characters of printed text kept from one call


class TooSlow(BaseException):
    """Raised inside a call that passes the time limit. `except Exception` does not catch it."""


class Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, PRINT_LIMIT - self.tell())])
        return len(text)


@dataclass
class Outcome:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: int | None = None  # the position of an argument that the call altered


def call_in_time(function: Callable[..., Any], arguments: list[Any]) -> Any:
    """Call a function, raising TooSlow inside it when time is up, and again if it carries on.

    Unlike an alarm signal this works on Windows and outside the main thread, and unlike a trace
    function it leaves debuggers alone.
    """
    thread, finished = ctypes.c_ulong(threading.get_ident()), threading.Event()
    work_ends, wait_ends = time.process_time() + TIME_LIMIT, time.monotonic() + 3 * TIME_LIMIT
    running = True

    def watch() -> None:
        while not finished.wait(0.1) and running:
            if time.process_time() > work_ends or time.monotonic() > wait_ends:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        return function(*arguments)
    finally:
        running = False  # first, because an assignment cannot be interrupted and a call can
        finished.set()
        watcher.join()


def _differs(after: Any, before: Any) -> bool:
    if isinstance(before, np.ndarray):
        return not np.array_equal(after, before, equal_nan=before.dtype.kind == "f")
    if isinstance(before, list | tuple):
        return len(after) != len(before) or any(map(_differs, after, before))
    if isinstance(before, dict):
        return _differs(list(after.items()), list(before.items()))
    return isinstance(before, int | float | str | set) and after != before


def run(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Call a function on copies of the arguments. Only the learner's own interrupt gets out."""
    copies, printed, outcome = [deepcopy(argument) for argument in arguments], Printed(), Outcome()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with np.errstate(all="ignore"):
                value = call_in_time(function, copies)
            outcome.value = value.copy() if isinstance(value, np.ndarray | list) else value
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome.error = error
    outcome.printed = printed.getvalue().rstrip()
    changes = map(_differs, copies, arguments)
    outcome.changed = next((place for place, changed in enumerate(changes) if changed), None)
    return outcome
