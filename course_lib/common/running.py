"""Calling a learner's function so that nothing it does can stop the notebook."""

import io
import sys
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
MONITOR = 4  # an id in `sys.monitoring` that debuggers and profilers leave free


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


def call_beside_a_thread(function: Callable[..., Any], arguments: list[Any], seconds: float) -> Any:
    """Call a function, raising TooSlow inside it when time is up, and again if it carries on.

    Unlike an alarm signal this works on Windows and outside the main thread, and unlike a trace
    function it leaves debuggers alone.
    """
    import ctypes

    thread, finished = ctypes.c_ulong(threading.get_ident()), threading.Event()
    work_ends, wait_ends = time.process_time() + seconds, time.monotonic() + 3 * seconds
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


def call_monitored(function: Callable[..., Any], arguments: list[Any], seconds: float) -> Any:
    """The same without a thread, from Python 3.12: look at the clock at every loop and call."""
    monitoring, ends = vars(sys)["monitoring"], time.monotonic() + seconds
    if monitoring.get_tool(MONITOR):  # within another call, whose limit holds
        return function(*arguments)

    def look(*_: object) -> None:
        if time.monotonic() > ends:
            raise TooSlow

    monitoring.use_tool_id(MONITOR, "course_lib")
    try:
        for event in (monitoring.events.JUMP, monitoring.events.PY_START):
            monitoring.register_callback(MONITOR, event, look)
        monitoring.set_events(MONITOR, monitoring.events.JUMP | monitoring.events.PY_START)
        return function(*arguments)
    finally:
        monitoring.set_events(MONITOR, 0)
        monitoring.free_tool_id(MONITOR)


# Python in a web page has no threads.
call_in_time = call_monitored if sys.platform == "emscripten" else call_beside_a_thread


def _differs(after: Any, before: Any) -> bool:
    if isinstance(before, np.ndarray):
        return not np.array_equal(after, before, equal_nan=before.dtype.kind == "f")
    if isinstance(before, list | tuple):
        return len(after) != len(before) or any(map(_differs, after, before))
    if isinstance(before, dict):
        return _differs(list(after.items()), list(before.items()))
    return isinstance(before, int | float | str | set) and after != before


def run(function: Callable[..., Any], arguments: tuple[Any, ...], seconds: float = 0) -> Outcome:
    """Call a function on copies of the arguments. Only the learner's own interrupt gets out.

    It is stopped with `TooSlow` after `seconds`, or after `TIME_LIMIT` if none are given.

    >>> run(divmod, (7, 2)).value, run(divmod, (7, 0)).error.__class__
    ((3, 1), <class 'ZeroDivisionError'>)
    """
    copies, printed, outcome = [deepcopy(argument) for argument in arguments], Printed(), Outcome()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with np.errstate(all="ignore"):
                value = call_in_time(function, copies, seconds or TIME_LIMIT)
            outcome.value = value.copy() if isinstance(value, np.ndarray | list) else value
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome.error = error
    outcome.printed = printed.getvalue().rstrip()
    changes = map(_differs, copies, arguments)
    outcome.changed = next((place for place, changed in enumerate(changes) if changed), None)
    return outcome
