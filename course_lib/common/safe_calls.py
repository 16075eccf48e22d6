"""Calls a learner's function with a time limit, and catches its errors and what it prints."""

import io
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

TIME_LIMIT = 4.0  # seconds of work in one call
PATIENCE = 3  # on a busy machine, a call may last this many times its limit by the clock
IMPORT_LIMIT = 60.0  # seconds that a call may spend on first imports, on top of its limit
LOOK_EVERY = 0.05  # seconds between two looks at a call
PRINT_LIMIT = 600  # characters of printed text kept from one call
MONITOR = 4  # an id in `sys.monitoring` that debuggers and profilers leave free


class TooSlow(BaseException):
    """Raised inside a call that passes the time limit. `except Exception` does not catch it."""


class TooLarge(TooSlow):
    """Raised inside a call that passes its limit on memory."""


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


@dataclass
class _Call:
    """A call that is being watched, and its limits."""

    thread: int
    work_ends: float
    wait_ends: float
    megabytes: float
    memory_at_first_look: float | None = None
    running: bool = True
    imported_for: float = 0.0
    last_work: float = field(default_factory=time.process_time)
    last_look: float = field(default_factory=time.monotonic)

    def allow_for_imports(self, frame: FrameType | None) -> None:
        """Give back the time since the last look, if the call is loading a module in `frame`.

        The first import of scikit-learn can take longer than the limit. That says nothing about
        the function, and an interrupted import can leave the library unusable.
        """
        work, now = time.process_time(), time.monotonic()
        if frame and self.imported_for < IMPORT_LIMIT and _is_importing(frame):
            self.work_ends += work - self.last_work
            self.wait_ends += now - self.last_look
            self.imported_for += now - self.last_look
        self.last_work, self.last_look = work, now

    def reason_to_stop(self) -> type[TooSlow] | None:
        if self.megabytes:
            memory = _megabytes_in_use()
            self.memory_at_first_look = self.memory_at_first_look or memory
            if memory - self.memory_at_first_look > self.megabytes:
                return TooLarge
        late = time.process_time() > self.work_ends or time.monotonic() > self.wait_ends
        return TooSlow if late else None


def _is_importing(frame: FrameType) -> bool:
    """Whether the watched call, at this frame, is inside the first import of a module."""
    for caller, _ in traceback.walk_stack(frame):
        if caller.f_code in (call_beside_a_thread.__code__, call_monitored.__code__):
            break  # an import that began before the call is not part of it
        if caller.f_code.co_name == "_find_and_load":
            return True
    return False


def _megabytes_in_use() -> float:
    import psutil  # not at the top, because Python in a web page does not have it

    return float(psutil.Process().memory_info().rss) / 1e6


class _Watcher(threading.Thread):
    """Interrupts calls that pass their limits. A thread is slow to start, so calls share one."""

    lock = threading.Lock()
    on_duty: "_Watcher | None" = None

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.calls: list[_Call] = []

    def run(self) -> None:
        import ctypes

        while True:
            time.sleep(LOOK_EVERY)
            with self.lock:
                if not self.calls:
                    _Watcher.on_duty = None
                    return
                self.calls = [call for call in self.calls if call.running]
                for call in self.calls:
                    call.allow_for_imports(sys._current_frames().get(call.thread))
                    # The call may end while it is looked at, and must not be interrupted then.
                    if (reason := call.reason_to_stop()) and call.running:
                        thread, error = ctypes.c_ulong(call.thread), ctypes.py_object(reason)
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def call_beside_a_thread(
    function: Callable[..., Any], arguments: list[Any], seconds: float, megabytes: float = 0
) -> Any:
    """Call a function, raising TooSlow inside it when time is up, and again if it carries on.

    Unlike an alarm signal this works on Windows and outside the main thread, and unlike a trace
    function it leaves debuggers alone.
    """
    work_ends, wait_ends = time.process_time() + seconds, time.monotonic() + PATIENCE * seconds
    call = _Call(threading.get_ident(), work_ends, wait_ends, megabytes)
    try:
        with _Watcher.lock:
            if not (_Watcher.on_duty and _Watcher.on_duty.is_alive()):
                _Watcher.on_duty = _Watcher()
                _Watcher.on_duty.start()
            _Watcher.on_duty.calls.append(call)
        return function(*arguments)
    finally:
        call.running = False  # first, because an assignment cannot be interrupted and a call can
        with _Watcher.lock:
            time.monotonic()  # an interruption that was on its way lands here, and not later


def call_monitored(
    function: Callable[..., Any], arguments: list[Any], seconds: float, megabytes: float = 0
) -> Any:
    """The same without a thread, from Python 3.12: it looks at the clock at every loop and call.

    It does not limit memory. It is used in a web page, where the browser does that.
    """
    monitoring, ends = vars(sys)["monitoring"], time.monotonic() + seconds
    if monitoring.get_tool(MONITOR):  # within another call, whose limit holds
        return function(*arguments)

    call = _Call(threading.get_ident(), work_ends=float("inf"), wait_ends=ends, megabytes=0)

    def look(*_: object) -> None:
        now = time.monotonic()
        if now > call.last_look + LOOK_EVERY or now > call.wait_ends:
            call.allow_for_imports(sys._getframe())
            if now > call.wait_ends:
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


def run(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    seconds: float = 0,
    megabytes: float = 0,
) -> Outcome:
    """Call a function on copies of the arguments. Only the learner's own interrupt gets out.

    It is stopped with `TooSlow` after `seconds`, or after `TIME_LIMIT` if none are given. With
    `megabytes`, it is stopped with `TooLarge` once it has taken that much more memory. Time spent
    on the first import of a module is not counted, up to `IMPORT_LIMIT`.

    >>> run(divmod, (7, 2)).value, run(divmod, (7, 0)).error.__class__
    ((3, 1), <class 'ZeroDivisionError'>)
    """
    copies = [deepcopy(argument) for argument in arguments]
    printed, outcome = Printed(), Outcome()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with np.errstate(all="ignore"):
                value = call_in_time(function, copies, seconds or TIME_LIMIT, megabytes)
            outcome.value = value.copy() if isinstance(value, np.ndarray | list) else value
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome.error = error
    outcome.printed = printed.getvalue().rstrip()
    changes = map(_differs, copies, arguments)
    outcome.changed = next((place for place, changed in enumerate(changes) if changed), None)
    return outcome
