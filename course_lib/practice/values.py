"""Compares and describes results, whether they come as numbers, lists, tuples or arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.common.wording import counted

MOST_ITEMS = 10_000  # far more than any exercise returns


def has_more_items_than(value: Any, most: int) -> bool:
    """Whether nested lists hold more than `most` items. A list that contains itself always does."""
    waiting = [value]
    for item in waiting:
        if isinstance(item, list | tuple | range):
            if len(waiting) + len(item) > most:
                return True
            waiting += item
    return False


def as_numbers(value: Any) -> Vector | None:
    """The value as a float array of any shape, or None if it is anything but real numbers."""
    try:
        if has_more_items_than(value, MOST_ITEMS):
            return None
        array = np.asarray(value)
        if array.dtype == object and all(hasattr(item, "__float__") for item in array.flat):
            return array.astype(float)  # fractions and decimals
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except (TypeError, ValueError, OverflowError):
        return None


def is_integer_array(value: Any) -> bool:
    return getattr(value, "dtype", np.dtype(float)).kind == "i"


def parts(value: Any) -> list[Any] | None:
    """The items of a list, tuple, array or Series; None for anything else."""
    if isinstance(value, list | tuple):
        return list(value)
    return list(np.asarray(value)) if getattr(value, "ndim", 0) else None


def leaves(value: Any) -> Iterator[Any]:
    """Whatever is inside nested lists and tuples."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def flat(value: Any) -> Vector:
    """Every number in a value, in order, as one vector."""
    arrays = (as_numbers(leaf) for leaf in leaves(value))
    return np.concatenate([np.empty(0), *(a.ravel() for a in arrays if a is not None)])


def same_form(actual: Any, expected: Any) -> bool:
    """Whether two results have the same shapes and the same text, whatever their numbers."""
    if isinstance(expected, str):
        return isinstance(actual, str) and actual == expected
    if (wanted := as_numbers(expected)) is not None:
        given = as_numbers(actual)
        return given is not None and given.shape == wanted.shape
    ours, theirs = parts(expected), parts(actual)
    if ours is None or theirs is None:
        return isinstance(actual, type(expected)) and actual == expected
    return len(ours) == len(theirs) and all(map(same_form, theirs, ours))


def close(actual: Vector, expected: Vector, tolerance: float, floor: float = 0) -> bool:
    """Whether numbers agree to within a relative tolerance, however small they are.

    A relative tolerance allows no error in a number that should be 0. So every number may also be
    off by a tiny share of the largest one, or by `floor` if that is more.
    """
    size = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    slack = max(floor, 1e-4 * tolerance * size)
    with np.errstate(all="ignore"):
        return actual.shape == expected.shape and np.allclose(
            actual, expected, rtol=tolerance, atol=slack, equal_nan=True
        )


def show(value: Any, digits: int = 6) -> str:
    """A value as short text that is the same on every machine.

    >>> show((np.array([[1.0, 2.5]]), 1 / 3))
    '([[1, 2.5]], 0.333333)'
    """
    if isinstance(value, float | np.floating):
        return f"{value + 0.0:.{digits}g}"
    if isinstance(value, np.generic | np.ndarray) and not value.ndim:
        return show(value.item(), digits)
    if (items := parts(value)) is not None:
        shown = [show(item, digits) for item in items[:12]]
        if len(items) > len(shown):
            shown.append("...")
        inside = ", ".join(shown)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(show, value))) + "}"
    if value is None or isinstance(value, int | str | complex | dict):
        return repr(value)[:200]
    return f"<{getattr(value, '__name__', type(value).__name__)}>"


def describe(value: Any) -> str:
    """What sort of thing a value is, in words.

    >>> describe(np.ones((3, 1)))
    'an array of shape (3, 1)'
    """
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of {counted(len(value), 'value')}"
    if isinstance(value, str):
        return "text"
    if (numbers := as_numbers(value)) is not None:
        return f"an array of shape {numbers.shape}" if numbers.ndim else "a single number"
    return "a function" if callable(value) else f"a value of type {type(value).__name__}"
