"""Call a function that the learner wrote, whatever state it is in."""

import io
import numbers
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np


class LearnerFunction:
    """The learner's `function`, or the library's `fallback` if theirs is missing or still blank.

    It gets copies of the arrays, and what it prints is dropped: it may be called thousands of
    times. A result of the wrong kind or `shape` raises `ValueError`.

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
        self.note = ""

    @property
    def in_use(self) -> bool:
        """Whether the results come from the learner's code. A blank shows at the first call."""
        return self.function is not None

    def __call__(self, *arguments: Any) -> Any:
        if self.function is None:
            return self.fallback(*arguments)
        copies = [a.copy() if isinstance(a, np.ndarray) else a for a in arguments]
        with np.errstate(all="ignore"), redirect_stdout(io.StringIO()):
            result = ... if self.function is ... else self.function(*copies)
        if result is ...:
            self.function = None
            self.note = f"Your {self.role} function is still blank, so this uses the library's."
            return self.fallback(*arguments)
        return self._checked(result)

    def _checked(self, result: Any) -> Any:
        yours = f"Your {self.role} function returned"
        wanted = f"{self.shape[0]} numbers, shape {self.shape}" if self.shape else "one number"
        if result is None:
            raise ValueError(f"{yours} nothing. It should end with `return` and {wanted}.")
        values = np.array(result, dtype=object)
        if not all(isinstance(value, numbers.Real) for value in values.flat):
            raise ValueError(f"{yours} {result!r:.60}. It should return {wanted}.")
        if values.shape != self.shape:
            raise ValueError(f"{yours} shape {values.shape}. It should return {wanted}.")
        floats = values.astype(float)
        if not np.isfinite(floats).all():
            raise ValueError(
                f"{yours} NaN or infinity. Look for a division by zero, or for the root or "
                "logarithm of a negative number."
            )
        return floats[()]
