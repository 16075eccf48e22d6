"""How a guard wraps a formula.

A guard is given the formula and then all the arguments of the call, defaults included. It turns
them into valid arrays or raises an error, calls the formula, and checks the result.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypeVar

import numpy as np

Result = TypeVar("Result")
Formula: TypeAlias = Callable[..., Result]


def guarded(formula: Formula[Any], guard: Callable[..., Result]) -> Callable[..., Result]:
    """Wrap a formula in its guard. `help` and `??` still show the formula."""
    signature = inspect.signature(formula)

    @wraps(formula)
    def checked(*args: Any, **kwargs: Any) -> Result:
        if kwargs or len(args) != len(signature.parameters):
            try:
                call = signature.bind(*args, **kwargs)
            except TypeError as error:
                raise TypeError(f"{formula.__name__}() {error}") from None
            call.apply_defaults()
            args = call.args
        with np.errstate(all="ignore"):  # A guard says in words what has overflowed.
            return guard(formula, *args)

    checked.__module__ = formula.__module__.rpartition(".")[0]  # where pickle will find it
    return checked
