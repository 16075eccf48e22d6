"""Calling a learner's function so that nothing it does can stop the notebook."""

import ctypes
import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.practice.values import show

TIME_LIMIT = 3.0  # seconds for one call; every solution needs under a hundredth of that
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


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow in this thread when time is up, and again if the code swallows it.

    Unlike an alarm signal this works on Windows and outside the main thread, and unlike a trace
    function it leaves debuggers alone.
    """
    thread, finished = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def watch() -> None:
        wait = seconds
        while not finished.wait(wait):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))
            wait = 0.25

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _differs(after: Any, before: Any) -> bool:
    if isinstance(before, np.ndarray):
        return not np.array_equal(after, before, equal_nan=before.dtype.kind == "f")
    if isinstance(before, list | tuple):
        return len(after) != len(before) or any(map(_differs, after, before))
    return isinstance(before, set | dict) and show(after) != show(before)


def run(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Call a function on copies of the arguments. Only the learner's own interrupt gets out."""
    copies, printed, outcome = [deepcopy(argument) for argument in arguments], Printed(), Outcome()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with np.errstate(all="ignore"), time_limit(TIME_LIMIT):
                value = function(*copies)
                outcome.value = value.copy() if isinstance(value, np.ndarray | list) else value
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome.error = error
    outcome.printed = printed.getvalue().rstrip()
    changes = map(_differs, copies, arguments)
    outcome.changed = next((place for place, changed in enumerate(changes) if changed), None)
    return outcome
