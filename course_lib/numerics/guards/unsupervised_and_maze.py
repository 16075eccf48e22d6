"""Guards for k-means, shopping baskets and the maze."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.common.inputs import (
    as_matrix,
    positive_number,
    require_same_names,
    whole_number,
)
from course_lib.common.wording import counted
from course_lib.numerics.guards.wrapping import Formula

MAX_CENTRES = 100
MAX_ROUNDS = 1_000
LARGEST = 1e100  # beyond this size, or below its inverse, squared distances do not fit in a float
MAX_PAIRS = 5_000_000  # counted over all the baskets
MAX_SQUARES = 400
MAX_ATTEMPTS = 5_000


def nearest_centres(formula: Formula[np.ndarray], X: Any, centres: Any) -> np.ndarray:
    return formula(*_checked_points(X, centres, "centres"))


def kmeans(formula: Formula[Any], X: Any, start: Any, rounds: Any) -> Any:
    return formula(
        *_checked_points(X, start, "start"), whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    )


def association_rules(formula: Formula[Any], baskets: Any, min_support: Any) -> Any:
    if positive_number(min_support, "min_support", zero=True) > 1:
        raise ValueError(f"min_support is a share from 0 to 1, but it is {min_support!r}.")
    return formula(_checked_baskets(baskets), min_support)


def learn_maze(formula: Formula[Any], maze: Any, attempts: Any) -> Any:
    return formula(maze, whole_number(attempts, "attempts", 1, MAX_ATTEMPTS))


def maze_rows(drawing: str) -> list[str]:
    """The rows of a maze's drawing, without spaces."""
    if not isinstance(drawing, str):
        raise ValueError("A maze is one piece of text, with a line for each row, such as 'S.#G'.")
    rows = [line.replace(" ", "") for line in drawing.splitlines() if line.strip()]
    marks = "".join(rows)
    if len(marks) > MAX_SQUARES:
        raise ValueError(f"This maze has {len(marks):,} squares, and the limit is {MAX_SQUARES}.")
    if strange := sorted(set(marks) - set("SG#.")):
        raise ValueError(f"A maze is drawn with S, G, # and . only, but this has {strange[0]!r}.")
    if (marks.count("S"), marks.count("G")) != (1, 1):
        raise ValueError("A maze needs exactly one start, S, and one goal, G.")
    if len(set(map(len, rows))) > 1:
        raise ValueError("Every row of a maze must have the same number of squares.")
    return rows


def _checked_points(X: Any, centres: Any, name: str) -> tuple[Matrix, Matrix]:
    if isinstance(centres, int):
        raise ValueError(f"{name} must hold the position of each centre, not how many there are.")
    require_same_names(**{"X": X, name: centres})
    X, centres = as_matrix(X), as_matrix(centres, name)
    if centres.shape[1] != X.shape[1]:
        raise ValueError(
            f"X has {counted(X.shape[1], 'column')} and {name} has {centres.shape[1]}. "
            f"Give {name} a row for each centre, with a number for each column of X."
        )
    if len(centres) > MAX_CENTRES:
        raise ValueError(f"There are {len(centres):,} centres, and the limit is {MAX_CENTRES}.")
    size = max(np.abs(X).max(), np.abs(centres).max())
    if size and not 1 / LARGEST < size < LARGEST:
        raise ValueError(
            f"The largest number is {size:.3g} in size, and the limits are {1 / LARGEST:g} and "
            f"{LARGEST:g}. Change the units first."
        )
    return np.asfortranarray(X), centres  # stored by columns, the sums along a row are quicker


def _checked_baskets(baskets: Iterable[Iterable[str]]) -> list[list[str]]:
    """Each basket as a sorted list of different names."""
    if not _is_collection(baskets):
        raise ValueError("baskets must be a list of baskets, such as [{'tea', 'milk'}, {'jam'}].")
    checked, pairs = [], 0
    for number, basket in enumerate(baskets):
        names = list(basket) if _is_collection(basket) else None
        if names is None or not all(isinstance(name, str) for name in names):
            raise ValueError(
                f"Basket {number} (counting from 0) must be a set or list of names in quotes, "
                f"such as {{'tea', 'milk'}}, but it is {repr(basket)[:60]}."
            )
        checked.append(sorted(set(names)))
        pairs += len(checked[-1]) * (len(checked[-1]) - 1) // 2
        if pairs > MAX_PAIRS:
            raise ValueError(
                f"These baskets hold more than the limit of {MAX_PAIRS:,} pairs of items. "
                "Use a sample of the baskets, or leave out rare items."
            )
    if not checked:
        raise ValueError("There are no baskets: the list is empty.")
    return checked


def _is_collection(value: object) -> bool:
    """Whether a value is a collection of items. Text and dicts do not count."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
