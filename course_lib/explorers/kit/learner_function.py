"""Call a learner's function safely, even if it is blank, raises an error or never ends."""

import numbers
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from course_lib.common.safe_calls import TooSlow, run
from course_lib.common.wording import counted
from course_lib.explorers.kit.error_messages import Trouble, crash

ROWS_A_SECOND = 200_000  # a call gets a second, and one more for each so many rows


class LearnerFunction:
    """The learner's `function`, or the library's `fallback` if theirs is missing or still blank.

    It gets copies of the arrays, and what it prints is dropped: it may be called thousands of
    times. A crash, an endless loop or a result of the wrong kind or `shape` raises `Trouble`.

    >>> double = LearnerFunction(lambda v: ..., lambda v: 2 * v, "double", shape=())
    >>> float(double(4)), double.note
    (8.0, "Your double function is still blank, so this uses the library's.")
    """

    def __init__(
        self, function: Any, fallback: Callable[..., Any], role: str, shape: tuple[int, ...]
    ) -> None:
        if not (function is None or function is ... or callable(function)):
            raise ValueError(
                f"{role} must be a function, but it is of type {type(function).__name__}. "
                "Pass the function's name, with no brackets after it."
            )
        self.function, self.fallback, self.role, self.shape = function, fallback, role, shape
        self.version = 0  # goes up whenever the learner changes the function
        self.note = self._timeout_message = ""
        home, self._name = getattr(function, "__globals__", {}), getattr(function, "__name__", "")
        self._namespace = home if home.get(self._name) is function else {}
        self._dependencies = _dependencies(function)

    @property
    def in_use(self) -> bool:
        """Whether the learner's function is used. A blank one is found at its first call."""
        return self.function is not None and not self.note

    def refresh(self) -> bool:
        """Look the function up by name again. Return whether it, or what it uses, changed."""
        if callable(newest := self._namespace.get(self._name)):
            self.function = newest
        before, self._dependencies = self._dependencies, _dependencies(self.function)
        if changed := before.keys() != self._dependencies.keys():
            self.version += 1
            self.note = self._timeout_message = ""
        return changed

    def __call__(self, *arguments: Any) -> Any:
        if not self.in_use:
            return self.fallback(*arguments)
        if self._timeout_message:  # do not wait for it again in every frame
            raise Trouble(self._timeout_message)
        seconds = 1 + max(len(np.atleast_1d(a)) for a in arguments) // ROWS_A_SECOND
        outcome = run(
            (lambda *_: ...) if self.function is ... else self.function, arguments, seconds
        )
        if isinstance(outcome.error, TooSlow):
            self._timeout_message = (
                f"Your {self.role} function was still running after {counted(seconds, 'second')}, "
                "so it was stopped. Look for a loop that never ends, and run its code again."
            )
            raise Trouble(self._timeout_message)
        if outcome.error:
            raise Trouble(crash(outcome.error)) from outcome.error
        if outcome.value is ...:
            self.note = f"Your {self.role} function is still blank, so this uses the library's."
            return self.fallback(*arguments)
        return self._checked(outcome.value)

    def or_nan(self, *arguments: Any) -> Any:
        """The result, or NaN where the function has none. An endless loop is still `Trouble`."""
        try:
            return self(*arguments)
        except Trouble:
            if self._timeout_message:
                raise
            return np.nan

    def _checked(self, result: Any) -> Any:
        yours = f"Your {self.role} function returned"
        wanted = f"{self.shape[0]} numbers, shape {self.shape}" if self.shape else "one number"
        if result is None:
            raise Trouble(f"{yours} nothing. It should end with `return` and {wanted}.")
        values = np.array(result, dtype=object)
        if not all(isinstance(value, numbers.Real) for value in values.flat):
            raise Trouble(f"{yours} {result!r:.60}. It should return {wanted}.")
        if values.shape != self.shape:
            raise Trouble(f"{yours} shape {values.shape}. It should return {wanted}.")
        floats = values.astype(float)
        if not np.isfinite(floats).all():
            raise Trouble(
                f"{yours} NaN or infinity. Look for a division by zero, or for the root or "
                "logarithm of a negative number."
            )
        return floats[()]


def _dependencies(function: Any) -> dict[int, Any]:
    """The function and every notebook object that it uses, directly or not, keyed by `id`."""
    home, found, waiting = getattr(function, "__globals__", None), {}, [function]
    while waiting:
        if id(part := waiting.pop()) in found:
            continue
        found[id(part)] = part
        if isinstance(part, FunctionType) and part.__globals__ is home:
            waiting.append(part.__code__)
        elif isinstance(part, CodeType) and home:
            waiting += [home[name] for name in part.co_names if name in home]
            waiting += [inner for inner in part.co_consts if isinstance(inner, CodeType)]
    return found
